//! The closing lines of a check: what was checked, and how it went.

use std::path::PathBuf;

use spellwright_schema::{Diagnostic, Severity};

use super::output::path_text;
use crate::terminal::{BAD, GOOD, WARN, counted, plain};

#[derive(Default)]
pub(super) struct Summary {
    /// What each source was taken to be.
    pub(super) sources: Vec<String>,
    /// The counts of records, for each whole that was read.
    pub(super) records: Vec<String>,
    /// The inputs, when they are parts of what was read.
    pub(super) parts: Vec<PathBuf>,
    pub(super) files: usize,
    pub(super) suppressed: usize,
    /// Findings that the baseline holds.
    pub(super) known: usize,
    /// Findings mended, under `--fix`.
    pub(super) fixed: Option<usize>,
}

impl Summary {
    /// "64 spells, 12 mobiles in 9 files".
    pub(super) fn subject(&self) -> String {
        let records: Vec<_> = self.records.iter().filter(|one| !one.is_empty()).cloned().collect();
        let files = counted(self.files, "file");
        let whole =
            if records.is_empty() { files } else { format!("{} in {files}", records.join("; ")) };
        match self.parts.as_slice() {
            [] => whole,
            [part] => format!("{}, as part of {whole}", path_text(part)),
            parts => format!("{}, as part of {whole}", counted(parts.len(), "path")),
        }
    }

    pub(super) fn lines(&self, findings: &[Diagnostic]) -> Vec<String> {
        let mut lines: Vec<_> = self.sources.iter().map(|line| plain(line).into_owned()).collect();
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
        let reasons = [(self.known, "in the baseline"), (self.suppressed, "allowed by comments")];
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
