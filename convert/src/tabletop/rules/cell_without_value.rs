use spellwright_schema::{Diagnostic, Rule, Severity, Span};

pub(super) static RULE: Rule = Rule::new(
    "cell-without-value",
    Severity::Warning,
    "A cell shows a spreadsheet's error, or its formula was never calculated.",
)
.explain(
    "The cell is read as empty. An error such as `#REF!` or `#N/A` is no range or description. \
     Spellwright runs no formulas, and a workbook that a program wrote may hold formulas with no \
     saved value until a spreadsheet has opened and saved it.",
)
.bad(&[("spells.csv", "Name,Level,Range\nSpark,1,#REF!\nGlow,2,Touch\n")])
.good(&[("spells.csv", "Name,Level,Range\nSpark,1,30 feet\nGlow,2,Touch\n")]);

/// One broken formula is often copied down a whole column.
const MOST_PER_SHEET: usize = 20;

/// Why a cell has no value.
pub(in crate::tabletop) enum Cause {
    /// It shows this error.
    Error(String),
    NeverCalculated,
}

/// Whether a text is what a spreadsheet shows, and exports, for a formula that has failed.
pub(in crate::tabletop) fn is_error_text(text: &str) -> bool {
    const ERRORS: [&str; 10] = [
        "#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
        "#ERROR!",
    ];
    ERRORS.contains(&text) || text.strip_prefix("Err:").is_some_and(|it| it.parse::<u16>().is_ok())
}

/// The findings on the cells of a workbook's sheet, or of a file of separated values.
pub(in crate::tabletop) fn report(sheet: Option<&str>, cells: &[(Span, Cause)]) -> Vec<Diagnostic> {
    let finding = |(span, cause): &(Span, Cause)| {
        let (what, help) = match cause {
            Cause::Error(error) => {
                (format!("the cell shows the error `{error:.60}`"), "mend its formula, or clear it")
            }
            Cause::NeverCalculated => (
                "the cell's formula has no saved value".to_owned(),
                "open the workbook in a spreadsheet program and save it",
            ),
        };
        let place = sheet.map_or_else(String::new, |name| {
            format!("sheet `{name}`, row {}, column {}: ", span.line(), span.column())
        });
        RULE.at(span.clone(), format!("{place}{what}, so it is read as empty")).help(help)
    };
    let mut findings: Vec<_> = cells.iter().take(MOST_PER_SHEET).map(finding).collect();
    if let Some(last) = findings.last_mut().filter(|_| cells.len() > MOST_PER_SHEET) {
        last.message.push_str(&format!("; {} cells in all have no value", cells.len()));
    }
    findings
}
