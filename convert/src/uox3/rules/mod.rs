//! What a conversion had to assume about a whole shard. Each is reported once.

mod ambiguous_delay;
mod missing_dictionary;
mod rounded_delay;

use spellwright_schema::{Diagnostic, Rule};

use super::dfn::{BlockKind, Definitions, Entry, Library, SpellTag};

pub(crate) static RULES: &[&Rule] =
    &[&ambiguous_delay::RULE, &missing_dictionary::RULE, &rounded_delay::RULE];

const SPELLS: &str = "dfndata/spells/spells.dfn";

type Located<'a> = (&'a Definitions<'a>, &'a Entry<'a>);

/// The lines of the input's blocks of one kind.
fn lines<'a>(library: &'a Library<'a>, kind: BlockKind) -> impl Iterator<Item = Located<'a>> {
    library.files.iter().filter(|file| file.is_asked).flat_map(move |file| {
        let blocks =
            file.blocks.iter().filter(move |block| block.kind == kind && !block.is_replaced);
        blocks.flat_map(|block| &block.entries).map(move |entry| (file, entry))
    })
}

fn delays<'a>(library: &'a Library<'a>) -> impl Iterator<Item = Located<'a>> {
    lines(library, BlockKind::Spell)
        .filter(|(_, entry)| SpellTag::named(entry.key) == Some(SpellTag::Delay))
}

pub(super) fn check(library: &Library<'_>) -> Vec<Diagnostic> {
    let found = [
        ambiguous_delay::check(library),
        missing_dictionary::check(library),
        rounded_delay::check(library),
    ];
    found.into_iter().flatten().collect()
}
