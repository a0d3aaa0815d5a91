use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt};
use crate::uox3::kinds::{item, npc};
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule = Rule::new("tags-beside-list", Severity::Warning, "A block that draws from a list has other tags.")
.explain(
    "`NPCLIST` in an NPC, or `ITEMLIST` in an item, makes the whole block a draw from that list, \
     and the server uses none of its other tags. Put them in the blocks that the list names.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[NPCLIST vermin]\n{\nrat\n}\n[pest]\n{\nNPCLIST=vermin\nFAME=300\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[NPCLIST vermin]\n{\nrat\n}\n[pest]\n{\nNPCLIST=vermin\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let draws = match subject.block.kind {
        kind if kind == &npc::KIND => npc::NPCLIST,
        kind if kind == &item::KIND => item::ITEMLIST,
        _ => return,
    };
    let entries = || {
        subject.entries().filter(|entry| entry.recognised().is_some() && !entry.value().is_empty())
    };
    let Some(list) = entries().filter(|entry| entry.is(draws)).last() else { return };
    let is_label = |entry: &DfnLine<'_>| matches!(entry.name(), Some(npc::ORIGIN | npc::SECTIONID));
    let unused = entries().find(|entry| !std::ptr::eq(*entry, list) && !is_label(entry));
    if let Some(unused) = unused.filter(|_| !subject.block.has_swallowed()) {
        let (list, line) = (excerpt(list.line), excerpt(unused.line));
        let fault = format!("`{list}` replaces the whole block, so `{line}` is not used");
        let help = "move the block's other tags to the blocks that the list names";
        found.push(subject.report(&RULE, unused.line, fault).help(help));
    }
}
