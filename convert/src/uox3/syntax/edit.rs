//! Changes to a file that leave every other byte as it was.

use std::ops::Range;

use super::{Block, Line, Role, Tree};

/// Text to put in place of some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to replace; empty for an insertion.
    pub bytes: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Tree<'_> {
    /// Gives an entry another value. Its tag's spelling, its spacing and its comment stay.
    pub fn set_value(&self, entry: &Line<'_>, value: &str) -> Edit {
        let (code, (_, old)) = (entry.code(), entry.tag_and_value());
        let text = if code.contains('=') { value.into() } else { format!("={value}") };
        Edit { bytes: self.span(old).start..self.span(code).end, text }
    }

    /// Replaces all of a line but its indentation, comment and line end.
    pub fn set_code(&self, line: &Line<'_>, code: &str) -> Edit {
        Edit { bytes: self.span(line.code()), text: code.into() }
    }

    /// Removes a line. If it has a comment, that stays.
    pub fn remove_line(&self, line: &Line<'_>) -> Edit {
        let removed = if line.comment().is_some() { line.code() } else { line.whole() };
        Edit { bytes: self.span(removed), text: String::new() }
    }

    /// Adds lines below one, with the file's own line ends.
    pub fn insert_after<'t>(
        &self,
        line: &Line<'_>,
        new: impl IntoIterator<Item = &'t str>,
    ) -> Edit {
        let (end, ending) = (self.span(line.text()).end, self.line_ending());
        Edit { bytes: end..end, text: new.into_iter().flat_map(|new| [ending, new]).collect() }
    }

    /// Adds a line above the one at a position in [`Tree::lines`], or at the end of the file.
    pub fn insert_at(&self, position: usize, new: &str) -> Edit {
        let ending = self.line_ending();
        let next = self.lines().get(position);
        let start = next.map_or(self.text.len(), |line| self.span(line.whole()).start);
        let follows_line_end = start == 0 || self.text[..start].ends_with(['\n', '\r']);
        let text = if follows_line_end { [new, ending] } else { [ending, new] }.concat();
        Edit { bytes: start..start, text }
    }

    /// Whether the server would read a block that is added at the end as a block of its own.
    pub fn can_append(&self) -> bool {
        let is_read = |line: &Line<'_>| !matches!(line.role(), Role::TooLong | Role::Unread);
        self.blocks().last().is_none_or(|block| block.close.is_some())
            && self.lines().last().is_none_or(is_read)
    }

    /// Adds the lines of a block after an empty line, at the end of the file but above its `EOF`.
    pub fn append_block<'t>(&self, new: impl IntoIterator<Item = &'t str>) -> Edit {
        let mut filled = self.lines().iter().filter(|line| !line.text().trim_ascii().is_empty());
        let is_eof = |line: &Line<'_>| {
            line.role() == Role::Outside && line.code().eq_ignore_ascii_case("EOF")
        };
        match filled.rfind(|line| !is_eof(line)) {
            Some(last) => self.insert_after(last, std::iter::once("").chain(new)),
            None => {
                let text = new.into_iter().flat_map(|new| [new, self.line_ending()]).collect();
                Edit { bytes: 0..0, text }
            }
        }
    }

    /// Removes a block from its header to its `}`, with an empty line after it.
    pub fn remove_block(&self, block: &Block) -> Edit {
        let mut extent = self.extent(block);
        let after = self.lines().get(extent.end);
        extent.end += usize::from(after.is_some_and(|line| line.text().trim_ascii().is_empty()));
        let lines = self.lines().get(extent).unwrap_or_default();
        let start = lines.first().map_or(0, |line| self.span(line.whole()).start);
        let end = lines.last().map_or(0, |line| self.span(line.whole()).end);
        Edit { bytes: start..end, text: String::new() }
    }

    /// The text with the edits made, or `None` if two overlap or one is not of this file.
    /// Insertions at one place keep their order.
    pub fn print_with(&self, mut edits: Vec<Edit>) -> Option<String> {
        edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
        let (mut printed, mut copied) = (String::with_capacity(self.text.len()), 0);
        for Edit { bytes, text } in &edits {
            printed.extend([self.text.get(copied..bytes.start)?, text]);
            copied = bytes.end;
        }
        Some(printed + self.text.get(copied..)?)
    }

    /// The line end of its first line, or a line feed.
    pub fn line_ending(&self) -> &str {
        self.lines().first().map(Line::ending).filter(|end| !end.is_empty()).unwrap_or("\n")
    }
}
