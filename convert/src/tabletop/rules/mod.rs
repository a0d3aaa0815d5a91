//! The faults that reading tables can find. A rule is one file.

pub(super) mod ambiguous_header;
pub(super) mod ambiguous_number;
pub(super) mod broken_table;
pub(super) mod cell_without_value;
pub(super) mod nameless_row;
pub(super) mod ragged_row;
pub(super) mod repeated_spell;
pub(super) mod shared_table_name;
pub(super) mod unknown_table;
pub(super) mod unreadable_file;
pub(super) mod unreadable_level;
pub(super) mod untitled_table;
pub(super) mod unused_mapping;
pub(super) mod xml_entity;

use spellwright_schema::{Diagnostic, Rule};

pub(crate) static RULES: &[&Rule] = &[
    &ambiguous_header::RULE,
    &ambiguous_number::RULE,
    &broken_table::RULE,
    &cell_without_value::RULE,
    &nameless_row::RULE,
    &ragged_row::RULE,
    &repeated_spell::RULE,
    &shared_table_name::RULE,
    &unknown_table::RULE,
    &unreadable_file::RULE,
    &unreadable_level::RULE,
    &untitled_table::RULE,
    &unused_mapping::RULE,
    &xml_entity::RULE,
];

/// The faults of one kind among a table's `rows`; or the first alone, where most rows have it.
pub(super) fn once_if_throughout(mut faults: Vec<Diagnostic>, rows: usize) -> Vec<Diagnostic> {
    let count = faults.len();
    if count > 1 && (count >= rows || (count > 2 && 2 * count > rows)) {
        faults.truncate(1);
        faults[0].message.push_str(&format!("; {count} of its {rows} rows are like this"));
    }
    faults
}
