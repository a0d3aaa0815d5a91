//! Giving each block its id.

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_schema::Kind;

use crate::uox3::kinds::conversion_of;
use crate::uox3::server::{Block, DfnFile, KindRef, Library, key_of};
use crate::uox3::table::{Catalog, IdClaim, ShortIds, catalog_name, id_hash, marked_id};

/// The id that a block would like.
#[derive(PartialEq)]
pub(in crate::uox3) struct Claim {
    kind: KindRef,
    record: Kind,
    name: CompactString,
    id: CompactString,
    /// The lowest gets the id: the claim's rank, then the text of its header.
    rank: (u8, CompactString),
}

/// An id depends on its own block alone. Where two blocks would have one id, the one whose
/// header is most like it keeps it, and the other's gains a hash of its header.
pub(in crate::uox3) fn assign(library: &Library<'_>, short_ids: &ShortIds) -> Catalog {
    let claims: Vec<_> = library.files.par_iter().map(|file| claims_of(file, short_ids)).collect();
    settle(&claims)
}

pub(in crate::uox3) fn claims_of(file: &DfnFile<'_>, short_ids: &ShortIds) -> Vec<Claim> {
    file.blocks.iter().filter_map(|block| claim(block, file, short_ids)).collect()
}

/// The ids that follow from the claims of every file.
pub(in crate::uox3) fn settle(by_file: &[Vec<Claim>]) -> Catalog {
    let claims: Vec<_> = by_file.iter().flatten().collect();
    let mut winners = HashMap::default();
    winners.reserve(claims.len());
    for Claim { record, id, rank, .. } in &claims {
        let best = winners.entry((*record, id)).or_insert(rank);
        *best = rank.min(best);
    }
    Catalog::of_ids(claims.iter().map(|Claim { kind, record, name, id, rank }| {
        let has_won = winners.get(&(*record, id)) == Some(&rank);
        let id =
            if has_won { id.clone() } else { format_compact!("{id}_{:06x}", id_hash(&rank.1)) };
        ((*kind, name.clone()), id)
    }))
}

fn claim(block: &Block<'_>, file: &DfnFile<'_>, short_ids: &ShortIds) -> Option<Claim> {
    let has_id = !block.is_replaced() && !block.is_skipped;
    let conversion = conversion_of(block.kind).filter(|_| has_id)?;
    let header = file.tree.line_at(file.bytes(block.line).start);
    let IdClaim { id, rank } = match header.and_then(marked_id) {
        Some(id) => id.to_owned().into(),
        None => (conversion.id_claim)(block, file, short_ids),
    };
    let (kind, record, name) = (block.kind, conversion.record, key_of(&catalog_name(block)));
    let (written, text) = match record {
        Kind::Section => {
            (block.header, key_of(&format_compact!("{} {}", block.category.folder(), block.header)))
        }
        _ => (block.name(), name.clone()),
    };
    Some(Claim { kind, record, name, rank: (rank + u8::from(id != written), text), id: id.into() })
}
