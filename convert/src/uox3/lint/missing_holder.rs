use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use super::lineage::{Get, Lineage, Node};
use crate::uox3::dfn::{BlockKind, Tag};

pub(super) static RULE: Rule = Rule::new(
    "missing-holder",
    Severity::Warning,
    "An NPC is given goods before it has anywhere to keep them.",
)
.explain(
    "`GOLD`, `LOOT` and `PACKITEM` do nothing until a `BACKPACK` has run, and the shop tags \
     nothing until a `SHOPKEEPER` has. One that is inherited counts, and so does one in a block \
     that runs this one.",
)
.bad(&[(NPCS, "[rat]\n{\nGOLD=5 10\nBACKPACK\n}\n")])
.good(&[(NPCS, "[rat]\n{\nBACKPACK\nGOLD=5 10\n}\n")]);

const HOLDERS: [(Tag, &[Tag]); 2] = [
    (Tag::Backpack, &[Tag::Gold, Tag::Loot, Tag::PackItem]),
    (Tag::Shopkeeper, &[Tag::ShopList, Tag::SellItem, Tag::BuyItem, Tag::ShopItem]),
];

pub(super) fn check(lineage: &Lineage<'_>, found: &mut Found) {
    let is_npc = |node: &Node<'_>| node.subject.block.kind == BlockKind::Npc;
    let npcs = (0..lineage.nodes.len()).filter(|&at| is_npc(&lineage.nodes[at]));
    let order = lineage.bases_first(npcs, None, |_| {});
    let judged = lineage.judged(is_npc);
    for (holder, goods) in HOLDERS {
        let from = held_from(lineage, &order, holder);
        for &at in &judged {
            let subject = lineage.nodes[at].subject;
            let is_goods = |tag| goods.contains(&tag);
            let mut early = subject.block.entries.iter().take(from[at]);
            let first =
                early.find(|entry| entry.tag.is_some_and(is_goods) && !entry.value.is_empty());
            if let Some(entry) = first {
                let fault =
                    format!("`{}` does nothing with no `{}` before it", entry.key, holder.name());
                let help = format!("put a `{}` line above it", holder.name());
                found.push(subject.report(&RULE, entry.key, fault).help(help));
            }
        }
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
