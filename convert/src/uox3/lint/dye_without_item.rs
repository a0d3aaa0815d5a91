use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject};
use crate::uox3::kinds::npc;

pub(super) static RULE: Rule = Rule::new(
    "dye-without-item",
    Severity::Warning,
    "An NPC's colour tag has no item to dye.",
)
.explain(
    "On an NPC, `COLOR`, `COLORLIST`, `HAIRCOLOR` and `COLORMATCHHAIR` dye the last item that the \
     same block made, by `EQUIPITEM`, `GOLD` or a shop tag. That item does not cross a `GET`. \
     They never dye the NPC: `SKIN` does.",
)
.bad(&[(NPCS, "[rat]\n{\nID=0x00ee\nCOLOR=0x0455\n}\n")])
.good(&[(NPCS, "[rat]\n{\nID=0x00ee\nSKIN=0x0455\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    if subject.block.kind != &npc::KIND {
        return;
    }
    let (mut has_item, mut has_hair) = (false, false);
    for entry in subject.entries() {
        let Some(tag) = entry.tag().filter(|_| !entry.lacks_value()) else { continue };
        let (fault, help) = match tag.name {
            _ if tag.is_remembered => {
                has_item = true;
                continue;
            }
            npc::COLOR if !has_item => (NO_ITEM, "to colour the NPC itself, use `SKIN`"),
            npc::COLORLIST if !has_item => (NO_ITEM, "to colour the NPC itself, use `SKINLIST`"),
            npc::HAIRCOLOR | npc::COLORMATCHHAIR if !has_item => {
                (NO_ITEM, "move it under the `EQUIPITEM` that it is for")
            }
            npc::COLORMATCHHAIR if !has_hair => {
                ("has no `HAIRCOLOR` above it in this block", "add one, or use `COLORLIST`")
            }
            _ => {
                has_hair |= tag.name == npc::HAIRCOLOR;
                continue;
            }
        };
        let fault = format!("`{}` {fault}", entry.key());
        found.push(subject.report(&RULE, entry.key(), fault).help(help));
    }
}

const NO_ITEM: &str = "dyes the last item that this block made, and there is none";
