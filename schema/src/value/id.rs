//! Typed references between records.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::{cmp, fmt};

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Stored;

/// The id of a record of type `T`. In any field but a record's own id it is a reference, which
/// `check` follows and the docs link.
pub struct Id<T>(CompactString, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// An id from its text.
    pub fn new(text: impl Into<CompactString>) -> Self {
        Self(text.into(), PhantomData)
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Turns a name into a readable id: lower-case words joined by `_`, split at punctuation and at
/// camel-case joints. Apostrophes vanish, and letters of any script stay.
pub fn slug(name: &str) -> String {
    let mut id = String::with_capacity(name.len());
    let mut previous = ' ';
    for letter in name.chars().filter(|letter| !matches!(letter, '\'' | '’')) {
        if letter.is_alphanumeric() {
            let in_hex = id.ends_with("0x");
            let joint = previous.is_lowercase() && letter.is_uppercase() && !in_hex;
            if !id.is_empty() && (joint || !previous.is_alphanumeric()) {
                id.push('_');
            }
            if letter.is_ascii() {
                id.push(letter.to_ascii_lowercase());
            } else {
                id.extend(letter.to_lowercase());
            }
        }
        previous = letter;
    }
    id
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::new("")
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<T> From<&str> for Id<T> {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl<T> std::ops::Deref for Id<T> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T> Borrow<str> for Id<T> {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> PartialEq<&str> for Id<T> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<T: Stored> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_struct(T::KIND.marker(), self.as_str())
    }
}

/// For `serialize_with`: marks a server's own numbers as optional references to the records of
/// type `T` whose ids are those numbers.
pub(crate) fn numbered<T: Stored, V: Serialize, S: Serializer>(
    numbers: &V,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.serialize_newtype_struct(T::KIND.marker(), numbers)
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match CompactString::deserialize(from)? {
            text if text.is_empty() => Err(serde::de::Error::custom("an id cannot be empty")),
            text => Ok(Self::new(text)),
        }
    }
}

/// The keyword by which a JSON Schema says which kind of record an id belongs to.
pub const KIND_KEYWORD: &str = "x-kind";

impl<T: Stored> schemars::JsonSchema for Id<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Id".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "minLength": 1, KIND_KEYWORD: T::KIND.name() })
    }
}

#[cfg(test)]
mod tests {
    use super::slug;

    #[test]
    fn names_become_readable_ids() {
        assert_eq!(slug("lichLoot"), "lich_loot");
        assert_eq!(slug("  Spider's Silk -- (10)"), "spiders_silk_10");
        assert_eq!(slug("0xF7A"), "0xf7a");
        assert_eq!(slug("Огненный шар"), "огненный_шар");
        assert_eq!(slug("../"), "");
    }
}
