//! Whole numbers as C reads them.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, hex_digit1, oct_digit1, one_of, space0};
use nom::combinator::{cond, map, map_opt, opt, peek};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// The number that some text begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Integer<'a> {
    /// Its value, or the nearest that fits in 64 bits.
    pub(crate) value: i64,
    /// 8, 10 or 16.
    pub(crate) radix: u32,
    /// The text after it, which the server ignores.
    pub(crate) rest: &'a str,
}

impl<'a> Integer<'a> {
    /// Reads a sign and digits. Where `octal` holds, a leading 0 means base 8.
    pub(crate) fn read(text: &'a str, octal: bool) -> Option<Self> {
        let (rest, (sign, (digits, radix))) = signed(text, octal).ok()?;
        let size = i64::from_str_radix(digits, radix).unwrap_or(i64::MAX);
        Some(Self { value: if sign == Some('-') { -size } else { size }, radix, rest })
    }
}

type Signed<'a> = (Option<char>, (&'a str, u32));

fn signed(text: &str, octal: bool) -> IResult<&str, Signed<'_>> {
    let digits = alt((
        map(preceded(tag_no_case("0x"), hex_digit1), |digits| (digits, 16)),
        map_opt(cond(octal, preceded(peek(char('0')), oct_digit1)), |digits| Some((digits?, 8))),
        map(digit1, |digits| (digits, 10)),
    ));
    preceded(space0, (opt(one_of("+-")), digits)).parse(text)
}

/// The size of the server's field for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
}

impl Width {
    /// What is left of `value` in the field.
    pub(crate) fn wrap(self, value: i64) -> i64 {
        match self {
            Self::U8 => (value as u8).into(),
            Self::I8 => (value as i8).into(),
            Self::U16 => (value as u16).into(),
            Self::I16 => (value as i16).into(),
            Self::U32 => (value as u32).into(),
            Self::I32 => (value as i32).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_at_the_first_bad_character() {
        let cases = [
            ("010", 8),
            ("0455", 301),
            ("08", 0),
            ("04B1", 4),
            ("0x", 0),
            ("0x0x4FC", 0),
            ("0x15b6]", 0x15b6),
            ("1.5", 1),
            ("-5-9", -5),
        ];
        for (text, value) in cases {
            assert_eq!(Integer::read(text, true).map(|number| number.value), Some(value), "{text}");
        }
        assert_eq!(Integer::read("0455", false).map(|number| number.value), Some(455));
        assert_eq!(Integer::read("many", true), None);
        assert_eq!(Width::I16.wrap(40000), -25536);
    }
}
