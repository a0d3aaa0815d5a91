use spellwright_schema::{Rule, Severity, Span};

use super::Found;
use super::example::NPCS;
use crate::uox3::server::{Sources, is_definition_file};

const RAT: &str = "[rat]\n{\nNAME=a rat\n}\n";
const BAT: &str = "[bat]\n{\nNAME=a bat\n}\n";

pub(super) static RULE: Rule = Rule::new(
    "unread-file",
    Severity::Warning,
    "The server never reads a file.",
)
.explain(
    "It reads the files that end in exactly `.dfn` below the 24 folders of `dfndata` that it \
     knows. Through a bug it never finds a `priority.nfo` either, so which of two duplicates wins \
     is left to chance. Spellwright follows a `priority.nfo`, letting the highest number win, and \
     reads `.DFN` too.",
)
.bad(&[(NPCS, RAT), ("dfndata/npcs/bats.dfn", BAT)])
.good(&[(NPCS, RAT), ("dfndata/npc/bats.dfn", BAT)]);

const RENAME: (&str, &str) = ("its name does not end in `.dfn`", "rename it");

pub(super) fn check(sources: &Sources, found: &mut Found) {
    let placed = sources.definitions.iter().filter(|it| it.is_input && it.category.is_some());
    let misnamed = placed.map(|source| &source.file).filter(|file| !file.name.ends_with(".dfn"));
    let overlooked = sources.overlooked.iter().map(|file| match is_definition_file(&file.path) {
        true => (
            file,
            (
                "it is in no folder that the server knows",
                "move it below `npc`, `items` or the like",
            ),
        ),
        false => (file, RENAME),
    });
    let priorities = sources.priorities.iter().map(|file| {
        let help = "Spellwright follows it; on the server, delete the duplicates that should lose";
        (file, ("a bug keeps it from finding any `priority.nfo`", help))
    });
    for (file, (why, help)) in
        misnamed.map(|file| (file, RENAME)).chain(overlooked).chain(priorities)
    {
        let message = format!("the server never reads this file: {why}");
        found.push(RULE.at(Span::of_line(file, 1), message).help(help));
    }
}
