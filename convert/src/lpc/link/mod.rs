//! Joining forms with the objects that define their spells.

mod fill;
mod matching;

use foldhash::HashSet;
use spellwright_schema::{Diagnostic, Origin, Spell, SpellFact, SpellStatus};

use self::fill::fill;
use self::matching::{Match, Matcher};
use super::code::{self, Definition, Fact, Object, Sources};
use super::form::Form;
use super::rules::form_not_compared::{self, Reason};
use super::rules::{form_contradicts_object, missing_object, spell_without_form};
use super::rules::{unread_code, unread_figure};
use super::tree::{FileId, Tree};

/// What the objects add to the forms.
#[derive(Default)]
pub(super) struct Linked {
    /// The spells that have an object and no form.
    pub(super) formless: Vec<Spell>,
    pub(super) faults: Vec<Diagnostic>,
    /// For each form that lacked something: its file, the fields, and the object's file.
    pub(super) filled: Vec<[String; 3]>,
    /// For each form that was not held against an object: its file, its verb, and why not.
    pub(super) not_compared: Vec<[String; 3]>,
    /// The objects whose faults are reported.
    pub(super) reported: HashSet<FileId>,
}

/// One spell of one object.
#[derive(Clone, Copy)]
struct Defined<'a> {
    object: &'a Object,
    spell: &'a Definition,
}

struct Linker<'a> {
    sources: &'a Sources<'a>,
    tree: &'a Tree,
    /// Whether spells that are not live have findings too.
    all_spells: bool,
    linked: Linked,
}

pub(super) fn link<'a>(
    forms: &mut [Form],
    objects: &'a [Object],
    sources: &'a Sources<'a>,
    all_spells: bool,
) -> Linked {
    let tree = sources.tree;
    let matcher = Matcher::new(objects, forms, tree);
    let mut linker = Linker { sources, tree, all_spells, linked: Linked::default() };
    let (mut described, mut unmatched) = (HashSet::default(), HashSet::default());
    for Form { spell, .. } in forms {
        match matcher.find(spell) {
            Match::One(defined) => {
                described.insert(defined.id());
                linker.join(spell, defined, &matcher.named_files(spell));
            }
            other => {
                unmatched.insert(matcher.key_of(spell));
                linker.leave_alone(spell, &other, matcher.has_code_for(spell));
            }
        }
    }
    for object in objects {
        if linker.reports(object.status) {
            linker.report_on(object);
        }
        for spell in &object.spells {
            let defined = Defined { object, spell };
            if !described.contains(&defined.id()) {
                let key = (tree.domain(tree.name(object.file)), spell.verb.clone());
                linker.add_formless(defined, unmatched.contains(&key));
            }
        }
    }
    linker.linked
}

impl<'a> Defined<'a> {
    fn id(self) -> (FileId, &'a str) {
        (self.object.file, &self.spell.verb)
    }

    /// The guild that its folder names, or else its registrar's, or else its domain. A library's
    /// stock spell belongs to whoever registers it.
    fn guild(self, tree: &Tree) -> String {
        let own = tree.name(self.object.file);
        let registrar = self.object.registrar.map(|file| tree.name(file));
        let home = registrar.filter(|_| self.object.is_stock).unwrap_or(own);
        // Any room may hand out a book, so only a registrar among a guild's files tells whose it is.
        let in_guild = registrar.filter(|name| name.to_lowercase().contains("guild"));
        tree.guild(home).or_else(|| tree.guild(in_guild?)).unwrap_or_else(|| tree.domain(home))
    }
}

impl<'a> Linker<'a> {
    fn reports(&self, status: SpellStatus) -> bool {
        self.all_spells || status == SpellStatus::Live
    }

    fn report_on(&mut self, object: &Object) {
        self.linked.reported.insert(object.file);
        self.linked.faults.extend(missing_object::of_book(object, self.tree));
        self.linked.faults.extend(unread_code::faults(object));
    }

    fn skip(&mut self, form: &Spell, reason: &Reason, is_finding: bool) {
        let verb = form.verb.clone().unwrap_or_default();
        self.linked.not_compared.push([form.origin.file.to_string(), verb, reason.to_string()]);
        self.linked.faults.extend(is_finding.then(|| form_not_compared::fault(form, reason)));
    }

    /// A form for which no single object was found.
    fn leave_alone(&mut self, form: &Spell, found: &Match<'_>, has_code: bool) {
        let missing = missing_object::of_form(form, self.tree);
        let reason = match found {
            Match::Several(files) => {
                Reason::Ambiguous(files.iter().map(|it| self.tree.name(*it).into()).collect())
            }
            _ => Reason::NoObject,
        };
        self.skip(form, &reason, has_code && (missing.is_empty() || reason != Reason::NoObject));
        self.linked.faults.extend(missing);
    }

    /// Compares a form with its object and fills it in. `named` are the files in its Object field.
    fn join(&mut self, form: &mut Spell, defined: Defined<'a>, named: &[FileId]) {
        let Defined { object, spell } = defined;
        let name = self.tree.name(object.file);
        let mut spell = spell.clone();
        if spell.is_in_book && spell.facts.mana.fact == Fact::Unread {
            let mut others = named.iter().filter(|file| **file != object.file);
            let charge = others.find_map(|file| code::charge_in(self.sources, *file, &spell.verb));
            spell.facts.mana = charge.unwrap_or(spell.facts.mana);
        }
        // A form that is in use is a file that names the object.
        let vouches =
            named.contains(&object.file) && !self.tree.is_archived_form(&form.origin.file);
        let status = match object.status {
            SpellStatus::Unregistered if vouches => SpellStatus::Live,
            status => status,
        };
        if self.reports(status) || status == SpellStatus::Unregistered {
            self.linked.faults.extend(missing_object::of_form(form, self.tree));
            self.linked.faults.extend(form_contradicts_object::faults(form, &spell));
            let facts =
                [(SpellFact::Mana, &spell.facts.mana), (SpellFact::CastDelay, &spell.facts.time)];
            for (fact, located) in facts {
                if form.states(fact) && located.fact == Fact::Unread {
                    self.skip(form, &Reason::Unread(fact, name.into()), true);
                }
            }
            if !self.reports(object.status) && !self.linked.reported.contains(&object.file) {
                self.report_on(object);
            }
        } else {
            self.skip(form, &Reason::NotLive(status, name.into()), true);
        }
        form.status = Some(status);
        form.guild = form.guild.take().or_else(|| Some(defined.guild(self.tree)));
        let fields = fill(form, &spell, object, &self.tree.mud_path(name));
        if !fields.is_empty() {
            self.linked.filled.push([form.origin.file.to_string(), fields.join(", "), name.into()]);
        }
    }

    /// `may_have_form` says that a form of its verb was matched with no object.
    fn add_formless(&mut self, defined: Defined<'a>, may_have_form: bool) {
        let Defined { object, spell: definition } = defined;
        let name = self.tree.name(object.file);
        let mut spell = Spell::default();
        spell.verb = Some(definition.verb.clone());
        spell.origin = Origin::new(definition.span.clone(), &definition.verb, "");
        (spell.status, spell.guild) = (Some(object.status), Some(defined.guild(self.tree)));
        fill(&mut spell, definition, object, &self.tree.mud_path(name));
        if self.reports(object.status) {
            let faults = &mut self.linked.faults;
            if !may_have_form {
                faults.push(spell_without_form::fault(definition, &self.tree.domain(name)));
            }
            if object.missing.is_empty() && object.limit.is_none() {
                faults.extend(unread_figure::of_object(definition));
            }
        }
        self.linked.formless.push(spell);
    }
}
