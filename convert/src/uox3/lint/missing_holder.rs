use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use super::holders::{HOLDERS, Holders};
use super::lineage::{Lineage, Node};
use crate::uox3::dfn::BlockKind;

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

pub(super) fn check(lineage: &Lineage<'_>, found: &mut Found) {
    let is_npc = |node: &Node<'_>| node.subject.block.kind == BlockKind::Npc;
    let judged = lineage.judged(is_npc);
    for ((holder, goods), from) in HOLDERS.into_iter().zip(Holders::new(lineage).from) {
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
