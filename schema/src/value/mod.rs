//! The small typed values that records are made of.

mod hex;
mod id;
mod name;
mod number;
mod range;
mod rare;
mod seconds;

pub use hex::{Graphic, Hue, Sound};
pub(crate) use id::numbered;
pub use id::{Id, KIND_KEYWORD, slug};
pub use name::DeclaredName;
pub(crate) use name::{BuiltInOrDeclared, open_enum, open_schema, open_to_declarations};
pub use number::Number;
pub use range::{Range, Window};
pub(crate) use rare::Empty;
pub use rare::Rare;
pub use seconds::Seconds;

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::Deserializer;
use serde::de::{Error, Visitor};

/// Text that is not the value it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not {expected}")]
pub struct ParseValueError {
    text: String,
    expected: &'static str,
}

impl ParseValueError {
    fn new(text: &str, expected: &'static str) -> Self {
        Self { text: text.chars().take(60).collect(), expected }
    }
}

/// For `skip_serializing_if`: a pack does not spell out defaults.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Deserialises a value that people write as a number or as text, through its `FromStr`.
pub(crate) fn deserialize_parsed<'de, D, T>(from: D, expected: &'static str) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    from.deserialize_any(Parsed(expected, PhantomData))
}

struct Parsed<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&compact_str::ToCompactString::to_compact_string(&number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&compact_str::ToCompactString::to_compact_string(&number))
    }

    // A float prints as the shortest text that reads back the same, which is what was typed.
    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Implements `JsonSchema` with a fixed inline schema.
macro_rules! inline_schema {
    ($name:ident $(<$param:ident>)?, $schema:tt) => {
        impl$(<$param>)? schemars::JsonSchema for $name$(<$param>)? {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use inline_schema;
