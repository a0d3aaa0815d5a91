use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject};

pub(super) static RULE: Rule = Rule::new("empty-list", Severity::Note, "A list has no lines.")
    .explain(
        "Whatever draws from it gets nothing: no creature, no item, no name or no hue. Fill it, or \
     delete it with the lines that name it. It is only a note, since a list may be left for a \
     shard to fill.",
    )
    .bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[NPCLIST vermin]\n{\n}\n")])
    .good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[NPCLIST vermin]\n{\nrat\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let block = subject.block;
    let is_drawn = block.kind.is_drawn_from;
    if is_drawn && block.entries.is_empty() && block.close.is_some() && !block.is_replaced() {
        let fault = subject.report(&RULE, block.line, "there is nothing to draw from this list");
        found.push(fault.help("fill it, or delete it"));
    }
}
