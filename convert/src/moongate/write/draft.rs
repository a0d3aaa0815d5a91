//! One record in Moongate's terms, with what it lost on the way.

use std::ops::RangeInclusive;

use compact_str::{CompactString, format_compact};
use serde::Serialize;
use spellwright_schema::{Hue, Legacy, Number, Range, Value};

use super::record::{Fields, field};
use crate::moongate::values::{self, even_dice};

/// The field of a loss that is the whole record.
pub(super) const WHOLE_RECORD: &str = "(all)";

/// Each field that lost something, and what.
pub(super) type FieldLosses = Vec<(CompactString, CompactString)>;

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) fields: Fields,
    pub(super) losses: FieldLosses,
}

impl Draft {
    /// A record that is not written, and why.
    pub(super) fn left_out(why: &str) -> Self {
        let mut draft = Self::default();
        draft.lose(WHOLE_RECORD, format!("left out: {why}"));
        draft
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        field(&self.fields, key)
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.fields.retain(|(name, _)| name != key);
    }

    /// Writes keys that the reader kept for want of a field, and takes them out of `legacy`.
    pub(super) fn restore(&mut self, legacy: &mut Legacy, keys: &[&str]) {
        for key in keys {
            if let Some(value) = legacy.get(key).last().and_then(|text| kept_value(text)) {
                self.set(key, value);
                legacy.remove(key);
            }
        }
    }

    /// Writes the keys of an inline table that the reader kept, but for those that are set.
    pub(super) fn restore_table(&mut self, text: Option<&String>) {
        let kept = text.and_then(|text| kept_value(text));
        for (key, value) in kept.iter().flat_map(Value::fields) {
            if self.get(key).is_none() {
                self.set(key, value.clone());
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// Sets a key, in place of any value that it has.
    pub(super) fn set(&mut self, key: &str, value: Value) {
        super::record::set_field(&mut self.fields, key, value);
    }

    /// Sets a reference, unless it leads to nothing that is written.
    pub(super) fn link(&mut self, key: &str, id: Option<Value>) {
        self.fields.extend(id.map(|id| (key.into(), id)));
    }

    /// Sets a list of tables from those drafts that are not empty.
    pub(super) fn tables(&mut self, key: &str, drafts: impl IntoIterator<Item = Self>) {
        let tables: Vec<_> = drafts.into_iter().map(|inner| self.absorb(key, inner)).collect();
        self.list(key, tables.into_iter().filter(|table| !table.fields().is_empty()));
    }

    pub(super) fn put(&mut self, key: &str, value: Option<impl Serialize>) {
        self.fields.extend(value.map(|value| (key.into(), Value::of(&value))));
    }

    /// Sets a list, unless it is empty.
    pub(super) fn list(&mut self, key: &str, items: impl IntoIterator<Item = Value>) {
        let items: Vec<Value> = items.into_iter().collect();
        self.fields.extend((!items.is_empty()).then(|| (key.into(), Value::List(items))));
    }

    /// Sets a table from another draft, unless it is empty.
    pub(super) fn table(&mut self, key: &str, inner: Self) {
        let value = self.absorb(key, inner);
        self.fields.extend((!value.fields().is_empty()).then(|| (key.into(), value)));
    }

    /// The fields of a draft that stands under `key`, whose losses become this one's.
    pub(super) fn absorb(&mut self, key: &str, inner: Self) -> Value {
        let losses = inner.losses.into_iter();
        self.losses.extend(losses.map(|(field, detail)| (key.into(), field + " " + &detail)));
        Value::Table(inner.fields)
    }

    pub(super) fn lose(&mut self, field: &str, detail: impl Into<CompactString>) {
        self.losses.push((field.into(), detail.into()));
    }

    /// Sets a value that the loader accepts, and notes one that it would not.
    pub(super) fn put_if<T: Serialize>(
        &mut self,
        key: &str,
        value: Option<T>,
        fits: impl Fn(&T) -> bool,
    ) {
        match value {
            Some(value) if !fits(&value) => {
                self.lose(key, format!("{}: left out", Value::of(&value)))
            }
            value => self.put(key, value),
        }
    }

    /// Sets a number with two decimals at most.
    pub(super) fn decimal(
        &mut self,
        key: &str,
        number: Option<Number>,
        allowed: RangeInclusive<i32>,
    ) {
        let Some(number) = number else { return };
        let fitted = number.clamp((*allowed.start()).into(), (*allowed.end()).into());
        let hundredths = fitted.checked_mul(100.into()).map_or(0, Number::round);
        let written = Number::ratio(hundredths, 100).unwrap_or_default();
        if written != number {
            self.lose(key, format!("{number}: written as {written}"));
        }
        self.put(key, Some(written));
    }

    fn clamp(&mut self, key: &str, range: Range, allowed: RangeInclusive<i32>) -> Range {
        let fitted = range.map(|end| end.clamp(*allowed.start(), *allowed.end()));
        if fitted != range {
            self.lose(key, format!("{range}: written as {fitted}"));
        }
        fitted
    }

    pub(super) fn whole(
        &mut self,
        key: &str,
        value: Option<impl TryInto<i32>>,
        allowed: RangeInclusive<i32>,
    ) {
        self.range(
            key,
            value.map(|value| Range::fixed(value.try_into().unwrap_or(i32::MAX))),
            allowed,
        );
    }

    fn spread(&mut self, key: &str, range: Range, as_text: impl Fn(Range) -> String) {
        let is_fixed = range.low >= range.high;
        self.set(key, if is_fixed { Value::of(&range.low) } else { Value::of(&as_text(range)) });
    }

    pub(super) fn range(&mut self, key: &str, range: Option<Range>, allowed: RangeInclusive<i32>) {
        if let Some(range) = range.map(|range| self.clamp(key, range, allowed)) {
            self.spread(key, range, |range| format!("{}-{}", range.low, range.high));
        }
    }

    /// Sets a roll. `kept` holds the dice that it was read from, which serve unless it was edited.
    pub(super) fn dice(
        &mut self,
        key: &str,
        range: Option<Range>,
        allowed: RangeInclusive<i32>,
        kept: &[String],
    ) {
        if let Some(range) = range.map(|range| self.clamp(key, range, allowed)) {
            let same = |text: &&String| values::dice(text).is_ok_and(|dice| dice.reach == range);
            self.spread(key, range, |range| {
                kept.iter().find(same).cloned().unwrap_or_else(|| even_dice(range))
            });
        }
    }

    pub(super) fn hue(&mut self, key: &str, hue: Option<Range<Hue>>) {
        if let Some(hue) = hue {
            self.spread(key, hue.map(|end| end.0.into()), |_| format!("{}-{}", hue.low, hue.high));
        }
    }

    /// The first of several picks, since Moongate has room for one.
    pub(super) fn first<T: Serialize + Copy + PartialEq>(
        &mut self,
        key: &str,
        picks: &[T],
    ) -> Option<T> {
        if picks.iter().any(|pick| Some(pick) != picks.first()) {
            self.lose(key, format!("{}: always the first", Value::of(picks)));
        }
        picks.first().copied()
    }

    /// Notes each field that is left in a record once those that fit are taken from it.
    pub(super) fn lose_rest(&mut self, rest: &Value, legacy: &Legacy) {
        let is_written = |key: &str| ["id", "key", "system", "base_id", "legacy"].contains(&key);
        for (key, value) in rest.fields().iter().filter(|(key, _)| !is_written(key)) {
            self.lose(key, format_compact!("{value}: left out"));
        }
        for (tag, text) in legacy.iter() {
            let written = tag.split('.').try_fold(&self.fields[..], |fields, key| {
                let value = &fields.iter().find(|(name, _)| name == key)?.1;
                Some(value.fields()).filter(|inner| !inner.is_empty() || *value == Value::of(text))
            });
            if written.is_none() {
                let outcome = match tag {
                    "GET" => "this base is missing or in a loop, so nothing is inherited from it",
                    _ => "left out",
                };
                let field = CompactString::const_new("legacy.") + tag;
                self.losses.push((field, CompactString::new(text) + ": " + outcome));
            }
        }
    }
}

/// A value that the reader kept as TOML.
pub(in crate::moongate) fn kept_value(text: &str) -> Option<Value> {
    text.parse::<toml::Value>().ok().map(|value| Value::of(&value))
}
