use spellwright_schema::{Diagnostic, Rule, Severity, Table};

pub(super) static RULE: Rule = Rule::new(
    "shared-table-name",
    Severity::Warning,
    "Tables in several files have one title.",
)
.explain(
    "The title alone cannot say which is meant, so each id starts with its file's name. A result \
     that names the title still means the table in its own file. To keep the short id for one of \
     them, give it that `id` in the project, or retitle the others.",
)
.bad(&[
    ("cave.md", "## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | Ash |\n| 2 | Salt |\n"),
    ("road.md", "## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | Hat |\n| 2 | Boot |\n"),
])
.good(&[
    ("cave.md", "## Cave loot\n\n| d2 | Find |\n|---|---|\n| 1 | Ash |\n| 2 | Salt |\n"),
    ("road.md", "## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | Hat |\n| 2 | Boot |\n"),
]);

/// One warning for all the tables that would have had the id `shared`, if there are several.
pub(in crate::tabletop) fn report(shared: &str, tables: &[&Table]) -> Option<Diagnostic> {
    const MOST_LISTED: usize = 5;
    let second = tables.get(1)?;
    let ids: Vec<&str> = tables.iter().take(MOST_LISTED).map(|table| &*table.id).collect();
    let more = if tables.len() > MOST_LISTED { " and so on" } else { "" };
    let message = format!(
        "{} files have a table `{shared}`, so these are called `{}`{more}",
        tables.len(),
        ids.join("`, `")
    );
    let help =
        format!("to keep the short id for one, set `id = \"{shared}\"` for it in the project");
    Some(RULE.at(second.origin.span.clone(), message).help(help))
}
