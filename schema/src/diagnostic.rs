//! Faults in content, and the rules that find them.

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Address, Record, Span};

/// How much a finding matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing; never fails a check.
    Note,
    /// Probably a mistake, but the content still works.
    Warning,
    /// The content cannot be used as it is.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// The files of an example, as `(path, text)`. Checking the folder that holds them runs it.
pub type Example = &'static [(&'static str, &'static str)];

/// One kind of fault. Its text feeds `explain`, the manual and SARIF, and its examples are tests.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rule {
    /// The name that users type, in kebab case.
    pub name: &'static str,
    /// Its level unless a project sets another.
    pub severity: Severity,
    /// One line on what it finds.
    pub summary: &'static str,
    /// Why that matters and how to mend it, in Markdown.
    pub explanation: &'static str,
    /// Files in which it fires.
    pub bad: Example,
    /// The same files, mended.
    pub good: Example,
}

impl Rule {
    /// A rule with no explanation or examples yet.
    pub const fn new(name: &'static str, severity: Severity, summary: &'static str) -> Self {
        Self { name, severity, summary, explanation: "", bad: &[], good: &[] }
    }

    /// Sets the explanation.
    pub const fn explain(self, explanation: &'static str) -> Self {
        Self { explanation, ..self }
    }

    /// Sets the example in which the rule fires.
    pub const fn bad(self, bad: Example) -> Self {
        Self { bad, ..self }
    }

    /// Sets the example in which it does not.
    pub const fn good(self, good: Example) -> Self {
        Self { good, ..self }
    }

    /// A finding at a place in a file.
    pub fn at(
        &'static self,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            rule: self,
            severity: self.severity,
            message: message.into(),
            span: span.into(),
            help: None,
            fix: None,
            record: None,
        }
    }

    /// A finding on the field at the dotted `path` of a record; `""` means the whole record.
    pub fn on(
        &'static self,
        record: &dyn Record,
        path: &str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            record: Some(record.address()),
            ..self.at(record.origin().span_of(path), message)
        }
    }
}

/// An edit that mends a finding and cannot change what the content means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The bytes to replace, in the decoded text of the finding's file.
    pub bytes: Range<usize>,
    /// What to put there.
    pub replacement: String,
}

/// One finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule that found it.
    pub rule: &'static Rule,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong. It holds no line numbers of its own file, so that baselines survive edits.
    pub message: String,
    /// Where it is written.
    pub span: Option<Span>,
    /// A way to mend it.
    pub help: Option<String>,
    /// A safe edit that mends it.
    pub fix: Option<Fix>,
    /// The record at fault. A record with an error is left out of a converted pack.
    pub record: Option<Address>,
}

impl Diagnostic {
    /// Adds a way to mend it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a safe edit.
    pub fn fix(self, bytes: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { fix: Some(Fix { bytes, replacement: replacement.into() }), ..self }
    }

    /// Changes how much it matters.
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Orders findings by file and position, and drops exact repeats.
    pub fn sort(diagnostics: &mut Vec<Self>) {
        let order = |a: &Self, b: &Self| {
            let by_place = match (&a.span, &b.span) {
                (Some(a), Some(b)) => a.order(b),
                (a, b) => a.is_some().cmp(&b.is_some()),
            };
            by_place.then_with(|| (a.rule.name, &a.message).cmp(&(b.rule.name, &b.message)))
        };
        diagnostics.sort_by(order);
        diagnostics.dedup_by(|a, b| order(a, b).is_eq());
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = &self.span {
            write!(f, "{}:{}:{}: ", span.file().path.display(), span.line(), span.column())?;
        }
        write!(f, "{}[{}]: {}", self.severity, self.rule.name, self.message)
    }
}
