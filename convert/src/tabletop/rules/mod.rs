//! The faults that reading tables can find. A rule is one file.

pub(super) mod ambiguous_header;
pub(super) mod ambiguous_number;
pub(super) mod broken_table;
pub(super) mod cell_without_value;
pub(super) mod impossible_level;
pub(super) mod missing_level;
pub(super) mod misspelt_name;
pub(super) mod misspelt_unit;
pub(super) mod nameless_row;
pub(super) mod ragged_row;
pub(super) mod repeated_spell;
pub(super) mod shared_table_name;
pub(super) mod unknown_table;
pub(super) mod unread_column;
pub(super) mod unread_spells;
pub(super) mod unreadable_file;
pub(super) mod unreadable_level;
pub(super) mod untitled_table;
pub(super) mod unused_mapping;
pub(super) mod xml_entity;

use spellwright_schema::{Diagnostic, Rule, Span, Spell};

pub(crate) static RULES: &[&Rule] = &[
    &ambiguous_header::RULE,
    &ambiguous_number::RULE,
    &broken_table::RULE,
    &cell_without_value::RULE,
    &impossible_level::RULE,
    &missing_level::RULE,
    &misspelt_name::RULE,
    &misspelt_unit::RULE,
    &nameless_row::RULE,
    &ragged_row::RULE,
    &repeated_spell::RULE,
    &shared_table_name::RULE,
    &unknown_table::RULE,
    &unread_column::RULE,
    &unread_spells::RULE,
    &unreadable_file::RULE,
    &unreadable_level::RULE,
    &untitled_table::RULE,
    &unused_mapping::RULE,
    &xml_entity::RULE,
];

/// Whether one letter added, dropped, changed or swapped with the next turns a word into the other.
pub(super) fn is_one_edit_apart(word: &str, other: &str) -> bool {
    word.len().abs_diff(other.len()) <= 2 && strsim::osa_distance(word, other) == 1
}

/// Where a word stands in a spell's row or stat block, in any letter case; else where that starts.
fn place_of(spell: &Spell, word: &str) -> Option<Span> {
    let whole = spell.origin.span_of("")?;
    let (file, Some(bytes)) = (whole.file(), whole.bytes()) else { return Some(whole) };
    let found = file.text[bytes.clone()].to_ascii_lowercase().find(&word.to_ascii_lowercase());
    let (at, length) = found.map_or((0, 1), |at| (at, word.len()));
    Some(Span::new(file, bytes.start + at..bytes.start + at + length))
}

/// The faults of one kind among a table's `rows`; or the first alone, where most rows have it.
pub(super) fn once_if_throughout(mut faults: Vec<Diagnostic>, rows: usize) -> Vec<Diagnostic> {
    let count = faults.len();
    if count > 1 && (count >= rows || (count > 2 && 2 * count > rows)) {
        faults.truncate(1);
        faults[0].message.push_str(&format!("; {count} of its {rows} rows are like this"));
    }
    faults
}
