use std::sync::Arc;

use spellwright_schema::{Diagnostic, Rule, Severity, SourceFile, Span};

pub(super) static RULE: Rule = Rule::new(
    "unread-spells",
    Severity::Warning,
    "A file seems to describe spells that could not be read.",
)
.explain(
    "They are in no record. A stat block needs a name, and under it a line such as `1st-level \
     evocation` or two labelled fields, each at the start of a line. A record in JSON or YAML needs \
     keys that would do as the headings of a spell list.",
)
.bad(&[("charms.md", "Spark takes a moment (casting time: 1 action) and lights a wick.\n")])
.good(&[("charms.md", "## Spark\n\nCasting time: 1 action\n\nRange: touch\n\nIt lights a wick.\n")]);

/// One finding for all the places on a page.
pub(in crate::tabletop) fn on_page(
    mut places: impl ExactSizeIterator<Item = Span>,
) -> Option<Diagnostic> {
    let first = places.next()?;
    let more = match places.len() {
        0 => String::new(),
        count => format!("; the page has {count} more like it"),
    };
    let fault = RULE.at(first, format!("this looks like a spell, but is not read as one{more}"));
    Some(fault.help(
        "give it a heading, then a line such as `1st-level evocation`, then a line for each field, \
         such as `Range: 30 feet`",
    ))
}

pub(in crate::tabletop) fn in_records(first: Span) -> Diagnostic {
    RULE.at(first, "this record is listed among spells, but its keys name no fields of one")
        .help("use keys such as `name`, `level`, `school` and `description`")
}

pub(in crate::tabletop) fn in_file(file: &Arc<SourceFile>) -> Diagnostic {
    RULE.at(Span::of_file(file), format!("{} is named as spells, but none were read", file.name))
        .help("write them as stat blocks, as records with a `name`, or as a table with a `Name` column")
}
