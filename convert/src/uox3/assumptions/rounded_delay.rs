use spellwright_schema::{Diagnostic, Rule, Severity};

use super::{SPELLS, delays};
use crate::DelayUnit;
use crate::uox3::server::{Integer, Library};

pub(super) static RULE: Rule =
    Rule::new("rounded-delay", Severity::Warning, "An old server cuts delays to whole seconds.")
        .explain(
            "Before 0.99.4w, `DELAY` is in tenths of a second, but the server rounds it down, so \
             that half a second is none. The pack keeps the delay as written, and such spells \
             are slower in it than they were in the game.",
        )
        .bad(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nHISKILL=400\nSCHI=200\nDELAY=5\n}\n")])
        .good(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nHISKILL=400\nSCHI=200\nDELAY=10\n}\n")]);

pub(super) fn check(library: &Library<'_>) -> Option<Diagnostic> {
    let conventions = &library.conventions;
    let rounds = conventions.delay_unit == DelayUnit::Tenths && conventions.predates_seconds();
    let is_cut = |value| Integer::read(value, false).is_some_and(|tenths| tenths.value % 10 != 0);
    let (file, entry) = delays(library).find(|(_, entry)| rounds && is_cut(entry.value()))?;
    let message = "this release cuts delays such as this one to whole seconds; the pack keeps them";
    Some(RULE.at(file.span(entry.line), message).help("round them yourself to keep the old timing"))
}
