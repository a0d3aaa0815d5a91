use spellwright_schema::{Rule, Severity, Span};

use super::Found;
use super::example::NPCS;
use crate::uox3::server::DfnFile;

pub(super) static RULE: Rule = Rule::new(
    "byte-order-mark",
    Severity::Warning,
    "A byte-order mark hides a block from the server.",
)
.explain(
    "The server reads bytes, and does not skip the mark that some editors put at the start of a \
     file. A header on the first line is then no header, and its block is lost. A file in UTF-16 \
     is lost altogether. Spellwright reads both as they were meant. Save the file as UTF-8 \
     without a mark, or put a comment on its first line.",
)
.bad(&[(NPCS, "\u{FEFF}[rat]\n{\nNAME=a rat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n")]);

pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) {
    let source = file.file;
    let Some(first) = file.blocks.first().filter(|_| source.has_bom) else { return };
    let message = if source.encoding != encoding_rs::UTF_8 {
        format!("the server cannot read this file, which is in {}", source.encoding.name())
    } else if file.span(first.line).line() == 1 {
        format!("a byte-order mark hides [{}] from the server", first.header)
    } else {
        return;
    };
    let fault = RULE.at(Span::of_line(source, 1), message);
    found.push(fault.help("save the file as UTF-8 without a byte-order mark"));
}
