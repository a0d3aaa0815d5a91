//! Taking the fields of one Moongate record, with every fault at its place.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use spellwright_schema::{Diagnostic, Legacy, Origin, Range, Rule, SourceFile, Span, did_you_mean};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::moongate::even_dice;
use crate::moongate::rules::{subtraction, unknown_key, value};
use crate::moongate::values::{self, Dice};

pub(super) type Node<'i> = Spanned<DeValue<'i>>;

/// What reading a record found besides its fields.
pub(super) struct Notes {
    file: Arc<SourceFile>,
    pub(super) origin: Origin,
    pub(super) faults: Vec<Diagnostic>,
    /// The fields whose dice are no even roll, with those dice.
    pub(super) uneven: Vec<(String, String)>,
    legacy: Legacy,
}

impl Notes {
    pub(super) fn new(file: &Arc<SourceFile>, origin: Origin) -> Self {
        let (faults, uneven, legacy) = Default::default();
        Self { file: file.clone(), origin, faults, uneven, legacy }
    }
}

/// The fields of a table that are not yet taken.
pub(super) struct Fields<'n, 'i> {
    table: DeTable<'i>,
    /// The table's path in its record, with a dot at the end unless it is the record.
    path: String,
    known: Vec<&'static str>,
    /// The place of the field that was taken last.
    at: Span,
    notes: &'n mut Notes,
}

impl<'n, 'i> Fields<'n, 'i> {
    pub(super) fn new(node: Node<'i>, notes: &'n mut Notes) -> Self {
        Self::below(String::new(), node, notes)
    }

    fn below(path: String, node: Node<'i>, notes: &'n mut Notes) -> Self {
        let at = Span::new(&notes.file, node.span());
        let mut fields = Self { table: DeTable::new(), path, known: Vec::new(), at, notes };
        match node.into_inner() {
            DeValue::Table(table) => fields.table = table,
            _ => fields.refuse("", "expected a table"),
        }
        fields
    }

    fn report(&mut self, rule: &'static Rule, key: &str, problem: impl Display, help: String) {
        let field = format!("{}{key}", self.path);
        let lead = Some(field.trim_end_matches('.')).filter(|field| !field.is_empty());
        let lead = lead.map(|field| format!("`{field}`: ")).unwrap_or_default();
        self.notes.faults.push(rule.at(self.at.clone(), format!("{lead}{problem}")).help(help));
    }

    /// Reports that the loader would stop at the field that was taken last.
    pub(super) fn refuse(&mut self, key: &str, problem: impl Display) {
        self.report(&value::RULE, key, problem, "correct it; Moongate stops at start-up".into());
    }

    /// Keeps a value that no field of a pack can hold.
    pub(super) fn keep(&mut self, key: &str, value: &str) {
        self.notes.legacy.push(&format!("{}{key}", self.path), value);
    }

    fn node(&mut self, key: &'static str) -> Option<Node<'i>> {
        self.known.push(key);
        let node = self.table.remove(key)?;
        self.at = Span::new(&self.notes.file, node.span());
        self.notes.origin.mark(format!("{}{key}", self.path), self.at.clone());
        Some(node)
    }

    /// Reports a key that every record must have.
    pub(super) fn require(&mut self, key: &'static str) {
        if !self.table.contains_key(key) {
            self.at = self.notes.origin.span.clone().unwrap_or(self.at.clone());
            self.refuse(key, "it is missing");
        }
    }

    pub(super) fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let read = T::deserialize(ValueDeserializer::from(self.node(key)?));
        read.map_err(|error| self.refuse(key, error.message())).ok()
    }

    /// A field that must pass a test; `expected` says what passes.
    pub(super) fn checked<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
        passes: impl Fn(&T) -> bool,
        expected: impl Display,
    ) -> Option<T> {
        let value = Some(self.get(key)?).filter(passes);
        value.or_else(|| {
            self.refuse(key, format!("expected {expected}"));
            None
        })
    }

    fn within(&mut self, key: &str, range: Range, allowed: RangeInclusive<i32>) -> Option<Range> {
        if allowed.contains(&range.low) && allowed.contains(&range.high) {
            return Some(range);
        }
        let end = if range.low < *allowed.start() {
            format!("less than {}", allowed.start())
        } else {
            format!("more than {}", allowed.end())
        };
        self.refuse(key, format!("{range} can be {end}"));
        None
    }

    pub(super) fn whole<T: TryFrom<i32>>(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<i32>,
    ) -> Option<T> {
        let number = self.get(key)?;
        let number = self.within(key, Range::fixed(number), allowed)?.low;
        T::try_from(number).map_err(|_| self.refuse(key, format!("{number} is too large"))).ok()
    }

    /// A field that may be written as a number or in quotes, read by `parse`.
    pub(super) fn parsed<T>(
        &mut self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text = values::text_of(self.node(key)?.get_ref());
        text.and_then(|text| parse(&text)).map_err(|problem| self.refuse(key, problem)).ok()
    }

    pub(super) fn range(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<i32>,
    ) -> Option<Range> {
        let range = self.parsed(key, values::range)?;
        self.within(key, range, allowed)
    }

    pub(super) fn dice(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<i32>,
    ) -> Option<Range> {
        let Dice { reach, uneven, meant } = self.parsed(key, values::dice)?;
        if let Some(meant) = meant {
            let help = format!("for a roll of {meant}, write \"{}\"", even_dice(meant));
            self.report(&subtraction::RULE, key, format!("this is always {reach}"), help);
        }
        if let Some(dice) = uneven {
            self.keep(key, &dice);
            self.notes.uneven.push((format!("{}{key}", self.path), dice));
        }
        self.within(key, reach, allowed)
    }

    pub(super) fn table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Fields<'_, 'i>) -> T,
    ) -> Option<T> {
        let node = self.node(key)?;
        let mut inner = Fields::below(format!("{}{key}.", self.path), node, self.notes);
        let value = read(&mut inner);
        inner.report_rest(&unknown_key::RULE);
        Some(value)
    }

    pub(super) fn list<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&mut Fields<'_, 'i>) -> T,
    ) -> Option<Vec<T>> {
        let DeValue::Array(nodes) = self.node(key)?.into_inner() else {
            self.refuse(key, "expected a list");
            return None;
        };
        let one = |(index, node)| {
            let mut inner = Fields::below(format!("{}{key}.{index}.", self.path), node, self.notes);
            let value = read(&mut inner);
            inner.report_rest(&unknown_key::RULE);
            value
        };
        Some(nodes.into_iter().enumerate().map(one).collect())
    }

    /// Reports each key that nothing took, and keeps its value.
    pub(super) fn report_rest(&mut self, rule: &'static Rule) {
        for (key, node) in std::mem::take(&mut self.table) {
            self.at = Span::new(&self.notes.file, key.span());
            let key = key.into_inner();
            let hint = did_you_mean(&key, self.known.iter().copied());
            let help = hint.unwrap_or_else(|| "remove it, unless a script reads it".into());
            self.report(rule, &key, "Moongate has no such key", help);
            let value = toml::Value::deserialize(ValueDeserializer::from(node));
            self.keep(&key, &value.map(|value| value.to_string()).unwrap_or_default());
        }
    }

    /// Ends a record: all that no field holds.
    pub(super) fn rest(&mut self) -> Legacy {
        self.report_rest(&unknown_key::RULE);
        std::mem::take(&mut self.notes.legacy)
    }
}
