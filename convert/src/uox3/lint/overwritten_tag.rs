use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt};
use crate::uox3::kinds::npc::{NAME, NAMELIST};
use crate::uox3::server::{DfnLine, TagName};

pub(super) static RULE: Rule = Rule::new(
    "overwritten-tag",
    Severity::Warning,
    "A later line of the same block undoes a tag.",
)
.explain(
    "For most tags the last one wins, and `NAME`, `SKIN` and an item's `COLOR` each share a slot \
     with their list. On an NPC, `STR` and `HPMAX` refill hits, which undoes an `HP` above them; \
     so it is with `STAMINA` and `MANA`. A repeat of the same value is not reported, and \
     neither is a `NAME` above a `NAMELIST`, which stock data uses as a label.",
)
.bad(&[(NPCS, "[rat]\n{\nFAME=150\nKARMA=-150\nFAME=300\n}\n")])
.good(&[(NPCS, "[rat]\n{\nKARMA=-150\nFAME=300\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    if subject.block.entries.len() < 2 || subject.block.has_swallowed() {
        return;
    }
    // There are only so many slots, so searching them is no worse than linear.
    let mut written: Vec<(TagName, &DfnLine<'_>)> = Vec::with_capacity(16);
    for entry in subject.entries() {
        let Some(own) = entry.slot() else { continue };
        for undone in [Some(own), entry.tag().and_then(|tag| tag.resets)].into_iter().flatten() {
            let Some(at) = written.iter().position(|(slot, _)| *slot == undone) else { continue };
            let (_, earlier) = written.swap_remove(at);
            let is_repeat = earlier.name() == entry.name()
                && earlier.value().eq_ignore_ascii_case(entry.value());
            let is_label = earlier.is(NAME) && entry.is(NAMELIST);
            if !is_repeat && !is_label {
                let [old, new] = [earlier, entry].map(|entry| excerpt(entry.line));
                let help =
                    if undone == own { "keep one of them" } else { "move it below that line" };
                let fault = format!("`{old}` is undone by `{new}` below it");
                found.push(subject.report(&RULE, earlier.line, fault).help(help));
            }
        }
        written.push((own, entry));
    }
}
