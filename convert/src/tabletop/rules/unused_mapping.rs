use std::sync::Arc;

use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Diagnostic, Rule, Severity, SourceFile, Span};

use crate::tabletop::grid::Grid;
use crate::tabletop::mapping::ColumnName;

pub(super) static RULE: Rule = Rule::new(
    "unused-mapping",
    Severity::Warning,
    "A project maps a table or a column that its source does not have.",
)
.explain(
    "That part of the mapping does nothing. The source may have changed since it was written. \
     Tables and columns are counted from 1, and `spellwright show INPUT table` lists the tables.",
)
.bad(&[
    ("charms.csv", "Name,Level\nSpark,1\nGlow,2\n"),
    (
        "spellwright.toml",
        "[[source]]\npath = \"charms.csv\"\n\n[[source.table]]\nnumber = 2\nclass = \"witch\"\n",
    ),
])
.good(&[
    ("charms.csv", "Name,Level\nSpark,1\nGlow,2\n"),
    (
        "spellwright.toml",
        "[[source]]\npath = \"charms.csv\"\n\n[[source.table]]\nnumber = 1\nclass = \"witch\"\n",
    ),
]);

pub(in crate::tabletop) fn no_such_table(
    file: &Arc<SourceFile>,
    source: &str,
    choice: &str,
) -> Diagnostic {
    let fault = RULE.at(
        Span::of_file(file),
        format!("the project maps {choice}, and {source} has no such table"),
    );
    fault
        .help("mend the `file`, `sheet` or `number` of that `[[source.table]]`; numbers start at 1")
}

pub(in crate::tabletop) fn no_such_column(
    grid: &Grid,
    field: &str,
    name: &ColumnName,
    headings: &[String],
) -> Diagnostic {
    let (column, hint) = match name {
        ColumnName::Number(number) => (number.to_string(), None),
        ColumnName::Heading(name) => {
            (format!("`{name}`"), did_you_mean(name, headings.iter().map(String::as_str)))
        }
    };
    let fault = grid.fault(
        &RULE,
        format!("the project takes the {field} from column {column}, and there is none"),
    );
    fault.help(
        hint.unwrap_or_else(|| format!("give a heading, or a number from 1 to {}", headings.len())),
    )
}
