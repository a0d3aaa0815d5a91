//! The closing lines of a check: what was checked, and how it went.

use std::path::PathBuf;

use spellwright_check::Checked;
use spellwright_schema::{Diagnostic, Severity};

use super::output::path_text;
use crate::commands::convert::record_counts;
use crate::terminal::{BAD, GOOD, WARN, counted, plain};

pub(super) struct Summary<'a> {
    pub(super) inputs: &'a [PathBuf],
    pub(super) checked: &'a Checked,
    /// How many findings `--fix` mended.
    pub(super) fixed: Option<usize>,
}

impl Summary<'_> {
    /// "64 spells, 12 mobiles in 9 files".
    pub(super) fn subject(&self) -> String {
        let readings = &self.checked.readings;
        let records = readings.iter().map(|reading| record_counts(&reading.pack));
        let records: Vec<_> = records.filter(|counts| !counts.is_empty()).collect();
        let files = counted(readings.iter().map(|it| it.report.files_read).sum(), "file");
        let whole =
            if records.is_empty() { files } else { format!("{} in {files}", records.join("; ")) };
        match self.inputs {
            _ if !self.checked.is_partial => whole,
            [] => format!("this folder, as part of {whole}"),
            [part] => format!("{}, as part of {whole}", path_text(part)),
            parts => format!("{}, as part of {whole}", counted(parts.len(), "path")),
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let Checked { findings, readings, .. } = self.checked;
        let sources = readings.iter().flat_map(|reading| &reading.report.summary);
        let mut lines: Vec<_> = sources.map(|line| plain(line).into_owned()).collect();
        lines.push(format!("Checked {}.", plain(&self.subject())));
        lines.extend(self.fixed.map(|fixed| format!("Fixed {}.", counted(fixed, "finding"))));
        lines.push(format!("{}{}.", tally(findings), self.left_out()));
        let fixable = findings.iter().filter(|found| found.fix.is_some()).count();
        if fixable > 0 && self.fixed.is_none() {
            lines.push(format!("--fix can safely mend {fixable}; --diff shows how."));
        }
        if !findings.is_empty() {
            lines.push("`spellwright explain RULE` says more about a rule.".into());
        }
        lines
    }

    fn left_out(&self) -> String {
        let Checked { known, suppressed, .. } = *self.checked;
        let reasons = [(known, "in the baseline"), (suppressed, "allowed by comments")];
        let reasons = reasons.iter().filter(|(count, _)| *count > 0);
        let reasons: Vec<_> = reasons.map(|(count, why)| format!("{count} {why}")).collect();
        if reasons.is_empty() { String::new() } else { format!(" ({})", reasons.join(", ")) }
    }
}

fn tally(findings: &[Diagnostic]) -> String {
    let count = |severity| findings.iter().filter(|found| found.severity == severity).count();
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
    let notes = if notes == 0 { String::new() } else { format!(", {}", counted(notes, "note")) };
    if errors + warnings == 0 {
        return format!("{GOOD}No errors or warnings{GOOD:#}{notes}");
    }
    let style = if errors > 0 { BAD } else { WARN };
    format!("{style}{}, {}{style:#}{notes}", counted(errors, "error"), counted(warnings, "warning"))
}
