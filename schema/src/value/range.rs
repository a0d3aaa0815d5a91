//! Pairs of a low and a high end.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Error, IgnoredAny, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Number, ParseValueError, inline_schema};
use crate::tree::marker;

const EXPECTED: &str = "a number, or a range such as \"5..10\"";

/// A value rolled evenly between two ends, both included. A pack writes `5` or `"5..10"`;
/// JSON has `[5, 10]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Range<T = i32> {
    /// The least value.
    pub low: T,
    /// The greatest value.
    pub high: T,
}

impl<T: Copy> Range<T> {
    /// From `low` to `high`.
    pub const fn new(low: T, high: T) -> Self {
        Self { low, high }
    }

    /// Always `value`.
    pub const fn fixed(value: T) -> Self {
        Self::new(value, value)
    }

    /// The same range with both ends converted.
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Range<U> {
        Range { low: convert(self.low), high: convert(self.high) }
    }
}

impl<T: Display + PartialEq> Display for Range<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            self.low.fmt(f)
        } else {
            write!(f, "{}..{}", self.low, self.high)
        }
    }
}

impl<T: FromStr> FromStr for Range<T> {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let end = |end: &str| end.trim().parse().map_err(|_| ParseValueError::new(text, EXPECTED));
        Ok(Self { low: end(low)?, high: end(high)? })
    }
}

impl<T: Serialize> Serialize for Range<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_struct(marker::RANGE, &(&self.low, &self.high))
    }
}

impl<'de, T: Deserialize<'de> + FromStr + Copy> Deserialize<'de> for Range<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Ends(PhantomData))
    }
}

struct Ends<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + FromStr + Copy> Visitor<'de> for Ends<T> {
    type Value = Range<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Range<T>, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Range<T>, E> {
        T::deserialize(value.into_deserializer()).map(Range::fixed)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Range<T>, E> {
        T::deserialize(value.into_deserializer()).map(Range::fixed)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Range<T>, E> {
        T::deserialize(value.into_deserializer()).map(Range::fixed)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ends: A) -> Result<Range<T>, A::Error> {
        match (ends.next_element()?, ends.next_element()?, ends.next_element::<IgnoredAny>()?) {
            (Some(low), Some(high), None) => Ok(Range { low, high }),
            _ => Err(Error::custom("a range has exactly two ends")),
        }
    }
}

inline_schema!(Range<T>, { "type": ["number", "string", "array"] });

/// The skill, in points, over which a try grows from sure failure to sure success. It is written
/// like a [`Range`] but is not rolled, and old servers tolerate its ends in either order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "Range<Number>")]
pub struct Window {
    /// Below this the try fails.
    pub low: Number,
    /// From this up it succeeds.
    pub high: Number,
}

impl Window {
    /// The chance, from 0 to 1, that a try with this much skill passes. In a window whose high end
    /// is not above its low one, none does.
    pub fn chance(self, skill: Number) -> Number {
        if self.high <= self.low || skill <= self.low {
            return Number::ZERO;
        }
        let share = || skill.checked_sub(self.low)?.checked_div(self.high.checked_sub(self.low)?);
        if skill >= self.high { Number::ONE } else { share().unwrap_or_default() }
    }
}

impl From<Range<Number>> for Window {
    fn from(Range { low, high }: Range<Number>) -> Self {
        Self { low, high }
    }
}

impl Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}

impl Serialize for Window {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_struct(marker::WINDOW, &(self.low, self.high))
    }
}

inline_schema!(Window, { "type": ["number", "string", "array"] });
