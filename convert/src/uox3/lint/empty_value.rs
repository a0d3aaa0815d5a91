use spellwright_schema::{Diagnostic, Rule, Severity};

use super::Subject;
use super::example::NPCS;
use crate::uox3::dfn::{BlockKind, Entry, Shape};

pub(super) static RULE: Rule = Rule::new("empty-value", Severity::Warning, "A tag has no value.")
    .explain(
        "The server drops the line. It does not clear a value that the block inherits. Give it a \
     value, or let `--fix` remove it. `[base_item]`, which stock data uses as a list of every \
     tag, is not checked.",
    )
    .bad(&[(NPCS, "[rat]\n{\nNAME=a rat\nTITLE=\n}\n")])
    .good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let takes_value = entry.tag.is_some_and(|tag| tag.shape() != Shape::Bare);
    let holds_tags = subject.is_template() || subject.kind() == BlockKind::ShopList;
    if !(entry.value.is_empty() && takes_value && holds_tags) || subject.block.key == "BASE_ITEM" {
        return None;
    }
    let fault = format!("`{}` has no value, so the server drops it", entry.key);
    let found = subject.report(&RULE, entry.line, fault).help("give it a value, or remove it");
    // After a second `=` there may be a value that was meant.
    let is_blank = entry.whole_value().is_empty() && subject.is_template();
    Some(if is_blank { subject.deleting(entry, found) } else { found })
}
