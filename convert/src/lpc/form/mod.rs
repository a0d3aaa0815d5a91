//! Telling forms from the notes around them.

mod facts;
mod label;
mod layout;

use std::sync::Arc;

use spellwright_schema::{Diagnostic, SourceFile, Spell};

use self::label::Label;
use self::layout::{Entry, Field};
use super::prose::{self, mana, paragraph};

/// Opens a place, in a form that we wrote, that a person must fill in. It ends with `>`.
pub(super) const BLANK: &str = "<fill in:";
/// What a form that we wrote says of a cost or a time that has no figure.
pub(super) const COMPUTED: &str = "Computed from the caster";

/// A longer text without labels is an essay or a log, not the account of one spell.
const LONGEST_PROSE: usize = 4096;

/// Names that are never a spell's verb.
const NOTE_NAMES: [&str; 9] =
    ["readme", "read_me", "index", "todo", "log", "note", "notes", "changes", "changelog"];

/// What a text file turned out to be.
pub(super) enum Document {
    Forms(Vec<Form>),
    Template,
    /// It prices several spells, with nothing to show where each begins.
    Ledger,
    Pointer,
    Note,
}

/// A spell as its form has it, not yet given a key or a system.
pub(super) struct Form {
    pub(super) spell: Spell,
    pub(super) faults: Vec<Diagnostic>,
}

/// Reads a text file. In a SPELLS folder, whatever could be a form is one; elsewhere a form must
/// be unmistakable, since domains describe their weapons and herbs under similar labels.
pub(super) fn read(file: &Arc<SourceFile>, in_spells: bool) -> Document {
    let mut entries = layout::entries(file);
    let is_note = NOTE_NAMES.contains(&verb_of_file(&file.name).as_str());
    let may_be_prose = in_spells && !is_note && file.text.len() <= LONGEST_PROSE;
    // A paragraph may begin with a word that is also a label, as `Song - …` does.
    if may_be_prose
        && entries.iter().all(|entry| !entry.could_be_form())
        && let plain = layout::without_colours(&file.text)
        && let Some((title, text)) = paragraph::split_title(&plain)
        && let Some(cost) = paragraph::cost(text)
    {
        return Document::Forms(vec![facts::read_paragraph(file, title, text, cost)]);
    }
    let is_ledger = entries.len() > 1;
    entries.retain(|entry| {
        entry.is_unmistakable()
            || (is_ledger && entry.is_ledger_entry())
            || (in_spells && !is_note && entry.could_be_form())
    });
    if entries.iter().any(Entry::pools_spells) {
        return Document::Ledger;
    }
    if !entries.is_empty() {
        entries.retain(Entry::is_filled_in);
        share_out_text(&mut entries, file.text.len());
        let is_alone = entries.len() == 1 && !(is_ledger && entries[0].is_ledger_entry());
        let forms: Vec<_> =
            entries.iter().map(|entry| facts::read(file, entry, is_alone)).collect();
        return if forms.is_empty() { Document::Template } else { Document::Forms(forms) };
    }
    if may_be_prose && describes_a_spell(&file.text) {
        return Document::Forms(vec![facts::read_prose(file)]);
    }
    if prose::points_elsewhere(&file.text) { Document::Pointer } else { Document::Note }
}

/// Gives the text of the parts that were no spell to the spell before, so that none is lost.
fn share_out_text(entries: &mut [Entry<'_>], mut end: usize) {
    for (position, entry) in entries.iter_mut().enumerate().rev() {
        entry.bytes = if position == 0 { 0 } else { entry.bytes.start }..end;
        end = entry.bytes.start;
    }
}

fn describes_a_spell(text: &str) -> bool {
    let names_code = || prose::paths(text).iter().any(|path| path.ends_with(".c"));
    mana::in_passing(text).is_some() || (names_code() && prose::speaks_of_one_spell(text))
}

/// The verb that a file's name gives.
pub(super) fn verb_of_file(name: &str) -> String {
    let name = super::tree::last_part(name).to_lowercase();
    let endings = [".txt", ".text", ".doc", ".md", ".form", ".spell", ".info"];
    let stem = endings.iter().find_map(|ending| name.strip_suffix(ending));
    stem.unwrap_or(&name).to_owned()
}

impl<'a> Entry<'a> {
    fn has(&self, label: Label) -> bool {
        self.fields.iter().any(|field| field.label == label)
    }

    fn count_of(&self, labels: &[Label]) -> usize {
        labels.iter().filter(|&&label| self.has(label)).count()
    }

    /// The fields that somebody has written in.
    fn filled(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| !field.value.is_empty() && !field.is_instruction())
    }

    fn under(&self, label: Label) -> impl Iterator<Item = &Field<'a>> {
        self.filled().filter(move |field| field.label == label)
    }

    fn could_be_form(&self) -> bool {
        use Label::*;
        let telling = self.count_of(&[Name, Verb, Object, Cost, Mana, Skills, Components]);
        telling >= 2 || (telling == 1 && self.count_of(&[Description, Requirements]) >= 1)
    }

    fn is_unmistakable(&self) -> bool {
        use Label::*;
        let prices_in_mana =
            self.has(Mana) || self.under(Cost).any(|cost| mana::is_mentioned(&cost.value));
        let says_spell = self
            .fields
            .iter()
            .any(|field| field.label == Name && field.written.to_lowercase().starts_with("spell"));
        let is_named = self.count_of(&[Name, Verb]) > 0;
        let is_whole = self.count_of(&[Name, Object, Cost, Description, Requirements]) == 5;
        let body = self.count_of(&[Object, Skills, Components, Description, CastingTime]);
        let is_lpc = self.count_of(&[Object, Skills, Verb, Difficulty]) > 0;
        is_whole
            || (is_named && prices_in_mana && is_lpc && body >= 2)
            || (says_spell && self.has(Object) && body >= 2)
    }

    /// Whether it is one of several spells under headings, each with its mana and its skills.
    fn is_ledger_entry(&self) -> bool {
        use Label::*;
        self.heading.is_some()
            && self.count_of(&[Mana, Skills]) == 2
            && self.count_of(&[Object, Components, Description, CastingTime]) >= 2
    }

    /// Whether a label that a spell has once comes again, with another price.
    fn pools_spells(&self) -> bool {
        let differ = |label, read: fn(&str) -> Option<mana::Cost>| {
            let mut said = self.under(label).filter_map(|it| Some((it.written, read(&it.value)?)));
            said.next().is_some_and(|first| said.any(|it| it.0 == first.0 && it.1 != first.1))
        };
        differ(Label::Mana, mana::of_cost) || differ(Label::Cost, mana::with_unit)
    }

    fn is_filled_in(&self) -> bool {
        use Label::*;
        self.filled()
            .any(|field| matches!(field.label, Name | Verb | Object | Cost | Mana | Description))
    }
}

impl Field<'_> {
    /// Whether the value is still the blank form's own advice, or a `<placeholder>`.
    fn is_instruction(&self) -> bool {
        let words: Vec<_> = self.value.split_whitespace().take(16).collect();
        let opening = words.join(" ").to_lowercase();
        (opening.starts_with('<') && self.value.ends_with('>'))
            || opening.starts_with("here you ")
            || opening.contains(" are listed here")
    }
}
