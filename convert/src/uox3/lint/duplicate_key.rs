use foldhash::HashMap;
use spellwright_schema::{Rule, Severity};

use super::example::{NPCS, SCRIPT_LIST};
use super::{Found, excerpt};
use crate::uox3::server::{DfnFile, Library};

const RAT: (&str, &str) = (NPCS, "[rat]\n{\nNAME=a rat\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "duplicate-key",
    Severity::Warning,
    "A file of script associations has one number twice.",
)
.explain(
    "A script's number, a graphic or an item type can have one script. In one block the last line \
     wins. Script numbers are shared by all blocks of `jse_fileassociations.scp`, and there the \
     earlier block wins. The finding is on the line that loses.",
)
.bad(&[RAT, (SCRIPT_LIST, "[SCRIPT_LIST]\n{\n3000=rat.js\n3000=bat.js\n}\n")])
.good(&[RAT, (SCRIPT_LIST, "[SCRIPT_LIST]\n{\n3000=rat.js\n3001=bat.js\n}\n")]);

pub(super) fn check<'a>(library: &'a Library<'a>, file: &'a DfnFile<'a>, found: &mut Found) {
    let mut winners = HashMap::default();
    for subject in library.blocks_in(file) {
        for entry in subject.block.entries.iter().rev() {
            let Some(number) = subject.number(entry.key()) else { continue };
            let winner = *winners.entry(number).or_insert(entry);
            if !std::ptr::eq(winner, entry) {
                let fault = format!("`{}` is used instead of this line", excerpt(winner.line));
                let line = file.span(winner.line).line();
                let help = format!("renumber or delete one; the other is on line {line}");
                found.push(subject.report(&RULE, entry.line, fault).help(help));
            }
        }
    }
}
