//! Walking an object's functions in running order, without running them.
//!
//! The walk takes both sides of a branch that it cannot decide, and joins the two states after it,
//! so its cost grows with the code and not with the number of paths.

mod calls;
mod charge;
mod expressions;
mod outcome;
mod state;
mod statements;

use std::rc::Rc;

use foldhash::HashSet;

use self::charge::Divisions;
use self::outcome::Outcome;
use self::state::State;
pub(super) use self::state::{Given, Settings};
use super::library::{Library, Setting};
use super::limits::{Limit, MOST_STEPS, MOST_WALK_DEPTH};
use super::program::{Method, Program};
use super::sources::Sources;
use super::syntax::{AssignmentKind, Expr};
use super::tokens::Position;
use super::value::Value;

#[derive(Clone)]
pub(super) struct Walker<'a> {
    sources: &'a Sources<'a>,
    /// The object whose spell is being read.
    program: Rc<Program<'a>>,
    state: State<'a>,
    frames: Vec<Frame<'a>>,
    /// The functions that have been walked, by name.
    walked: HashSet<&'a str>,
    /// Whether `restore_object` has run, which may change any number in a global variable.
    has_restored: bool,
    divisions: Divisions,
    /// How often the walk has met a test of the caster: a roll against a skill, or a look at the
    /// mana that is left.
    caster_tests: usize,
    /// The variables that hold the result of such a test.
    test_results: HashSet<&'a str>,
    outcome: Option<Outcome<'a>>,
    steps: usize,
    depth: usize,
    /// What a comparison of the target with the caster is taken to give.
    pub(super) targets_self: bool,
    /// Whether there was such a comparison.
    pub(super) compared_target: bool,
    /// Whether the configuring function refused the cast on every branch.
    pub(super) is_refused: bool,
    /// The arguments of each call of `add_spell`, on any branch.
    pub(super) added: Vec<Addition>,
    pub(super) limit: Option<Limit>,
}

#[derive(Clone)]
pub(super) struct Addition {
    pub(super) arguments: Vec<Value>,
    pub(super) at: Position,
}

/// A call in progress.
#[derive(Clone)]
struct Frame<'a> {
    program: Rc<Program<'a>>,
    method: Method<'a>,
    /// Where it was called.
    at: Position,
    exits: Vec<Exit<'a>>,
    /// The states that have reached a `break` or a `continue` of the innermost loop or switch.
    at_break: State<'a>,
    at_continue: State<'a>,
}

/// One way out of a function.
#[derive(Clone)]
struct Exit<'a> {
    state: State<'a>,
    /// `None` at the function's end, or for a bare `return`.
    value: Option<Value>,
    /// Whether it is in a branch past which the function otherwise goes on.
    is_early: bool,
    /// Whether it ends a way to cast that the player picks by the command's argument.
    is_option: bool,
}

/// What a function's result means to its caller.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Helper,
    /// It configures a cast, which any result but 0 refuses.
    Configure,
    /// It casts a spell, and charges for it.
    Cast,
}

/// The arguments that the libraries give a configuring function at a cast.
pub(super) fn cast_arguments() -> Vec<Value> {
    vec![Value::Caster, Value::Targets, Value::Argument]
}

impl<'a> Walker<'a> {
    pub(super) fn new(sources: &'a Sources<'a>, program: &Rc<Program<'a>>) -> Self {
        Self {
            sources,
            program: program.clone(),
            state: State::start(),
            frames: Vec::new(),
            walked: HashSet::default(),
            divisions: Divisions::default(),
            has_restored: false,
            caster_tests: 0,
            test_results: HashSet::default(),
            outcome: None,
            steps: 0,
            depth: 0,
            targets_self: false,
            compared_target: false,
            is_refused: false,
            added: Vec::new(),
            limit: program.limit,
        }
    }

    /// Walks a function of the object, as the driver or a library would call it.
    pub(super) fn run(&mut self, method: Method<'a>, arguments: Vec<Value>, role: Role) -> Value {
        let before = self.state.clone();
        let result = self.invoke(self.program.clone(), method, arguments, role, method.function.at);
        if !self.state.is_reachable {
            self.state = before;
        }
        result
    }

    /// Walks the function of this name, if the object has one.
    pub(super) fn run_named(&mut self, name: &str, arguments: Vec<Value>) -> Option<Value> {
        Some(self.run(self.program.find(name)?, arguments, Role::Helper))
    }

    /// What happens when a library's spell is loaded.
    pub(super) fn load(&mut self) {
        if self.run_named("create_spell", Vec::new()).is_none() {
            self.library_create_spell();
        }
    }

    /// The library's `create_spell`, which calls `config_spell` with no caster.
    fn library_create_spell(&mut self) {
        self.run_named("config_spell", Vec::new());
        if self.program.library >= Some(Library::Specials) {
            self.configure_cast();
        }
    }

    /// Walks `config_spell` with a caster.
    pub(super) fn configure_cast(&mut self) {
        if let Some(method) = self.program.find("config_spell") {
            self.run(method, cast_arguments(), Role::Configure);
        }
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub(super) fn set(&mut self, setting: Setting, given: Given) {
        self.state.settings.set(setting, given);
    }

    /// The mana that the walk took from the caster; `None` if it found no charge.
    pub(super) fn charge(&self) -> Option<Given> {
        self.state.charge.total()
    }

    /// Starts on one verb of a book, keeping only the book's variables.
    pub(super) fn start_verb(&mut self) {
        self.state = State { globals: std::mem::take(&mut self.state.globals), ..State::start() };
        (self.steps, self.added) = (0, Vec::new());
    }

    /// Lets time pass: a global variable that code outside the walk may assign is forgotten.
    pub(super) fn forget_unstable_globals(&mut self) {
        let (program, walked) = (&self.program, &self.walked);
        let is_settled = |function: &str| {
            let mut callers = program.methods().filter(|it| it.function.calls(function));
            walked.contains(function) && callers.all(|it| walked.contains(&*it.function.name))
        };
        self.state.globals.retain(|global| {
            let mut assignments = program.assignments(global.key.name).into_iter();
            assignments.all(|it| it.kind != AssignmentKind::Update && is_settled(&it.function))
        });
    }

    /// Does one step of the walk, unless a limit has been reached.
    fn step<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth >= MOST_WALK_DEPTH {
            let limit = if self.steps > MOST_STEPS { Limit::Steps } else { Limit::WalkDepth };
            self.limit.get_or_insert(limit);
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Evaluates an expression, and says whether it rests on a test of the caster.
    fn evaluate_test(&mut self, expression: &'a Expr) -> (Value, bool) {
        let before = self.caster_tests;
        let value = self.evaluate(expression);
        (value, self.caster_tests > before)
    }

    /// Evaluates what is assigned to a variable.
    fn evaluate_for(&mut self, variable: &'a str, expression: &'a Expr) -> Value {
        let (value, is_test) = self.evaluate_test(expression);
        if is_test {
            self.test_results.insert(variable);
        } else {
            self.test_results.remove(variable);
        }
        value
    }

    /// A copy of the state, for the other side of a branch.
    fn fork(&mut self) -> State<'a> {
        self.steps += self.state.weight();
        self.state.clone()
    }

    /// Walks code that may or may not run.
    fn perhaps<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let skipped = self.fork();
        let result = work(self);
        self.state.join(skipped);
        result
    }
}
