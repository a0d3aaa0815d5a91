//! Reading one field of a record, by a path that a user typed.

use std::fmt;

use compact_str::CompactString;

use crate::{Number, Range, Value};

/// A field of some kind of record, such as `hits`, `skills.magery`, `hits.max` or `loot.count`.
/// It displays as it was typed.
#[derive(Clone, Debug)]
pub struct FieldPath {
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
    pub(super) summary: Option<Summary>,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// A table's field; in a list, that field of every entry.
    Key(CompactString),
    Position(usize),
}

/// A last word that turns a range, list or table into one number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Summary {
    Min,
    Max,
    Count,
}

impl Summary {
    pub(super) const NAMES: [(&str, Self); 3] =
        [("min", Self::Min), ("max", Self::Max), ("count", Self::Count)];
}

impl Step {
    /// Adds to `found` what this step leads to from `value`.
    pub(super) fn follow<'v>(&self, value: &'v Value, found: &mut Vec<&'v Value>) {
        match (self, value) {
            (Self::Position(at), Value::List(entries)) => found.extend(entries.get(*at)),
            (Self::Position(at), Value::Range(ends) | Value::Window(ends)) => {
                found.extend(ends.get(*at))
            }
            (Self::Position(_), _) => {}
            (Self::Key(_), Value::List(entries)) => {
                entries.iter().for_each(|it| self.follow(it, found))
            }
            // `"gold"` is short for `{ id = "gold" }`.
            (Self::Key(key), Value::Id(..)) if key == "id" => found.push(value),
            (Self::Key(key), _) => found.extend(value.get(key)),
        }
    }
}

impl FieldPath {
    /// Its value in a record's view. A path through a list gives a list if several entries have it.
    pub fn value_in(&self, view: &Value) -> Option<Value> {
        match (self.summary, self.found_in(view).as_slice()) {
            (Some(_), _) => self.number_in(view).map(Value::Number),
            (None, []) => None,
            (None, [only]) => Some((*only).clone()),
            (None, several) => Some(Value::List(several.iter().copied().cloned().collect())),
        }
    }

    /// Its value as one number. That of a range is its middle.
    pub fn number_in(&self, view: &Value) -> Option<Number> {
        let found = self.found_in(view);
        let spans = || self.leaves_in(view).into_iter().filter_map(Value::span);
        let (low, high) = (|| spans().map(|it| it.low).min(), || spans().map(|it| it.high).max());
        match self.summary {
            Some(Summary::Min) => low(),
            Some(Summary::Max) => high(),
            Some(Summary::Count) => {
                let size = |value: &&Value| match value {
                    Value::List(entries) => entries.len(),
                    Value::Table(fields) => fields.len(),
                    _ => 1,
                };
                i64::try_from(found.iter().map(size).sum::<usize>()).ok().map(Number::whole)
            }
            None if found.iter().copied().any(holds_table) => None,
            None => Range::new(low()?, high()?).middle(),
        }
    }

    /// Every value in the field that is no list or table.
    pub(super) fn leaves_in<'v>(&self, view: &'v Value) -> Vec<&'v Value> {
        let mut leaves = Vec::new();
        for value in self.found_in(view) {
            value.for_each_leaf(|_, leaf| leaves.push(leaf));
        }
        leaves
    }

    fn found_in<'v>(&self, view: &'v Value) -> Vec<&'v Value> {
        self.steps.iter().fold(vec![view], |values, step| {
            let mut found = Vec::new();
            values.into_iter().for_each(|value| step.follow(value, &mut found));
            found
        })
    }
}

fn holds_table(value: &Value) -> bool {
    match value {
        Value::List(entries) => entries.iter().any(holds_table),
        _ => matches!(value, Value::Table(_)),
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Value {
    /// The least and the greatest number that a leaf stands for. Text counts if it is a number, as a
    /// `legacy` value or a spell list's own column may be.
    pub fn span(&self) -> Option<Range<Number>> {
        let number = match self {
            Self::Range(ends) | Self::Window(ends) => {
                return Some(Range::new(ends[0].span()?.low, ends[1].span()?.high));
            }
            Self::Bool(flag) => (*flag).into(),
            Self::Number(number) => *number,
            Self::Hex(number) | Self::Numbered(_, number) => (*number).into(),
            Self::Text(text) | Self::Id(_, text) => text.parse().ok()?,
            Self::Formula(_) | Self::List(_) | Self::Table(_) => return None,
        };
        Some(Range::new(number, number))
    }
}

impl Range<Number> {
    /// The number halfway between its ends, unless that overflows.
    pub fn middle(self) -> Option<Number> {
        self.low.checked_add(self.high)?.checked_div(Number::whole(2))
    }
}
