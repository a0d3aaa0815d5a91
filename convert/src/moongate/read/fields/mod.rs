//! Taking the fields of one Moongate record, with every fault at its place.

mod references;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{
    Diagnostic, Id, Kind, Legacy, Number, Origin, Range, Rule, Skill, SourceFile, Span, Stored,
};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::ids::RootIds;
use crate::moongate::limits::{is_blank, is_identifier, is_same_word};
use crate::moongate::rules::{subtraction, unknown_key, value};
use crate::moongate::values::{self, Dice, even_dice};

pub(super) type Node<'i> = Spanned<DeValue<'i>>;

/// A reference that leads nowhere.
pub(super) struct Dangling {
    pub(super) kind: Kind,
    pub(super) id: String,
    pub(super) at: Span,
}

/// What reading a record found besides its fields.
pub(super) struct Notes<'r> {
    file: Arc<SourceFile>,
    ids: &'r RootIds,
    pub(super) origin: Origin,
    pub(super) faults: Vec<Diagnostic>,
    pub(super) dangling: Vec<Dangling>,
    /// The fields whose dice are no even roll, with those dice.
    pub(super) uneven: Vec<(String, String)>,
    legacy: Legacy,
}

impl<'r> Notes<'r> {
    pub(super) fn new(file: &Arc<SourceFile>, ids: &'r RootIds, origin: Origin) -> Self {
        let (faults, dangling, uneven, legacy) = Default::default();
        Self { file: file.clone(), ids, origin, faults, dangling, uneven, legacy }
    }
}

/// The fields of a table that are not yet taken.
pub(super) struct Fields<'n, 'i> {
    table: DeTable<'i>,
    /// The table's path in its record, with a dot at the end unless it is the record.
    path: String,
    known: Vec<&'static str>,
    /// The place of the table.
    start: Span,
    /// The place of the field that was taken last.
    at: Span,
    notes: &'n mut Notes<'i>,
}

fn as_toml(node: Node<'_>) -> Option<toml::Value> {
    toml::Value::deserialize(ValueDeserializer::from(node)).ok()
}

impl<'n, 'i> Fields<'n, 'i> {
    pub(super) fn new(node: Node<'i>, notes: &'n mut Notes<'i>) -> Self {
        Self::below(String::new(), node, notes)
    }

    fn below(path: String, node: Node<'i>, notes: &'n mut Notes<'i>) -> Self {
        let at = Span::new(&notes.file, node.span());
        let (table, known, start) = (DeTable::new(), Vec::new(), at.clone());
        let mut fields = Self { table, path, known, start, at, notes };
        match node.into_inner() {
            DeValue::Table(table) => fields.table = table,
            _ => fields.refuse("", "expected a table"),
        }
        fields
    }

    pub(super) fn ids(&self) -> &'i RootIds {
        self.notes.ids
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

    /// Reports that the loader would stop at this table as a whole.
    pub(super) fn refuse_table(&mut self, problem: impl Display) {
        self.at = self.start.clone();
        self.refuse("", problem);
    }

    /// Makes findings about a field of the pack point at the field that was taken last.
    pub(super) fn mark(&mut self, field: &str) {
        self.notes.origin.mark(field, self.at.clone());
    }

    /// Keeps a value that no field of a pack can hold.
    pub(super) fn keep(&mut self, tag: &str, value: &str) {
        self.notes.legacy.push(tag, value);
    }

    /// Those of `keys` that are here, as TOML. They are still to be taken.
    pub(super) fn peek(&self, keys: &[&str]) -> toml::Table {
        let copy = |key: &&str| Some(((*key).to_owned(), as_toml(self.table.get(*key)?.clone())?));
        keys.iter().filter_map(copy).collect()
    }

    /// Keeps the TOML of keys that Moongate reads and a pack has no field for, so that an export
    /// can write them again. They are still to be taken.
    pub(super) fn preserve(&mut self, keys: &[&str]) {
        for (key, value) in self.peek(keys) {
            self.keep(&key, &value.to_string());
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Whether a key holds anything other than an empty list.
    pub(super) fn has_entries(&self, key: &str) -> bool {
        let value = self.table.get(key).map(Spanned::get_ref);
        value.is_some_and(|value| !matches!(value, DeValue::Array(list) if list.is_empty()))
    }

    fn node(&mut self, key: &'static str) -> Option<Node<'i>> {
        self.known.push(key);
        let node = self.table.remove(key)?;
        self.at = Span::new(&self.notes.file, node.span());
        self.notes.origin.mark(format!("{}{key}", self.path), self.at.clone());
        Some(node)
    }

    /// Reports each of these keys that is missing.
    pub(super) fn require(&mut self, keys: &[&str]) {
        for key in keys {
            if !self.has(key) {
                self.at = self.start.clone();
                self.refuse(key, "it is missing");
            }
        }
    }

    /// Reports a list that is missing or empty.
    pub(super) fn require_entries(&mut self, key: &str) {
        if !self.has_entries(key) {
            let list = self.table.get(key).map(|it| Span::new(&self.notes.file, it.span()));
            self.at = list.unwrap_or_else(|| self.start.clone());
            self.refuse(key, "expected at least one entry");
        }
    }

    pub(super) fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let read = T::deserialize(ValueDeserializer::from(self.node(key)?));
        read.map_err(|error| {
            self.refuse(key, error.message().replace("expected i32", "expected a whole number"))
        })
        .ok()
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

    /// Text that is required and cannot be blank.
    pub(super) fn label(&mut self, key: &'static str) -> Option<String> {
        self.require(&[key]);
        self.checked(key, |text: &String| !is_blank(text), "text that is not blank")
    }

    pub(super) fn identifier(&mut self, key: &'static str) -> Option<String> {
        let expected = "lower-case letters, digits and `_`, with no digit first";
        self.checked(key, |text: &String| is_identifier(text), expected)
    }

    /// The record's own id, as the pack has it.
    pub(super) fn id<T: Stored>(&mut self) -> Id<T> {
        let id = self.label("id").unwrap_or_default();
        self.notes.origin.section = id.as_str().into();
        self.ids().find(T::KIND, &id).filter(|_| T::KIND == Kind::Item).unwrap_or(&id).into()
    }

    /// The one of `words` that the text of the field `key` stands for.
    pub(super) fn word_in(
        &mut self,
        key: &str,
        text: &str,
        words: &[&'static str],
    ) -> Option<&'static str> {
        let word = words.iter().copied().find(|word| is_same_word(word, text));
        if word.is_none() {
            let help = did_you_mean(text, words.iter().copied());
            let help = help.unwrap_or_else(|| format!("write one of {}", words.join(", ")));
            self.report(&value::RULE, key, format!("Moongate has no `{text}`"), help);
        }
        word
    }

    /// An enum value, in any letter case and with or without its underscores.
    pub(super) fn word<T: DeserializeOwned>(
        &mut self,
        key: &'static str,
        words: &[&'static str],
    ) -> Option<T> {
        let text: String = self.get(key)?;
        T::deserialize(StrDeserializer::<Error>::new(self.word_in(key, &text, words)?)).ok()
    }

    pub(super) fn skill(&mut self, key: &'static str) -> Option<Skill> {
        self.word(key, &Skill::ALL.iter().map(|skill| skill.name()).collect::<Vec<_>>())
    }

    /// Gives each key that is another spelling of a skill the skill's own name.
    pub(super) fn respell_skills(&mut self) {
        let respelt = |(mut key, node): (Spanned<std::borrow::Cow<'i, str>>, Node<'i>)| {
            if let Some(skill) = Skill::ALL.iter().find(|it| is_same_word(it.name(), key.get_ref()))
            {
                *key.get_mut() = skill.name().into();
            }
            (key, node)
        };
        self.table = std::mem::take(&mut self.table).into_iter().map(respelt).collect();
    }

    fn within<T: Ord + Display + Copy + From<i32>>(
        &mut self,
        key: &str,
        range: Range<T>,
        allowed: RangeInclusive<i32>,
    ) -> Option<Range<T>> {
        let end = match allowed.into_inner() {
            (least, _) if range.low < least.into() => format!("less than {least}"),
            (_, most) if range.high > most.into() => format!("more than {most}"),
            _ => return Some(range),
        };
        let verb = if range.low == range.high { "is" } else { "can be" };
        self.refuse(key, format!("{range} {verb} {end}"));
        None
    }

    pub(super) fn whole<T: TryFrom<i32>>(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<i32>,
    ) -> Option<T> {
        let number: i32 = self.get(key)?;
        let number = self.within(key, Range::fixed(number), allowed)?.low;
        T::try_from(number).map_err(|_| self.refuse(key, format!("{number} is too large"))).ok()
    }

    /// A number that may have decimals.
    pub(super) fn decimal(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<i32>,
    ) -> Option<Number> {
        let number: Number = self.get(key)?;
        Some(self.within(key, Range::fixed(number), allowed)?.low)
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
            let field = format!("{}{key}", self.path);
            self.keep(&field, &dice);
            self.notes.uneven.push((field, dice));
        }
        self.within(key, reach, allowed)
    }

    /// The members of a list, each still to be read.
    pub(super) fn nodes(&mut self, key: &'static str) -> Option<Vec<Node<'i>>> {
        let DeValue::Array(nodes) = self.node(key)?.into_inner() else {
            self.refuse(key, "expected a list");
            return None;
        };
        Some(nodes.into_iter().collect())
    }

    /// Reads a table that stands at `key`, and reports the keys that `read` leaves.
    pub(super) fn inside<T>(
        &mut self,
        key: impl Display,
        node: Node<'i>,
        read: impl FnOnce(&mut Fields<'_, 'i>) -> T,
    ) -> T {
        let mut inner = Fields::below(format!("{}{key}.", self.path), node, self.notes);
        let value = read(&mut inner);
        inner.report_rest(&unknown_key::RULE);
        value
    }

    pub(super) fn table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Fields<'_, 'i>) -> T,
    ) -> Option<T> {
        let node = self.node(key)?;
        Some(self.inside(key, node, read))
    }

    pub(super) fn list<T>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&mut Fields<'_, 'i>) -> T,
    ) -> Option<Vec<T>> {
        let nodes = self.nodes(key)?.into_iter().enumerate();
        Some(
            nodes
                .map(|(at, node)| self.inside(format_args!("{key}.{at}"), node, &mut read))
                .collect(),
        )
    }

    /// The entries of a list that could be read.
    pub(super) fn entries<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(&mut Fields<'_, 'i>) -> Option<T>,
    ) -> Vec<T> {
        self.list(key, read).into_iter().flatten().flatten().collect()
    }

    /// Makes the next fault point at a member of a list.
    pub(super) fn point_at(&mut self, node: &Node<'_>) -> Span {
        self.at = Span::new(&self.notes.file, node.span());
        self.at.clone()
    }

    /// Reports each key that nothing took, and keeps its value.
    pub(super) fn report_rest(&mut self, rule: &'static Rule) {
        for (key, node) in std::mem::take(&mut self.table) {
            self.at = Span::new(&self.notes.file, key.span());
            let key = key.into_inner();
            let hint = did_you_mean(&key, self.known.iter().copied());
            let help = hint.unwrap_or_else(|| "remove it, unless a script reads it".into());
            self.report(rule, &key, "Moongate has no such key", help);
            let value = as_toml(node).map(|value| value.to_string()).unwrap_or_default();
            self.keep(&format!("{}{key}", self.path), &value);
        }
    }

    /// Ends a record: all that no field holds.
    pub(super) fn rest(&mut self) -> Legacy {
        self.report_rest(&unknown_key::RULE);
        std::mem::take(&mut self.notes.legacy)
    }
}

/// A value whose default, 0 or `""`, stands for none.
pub(super) fn unless_default<T: Default + PartialEq>(value: Option<T>) -> Option<T> {
    value.filter(|value| *value != T::default())
}
