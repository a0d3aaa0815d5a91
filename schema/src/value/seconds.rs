//! Lengths of time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Number, ParseValueError, deserialize_parsed, inline_schema};

/// A length of time, written in seconds and held in whole milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seconds(u64);

impl Seconds {
    /// No time.
    pub const ZERO: Self = Self(0);

    /// From milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(if millis > i64::MAX as u64 { i64::MAX as u64 } else { millis })
    }

    /// From seconds, rounded down to a millisecond; `None` when negative or too long.
    pub fn from_number(seconds: Number) -> Option<Self> {
        let millis =
            (i128::from(seconds.numerator()) * 1000).div_euclid(seconds.denominator().into());
        i64::try_from(millis).ok()?.try_into().ok().map(Self)
    }

    /// In milliseconds.
    pub const fn millis(self) -> u64 {
        self.0
    }

    /// In seconds.
    pub fn to_number(self) -> Number {
        Number::ratio(self.0 as i64, 1000).unwrap_or_default()
    }
}

impl FromStr for Seconds {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = text.parse().ok().and_then(Self::from_number);
        seconds.ok_or_else(|| ParseValueError::new(text, "a time in seconds, zero or more"))
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_number().fmt(f)
    }
}

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_number().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from, "a time in seconds")
    }
}

inline_schema!(Seconds, { "type": ["number", "string"], "minimum": 0 });
