//! The comments that go with a record and its fields.

use compact_str::{CompactString, format_compact};

use crate::{Rare, Value};

/// A record's comments, each on the field at a dotted path or, at `""`, on the record itself.
/// They are written as `#` lines above what they are about, and never affect the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments(Rare<Vec<(CompactString, Box<str>)>>);

impl Comments {
    /// Adds a comment, without its `#` or `//`, after any that the field has. It may have several
    /// lines. One on a field that is not written moves to the nearest field around it.
    pub fn add(&mut self, path: impl Into<CompactString>, text: &str) {
        // Most records that have a comment have only one.
        if self.is_empty() {
            self.0.reserve_exact(1);
        }
        self.0.push((path.into(), text.into()));
    }

    /// The comments on one field, in order.
    pub fn on<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        self.iter().filter(move |(field, _)| *field == path).map(|(_, text)| text)
    }

    /// Every comment with its field's path, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(path, text)| (path.as_str(), &**text))
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those of `later` that are not here already.
    #[doc(hidden)]
    pub fn merge(&mut self, mut later: Self) {
        let known: foldhash::HashSet<_> = self.0.iter().collect();
        let new: Vec<_> =
            later.0.take().into_iter().filter(|comment| !known.contains(comment)).collect();
        self.0.extend(new);
    }

    /// Keeps each comment on a list's entry with that entry when the record changes from `old` to
    /// `new`. If the entry is gone, its comments move to the list.
    #[doc(hidden)]
    pub fn follow_entries(&mut self, old: &Value, new: &Value) {
        let mut positions_by_list = foldhash::HashMap::default();
        for (path, _) in self.0.iter_mut() {
            let Some((list, position, rest)) = split_at_entry(path, old) else { continue };
            let Some(Value::List(was)) = old.at(list) else { continue };
            let entries = match new.at(list) {
                Some(Value::List(entries)) => entries.as_slice(),
                _ => &[],
            };
            let Some(entry) = was.get(position).filter(|&it| entries.get(position) != Some(it))
            else {
                continue;
            };
            let positions: &foldhash::HashMap<String, usize> =
                positions_by_list.entry(CompactString::from(list)).or_insert_with(|| {
                    entries.iter().enumerate().rev().map(|(at, it)| (it.to_string(), at)).collect()
                });
            *path = match positions.get(&entry.to_string()) {
                Some(moved) => format_compact!("{list}.{moved}{rest}"),
                None => list.into(),
            };
        }
    }
}

/// Splits `loot.2.amount` into the path of its first list, the position in it, and `.amount`.
fn split_at_entry<'p>(path: &'p str, record: &Value) -> Option<(&'p str, usize, &'p str)> {
    let mut ends = path.match_indices('.').map(|(dot, _)| dot);
    let end = ends.find(|&end| matches!(record.at(&path[..end]), Some(Value::List(_))))?;
    let entry_end = ends.next().unwrap_or(path.len());
    Some((&path[..end], path[end + 1..entry_end].parse().ok()?, &path[entry_end..]))
}
