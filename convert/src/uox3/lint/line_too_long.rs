use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt};
use crate::uox3::server::DfnFile;
use crate::uox3::syntax::Role;

macro_rules! twice {
    ($text:expr) => {
        concat!($text, $text)
    };
}

pub(super) static RULE: Rule = Rule::new(
    "line-too-long",
    Severity::Warning,
    "A line is so long that the server stops reading its file.",
)
.explain(
    "At a line of more than 2046 bytes, a comment included, the server gives up on the file \
     without a word. Every block below is lost. Shorten or split the line.",
)
.bad(&[(
    NPCS,
    concat!(
        "[rat]\n{\nNAME=a rat\n}\n//",
        twice!(twice!(twice!(twice!(twice!(twice!("--------------------------------")))))),
        "\n"
    ),
)])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n//--------\n")]);

pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) {
    for line in file.tree.lines().iter().filter(|line| line.role() == Role::TooLong) {
        let message = "the server reads neither this line nor the rest of the file";
        let fault = RULE.at(file.span(excerpt(line.text())), message);
        found.push(fault.help("cut it to 2046 bytes or fewer"));
    }
}
