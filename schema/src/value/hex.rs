//! The client's 16-bit ids, which people write in hexadecimal.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ParseValueError, deserialize_parsed, inline_schema};
use crate::tree::marker;

const EXPECTED: &str = "a whole number from 0 to 0xFFFF";

fn parse(text: &str) -> Result<u16, ParseValueError> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => text.parse(),
    }
    .map_err(|_| ParseValueError::new(text, EXPECTED))
}

macro_rules! hex_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u16);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "0x{:04X}", self.0)
            }
        }

        impl FromStr for $name {
            type Err = ParseValueError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                parse(text).map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_newtype_struct(marker::HEX, &self.0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                deserialize_parsed(from, EXPECTED)
            }
        }

        inline_schema!($name, { "type": ["integer", "string"], "minimum": 0, "maximum": 65535 });
    };
}

hex_id! {
    /// The art of an item, a body or a visual effect.
    Graphic
}
hex_id! {
    /// A colour in the client's palette.
    Hue
}
hex_id! {
    /// A sound of the client.
    Sound
}
