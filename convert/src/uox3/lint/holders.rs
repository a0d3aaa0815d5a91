//! Where in each NPC's block a backpack or a shop is first there to hold goods.

use super::lineage::{Get, Lineage, Node};
use crate::uox3::dfn::{BlockKind, Place, Tag};

pub(super) const HOLDERS: [(Tag, &[Tag]); 2] = [
    (Tag::Backpack, &[Tag::Gold, Tag::Loot, Tag::PackItem]),
    (Tag::Shopkeeper, &[Tag::ShopList, Tag::SellItem, Tag::BuyItem, Tag::ShopItem]),
];

/// For each of the two holders and each block, the first entry at which it may be there.
pub(crate) struct Holders {
    pub(super) from: [Vec<usize>; 2],
    starts: Vec<usize>,
}

/// The same for one block.
#[derive(Clone, Copy)]
pub(crate) struct Held([usize; 2]);

impl Holders {
    pub(crate) fn new(lineage: &Lineage<'_>) -> Self {
        let is_npc = |&at: &usize| lineage.nodes[at].subject.block.kind == BlockKind::Npc;
        let order = lineage.bases_first((0..lineage.nodes.len()).filter(is_npc), None, |_| {});
        let from = HOLDERS.map(|(holder, _)| held_from(lineage, &order, holder));
        Self { from, starts: lineage.starts.clone() }
    }

    pub(crate) fn of(&self, (file, block): Place) -> Held {
        Held(self.from.each_ref().map(|from| from[self.starts[file] + block]))
    }
}

impl Held {
    /// Whether a tag at this position has what it needs.
    pub(crate) fn allows(self, tag: Tag, position: usize) -> bool {
        HOLDERS
            .iter()
            .zip(self.0)
            .all(|((_, goods), from)| position >= from || !goods.contains(&tag))
    }
}

const NEVER: usize = usize::MAX;

/// For each block, the position of the first entry at which the holder may be there, in any era.
fn held_from(lineage: &Lineage<'_>, bases_first: &[usize], holder: Tag) -> Vec<usize> {
    let mut from = vec![NEVER; lineage.nodes.len()];
    for &at in bases_first {
        let Node { subject, gets } = &lineage.nodes[at];
        let own = subject.block.entries.iter().position(|entry| entry.tag == Some(holder));
        // A missing base has its own finding, and may be the one that has the holder.
        let brings = |choice: &Option<usize>| choice.is_none_or(|base| from[base] != NEVER);
        let inherited = gets.iter().find(|get| get.choices.iter().any(brings));
        from[at] = own
            .into_iter()
            .chain(inherited.map(|get| get.position))
            .min()
            .map_or(NEVER, |at| at + 1);
    }
    for &at in bases_first.iter().rev() {
        let held = from[at];
        let later = lineage.nodes[at].gets.iter().filter(|get| get.position >= held);
        later.flat_map(Get::targets).filter(|&base| base != at).for_each(|base| from[base] = 0);
    }
    from
}
