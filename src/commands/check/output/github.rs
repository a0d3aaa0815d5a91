//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use std::io;

use spellwright_schema::{Diagnostic, Severity};

use super::repository::RepositoryPaths;
use super::{file_of, message_and_help};
use crate::terminal::{Out, plain};

pub(super) fn write(findings: &[Diagnostic], out: Out<'_>) -> io::Result<()> {
    let mut paths = RepositoryPaths::default();
    findings.iter().try_for_each(|found| writeln!(out, "{}", command(found, &mut paths)))
}

fn command(found: &Diagnostic, paths: &mut RepositoryPaths) -> String {
    let level = match found.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "notice",
    };
    let place = found.span.as_ref().map(|span| {
        let file = paths.of(&span.file().path).map_or_else(|| file_of(span), String::from);
        let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
        format!("file={file},line={},col={},", span.line(), span.column())
    });
    let message = escape(&message_and_help(found));
    format!("::{level} {}title={}::{message}", place.unwrap_or_default(), found.rule.name)
}

/// A line end in users' text would start a command of its own.
fn escape(text: &str) -> String {
    plain(text).replace('%', "%25").replace('\n', "%0A")
}
