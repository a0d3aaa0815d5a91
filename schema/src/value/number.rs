//! Exact numbers.

use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ParseValueError, deserialize_parsed, inline_schema};

/// An exact fraction, written `3`, `0.28` or `"1/3"`. Arithmetic that overflows gives `None`.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Number(Ratio<i64>);

// A number is always in lowest terms, so comparing takes no division.
impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.numerator(), self.denominator()) == (other.numerator(), other.denominator())
    }
}

impl std::hash::Hash for Number {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.numerator(), self.denominator()).hash(state);
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let across = |a: &Self, b: &Self| i128::from(a.numerator()) * i128::from(b.denominator());
        across(self, other).cmp(&across(other, self))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Square roots are rounded down to this many parts of one.
const ROOT_PRECISION: i64 = 1_000_000;

impl Number {
    /// Zero.
    pub const ZERO: Self = Self::whole(0);
    /// One.
    pub const ONE: Self = Self::whole(1);

    /// A whole number.
    #[inline]
    pub const fn whole(value: i64) -> Self {
        // `i64::MIN` has no negation, which every operation on a fraction relies on.
        Self(Ratio::new_raw(if value == i64::MIN { -i64::MAX } else { value }, 1))
    }

    /// `numerator / denominator`, or `None` when that divides by zero.
    #[inline]
    pub fn ratio(numerator: i64, denominator: i64) -> Option<Self> {
        match (numerator, denominator) {
            (i64::MIN, _) | (_, 0 | i64::MIN) => None,
            (_, 1) => Some(Self(Ratio::new_raw(numerator, 1))),
            (0, _) => Some(Self::ZERO),
            _ => Some(Self::in_lowest_terms(numerator * denominator.signum(), denominator.abs())),
        }
    }

    /// A game's figures are small, and dividing in 32 bits is several times as fast.
    fn in_lowest_terms(numerator: i64, denominator: i64) -> Self {
        let (Ok(top), Ok(bottom)) = (u32::try_from(numerator.abs()), u32::try_from(denominator))
        else {
            return Self(Ratio::new(numerator, denominator));
        };
        let (mut common, mut rest) = (top.max(bottom), top.min(bottom));
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        Self(Ratio::new_raw(i64::from(top / common) * numerator.signum(), (bottom / common).into()))
    }

    /// `value / 10`, as skills are stored by UO servers.
    pub fn tenths(value: i32) -> Self {
        Self(Ratio::new(value.into(), 10))
    }

    /// The numerator in lowest terms.
    #[inline]
    pub const fn numerator(self) -> i64 {
        *self.0.numer()
    }

    /// The denominator in lowest terms; always positive.
    #[inline]
    pub const fn denominator(self) -> i64 {
        *self.0.denom()
    }

    /// The value, if it is whole.
    #[inline]
    pub fn as_whole(self) -> Option<i64> {
        (self.denominator() == 1).then_some(self.numerator())
    }

    /// The greatest whole number not above it.
    #[inline]
    pub fn floor(self) -> i64 {
        self.as_whole().unwrap_or_else(|| self.numerator().div_euclid(self.denominator()))
    }

    /// The least whole number not below it.
    pub fn ceil(self) -> i64 {
        -(-self).floor()
    }

    /// The nearest whole number, halves away from zero.
    pub fn round(self) -> i64 {
        let (top, bottom) = (i128::from(self.numerator()), i128::from(self.denominator()));
        ((2 * top + top.signum() * bottom) / (2 * bottom)) as i64
    }

    /// The distance from zero.
    pub fn abs(self) -> Self {
        if self.numerator() < 0 { -self } else { self }
    }

    /// The nearest float, for display only.
    pub fn to_f64(self) -> f64 {
        self.numerator() as f64 / self.denominator() as f64
    }

    /// The sum.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (a, b, c, d) =
            (self.numerator(), self.denominator(), other.numerator(), other.denominator());
        let quick = || match (b, d) {
            // Adding a whole number leaves a fraction in lowest terms.
            (1, _) | (_, 1) => Self::negatable(Ratio::new_raw(
                a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?,
                b * d,
            )),
            _ => Self::ratio(a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?),
        };
        quick().or_else(|| self.with_care(other, Ratio::checked_add))
    }

    /// The difference.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The product.
    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let top = self.numerator().checked_mul(other.numerator());
        let quick = || Self::ratio(top?, self.denominator().checked_mul(other.denominator())?);
        quick().or_else(|| self.with_care(other, Ratio::checked_mul))
    }

    /// The quotient; `None` also for a divisor of zero.
    #[inline]
    pub fn checked_div(self, other: Self) -> Option<Self> {
        let top = self.numerator().checked_mul(other.denominator());
        let quick = || Self::ratio(top?, self.denominator().checked_mul(other.numerator())?);
        quick().or_else(|| self.with_care(other, Ratio::checked_div))
    }

    /// The square root, rounded down to a millionth; `None` for a negative number.
    pub fn checked_sqrt(self) -> Option<Self> {
        let scaled = i128::from(self.numerator()) * i128::from(ROOT_PRECISION).pow(2);
        let root = scaled.div_euclid(self.denominator().into()).checked_isqrt()?;
        Self::ratio(root.try_into().ok()?, ROOT_PRECISION)
    }

    /// An operation that cancels common factors first, for when the plain products overflow.
    #[cold]
    fn with_care(
        self,
        other: Self,
        operation: fn(&Ratio<i64>, &Ratio<i64>) -> Option<Ratio<i64>>,
    ) -> Option<Self> {
        operation(&self.0, &other.0).and_then(Self::negatable)
    }

    #[inline]
    fn negatable(value: Ratio<i64>) -> Option<Self> {
        (*value.numer() != i64::MIN).then_some(Self(value))
    }

    /// The digits and how many of them follow the point, if a short decimal is exact.
    fn decimal(self) -> Option<(i64, usize)> {
        let places = (0..=9).find(|&places| 10_i64.pow(places) % self.denominator() == 0)?;
        let digits = self.numerator().checked_mul(10_i64.pow(places) / self.denominator())?;
        (places == 0 || digits.unsigned_abs() < 10_u64.pow(15)).then_some((digits, places as usize))
    }

    fn parse_decimal(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if fraction.is_empty() {
            return Self::negatable(Ratio::new_raw(whole.parse().ok()?, 1));
        }
        if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let scale = 10_i64.checked_pow(fraction.len().try_into().ok()?)?;
        Self::ratio(format!("{whole}{fraction}").parse().ok()?, scale)
    }
}

impl std::ops::Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(Ratio::new_raw(-self.numerator(), self.denominator()))
    }
}

macro_rules! from_whole {
    ($($whole:ty)*) => {$(
        impl From<$whole> for Number {
            #[inline]
            fn from(value: $whole) -> Self {
                Self::whole(value.into())
            }
        }
    )*};
}
from_whole!(bool u8 u16 u32 i8 i16 i32 i64);

impl FromStr for Number {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/') {
            Some((top, bottom)) => Self::parse_decimal(top.trim())
                .zip(Self::parse_decimal(bottom.trim()))
                .and_then(|(top, bottom)| top.checked_div(bottom)),
            None => Self::parse_decimal(text.trim()),
        }
        .ok_or_else(|| ParseValueError::new(text, "a number of at most 18 digits"))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.decimal() {
            Some((digits, 0)) => digits.fmt(f),
            Some((digits, places)) => {
                let (size, scale) = (digits.unsigned_abs(), 10_u64.pow(places as u32));
                f.pad_integral(
                    digits >= 0,
                    "",
                    &format!("{}.{:0places$}", size / scale, size % scale),
                )
            }
            None => {
                let size = format!("{}/{}", self.numerator().abs(), self.denominator());
                f.pad_integral(self.numerator() >= 0, "", &size)
            }
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.decimal() {
            Some((digits, 0)) => to.serialize_i64(digits),
            Some(_) => to.serialize_f64(self.to_f64()),
            None => to.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from, "a number")
    }
}

inline_schema!(Number, { "type": ["number", "string"] });

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn arithmetic_is_exact() {
        assert_eq!(number("0.28").checked_mul(100.into()), Some(28.into()));
        assert_eq!(number("1/3").checked_mul(3.into()).unwrap().floor(), 1);
        assert_eq!(number("2").checked_sqrt(), Some(number("1.414213")));
        assert_eq!(number("-1").checked_sqrt(), None);
    }

    #[test]
    fn rounding_follows_the_sign() {
        let value = number("-2.5");
        assert_eq!((value.floor(), value.ceil(), value.round()), (-3, -2, -3));
    }

    #[test]
    fn overflow_and_division_by_zero_give_nothing() {
        assert_eq!(Number::whole(i64::MAX).checked_add(Number::ONE), None);
        assert_eq!(Number::whole(-i64::MAX).checked_sub(Number::ONE), None);
        assert_eq!(Number::ONE.checked_div(Number::ZERO), None);
    }

    #[test]
    fn text_reads_back_as_written() {
        for text in ["0", "-7", "99.9", "-0.05", "-40/3"] {
            assert_eq!(number(text).to_string(), text);
        }
        for text in ["", "1.-5", "1/0", "NaN", "1e400", "1.2.3"] {
            assert!(text.parse::<Number>().is_err(), "{text}");
        }
    }
}
