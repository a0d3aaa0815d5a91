use spellwright_schema::{Band, Diagnostic, Rule, Severity};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::Advice;

pub(super) static RULE: Rule = Rule::new("unknown-table", Severity::Warning, "A table is not recognised as a spell list, and has no keys to look up.")
.explain(
    "It is kept as a plain table. If it lists spells, its headings are missing or unusual, and \
     the project must say which column holds the names. If it does not, `kind = \"table\"` says \
     so.",
)
.bad(&[("charms.csv", "Spark,1\nGlow,2\n")])
.good(&[("charms.csv", "Spark,1\nGlow,2\n"), ("spellwright.toml", "[[source]]\npath = \"charms.csv\"\n\n[[source.table]]\nheader_rows = 0\ncolumns = { name = 1, level = 2 }\n")]);

/// `names` is the column that is likeliest to hold the names of spells.
pub(in crate::tabletop) fn report(
    grid: &Grid,
    names: Option<usize>,
    advice: &Advice<'_>,
) -> Diagnostic {
    let has_no_headings = grid
        .rows
        .first()
        .is_some_and(|row| row.filled().any(|cell| Band::parse(cell).is_some() || cell.len() > 60));
    let header_rows = if has_no_headings { "header_rows = 0\n" } else { "" };
    let lines = format!(
        "{header_rows}columns = {{ name = {} }}  # also level, school, classes, description and so on\n# kind = \"table\"  # instead, if it is no spell list",
        names.unwrap_or(0) + 1
    );
    let fault = grid
        .fault(&RULE, "no heading says which column names a spell, so it is kept as a plain table");
    fault.help(advice.lines("say what its columns are", [(grid.number, lines)]))
}
