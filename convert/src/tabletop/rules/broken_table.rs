use spellwright_schema::{Diagnostic, Rule, Severity, Span};

pub(super) static RULE: Rule = Rule::new(
    "broken-table",
    Severity::Warning,
    "A table's own punctuation is broken.",
)
.explain(
    "In a pipe table, each cell of the line under the headings needs a dash; without one the \
     lines are not a table, and are not read. In a CSV file, a quotation mark that is never \
     closed runs the rows after it into one cell.",
)
.bad(&[("omens.md", "| d2 | Omen |\n|---|   |\n| 1 | Owl |\n| 2 | Fog |\n")])
.good(&[("omens.md", "| d2 | Omen |\n|---|---|\n| 1 | Owl |\n| 2 | Fog |\n")]);

pub(in crate::tabletop) fn faulty_rule(span: Span) -> Diagnostic {
    RULE.at(span, "this table is not read, because a cell of its line of dashes is empty")
        .help("put `---` in every cell of the line")
}

pub(in crate::tabletop) fn open_quote(span: Span) -> Diagnostic {
    let fault = RULE.at(span, "a quotation mark in this row is not closed at the end of its cell, so later lines have run into it");
    fault.help("close it; within a quoted cell, write a quotation mark twice")
}
