use spellwright_schema::{Diagnostic, Rule, Severity};

use super::Subject;
use super::example::NPCS;
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule = Rule::new("empty-value", Severity::Warning, "A tag has no value.")
    .explain(
        "The server drops the line. It does not clear a value that the block inherits. Give it a \
     value, or let `--fix` remove it. `[base_item]`, which stock data uses as a list of every \
     tag, is not checked.",
    )
    .bad(&[(NPCS, "[rat]\n{\nNAME=a rat\nTITLE=\n}\n")])
    .good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    let kind = subject.block.kind;
    let is_dropped = entry.lacks_value() && !kind.shared_tags.is_empty() && !kind.is_drawn_from;
    if !is_dropped || subject.block.key == "BASE_ITEM" {
        return None;
    }
    let fault = format!("`{}` has no value, so the server drops it", entry.key());
    let found = subject.report(&RULE, entry.line, fault).help("give it a value, or remove it");
    // After a second `=` there may be a value that was meant.
    let is_blank = entry.whole_value().is_empty() && subject.is_template();
    Some(if is_blank { subject.deleting(entry, found) } else { found })
}
