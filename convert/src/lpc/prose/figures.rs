//! Casting times and task difficulties.

use spellwright_schema::{Number, Range, Seconds};

use super::words::{Token, at, tokens, without_asides};

/// The mudlib's `TASK_` constants.
pub(crate) const TASKS: [(&str, u16); 8] = [
    ("TASK_SIMPLE", 200),
    ("TASK_EASY", 350),
    ("TASK_ROUTINE", 500),
    ("TASK_HARD", 650),
    ("TASK_DIFFICULT", 800),
    ("TASK_EXACTING", 950),
    ("TASK_FORMIDABLE", 1100),
    ("TASK_IMPOSSIBLE", 1400),
];
const SECONDS: &[&str] = &["s", "sec", "secs", "second", "seconds"];
const MINUTES: &[&str] = &["min", "mins", "minute", "minutes"];
const OPERATORS: &[&str] = &["+", "-", "*", "/"];

/// The value of a `TASK_` constant.
pub(crate) fn task(name: &str) -> Option<u16> {
    TASKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
}

/// The words of a field up to its first remark.
fn first_clause(text: &str) -> Vec<Token<'_>> {
    let mut tokens = without_asides(&tokens(text));
    let end = tokens.iter().position(|token| token.is_any(&[",", ";", ".", "\n"]));
    tokens.truncate(end.unwrap_or(tokens.len()));
    tokens
}

/// The time in a field that holds one; a bare number is seconds.
pub(crate) fn time(text: &str) -> Option<Seconds> {
    match first_clause(text)[..] {
        [word] if word.is_any(&["none", "instant", "instantaneous", "immediate"]) => {
            Some(Seconds::ZERO)
        }
        [number] => length(number, Token("s")),
        [number, unit] => length(number, unit),
        _ => None,
    }
}

/// The seconds in a field that says `3 to 5 seconds`.
pub(crate) fn time_range(text: &str) -> Option<Range> {
    let [low, joint, high, unit] = first_clause(text)[..] else { return None };
    let range = Range::new(low.whole()?, high.whole()?);
    (joint.is_any(&["to", "-"]) && unit.is_any(SECONDS) && range.low < range.high).then_some(range)
}

/// The time in "casting time is 4 seconds" or "takes 4 seconds to cast".
pub(crate) fn time_in_passing(text: &str) -> Option<Seconds> {
    let mut tokens = tokens(text);
    tokens.retain(|token| !token.is_any(&["\n", ":", "=", "is", "of"]));
    (0..tokens.len()).find_map(|index| {
        let word = |offset: usize| at(&tokens, index + offset);
        if word(0).is_any(&["casting", "cast"]) && word(1).is_any(&["time"]) {
            length(word(2), word(3)).filter(|_| !word(4).is_any(OPERATORS))
        } else if word(0).is_any(&["takes"]) && word(3).is_any(&["to"]) && word(4).is_any(&["cast"])
        {
            length(word(1), word(2))
        } else {
            None
        }
    })
}

fn length(number: Token<'_>, unit: Token<'_>) -> Option<Seconds> {
    let scale = if unit.is_any(MINUTES) { 60 } else { unit.is_any(SECONDS).then_some(1)? };
    let count: Number = number.is_number().then(|| number.0.parse().ok())??;
    Seconds::from_number(count.checked_mul(Number::whole(scale))?)
}

/// The difficulty in a field that holds one: a constant, its word, or a figure.
pub(crate) fn difficulty(text: &str) -> Option<u16> {
    // A small figure is a guild's own scale, not a task.
    const EASIEST: u16 = 100;
    task_in_passing(text).or_else(|| match first_clause(text)[..] {
        [word] if word.is_word() => task(&format!("TASK_{}", word.0)),
        [number] => number.whole().filter(|figure| *figure >= EASIEST),
        _ => None,
    })
}

/// The difficulty in a text that names one `TASK_` constant, perhaps with a figure added or taken.
pub(crate) fn task_in_passing(text: &str) -> Option<u16> {
    let tokens = tokens(text);
    let mut named = (0..tokens.len()).filter(|&index| tokens[index].has_stem(&["TASK_"]));
    let index = named.next().filter(|_| named.next().is_none())?;
    let base = task(tokens[index].0)?;
    let [sign, amount, beyond] = [1, 2, 3].map(|offset| at(&tokens, index + offset));
    match sign.0 {
        _ if !sign.is_any(OPERATORS) => Some(base),
        _ if beyond.is_any(OPERATORS) => None,
        "+" => base.checked_add(amount.whole()?),
        "-" => base.checked_sub(amount.whole()?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_known_unit_or_none() {
        let millis = |text| time(text).map(Seconds::millis);
        assert_eq!(
            ["5", "2.5 secs", "4s (quick)", "1 minute"].map(millis),
            [5000, 2500, 4000, 60_000].map(Some)
        );
        assert_eq!(["2 rounds", "5-10", "5 + level"].map(millis), [None; 3]);
        assert_eq!(
            time_in_passing("It takes 3 seconds to cast."),
            Some(Seconds::from_millis(3000))
        );
    }

    #[test]
    fn a_difficulty_is_a_constant_with_at_most_a_figure_beside_it() {
        assert_eq!(
            ["TASK_HARD (rarely works)", "hard", "650", "TASK_ROUTINE + 150"].map(difficulty),
            [Some(650); 4]
        );
        assert_eq!(
            ["TASK_HRAD", "3", "TASK_EASY + level", "TASK_EASY or TASK_HARD"].map(difficulty),
            [None; 4]
        );
    }
}
