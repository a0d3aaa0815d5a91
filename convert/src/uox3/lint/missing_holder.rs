use spellwright_schema::internal::nearest;
use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use crate::uox3::server::{DfnLine, Lineage, Prerequisites};

pub(super) static RULE: Rule = Rule::new(
    "missing-holder",
    Severity::Warning,
    "A tag comes before the one that it depends on.",
)
.explain(
    "`GOLD`, `LOOT` and `PACKITEM` do nothing until a `BACKPACK` has run, and the shop tags \
     nothing until a `SHOPKEEPER` has. One that is inherited counts, and so does one in a block \
     that runs this one. So it is with a house's fitting before its `ITEM`.",
)
.bad(&[(NPCS, "[rat]\n{\nGOLD=5 10\nBACKPACK\n}\n")])
.good(&[(NPCS, "[rat]\n{\nBACKPACK\nGOLD=5 10\n}\n")]);

pub(super) fn check(lineage: &Lineage<'_>, prerequisites: &Prerequisites<'_>, found: &mut Found) {
    let has_needs = |entry: &DfnLine<'_>| entry.tag().is_some_and(|tag| tag.needs.is_some());
    for at in lineage.judged(|node| node.subject.block.entries.iter().any(has_needs)) {
        let (subject, mut reported) = (lineage.nodes[at].subject, Vec::new());
        for (position, entry) in subject.block.entries.iter().enumerate() {
            let unmet = entry.tag().filter(|tag| prerequisites.is_unmet(at, position, tag));
            let Some(needed) = unmet.and_then(|tag| tag.needs) else { continue };
            if !entry.lacks_value() && !reported.contains(&needed) {
                reported.push(needed);
                // A misspelling of the needed tag has its own finding.
                let mut unknown =
                    subject.block.entries[..position].iter().filter(|it| it.tag().is_none());
                if unknown.any(|it| nearest(it.key(), [needed.0]).is_some()) {
                    continue;
                }
                let fault = format!("`{}` does nothing with no `{needed}` before it", entry.key());
                let help = format!("put a `{needed}` line above it");
                found.push(subject.report(&RULE, entry.key(), fault).help(help));
            }
        }
    }
}
