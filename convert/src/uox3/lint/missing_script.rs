use spellwright_schema::{Rule, Severity};

use super::example::{NPCS, SCRIPT_LIST};
use super::{Found, excerpt};
use crate::uox3::server::{DfnFile, Library};

const RAT: (&str, &str) = (NPCS, "[rat]\n{\nNAME=a rat\n}\n");
const SCRIPT: (&str, &str) = ("js/npc/rat.js", "function onDeath() {}\n");

pub(super) static RULE: Rule = Rule::new(
    "missing-script",
    Severity::Warning,
    "A registered script has no file.",
)
.explain(
    "The server logs it and goes on, and whatever names its number does nothing. Paths start in \
     `js`, and on Linux their letter case matters. A copy of a shard without its scripts, or with \
     only a few of them, is not checked.",
)
.bad(&[RAT, SCRIPT, (SCRIPT_LIST, "[SCRIPT_LIST]\n{\n3000=npc/Rat.js\n}\n")])
.good(&[RAT, SCRIPT, (SCRIPT_LIST, "[SCRIPT_LIST]\n{\n3000=npc/rat.js\n}\n")]);

/// If more scripts than this are missing, and they are the majority, the copy is a partial one.
const MANY: usize = 20;

pub(super) fn check<'a>(library: &'a Library<'a>, list: &'a DfnFile<'a>, found: &mut Found) {
    let present = &library.sources.script_files;
    let lines = library.blocks_in(list).flat_map(|it| it.entries().map(move |entry| (it, entry)));
    let path_of = |written: &str| written.replace('\\', "/").trim_start_matches("./").to_owned();
    let (there, missing): (Vec<_>, Vec<_>) =
        lines.partition(|(_, entry)| present.contains(&path_of(entry.value())));
    if present.is_empty() || missing.len() > there.len().max(MANY) {
        return;
    }
    for (subject, entry) in missing {
        // A line without a number, or with a space for its `=`, has its own finding.
        if subject.number(entry.key()).is_none() || entry.key().contains(char::is_whitespace) {
            continue;
        }
        let path = path_of(entry.value());
        let help = match spellwright_schema::internal::nearest(
            &path,
            present.iter().map(String::as_str),
        ) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "add the file, or correct or remove the line".into(),
        };
        let fault = format!("there is no file js/{}", excerpt(&path));
        found.push(subject.report(&RULE, entry.line, fault).help(help));
    }
}
