//! The names that a system gives its own skills, pools, elements and books.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use schemars::{Schema, json_schema};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ParseValueError, deserialize_parsed, inline_schema};

const MOST_BYTES: usize = 64;
const PATTERN: &str = "^[a-z][a-z0-9_]{0,63}$";
const EXPECTED: &str = "a name of up to 64 lower-case letters, digits and `_`, such as `druidism`";

/// The name of a skill, pool, element or book that a system declares.
///
/// Names are interned, so that the enums that hold one stay small and `Copy`: each distinct name is
/// stored once, for the life of the process. They compare and sort by their text.
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct DeclaredName(&'static String);

// Each text is stored once, so equal names have the same address.
impl PartialEq for DeclaredName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl std::hash::Hash for DeclaredName {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl DeclaredName {
    /// The pool that every pack has without declaring it.
    pub fn tithing() -> Self {
        Self::intern("tithing")
    }

    /// Its text.
    pub const fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    fn intern(text: &str) -> Self {
        static NAMES: Mutex<BTreeSet<DeclaredName>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        names.get(text).copied().unwrap_or_else(|| {
            let name = Self(Box::leak(Box::new(text.to_owned())));
            names.insert(name);
            name
        })
    }
}

impl FromStr for DeclaredName {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let is_valid = text.len() <= MOST_BYTES
            && text.starts_with(|first: char| first.is_ascii_lowercase())
            && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if is_valid { Ok(Self::intern(text)) } else { Err(ParseValueError::new(text, EXPECTED)) }
    }
}

impl Borrow<str> for DeclaredName {
    fn borrow(&self) -> &str {
        self.0
    }
}

impl fmt::Debug for DeclaredName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.0, f)
    }
}

impl fmt::Display for DeclaredName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl Serialize for DeclaredName {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for DeclaredName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from, EXPECTED)
    }
}

inline_schema!(DeclaredName, { "type": "string", "pattern": PATTERN });

/// Reads one of the built-in `names` as the value at its position, and any other as declared.
pub(crate) struct BuiltInOrDeclared<T: 'static> {
    pub(crate) names: &'static [&'static str],
    pub(crate) values: &'static [T],
    pub(crate) declared: fn(DeclaredName) -> T,
}

impl<T: Copy> Visitor<'_> for BuiltInOrDeclared<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name in quotes")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        match self.names.iter().zip(self.values).find(|(name, _)| **name == text) {
            Some((_, value)) => Ok(*value),
            None => {
                text.parse().map(self.declared).map_err(|_| E::unknown_variant(text, self.names))
            }
        }
    }
}

/// An editor offers the built-in names, and accepts any that could be declared.
pub(crate) fn open_schema(description: &str, names: &[&str]) -> Schema {
    json_schema!({
        "description": description,
        "anyOf": [{ "type": "string", "enum": names }, { "type": "string", "pattern": PATTERN }],
    })
}

/// Implements `Display`, serde and the JSON Schema for an enum of built-in names that has a
/// `Declared` variant, `ALL`, `NAMES` and `name()`.
macro_rules! open_to_declarations {
    ($type:ident, $description:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_str($crate::value::BuiltInOrDeclared {
                    names: Self::NAMES,
                    values: Self::ALL,
                    declared: Self::Declared,
                })
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::value::open_schema($description, Self::NAMES)
            }
        }
    };
}
pub(crate) use open_to_declarations;

/// Declares an enum of built-in names, to which a system may add its own.
macro_rules! open_enum {
    ($description:literal $type:ident { $($variant:ident $name:literal)* }) => {
        #[doc = $description]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum $type {
            $($variant,)*
            /// One that a system of the pack declares.
            Declared($crate::DeclaredName),
        }

        impl $type {
            /// The built-in ones.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const NAMES: &[&str] = &[$($name),*];

            /// Its name in a pack.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Declared(name) => name.as_str(),
                }
            }

            /// The built-in one that packs call by this name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        $crate::value::open_to_declarations!($type, $description);
    };
}
pub(crate) use open_enum;
