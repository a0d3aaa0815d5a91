//! Comparing records field by field, and lists entry by entry.

use compact_str::CompactString;
use foldhash::HashMap;
use spellwright_schema::Value;

use super::conventions::{holds_source_text, is_same_source_text};

/// The keys that lead through a record's tables to a field.
pub(super) type Keys = Vec<CompactString>;

/// The entries of a list that may be unset.
pub(super) fn entries(list: Option<&Value>) -> &[Value] {
    list.map_or(&[], Value::entries)
}

/// The fields in which two records differ. A list counts as one field.
pub(super) fn changed_fields(old: &Value, new: &Value) -> Vec<Keys> {
    let mut changed = Vec::new();
    compare(Some(old), Some(new), &mut Vec::new(), &mut changed);
    changed
}

fn compare(old: Option<&Value>, new: Option<&Value>, keys: &mut Keys, changed: &mut Vec<Keys>) {
    if old == new || (holds_source_text(keys) && is_same_source_text(old, new)) {
        return;
    }
    if ![old, new].into_iter().flatten().all(|value| matches!(value, Value::Table(_))) {
        return changed.push(keys.clone());
    }
    let [old, new] = [old, new].map(|table| table.map_or(&[][..], Value::fields));
    let mut only_old: HashMap<_, _> = old.iter().map(|(key, value)| (key, value)).collect();
    let in_new: Vec<_> =
        new.iter().map(|(key, value)| (key, only_old.remove(key), Some(value))).collect();
    let gone = old.iter().filter(|(key, _)| only_old.contains_key(key));
    for (key, old, new) in in_new.into_iter().chain(gone.map(|(key, old)| (key, Some(old), None))) {
        keys.push(key.clone());
        compare(old, new, keys, changed);
        keys.pop();
    }
}

/// The entries of `list` that `others` lacks. Each of `others` cancels one equal entry.
pub(super) fn without(list: &[Value], others: &[Value]) -> Vec<Value> {
    let mut counts: HashMap<String, usize> = HashMap::default();
    others.iter().for_each(|entry| *counts.entry(entry.to_string()).or_default() += 1);
    let mut is_cancelled = |entry: &Value| match counts.get_mut(&entry.to_string()) {
        Some(count @ 1..) => {
            *count -= 1;
            true
        }
        _ => false,
    };
    list.iter().filter(|entry| !is_cancelled(entry)).cloned().collect()
}
