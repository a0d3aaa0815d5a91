use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use crate::uox3::server::DfnFile;

pub(super) static RULE: Rule = Rule::new(
    "merge-conflict",
    Severity::Error,
    "A merge conflict was left in a file.",
)
.explain(
    "The server does not know the markers, and reads both sides as if one followed the other. \
     Keep the lines that are wanted and delete the markers. Until then, the other rules see only \
     the first side.",
)
.bad(&[(NPCS, "[rat]\n{\n<<<<<<< HEAD\nFAME=150\n=======\nFAME=300\n>>>>>>> tuning\n}\n")])
.good(&[(NPCS, "[rat]\n{\nFAME=300\n}\n")]);

/// Reports a file's conflicts, and returns whether it has any.
pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) -> bool {
    let conflicts = file.tree.conflicts();
    for conflict in &conflicts {
        let marker = file.span(file.tree.lines()[conflict.start].code());
        let fault = RULE.at(marker, "this merge conflict has not been resolved");
        found.push(fault.help("keep the lines that are wanted, and delete the markers"));
    }
    !conflicts.is_empty()
}
