use spellwright_schema::{Diagnostic, Rule, Severity, Table};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::Advice;

pub(super) static RULE: Rule = Rule::new(
    "ambiguous-number",
    Severity::Warning,
    "A number such as `1,500` could be read in two ways.",
)
.explain(
    "A file whose cells are parted by semicolons usually comes from a country where the comma is \
     a decimal point and the full stop groups thousands. No other cell of this table settles it, \
     so the number is read the English way.",
)
.bad(&[("prices.csv", "d2;Price\n1;1,500\n2;20\n")])
.good(&[("prices.csv", "d2;Price\n1;1,5\n2;20\n")]);

/// Reports the first cell whose value depends on what a comma means, if nothing says which.
pub(in crate::tabletop) fn check(
    grid: &Grid,
    table: &Table,
    advice: &Advice<'_>,
) -> Option<Diagnostic> {
    let (row, column) = table.first_ambiguous_number()?;
    let text = grid.rows.get(row)?.cell(column);
    let message = format!(
        "`{text:.60}` is read with commas grouping thousands, and a full stop as the decimal point"
    );
    let help =
        advice.lines("say whether that is right", [(grid.number, "decimal_comma = false".into())]);
    Some(grid.fault_at(&RULE, (row, column), message).help(help))
}
