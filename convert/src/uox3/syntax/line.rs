//! One line of a file, and its parts.

/// The server stops reading a file at a line of more bytes than this.
const LONGEST_LINE: usize = 2046;

/// What the server makes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Empty, or only a comment.
    Blank,
    /// `[name]`.
    Header,
    /// Starts with the `{` that opens a block.
    Open,
    /// A tag or a list entry inside a block.
    Entry,
    /// Starts with the `}` that closes a block.
    Close,
    /// Text outside every block, such as `EOF`. The server skips it.
    Outside,
    /// Text between a header and its `{`. The server skips it.
    BeforeBrace,
    /// So long that the server stops reading the file here.
    TooLong,
    /// Below a line that is too long.
    Unread,
}

/// A line with its comment and line end. Every part is a slice of the file's text, so
/// [`Tree::span`](super::Tree::span) gives its place.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    whole: &'a str,
    /// Where [`Self::code`] lies in `whole`. A line short enough to be read fits in 16 bits.
    code: (u16, u16),
    pub(super) role: Role,
}

impl<'a> Line<'a> {
    /// A line that is [`Role::Blank`] or [`Role::TooLong`], or else [`Role::Outside`] until the
    /// parser places it.
    pub(super) fn new(whole: &'a str) -> Self {
        let too_long = Self { whole, code: (0, 0), role: Role::TooLong };
        let text = too_long.text();
        // Counted in characters, since the file may have been in a code page of one byte each.
        if text.len() > LONGEST_LINE && text.chars().nth(LONGEST_LINE).is_some() {
            return too_long;
        }
        let code = text[..comment_start(text).unwrap_or(text.len())].trim_ascii_end();
        let (start, end) = (code.len() - code.trim_ascii_start().len(), code.len());
        let role = if code.is_empty() { Role::Blank } else { Role::Outside };
        Self { whole, code: (start as u16, end as u16), role }
    }

    /// What the server makes of it.
    pub fn role(&self) -> Role {
        self.role
    }

    /// All of it, with its line end.
    pub fn whole(&self) -> &'a str {
        self.whole
    }

    /// All of it but its line end.
    pub fn text(&self) -> &'a str {
        self.whole.trim_end_matches(['\r', '\n'])
    }

    /// Its line end, which is empty on a last line that has none.
    pub fn ending(&self) -> &'a str {
        &self.whole[self.text().len()..]
    }

    /// What the server reads: the text before any comment, trimmed.
    pub fn code(&self) -> &'a str {
        &self.whole[self.code.0.into()..self.code.1.into()]
    }

    /// The text after `//`, trimmed.
    pub fn comment(&self) -> Option<&'a str> {
        let rest = &self.whole[self.code.1.into()..];
        Some(rest[comment_start(rest)? + 2..].trim_ascii())
    }

    /// The tag and value of an entry. The value ends at a second `=`, and may be empty.
    pub fn tag_and_value(&self) -> (&'a str, &'a str) {
        split_entry(self.code())
    }
}

fn comment_start(text: &str) -> Option<usize> {
    text.as_bytes().windows(2).position(|pair| pair == b"//")
}

/// Splits `tag=value`. Both parts are slices of `code`, even when they are empty.
pub(crate) fn split_entry(code: &str) -> (&str, &str) {
    let equals = |text: &str| text.bytes().position(|byte| byte == b'=');
    let Some(at) = equals(code) else { return (code, &code[code.len()..]) };
    let rest = &code[at + 1..];
    (code[..at].trim_ascii_end(), rest[..equals(rest).unwrap_or(rest.len())].trim_ascii())
}

pub(crate) fn is_header(code: &str) -> bool {
    code.starts_with('[') && code.ends_with(']')
}

/// Whether an entry is really the header or brace of the next block, after a missing `}`.
pub(crate) fn is_structure(code: &str) -> bool {
    is_header(code) || code.starts_with('{')
}
