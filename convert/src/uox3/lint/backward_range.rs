use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::numbers::Field;
use crate::uox3::kinds::npc;
use crate::uox3::server::Shape;

pub(super) static RULE: Rule = Rule::new(
    "backward-range",
    Severity::Warning,
    "A range is not rolled as it is written.",
)
.explain(
    "With its high end first, a range always gives that first number; only skills have their ends \
     swapped. A range that starts below 0 makes the server skip the tag, and so does a `DEX` of \
     0.",
)
.bad(&[(NPCS, "[rat]\n{\nSTR=30 10\n}\n")])
.good(&[(NPCS, "[rat]\n{\nSTR=10 30\n}\n")]);

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    if field.shape != Shape::Range {
        return None;
    }
    let mut ends = field.values().map(|(_, value)| value);
    let low = ends.next()?;
    let high = ends.next().unwrap_or(low);
    let is_stat = field.is_whole_value();
    let is_swapped = is_stat && field.subject.library.conventions.swaps_ranges();
    let on_npc = field.subject.block.kind == &npc::KIND;
    let (fault, help) = if is_stat && low < 0 {
        ("a start below 0 makes the server skip the tag".into(), "start at 0 or above".into())
    } else if low == 0 && on_npc && field.entry.is(npc::DEX) {
        ("a start of 0 makes the server skip the tag".into(), "start at 1 or above".into())
    } else if high < low && !is_swapped {
        (format!("the range always gives {low}"), format!("write `{high} {low}`"))
    } else {
        return None;
    };
    let help: String = help;
    Some(field.report(&RULE, field.text, &fault).help(help))
}
