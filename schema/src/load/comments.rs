//! The `#` comments of a TOML file, each given to the record and field that it is about.
//!
//! A comment at the end of a line is about that line, and one on its own line is about the next
//! line of TOML. If no field starts there, it is about the record around it.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::fields::fields_of;
use super::typed::Node;
use crate::Comments;

const SCHEMA_LINE: &str = "#:schema";

struct Comment<'a> {
    /// The bytes of the line that it is about.
    line: Range<usize>,
    text: &'a str,
}

/// The comments of each record in a file of `[[kind]]` lists, by where the record starts.
pub(super) fn by_record(text: &str, root: &DeTable<'_>) -> HashMap<usize, Comments> {
    let all = find(text);
    if all.is_empty() {
        return HashMap::default();
    }
    let lists = root.values().filter_map(|list| list.get_ref().as_array());
    let mut records: Vec<&Node<'_>> = lists.flatten().collect();
    records.sort_by_key(|record| record.span().start);
    let owner = |comment: &Comment<'_>| {
        records.partition_point(|record| record.span().start < comment.line.end).saturating_sub(1)
    };
    let runs = all.chunk_by(|a, b| owner(a) == owner(b));
    runs.filter_map(|run| {
        let record = records.get(owner(&run[0]))?;
        Some((record.span().start, attach(run, record)))
    })
    .collect()
}

/// The comments of a file that is one record.
pub(super) fn of_file(text: &str, record: &Node<'_>) -> Comments {
    attach(&find(text), record)
}

fn attach(found: &[Comment<'_>], record: &Node<'_>) -> Comments {
    // The sort is stable, so of the fields that start at one place the outermost comes first.
    let mut fields = fields_of(record);
    fields.sort_by_key(|(_, bytes)| bytes.start);
    let mut comments = Comments::default();
    for Comment { line, text } in found {
        let first = fields.get(fields.partition_point(|(_, bytes)| bytes.start < line.start));
        let on_line = first.filter(|(_, bytes)| bytes.start < line.end);
        comments.add(on_line.map_or_else(CompactString::default, |(path, _)| path.clone()), text);
    }
    comments
}

fn find(text: &str) -> Vec<Comment<'_>> {
    let past_schema_line = usize::from(text.starts_with(SCHEMA_LINE));
    let Some(last_mark) = text.rfind('#').filter(|&at| at >= past_schema_line) else {
        return Vec::new();
    };
    let mut comments = Vec::new();
    let mut waiting = Vec::new();
    let (mut line_start, mut has_code) = (0, false);
    for token in toml_parser::Source::new(text).lex() {
        let bytes = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Whitespace => {}
            TokenKind::Comment => {
                let comment = text.get(bytes).filter(|it| !it.starts_with(SCHEMA_LINE));
                let comment = comment.and_then(|it| it.strip_prefix('#'));
                waiting.extend(comment.map(|it| it.strip_prefix(' ').unwrap_or(it).trim_end()));
            }
            end @ (TokenKind::Newline | TokenKind::Eof) => {
                if has_code || end == TokenKind::Eof {
                    let line = line_start..bytes.end;
                    comments
                        .extend(waiting.drain(..).map(|text| Comment { line: line.clone(), text }));
                }
                if bytes.end > last_mark && waiting.is_empty() {
                    break;
                }
                (line_start, has_code) = (bytes.end, false);
            }
            _ => has_code = true,
        }
    }
    comments
}
