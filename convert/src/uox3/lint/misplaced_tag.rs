use spellwright_schema::{Diagnostic, Rule, Severity};

use super::Subject;
use super::example::NPCS;
use super::unread_block::home_elsewhere;
use crate::uox3::kinds::{item, npc};
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule = Rule::new(
    "misplaced-tag",
    Severity::Warning,
    "A tag does nothing in this kind of block.",
)
.explain(
    "NPCs and items share one table of tags, so the server accepts an item's tag on an NPC, or \
     the reverse, and then does nothing with it. A few tags are known but do nothing anywhere.",
)
.bad(&[(NPCS, "[rat]\n{\nMAXHP=12\n}\n")])
.good(&[(NPCS, "[rat]\n{\nHPMAX=12\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    let tag = entry.misplaced().filter(|_| subject.is_template())?;
    if entry.lacks_value() || home_elsewhere(subject.block).is_some() {
        return None;
    }
    let fault = if npc::tags().named(entry.key()).is_some() {
        "is for NPCs, and does nothing on an item"
    } else if item::tags().named(entry.key()).is_some() {
        "is for items, and does nothing on an NPC"
    } else {
        "does nothing on NPCs or items"
    };
    let help = match tag.name {
        item::MAXHP => "did you mean `HPMAX`?",
        npc::HPMAX => "did you mean `MAXHP`?",
        npc::SKIN => "did you mean `COLOR`?",
        npc::SKINLIST => "did you mean `COLORLIST`?",
        _ => "remove it",
    };
    Some(subject.report(&RULE, entry.key(), format_args!("`{}` {fault}", entry.key())).help(help))
}
