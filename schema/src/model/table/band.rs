//! The keys of a table: `7`, `01–05`, `98-00`, `34 & up`, `-4 to-6`.

use std::fmt;

use super::{is_dash, unmarked};

/// No band is written longer than this, so prose is passed over at once.
const LONGEST: usize = 60;

/// Words for "and every number above", which follow a number.
const UPWARD: [&str; 11] = [
    "+", "up", "upward", "upwards", "more", "higher", "greater", "above", "over", "better", "plus",
];
const DOWNWARD: [&str; 8] = ["-", "down", "less", "lower", "fewer", "below", "under", "worse"];

/// Words before a number: whether the band runs upward, and how far past the number it starts.
const OPENINGS: [(&str, bool, i64); 16] = [
    (">=", true, 0),
    ("≥", true, 0),
    ("at least", true, 0),
    (">", true, 1),
    ("over", true, 1),
    ("above", true, 1),
    ("more than", true, 1),
    ("greater than", true, 1),
    ("<=", false, 0),
    ("≤", false, 0),
    ("up to", false, 0),
    ("at most", false, 0),
    ("<", false, -1),
    ("under", false, -1),
    ("below", false, -1),
    ("less than", false, -1),
];

/// A run of whole numbers, both ends included. A missing end is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Band {
    /// Its least number.
    pub low: Option<i64>,
    /// Its greatest number.
    pub high: Option<i64>,
}

impl Band {
    /// From one number to another, in either order.
    #[doc(hidden)]
    pub fn between(a: i64, b: i64) -> Self {
        Self { low: Some(a.min(b)), high: Some(a.max(b)) }
    }

    fn open(from: i64, upward: bool) -> Self {
        Self { low: upward.then_some(from), high: (!upward).then_some(from) }
    }

    /// Reads a key cell. `00` is a hundred, as on percentile dice.
    pub fn parse(cell: &str) -> Option<Self> {
        let cell = unmarked(cell);
        if cell.len() > LONGEST || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let text = cell.to_lowercase().replace(is_dash, "-");
        let text = text.trim_end_matches(['.', ':', ')', '%']).trim_end();
        for (words, upward, past) in OPENINGS {
            if let Some(rest) = text.strip_prefix(words) {
                let (from, rest) = number(rest)?;
                return rest.is_empty().then(|| Self::open(from + past, upward));
            }
        }
        let (first, rest) = number(text)?;
        if rest.is_empty() {
            let zeros = text.len() > 1 && text.bytes().all(|byte| byte == b'0');
            let value = if zeros { 10_i64.pow(text.len() as u32) } else { first };
            return Some(Self::between(value, value));
        }
        Self::open_ended(first, rest)
            .or_else(|| Self::closed(first, rest))
            .or_else(|| Self::listed(first, rest))
    }

    fn open_ended(from: i64, rest: &str) -> Option<Self> {
        let word = strip_any(rest, &["or", "and", "&"]).unwrap_or(rest).trim_start();
        let upward = UPWARD.contains(&word);
        (upward || DOWNWARD.contains(&word)).then(|| Self::open(from, upward))
    }

    fn closed(first: i64, rest: &str) -> Option<Self> {
        // `1--2` is a typed dash, but in `-1--3` the second is a minus.
        let long_dash = rest.strip_prefix("--").filter(|_| first >= 0);
        let joints = ["-", "to", "through", "thru", "...", "..", "…", "~"];
        let last = long_dash.or_else(|| strip_any(rest, &joints))?.trim_start();
        let (mut second, rest) = number(last)?;
        if first > 0 && last.bytes().all(|byte| byte == b'0') {
            second = 10_i64.pow(last.len() as u32);
        }
        match rest {
            "" => Some(Self::between(first, second)),
            "+" => Some(Self::open(first, true)),
            _ => None,
        }
    }

    /// `1, 2, 3` or `5 or 6`: neighbours only.
    fn listed(first: i64, mut rest: &str) -> Option<Self> {
        let mut last = first;
        while !rest.is_empty() {
            let (next, after) = number(strip_any(rest, &[", or", ", ", "or", "and", "&"])?)?;
            (last, rest) = (Some(next).filter(|&next| next == last + 1)?, after);
        }
        Some(Self::between(first, last))
    }

    /// Whether it holds `key`.
    pub fn contains(self, key: i64) -> bool {
        (self.start()..=self.end()).contains(&key)
    }

    pub(crate) fn start(self) -> i64 {
        self.low.unwrap_or(i64::MIN)
    }

    pub(crate) fn end(self) -> i64 {
        self.high.unwrap_or(i64::MAX)
    }

    pub(crate) fn is_single(self) -> bool {
        self.start() == self.end()
    }
}

fn strip_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| text.strip_prefix(word))
}

/// A signed whole number, which may be `3rd`, `1,000` or a spreadsheet's `2.0`, and what follows.
fn number(text: &str) -> Option<(i64, &str)> {
    const MOST_DIGITS: usize = 15;
    let leading_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start();
    let (digits, mut rest) = unsigned.split_at(leading_digits(unsigned));
    let mut digits = digits.to_owned();
    while let Some(group) = rest.strip_prefix(',').filter(|group| leading_digits(group) == 3) {
        digits.push_str(&group[..3]);
        rest = &group[3..];
    }
    let size: i64 = digits.parse().ok().filter(|_| digits.len() <= MOST_DIGITS)?;
    let rest = strip_any(rest, &[".00", ".0", ",00", ",0", "st", "nd", "rd", "th", "%"])
        .filter(|after| !after.starts_with(char::is_alphanumeric))
        .unwrap_or(rest);
    Some((if text.starts_with('-') { -size } else { size }, rest.trim_start()))
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) if low == high => write!(f, "{low}"),
            (Some(low), Some(high)) if low < 0 => write!(f, "{low} to {high}"),
            (Some(low), Some(high)) => write!(f, "{low}-{high}"),
            (Some(low), None) => write!(f, "{low} or more"),
            (None, Some(high)) => write!(f, "{high} or less"),
            (None, None) => f.write_str("any number"),
        }
    }
}
