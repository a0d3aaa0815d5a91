use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;

pub(super) static RULE: Rule = Rule::new(
    "ragged-row",
    Severity::Warning,
    "A row has more or fewer cells than its table's headings.",
)
.explain(
    "A separator inside a cell that is not quoted, or a missing one, moves the cells after it \
     under the wrong headings. The row is read as it stands: missing cells are empty, and further \
     ones are kept as `column 5` and so on. A table that is ragged throughout gets one warning.",
)
.bad(&[("spells.csv", "Name,Level,Range\nSpark,1,near, or far\nGlow,2,touch\n")])
.good(&[("spells.csv", "Name,Level,Range\nSpark,1,\"near, or far\"\nGlow,2,touch\n")]);

/// Compares some rows with the row of headings.
pub(in crate::tabletop) fn check(
    grid: &Grid,
    headings: usize,
    rows: impl Iterator<Item = usize>,
) -> Vec<Diagnostic> {
    let Some(headings) = grid.rows.get(headings).map(|row| &row.cells) else { return Vec::new() };
    let named =
        headings.iter().rposition(|cell| !cell.is_empty()).map_or(headings.len(), |last| last + 1);
    let (mut count, mut faults) = (0, Vec::new());
    for row in rows {
        count += 1;
        let cells = grid.rows[row].cells.len();
        let help = if cells > headings.len() {
            "quote or escape a separator that is part of a cell, or add a heading for the further column"
        } else if cells < named {
            "add the missing cells, even if they are empty"
        } else {
            continue;
        };
        let noun = if cells == 1 { "cell" } else { "cells" };
        let message =
            format!("the row has {cells} {noun} and the headings have {}", headings.len());
        faults.push(grid.fault_at(&RULE, (row, cells.min(headings.len())), message).help(help));
    }
    super::once_if_throughout(faults, count)
}
