//! One record in Moongate's terms, with what it lost on the way.

use std::fmt::Write;
use std::ops::RangeInclusive;

use compact_str::CompactString;
use serde::Serialize;
use spellwright_schema::{Hue, Kind, Legacy, Range, Value};

use crate::moongate::{even_dice, is_identifier, values};

type Fields = Vec<(CompactString, Value)>;

#[derive(Clone, Default)]
pub(super) struct Draft {
    fields: Fields,
    /// Each field that lost something, and what.
    pub(super) losses: Vec<(String, String)>,
}

impl Draft {
    pub(super) fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub(super) fn set(&mut self, key: &str, value: Value) {
        self.fields.push((key.into(), value));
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
        self.losses.extend(losses.map(|(field, detail)| (key.into(), format!("{field} {detail}"))));
        Value::Table(inner.fields)
    }

    pub(super) fn lose(&mut self, field: &str, detail: impl Into<String>) {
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

    pub(super) fn script_id(&mut self, id: Option<&str>) {
        self.put_if("script_id", id, |id| is_identifier(id));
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
        value: Option<impl Into<i32>>,
        allowed: RangeInclusive<i32>,
    ) {
        self.range(key, value.map(|value| Range::fixed(value.into())), allowed);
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
            self.lose(key, format!("{value}: left out"));
        }
        for (tag, text) in legacy.iter() {
            let written = tag.split('.').try_fold(&self.fields[..], |fields, key| {
                let value = &fields.iter().find(|(name, _)| name == key)?.1;
                Some(value.fields()).filter(|inner| !inner.is_empty() || *value == Value::of(text))
            });
            if written.is_none() {
                self.lose(&format!("legacy.{tag}"), format!("{text}: left out"));
            }
        }
    }

    /// This template as what it changes in its base. Moongate cannot unset a field, so one that
    /// lacks a field of its base stands alone. A loss that it inherits is the base's to report.
    pub(super) fn over(&self, base: &Self, kind: Kind) -> Self {
        let own_losses = self.losses.iter().filter(|loss| !base.losses.contains(loss));
        let mut heir = Self { fields: self.fields.clone(), losses: own_losses.cloned().collect() };
        let is_inherited = |key: &str| !["id", "comment", "rarity"].contains(&key);
        let inherited: Fields =
            base.fields.iter().filter(|(key, _)| is_inherited(key)).cloned().collect();
        let merges = kind == Kind::Mobile;
        if let (Some(mut changes), Some((_, id))) =
            (changes(&self.fields, &inherited, merges), base.fields.first())
        {
            changes.insert(changes.len().min(1), ("base_id".into(), id.clone()));
            heir.fields = changes;
        }
        heir
    }

    /// Appends the record as `[[kind]]`: its plain fields, then its tables.
    pub(super) fn write(&self, kind: &str, out: &mut String) {
        let gap = if out.is_empty() { "" } else { "\n" };
        let _ = writeln!(out, "{gap}[[{kind}]]");
        let is_section = |(key, value): &&(CompactString, Value)| {
            matches!(value, Value::Table(_)) || matches!(key.as_str(), "equipment" | "entries")
        };
        for (key, value) in self.fields.iter().filter(|field| !is_section(field)) {
            let _ = match key.as_str() {
                "names" => {
                    write!(out, "{}", Value::Table(vec![(key.clone(), value.clone())]).to_toml())
                }
                _ => writeln!(out, "{key} = {value}"),
            };
        }
        for (key, value) in self.fields.iter().filter(is_section) {
            let _ = match value {
                Value::List(tables) => tables
                    .iter()
                    .try_for_each(|table| write!(out, "\n[[{kind}.{key}]]\n{}", table.to_toml())),
                table => write!(out, "\n[{kind}.{key}]\n{}", table.to_toml()),
            };
        }
    }
}

/// The fields that differ from a base's; nothing if the base has one that these lack.
fn changes(
    own: &[(CompactString, Value)],
    base: &[(CompactString, Value)],
    merges: bool,
) -> Option<Fields> {
    let inherited: foldhash::HashMap<_, _> = base.iter().map(|(key, value)| (key, value)).collect();
    let (mut changed, mut matched) = (Vec::new(), 0);
    for (key, value) in own {
        let old = inherited.get(key).copied();
        matched += usize::from(old.is_some());
        match (value, old) {
            _ if old == Some(value) => {}
            (Value::Table(inner), Some(old)) if merges => {
                changed.push((key.clone(), Value::Table(changes(inner, old.fields(), false)?)));
            }
            _ => changed.push((key.clone(), value.clone())),
        }
    }
    (matched == base.len()).then_some(changed)
}
