use spellwright_schema::{Diagnostic, Rule, Severity, Span, Table};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::{Advice, quoted};

pub(super) static RULE: Rule = Rule::new("untitled-table", Severity::Warning, "A file has several tables, and gives some no name.")
.explain(
    "Such a table is named after its file and its position, so its id changes when a table is \
     added above it, and a preset cannot find it. Give it a caption or a heading, or a title in \
     the project.",
)
.bad(&[("omens.md", "| d2 | Omen |\n|---|---|\n| 1 | Owl |\n| 2 | Fog |\n\n| d2 | Gift |\n|---|---|\n| 1 | Ash |\n| 2 | Salt |\n")])
.good(&[("omens.md", "## Omens\n\n| d2 | Omen |\n|---|---|\n| 1 | Owl |\n| 2 | Fog |\n\n## Gifts\n\n| d2 | Gift |\n|---|---|\n| 1 | Ash |\n| 2 | Salt |\n")]);

/// A table that its file does not name.
pub(in crate::tabletop) struct Untitled {
    number: usize,
    span: Option<Span>,
    /// Its `title` line, with its first row in a comment to know it by.
    line: String,
}

impl Untitled {
    pub(in crate::tabletop) fn new(grid: &Grid, table: &Table) -> Self {
        let first = table.grid.iter().find(|row| row.iter().any(|cell| !cell.is_empty()));
        let first =
            first.map(|row| row.join(" | ").replace(char::is_control, " ")).unwrap_or_default();
        let line = format!("title = {}  # {first:.50}", quoted(&table.title));
        Self { number: grid.number, span: table.origin.span.clone(), line: line.trim_end().into() }
    }
}

/// One warning for all such tables of a file, so that its lines can be pasted as they are.
pub(in crate::tabletop) fn report(tables: &[Untitled], advice: &Advice<'_>) -> Option<Diagnostic> {
    let first = tables.first()?;
    let message = match tables.len() {
        1 => format!(
            "table {} has no caption or heading, and is named by its position",
            first.number
        ),
        count => {
            format!("{count} tables have no caption or heading, and are named by their positions")
        }
    };
    let lines = tables.iter().map(|table| (table.number, table.line.clone()));
    Some(
        RULE.at(first.span.clone(), message)
            .help(advice.lines("give them titles of your own", lines)),
    )
}
