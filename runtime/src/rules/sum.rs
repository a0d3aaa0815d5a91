//! A roll shown term by term, so that a table can check it.

use compact_str::CompactString;
use serde::Serialize;

/// One term of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// What it is for.
    pub name: CompactString,
    /// What it adds; below zero for a penalty.
    pub value: i64,
}

impl Term {
    pub(crate) fn new(name: impl Into<CompactString>, value: impl Into<i64>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

pub(crate) fn total(terms: &[Term]) -> i64 {
    terms.iter().fold(0, |sum, term| sum.saturating_add(term.value))
}
