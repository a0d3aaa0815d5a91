//! Changing the records of one TOML file, and leaving its comments, layout and other keys alone.

use std::collections::VecDeque;

use foldhash::HashMap;
use spellwright_schema::{InputError, SourceFile, Value};
use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Item, Table};

use super::editor::{Editor, inline_value, raw};
use super::plan::{Base, Change};
use crate::moongate::write::record::{self, RootRecord};

/// The text of a file after the changes. New records go at its end.
pub(super) fn apply(file: &SourceFile, changes: &[Change<'_>]) -> Result<String, InputError> {
    let refuse = |why: &str| {
        InputError::Unusable(format!("{} cannot be edited: {why}", file.path.display()))
    };
    if file.encoding != encoding_rs::UTF_8 && !file.text.is_ascii() {
        return Err(refuse("it is not UTF-8"));
    }
    let mut document: DocumentMut =
        file.text.parse().map_err(|error: toml_edit::TomlError| refuse(error.message()))?;
    let starts = record_starts(&file.text);
    let position = |record: &RootRecord| {
        let (start, starts) =
            (record.source.as_ref()?.bytes()?.start, starts.get(record.kind.table()?)?);
        starts.partition_point(|it| *it <= start).checked_sub(1)
    };
    let (mut removed, mut added) = (Vec::new(), String::new());
    for change in changes {
        match change {
            Change::Edit { had, wanted, base } => {
                edit_record(&mut document, position(had), had, wanted, *base)
            }
            Change::Remove(had) => removed.extend(had.kind.table().zip(position(had))),
            Change::Add(kind, _) if kind.table().is_none() && !document.is_empty() => {
                return Err(refuse("it holds another craft than the one that belongs there"));
            }
            Change::Add(kind, fields) => match kind
                .table()
                .and_then(|it| document.get_mut(it)?.as_array_mut())
            {
                Some(inline) => inline.push_formatted(inline_value(&Value::Table(fields.clone()))),
                None => record::write(*kind, fields, &mut added),
            },
        }
    }
    removed.sort_unstable();
    removed.into_iter().rev().for_each(|(table, at)| remove_record(&mut document, table, at));

    let mut text = document.to_string();
    if !added.is_empty() && !text.is_empty() {
        text.push_str(if text.ends_with('\n') { "\n" } else { "\n\n" });
    }
    text.push_str(&added);
    Ok(with_line_ends_of(&file.text, &text))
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

fn remove_record(document: &mut DocumentMut, table: &str, at: usize) {
    let Some(list) = document.get_mut(table) else { return };
    let Some(records) = list.as_array_of_tables_mut().filter(|it| at < it.len()) else {
        if let Some(inline) = list.as_array_mut().filter(|it| at < it.len()) {
            inline.remove(at);
        }
        return;
    };
    // A comment that an empty line sets apart from the record is about the file.
    let above =
        records.get(at).map(|it| raw(it.decor().prefix()).replace('\r', "")).unwrap_or_default();
    let apart = above.rfind("\n\n").map_or("", |end| &above[..=end]);
    records.remove(at);
    if !apart.contains('#') {
        return;
    }
    match records.get_mut(at).map(Table::decor_mut) {
        Some(next) => next.set_prefix(format!("{apart}{}", raw(next.prefix()))),
        None => document.set_trailing(format!("{apart}{}", raw(Some(document.trailing())))),
    }
}

fn edit_record(
    document: &mut DocumentMut,
    at: Option<usize>,
    had: &RootRecord,
    wanted: &RootRecord,
    base: Base<'_>,
) {
    let mut editor = Editor { merges_tables: wanted.merges_tables(), ..Editor::default() };
    let Some(name) = had.kind.table() else {
        editor.table(document.as_table_mut(), &had.fields, &wanted.fields, None);
        return document.set_trailing(format!(
            "{}{}",
            raw(Some(document.trailing())),
            editor.comments
        ));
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
    if !editor.comments.is_empty() {
        decor.set_prefix(format!("{}{}", raw(decor.prefix()), editor.comments));
    }
}
