//! Fields that most records leave empty.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::{Deref, DerefMut};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list or table that most records leave empty. It is used, read and written as the `T` that it
/// dereferences to, but takes only a pointer's room until it is changed.
#[derive(Clone)]
pub struct Rare<T>(Option<Box<T>>);

/// A type that [`Rare`] can hold.
pub trait Empty: Default + PartialEq + 'static {
    /// Its default value, shared by all.
    fn empty() -> &'static Self;
}

impl<T: PartialEq + 'static> Empty for Vec<T> {
    fn empty() -> &'static Self {
        const { &Self::new() }
    }
}

impl<T: PartialEq + 'static> Empty for BTreeSet<T> {
    fn empty() -> &'static Self {
        const { &Self::new() }
    }
}

impl<K: PartialEq + 'static, V: PartialEq + 'static> Empty for BTreeMap<K, V> {
    fn empty() -> &'static Self {
        const { &Self::new() }
    }
}

impl<T> Rare<T> {
    /// Whether it has been given a value or borrowed to be changed. If not, it is empty.
    pub(crate) fn is_allocated(&self) -> bool {
        self.0.is_some()
    }
}

impl<T: Default> Rare<T> {
    /// Takes the value out, and leaves it empty.
    pub fn take(&mut self) -> T {
        self.0.take().map_or_else(T::default, |value| *value)
    }
}

impl<T> Default for Rare<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Empty> From<T> for Rare<T> {
    fn from(value: T) -> Self {
        Self((value != *T::empty()).then(|| Box::new(value)))
    }
}

impl<T: Empty> Deref for Rare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::empty())
    }
}

impl<T: Empty> DerefMut for Rare<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }
}

impl<T: Empty> PartialEq for Rare<T> {
    fn eq(&self, other: &Self) -> bool {
        !(self.is_allocated() || other.is_allocated()) || **self == **other
    }
}

impl<T: Empty + Eq> Eq for Rare<T> {}

impl<T: Empty + fmt::Debug> fmt::Debug for Rare<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<'a, T: Empty> IntoIterator for &'a Rare<T>
where
    &'a T: IntoIterator,
{
    type Item = <&'a T as IntoIterator>::Item;
    type IntoIter = <&'a T as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        <&T>::into_iter(self)
    }
}

impl<T: Empty + FromIterator<Entry>, Entry> FromIterator<Entry> for Rare<T> {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        T::from_iter(entries).into()
    }
}

impl<T: Empty + Serialize> Serialize for Rare<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, to)
    }
}

impl<'de, T: Empty + Deserialize<'de>> Deserialize<'de> for Rare<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(Self::from)
    }
}

impl<T: JsonSchema> JsonSchema for Rare<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn inline_schema() -> bool {
        T::inline_schema()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}
