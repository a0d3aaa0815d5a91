//! Between byte offsets and the protocol's lines and columns.

use std::ops::Range;

use lsp_types::{Position, PositionEncodingKind, TextEdit};
use spellwright_schema::{SourceFile, Span};

/// What the editor counts columns in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Columns {
    Utf8,
    Utf16,
    Utf32,
}

impl Columns {
    /// UTF-16, unless the editor offers only others. Its columns hold even in a Windows-1252 file
    /// that the editor will open as Latin-1, where `€` has another length in UTF-8.
    pub(crate) fn chosen_from(offered: &[PositionEncodingKind]) -> Self {
        let mut preferred = [Self::Utf16, Self::Utf32, Self::Utf8].into_iter();
        preferred.find(|it| offered.contains(&it.kind())).unwrap_or(Self::Utf16)
    }

    pub(crate) fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn width(self, letter: char) -> usize {
        match self {
            Self::Utf8 => letter.len_utf8(),
            Self::Utf16 => letter.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    /// A position past the end of its line, or of the file, means that end.
    pub(crate) fn offset(self, file: &SourceFile, position: Position) -> usize {
        let line = file.line_range((position.line as usize).saturating_add(1));
        let mut column = 0;
        let past = file.text[line.clone()].char_indices().find(|&(_, letter)| {
            column += self.width(letter);
            column > position.character as usize
        });
        past.map_or(line.end, |(at, _)| line.start + at)
    }

    pub(crate) fn bytes(self, file: &SourceFile, range: lsp_types::Range) -> Range<usize> {
        let start = self.offset(file, range.start);
        start..self.offset(file, range.end).max(start)
    }

    fn position(self, file: &SourceFile, offset: usize) -> Position {
        let line = file.line_of(offset);
        let before = file.text.get(file.line_range(line).start..offset).unwrap_or_default();
        Position::new(narrow(line - 1), narrow(before.chars().map(|it| self.width(it)).sum()))
    }

    pub(crate) fn range(self, file: &SourceFile, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(file, bytes.start), self.position(file, bytes.end))
    }

    /// A span that is a whole file, or a table's cell, becomes the start of its line.
    pub(crate) fn range_of(self, span: &Span) -> lsp_types::Range {
        let line_start = || span.file().line_range(span.line()).start;
        self.range(span.file(), span.bytes().unwrap_or_else(|| line_start()..line_start()))
    }

    pub(crate) fn edit(self, file: &SourceFile, bytes: Range<usize>, text: &str) -> TextEdit {
        TextEdit::new(self.range(file, bytes), text.into())
    }
}

fn narrow(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
