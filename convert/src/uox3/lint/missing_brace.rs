use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt, is_header};
use crate::uox3::server::DfnFile;
use crate::uox3::syntax::{Line, Role};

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

pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) {
    for (block, syntax) in file.blocks.iter().zip(file.tree.blocks()) {
        let between = &file.tree.lines()[syntax.header..syntax.open.unwrap_or(syntax.header)];
        let mut dropped =
            between.iter().filter(|it| it.role() == Role::BeforeBrace).map(Line::code);
        let outcome = match (dropped.clone().rfind(|line| is_header(line)), dropped.next()) {
            _ if block.open.is_none() => "it is empty".into(),
            (Some(lost), _) => format!("it takes the body of {}", excerpt(lost)),
            (None, Some(first)) => format!("`{}` is dropped", excerpt(first)),
            (None, None) => continue,
        };
        let message = format!("[{}] is not followed by `{{`, so {outcome}", excerpt(block.header));
        let help = "put `{` on its own line under the header";
        found.push(RULE.at(file.span(block.line), message).help(help));
    }
}
