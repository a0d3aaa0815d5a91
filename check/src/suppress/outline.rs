//! Where a file's comments, code and blocks are.

use std::ops::{Range, RangeInclusive};

use spellwright_convert::dfn::{Role, Tree};
use spellwright_schema::SourceFile;
use toml_parser::lexer::TokenKind;

use super::MARK;

/// As much of a file's structure as decides which lines a comment applies to.
#[derive(Default)]
pub(super) struct Outline {
    /// The bytes of each comment, after its `//` or `#`.
    pub(super) comments: Vec<Range<usize>>,
    /// The lines that hold more than a comment, in order.
    code_lines: Vec<usize>,
    /// The lines on which a block or a record starts, in order.
    header_lines: Vec<usize>,
}

impl Outline {
    /// `None` for a format that has no suppression comments.
    pub(super) fn of(file: &SourceFile) -> Option<Self> {
        match file.path.extension()?.to_ascii_lowercase().to_str()? {
            "toml" => Some(Self::of_toml(file)),
            "dfn" => Some(Self::of_dfn(file)),
            _ => None,
        }
    }

    fn of_dfn(file: &SourceFile) -> Self {
        let (tree, mut outline) = (Tree::parse(&file.text), Self::default());
        for (line, number) in tree.lines().iter().zip(1..) {
            if let Some(comment) = line.comment() {
                // A suppression may follow a remark, as in `NAME=#//an orc // spellwright: …`.
                let opener = comment.find(MARK).and_then(|mark| comment[..mark].rfind("//"));
                outline.comments.push(tree.span(&comment[opener.map_or(0, |at| at + 2)..]));
            }
            let has_code = !line.code().is_empty() || line.role() == Role::TooLong;
            outline.code_lines.extend(has_code.then_some(number));
            outline.header_lines.extend(line.code().starts_with('[').then_some(number));
        }
        outline
    }

    fn of_toml(file: &SourceFile) -> Self {
        let mut outline = Self::default();
        let mut open_brackets = 0_usize;
        for token in toml_parser::Source::new(&file.text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            let line = file.line_of(start);
            let starts_line = outline.code_lines.last() != Some(&line);
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Newline | TokenKind::Eof => continue,
                TokenKind::Comment => {
                    outline.comments.push(start + 1..end);
                    continue;
                }
                TokenKind::LeftSquareBracket => {
                    // A dotted header such as `[[spell.effect]]` is part of the record above it.
                    let name = || file.text[start..].split([']', '\n']).next().unwrap_or_default();
                    if starts_line && open_brackets == 0 && !name().contains('.') {
                        outline.header_lines.push(line);
                    }
                    open_brackets += 1;
                }
                TokenKind::RightSquareBracket => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            outline.code_lines.extend(starts_line.then_some(line));
        }
        outline
    }

    /// The comment's own line if that holds code, else the next line that does.
    pub(super) fn line_meant_by(&self, comment_line: usize) -> RangeInclusive<usize> {
        let next = self.code_lines.partition_point(|&line| line < comment_line);
        let line = self.code_lines.get(next).copied().unwrap_or(comment_line);
        line..=line
    }

    /// The lines of the block or record that a comment is in, or stands just above.
    pub(super) fn block_meant_by(&self, comment_line: usize) -> RangeInclusive<usize> {
        let line = *self.line_meant_by(comment_line).start();
        let headers = &self.header_lines;
        let (before, after) = headers.split_at(headers.partition_point(|&header| header <= line));
        *before.last().unwrap_or(&1)..=after.first().map_or(usize::MAX, |next| next - 1)
    }
}
