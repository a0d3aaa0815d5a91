//! A file of records, cut into a piece for each.
//!
//! The tree of a TOML text takes some thirty times the memory of that text, so a file is parsed a
//! record at a time where that gives the same result. The cuts are guesses from how lines start. A
//! cut inside a string or a list leaves a piece that does not parse, and the file is then read whole.

use std::ops::Range;

use memchr::memmem;
use toml::de::{DeTable, DeValue};

use super::typed::Node;
use crate::Kind;

/// One record with the comments above it. The first piece also has all that comes before those.
pub(super) struct Piece {
    pub(super) kind: Kind,
    pub(super) bytes: Range<usize>,
    /// Where its `[[kind]]` starts in the file.
    header: usize,
}

impl Piece {
    /// The record in the tree of the piece's text, if the tree holds that and nothing else.
    pub(super) fn record<'i>(&self, root: DeTable<'i>) -> Option<Node<'i>> {
        let (_, list) = only(root)?;
        let DeValue::Array(records) = list.into_inner() else { return None };
        only(records).filter(|record| self.bytes.start + record.span().start == self.header)
    }
}

fn only<T>(all: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all = all.into_iter();
    all.next().filter(|_| all.next().is_none())
}

/// The offset and kind of each `[[kind]]` that starts a line.
pub(super) fn headers(text: &str) -> impl Iterator<Item = (usize, Kind)> {
    let later_lines = memmem::find_iter(text.as_bytes(), "\n[[").map(|at| at + 1);
    std::iter::once(0).chain(later_lines).filter_map(|at| {
        let rest = text.get(at..)?.strip_prefix("[[")?;
        let is_named =
            |kind: &&Kind| rest.strip_prefix(kind.name()).is_some_and(|it| it.starts_with("]]"));
        Some((at, *Kind::ALL.iter().find(is_named)?))
    })
}

/// The pieces in order. Together they are the whole text, unless it has no header.
pub(super) fn split(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (header, kind) in headers(text) {
        let start = pieces.last_mut().map_or(0, |previous| {
            previous.bytes.end = end_of_code(&text[..header]);
            previous.bytes.end
        });
        pieces.push(Piece { kind, bytes: start..text.len(), header });
    }
    pieces
}

/// The text from the header at `start` to the next one.
pub(super) fn record_at(text: &str, start: usize) -> Option<&str> {
    let rest = text.get(start..)?;
    rest.get(..headers(rest).nth(1).map_or(rest.len(), |(next, _)| next))
}

/// Where the blank lines and comment lines at the end of a text start.
fn end_of_code(text: &str) -> usize {
    let has_no_code = |line: &&str| line.trim_ascii().bytes().next().is_none_or(|it| it == b'#');
    text.len()
        - text.split_inclusive('\n').rev().take_while(has_no_code).map(str::len).sum::<usize>()
}
