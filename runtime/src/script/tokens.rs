//! Lua source as names, strings and punctuation: enough to see which names a script uses.

use std::ops::Range;

/// A piece of a script that has compiled.
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// Of a string, what is between its quotes.
    pub(super) text: &'a str,
    pub(super) bytes: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Keyword,
    String,
    /// A number, an operator or a bracket.
    Other,
}

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

impl Token<'_> {
    /// Whether it is this keyword or punctuation.
    pub(super) fn is(&self, text: &str) -> bool {
        self.kind != Kind::String && self.text == text
    }
}

/// The tokens of a script, without its comments.
pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let run = |is_part: fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let (kind, length, quote) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8(), 0),
            _ if let Some(comment) = rest.strip_prefix("--") => {
                let line = || comment.find(['\n', '\r']).unwrap_or(comment.len());
                (None, 2 + long_bracket(comment).map_or_else(line, |(length, _)| length), 0)
            }
            _ if let Some((length, bracket)) = long_bracket(rest) => {
                (Some(Kind::String), length, bracket)
            }
            '"' | '\'' => (Some(Kind::String), quoted(rest, first), 1),
            '0'..='9' => (Some(Kind::Other), run(|it| it.is_ascii_alphanumeric() || it == '.'), 0),
            'a'..='z' | 'A'..='Z' | '_' => {
                let length = run(|it| it.is_ascii_alphanumeric() || it == '_');
                let is_keyword = KEYWORDS.contains(&&rest[..length]);
                (Some(if is_keyword { Kind::Keyword } else { Kind::Name }), length, 0)
            }
            '.' => (Some(Kind::Other), run(|it| it == '.'), 0),
            _ if ["==", "~=", "<=", ">=", "::"].iter().any(|it| rest.starts_with(it)) => {
                (Some(Kind::Other), 2, 0)
            }
            _ => (Some(Kind::Other), first.len_utf8(), 0),
        };
        let text = rest.get(quote..length.saturating_sub(quote)).unwrap_or_default();
        all.extend(kind.map(|kind| Token { kind, text, bytes: at..at + length }));
        at += length;
    }
    all
}

/// The length of a leading `[[…]]` or `[=[…]=]`, and that of its opening bracket.
fn long_bracket(text: &str) -> Option<(usize, usize)> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    let inside = after[level..].strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(level));
    let length = inside.find(&closing).map_or(text.len(), |end| end + 2 * closing.len());
    Some((length, closing.len()))
}

/// The length of a leading string in quotes.
fn quoted(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote {
            return at + 1;
        } else if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}
