//! One file's text as blocks of entries. Every slice borrows from the text, which gives its place.

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::{map, opt, rest, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{BlockKind, Category, Tag};

/// The server stops reading a file at a line of more bytes than this.
const LONGEST_LINE: usize = 2046;

/// A header and the entries between its braces.
#[derive(Debug)]
pub(crate) struct Block<'a> {
    /// The header's line, brackets included.
    pub(crate) line: &'a str,
    /// The header as written, without its brackets.
    pub(crate) header: &'a str,
    /// The header as the server compares it.
    pub(crate) key: CompactString,
    pub(crate) category: Category,
    pub(crate) kind: BlockKind,
    /// The line that opens it, from its `{`; `None` if the file ends first.
    pub(crate) open: Option<&'a str>,
    /// The line that closes it, from its `}`; `None` if the file ends first.
    pub(crate) close: Option<&'a str>,
    pub(crate) entries: Vec<Entry<'a>>,
    /// Whether another block of the same header is used in its place.
    pub(crate) is_replaced: bool,
}

impl<'a> Block<'a> {
    /// The header without the word for its kind: `lichLoot` of `[LOOTLIST lichLoot]`.
    pub(crate) fn name(&self) -> &'a str {
        let rest = self.header.split_once(char::is_whitespace).map(|(_, rest)| rest.trim_start());
        self.kind.home().1.and(rest).unwrap_or(self.header)
    }

    /// The words after its `{`, which the server drops and authors use as a title.
    pub(crate) fn title(&self) -> Option<&'a str> {
        Some(self.open?.strip_prefix('{')?.trim()).filter(|title| !title.is_empty())
    }
}

/// One line of a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    /// All of it but its comment.
    pub(crate) line: &'a str,
    /// What comes before the first `=`.
    pub(crate) key: &'a str,
    /// What lies between that and any second `=`. It may be empty.
    pub(crate) value: &'a str,
    /// What follows `//`.
    pub(crate) comment: &'a str,
    /// The key's meaning in the table that NPCs and items share.
    pub(crate) tag: Option<Tag>,
}

impl<'a> Entry<'a> {
    /// Reads a line that is not empty.
    pub(crate) fn new(whole: &'a str) -> Self {
        let (line, comment) = without_comment(whole);
        let end = &line[line.len()..];
        let (key, value) = pair(line).map_or((line, None), |(_, pair)| pair);
        let key = key.trim_ascii_end();
        Self { line, key, value: value.map_or(end, str::trim_ascii), comment, tag: Tag::named(key) }
    }

    /// Everything after the first `=`, with what a second one hides from the server.
    pub(crate) fn whole_value(&self) -> &'a str {
        self.line.split_once('=').map_or("", |(_, value)| value.trim_ascii())
    }
}

/// A line that the server passes over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dropped<'a> {
    pub(crate) line: &'a str,
    pub(crate) why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Why {
    /// It is outside every block. `EOF` is one such line.
    Outside,
    /// It lies between the header of the block at this position and that block's `{`.
    BeforeBrace(usize),
    /// It is too long, so the server reads neither it nor the rest of the file.
    TooLong,
}

enum Line<'a> {
    Header(&'a str),
    Open,
    Close,
    Text,
}

fn classify(line: &str) -> IResult<&str, Line<'_>> {
    let bracketed = preceded(char('['), verify(rest, |inner: &str| inner.ends_with(']')));
    alt((
        map(bracketed, |inner: &str| Line::Header(inner[..inner.len() - 1].trim_ascii())),
        map(char('{'), |_| Line::Open),
        map(char('}'), |_| Line::Close),
    ))
    .parse(line)
}

fn pair(line: &str) -> IResult<&str, (&str, Option<&str>)> {
    let piece = || take_till(|letter| letter == '=');
    (piece(), opt(preceded(char('='), piece()))).parse(line)
}

fn without_comment(line: &str) -> (&str, &str) {
    let bytes = line.as_bytes();
    let start = bytes.windows(2).position(|pair| pair == b"//").unwrap_or(line.len());
    (line[..start].trim_ascii(), line.get(start + 2..).unwrap_or_default().trim_ascii())
}

/// A header or a reference to one, as the server compares it.
pub(crate) fn key_of(header: &str) -> CompactString {
    let mut key = CompactString::new(header);
    if header.contains(|letter: char| letter.is_ascii_whitespace()) {
        let mut after_space = true;
        key.retain(|letter| {
            let is_space = letter.is_ascii_whitespace();
            !(std::mem::replace(&mut after_space, is_space) && is_space)
        });
    }
    key.make_ascii_uppercase();
    key
}

pub(crate) fn is_header(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(']')
}

/// Whether a line inside a block is the header or brace of one that it has swallowed.
pub(crate) fn is_structure(line: &str) -> bool {
    is_header(line) || line.starts_with('{')
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// Splits a file as the server does. Blocks are given their category and kind afterwards.
pub(super) fn lex(text: &str) -> (Vec<Block<'_>>, Vec<Dropped<'_>>) {
    let (mut blocks, mut dropped) = (Vec::<Block<'_>>::new(), Vec::new());
    let mut entries = Vec::new();
    for whole in lines(text) {
        // The file may have been in a code page, with one byte to a letter.
        if whole.len() > LONGEST_LINE && whole.chars().nth(LONGEST_LINE).is_some() {
            dropped.push(Dropped { line: whole, why: Why::TooLong });
            break;
        }
        let (line, _) = without_comment(whole);
        if line.is_empty() {
            continue;
        }
        let position = blocks.len().saturating_sub(1);
        let current = blocks.last_mut().filter(|block| block.close.is_none());
        match (current, classify(line).map_or(Line::Text, |(_, kind)| kind)) {
            (None, Line::Header(header)) => blocks.push(Block {
                line,
                header,
                key: key_of(header),
                category: Category::Npc,
                kind: BlockKind::Other,
                open: None,
                close: None,
                entries: Vec::new(),
                is_replaced: false,
            }),
            (None, _) => dropped.push(Dropped { line, why: Why::Outside }),
            (Some(block @ Block { open: None, .. }), Line::Open) => block.open = Some(line),
            (Some(Block { open: None, .. }), _) => {
                dropped.push(Dropped { line, why: Why::BeforeBrace(position) });
            }
            (Some(block), Line::Close) => {
                block.close = Some(line);
                block.entries = entries.as_slice().into();
                entries.clear();
            }
            (Some(_), _) => entries.push(Entry::new(whole)),
        }
    }
    if let Some(unclosed) = blocks.last_mut().filter(|block| block.close.is_none()) {
        unclosed.entries = entries;
    }
    (blocks, dropped)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(text: &str) -> Vec<String> {
        let entries = |block: &Block<'_>| {
            let pairs = block.entries.iter().map(|entry| format!(" {}:{}", entry.key, entry.value));
            format!("{}{}", block.key, pairs.collect::<String>())
        };
        lex(text).0.iter().map(entries).collect()
    }

    #[test]
    fn comments_titles_and_a_second_equals_sign_are_cut() {
        let text = "EOF\n[ a \t b ] // c\r\n{ title\r\n x = 1 = 2//d\r\nbare\n} rest\n";
        assert_eq!(summary(text), ["A B x:1 bare:"]);
    }

    #[test]
    fn a_header_with_no_brace_takes_the_next_body() {
        assert_eq!(summary("[a]\nx=1\n}\n[b]\n{\ny=2\n}"), ["A y:2"]);
    }

    #[test]
    fn an_unclosed_block_swallows_the_next() {
        assert_eq!(summary("[a]\n{\n[b]\n{\ny=2\n}\n[c]\n{\nz=3"), ["A [b]: {: y:2", "C z:3"]);
    }

    #[test]
    fn an_overlong_line_ends_the_file() {
        let text = format!("[a]\n{{\nx=1\n//{}\ny=2\n}}", "-".repeat(LONGEST_LINE));
        assert_eq!(summary(&text), ["A x:1"]);
    }
}
