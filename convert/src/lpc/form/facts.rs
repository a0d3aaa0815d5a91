//! From a form's fields to a spell.

use std::sync::Arc;

use indexmap::IndexSet;
use spellwright_schema::internal::slug;
use spellwright_schema::{
    CdlibSpell, Components, Origin, SourceFile, Span, Spell, SpellFact, TargetKind, Tier,
};

use super::label::Label;
use super::layout::{Entry, Field};
use super::{COMPUTED, Form, verb_of_file};
use crate::lpc::prose::mana::{self, Cost};
use crate::lpc::prose::{self, components, figures, paragraph, skills};
use crate::lpc::rules::{unfinished_form, unread_figure};

/// Each component's remark is sought in its whole field, so only this many of a list are.
const MOST_REMARKED: usize = 32;

struct Reader<'a> {
    file: &'a Arc<SourceFile>,
    entry: &'a Entry<'a>,
    form: Form,
    own: CdlibSpell,
}

/// The spell that an entry describes. Only an entry that is alone in its file is named by it.
pub(super) fn read(file: &Arc<SourceFile>, entry: &Entry<'_>, is_alone: bool) -> Form {
    let mut spell = Spell::default();
    let text = file.text.get(entry.bytes.clone()).unwrap_or_default();
    spell.text = Some(text.replace("\r\n", "\n").replace('\r', "\n"));
    let form = Form { spell, faults: Vec::new() };
    let mut reader = Reader { file, entry, form, own: CdlibSpell::default() };
    reader.identity(is_alone);
    reader.objects();
    reader.mana();
    reader.components();
    reader.skills();
    reader.casting_time();
    reader.difficulty();
    reader.manner();
    reader.remaining_fields();
    let Reader { mut form, own, .. } = reader;
    form.spell.cdlib = Some(Box::new(own));
    note_blanks(&mut form.spell, entry);
    form
}

/// What is left to fill in is unknown, and not "none".
fn note_blanks(spell: &mut Spell, entry: &Entry<'_>) {
    let places = [
        (Label::Cost, SpellFact::Mana),
        (Label::CastingTime, SpellFact::CastDelay),
        (Label::Cost, SpellFact::Components),
        (Label::Skills, SpellFact::Skills),
    ];
    for (label, fact) in places {
        let has_blank = entry.fields.iter().any(|field| field.label == label && field.has_blank);
        if has_blank && !spell.states(fact) && !spell.is_computed(fact) {
            spell.cdlib.get_or_insert_default().unread.push(fact);
        }
    }
}

/// A spell described without labels: all of it is description, and the code and the
/// skills that it names are its own.
pub(super) fn read_prose(file: &Arc<SourceFile>) -> Form {
    let lines: Vec<_> = file.text.trim().lines().map(str::trim).collect();
    let mut form = read_description(file, None, lines.join("\n"));
    form.spell.skills = skills::in_passing(&file.text);
    let needed = || components::in_passing(&file.text).map(Components::List);
    form.spell.components = form.spell.components.take().or_else(needed);
    form
}

/// A spell described by a title and one paragraph, which names no skills.
pub(super) fn read_paragraph(file: &Arc<SourceFile>, title: &str, text: &str, cost: Cost) -> Form {
    let mut form = read_description(file, Some(&prose::one_line(title)), prose::one_line(text));
    let (spell, mut own) = (&mut form.spell, CdlibSpell::default());
    spell.mana = None;
    set_cost(spell, &mut own, cost, text);
    spell.components =
        paragraph::components(text).map(Components::List).or(spell.components.take());
    spell.target = own.mana_cases.map(|_| TargetKind::Mobile);
    own.unread.push(SpellFact::Skills);
    own.unread.extend(spell.components.is_none().then_some(SpellFact::Components));
    spell.cdlib = Some(Box::new(own));
    form
}

fn read_description(file: &Arc<SourceFile>, heading: Option<&str>, value: String) -> Form {
    let (label, bytes) = (Label::Description, file.line_range(1));
    let fields = vec![Field { label, written: "", value, has_blank: false, bytes }];
    let mut form = read(file, &Entry { heading, fields, bytes: 0..file.text.len() }, true);
    form.spell.objects = prose::paths(&file.text);
    form.spell.objects.retain(|path| path.ends_with(".c"));
    form
}

fn set_cost(spell: &mut Spell, own: &mut CdlibSpell, cost: Cost, words: &str) {
    match cost {
        Cost::Fixed(mana) => spell.mana = Some(mana),
        Cost::Cases(cases) => own.mana_cases = Some(cases),
        Cost::Range(range) => own.mana_range = Some(range),
        Cost::Unread => own.unread_cost = Some(prose::one_line(words)),
    }
}

impl<'a> Reader<'a> {
    fn span(&self, field: &Field<'_>) -> Span {
        Span::new(self.file, field.bytes.clone())
    }

    fn mark(&mut self, path: &str, field: &Field<'_>) {
        let span = self.span(field);
        self.form.spell.origin.mark(path, span);
    }

    fn first(&self, label: Label) -> Option<&'a Field<'a>> {
        self.entry.under(label).next()
    }

    fn identity(&mut self, is_alone: bool) {
        let named = self.first(Label::Name);
        let mut lines = named.into_iter().flat_map(|field| field.value.lines());
        let name = lines.next().or(self.entry.heading).unwrap_or_default();
        let below_name = lines.next().filter(|line| line.chars().all(char::is_alphabetic));
        let stated = self.first(Label::Verb).and_then(|field| prose::verb(&field.value));
        let stated = stated.or(below_name.filter(|word| !word.is_empty()).map(str::to_lowercase));
        let by_name = Some(slug(name)).filter(|name| !is_alone && !name.is_empty());
        let verb = stated.or(by_name).unwrap_or_else(|| verb_of_file(&self.file.name));

        let top = named.or(self.entry.fields.first());
        let span = top.map_or_else(|| Span::of_file(self.file), |field| self.span(field));
        let spell = &mut self.form.spell;
        spell.origin = Origin::new(span, &verb, "");
        spell.name = name.into();
        spell.verb = Some(verb);
    }

    fn objects(&mut self) {
        let with_paths = |field: &'a Field<'a>| (field, prose::paths(&field.value));
        let mut found: Vec<_> = self.entry.under(Label::Object).map(with_paths).collect();
        if found.iter().all(|(_, paths)| paths.is_empty()) {
            // A path in a description or beside a component is some other object's.
            let may_hold = |field: &&Field<'_>| match field.label {
                Label::Name | Label::Verb | Label::Skills | Label::Cost => true,
                Label::Description | Label::Requirements => {
                    !field.value.contains(char::is_whitespace)
                }
                _ => false,
            };
            found = self.entry.filled().filter(may_hold).map(with_paths).collect();
            found.retain(|(field, paths)| {
                paths.iter().any(|path| field.value.lines().any(|line| line == path))
            });
        }
        let mut objects = IndexSet::new();
        for (field, paths) in found {
            self.mark("objects", field);
            objects.extend(paths);
        }
        self.form.spell.objects = objects.into_iter().collect();
    }

    fn mana(&mut self) {
        let entry = self.entry;
        if entry.under(Label::Cost).any(|field| field.value.starts_with(COMPUTED)) {
            return self.own.computed.push(SpellFact::Mana);
        }
        let own_fields = || entry.under(Label::Mana).chain(entry.under(Label::Cost));
        let stated = own_fields().find_map(|field| Some((field, mana::of_cost(&field.value)?)));
        let elsewhere = |field: &'a Field<'a>| match field.label {
            Label::Requirements | Label::Components | Label::Skills | Label::Object => {
                Some((field, mana::with_unit(&field.value)?))
            }
            _ => Some((field, mana::in_passing(&field.value)?)),
        };
        let found = stated
            .or_else(|| self.first(Label::Mana).map(|field| (field, Cost::Unread)))
            .or_else(|| entry.filled().find_map(elsewhere))
            .or_else(|| self.first(Label::Cost).map(|field| (field, Cost::Unread)));
        let Some((field, cost)) = found.filter(|(it, cost)| !it.has_blank || *cost != Cost::Unread)
        else {
            return;
        };
        self.mark("mana", field);
        set_cost(&mut self.form.spell, &mut self.own, cost, &field.value);
    }

    fn components(&mut self) {
        let mut all: Option<IndexSet<String>> = None;
        let is_own = |field: &&Field<'_>| matches!(field.label, Label::Components | Label::Cost);
        let (own, others): (Vec<_>, Vec<_>) = self.entry.filled().partition(is_own);
        for field in own.into_iter().chain(others) {
            let found = match field.label {
                Label::Components => Some(components::listed(&field.value)),
                Label::Cost => {
                    components::quoted(&field.value).or_else(|| components::in_cost(&field.value))
                }
                Label::Mana => components::among_other_things(&field.value),
                Label::Requirements | Label::Skills if all.is_none() => {
                    components::among_other_things(&field.value)
                }
                Label::Requirements | Label::Skills => components::announced(&field.value),
                Label::Description if all.is_none() => components::announced(&field.value),
                _ => None,
            };
            if let Some(found) = found {
                self.mark("components", field);
                let first = found.iter().take(MOST_REMARKED);
                let kept = first.filter(|name| components::is_kept(&field.value, name));
                self.own.kept_components.extend(kept.cloned());
                all.get_or_insert_default().extend(found);
            }
        }
        self.form.spell.components = all.map(|all| Components::List(all.into_iter().collect()));
    }

    fn skills(&mut self) {
        let has_own = self.entry.under(Label::Skills).any(|field| skills::answers(&field.value));
        let mut names = IndexSet::new();
        for field in self.entry.filled() {
            let found = match field.label {
                Label::Skills => skills::listed(&field.value),
                Label::Cost | Label::Mana => skills::among_other_things(&field.value),
                Label::Requirements if !has_own => skills::among_other_things(&field.value),
                _ => Vec::new(),
            };
            if names.is_empty() && (field.label == Label::Skills || !found.is_empty()) {
                self.mark("skills", field);
            }
            names.extend(found);
            match field.label {
                Label::Skills => self.own.minimums.extend(skills::levels(&field.value)),
                Label::Requirements => self.own.requires.extend(skills::levels(&field.value)),
                _ => {}
            }
        }
        self.form.spell.skills = names.into_iter().collect();
    }

    fn casting_time(&mut self) {
        let Some(field) = self.first(Label::CastingTime) else {
            let mut values = self.entry.filled().map(|field| &field.value);
            self.form.spell.cast_delay = values.find_map(|text| figures::time_in_passing(text));
            return;
        };
        self.mark("cast_delay", field);
        self.form.spell.cast_delay = figures::time(&field.value);
        self.own.cast_delay_range = figures::time_range(&field.value);
        if field.value == COMPUTED {
            self.own.computed.push(SpellFact::CastDelay);
        } else if self.form.spell.cast_delay.is_none() && self.own.cast_delay_range.is_none() {
            self.form.spell.casting_time = Some(prose::one_line(&field.value));
            self.form.faults.push(unread_figure::time(self.span(field), &field.value));
        }
    }

    fn difficulty(&mut self) {
        let own = self.first(Label::Difficulty);
        let found = match own {
            Some(field) => figures::difficulty(&field.value).map(|figure| (field, figure)),
            None => self
                .entry
                .filled()
                .find_map(|field| Some((field, figures::task_in_passing(&field.value)?))),
        };
        if let Some((field, figure)) = found {
            self.mark("cdlib.difficulty", field);
            self.own.difficulty = Some(figure);
        } else if let Some(field) = own {
            self.form.faults.push(unread_figure::difficulty(self.span(field), &field.value));
            self.keep(field);
        }
    }

    /// What a guild's sheet says of the spell's power, its target and how it is cast.
    fn manner(&mut self) {
        let answer = |label| prose::yes_or_no(&self.entry.under(label).next()?.value);
        self.own.peaceful = answer(Label::Peaceful);
        self.own.stationary = answer(Label::Stationary);
        self.own.vocal = answer(Label::Vocal);
        self.own.visual = answer(Label::Visual);

        let says = |label, words: &[&str]| {
            self.entry.under(label).any(|field| prose::has_word(&field.value, words))
        };
        let tiers = [
            (&["very"][..], Tier::VeryMinor),
            (&["minor"], Tier::Minor),
            (&["intermediate", "intermediary"], Tier::Intermediary),
            (&["advanced"], Tier::Advanced),
        ];
        self.own.tier = tiers.iter().find(|(words, _)| says(Label::Power, words)).map(|row| row.1);
        self.own.cantrip = [Label::Power, Label::Skills, Label::Name]
            .into_iter()
            .any(|label| says(label, &["cantrip", "cantrips"]));

        let spell = &mut self.form.spell;
        spell.harmful = answer(Label::Offensive).unwrap_or_else(|| {
            says(Label::Targets, &["enemy", "enemies", "opponent", "foe"])
                || says(Label::Description, &["f_penmod"])
        });
        let aims_at_living = spell.harmful
            || self.own.mana_cases.is_some()
            || (says(Label::Targets, &["living", "player", "target"])
                && !says(Label::Targets, &["object", "non"]));
        spell.target = aims_at_living.then_some(TargetKind::Mobile);
        if let Some(field) = self.first(Label::Power) {
            self.mark("cdlib.tier", field);
        }
    }

    fn remaining_fields(&mut self) {
        let mut description = Vec::new();
        for field in self.entry.filled() {
            match field.label {
                Label::Description => description.push(field.value.as_str()),
                Label::Duration => self.form.spell.duration = Some(prose::one_line(&field.value)),
                Label::Requirements | Label::Targets | Label::ComponentDetail | Label::Other => {
                    self.keep(field);
                }
                _ => {}
            }
        }
        self.form.spell.description = Some(description.join("\n\n")).filter(|all| !all.is_empty());
        for field in self.entry.fields.iter().filter(|it| it.has_blank || it.is_instruction()) {
            self.form.faults.push(unfinished_form::fault(self.span(field), field.written));
        }
    }

    fn keep(&mut self, field: &Field<'_>) {
        let kept = self.form.spell.fields.entry(field.written.into()).or_default();
        kept.extend([if kept.is_empty() { "" } else { "\n" }, &field.value]);
    }
}
