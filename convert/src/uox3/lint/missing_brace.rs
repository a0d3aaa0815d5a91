use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt, is_header};
use crate::uox3::dfn::{Definitions, Why};

pub(super) static RULE: Rule = Rule::new(
    "missing-brace",
    Severity::Warning,
    "A header is not followed by `{`.",
)
.explain(
    "The server drops every line from a header to the next `{`. If that brace belongs to the next \
     block, this header takes that block's body, and that block's name is lost. Put `{` on its \
     own line under the header.",
)
.bad(&[(NPCS, "[rat]\nNAME=a rat\n}\n[bat]\n{\nNAME=a bat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[bat]\n{\nNAME=a bat\n}\n")]);

pub(super) fn check(file: &Definitions<'_>, found: &mut Found) {
    let mut report = |at: usize, outcome: String| {
        let Some(block) = file.blocks.get(at) else { return };
        let message = format!("[{}] is not followed by `{{`, so {outcome}", excerpt(block.header));
        let help = "put `{` on its own line under the header";
        found.push(RULE.at(file.span(block.line), message).help(help));
    };
    for run in file.dropped.chunk_by(|a, b| a.why == b.why) {
        let Why::BeforeBrace(at) = run[0].why else { continue };
        match run.iter().rfind(|dropped| is_header(dropped.line)) {
            _ if file.blocks.get(at).is_some_and(|block| block.open.is_none()) => {}
            Some(lost) => report(at, format!("it takes the body of {}", excerpt(lost.line))),
            None => report(at, format!("`{}` is dropped", excerpt(run[0].line))),
        }
    }
    if file.blocks.last().is_some_and(|block| block.open.is_none()) {
        report(file.blocks.len() - 1, "it is empty".into());
    }
}
