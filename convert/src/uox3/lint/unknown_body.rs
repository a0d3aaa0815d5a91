use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::{INI, NPCS};
use super::numbers::Field;
use crate::uox3::kinds::{creature, npc};

const CREATURES: (&str, &str) =
    ("dfndata/creatures/creatures.dfn", "[CREATURE 0xee]\n{\nANIMAL\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "unknown-body",
    Severity::Warning,
    "An NPC's body has no `[CREATURE n]` block.",
)
.explain(
    "Such a creature has no sounds and no attack animations. Often the number is mistyped, has \
     lost its `0x`, or is an item's graphic. Only a whole shard is checked.",
)
.bad(&[INI, CREATURES, (NPCS, "[rat]\n{\nID=0x0eee\n}\n")])
.good(&[INI, CREATURES, (NPCS, "[rat]\n{\nID=0x00ee\n}\n")]);

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    let library = field.subject.library;
    let is_body = field.subject.block.kind == &npc::KIND && field.entry.is(npc::ID);
    if !is_body || !library.is_whole_shard() || !library.has(creature::KIND.category) {
        return None;
    }
    let (word, _) =
        field.values().find(|(word, _)| library.place_of(&creature::KIND, word).is_none())?;
    let fault = field.report(&RULE, word, &format!("there is no [CREATURE {word}] in creatures"));
    Some(fault.help("correct the body, or add that block"))
}
