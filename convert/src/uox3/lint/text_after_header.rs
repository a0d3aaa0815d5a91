use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::excerpt;
use crate::uox3::server::DfnFile;

pub(super) static RULE: Rule = Rule::new(
    "text-after-header",
    Severity::Warning,
    "A header has text after it.",
)
.explain(
    "A line is a header only if it ends with `]`. With a brace or a remark after it, the server \
     ignores the line and the whole block below. Move the brace to the next line, and put `//` \
     before a remark.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[bat] {\nNAME=a bat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[bat]\n{\nNAME=a bat\n}\n")]);

/// Judges a line that stands outside every block.
pub(super) fn check(file: &DfnFile<'_>, line: &str) -> Option<Diagnostic> {
    let (header, rest) = line.strip_prefix('[')?.split_once(']')?;
    let rest = rest.trim_ascii();
    let message =
        format!("[{}] has text after it, so the server ignores the block", excerpt(header));
    let help = if rest.starts_with('{') {
        "move the `{` to the next line"
    } else {
        "put `//` before the text, or remove it"
    };
    Some(RULE.at(file.span(rest), message).help(help))
}
