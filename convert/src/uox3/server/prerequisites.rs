//! Tags that do nothing until another has run, as `GOLD` does until `BACKPACK` has.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::{Get, Lineage, Node, Place, Tag, TagName};

const NEVER: usize = usize::MAX;

/// Where each tag that others need may have run.
pub(crate) struct Prerequisites<'a> {
    lineage: &'a Lineage<'a>,
    /// For each such tag and each block, the position of the first entry that may come after it.
    met_from: Vec<(TagName, Vec<usize>)>,
}

impl<'a> Prerequisites<'a> {
    pub(crate) fn new(lineage: &'a Lineage<'a>) -> Self {
        let entries = lineage.nodes.iter().flat_map(|node| &node.subject.block.entries);
        let mut needed = Vec::new();
        for name in entries.filter_map(|entry| entry.tag()?.needs) {
            if !needed.contains(&name) {
                needed.push(name);
            }
        }
        let order = lineage.bases_first(0..lineage.nodes.len(), None, |_| {});
        let met_from = needed.into_par_iter().map(|name| (name, met_from(lineage, &order, name)));
        Self { lineage, met_from: met_from.collect() }
    }

    pub(crate) fn lineage(&self) -> &'a Lineage<'a> {
        self.lineage
    }

    /// A value that changes whenever the answers for the blocks of the file at `position` may.
    pub(crate) fn digest_of_file(&self, position: usize) -> u64 {
        let [start, end] = [position, position + 1].map(|file| self.lineage.number_of((file, 0)));
        let own: Vec<_> =
            self.met_from.iter().map(|(name, from)| (name, &from[start..end])).collect();
        FixedState::default().hash_one(own)
    }

    /// Whether a tag lacks what it needs at a position among the entries of the block at `place`.
    pub(crate) fn is_unmet_at(&self, place: Place, position: usize, tag: &Tag) -> bool {
        self.is_unmet(self.lineage.number_of(place), position, tag)
    }

    /// The same for a block by its number in the lineage.
    pub(crate) fn is_unmet(&self, block: usize, position: usize, tag: &Tag) -> bool {
        let needed = self.met_from.iter().find(|(name, _)| tag.needs == Some(*name));
        needed.is_some_and(|(_, from)| position < from[block])
    }
}

/// For each block, the position of the first entry before which `needed` may have run, in any era.
fn met_from(lineage: &Lineage<'_>, bases_first: &[usize], needed: TagName) -> Vec<usize> {
    let mut from = vec![NEVER; lineage.nodes.len()];
    for &at in bases_first {
        let Node { subject, gets } = &lineage.nodes[at];
        let own = subject.block.entries.iter().position(|entry| entry.is(needed));
        // A missing base has its own finding, and may be the one that has the tag.
        let brings = |choice: &Option<usize>| choice.is_none_or(|base| from[base] != NEVER);
        let inherited = gets.iter().find(|get| get.choices.iter().any(brings));
        let first = own.into_iter().chain(inherited.map(|get| get.position)).min();
        from[at] = first.map_or(NEVER, |position| position + 1);
    }
    // A base that is run after the tag has it from its first line.
    for &at in bases_first.iter().rev() {
        let met = from[at];
        let later = lineage.nodes[at].gets.iter().filter(|get| get.position >= met);
        later.flat_map(Get::targets).filter(|&base| base != at).for_each(|base| from[base] = 0);
    }
    from
}
