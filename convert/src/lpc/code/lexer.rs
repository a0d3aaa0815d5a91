//! Splitting LPC into lexemes. It works on bytes and allocates nothing, since every file of a
//! mudlib passes through it.

use std::ops::Range;

use memchr::{memchr2, memchr3, memmem};

/// What a lexeme is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    /// A string literal.
    Text,
    Character,
    /// An operator or a bracket.
    Mark,
    Comment,
    /// The `#` that opens a preprocessor line.
    DirectiveStart,
    /// The line end that closes one.
    DirectiveEnd,
}

/// The kinds and byte ranges of a file's lexemes.
pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    is_line_start: bool,
    is_in_directive: bool,
}

/// The byte ranges of the comments, those on preprocessor lines included.
pub(in crate::lpc) fn comment_ranges(source: &str) -> Vec<Range<usize>> {
    let comments = Lexer::new(source.as_bytes()).filter(|(kind, _)| *kind == Kind::Comment);
    comments.map(|(_, bytes)| bytes).collect()
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Lexer<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, is_line_start: true, is_in_directive: false }
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Kind, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (start, rest) = (self.at, self.bytes.get(self.at..)?);
            let (kind, length) = match rest {
                [] | [b'\n' | b'\r', ..] if self.is_in_directive => {
                    self.is_in_directive = false;
                    (Kind::DirectiveEnd, 0)
                }
                [] => return None,
                [b'\\', b'\r', b'\n', ..] => {
                    self.at += 3;
                    continue;
                }
                [b'\\', b'\n' | b'\r', ..] => {
                    self.at += 2;
                    continue;
                }
                [blank @ (0..=b' ' | b'\\' | 0x7f..), ..] => {
                    self.is_line_start |= matches!(blank, b'\n' | b'\r');
                    self.at += 1;
                    continue;
                }
                [b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Name, name_length(rest)),
                [b'"', ..] => (Kind::Text, string_length(rest)),
                [b'/', b'/', ..] => (Kind::Comment, line_length(rest)),
                [b'/', b'*', body @ ..] => {
                    (Kind::Comment, memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4))
                }
                [b'\'', b'\\', _, b'\'', ..] => (Kind::Character, 4),
                [b'\'', _, b'\'', ..] => (Kind::Character, 3),
                [b'#', ..] if self.is_line_start && !self.is_in_directive => {
                    self.is_in_directive = true;
                    (Kind::DirectiveStart, 1)
                }
                _ => (Kind::Mark, mark_length(rest)),
            };
            self.is_line_start &= kind == Kind::Comment;
            self.at += length;
            return Some((kind, start..self.at));
        }
    }
}

fn name_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| !is_in_name(*byte)).unwrap_or(bytes.len())
}

fn line_length(bytes: &[u8]) -> usize {
    memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

fn number_length(bytes: &[u8]) -> usize {
    let whole = name_length(bytes);
    match &bytes[whole..] {
        [b'.', b'.', ..] => whole,
        [b'.', fraction @ ..] => whole + 1 + name_length(fraction),
        _ => whole,
    }
}

/// A string that is never closed ends with its line, so that it cannot swallow the file.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)) {
        at += found;
        match &bytes[at..] {
            [b'"', ..] => return at + 1,
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            _ => return at,
        }
    }
    bytes.len()
}

fn mark_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] => 2,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', b'=', ..] => 2,
        [b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
        [first, second, ..] if first == second && b"+-&|<>:.#".contains(first) => 2,
        _ => 1,
    }
}
