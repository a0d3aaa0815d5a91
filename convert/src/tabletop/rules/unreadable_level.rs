use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;
use crate::tabletop::spells::Level;

pub(super) static RULE: Rule = Rule::new(
    "unreadable-level",
    Severity::Warning,
    "A spell's level is not one that can be read.",
)
.explain(
    "The cell is kept among the spell's `fields`. The spell has no level, or the lowest where \
     the cell has several, as `2-3` does. Levels are written like \
     `3`, `3rd`, `Cantrip`, `3rd-level evocation` or `Cleric 2, Wizard 3`.",
)
.bad(&[("spells.csv", "Name,Level\nSpark,1\nGlow,high\n")])
.good(&[("spells.csv", "Name,Level\nSpark,1\nGlow,2\n")]);

pub(in crate::tabletop) fn report(grid: &Grid, at: (usize, usize), text: &str) -> Diagnostic {
    let message = match Level::parse(text).filter(|it| it.is_ambiguous).and_then(|it| it.plain) {
        Some(lowest) => format!("`{text:.60}` is not one level; it is read as {lowest}"),
        None => format!("`{text:.60}` is not a level; it is kept as text"),
    };
    let fault = grid.fault_at(&RULE, at, message);
    fault.help("write it like `3`, `3rd`, `Cantrip` or `Cleric 2, Wizard 3`")
}
