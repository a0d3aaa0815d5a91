//! The fields in which two forms of one record differ.

use foldhash::HashMap;
use similar::{Algorithm, DiffTag};
use spellwright_schema::Value;

use super::BASE;

const LONGEST_SHOWN: usize = 120;

#[derive(PartialEq)]
pub(super) struct FieldChange {
    pub(super) path: String,
    pub(super) old: Option<Value>,
    pub(super) new: Option<Value>,
}

pub(super) fn compare(old: &Value, new: &Value) -> Vec<FieldChange> {
    let mut changes = Vec::new();
    descend("", Some(old), Some(new), &mut changes);
    changes
}

fn descend(path: &str, old: Option<&Value>, new: Option<&Value>, changes: &mut Vec<FieldChange>) {
    let is_table_or_unset =
        |value: Option<&Value>| value.is_none_or(|value| matches!(value, Value::Table(_)));
    let in_list =
        path.ends_with(|last: char| last.is_ascii_digit()) && (old.is_none() || new.is_none());
    match (old, new) {
        _ if old == new || matches!(path, BASE | "comment") => {}
        _ if is_table_or_unset(old) && is_table_or_unset(new) && !in_list => {
            compare_tables(
                path,
                [old, new].map(|side| side.map_or(&[][..], Value::fields)),
                changes,
            );
        }
        (Some(Value::List(old_items)), Some(Value::List(new_items)))
            if !is_short(old_items) || !is_short(new_items) =>
        {
            compare_lists(path, old_items, new_items, changes);
        }
        _ => changes.push(FieldChange { path: path.into(), old: old.cloned(), new: new.cloned() }),
    }
}

fn below(path: &str, key: impl std::fmt::Display) -> String {
    if path.is_empty() { key.to_string() } else { format!("{path}.{key}") }
}

fn compare_tables(
    path: &str,
    [old, new]: [&[(compact_str::CompactString, Value)]; 2],
    changes: &mut Vec<FieldChange>,
) {
    let mut unmatched: HashMap<_, _> = old.iter().map(|(key, value)| (key, value)).collect();
    for (key, value) in new {
        descend(&below(path, key), unmatched.remove(key), Some(value), changes);
    }
    for (key, value) in old.iter().filter(|(key, _)| unmatched.contains_key(key)) {
        descend(&below(path, key), Some(value), None, changes);
    }
}

/// A few plain values read best as a whole.
fn is_short(items: &[Value]) -> bool {
    items.len() <= 6 && !items.iter().any(|item| matches!(item, Value::Table(_) | Value::List(_)))
}

/// Lines the lists up first, so that one inserted entry is one change.
fn compare_lists(path: &str, old: &[Value], new: &[Value], changes: &mut Vec<FieldChange>) {
    let [old_text, new_text] =
        [old, new].map(|items| items.iter().map(Value::to_string).collect::<Vec<_>>());
    for step in similar::capture_diff_slices(Algorithm::Myers, &old_text, &new_text) {
        let (tag, was, is) = step.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        for offset in 0..was.len().max(is.len()) {
            let position = offset + if offset < is.len() { is.start } else { was.start };
            descend(
                &below(path, position),
                old[was.clone()].get(offset),
                new[is.clone()].get(offset),
                changes,
            );
        }
    }
}

/// A value on one short line, with quotes around text only.
pub(super) fn brief(value: &Value) -> String {
    let text = value.to_string();
    let bare =
        matches!(value, Value::Range(_) | Value::Window(_) | Value::Id(..) | Value::Formula(_));
    let text = if bare { text.trim_matches('"') } else { &text };
    text.char_indices()
        .nth(LONGEST_SHOWN)
        .map_or(text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}
