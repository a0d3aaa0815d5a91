//! Asking a pack questions: which records pass a filter, and what uses a record.

mod field_path;
mod filter;
mod known_fields;
mod patch;
mod spells;
mod trace;
mod view;

use std::cmp::Ordering;

use crate::parallel::*;
use crate::{FindError, Index, Kind, Number, ParseFormulaError, Record, Value};
pub use field_path::FieldPath;
use filter::Filter;
use known_fields::KnownFields;
pub use spells::SpellFilter;
pub use trace::{Relation, TracedUse, trace_uses};

/// Why a query cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The filter does not parse.
    #[error(transparent)]
    Formula(#[from] ParseFormulaError),
    /// A record that it names is not there.
    #[error(transparent)]
    Record(#[from] FindError),
    /// It names a field that no record of the kind can have.
    #[error("no {kind} has a field `{path}`; {hint}")]
    UnknownField {
        /// The kind of record.
        kind: Kind,
        /// The field as it was given.
        path: String,
        /// A near name, or where to find the names.
        hint: String,
    },
    /// It does arithmetic on a field that holds text or a list.
    #[error(
        "`{0}` is not a number; use `{0} == \"…\"`, `has({0}, \"…\")`, `has({0})` or `{0}.count`"
    )]
    NotANumber(String),
    /// The filter rolls dice.
    #[error("a filter cannot roll dice or ranges; for a span, write `x >= 1 and x <= 5`")]
    Random,
    /// The filter could not be worked out for a record; the sentence says why.
    #[error("{0}")]
    Evaluation(String),
}

/// Which records of a kind to take, in what order, and which of their fields. The default takes
/// them all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    /// One record, named as [`Index::find`] takes it.
    pub id: Option<String>,
    /// A formula over a record's resolved fields, which must be true.
    pub filter: Option<String>,
    /// What a spell must also be. Other kinds are not affected.
    pub spells: SpellFilter,
    /// The fields to sort by, each with a leading `-` for the greatest first.
    pub sort: Vec<String>,
    /// The fields that are wanted.
    pub fields: Vec<String>,
}

/// What a [`Query`] found.
#[non_exhaustive]
pub struct Selection<'a> {
    /// The kind of record.
    pub kind: Kind,
    /// The records, in the order asked for, else in the pack's.
    pub records: Vec<Selected<'a>>,
    /// The fields that were asked for.
    pub fields: Vec<FieldPath>,
}

/// One record of a [`Selection`].
#[non_exhaustive]
pub struct Selected<'a> {
    /// The record as written.
    pub record: &'a dyn Record,
    /// Its position among the pack's records of its kind.
    pub position: usize,
    /// Its resolved fields as scripts see them, with defaults and `source`.
    pub view: Value,
}

impl Query {
    /// Runs it on the records of one kind.
    pub fn select<'a>(&self, index: &Index<'a>, kind: Kind) -> Result<Selection<'a>, QueryError> {
        let pack = index.pack();
        let chosen = self.id.as_ref().map(|id| index.find_position(kind, id)).transpose()?;
        let all = pack.records(kind).into_iter().zip(pack.resolved(kind)).enumerate();
        let all: Vec<_> = all
            .map(|(position, (record, resolved))| Selected {
                record,
                position,
                view: view::of(resolved, record, index),
            })
            .collect();

        let known = KnownFields::new(kind, &all);
        let filter =
            self.filter.as_ref().map(|text| Filter::new(text, &known, index)).transpose()?;
        let fields = self.fields.iter().map(|path| known.find(path)).collect::<Result<_, _>>()?;
        let order = self.sort.iter().map(|text| SortOrder::new(text, &known));
        let order: Vec<_> = order.collect::<Result<_, _>>()?;

        let is_wanted = |candidate: &Selected<'_>| {
            let is_asked_for = match chosen {
                Some(position) => position == candidate.position,
                None => kind != Kind::Spell || self.spells.admits(&pack.spells[candidate.position]),
            };
            filter
                .as_ref()
                .filter(|_| is_asked_for)
                .map_or(Ok(is_asked_for), |it| it.admits(candidate))
        };
        let verdicts: Vec<_> = all.par_iter().map(is_wanted).collect();
        let mut records = Vec::new();
        for (candidate, is_wanted) in all.into_iter().zip(verdicts) {
            records.extend(is_wanted?.then_some(candidate));
        }
        // The sort is stable, so sorting by the last field first leaves it to break ties.
        for order in order.iter().rev() {
            records.sort_by_cached_key(|record| order.key(&record.view));
        }
        Ok(Selection { kind, records, fields })
    }
}

struct SortOrder {
    field: FieldPath,
    is_descending: bool,
}

/// Numbers come before text, and records without the field last, in either direction.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(Directed<Number>),
    Text(Directed<String>),
    Unset,
}

/// A value that is ordered backwards if the flag is set.
#[derive(PartialEq, Eq)]
struct Directed<T>(T, bool);

impl<T: Ord> Ord for Directed<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.1 { other.0.cmp(&self.0) } else { self.0.cmp(&other.0) }
    }
}

impl<T: Ord> PartialOrd for Directed<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl SortOrder {
    fn new(text: &str, known: &KnownFields<'_>) -> Result<Self, QueryError> {
        let descending = text.trim().strip_prefix('-');
        Ok(Self {
            field: known.find(descending.unwrap_or(text))?,
            is_descending: descending.is_some(),
        })
    }

    fn key(&self, view: &Value) -> SortKey {
        if let Some(number) = self.field.number_in(view) {
            return SortKey::Number(Directed(number, self.is_descending));
        }
        let text = match self.field.value_in(view) {
            None => return SortKey::Unset,
            Some(Value::Text(text) | Value::Id(_, text)) => text.into(),
            Some(other) => other.to_string(),
        };
        SortKey::Text(Directed(text.to_lowercase(), self.is_descending))
    }
}
