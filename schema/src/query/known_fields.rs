//! Checking a typed path against the fields that a kind of record has.

use std::cell::OnceCell;

use foldhash::HashSet;
use indexmap::IndexSet;
use serde_json::Value as Json;

use super::field_path::{FieldPath, Step, Summary};
use super::{QueryError, Selected};
use crate::write::{SOURCE_FILE, SOURCE_HEADER};
use crate::{Kind, Value, did_you_mean, json_schemas, slug};

/// The tables whose keys may be named alone: `magery`, or a spell list's own `saving_throw`.
const OPEN_TABLES: [&str; 2] = ["skills", "fields"];

/// The fields that some record of a kind has, and those that its JSON Schema allows.
pub(super) struct KnownFields<'a> {
    pub(super) kind: Kind,
    pub(super) records: &'a [Selected<'a>],
    schema: OnceCell<Json>,
}

/// The values and the schemas that the start of a path leads to.
#[derive(Clone)]
struct Place<'a> {
    steps: Vec<Step>,
    values: Vec<&'a Value>,
    schemas: Vec<&'a Json>,
}

impl<'a> KnownFields<'a> {
    pub(super) fn new(kind: Kind, records: &'a [Selected<'a>]) -> Self {
        Self { kind, records, schema: OnceCell::new() }
    }

    /// Keys match in any letter case, and with `_` for a space.
    pub(super) fn find(&self, text: &str) -> Result<FieldPath, QueryError> {
        let text = text.trim();
        let (mut place, mut summary) = (self.root(), None);
        let mut words = text.split('.').peekable();
        while let Some(word) = words.next() {
            let in_open_table =
                || self.open_tables(&place).iter().find_map(|it| self.step(it, word));
            if let Some(next) = self.step(&place, word).or_else(in_open_table) {
                place = next;
                continue;
            }
            let is_last = words.peek().is_none() && !place.steps.is_empty();
            let summaries = Summary::NAMES.into_iter().filter(|_| is_last);
            summary = summaries.clone().find(|(name, _)| *name == word).map(|(_, it)| it);
            if summary.is_none() {
                let open_tables = self.open_tables(&place);
                let names = open_tables.iter().chain([&place]).flat_map(|place| self.names(place));
                let hint = did_you_mean(word, names.chain(summaries.map(|(name, _)| name)));
                let kind = self.kind;
                let hint = hint.unwrap_or(format!("`spellwright schema {kind}` lists the fields"));
                return Err(QueryError::UnknownField { kind, path: text.into(), hint });
            }
        }
        Ok(FieldPath { text: text.into(), steps: place.steps, summary })
    }

    fn schema(&self) -> &Json {
        self.schema.get_or_init(|| {
            let file = json_schemas(|name| name == self.kind.name()).pop();
            file.and_then(|file| serde_json::from_slice(&file.bytes).ok()).unwrap_or_default()
        })
    }

    fn root(&self) -> Place<'_> {
        let file = self.schema();
        let record =
            if self.kind == Kind::System { file } else { &file["properties"][self.kind.name()] };
        let values = self.records.iter().map(|record| &record.view).collect();
        Place { steps: Vec::new(), values, schemas: self.alternatives(vec![record]) }
    }

    fn open_tables<'s>(&'s self, place: &Place<'s>) -> Vec<Place<'s>> {
        let tables = OPEN_TABLES.iter().filter(|_| place.steps.is_empty());
        let is_table = |value: &&Value| matches!(value, Value::Table(_));
        let places = tables.filter_map(|table| self.step(place, table));
        places.filter(|place| place.values.iter().all(is_table)).collect()
    }

    fn step<'s>(&'s self, from: &Place<'s>, word: &str) -> Option<Place<'s>> {
        let (names, loose) = (self.names(from), slug(word));
        let is_near = |name: &&str| name.eq_ignore_ascii_case(word) || slug(name) == loose;
        let (step, schemas) = match names.get(word).copied().or(names.iter().copied().find(is_near))
        {
            Some(key) => {
                let below = from.schemas.iter().map(|schema| &schema["properties"][key]);
                (Step::Key(key.into()), self.alternatives(below.collect()))
            }
            None if from.steps.is_empty() => return None,
            None => (Step::Position(word.parse().ok()?), from.schemas.clone()),
        };
        let mut values = Vec::new();
        from.values.iter().for_each(|value| step.follow(value, &mut values));
        Some(Place { steps: [&from.steps[..], &[step]].concat(), values, schemas })
    }

    fn names<'s>(&self, place: &Place<'s>) -> IndexSet<&'s str> {
        let tables = place.values.iter().flat_map(|&value| match value {
            Value::List(entries) => entries.as_slice(),
            _ => std::slice::from_ref(value),
        });
        let present = tables.flat_map(Value::fields).map(|(key, _)| key.as_str());
        let properties = place.schemas.iter().filter_map(|schema| schema["properties"].as_object());
        let allowed = properties.flat_map(|all| all.keys()).map(String::as_str);
        present.chain(allowed.filter(|name| ![SOURCE_FILE, SOURCE_HEADER].contains(name))).collect()
    }

    /// The schemas themselves, with all that they refer to, offer as choices, or hold in lists.
    fn alternatives<'s>(&'s self, mut pending: Vec<&'s Json>) -> Vec<&'s Json> {
        let (mut found, mut followed) = (Vec::new(), HashSet::default());
        while let Some(schema) = pending.pop() {
            if !schema.is_object() {
                continue;
            }
            let pointer = schema["$ref"].as_str().filter(|pointer| followed.insert(*pointer));
            pending.extend(pointer.and_then(|it| self.schema().pointer(it.strip_prefix('#')?)));
            pending.push(&schema["items"]);
            let choices = ["anyOf", "oneOf", "allOf"].map(|key| schema[key].as_array());
            pending.extend(choices.into_iter().flatten().flatten());
            found.push(schema);
        }
        found
    }
}
