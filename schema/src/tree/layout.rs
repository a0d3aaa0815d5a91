//! The one layout of a pack's TOML: short things inline, long things spread out.

use std::fmt::{self, Display, Write};

use compact_str::CompactString;
use toml_writer::{TomlStringBuilder, TomlWrite};

use super::{CommentTree, Value};

const WIDTH: usize = 100;
const INDENT: &str = "  ";

/// A list under this key is always written as `[[…]]` sections, however short.
const EFFECT: &str = "effect";

/// A value on one line, as TOML.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_inline(f, self)
    }
}

fn write_inline(out: &mut impl Write, value: &Value) -> fmt::Result {
    match value {
        Value::Bool(value) => out.write_str(if *value { "true" } else { "false" }),
        Value::Number(number) => write!(out, "{number}"),
        Value::Numbered(_, number) => write!(out, "{number}"),
        Value::Hex(number) => write!(out, "0x{number:04X}"),
        Value::Text(text) | Value::Id(_, text) | Value::Formula(text) if is_plain(text) => {
            ["\"", text, "\""].into_iter().try_for_each(|part| out.write_str(part))
        }
        Value::Text(text) | Value::Id(_, text) | Value::Formula(text) => {
            let text = TomlStringBuilder::new(text);
            out.value(text.as_basic_pretty().or(text.as_literal()).unwrap_or(text.as_basic()))
        }
        Value::Range(ends) if ends[0] == ends[1] => write_inline(out, &ends[0]),
        Value::Range(ends) | Value::Window(ends) => {
            let [low, high] = [&ends[0], &ends[1]].map(Value::to_string);
            write!(out, "\"{}..{}\"", low.trim_matches('"'), high.trim_matches('"'))
        }
        Value::List(items) => {
            out.write_char('[')?;
            for (index, item) in items.iter().enumerate() {
                out.write_str(if index == 0 { "" } else { ", " })?;
                write_inline(out, item)?;
            }
            out.write_char(']')
        }
        Value::Table(fields) if fields.is_empty() => out.write_str("{}"),
        Value::Table(fields) => {
            for (index, (key, value)) in fields.iter().enumerate() {
                out.write_str(if index == 0 { "{ " } else { ", " })?;
                out.key(key.as_str())?;
                out.write_str(" = ")?;
                write_inline(out, value)?;
            }
            out.write_str(" }")
        }
    }
}

/// Whether a text needs only quotes around it. With no early exit, the loop is vectorised.
fn is_plain(text: &str) -> bool {
    let is_special = |byte: u8| byte.is_ascii_control() | (byte == b'"') | (byte == b'\\');
    !text.bytes().fold(false, |found, byte| found | is_special(byte))
}

/// A sink that refuses to pass the line width, so that a huge value is not written to be measured.
struct Line<'a> {
    out: &'a mut String,
    room: usize,
}

impl Write for Line<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.room = self.room.checked_sub(text.len()).ok_or(fmt::Error)?;
        self.out.write_str(text)
    }
}

/// Appends `value` if it fits in `room` bytes; otherwise leaves `out` as it was.
fn try_inline(out: &mut String, value: &Value, room: usize) -> bool {
    let start = out.len();
    let is_long = |(_, field): &(_, Value)| matches!(field, Value::Text(text) if text.len() > room);
    let fits =
        !value.fields().iter().any(is_long) && write_inline(&mut Line { out, room }, value).is_ok();
    if !fits {
        out.truncate(start);
    }
    fits
}

fn has_effects(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(has_effects),
        _ => value
            .fields()
            .iter()
            .any(|(key, value)| is_effect_list(key, value) || has_effects(value)),
    }
}

fn is_table_list(value: &Value) -> bool {
    matches!(value, Value::List(items) if !items.is_empty() && items.iter().all(|item| matches!(item, Value::Table(_))))
}

fn is_effect_list(key: &str, value: &Value) -> bool {
    key == EFFECT && is_table_list(value)
}

/// Writes `key = value`, or writes nothing and returns false if the value needs a section.
fn write_pair(out: &mut String, key: &str, value: &Value, comments: &CommentTree<'_>) -> bool {
    if is_effect_list(key, value) || has_effects(value) {
        return false;
    }
    let start = out.len();
    comments.write_own(out, "");
    let line_start = out.len();
    let _ = out.key(key);
    out.push_str(" = ");
    let room = WIDTH.saturating_sub(out.len() - line_start);
    let written = match value {
        Value::Table(_) => !comments.has_inner() && try_inline(out, value, room),
        Value::List(items) => {
            (!comments.has_inner() && try_inline(out, value, room))
                || write_spread(out, items, is_table_list(value), comments)
        }
        Value::Text(text) if text.contains('\n') && !text.contains('\r') => {
            out.value(TomlStringBuilder::new(text).as_default()).is_ok()
        }
        _ => write_inline(out, value).is_ok(),
    };
    if written {
        out.push('\n');
    } else {
        out.truncate(start);
    }
    written
}

/// Writes a list over several lines: a table or list a line, and smaller things filling each.
fn write_spread(
    out: &mut String,
    items: &[Value],
    can_be_sections: bool,
    comments: &CommentTree<'_>,
) -> bool {
    let room = WIDTH - INDENT.len() - 1;
    out.push('[');
    let mut line_start = None;
    for (position, item) in items.iter().enumerate() {
        let comments = comments.child(position);
        let alone = matches!(item, Value::List(_) | Value::Table(_)) || !comments.is_empty();
        let left =
            line_start.filter(|_| !alone).map_or(0, |start| room.saturating_sub(out.len() - start));
        out.push(' ');
        if !try_inline(out, item, left) {
            out.pop();
            out.push('\n');
            comments.write_all(out, INDENT);
            line_start = Some(out.len()).filter(|_| comments.is_empty());
            out.push_str(INDENT);
            if !can_be_sections {
                let _ = write_inline(out, item);
            } else if !try_inline(out, item, room) {
                return false;
            }
        }
        out.push(',');
    }
    out.push_str("\n]");
    true
}

/// Opens `[a.b]`, or `[[a.b]]` for one of a list, after an empty line and any comments.
pub(crate) fn write_header(
    out: &mut String,
    path: &[&str],
    in_list: bool,
    comments: &[&CommentTree<'_>],
) {
    out.push('\n');
    comments.iter().for_each(|comments| comments.write_own(out, ""));
    out.push_str(if in_list { "[[" } else { "[" });
    for (index, key) in path.iter().enumerate() {
        out.push_str(if index == 0 { "" } else { "." });
        let _ = out.key(*key);
    }
    out.push_str(if in_list { "]]\n" } else { "]\n" });
}

/// Writes the fields of the table at `path`: its pairs, then its sections.
pub(crate) fn write_entries<'a>(
    out: &mut String,
    path: &mut Vec<&'a str>,
    fields: &'a [(CompactString, Value)],
    comments: &CommentTree<'_>,
) {
    let fields =
        fields.iter().enumerate().map(|(at, (key, value))| (key, value, comments.child(at)));
    let sections: Vec<_> =
        fields.filter(|(key, value, comments)| !write_pair(out, key, value, comments)).collect();
    for (key, value, comments) in sections {
        path.push(key);
        if let Value::List(tables) = value {
            for (position, table) in tables.iter().enumerate() {
                let on_list = if position == 0 { comments } else { CommentTree::EMPTY };
                let on_entry = comments.child(position);
                write_header(out, path, true, &[on_list, on_entry]);
                write_entries(out, path, table.fields(), on_entry);
            }
        } else {
            write_header(out, path, false, &[comments]);
            write_entries(out, path, value.fields(), comments);
        }
        path.pop();
    }
}
