//! Following calls: within the object, to its parents, to the libraries and to other objects.

use std::mem::take;
use std::rc::Rc;

use super::charge::{Charge, announces_failure};
use super::outcome::Outcome;
use super::state::State;
use super::{Addition, Exit, Frame, Given, Role, Walker};
use crate::lpc::code::constant;
use crate::lpc::code::library::{self, Library, Setting};
use crate::lpc::code::program::{Method, Program};
use crate::lpc::code::syntax::{Call, Expr, Name, Operator};
use crate::lpc::code::tokens::Position;
use crate::lpc::code::value::{Closure, Value};

/// What finding another object and its parents costs, in steps.
const STEPS_TO_LOAD: usize = 50;
/// An alarm within this many seconds finishes the cast. A later one belongs to the spell's effect.
const LONGEST_CONCENTRATION: f64 = 15.0;

impl<'a> Walker<'a> {
    pub(super) fn invoke(
        &mut self,
        program: Rc<Program<'a>>,
        method: Method<'a>,
        arguments: Vec<Value>,
        role: Role,
        at: Position,
    ) -> Value {
        let function = method.function;
        let is_recursive = self.frames.iter().any(|it| std::ptr::eq(it.method.function, function));
        if is_recursive || !self.state.is_reachable {
            return Value::unknown(&arguments);
        }
        self.walked.insert(&function.name);
        self.steps += function.parameters.len() + function.body.len() / 16;
        let (locals, mut charge) = (take(&mut self.state.locals), take(&mut self.state.charge));
        let mut arguments = arguments.into_iter();
        for (name, default) in &function.parameters {
            let value = arguments.next().or_else(|| default.as_ref().map(constant::evaluate));
            self.state.locals.push((name, value.unwrap_or(Value::Int(0))));
        }
        let (exits, at_break, at_continue) = Default::default();
        self.frames.push(Frame { program, method, at, exits, at_break, at_continue });
        self.walk_all(&function.body);
        self.leave(None);
        let exits = self.frames.pop().map(|frame| frame.exits).unwrap_or_default();
        let is_uneven = exits.windows(2).any(|pair| pair[0].state.charge != pair[1].state.charge);
        let uneven = is_uneven.then(|| (exits.clone(), charge.clone()));
        charge.add(self.divisions.settle(&exits, role));
        let result = self.join_exits(exits, role);
        if let Some((exits, before)) = uneven {
            let (result, after) = (result.clone(), charge.clone());
            self.outcome = Some(Outcome { at, exits, result, before, after });
        }
        (self.state.locals, self.state.charge) = (locals, charge);
        result
    }

    /// Goes on from a function's exits, and gives its result.
    fn join_exits(&mut self, mut exits: Vec<Exit<'a>>, role: Role) -> Value {
        if role == Role::Configure {
            let refuses = |it: &Exit<'_>| it.value.as_ref().and_then(Value::truth) == Some(true);
            self.is_refused = exits.iter().all(refuses);
            if self.is_refused {
                // It may be a function that returns 1 for success, which it does last.
                exits.drain(..exits.len().saturating_sub(1));
            } else {
                exits.retain(|exit| !refuses(exit));
            }
        }
        let mut results = Vec::with_capacity(exits.len());
        for Exit { state, value, .. } in exits {
            self.state.join(state);
            results.push(value.unwrap_or(Value::Int(0)));
        }
        Value::any_of(results).unwrap_or(Value::Unread)
    }

    /// Evaluates a call's arguments, and notes what the call says of the cast's success.
    fn arguments_of(&mut self, call: &'a Call) -> Vec<Value> {
        let arguments = self.evaluate_all(&call.arguments);
        self.state.charge.has_failed |= announces_failure(call);
        self.caster_tests += usize::from(match call.name.as_str() {
            "resolve_task" | "query_mana" => true,
            "random" => arguments.iter().any(Value::depends_on_cast),
            _ => false,
        });
        arguments
    }

    pub(super) fn call(&mut self, call: &'a Call) -> Value {
        let arguments = self.arguments_of(call);
        let Some(frame) = self.frames.last() else { return Value::Unread };
        let (program, unit) = (frame.program.clone(), frame.method.unit);
        let method = match &call.parent {
            None => program.find_from(unit.file, &call.name),
            Some(label) => program.find_above(unit, label, &call.name),
        };
        if method.is_none() {
            for output in library::outputs_of(&call.name, &call.arguments) {
                self.assign(output, Value::unknown(&arguments));
            }
            if call.parent.is_none() && self.is_variable(&call.name) {
                return match self.state.local(&call.name).cloned() {
                    Some(Value::Function(closure)) => {
                        self.call_closure(&closure, arguments, Role::Helper)
                    }
                    _ => Value::unknown(&arguments),
                };
            }
        }
        self.dispatch(program, method, &call.name, arguments, call.at)
    }

    /// Calls a function of `program`: its own definition, or else what the libraries have.
    fn dispatch(
        &mut self,
        program: Rc<Program<'a>>,
        method: Option<Method<'a>>,
        name: &str,
        arguments: Vec<Value>,
        at: Position,
    ) -> Value {
        let is_own = program.own.file == self.program.own.file;
        // A private library defines the setters itself. Under a standard library, a definition
        // counts only by what it passes on.
        let reaches_library = method.is_none_or(|method| {
            let is_private = program.defaults() <= Some(Library::Core);
            !method.function.calls(name) && (is_private || name == "add_spell")
        });
        if is_own && reaches_library {
            self.record(name, &arguments, at);
        }
        match method {
            Some(method) => self.invoke(program, method, arguments, Role::Helper, at),
            None => self.undefined(name, arguments, at, is_own),
        }
    }

    /// Notes a call of a setter or of `add_spell`.
    fn record(&mut self, name: &str, arguments: &[Value], at: Position) {
        // A setter that only forwards is reported where it was called.
        let forwarders = self.frames.iter().rev().take_while(|it| it.method.function.name == name);
        let at = forwarders.last().map_or(at, |frame| frame.at);
        if name == "add_spell" && self.state.is_reachable {
            self.added.push(Addition { arguments: arguments.to_vec(), at });
        }
        for (index, setting) in Setting::set_by(name).iter().enumerate() {
            let value = arguments.get(index).cloned().unwrap_or(Value::Int(0));
            self.set(*setting, Given { value, at: Some(at) });
        }
    }

    /// A function that the object's source does not define.
    fn undefined(
        &mut self,
        name: &str,
        arguments: Vec<Value>,
        at: Position,
        is_own: bool,
    ) -> Value {
        match (name, arguments.as_slice()) {
            ("create_spell", _) if is_own => self.library_create_spell(),
            ("sizeof", [Value::Targets]) if self.targets_self => return Value::Int(1),
            ("member_array", [Value::Caster, Value::Targets]) => {
                self.compared_target = true;
                return Value::Int(if self.targets_self { 0 } else { -1 });
            }
            ("set_alarm", [Value::Float(delay), Value::Float(period), Value::Function(then)])
                if *delay <= LONGEST_CONCENTRATION && *period <= 0.0 =>
            {
                self.follow_alarm(then, at);
                return Value::Unread;
            }
            ("restore_object", _) => {
                self.has_restored = true;
                self.state.globals.retain(|global| global.value.bounds().is_none());
                return Value::Unread;
            }
            ("throw", _) => self.state = State::default(),
            ("call_other", [object, Value::Text(function), rest @ ..]) => {
                return self.call_other(object, function, rest.to_vec(), at, false);
            }
            ("call_self", [Value::Text(function), rest @ ..]) => {
                return self.call_other(&Value::ThisObject, function, rest.to_vec(), at, false);
            }
            _ => {
                let setting = Setting::read_by(name).filter(|_| is_own);
                let stored = setting.map(|setting| self.settings().get(setting).value);
                let known =
                    |it: &Value| if *it == Value::Unset { Value::Unread } else { it.clone() };
                return stored
                    .map_or_else(|| constant::builtin(name, &arguments), |it| it.map(known));
            }
        }
        Value::Int(0)
    }

    /// Makes unknown what a setter sets, for a call whose time or arguments are not known.
    pub(super) fn unsettle(&mut self, setter: &str, at: Position) {
        for setting in Setting::set_by(setter) {
            self.set(*setting, Given { value: Value::Unread, at: Some(at) });
        }
    }

    /// Adds what a single alarm charges. One that sets a further alarm may be upkeep, and is left.
    fn follow_alarm(&mut self, closure: &Closure, at: Position) {
        let Some(frame) = self.frames.last() else { return };
        let method = frame.program.find_from(closure.file, &closure.name);
        let Some(Method { function, .. }) = method else { return };
        function.calls.iter().for_each(|name| self.unsettle(name, at));
        if function.calls("add_mana") && !function.calls("set_alarm") {
            let before = self.fork();
            self.call_closure(closure, Vec::new(), Role::Cast);
            let charge = take(&mut self.state.charge);
            self.state = State { charge, ..before };
        }
    }

    pub(super) fn call_with_arrow(&mut self, object: &'a Expr, call: &'a Call) -> Value {
        let object = self.evaluate(object);
        let arguments = self.arguments_of(call);
        let is_negated = call.arguments.first().is_some_and(is_negation);
        self.call_other(&object, &call.name, arguments, call.at, is_negated)
    }

    /// `is_negated` says that the first argument is written with a minus sign.
    fn call_other(
        &mut self,
        object: &Value,
        name: &str,
        arguments: Vec<Value>,
        at: Position,
        is_negated: bool,
    ) -> Value {
        let program = match (object, name, arguments.as_slice()) {
            (Value::Caster, "add_mana", [change, ..]) => {
                self.change_mana(change, is_negated, at);
                None
            }
            (Value::Caster, "query_skill" | "query_stat", [skill]) => {
                let short =
                    library::skill_name(skill).map(spellwright_schema::MudSkill::short_name);
                return Value::computed_by(short.map(|short| format!("caster.{short}")));
            }
            (Value::ThisObject, ..) => self.frames.last().map(|frame| frame.program.clone()),
            (_, "add_spell", [path]) if path.text().is_none_or(|path| path.contains('/')) => {
                self.record(name, &arguments, at);
                None
            }
            (Value::Text(path) | Value::Object(path), ..) => self.other_program(path),
            _ => None,
        };
        match program.map(|program| (program.find(name), program)) {
            Some((method, program))
                if method.is_some()
                    || *object == Value::ThisObject
                    || program.own.file == self.program.own.file =>
            {
                let is_self = *object == Value::ThisObject;
                let arguments = if is_self { arguments } else { self.for_other_object(arguments) };
                self.dispatch(program, method, name, arguments, at)
            }
            _ => Value::unknown(arguments.iter().chain([object])),
        }
    }

    /// Arguments as another object sees them: `this_object()` there would mean that object.
    fn for_other_object(&self, mut arguments: Vec<Value>) -> Vec<Value> {
        let Some(frame) = self.frames.last() else { return arguments };
        for argument in arguments.iter_mut().filter(|it| **it == Value::ThisObject) {
            *argument = Value::Object(self.sources.path(frame.program.own.file).into());
        }
        arguments
    }

    fn other_program(&mut self, path: &str) -> Option<Rc<Program<'a>>> {
        self.steps += STEPS_TO_LOAD;
        let file = self.sources.tree.find(path, self.frames.last()?.method.unit.file)?;
        if file == self.program.own.file {
            return Some(self.program.clone());
        }
        let is_read = !library::is_known(&self.sources.path(file));
        is_read
            .then(|| Program::of(self.sources, file))
            .filter(|it| it.limit.is_none())
            .map(Rc::new)
    }

    /// Only a loss is a cost: mana that the caster gains is the spell's effect.
    fn change_mana(&mut self, change: &Value, is_negated: bool, at: Position) {
        let is_loss = change.bounds().map_or(is_negated, |(low, high)| low < 0 && high <= 0);
        if is_loss {
            let cost = Given { value: constant::negate(change), at: Some(at) };
            self.state.charge.add(Charge::of(cost));
        }
    }

    /// Calls a function value, with `rest` in the places that it leaves open.
    pub(in crate::lpc::code) fn call_closure(
        &mut self,
        closure: &Closure,
        rest: Vec<Value>,
        role: Role,
    ) -> Value {
        let program = self.frames.last().map_or(&self.program, |frame| &frame.program).clone();
        let Some(method) = program.find_from(closure.file, &closure.name) else {
            return Value::Unread;
        };
        let mut rest = rest.into_iter();
        let filled =
            |it: &Option<Value>| it.clone().or_else(|| rest.next()).unwrap_or(Value::Int(0));
        let mut arguments: Vec<Value> = closure.bound.iter().map(filled).collect();
        arguments.extend(rest);
        if self.frames.is_empty() {
            return self.run(method, arguments, role);
        }
        self.invoke(program, method, arguments, role, method.function.at)
    }

    /// Makes unknown whatever a statement that could not be parsed may have changed.
    pub(super) fn give_up_on(&mut self, names: &'a [Name], at: Position) {
        let Some(frame) = self.frames.last() else { return };
        let (program, file) = (frame.program.clone(), frame.method.unit.file);
        self.steps += names.len();
        for name in names {
            let unread = || vec![Value::Unread; 4];
            if self.is_variable(name) {
                self.write(name, Value::Unread);
            } else if name == "add_mana" {
                self.change_mana(&Value::Unread, true, at);
            } else {
                let method = program.find_from(file, name);
                self.perhaps(|it| it.dispatch(program.clone(), method, name, unread(), at));
            }
        }
    }
}

/// Whether an expression is `-x`, `-x / 3`, `0 - x` or `x * -1`.
fn is_negation(expression: &Expr) -> bool {
    match expression {
        Expr::Negate(_) => true,
        Expr::Chain(first, rest) => match (&**first, rest.as_slice()) {
            (Expr::Int(0), [(Operator::Subtract, _), ..]) => true,
            (first, [(Operator::Multiply, second)]) => is_negation(first) != is_negation(second),
            (first, _) => is_negation(first),
        },
        _ => false,
    }
}
