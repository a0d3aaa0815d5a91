//! Source values that have no field.

use std::sync::LazyLock;

use compact_str::CompactString;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::{Empty, Rare};

/// What the source said that no field holds, by its tag, as written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Legacy(#[schemars(with = "IndexMap<String, Kept>")] Rare<Tags>);

type Tags = IndexMap<CompactString, Kept, foldhash::fast::RandomState>;

impl Empty for Tags {
    fn empty() -> &'static Self {
        static EMPTY: LazyLock<Tags> = LazyLock::new(Tags::default);
        &EMPTY
    }
}

/// One value, or the values of a tag that is repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected text in quotes, or a list of such")]
enum Kept {
    One(String),
    Many(Vec<String>),
}

impl Kept {
    fn values(&self) -> &[String] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Many(values) => values,
        }
    }
}

impl Legacy {
    /// Keeps a value, after any that the tag has already.
    pub fn push(&mut self, tag: &str, value: impl Into<String>) {
        // Most records that keep a tag keep only one.
        if self.is_empty() {
            self.0.reserve_exact(1);
        }
        match self.0.get_mut(tag) {
            None => drop(self.0.insert(tag.into(), Kept::One(value.into()))),
            Some(Kept::Many(values)) => values.push(value.into()),
            Some(kept) => *kept = Kept::Many([kept.values(), &[value.into()]].concat()),
        }
    }

    /// Takes the tags of a template's heir in place of its own.
    pub(crate) fn overlay(&mut self, later: &Self) {
        for (tag, kept) in later.0.iter() {
            self.0.insert(tag.clone(), kept.clone());
        }
    }

    /// Takes a tag away.
    pub fn remove(&mut self, tag: &str) {
        if self.0.is_allocated() {
            self.0.shift_remove(tag);
        }
    }

    /// The values of a tag.
    pub fn get(&self, tag: &str) -> &[String] {
        self.0.get(tag).map_or(&[], Kept::values)
    }

    /// Every tag and value, in the order that the tags first came.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(tag, kept)| {
            kept.values().iter().map(|value| (tag.as_str(), value.as_str()))
        })
    }

    /// Whether nothing is kept.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
