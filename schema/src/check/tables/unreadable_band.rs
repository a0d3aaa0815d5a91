use super::Fault;
use crate::check::example::MANIFEST;
use crate::{Key, Layout, Line, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "unreadable-band",
    Severity::Warning,
    "A key among a table's bands is not a number or a band.",
)
.explain(
    "The row is kept, but no roll or look-up reaches it. Bands are written `7`, `01-05`, `98-00`, \
     `-4 to -6`, `20+` or `3 or less`. A spreadsheet turns `1-3` into a date unless the column is \
     formatted as text first.",
)
.bad(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-3", "An owl calls"], ["4-b", "Fog rises"]]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-3", "An owl calls"], ["4-6", "Fog rises"]]
"#,
    ),
]);

pub(super) fn find<'a>(layout: &'a Layout<'a>) -> Vec<Fault<'a>> {
    let fault = |line: &'a Line<'a>| {
        if layout.weight_column.is_some() {
            let message = "the row has no number for its weight, so nothing reaches it".into();
            return Fault { line, message, help: "give it one, or 0 to leave it out".into() };
        }
        let message = match line.label {
            "" => "the row has no key, so nothing reaches it".to_owned(),
            label if line.is_keyed_by_date() => {
                format!("`{label}` is a date and not a band, so nothing reaches the row")
            }
            label => format!("`{label:.60}` is not a number or a band, so nothing reaches the row"),
        };
        let help = if line.is_keyed_by_date() {
            "a spreadsheet has made a date of the band; format the column as text and type it again"
        } else {
            "write it like `7`, `01-05`, `-4 to -6`, `20+` or `3 or less`"
        };
        Fault { line, message, help: help.into() }
    };
    layout.lines.iter().filter(|line| line.key == Key::Unreadable).map(fault).collect()
}
