//! Writing a record's lines from its kind's table.

use spellwright_schema::Stored;

use super::{Context, Field, IGNORED, Line, RecordWriter, TagValue, Tagged, was_read_from_uox3};
use crate::uox3::server::Tag;

/// The lines between a block's braces.
#[derive(Default)]
pub(in crate::uox3) struct BlockText(pub(in crate::uox3) String);

impl BlockText {
    /// Adds a line. One that would close the block is left out, and a line break becomes a space.
    pub(in crate::uox3) fn line(&mut self, text: &str) {
        let text = text.replace(['\n', '\r'], " ");
        if !text.trim_start().starts_with('}') && !text.trim().is_empty() {
            self.0.extend([text.trim(), "\n"]);
        }
    }

    pub(in crate::uox3) fn tag(&mut self, tag: &str, value: &str) {
        if value.is_empty() { self.line(tag) } else { self.line(&format!("{tag}={value}")) }
    }
}

/// Writes a record's own fields, with all that it keeps but the `legacy` keys that `skip` names.
pub(in crate::uox3) fn write_fields<T: Tagged>(
    record: &T,
    skip: impl Fn(&str) -> bool,
    context: Context<'_>,
    text: &mut BlockText,
) {
    write_rows(record, |key| !skip(key), |_| true, context, text);
}

/// Writes some of a record: the rows of its table that `wants_row` names, and the `legacy` keys
/// without a row that `wants_kept` does.
pub(in crate::uox3) fn write_rows<T: Tagged>(
    record: &T,
    wants_kept: impl Fn(&str) -> bool,
    wants_row: impl Fn(&str) -> bool,
    context: Context<'_>,
    text: &mut BlockText,
) {
    let table = T::table();
    // First, so that they have as little to act on as they had.
    if wants_row(IGNORED) {
        record.legacy().get(IGNORED).iter().for_each(|line| text.line(line));
    }
    for (tag, field) in table.written().filter(|(tag, _)| wants_row(tag.name.0)) {
        for (name, value) in lines_of_row(record, tag, field, context) {
            if tag.is_whole_line { text.line(&value) } else { text.tag(name.0, &value) }
        }
    }
    let has_row = |key: &str| {
        let tag = table.tags.named(key).filter(|tag| tag.name.0 == key);
        // The row of a list's lines has a name too, but no line of a file is looked up by it.
        tag.and_then(|tag| table.field(tag)).is_some_and(Field::is_written)
            || table.written().any(|(tag, _)| tag.is_whole_line && tag.name.0 == key)
    };
    for (key, value) in record.legacy().iter() {
        if key != IGNORED && wants_kept(key) && !has_row(key) {
            text.tag(key, value);
        }
    }
}

/// The lines of one row: those that `legacy` keeps while they still give what the fields hold;
/// else the fields' own, with the kept ones that never had an effect.
fn lines_of_row<T: Tagged>(
    record: &T,
    tag: &Tag,
    field: &Field<T>,
    context: Context<'_>,
) -> Vec<Line> {
    let name = tag.name_in(context.conventions);
    let (mut own, kept) = (field.lines(record, name, context), record.legacy().get(tag.name.0));
    if kept.is_empty() || field.writes_kept_text {
        return own;
    }
    let (mut replayed, mut idle) = (T::default(), Vec::new());
    for raw in kept {
        let mut value = TagValue::of_kept(raw, &tag.value, context);
        if !value.is_readable() || field.apply(&mut replayed, &mut value).is_none() {
            idle.push((name, raw.clone()));
        }
    }
    if field.lines(&replayed, name, context) == own {
        return kept.iter().map(|raw| (name, raw.clone())).collect();
    }
    own.extend(idle);
    own
}

/// Writes a record that its table says all about. What it keeps from another format than UOX3 is
/// left out.
pub(in crate::uox3) fn write_record<T: Tagged + Stored>(
    record: &T,
    context: Context<'_>,
    text: &mut BlockText,
) {
    let is_foreign = !was_read_from_uox3(record);
    write_fields(record, |_| is_foreign, context, text);
}

/// The writer of such records.
pub(in crate::uox3) fn table_writer<'a, T: Tagged + Stored>(
    records: &'a [T],
    context: Context<'a>,
) -> RecordWriter<'a> {
    Box::new(move |at, text| write_record(&records[at], context, text))
}
