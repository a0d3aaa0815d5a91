use spellwright_schema::{Diagnostic, Rule, Severity};

use super::Subject;
use super::example::NPCS;
use super::unread_block::home_elsewhere;
use crate::uox3::dfn::{Entry, On, Shape, Tag};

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

pub(super) fn check(subject: Subject<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let kind = subject.kind();
    let tag = entry.tag.filter(|&tag| subject.is_template() && !tag.applies_to(kind))?;
    let is_dropped = entry.value.is_empty() && tag.shape() != Shape::Bare;
    if is_dropped || home_elsewhere(subject.block).is_some() {
        return None;
    }
    let fault = match tag.on() {
        On::Npc => "is for NPCs, and does nothing on an item",
        On::Item => "is for items, and does nothing on an NPC",
        _ => "does nothing on NPCs or items",
    };
    let help = match tag {
        Tag::MaxHp => "did you mean `HPMAX`?",
        Tag::HpMax => "did you mean `MAXHP`?",
        Tag::Skin => "did you mean `COLOR`?",
        Tag::SkinList => "did you mean `COLORLIST`?",
        _ => "remove it",
    };
    Some(subject.report(&RULE, entry.key, format_args!("`{}` {fault}", entry.key)).help(help))
}
