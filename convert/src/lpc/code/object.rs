//! The spells that one object defines, and those in other files that it registers.

use std::rc::Rc;

use compact_str::CompactString;
use spellwright_schema::{CombatTiming, ManaCases, Span, SpellStatus};

use super::facts::{Amount, Fact, Facts, Located};
use super::figures;
use super::library::{Library, Setting};
use super::limits::Limit;
use super::program::{Method, Program};
use super::sources::Sources;
use super::tokens::Position;
use super::value::Value;
use super::walker::{Addition, Given, Role, Settings, Walker, cast_arguments};
use crate::lpc::prose::one_line;
use crate::lpc::tree::FileId;

/// What one source file defines.
#[derive(Debug)]
pub(in crate::lpc) struct Object {
    pub(in crate::lpc) file: FileId,
    /// The start of the file.
    pub(in crate::lpc) top: Option<Span>,
    /// Whether it stands among a standard library's templates.
    pub(in crate::lpc) is_stock: bool,
    pub(in crate::lpc) spells: Vec<Definition>,
    /// The paths of the spells that it registers, each with the place.
    pub(in crate::lpc) adds: Vec<(CompactString, Option<Span>)>,
    /// Whether it also registers spells whose paths could not be made out.
    pub(super) adds_unknown: bool,
    /// Whether it defines a spell whose verb could not be made out.
    pub(in crate::lpc) has_unread_verb: bool,
    /// The parents that the input lacks.
    pub(in crate::lpc) missing: Vec<String>,
    /// The limit that reading it reached.
    pub(in crate::lpc) limit: Option<Limit>,
    pub(in crate::lpc) status: SpellStatus,
    /// The file that registers it.
    pub(in crate::lpc) registrar: Option<FileId>,
}

/// One spell of an object.
#[derive(Clone, Debug)]
pub(in crate::lpc) struct Definition {
    pub(in crate::lpc) verb: String,
    pub(in crate::lpc) title: Option<String>,
    /// Where the object gives the verb; its first line, if it inherits that.
    pub(in crate::lpc) span: Span,
    /// The call that gives the verb.
    pub(super) at: Position,
    /// Whether `add_spell` gives the verb, so that the object is a book of spells.
    pub(in crate::lpc) is_in_book: bool,
    pub(in crate::lpc) facts: Facts,
}

struct Reader<'a> {
    sources: &'a Sources<'a>,
    program: Rc<Program<'a>>,
    object: Object,
}

pub(super) fn read<'a>(sources: &'a Sources<'a>, file: FileId) -> Object {
    let mut reader = Reader::new(sources, file);
    reader.book();
    reader.ability_map();
    reader.library_spell();
    let mut object = reader.object;
    if let [only] = object.spells.as_mut_slice()
        && reader.program.own.attacks_in_round
    {
        (only.facts.timing, only.facts.offensive) = (Some(CombatTiming::Round), Some(true));
    }
    object
}

/// What the function named after a verb charges, in a file that a book hands the cast to.
pub(in crate::lpc) fn charge_in<'a>(
    sources: &'a Sources<'a>,
    file: FileId,
    verb: &str,
) -> Option<Located<Amount>> {
    let mut reader = Reader::new(sources, file);
    let (start, action) = (reader.walker(), Value::Text(verb.into()));
    let (_, facts) =
        reader.for_each_target(&start, |reader, walker| reader.charge(walker, &action));
    Some(facts.mana).filter(|mana| mana.fact != Fact::Unread)
}

impl<'a> Reader<'a> {
    fn new(sources: &'a Sources<'a>, file: FileId) -> Self {
        let program = Rc::new(Program::of(sources, file));
        let object = Object {
            file,
            top: sources.span(Position { file, offset: 0 }),
            is_stock: Library::of_template(&sources.path(file)).is_some(),
            spells: Vec::new(),
            adds: Vec::new(),
            adds_unknown: false,
            has_unread_verb: false,
            missing: program.missing.iter().map(|&path| path.into()).collect(),
            limit: program.limit,
            status: SpellStatus::Unregistered,
            registrar: None,
        };
        Self { sources, program, object }
    }

    fn walker(&self) -> Walker<'a> {
        Walker::new(self.sources, &self.program)
    }

    /// Walks a cast on someone else and, if the code asks, one on the caster.
    fn for_each_target(
        &mut self,
        start: &Walker<'a>,
        cast: impl Fn(&Self, &mut Walker<'a>),
    ) -> (Settings, Facts) {
        let run = |targets_self| {
            let mut walker = start.clone();
            walker.targets_self = targets_self;
            cast(self, &mut walker);
            walker
        };
        let other = run(false);
        let own = other.compared_target.then(|| run(true));
        let limit = other.limit.or(own.as_ref().and_then(|own| own.limit));
        let (mut settings, mut cases) = (other.settings().clone(), None);
        match own.filter(|own| !own.is_refused) {
            Some(own) if other.is_refused => settings = own.settings().clone(),
            Some(own) => {
                let mana =
                    |it: &Settings| it.get(Setting::Mana).value.whole().filter(|it| *it >= 0);
                cases = mana(own.settings()).zip(mana(&settings)).filter(|(a, b)| a != b);
                settings.join(own.settings().clone());
            }
            None => {}
        }
        if limit.is_some() {
            self.object.limit = self.object.limit.or(limit);
            return (settings, Facts::default());
        }
        let mut facts = Facts::of(self.sources, &settings);
        if let Some((on_self, on_other)) = cases {
            facts.mana.fact = Fact::Known(Amount::Cases(ManaCases::new(on_self, on_other)));
        }
        (settings, facts)
    }

    fn define(
        &mut self,
        verb: &str,
        title: Option<&str>,
        at: Position,
        facts: Facts,
        is_in_book: bool,
    ) {
        let own =
            Some(at).filter(|at| at.file == self.object.file).and_then(|at| self.sources.span(at));
        let Some(span) = own.or_else(|| self.object.top.clone()) else { return };
        let title = title.map(one_line).filter(|title| !title.is_empty());
        self.object.spells.push(Definition {
            verb: verb.into(),
            title,
            span,
            at,
            is_in_book,
            facts,
        });
    }

    /// A verb as players type it, unless the object has it already: it would ignore the second.
    fn new_verb(&self, value: &Value) -> Option<String> {
        let verb = one_line(value.text()?).to_lowercase();
        let is_new = !verb.is_empty() && self.object.spells.iter().all(|it| it.verb != verb);
        is_new.then_some(verb)
    }

    /// The spell that the object is, by `set_spell_name`.
    fn library_spell(&mut self) {
        let library = self.program.library.filter(|library| *library > Library::Magic);
        let is_book = !self.object.spells.is_empty();
        if is_book && library.is_none() {
            return;
        }
        let is_found = self.named_spell(library, |walker| {
            walker.load();
            if library < Some(Library::Specials) {
                walker.forget_unstable_globals();
                walker.configure_cast();
            }
        });
        if is_found || is_book {
            return;
        }
        // A parent that is missing, or a domain's own library, calls hooks that we cannot know.
        let has_hooks =
            !self.program.missing.is_empty() || (library.is_none() && self.has_own_library());
        for entry in self.program.entries_to("set_spell_name") {
            if has_hooks || matches!(entry.function.name.as_str(), "create" | "create_object") {
                self.named_spell(library, |it| {
                    drop(it.run(entry, cast_arguments(), Role::Configure))
                });
            }
        }
    }

    fn has_own_library(&self) -> bool {
        self.program.find("set_spell_name").is_some()
    }

    /// Defines the spell that `configure` names, and says whether it names one.
    fn named_spell(
        &mut self,
        library: Option<Library>,
        configure: impl Fn(&mut Walker<'a>),
    ) -> bool {
        let (settings, facts) = self.for_each_target(&self.walker(), |reader, walker| {
            configure(walker);
            let verb = walker.settings().get(Setting::Name).value;
            if verb != Value::Unset {
                figures::settle(walker, &reader.program, library, verb);
            }
        });
        let name = settings.get(Setting::Name);
        let mut names = name.value.alternatives().iter().filter(|it| **it != Value::Unset);
        let only = names.next().filter(|_| names.next().is_none());
        let Some((verb, at)) = only.and_then(|it| self.new_verb(it)).zip(name.at) else {
            let is_spell = library.is_some() || !self.has_own_library();
            let is_unread = name.value != Value::Unset && only.and_then(Value::text).is_none();
            self.object.has_unread_verb |= is_spell && is_unread;
            return false;
        };
        // A scroll that teaches a spell has a setter of the same name, and casts nothing.
        let is_configured = [Setting::Mana, Setting::Time, Setting::Element, Setting::Form]
            .iter()
            .any(|setting| settings.is_set(*setting));
        let may_be_scroll = library.is_none() && (verb.contains(' ') || self.has_own_library());
        if is_configured || !may_be_scroll {
            self.define(&verb, settings.get(Setting::Title).value.text(), at, facts, false);
        }
        true
    }

    fn ability_map(&mut self) {
        let Some(method) = self.program.find("query_ability_map") else { return };
        let map = self.walker().run(method, Vec::new(), Role::Helper);
        for alternative in map.alternatives() {
            match alternative {
                Value::Mapping(pairs) => {
                    pairs.iter().for_each(|(_, path)| self.register(path, method.function.at));
                }
                other => self.register(other, method.function.at),
            }
        }
    }

    fn register(&mut self, spell: &Value, at: Position) {
        for alternative in spell.alternatives() {
            match alternative {
                Value::Text(path) | Value::Object(path) => {
                    self.object.adds.push((path.clone(), self.sources.span(at)));
                }
                Value::Int(_) | Value::ThisObject => {}
                _ => self.object.adds_unknown = true,
            }
        }
    }

    /// The spells that the object adds by `add_spell`.
    fn book(&mut self) {
        for entry in self.program.entries_to("add_spell") {
            let mut walker = self.walker();
            walker.run(entry, vec![Value::Unread; entry.function.parameters.len()], Role::Helper);
            self.object.limit = self.object.limit.or(walker.limit);
            let added = std::mem::take(&mut walker.added);
            walker.forget_unstable_globals();
            walker.start_verb();
            for Addition { arguments, at } in added {
                match arguments.as_slice() {
                    [path] => self.register(path, at),
                    [path, ..] if path.text().is_some_and(|it| it.contains('/')) => {
                        self.register(path, at)
                    }
                    [verb, rest @ ..] => {
                        let verbs = verb.alternatives().iter();
                        verbs.for_each(|verb| self.book_spell(&walker, verb, rest, at));
                    }
                    [] => {}
                }
            }
        }
    }

    /// `rest` is a function and a title, or a title and a configuring function.
    fn book_spell(&mut self, start: &Walker<'a>, written: &Value, rest: &[Value], at: Position) {
        self.object.has_unread_verb |= written.text().is_none();
        let Some(verb) = self.new_verb(written) else { return };
        let (second, third) = (rest.first().unwrap_or(&Value::Unset), rest.get(1));
        let has_magic = self.program.library == Some(Library::Magic);
        let is_configured = match third {
            Some(Value::Text(_)) => {
                has_magic
                    && self.method_named(second).is_none()
                    && third.and_then(|it| self.method_named(it)).is_some()
            }
            Some(Value::Function(_) | Value::Unread) => second.text().is_some_and(|title| {
                title.contains(' ') || has_magic || matches!(third, Some(Value::Function(_)))
            }),
            _ => false,
        };
        let hook = Value::Text(format!("create_spell_{verb}").into());
        let (title, configure) = match third {
            Some(function) if is_configured => (second.text(), Some(function)),
            _ => (third.and_then(Value::text), self.method_named(&hook).map(|_| &hook)),
        };
        let library = Some(Library::Magic).filter(|_| has_magic && is_configured);
        let (_, facts) = self.for_each_target(start, |reader, walker| match configure {
            Some(function) => {
                if reader.call(walker, function, cast_arguments(), Role::Configure) {
                    figures::settle(walker, &reader.program, library, written.clone());
                }
            }
            None => {
                reader.casting_time(walker, written);
                reader.charge(walker, second);
            }
        });
        self.define(&verb, title, at, facts, true);
    }

    fn method_named(&self, name: &Value) -> Option<Method<'a>> {
        self.program.find(name.text()?)
    }

    /// Walks a function that is given as a value or by its name, and says whether it exists.
    fn call(
        &self,
        walker: &mut Walker<'a>,
        function: &Value,
        arguments: Vec<Value>,
        role: Role,
    ) -> bool {
        match (function, self.method_named(function)) {
            (Value::Function(closure), _) => walker.call_closure(closure, arguments, role),
            (_, Some(method)) => walker.run(method, arguments, role),
            _ => return false,
        };
        true
    }

    /// The time of a hand-written spell. The book may note the verb here, for the cast to use.
    fn casting_time(&self, walker: &mut Walker<'a>, verb: &Value) {
        if self.program.defaults() == Some(Library::Core) {
            let value = Value::Int(Library::Core.default_time());
            walker.set(Setting::Time, Given { value, at: None });
        }
        if let Some(query) = self.program.find("query_spell_time") {
            let value = walker.run(query, vec![verb.clone(), Value::Argument], Role::Helper);
            walker.set(Setting::Time, Given { value, at: Some(query.function.at) });
        }
    }

    /// The mana of a hand-written spell, which `action` casts.
    fn charge(&self, walker: &mut Walker<'a>, action: &Value) {
        self.call(walker, action, vec![Value::Argument, Value::Unread, Value::Unread], Role::Cast);
        let charge = walker.charge();
        walker.is_refused = charge.is_none();
        walker.set(Setting::Mana, charge.unwrap_or_default());
    }
}
