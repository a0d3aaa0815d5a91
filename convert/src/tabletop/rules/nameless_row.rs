use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;

pub(super) static RULE: Rule = Rule::new(
    "nameless-row",
    Severity::Warning,
    "A row of a spell list has no name.",
)
.explain(
    "The row gives no spell. Often it is the end of a description that has slipped into a row of \
     its own.",
)
.bad(&[("spells.csv", "Name,Level\nSpark,1\n,2\n")])
.good(&[("spells.csv", "Name,Level\nSpark,1\nGlow,2\n")]);

pub(in crate::tabletop) fn report(grid: &Grid, at: (usize, usize)) -> Diagnostic {
    grid.fault_at(&RULE, at, "the row has no name, so it gives no spell")
        .help("name the spell, or join the row to the one above")
}
