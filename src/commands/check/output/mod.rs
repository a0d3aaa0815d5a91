//! Findings in each format that `check` prints.

mod github;
mod junit;
mod repository;
mod sarif;
mod text;

use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use serde_json::json;
use spellwright_schema::{Diagnostic, Span};

use super::summary::Summary;
use crate::terminal::{self, Out, plain};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    /// Each finding with its line, for people
    #[default]
    Text,
    /// One line a finding
    Concise,
    /// An array of findings
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for test reports
    Junit,
}

/// Prints the findings, then the summary: on standard error unless people read the output.
pub(super) fn write(
    format: Format,
    show_all: bool,
    summary: &Summary<'_>,
    out: Out<'_>,
) -> io::Result<()> {
    let findings = &summary.checked.findings;
    let mut each = findings.iter();
    match format {
        Format::Text => text::write(findings, show_all, out),
        Format::Concise => each.try_for_each(|found| writeln!(out, "{}", concise(found))),
        Format::Json => terminal::json(out, &each.map(as_json).collect::<Vec<_>>()),
        Format::Github => github::write(findings, out),
        Format::Sarif => terminal::json(out, &sarif::log(findings)),
        Format::Junit => junit::write(findings, &summary.subject(), out),
    }?;
    let lines = summary.lines().join("\n");
    if matches!(format, Format::Text | Format::Concise) {
        return writeln!(out, "{lines}");
    }
    out.flush()?;
    terminal::say(lines);
    Ok(())
}

/// A path as the user would open it, with forward slashes.
pub(super) fn path_text(path: &Path) -> String {
    let short = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty());
    short.unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn file_of(span: &Span) -> String {
    path_text(&span.file().path)
}

/// The message, and on a second line the way to mend it.
fn message_and_help(found: &Diagnostic) -> String {
    let help = found.help.as_ref().map(|help| format!("\nhelp: {help}"));
    format!("{}{}", found.message, help.unwrap_or_default())
}

fn concise(found: &Diagnostic) -> String {
    plain(&found.to_string()).replace('\n', " ")
}

fn as_json(found: &Diagnostic) -> serde_json::Value {
    let span = found.span.as_ref();
    json!({
        "rule": found.rule.name,
        "severity": found.severity,
        "message": found.message,
        "file": span.map(file_of),
        "line": span.map(Span::line),
        "column": span.map(Span::column),
        "help": found.help,
        "fixable": found.fix.is_some(),
    })
}
