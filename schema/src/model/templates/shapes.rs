//! Values with a short form and a long one.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use compact_str::CompactString;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Id, Item, Range, Stored};

/// A plain value, or a list or table. Unlike an untagged enum, it keeps the inner error.
pub(super) enum Shape<Plain, List, Table = List> {
    Plain(Plain),
    List(List),
    Table(Table),
}

impl<'de, P, L, T> Deserialize<'de> for Shape<P, L, T>
where
    P: Deserialize<'de>,
    L: Deserialize<'de>,
    T: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ShapeVisitor(PhantomData))
    }
}

struct ShapeVisitor<P, L, T>(PhantomData<(P, L, T)>);

impl<'de, P, L, T> Visitor<'de> for ShapeVisitor<P, L, T>
where
    P: Deserialize<'de>,
    L: Deserialize<'de>,
    T: Deserialize<'de>,
{
    type Value = Shape<P, L, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value, or its long form in brackets")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        P::deserialize(text.into_deserializer()).map(Shape::Plain)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        P::deserialize(number.into_deserializer()).map(Shape::Plain)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        P::deserialize(number.into_deserializer()).map(Shape::Plain)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(items)).map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields)).map(Shape::Table)
    }
}

/// Implements `JsonSchema` as any one of some types.
macro_rules! schema_of_any {
    ([$($generics:tt)*] $type:ty: $($form:ty),*) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                json_schema!({ "anyOf": [$(generator.subschema_for::<$form>()),*] })
            }
        }
    };
}
pub(super) use schema_of_any;

/// One value, or a list from which one is picked at random. Empty when unset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick<T>(pub Vec<T>);

impl<T> Default for Pick<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> From<T> for Pick<T> {
    fn from(only: T) -> Self {
        Self(vec![only])
    }
}

impl<T> std::ops::Deref for Pick<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Serialize> Serialize for Pick<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [only] => only.serialize(to),
            all => all.serialize(to),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pick<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match Shape::<T, Vec<T>>::deserialize(from)? {
            Shape::Plain(only) => only.into(),
            Shape::List(all) | Shape::Table(all) => Self(all),
        })
    }
}

schema_of_any!([T: JsonSchema] Pick<T>: T, Vec<T>);

/// So many of an item, or so many draws from a loot table: `"id"`, or `{ id = "…", amount = 3 }`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stack<T> {
    /// The item or loot table.
    pub id: Id<T>,
    /// How many.
    pub amount: Range,
}

/// So many of an item, or so many draws from a loot table.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, bound(serialize = "T: Stored", deserialize = ""))]
#[schemars(rename = "Stack", bound = "T: Stored")]
struct LongStack<T> {
    /// The item or loot table.
    id: Id<T>,
    /// How many.
    amount: Option<Range>,
}

impl<T> Stack<T> {
    /// `amount` of something.
    pub fn new(id: Id<T>, amount: Range) -> Self {
        Self { id, amount }
    }
}

impl<T: Stored> Serialize for Stack<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.amount == Range::fixed(1) {
            return self.id.serialize(to);
        }
        LongStack { id: self.id.clone(), amount: Some(self.amount) }.serialize(to)
    }
}

impl<'de, T> Deserialize<'de> for Stack<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (id, amount) = match Shape::<Id<T>, LongStack<T>>::deserialize(from)? {
            Shape::Plain(id) => (id, None),
            Shape::List(long) | Shape::Table(long) => (long.id, long.amount),
        };
        Ok(Self::new(id, amount.unwrap_or(Range::fixed(1))))
    }
}

schema_of_any!([T: Stored] Stack<T>: Id<T>, LongStack<T>);

/// An item in a shop: `"id"`, or `{ id = "…", price = 20 }`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The item.
    pub id: Id<Item>,
    /// What it costs here, if not its own price. The vendor pays half.
    pub price: Option<u32>,
}

/// An item in a shop, at a price of its own.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Offer")]
struct LongOffer {
    /// The item.
    id: Id<Item>,
    /// What it costs here. The vendor pays half.
    price: Option<u32>,
}

impl From<Id<Item>> for Offer {
    fn from(id: Id<Item>) -> Self {
        Self { id, price: None }
    }
}

impl Serialize for Offer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.price {
            None => self.id.serialize(to),
            price => LongOffer { id: self.id.clone(), price }.serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Offer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match Shape::<Id<Item>, LongOffer>::deserialize(from)? {
            Shape::Plain(id) => id.into(),
            Shape::List(long) | Shape::Table(long) => Self { id: long.id, price: long.price },
        })
    }
}

schema_of_any!([] Offer: Id<Item>, LongOffer);

/// The value of a custom tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number, or text in quotes")]
pub enum TagValue {
    /// A whole number.
    Whole(i64),
    /// Text.
    Text(#[schemars(with = "String")] CompactString),
}

impl fmt::Display for TagValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
