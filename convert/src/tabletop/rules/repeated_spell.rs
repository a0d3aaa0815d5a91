use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;
use crate::tabletop::spells::Repeat;

pub(super) static RULE: Rule = Rule::new(
    "repeated-spell",
    Severity::Warning,
    "A spell is listed again, and not for another class.",
)
.explain(
    "Rows of one name are merged when each is for a class of its own. A row that repeats another \
     adds nothing; one that contradicts it becomes a second spell with a numbered key.",
)
.bad(&[("spells.csv", "Name,Level\nSpark,1\nSpark,2\n")])
.good(&[("spells.csv", "Name,Class,Level\nSpark,Witch,1\nSpark,Seer,2\n")]);

pub(in crate::tabletop) fn report(
    grid: &Grid,
    at: (usize, usize),
    name: &str,
    repeat: Repeat,
) -> Diagnostic {
    let message = match repeat {
        Repeat::Dropped => format!("`{name}` is listed again; the rows agree and give one spell"),
        Repeat::Kept(key) => {
            format!("`{name}` is listed again and differs; this row is the spell `{key}`")
        }
    };
    grid.fault_at(&RULE, at, message)
        .help("remove one of the rows, rename it, or give each its class")
}
