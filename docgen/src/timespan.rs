//! The length of a time that is given in words, so that a list can sort by it.

/// Seconds in each unit. The parts of a six-second tabletop round are given lengths that keep their
/// order; the first word of a text that is here decides.
const UNITS: [(&str, f64); 27] = [
    ("instant", 0.0),
    ("instantaneous", 0.0),
    ("free", 0.1),
    ("reaction", 0.5),
    ("immediate", 0.5),
    ("swift", 1.0),
    ("bonus", 1.0),
    ("move", 2.0),
    ("standard", 3.0),
    ("action", 3.0),
    ("full", 6.0),
    ("round", 6.0),
    ("segment", 6.0),
    ("turn", 600.0),
    ("s", 1.0),
    ("sec", 1.0),
    ("second", 1.0),
    ("heartbeat", 2.0),
    ("min", 60.0),
    ("minute", 60.0),
    ("h", 3600.0),
    ("hr", 3600.0),
    ("hour", 3600.0),
    ("day", 86_400.0),
    ("week", 604_800.0),
    ("month", 2_592_000.0),
    ("year", 31_536_000.0),
];

const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// "10 minutes" is 600. Of a range or a choice, the first time is taken, and a bare number counts
/// seconds.
pub(crate) fn seconds_in(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let runs = text.as_bytes().chunk_by(|a, b| {
        (is_numeric(a) && is_numeric(b)) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
    });
    let mut count = None;
    for word in runs.filter_map(|run| std::str::from_utf8(run).ok()) {
        let spelt =
            (1..).zip(NUMBER_WORDS).find(|(_, name)| *name == word).map(|(it, _)| f64::from(it));
        let digits =
            word.starts_with(|it: char| it.is_ascii_digit()).then(|| word.parse().ok()).flatten();
        count = count.or(digits).or(spelt);
        let is_unit =
            |(unit, _): &&(&str, f64)| *unit == word || Some(*unit) == word.strip_suffix('s');
        // Without a number, a single letter is more likely the end of "caster's" than a unit.
        if let Some((_, seconds)) =
            UNITS.iter().find(is_unit).filter(|_| word.len() > 1 || count.is_some())
        {
            return Some(count.unwrap_or(1.0) * seconds);
        }
    }
    count
}
