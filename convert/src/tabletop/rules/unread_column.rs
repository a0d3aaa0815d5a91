use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::{Advice, quoted};
use crate::tabletop::spells::Field;

pub(super) static RULE: Rule = Rule::new(
    "unread-column",
    Severity::Warning,
    "A spell list gives no levels or no classes, although a column seems to hold them.",
)
.explain(
    "The column's heading is not a usual one, so its cells are only kept among each spell's \
     `fields`, and filters by level or class find nothing.",
)
.bad(&[("spells.csv", "Name,Level,Who\nSpark,1,Wizard\nGlow,2,\"Bard, Druid\"\n")])
.good(&[("spells.csv", "Name,Level,Classes\nSpark,1,Wizard\nGlow,2,\"Bard, Druid\"\n")]);

/// `at` is the place of the column's heading.
pub(in crate::tabletop) fn report(
    grid: &Grid,
    at: (usize, usize),
    field: Field,
    heading: &str,
    advice: &Advice<'_>,
) -> Diagnostic {
    let key = field.key();
    let message = format!("no spell has its {key}, although `{heading:.60}` seems to hold that");
    let lines = format!("columns = {{ {key} = {} }}", quoted(heading));
    let purpose = format!("rename it to `{key}`, or say what it holds");
    grid.fault_at(&RULE, at, message).help(advice.lines(&purpose, [(grid.number, lines)]))
}
