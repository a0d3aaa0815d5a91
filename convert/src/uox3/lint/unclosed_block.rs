use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt, is_header};
use crate::uox3::syntax::Role;

pub(super) static RULE: Rule = Rule::new(
    "unclosed-block",
    Severity::Warning,
    "A block has no `}`.",
)
.explain(
    "The server reads on into the next block: that block's name is lost, and its tags join this \
     one and overwrite it. At the end of a file no harm is done until someone adds a block. Put \
     `}` on a line of its own.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n[bat]\n{\nNAME=a bat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[bat]\n{\nNAME=a bat\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let Subject { file, block, .. } = subject;
    let mut opened = block.line;
    let mut report = |at: &str, outcome: &str| {
        let message = format!("{} is not closed{outcome}", excerpt(at));
        found.push(RULE.at(file.span(at), message).help("end it with `}` on a line of its own"));
    };
    let mut before = "";
    for entry in &block.entries {
        if is_header(entry.line) {
            report(opened, &format!(", so it swallows {}", excerpt(entry.line)));
            opened = entry.line;
        } else if entry.line.starts_with('{') && !is_header(before) {
            report(opened, " before the next `{`");
        }
        before = entry.line;
    }
    let is_cut_short = || file.lines_with(Role::TooLong).next().is_some();
    if block.open.is_some() && block.close.is_none() && !is_cut_short() {
        report(opened, " before the end of the file");
    }
}
