//! Evaluating expressions, and the variables that they read and assign.

use std::mem::replace;
use std::rc::Rc;

use super::Walker;
use super::state::{Global, GlobalKey};
use crate::lpc::code::syntax::{AssignmentKind, Expr, Name, Operator};
use crate::lpc::code::value::{Closure, Value};
use crate::lpc::code::{constant, library};

impl<'a> Walker<'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expr) -> Value {
        let value = self.step(|walker| {
            Some(match expression {
                Expr::Int(_) | Expr::Float(_) | Expr::Text(_) => constant::evaluate(expression),
                Expr::Name(name) => walker.read(name),
                Expr::Array(items) => Value::Array(walker.evaluate_all(items).into()).bounded(),
                Expr::Mapping(pairs) => walker.mapping(pairs),
                Expr::Negate(operand) => constant::negate(&walker.evaluate(operand)),
                Expr::Not(operand) => constant::not(&walker.evaluate(operand)),
                Expr::Chain(first, rest) => walker.chain(first, rest),
                Expr::Conditional(parts) => walker.choose(parts),
                Expr::Assign(target, operator, value) => walker.update(target, *operator, value),
                Expr::Index(whole, key) => walker.index(whole, key),
                Expr::Call(call) => walker.call(call),
                Expr::CallOther(object, call) => walker.call_with_arrow(object, call),
                Expr::Closure(name, arguments) => walker.closure(name, arguments),
                Expr::Opaque(operands) => Value::unknown(&walker.evaluate_all(operands)),
            })
        });
        value.unwrap_or(Value::Unread)
    }

    pub(super) fn evaluate_all(&mut self, expressions: &'a [Expr]) -> Vec<Value> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn mapping(&mut self, pairs: &'a [(Expr, Expr)]) -> Value {
        let pairs = pairs.iter().map(|(key, value)| (self.evaluate(key), self.evaluate(value)));
        Value::Mapping(pairs.collect()).bounded()
    }

    fn index(&mut self, whole: &'a Expr, key: &'a Expr) -> Value {
        constant::index(&self.evaluate(whole), &self.evaluate(key))
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(Operator, Expr)]) -> Value {
        // In `sizeof(targets) && …` the count only guards an index, and a cast has a target.
        let is_guard = matches!(rest, [(Operator::And, _), ..]) && self.counts_targets(first);
        let mut left = if is_guard { Value::flag(true) } else { self.evaluate(first) };
        for (operator, right) in rest {
            let right = match (operator, left.truth()) {
                (Operator::And, Some(false)) | (Operator::Or, Some(true)) => continue,
                (Operator::And | Operator::Or, None) => self.perhaps(|it| it.evaluate(right)),
                _ => self.evaluate(right),
            };
            left = self.apply(*operator, &left, &right);
        }
        left
    }

    fn counts_targets(&self, expression: &Expr) -> bool {
        matches!(expression, Expr::Call(call) if call.name == "sizeof"
            && matches!(call.arguments.as_slice(), [only] if self.is_local(only, &Value::Targets)))
    }

    /// Whether a condition picks a way to cast the spell, as `argument == "self"` does.
    pub(super) fn picks_option(&self, condition: &Expr) -> bool {
        matches!(condition, Expr::Chain(first, rest) if self.is_local(first, &Value::Argument)
            && matches!(rest.as_slice(), [(Operator::Equal, Expr::Text(word))] if !word.is_empty()))
    }

    /// Whether an expression is a local variable that holds `value`.
    fn is_local(&self, expression: &Expr, value: &Value) -> bool {
        matches!(expression, Expr::Name(name) if self.state.local(name) == Some(value))
    }

    fn apply(&mut self, operator: Operator, left: &Value, right: &Value) -> Value {
        self.steps += left.size() * right.size() / 16;
        match (operator, left, right) {
            (Operator::Equal | Operator::Unequal, Value::Target, Value::Caster)
            | (Operator::Equal | Operator::Unequal, Value::Caster, Value::Target) => {
                self.compared_target = true;
                return Value::flag(self.targets_self == (operator == Operator::Equal));
            }
            // As in `random(100) < skill`.
            (Operator::Less | Operator::AtMost | Operator::Greater | Operator::AtLeast, ..) => {
                let is_roll = matches!(
                    (left, right),
                    (Value::Between(..), Value::Computed(_))
                        | (Value::Computed(_), Value::Between(..))
                );
                self.caster_tests += usize::from(is_roll);
            }
            (Operator::Divide, ..) => self.divisions.note(left, right),
            _ => {}
        }
        constant::apply(operator, left, right)
    }

    fn choose(&mut self, [condition, yes, no]: &'a [Expr; 3]) -> Value {
        let (holds, compared) = self.decide(condition);
        if let Some(holds) = holds {
            return self.evaluate(if holds { yes } else { no });
        }
        let other = self.fork();
        let first = self.evaluate(yes);
        let after_first = replace(&mut self.state, other);
        let second = self.evaluate(no);
        self.state.join(after_first);
        // `a > b ? a : b` is how the mudlib's `MAX` and `MIN` are written.
        match compared {
            Some([greater, lesser]) if greater == first && lesser == second => {
                constant::extreme(true, &first, &second)
            }
            Some([greater, lesser]) if lesser == first && greater == second => {
                constant::extreme(false, &first, &second)
            }
            _ => first.join(second),
        }
    }

    /// Whether a condition holds. If it compares two numbers, also those: first the one that is
    /// the greater when it holds.
    fn decide(&mut self, condition: &'a Expr) -> (Option<bool>, Option<[Value; 2]>) {
        use Operator::{AtLeast, AtMost, Greater, Less};
        if let Expr::Chain(left, rest) = condition
            && let [(operator @ (Less | AtMost | Greater | AtLeast), right)] = rest.as_slice()
        {
            let mut operands = [self.evaluate(left), self.evaluate(right)];
            let holds = self.apply(*operator, &operands[0], &operands[1]).truth();
            if matches!(operator, Less | AtMost) {
                operands.reverse();
            }
            return (holds, Some(operands));
        }
        (self.evaluate(condition).truth(), None)
    }

    fn update(&mut self, target: &'a Expr, operator: Option<Operator>, value: &'a Expr) -> Value {
        let mut value = match target {
            Expr::Name(name) if operator.is_none() => self.evaluate_for(name, value),
            _ => self.evaluate(value),
        };
        if let Some(operator) = operator {
            let old = self.evaluate(target);
            value = self.apply(operator, &old, &value);
        }
        self.assign(target, value.clone());
        value
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: Value) {
        let Some(variable) = target.variable() else { return };
        let new = match (target, self.read(variable)) {
            (Expr::Name(_), _) => value,
            (Expr::Index(whole, key), old @ Value::Mapping(_))
                if matches!(**whole, Expr::Name(_)) =>
            {
                let pair = Value::Mapping([(self.evaluate(key), value)].into());
                self.apply(Operator::Add, &old, &pair)
            }
            (_, old) => Value::unknown([&old, &value]),
        };
        self.write(variable, new);
    }

    /// A name is a local variable, a global one, a function or one of the mudlib's constants.
    fn read(&mut self, name: &'a Name) -> Value {
        self.caster_tests += usize::from(self.test_results.contains(name.as_str()));
        if let Some(value) = self.state.local(name) {
            return value.clone();
        }
        if let Some(Global { key, initial, .. }) = self.global(name) {
            self.steps += initial.size() / 16;
            return self.state.global(key).cloned().unwrap_or(initial);
        }
        library::constant(name).unwrap_or_else(|| self.closure(name, &[]))
    }

    pub(super) fn is_variable(&self, name: &'a str) -> bool {
        self.state.local(name).is_some() || self.global(name).is_some()
    }

    pub(super) fn write(&mut self, name: &'a str, value: Value) {
        let Some(global) = self.global(name).filter(|_| self.state.local(name).is_none()) else {
            return self.state.set_local(name, value);
        };
        match self.state.globals.iter_mut().find(|known| known.key == global.key) {
            Some(known) => known.value = value,
            None => self.state.globals.push(Global { value, ..global }),
        }
    }

    /// A global variable, as it is before the walk assigns it. One that any function assigns is
    /// no constant, unless all of them give it the caster.
    fn global(&self, name: &'a str) -> Option<Global<'a>> {
        let frame = self.frames.last()?;
        let (declared_in, written) = frame.program.global(frame.method.unit, name)?;
        let assignments = frame.program.assignments(name);
        let initial = if assignments.is_empty() {
            let is_kept = |value: &Value| !self.has_restored || value.bounds().is_none();
            written.map(constant::evaluate).filter(is_kept).unwrap_or(Value::Unread)
        } else if assignments.iter().all(|it| it.kind == AssignmentKind::ThisPlayer) {
            Value::Caster
        } else {
            Value::Unread
        };
        let key = GlobalKey { object: frame.program.own.file, declared_in, name };
        Some(Global { key, value: Value::Unread, initial })
    }

    fn closure(&mut self, name: &Name, arguments: &'a [Option<Expr>]) -> Value {
        let bound = arguments.iter().map(|it| it.as_ref().map(|it| self.evaluate(it))).collect();
        let Some(frame) = self.frames.last() else { return Value::Unread };
        let file = frame.method.unit.file;
        match frame.program.find_from(file, name) {
            Some(_) => {
                Value::Function(Rc::new(Closure { name: name.clone(), file, bound })).bounded()
            }
            None => {
                let at = frame.method.function.at;
                self.unsettle(name, at);
                Value::Unread
            }
        }
    }
}
