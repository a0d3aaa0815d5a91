//! The keys and values of a TOML file with their places, however broken the file is.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// No record is nested deeper than this, and each word holds a copy of its path.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A key between the brackets of a table's header.
    Header,
    Key,
    Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    /// As written, without its quotes.
    pub(crate) text: &'a str,
    pub(crate) bytes: Range<usize>,
    pub(crate) is_quoted: bool,
    pub(crate) role: Role,
    /// The keys that lead to it, without positions in lists. A value's own key is the last.
    pub(crate) path: Vec<&'a str>,
    /// Equal for the words of one table, not counting the tables in it.
    pub(crate) table: usize,
    /// Equal for the words from one header without a dot to the next.
    pub(crate) record: usize,
}

/// An inline table or a list that is still open.
struct Open {
    /// What follows a comma in it.
    entry: Role,
    path_length: usize,
    outer_table: usize,
}

pub(crate) fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut path, mut open) = (Vec::new(), Vec::new(), Vec::<Open>::new());
    let (mut role, mut header_length, mut table, mut record) = (Role::Key, 0, 0, 0);
    for token in toml_parser::Source::new(text).lex() {
        let (kind, start) = (token.kind(), token.span().start());
        let rest = text.get(start..).unwrap_or_default();
        let is_line_start = text.get(..start).is_some_and(|before| before.ends_with('\n'));
        // A bracket that is never closed costs only its own record.
        if is_line_start
            && rest.strip_prefix("[[").is_some_and(|it| it.starts_with(char::is_alphabetic))
        {
            (open, role) = (Vec::new(), Role::Key);
        }
        match (kind, role) {
            (TokenKind::Newline, _) if open.is_empty() => {
                header_length = if role == Role::Header { path.len() } else { header_length };
                path.truncate(header_length);
                role = Role::Key;
            }
            (TokenKind::LeftSquareBracket, Role::Key) if open.is_empty() => {
                let name = rest.split([']', '\n']).next().unwrap_or_default();
                record += usize::from(!name.contains('.'));
                (path, role, table) = (Vec::new(), Role::Header, start + 1);
            }
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, Role::Value) => {
                let entry =
                    if kind == TokenKind::LeftCurlyBracket { Role::Key } else { Role::Value };
                open.push(Open { entry, path_length: path.len(), outer_table: table });
                (role, table) = (entry, if entry == Role::Key { start + 1 } else { table });
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => {
                if let Some(closed) = open.pop() {
                    path.truncate(closed.path_length);
                    (role, table) = (Role::Value, closed.outer_table);
                }
            }
            (TokenKind::Comma, _) => {
                if let Some(inner) = open.last() {
                    path.truncate(inner.path_length);
                    role = inner.entry;
                }
            }
            (TokenKind::Equals, Role::Key) => role = Role::Value,
            (
                TokenKind::Atom
                | TokenKind::BasicString
                | TokenKind::LiteralString
                | TokenKind::MlBasicString
                | TokenKind::MlLiteralString,
                _,
            ) if path.len() < DEEPEST => {
                let written = text.get(start..token.span().end()).unwrap_or_default();
                let opened = written.trim_start_matches(['"', '\'']);
                let (first, text) = (
                    start + written.len() - opened.len(),
                    opened.trim_end_matches(['"', '\'', '\r']),
                );
                let (bytes, is_quoted) = (first..first + text.len(), kind != TokenKind::Atom);
                words.push(Word {
                    text,
                    bytes,
                    is_quoted,
                    role,
                    path: path.clone(),
                    table,
                    record,
                });
                path.extend((role != Role::Value).then_some(text));
            }
            _ => {}
        }
    }
    words
}

pub(super) fn is_of_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where `name` stands in `text` as a whole word.
pub(super) fn occurrences(text: &str, name: &str) -> impl Iterator<Item = Range<usize>> {
    let matches = text.match_indices(name).map(|(at, found)| at..at + found.len());
    matches.filter(move |it| {
        !text[..it.start].ends_with(is_of_a_name) && !text[it.end..].starts_with(is_of_a_name)
    })
}
