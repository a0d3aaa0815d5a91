//! Comments, and what each is about.

use std::ops::Range;

use super::Tree;

/// A `//` comment. Lines are positions in [`Tree::lines`], so they count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment<'a> {
    /// Its text after `//`, trimmed.
    pub text: &'a str,
    /// Where that text is in the file.
    pub bytes: Range<usize>,
    /// The line that it is on.
    pub line: usize,
    /// The line that it is about: its own if that has code, else the next that has.
    pub subject: usize,
    /// The lines from the header at or above its subject down to the next header. Headers that
    /// the server misses, for want of a brace, count too.
    pub block: Range<usize>,
}

impl<'a> Tree<'a> {
    /// Every comment, in order.
    pub fn comments(&self) -> Vec<Comment<'a>> {
        let lines = || self.lines().iter().enumerate();
        let positions = |wanted: fn(&str) -> bool| -> Vec<usize> {
            lines().filter(|(_, line)| wanted(line.code())).map(|(at, _)| at).collect()
        };
        let with_code = positions(|code| !code.is_empty());
        let headers = positions(|code| code.starts_with('['));
        let comment = |line: usize, text: &'a str| {
            let subject = with_code.get(with_code.partition_point(|&at| at < line));
            let subject = subject.copied().unwrap_or(line);
            let (above, below) = headers.split_at(headers.partition_point(|&at| at <= subject));
            let end = below.first().copied().unwrap_or(self.lines().len());
            let block = above.last().copied().unwrap_or(0)..end;
            Comment { text, bytes: self.span(text), line, subject, block }
        };
        lines().filter_map(|(at, line)| Some(comment(at, line.comment()?))).collect()
    }
}
