//! What a conversion had to assume about a whole shard. Each is reported once.

mod ambiguous_delay;
pub(super) mod magic_arrow_damage;
mod missing_dictionary;
mod rounded_delay;

use spellwright_schema::{Diagnostic, Rule};

use super::kinds::spell;
use super::server::{DfnFile, DfnLine, KindRef, Library};

pub(crate) static RULES: &[&Rule] = &[
    &ambiguous_delay::RULE,
    &magic_arrow_damage::RULE,
    &missing_dictionary::RULE,
    &rounded_delay::RULE,
];

const SPELLS: &str = "dfndata/spells/spells.dfn";

type Located<'a> = (&'a DfnFile<'a>, &'a DfnLine<'a>);

/// The lines of the input's blocks of one kind.
fn lines<'a>(library: &'a Library<'a>, kind: KindRef) -> impl Iterator<Item = Located<'a>> {
    library.input_files().flat_map(move |file| {
        let blocks =
            file.blocks.iter().filter(move |block| block.kind == kind && !block.is_replaced());
        blocks.flat_map(|block| &block.entries).map(move |entry| (file, entry))
    })
}

fn delays<'a>(library: &'a Library<'a>) -> impl Iterator<Item = Located<'a>> {
    lines(library, &spell::KIND).filter(|(_, entry)| entry.is(spell::DELAY))
}

pub(super) fn check(library: &Library<'_>) -> Vec<Diagnostic> {
    let found = [
        ambiguous_delay::check(library),
        missing_dictionary::check(library),
        rounded_delay::check(library),
    ];
    found.into_iter().flatten().collect()
}
