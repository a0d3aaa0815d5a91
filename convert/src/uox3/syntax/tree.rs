//! Splitting a file into lines and blocks, as the server does.

use std::fmt;
use std::ops::Range;

use super::{Line, Role, is_header};

/// A parsed file. Printing it gives the text back, whatever the text was.
#[derive(Debug)]
pub struct Tree<'a> {
    pub(super) text: &'a str,
    pub(super) lines: Vec<Line<'a>>,
    pub(super) blocks: Vec<Block>,
}

/// A header and its braces, as positions in [`Tree::lines`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The header's line.
    pub header: usize,
    /// The line of its `{`, unless the file ends first.
    pub open: Option<usize>,
    /// The line of its `}`, unless the file ends first.
    pub close: Option<usize>,
    /// The line after its last.
    pub(super) end: usize,
}

impl<'a> Tree<'a> {
    /// Parses any text. Broken syntax shows in the roles of the lines.
    pub fn parse(text: &'a str) -> Self {
        let mut lines = Vec::with_capacity(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
        let (mut blocks, mut has_stopped) = (Vec::new(), false);
        for mut line in split_lines(text).map(Line::new) {
            match line.role {
                _ if has_stopped => line.role = Role::Unread,
                Role::TooLong => has_stopped = true,
                Role::Blank => {}
                _ => line.role = place_line(line.code(), lines.len(), &mut blocks),
            }
            lines.push(line);
        }
        if let Some(unclosed) = blocks.last_mut().filter(|block| block.close.is_none()) {
            unclosed.end = lines.len();
        }
        Self { text, lines, blocks }
    }

    /// Every line, in order.
    pub fn lines(&self) -> &[Line<'a>] {
        &self.lines
    }

    /// Every block, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// A block's header without its brackets.
    pub fn header(&self, block: &Block) -> &'a str {
        let code = self.lines.get(block.header).map_or("", Line::code);
        // In a repaired tree it may lack a bracket, or have text after it.
        let code = code.strip_prefix('[').unwrap_or(code);
        code.rsplit_once(']').map_or(code, |(header, _)| header).trim_ascii()
    }

    /// The positions of a block's lines, from its header to its `}` or the end of the file.
    pub fn extent(&self, block: &Block) -> Range<usize> {
        block.header..block.end
    }

    /// A block's entries, each with its position in [`Self::lines`].
    pub fn entries(&self, block: &Block) -> impl Iterator<Item = (usize, &Line<'a>)> {
        let lines = self.lines.get(self.extent(block)).unwrap_or_default();
        (block.header..).zip(lines).filter(|(_, line)| line.role == Role::Entry)
    }

    /// The bytes of the file that a slice of its text covers.
    pub fn span(&self, slice: &str) -> Range<usize> {
        span_in(self.text, slice)
    }

    /// The line that holds a byte offset.
    pub fn line_at(&self, offset: usize) -> Option<&Line<'a>> {
        self.lines.get(self.lines.partition_point(|line| self.span(line.whole()).end <= offset))
    }
}

impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| f.write_str(line.whole()))
    }
}

/// The bytes of `text` that a slice of it covers.
pub(crate) fn span_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    start..start.saturating_add(slice.len())
}

/// The role of a line that has code, given the blocks so far, which it may extend.
fn place_line(code: &str, position: usize, blocks: &mut Vec<Block>) -> Role {
    match blocks.last_mut().filter(|block| block.close.is_none()) {
        None if is_header(code) => {
            blocks.push(Block { header: position, open: None, close: None, end: position });
            Role::Header
        }
        None => Role::Outside,
        Some(Block { open: open @ None, .. }) if code.starts_with('{') => {
            *open = Some(position);
            Role::Open
        }
        Some(Block { open: None, .. }) => Role::BeforeBrace,
        Some(block) if code.starts_with('}') => {
            (block.close, block.end) = (Some(position), position + 1);
            Role::Close
        }
        Some(_) => Role::Entry,
    }
}

/// Each line with its ending: LF, CRLF or a lone CR.
fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
    let ends = breaks.map(|at| at + 1).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end)..end])
        .filter(|line| !line.is_empty())
}
