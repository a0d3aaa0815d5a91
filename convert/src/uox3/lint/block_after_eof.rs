use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use crate::uox3::server::DfnFile;
use crate::uox3::syntax::Role;

pub(super) static RULE: Rule = Rule::new(
    "block-after-eof",
    Severity::Warning,
    "A block follows an `EOF` line.",
)
.explain(
    "`EOF` looks like the end of a file, but the server ignores it and reads on, so blocks that \
     were parked below it are live. Delete the line if they are meant, or comment them out.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\nEOF\n[old_rat]\n{\nNAME=a rat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\nEOF\n")]);

pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) {
    let Some(last) = file.blocks.last().map(|block| file.bytes(block.line).start) else { return };
    let is_early = |line: &str| line.eq_ignore_ascii_case("EOF") && file.bytes(line).start < last;
    for line in file.lines_with(Role::Outside).filter(|line| is_early(line)) {
        let fault = RULE.at(file.span(line), "the server reads the blocks below this `EOF`");
        found.push(fault.help("delete this line, or comment those blocks out"));
    }
}
