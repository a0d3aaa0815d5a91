//! Serde's view of parsed TOML. Unlike the toml crate's own, its errors are typed values that say
//! which key or value is at fault, and it leaves the tree whole for another try.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde::forward_to_deserialize_any;
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::typed::Node;

/// What is wrong with a key or value.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Problem {
    #[error("`{0}` is missing")]
    MissingKey(&'static str),
    #[error("unknown key `{word}`")]
    UnknownKey { word: String, known: &'static [&'static str] },
    #[error("unknown name `{word}`")]
    UnknownName { word: String, known: &'static [&'static str] },
    #[error("{0}")]
    Invalid(String),
}

/// Why a tree is not a value of some type.
#[derive(Debug, thiserror::Error)]
#[error("{problem}")]
pub(super) struct Mismatch {
    pub(super) problem: Problem,
    /// The positions of the children that lead from the root to the fault.
    pub(super) path: Vec<usize>,
    /// Whether the fault is in the last child's key rather than in its value.
    pub(super) is_in_key: bool,
}

impl From<Problem> for Mismatch {
    fn from(problem: Problem) -> Self {
        Self { problem, path: Vec::new(), is_in_key: false }
    }
}

impl Mismatch {
    fn in_child(mut self, position: usize) -> Self {
        self.path.insert(0, position);
        self
    }
}

/// Serde's names for what it expects, in a pack author's words.
const PLAIN_WORDS: [(&str, &str); 8] = [
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number from 0 to 65535"),
    ("u32", "a whole number from 0 to 4294967295"),
    ("i8", "a whole number from -128 to 127"),
    ("i16", "a whole number from -32768 to 32767"),
    ("i32", "a whole number of at most nine digits"),
    ("a sequence", "a list"),
    ("a map", "a table"),
];

impl de::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Problem::Invalid(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => Unexpected::Other("a list"),
            Unexpected::Map => Unexpected::Other("a table"),
            other => other,
        };
        let expected = expected.to_string();
        let plain = PLAIN_WORDS.iter().find(|(theirs, _)| *theirs == expected);
        let expected = plain.map_or(expected.as_str(), |(_, ours)| ours);
        Self::custom(format_args!("found {found}, expected {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Problem::UnknownName { word: word.into(), known }.into()
    }

    fn unknown_field(word: &str, known: &'static [&'static str]) -> Self {
        Problem::UnknownKey { word: word.into(), known }.into()
    }

    fn missing_field(key: &'static str) -> Self {
        Problem::MissingKey(key).into()
    }
}

/// Reads a tree as a `T`, stopping at its first fault.
pub(super) fn deserialize<T: DeserializeOwned>(node: &Node<'_>) -> Result<T, Mismatch> {
    T::deserialize(Tree(node.get_ref()))
}

struct Tree<'n, 'i>(&'n DeValue<'i>);

impl<'de> de::Deserializer<'de> for Tree<'_, '_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let too_large = || Problem::Invalid("the number is too large".into());
        match self.0 {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(value) => visitor.visit_bool(*value),
            DeValue::Integer(number) => {
                match i64::from_str_radix(number.as_str(), number.radix()) {
                    Ok(number) => visitor.visit_i64(number),
                    Err(_) => visitor.visit_u64(
                        u64::from_str_radix(number.as_str(), number.radix())
                            .map_err(|_| too_large())?,
                    ),
                }
            }
            DeValue::Float(number) => {
                visitor.visit_f64(number.as_str().parse().map_err(|_| too_large())?)
            }
            DeValue::Datetime(_) => {
                Err(de::Error::invalid_type(Unexpected::Other("a date or time"), &visitor))
            }
            DeValue::Array(items) => {
                let mut rest = Items(items.iter().enumerate());
                let value = visitor.visit_seq(&mut rest)?;
                match rest.0.next() {
                    None => Ok(value),
                    Some((wanted, _)) => Err(de::Error::custom(format_args!(
                        "found a list of {}, expected one of {wanted}",
                        items.len()
                    ))),
                }
            }
            DeValue::Table(fields) => visitor.visit_map(Fields::new(fields.iter())),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.0 {
            DeValue::String(name) => visitor.visit_enum(StrDeserializer::new(name)),
            DeValue::Table(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::new(fields.iter())))
            }
            _ => Err(de::Error::custom("expected a name in quotes")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier
    }
}

/// The items of a list that are still to be read, with their positions.
struct Items<I>(I);

impl<'de, 'n, 'i: 'n, I: Iterator<Item = (usize, &'n Node<'i>)>> de::SeqAccess<'de> for Items<I> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        let Some((position, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Tree(item.get_ref())).map(Some).map_err(|fault| fault.in_child(position))
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint().1
    }
}

/// The fields of a table that are still to be read.
struct Fields<'n, 'i, I> {
    rest: std::iter::Enumerate<I>,
    /// The position and value of the field whose key was read last.
    current: Option<(usize, &'n Node<'i>)>,
}

impl<I: Iterator> Fields<'_, '_, I> {
    fn new(fields: I) -> Self {
        Self { rest: fields.enumerate(), current: None }
    }
}

impl<'de, 'n, 'i: 'n, I> de::MapAccess<'de> for Fields<'n, 'i, I>
where
    I: Iterator<Item = (&'n Spanned<DeString<'i>>, &'n Node<'i>)>,
{
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        let Some((position, (key, value))) = self.rest.next() else { return Ok(None) };
        self.current = Some((position, value));
        let key = seed.deserialize(Tree(&DeValue::String(DeString::Borrowed(key.get_ref()))));
        key.map(Some).map_err(|fault| Mismatch { is_in_key: true, ..fault.in_child(position) })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let current = self.current.take();
        let (position, value) =
            current.ok_or_else(|| Problem::Invalid("a value has no key".into()))?;
        seed.deserialize(Tree(value.get_ref())).map_err(|fault| fault.in_child(position))
    }
}
