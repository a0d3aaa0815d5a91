use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::Advice;

pub(super) static RULE: Rule = Rule::new(
    "ambiguous-header",
    Severity::Warning,
    "Two columns of a spell list have headings for the same field.",
)
.explain(
    "One of them is read as the field and the other is kept under its heading. Rename one, or say \
     which is meant with `columns` in the project.",
)
.bad(&[("spells.csv", "Name,Level,Spell Level\nSpark,3,1\nGlow,5,2\n")])
.good(&[("spells.csv", "Name,Caster Level,Spell Level\nSpark,3,1\nGlow,5,2\n")]);

pub(in crate::tabletop) fn report(
    grid: &Grid,
    row: usize,
    field: &str,
    [chosen, other]: [usize; 2],
    advice: &Advice<'_>,
) -> Diagnostic {
    let heading = |column| grid.rows.get(row).map_or("", |row| row.cell(column));
    let message = format!(
        "`{}` and `{}` (column {}) could both be the {field}; the latter is taken",
        heading(other),
        heading(chosen),
        chosen + 1
    );
    let lines = format!("columns = {{ {field} = {} }}", chosen + 1);
    grid.fault_at(&RULE, (row, other), message)
        .help(advice.lines("rename one, or choose", [(grid.number, lines)]))
}
