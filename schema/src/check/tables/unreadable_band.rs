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
        let message = match line.label {
            "" => "the row has no key, so nothing reaches it".to_owned(),
            label => format!("`{label:.60}` is not a number or a band, so nothing reaches the row"),
        };
        let help = if looks_like_a_date(line.label) {
            "a spreadsheet has made a date of the band; format the column as text and type it again"
        } else {
            "write it like `7`, `01-05`, `-4 to -6`, `20+` or `3 or less`"
        };
        Fault { line, message, help: help.into() }
    };
    layout.lines.iter().filter(|line| line.key == Key::Unreadable).map(fault).collect()
}

/// `2024-01-03`, `1/3/2024` or `3-Jan`.
fn looks_like_a_date(label: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let parts: Vec<_> = label.split(['-', '/', '.', ' ']).map(str::to_lowercase).collect();
    (parts.len() == 3 && parts.iter().all(|part| part.parse::<u16>().is_ok()))
        || parts.iter().any(|part| MONTHS.contains(&part.as_str()))
}
