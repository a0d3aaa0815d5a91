//! Whole numbers as C reads them.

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
        let mut signed = text.as_bytes();
        while let [b' ' | b'\t', rest @ ..] = signed {
            signed = rest;
        }
        let unsigned = if let [b'+' | b'-', rest @ ..] = signed { rest } else { signed };
        let (digits, radix) = match unsigned {
            [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => (&unsigned[2..], 16),
            [b'0', ..] if octal => (unsigned, 8),
            _ => (unsigned, 10),
        };
        let (mut size, mut length) = (0_i64, 0);
        for digit in digits.iter().map_while(|&byte| char::from(byte).to_digit(radix)) {
            size = size.saturating_mul(radix.into()).saturating_add(digit.into());
            length += 1;
        }
        let value = if signed.first() == Some(&b'-') { -size } else { size };
        (length > 0).then(|| Self {
            value,
            radix,
            rest: &text[text.len() - digits.len() + length..],
        })
    }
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
            (" +0XfF", 255),
            ("99999999999999999999", i64::MAX),
        ];
        for (text, value) in cases {
            assert_eq!(Integer::read(text, true).map(|number| number.value), Some(value), "{text}");
        }
        assert_eq!(Integer::read("0455", false).map(|number| number.value), Some(455));
        assert_eq!(Integer::read("many", true), None);
        assert_eq!(Width::I16.wrap(40000), -25536);
    }
}
