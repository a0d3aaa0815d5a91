//! Changing the records of one TOML file, and leaving its comments, layout and other keys alone.

use std::collections::VecDeque;

use foldhash::HashMap;
use spellwright_schema::{InputError, SourceFile, Span, Value};
use toml::de::{DeTable, DeValue};
use toml_edit::visit::Visit;
use toml_edit::{DocumentMut, Item, Table};

use super::editor::{Editor, inline_value, raw, section};
use super::plan::{Base, Change};
use super::salvage::Salvage;
use crate::moongate::layout::RootKind;
use crate::moongate::write::Lost;
use crate::moongate::write::record::{self, Field, RootRecord};

/// The text of a file after the changes, and the unknown keys that became comments.
/// `unknown_keys` are the places of all that it has.
pub(super) fn apply(
    file: &SourceFile,
    changes: &[Change<'_>],
    unknown_keys: &[&Span],
) -> Result<(String, Vec<Lost>), InputError> {
    let refuse = |why: &str| {
        InputError::Unusable(format!("{} cannot be edited: {why}", file.path.display()))
    };
    if file.encoding != encoding_rs::UTF_8 && !file.text.is_ascii() {
        return Err(refuse("it is not UTF-8"));
    }
    let mut document: DocumentMut =
        file.text.parse().map_err(|error: toml_edit::TomlError| refuse(error.message()))?;
    let starts = record_starts(&file.text);
    let position_of = |kind: RootKind, place: &Span| {
        let start = place.bytes()?.start;
        starts.get(kind.table()?)?.partition_point(|it| *it <= start).checked_sub(1)
    };
    let position = |record: &RootRecord| position_of(record.kind, record.source.as_ref()?);
    // A file holds one kind. A craft is a whole file, so it has no position.
    let mut unknown: HashMap<Option<usize>, Vec<String>> = HashMap::default();
    if let Some((kind, _)) = RootKind::of_path(&file.name) {
        for place in unknown_keys {
            let key = place.bytes().and_then(|bytes| file.text.get(bytes)?.parse().ok());
            let names = unknown.entry(position_of(kind, place)).or_default();
            names.extend(key.map(|key: toml_edit::Key| key.get().to_owned()));
        }
    }
    let salvage_for = |record: &RootRecord| {
        Salvage::new(unknown.get(&position(record)).map_or(&[], Vec::as_slice))
    };
    let mut lost = Vec::new();
    let mut report = |record: &RootRecord, entries: Vec<String>| {
        lost.extend(entries.into_iter().map(|entry| Lost::unknown_key(record, &entry)));
    };
    // Removals and insertions shift the later records, so they come last, from the end backwards.
    let mut shifts: Vec<(&str, usize, Option<&[Field]>)> = Vec::new();
    let mut added = String::new();
    for change in changes {
        match change {
            Change::Edit { had, wanted, base } => {
                let merges_tables = wanted.merges_tables();
                let mut editor =
                    Editor { merges_tables, is_inline: false, salvage: salvage_for(had) };
                edit_record(&mut editor, &mut document, position(had), had, wanted, *base);
                report(had, editor.salvage.entries);
            }
            Change::Remove(had) => {
                let Some((table, at)) = had.kind.table().zip(position(had)) else { continue };
                shifts.push((table, at, None));
                // Taming goes with its mobile's change, though nobody asked for a record to go.
                if had.kind == RootKind::Taming {
                    let mut salvage = salvage_for(had);
                    document
                        .get(table)
                        .and_then(|it| it.get(at))
                        .into_iter()
                        .for_each(|it| salvage.visit_item(it));
                    append_comments(&mut document, &salvage.comments);
                    report(had, salvage.entries);
                }
            }
            Change::Insert { before, fields } => {
                let place = before.kind.table().zip(position(before));
                shifts.extend(place.map(|(table, at)| (table, at, Some(*fields))));
            }
            Change::Add(kind, _) if kind.table().is_none() && !document.is_empty() => {
                return Err(refuse("it holds another craft than the one that belongs there"));
            }
            Change::Add(kind, fields) => {
                match kind.table().and_then(|it| document.get_mut(it)?.as_array_mut()) {
                    Some(inline) => {
                        let fields = fields.iter().map(|field| field.as_ref().clone()).collect();
                        inline.push_formatted(inline_value(&Value::Table(fields)));
                    }
                    None => record::write(*kind, fields, &mut added),
                }
            }
        }
    }
    shifts.sort_by_key(|&(_, at, _)| at);
    for (table, at, inserted) in shifts.into_iter().rev() {
        match inserted {
            Some(fields) => insert_record(&mut document, table, at, fields),
            None => remove_record(&mut document, table, at),
        }
    }

    let mut text = document.to_string();
    if !added.is_empty() && !text.is_empty() {
        text.push_str(if text.ends_with('\n') { "\n" } else { "\n\n" });
    }
    text.push_str(&added);
    Ok((with_line_ends_of(&file.text, &text), lost))
}

fn append_comments(document: &mut DocumentMut, comments: &str) {
    document.set_trailing(format!("{}{comments}", raw(Some(document.trailing()))));
}

/// Gives each line the ending that it had, and a new line that of the file's first.
fn with_line_ends_of(old: &str, new: &str) -> String {
    if !old.contains('\r') {
        return new.into();
    }
    let ending = |line: &str| if line.ends_with("\r\n") { "\r\n" } else { "\n" };
    let mut endings: HashMap<&str, VecDeque<&str>> = HashMap::default();
    for (bare, whole) in
        old.lines().zip(old.split_inclusive('\n')).filter(|(_, whole)| whole.ends_with('\n'))
    {
        endings.entry(bare).or_default().push_back(ending(whole));
    }
    let usual = old.split_inclusive('\n').next().map_or("\n", ending);
    new.lines()
        .flat_map(|line| {
            [line, endings.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(usual)]
        })
        .collect()
}

/// Where each record starts, by the name of its table.
fn record_starts(text: &str) -> HashMap<String, Vec<usize>> {
    let lists = DeTable::parse_recoverable(text).0.into_inner().into_iter();
    let starts = lists.filter_map(|(key, list)| match list.into_inner() {
        DeValue::Array(records) => {
            Some((key.into_inner().into(), records.iter().map(|it| it.span().start).collect()))
        }
        _ => None,
    });
    starts.collect()
}

/// Splits the text above a record at its last empty line. The first part is about the file, and
/// the second about the record.
fn split_heading(record: &Table) -> (String, String) {
    let mut apart = raw(record.decor().prefix()).replace('\r', "");
    let own = apart.split_off(apart.rfind("\n\n").map_or(0, |end| end + 1));
    (apart, own)
}

fn insert_record(document: &mut DocumentMut, table: &str, at: usize, fields: &[Field]) {
    match document.get_mut(table) {
        Some(Item::ArrayOfTables(records)) => {
            let Some(next) = records.get_mut(at) else { return };
            let mut new = section(fields);
            new.set_position(next.position());
            if at == 0 {
                let (apart, own) = split_heading(next);
                next.decor_mut().set_prefix(format!("\n{}", own.trim_start_matches('\n')));
                new.decor_mut().set_prefix(if apart.is_empty() { apart } else { apart + "\n" });
            }
            records.insert(at, new);
        }
        Some(Item::Value(toml_edit::Value::Array(records))) if at < records.len() => {
            records.insert(at, inline_value(&Value::Table(fields.to_vec())));
        }
        _ => {}
    }
}

fn remove_record(document: &mut DocumentMut, table: &str, at: usize) {
    let Some(list) = document.get_mut(table) else { return };
    let Some(records) = list.as_array_of_tables_mut().filter(|it| at < it.len()) else {
        if let Some(inline) = list.as_array_mut().filter(|it| at < it.len()) {
            inline.remove(at);
        }
        return;
    };
    let (apart, _) = split_heading(&records.remove(at));
    if !apart.contains('#') {
        return;
    }
    match records.get_mut(at).map(Table::decor_mut) {
        Some(next) => next.set_prefix(format!("{apart}{}", raw(next.prefix()))),
        None => document.set_trailing(format!("{apart}{}", raw(Some(document.trailing())))),
    }
}

fn edit_record(
    editor: &mut Editor<'_>,
    document: &mut DocumentMut,
    at: Option<usize>,
    had: &RootRecord,
    wanted: &RootRecord,
    base: Base<'_>,
) {
    let Some(name) = had.kind.table() else {
        editor.table(document.as_table_mut(), &had.fields, &wanted.fields, None);
        return append_comments(document, &editor.salvage.comments);
    };
    let Some(item) = at.and_then(|at| document.get_mut(name)?.get_mut(at)) else { return };
    editor.is_inline = item.is_inline_table();
    let Some(table) = item.as_table_like_mut() else { return };
    let inherited = match base {
        Base::None => None,
        Base::Kept(fields) => Some(fields),
        Base::Dropped => {
            editor.remove(table, "base_id");
            Some(&[][..])
        }
    };
    editor.table(table, &had.fields, &wanted.fields, inherited);
    let decor = match item {
        Item::Table(table) => table.decor_mut(),
        Item::Value(value) => value.decor_mut(),
        _ => return,
    };
    if !editor.salvage.comments.is_empty() {
        decor.set_prefix(format!("{}{}", raw(decor.prefix()), editor.salvage.comments));
    }
}
