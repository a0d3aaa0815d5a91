//! Workflow commands, which GitHub Actions shows on the lines of a pull request.

use spellwright_schema::{Diagnostic, Severity};

use super::{file_of, message_and_help};
use crate::terminal::plain;

pub(super) fn command(found: &Diagnostic) -> String {
    let level = match found.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "notice",
    };
    let place = found.span.as_ref().map(|span| {
        let file = escape(&file_of(span)).replace(':', "%3A").replace(',', "%2C");
        format!("file={file},line={},col={},", span.line(), span.column())
    });
    let message = escape(&message_and_help(found));
    format!("::{level} {}title={}::{message}", place.unwrap_or_default(), found.rule.name)
}

/// A line end in users' text would start a command of its own.
fn escape(text: &str) -> String {
    plain(text).replace('%', "%25").replace('\n', "%0A")
}
