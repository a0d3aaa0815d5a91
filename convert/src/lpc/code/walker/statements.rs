//! Walking statements: branches, loops and ways out.

use std::mem::{replace, take};

use super::{Exit, Walker};
use crate::lpc::code::constant;
use crate::lpc::code::limits::MOST_ROUNDS;
use crate::lpc::code::syntax::{Expr, Loop, Name, Operator, Statement};
use crate::lpc::code::tokens::Position;
use crate::lpc::code::value::Value;

/// Rounds of a loop of unknown length after which nothing more is learnt.
const MOST_WIDENINGS: usize = 3;

impl<'a> Walker<'a> {
    pub(super) fn walk_all(&mut self, statements: &'a [Statement]) {
        statements.iter().for_each(|statement| self.walk(statement));
    }

    fn walk(&mut self, statement: &'a Statement) {
        if !self.state.is_reachable {
            return;
        }
        self.step(|walker| match statement {
            Statement::Expression(expression) => drop(walker.evaluate(expression)),
            Statement::Declare(variables) => walker.declare(variables),
            Statement::Block(statements) => walker.walk_all(statements),
            Statement::If(arms, otherwise) => walker.conditional(arms, otherwise.as_deref()),
            Statement::Switch(subject, body) => walker.switch(subject, body),
            Statement::Case(..) | Statement::Default => {}
            Statement::Loop(repeated) => walker.repeat(repeated),
            Statement::Foreach(names, collection, body) => walker.foreach(names, collection, body),
            Statement::Return(value) => walker.leave(value.as_ref()),
            Statement::Break => walker.jump(true),
            Statement::Continue => walker.jump(false),
            Statement::Unparsed(names, at) => walker.pass_unparsed(names, *at),
        });
    }

    fn declare(&mut self, variables: &'a [(Name, Option<Expr>)]) {
        for (name, value) in variables {
            let value = value.as_ref().map_or(Value::Int(0), |it| self.evaluate_for(name, it));
            self.state.set_local(name, value);
        }
    }

    pub(super) fn leave(&mut self, value: Option<&'a Expr>) {
        let value = value.map(|value| self.evaluate(value));
        self.exit_with(value);
    }

    /// Code that could not be parsed may also return, with any result.
    fn pass_unparsed(&mut self, names: &'a [Name], at: Position) {
        self.give_up_on(names, at);
        if names.iter().any(|name| name == "return") {
            let first_exit = self.exit_count();
            self.perhaps(|walker| walker.exit_with(Some(Value::Unread)));
            self.mark_early(first_exit);
        }
    }

    fn exit_with(&mut self, value: Option<Value>) {
        let mut state = take(&mut self.state);
        state.locals = Vec::new();
        if let Some(frame) = self.frames.last_mut().filter(|_| state.is_reachable) {
            frame.exits.push(Exit { state, value, is_early: false, is_option: false });
        }
    }

    fn jump(&mut self, is_break: bool) {
        if let Some(frame) = self.frames.last_mut() {
            let target = if is_break { &mut frame.at_break } else { &mut frame.at_continue };
            target.join(take(&mut self.state));
        }
    }

    fn exit_count(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.exits.len())
    }

    /// Marks the exits from `first` on as early, if the function goes on past them.
    fn mark_early(&mut self, first: usize) {
        if let Some(frame) = self.frames.last_mut().filter(|_| self.state.is_reachable) {
            frame.exits.iter_mut().skip(first).for_each(|exit| exit.is_early = true);
        }
    }

    fn conditional(&mut self, arms: &'a [(Expr, Statement)], mut last: Option<&'a Statement>) {
        let (first_exit, mut after) = (self.exit_count(), Vec::new());
        for (condition, body) in arms {
            let (holds, is_test) = self.evaluate_test(condition);
            match holds.truth() {
                Some(false) => {}
                Some(true) => {
                    last = Some(body);
                    break;
                }
                None => {
                    let mut skipped = self.fork();
                    let charges = [true, false].map(|holds| self.charge_where(condition, holds));
                    for (state, charge) in [&mut self.state, &mut skipped].into_iter().zip(charges)
                    {
                        state.charge = charge.unwrap_or_else(|| take(&mut state.charge));
                    }
                    let paid_at_test = is_test.then(|| self.state.charge.sure.value.clone());
                    let (is_option, arm_exit) = (self.picks_option(condition), self.exit_count());
                    self.walk(body);
                    if let Some(frame) = self.frames.last_mut().filter(|_| is_option) {
                        let exits = frame.exits.iter_mut().skip(arm_exit);
                        exits.for_each(|exit| exit.is_option |= !exit.is_early);
                    }
                    after.push((replace(&mut self.state, skipped), paid_at_test));
                }
            }
        }
        last.into_iter().for_each(|body| self.walk(body));
        for (mut arm, paid_at_test) in after.into_iter().rev() {
            if let Some(before) = paid_at_test {
                arm.charge.mark_if_failure(&self.state.charge, &before);
                self.state.charge.mark_if_failure(&arm.charge, &before);
            }
            self.state.join(arm);
        }
        self.mark_early(first_exit);
    }

    fn switch(&mut self, subject: &'a Expr, body: &'a [Statement]) {
        let subject = self.evaluate(subject);
        self.steps += body.len();
        let matches = |statement: &Statement| {
            let Statement::Case(low, high) = statement else { return Some(false) };
            let test =
                |operator, end| constant::apply(operator, &subject, &constant::evaluate(end));
            let Some(high) = high else { return test(Operator::Equal, low).truth() };
            let [above, below] = [test(Operator::AtLeast, low), test(Operator::AtMost, high)];
            constant::apply(Operator::And, &above, &below).truth()
        };
        let is_covered = |value: &Value| {
            let is_it = |it: &Statement| matches!(it, Statement::Case(low, None) if constant::evaluate(low) == *value);
            value.is_literal() && body.iter().any(is_it)
        };
        let answers: Vec<Option<bool>> = body.iter().map(matches).collect();
        let is_decided = answers.contains(&Some(true));
        let mut may_miss = !is_decided && !subject.alternatives().iter().all(is_covered);
        let (first_exit, entry) = (self.exit_count(), take(&mut self.state));
        self.breakable(|walker| {
            for (statement, answer) in body.iter().zip(answers) {
                let is_entered = match statement {
                    Statement::Default => take(&mut may_miss),
                    _ => answer.unwrap_or(!is_decided),
                };
                if is_entered {
                    walker.steps += entry.weight();
                    walker.state.join(entry.clone());
                }
                walker.walk(statement);
            }
        });
        if may_miss {
            self.state.join(entry);
        }
        self.mark_early(first_exit);
    }

    /// Walks a loop or a switch, and goes on after it from each `break` too.
    fn breakable(&mut self, work: impl FnOnce(&mut Self)) {
        let outer = self.frames.last_mut().map(|frame| take(&mut frame.at_break));
        work(self);
        if let Some((frame, outer)) = self.frames.last_mut().zip(outer) {
            self.state.join(replace(&mut frame.at_break, outer));
        }
    }

    /// Walks a loop's body once, and goes on after it from each `continue` too.
    fn round(&mut self, body: &'a Statement) {
        let outer = self.frames.last_mut().map(|frame| take(&mut frame.at_continue));
        self.walk(body);
        if let Some((frame, outer)) = self.frames.last_mut().zip(outer) {
            self.state.join(replace(&mut frame.at_continue, outer));
        }
    }

    fn repeat(&mut self, repeated: &'a Loop) {
        let test = |walker: &mut Self| {
            repeated.condition.as_ref().map_or(Value::Int(1), |it| walker.evaluate(it))
        };
        let round = |walker: &mut Self| {
            walker.round(&repeated.body);
            repeated.step.iter().for_each(|step| drop(walker.evaluate(step)));
        };
        let first_exit = self.exit_count();
        self.breakable(|walker| {
            if !repeated.tests_first {
                round(walker);
            }
            let is_endless =
                repeated.condition.as_ref().is_none_or(|it| matches!(it, Expr::Int(1)));
            let (mut rounds, mut holds) = (0, test(walker));
            while holds.truth() == Some(true) && !is_endless && rounds < MOST_ROUNDS {
                round(walker);
                if !walker.state.is_reachable {
                    return;
                }
                (rounds, holds) = (rounds + 1, test(walker));
            }
            if holds.truth() != Some(false) {
                let reads_cast = holds.depends_on_cast() || walker.reads_cast(repeated);
                let unknown = if reads_cast { Value::COMPUTED } else { Value::Unread };
                walker.repeat_unknown_times(&unknown, |walker| {
                    round(walker);
                    test(walker);
                });
            }
        });
        self.mark_early(first_exit);
    }

    /// Whether a loop's bound comes from the cast, as in `i < sizeof(targets)`.
    fn reads_cast(&mut self, repeated: &'a Loop) -> bool {
        let Some(Expr::Chain(_, bounds)) = &repeated.condition else { return false };
        let before = self.fork();
        let reads = bounds.iter().any(|(_, bound)| self.evaluate(bound).depends_on_cast());
        self.state = before;
        reads
    }

    fn repeat_unknown_times(&mut self, unknown: &Value, round: impl Fn(&mut Self)) {
        for _ in 0..MOST_WIDENINGS {
            let before = self.fork();
            self.perhaps(&round);
            if self.state == before {
                return;
            }
            self.state.widen(&before, unknown);
        }
    }

    fn foreach(&mut self, names: &'a [Name], collection: &'a Expr, body: &'a Statement) {
        let collection = self.evaluate(collection);
        let round = |walker: &mut Self, values: [&Value; 2]| {
            for (name, value) in names.iter().zip(values) {
                walker.state.set_local(name, value.clone());
            }
            walker.round(body);
        };
        let first_exit = self.exit_count();
        self.breakable(|walker| match &collection {
            Value::Array(items) => items.iter().for_each(|item| round(walker, [item, item])),
            Value::Mapping(pairs) => {
                pairs.iter().for_each(|(key, value)| round(walker, [key, value]))
            }
            _ => {
                let item = constant::index(&collection, &Value::Unread);
                let unknown = Value::unknown([&collection]);
                walker.repeat_unknown_times(&unknown, |walker| round(walker, [&item, &item]));
            }
        });
        self.mark_early(first_exit);
    }
}
