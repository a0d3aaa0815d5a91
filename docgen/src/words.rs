//! Numbers, times and names as a reader would say them.

use std::cmp::Ordering;
use std::fmt::Display;

use serde::Serialize;
use spellwright_schema::{Number, Range, Seconds, Value};

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `resisting_spells` as "resisting spells".
pub(crate) fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// `resisting_spells` as "Resisting Spells".
pub(crate) fn title_case(id: &str) -> String {
    id.split(['_', ' ']).map(capitalised).collect::<Vec<_>>().join(" ")
}

/// The word that a pack has for a member of an enum, or for its kind.
pub(crate) fn name_of(value: &impl Serialize) -> String {
    let value = Value::of(value);
    match value.get("kind").unwrap_or(&value) {
        Value::Text(word) => spaced(word),
        _ => String::new(),
    }
}

/// "1 spell", "2,905 spells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", groups.collect::<Vec<_>>().join(","))
}

/// To two decimals at most.
pub(crate) fn figure(value: Number) -> String {
    decimals(value.to_f64(), 2)
}

pub(crate) fn decimals(value: f64, most: usize) -> String {
    let text = format!("{value:.most$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// A chance from 0 to 1. Only what is certain or impossible is shown as such.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        small if small > 0.0 && small < 0.01 => "under 0.01%".into(),
        small if small < 1.0 => decimals(small, 2) + "%",
        near if near > 99.9 && near < 100.0 - 1e-9 => "over 99.9%".into(),
        other => decimals(other, 1) + "%",
    }
}

/// "10–16", for a table.
pub(crate) fn dashed<T: Display + PartialEq>(range: Range<T>) -> String {
    let Range { low, high } = range;
    if low == high {
        low.to_string()
    } else if low.to_string().starts_with('-') {
        format!("{low} to {high}")
    } else {
        format!("{low}–{high}")
    }
}

/// "0.75 s", for a table.
pub(crate) fn short_time(time: Seconds) -> String {
    format!("{} s", time.to_number())
}

/// "half a second", "2 minutes".
pub(crate) fn long_time(seconds: Number) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let whole = seconds.as_whole().filter(|&whole| whole > 0);
    let large = units.iter().find_map(|&(size, unit)| {
        whole.filter(|whole| whole % size == 0).map(|whole| ((whole / size).into(), unit))
    });
    let (count, unit): (Number, _) = large.unwrap_or((seconds, "second"));
    match (count.numerator(), count.denominator()) {
        (1, 2) => format!("half a {unit}"),
        (1, 1) => format!("1 {unit}"),
        _ => format!("{} {unit}s", figure(count)),
    }
}

/// "half", "three quarters", "35%".
pub(crate) fn share(part: Number) -> String {
    const COUNTS: [&str; 4] = ["a", "two", "three", "four"];
    let count = usize::try_from(part.numerator()).ok().and_then(|n| COUNTS.get(n.checked_sub(1)?));
    let plural = if part.numerator() == 1 { "" } else { "s" };
    match (count, part.denominator()) {
        _ if part == Number::ZERO => "none".into(),
        _ if part == Number::ONE => "all".into(),
        (Some(&"a"), 2) => "half".into(),
        (Some(count), 3) => format!("{count} third{plural}"),
        (Some(count), 4) => format!("{count} quarter{plural}"),
        (Some(count), 5) => format!("{count} fifth{plural}"),
        _ => percent(part.to_f64()),
    }
}

/// "1st", "12th".
pub(crate) fn ordinal(number: u8) -> String {
    let ending = match (number % 10, number / 10 % 10) {
        (1, tens) if tens != 1 => "st",
        (2, tens) if tens != 1 => "nd",
        (3, tens) if tens != 1 => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// The start of `text` on one line, cut at a word if it is over `most` bytes.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if line.len() + word.len() > most {
            if line.is_empty() {
                line.push_str(&word[..word.floor_char_boundary(most)]);
            }
            return line.trim_end_matches([' ', ',', '.', ';', ':']).to_owned() + "…";
        }
        line.push_str(word);
        line.push(' ');
    }
    line.trim_end().into()
}

/// Text order, but with a run of digits taken as a number: "circle 2" is before "circle 10".
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    fn parts(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| match run {
            [b'0'..=b'9', ..] => (b'0', run.len(), run),
            _ => (run.first().copied().unwrap_or_default(), 0, run),
        })
    }
    parts(a).cmp(parts(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn shares_and_times_read_as_speech() {
        let shares = ["0.5", "0.75", "0.6", "0.25", "0.35", "0"].map(|text| share(number(text)));
        assert_eq!(shares, ["half", "three quarters", "three fifths", "a quarter", "35%", "none"]);
        let times = ["0.5", "1", "2.5", "90", "120"].map(|text| long_time(number(text)));
        assert_eq!(times, ["half a second", "1 second", "2.5 seconds", "90 seconds", "2 minutes"]);
    }

    #[test]
    fn a_chance_is_never_rounded_to_certainty() {
        let chances = [0.0, 0.000_01, 0.001_25, 0.375, 0.9999, 1.0].map(percent);
        assert_eq!(chances, ["0%", "under 0.01%", "0.12%", "37.5%", "over 99.9%", "100%"]);
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["wall 10", "wall", "wall 2", "10", "9", "ward"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["9", "10", "wall", "wall 2", "wall 10", "ward"]);
    }

    #[test]
    fn clipping_keeps_whole_words_and_letters() {
        assert_eq!(clipped("A bolt,\nof fire", 8), "A bolt…");
        assert_eq!(clipped("火火火火", 7), "火火…");
        assert_eq!(clipped(" short ", 8), "short");
    }
}
