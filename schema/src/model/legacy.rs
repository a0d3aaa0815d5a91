//! Source values that have no field.

use compact_str::CompactString;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the source said that no field holds, by its tag, as written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Legacy(#[schemars(with = "IndexMap<String, Kept>")] IndexMap<CompactString, Kept>);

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
        match self.0.get_mut(tag) {
            None => drop(self.0.insert(tag.into(), Kept::One(value.into()))),
            Some(Kept::Many(values)) => values.push(value.into()),
            Some(kept) => *kept = Kept::Many([kept.values(), &[value.into()]].concat()),
        }
    }

    /// Takes the tags of a template's heir in place of its own.
    pub(crate) fn overlay(&mut self, later: &Self) {
        self.0.extend(later.0.iter().map(|(tag, kept)| (tag.clone(), kept.clone())));
    }

    /// Takes a tag away.
    pub fn remove(&mut self, tag: &str) {
        self.0.shift_remove(tag);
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
