use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::numbers::Field;
use crate::uox3::kinds::npc;
use crate::uox3::server::Width;

pub(super) static RULE: Rule = Rule::new(
    "dropped-maximum",
    Severity::Warning,
    "The server drops a creature's maximum above 32767.",
)
.explain(
    "`HPMAX`, `STAMINAMAX` and `MANAMAX` are kept in 16 bits. A greater number wraps below zero, \
     which counts as unset, so the creature gets its `STR`, `DEX` or `INT` instead. The pack keeps \
     the written number; casts, simulations and the site follow the server.",
)
.bad(&[(NPCS, "[titan]\n{\nSTR=950\nHPMAX=39000\n}\n")])
.good(&[(NPCS, "[titan]\n{\nSTR=950\nHPMAX=32000\n}\n")]);

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    let stat = match field.entry.name().filter(|_| field.subject.block.kind == &npc::KIND)? {
        npc::HPMAX => npc::STR,
        npc::STAMINAMAX => npc::DEX,
        npc::MANAMAX => npc::INT,
        _ => return None,
    };
    let (word, _) = field.values().find(|&(_, value)| value > 0 && Width::I16.wrap(value) <= 0)?;
    let fault = format!("the server drops a maximum above 32767, and uses the creature's `{stat}`");
    Some(field.report(&RULE, word, &fault).help("write 32767 at most"))
}
