//! The three-way merge of one record: tables by key, and lists by entry.

use std::borrow::Cow;

use compact_str::{CompactString, ToCompactString};
use foldhash::HashMap;
use indexmap::IndexMap;
use spellwright_schema::Value;

use super::Three;
use super::conventions::{holds_source_text, is_same_source_text, plain_source_text};
use super::fields::{Keys, entries};
use super::line_up::line_up;

/// The keys that say which variant a table is. Tables of different variants share no fields.
const VARIANT_KEYS: [&str; 2] = ["kind", "rules"];

type Versions<'a> = Three<Option<&'a Value>>;

/// A field that the two sides changed differently.
pub(super) struct Disagreement {
    /// The way to it. An entry of a list is given by its position in MINE, else in BASE.
    pub(super) keys: Keys,
    /// How many of those keys lead to the first list, or to the field itself if it is in none.
    pub(super) table_depth: usize,
    pub(super) values: Three<Option<Value>>,
}

impl Disagreement {
    /// The keys of the field, or of the list that it is in.
    pub(super) fn field(&self) -> &[CompactString] {
        &self.keys[..self.table_depth]
    }
}

/// Both sides' changes to a record, with MINE wherever they disagree.
pub(super) fn merge(records: Three<&Value>) -> (Value, Vec<Disagreement>) {
    let mut merger = Merger::default();
    let merged = merger.value(records.map(Some));
    (merged.unwrap_or_else(|| records.mine.clone()), merger.disagreements)
}

#[derive(Default)]
struct Merger {
    keys: Keys,
    /// The length that `keys` had at the outermost list around the current value.
    list_depth: Option<usize>,
    is_list_entry: bool,
    disagreements: Vec<Disagreement>,
}

impl Merger {
    fn value(&mut self, values: Versions<'_>) -> Option<Value> {
        let respelt =
            || holds_source_text(&self.keys).then(|| values.changed_side(is_same_source_text))?;
        if let Some(changed) = values.changed_side(|a, b| a == b).or_else(respelt) {
            return changed.cloned();
        }
        // An unset field is an empty table or list, but an entry that is gone is gone.
        let is_removed = self.is_list_entry && values.mine.and(values.theirs).is_none();
        let long_forms = in_long_form(values);
        let merged = match long_forms.each_ref().map(Option::as_deref) {
            _ if is_removed => None,
            tables if are_tables_of_one_variant(tables) => Some(self.table(tables)),
            lists if lists.iter().flatten().all(|it| matches!(it, Value::List(_))) => {
                self.list(lists.map(entries))
            }
            _ => None,
        };
        merged.unwrap_or_else(|| {
            self.disagreements.push(Disagreement {
                keys: self.keys.clone(),
                table_depth: self.list_depth.unwrap_or(self.keys.len()),
                values: values.map(Option::<&Value>::cloned),
            });
            values.mine.cloned()
        })
    }

    fn child(&mut self, key: CompactString, is_entry: bool, values: Versions<'_>) -> Option<Value> {
        let outer = (self.list_depth, self.is_list_entry);
        self.list_depth = self.list_depth.or(is_entry.then_some(self.keys.len()));
        self.is_list_entry = is_entry;
        self.keys.push(key);
        let merged = self.value(values);
        self.keys.pop();
        (self.list_depth, self.is_list_entry) = outer;
        merged
    }

    fn table(&mut self, tables: Versions<'_>) -> Option<Value> {
        let fields = tables.map(|table| table.map_or(&[][..], Value::fields));
        let mut by_key: IndexMap<&CompactString, Versions<'_>> = IndexMap::new();
        for (key, value) in fields.theirs {
            by_key.entry(key).or_default().theirs = Some(value);
        }
        for (key, value) in fields.mine {
            by_key.entry(key).or_default().mine = Some(value);
        }
        for (key, value) in fields.base {
            by_key.entry(key).or_default().base = Some(value);
        }
        let merged: Vec<_> = by_key
            .into_iter()
            .filter_map(|(key, values)| {
                Some((key.clone(), self.child(key.clone(), false, values)?))
            })
            .collect();
        (self.is_list_entry || !merged.is_empty()).then_some(Value::Table(merged))
    }

    /// The outer `None` means that the lists cannot be merged.
    fn list(&mut self, lists: Three<&[Value]>) -> Option<Option<Value>> {
        let is_positional = |entry: &Value| match entry {
            Value::Number(_) => true,
            Value::Text(_) => self.is_list_entry,
            _ => false,
        };
        if lists.iter().copied().flatten().any(is_positional) {
            return by_position(lists).map(Some);
        }
        let is_source_text = holds_source_text(&self.keys);
        let described = lists.map(|list| ListEntry::describe(list, is_source_text));
        let rows = line_up(described.each_ref().map(Vec::as_slice), |pairing| {
            let is_of_additions = pairing.is_of_additions;
            pairing.by(|entry| Some(&entry.text));
            pairing.by(|entry| entry.subject(is_of_additions));
        });
        let merged: Vec<_> = rows
            .into_iter()
            .filter_map(|row| {
                let key = row.mine.or(row.base).unwrap_or_default().to_compact_string();
                self.child(key, true, lists.zip(row).map(|(list, at)| list.get(at?)))
            })
            .collect();
        Some((!merged.is_empty()).then_some(Value::List(merged)))
    }
}

/// Merges corners, a row of cells or the like, in which a position has a meaning. A mixture of two
/// sides that disagree anywhere would be neither's rectangle, so then there is no result.
fn by_position(lists: Three<&[Value]>) -> Option<Value> {
    let length = lists.iter().map(|list| list.len()).max()?;
    let merged =
        (0..length).map(|at| lists.map(|list| list.get(at)).all()?.changed_side(|a, b| a == b));
    merged.map(Option::<&Value>::cloned).collect::<Option<_>>().map(Value::List)
}

fn are_tables_of_one_variant(values: Versions<'_>) -> bool {
    let mut tables = values.iter().flatten();
    let first = tables.clone().next();
    tables.all(|table| {
        let agrees = |key: &&str| table.get(key) == first.and_then(|first| first.get(key));
        matches!(table, Value::Table(_)) && VARIANT_KEYS.iter().all(agrees)
    })
}

/// A pack writes `"gold"` for `{ id = "gold" }` and `0x18` for `[0x18]`. If any side has the long
/// form, this gives it for all.
fn in_long_form(values: Versions<'_>) -> Three<Option<Cow<'_, Value>>> {
    let has_list = values.iter().flatten().any(|value| matches!(value, Value::List(_)));
    let has_table = values.iter().flatten().any(|value| value.get("id").is_some());
    values.map(|value| {
        value.map(|value| match value {
            Value::Id(..) | Value::Hex(_) if has_list => {
                Cow::Owned(Value::List(vec![value.clone()]))
            }
            Value::Id(..) if has_table => {
                Cow::Owned(Value::Table(vec![("id".into(), value.clone())]))
            }
            _ => Cow::Borrowed(value),
        })
    })
}

/// What tells an entry from the others of its list.
struct ListEntry {
    /// All of it.
    text: String,
    /// What it is about, which an edit leaves alone: the item of a loot entry, the tag of a line.
    /// Entries about nothing in particular, such as areas, all have the empty subject.
    subject: String,
    is_text: bool,
    is_only_one_of_subject: bool,
}

impl ListEntry {
    fn describe(list: &[Value], is_source_text: bool) -> Vec<Self> {
        let describe = |entry: &Value| match entry {
            Value::Text(line) if is_source_text => {
                let text = plain_source_text(line);
                let tag = text.split_once('=').map_or(text.as_str(), |(tag, _)| tag).to_owned();
                (text, tag)
            }
            _ => (entry.to_string(), subject_of(entry).map(Value::to_string).unwrap_or_default()),
        };
        let described: Vec<_> = list.iter().map(describe).collect();
        let mut counts: HashMap<&str, usize> = HashMap::default();
        described.iter().for_each(|(_, subject)| *counts.entry(subject).or_default() += 1);
        let entries = described.iter().zip(list).map(|((text, subject), entry)| Self {
            text: text.clone(),
            subject: subject.clone(),
            is_text: matches!(entry, Value::Text(_)),
            is_only_one_of_subject: counts.get(subject.as_str()) == Some(&1),
        });
        entries.collect()
    }

    /// Its subject, if that is enough to take it for an edited form of another entry.
    fn subject(&self, is_addition: bool) -> Option<&str> {
        let is_telling = if is_addition || self.is_text {
            self.is_only_one_of_subject && !self.subject.is_empty()
        } else {
            true
        };
        is_telling.then_some(&self.subject)
    }
}

fn subject_of(entry: &Value) -> Option<&Value> {
    let is_word = |value: &&Value| matches!(value, Value::Text(_));
    match entry {
        Value::List(cells) => cells.first().filter(is_word),
        Value::Table(fields) => {
            let values = || fields.iter().map(|(_, value)| value);
            let names_record = |value: &&Value| {
                matches!(entries(Some(*value)).first().unwrap_or(value), Value::Id(..))
            };
            let named = || values().find(names_record).or_else(|| values().find(is_word));
            entry.get(VARIANT_KEYS[0]).or_else(named)
        }
        _ => Some(entry),
    }
}
