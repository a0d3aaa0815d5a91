//! One line of the action language: `ororo: cast fireball at orc time=0.25`.

use std::fmt;
use std::str::FromStr;

use spellwright_schema::{Number, Seconds};

use super::ArenaError;

/// An action, split into its parts but not yet looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Who acts, when that is not the usual actor.
    pub(crate) actor: Option<String>,
    /// The first word, in lower case.
    pub(crate) verb: String,
    /// The words after it that hold no `=`.
    pub(crate) words: Vec<String>,
    /// The `key=value` words, with keys in lower case.
    pub(crate) options: Vec<(String, String)>,
}

impl Line {
    /// Reads a line. One that is blank or only a `#` comment gives `None`.
    pub(crate) fn parse(text: &str) -> Result<Option<Self>, ArenaError> {
        let mut words = split(text)?.into_iter();
        let Some(first) = words.next() else { return Ok(None) };
        let (actor, verb) = match first.split_once(':') {
            Some((actor, "")) => (Some(actor), words.next().unwrap_or_default()),
            Some((actor, verb)) => (Some(actor), verb.to_owned()),
            None => (None, first.clone()),
        };
        let (options, words): (Vec<_>, _) = words.partition(|word| word.contains('='));
        let options = options.iter().filter_map(|word| word.split_once('='));
        Ok(Some(Self {
            actor: actor.map(str::to_lowercase),
            verb: verb.to_lowercase(),
            words,
            options: options.map(|(key, value)| (key.to_lowercase(), value.to_owned())).collect(),
        }))
    }

    /// The word at a position; `what` names it in the error if it is missing.
    pub(crate) fn word(&self, position: usize, what: &str) -> Result<&str, ArenaError> {
        let word = self.words.get(position).map(String::as_str);
        word.ok_or_else(|| ArenaError::new(format!("`{}` needs {what}", self.verb)))
    }

    /// Refuses more words than the verb takes.
    pub(crate) fn at_most(&self, words: usize) -> Result<(), ArenaError> {
        let stray = |word| ArenaError::new(format!("`{}` has no use for `{word}`", self.verb));
        self.words.get(words).map(stray).map_or(Ok(()), Err)
    }

    /// The words before the first of `keywords`, and those after each, joined by spaces.
    pub(crate) fn clauses<const N: usize>(
        &self,
        keywords: [&str; N],
    ) -> (String, [Option<String>; N]) {
        let (mut head, mut clauses) = (String::new(), [const { None }; N]);
        let mut current = &mut head;
        for (position, word) in self.words.iter().enumerate() {
            match keywords.iter().position(|keyword| word.eq_ignore_ascii_case(keyword)) {
                Some(index) if position > 0 => current = clauses[index].insert(String::new()),
                _ if current.is_empty() => current.push_str(word),
                _ => current.extend([" ", word]),
            }
        }
        (head, clauses)
    }
}

/// Splits at white space outside double quotes. Spaces around `=` and after `,` do not split.
fn split(text: &str) -> Result<Vec<String>, ArenaError> {
    let mut words: Vec<String> = Vec::new();
    let (mut quoted, mut gap) = (false, true);
    for letter in text.chars() {
        match letter {
            '"' | '“' | '”' => quoted = !quoted,
            '#' if gap && !quoted => break,
            _ if letter.is_whitespace() && !quoted => gap = true,
            _ => {
                match words.last_mut() {
                    Some(last) if !gap || letter == '=' || last.ends_with(['=', ',']) => {
                        last.push(letter)
                    }
                    _ => words.push(letter.into()),
                }
                gap = false;
            }
        }
    }
    if quoted { Err(ArenaError::new("a quotation mark is not closed")) } else { Ok(words) }
}

/// Reads a value that a user typed; `expected` says what would have done.
pub(crate) fn parsed<T: FromStr>(text: &str, expected: impl fmt::Display) -> Result<T, ArenaError> {
    text.trim().parse().map_err(|_| ArenaError::new(format!("`{text}` is not {expected}")))
}

/// A whole number, in decimal or with `0x`.
pub(crate) fn whole<T: TryFrom<i64>>(text: &str) -> Result<T, ArenaError> {
    let value = match text.to_lowercase().strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.parse::<Number>().ok().and_then(Number::as_whole),
    };
    let value = value.ok_or_else(|| ArenaError::new(format!("`{text}` is not a whole number")))?;
    T::try_from(value).map_err(|_| ArenaError::new(format!("{text} is out of range here")))
}

/// `true` or `false`, or another usual spelling of them.
pub(crate) fn flag(text: &str) -> Result<bool, ArenaError> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(ArenaError::new(format!("`{text}` is neither true nor false"))),
    }
}

/// A number, or a yes or no as 1 or 0.
pub(crate) fn figure(text: &str) -> Result<Number, ArenaError> {
    parsed(text, "a number").or_else(|error| flag(text).map(Number::from).map_err(|_| error))
}

/// A length of time: seconds, or amounts with units, as in `90`, `8 hours` or `1h 30m`.
pub(crate) fn duration(text: &str) -> Result<Seconds, ArenaError> {
    let wrong =
        || ArenaError::new(format!("`{text}` is not a time such as 2.5, 90s, 10m, 8h or 2d"));
    let lower = text.to_lowercase();
    let (mut rest, mut total) = (lower.trim(), None);
    while !rest.is_empty() {
        let (amount, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let millis = match unit {
            "ms" => 1,
            "" | "s" | "sec" | "secs" | "second" | "seconds" => 1000,
            "m" | "min" | "mins" | "minute" | "minutes" => 60_000,
            "h" | "hr" | "hrs" | "hour" | "hours" => 3_600_000,
            "d" | "day" | "days" => 86_400_000,
            _ => return Err(wrong()),
        };
        let amount: Number = amount.trim().parse().map_err(|_| wrong())?;
        let part = Number::ratio(millis, 1000).and_then(|unit| amount.checked_mul(unit));
        total = part.and_then(|part| part.checked_add(total.unwrap_or(Number::ZERO)));
        total.ok_or_else(wrong)?;
        rest = after.trim_start();
    }
    total.and_then(Seconds::from_number).ok_or_else(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_an_actor_words_and_options() {
        let line =
            Line::parse("Ororo: CAST magic arrow at 3, 4 time = 1/4 # hurried").unwrap().unwrap();
        assert_eq!((line.actor.as_deref(), line.verb.as_str()), (Some("ororo"), "cast"));
        assert_eq!(
            line.clauses(["at", "from"]),
            ("magic arrow".into(), [Some("3,4".into()), None])
        );
        assert_eq!(line.options, [("time".into(), "1/4".into())]);
        assert_eq!(Line::parse("  # only a remark").unwrap(), None);
    }

    #[test]
    fn times_take_units() {
        let millis = |text| duration(text).map(Seconds::millis).ok();
        assert_eq!(millis("2.5"), Some(2500));
        assert_eq!(millis("1h 30m"), Some(5_400_000));
        assert_eq!(millis("2 Days"), Some(172_800_000));
        assert_eq!([millis(""), millis("-1"), millis("3 weeks"), millis("h")], [None; 4]);
    }
}
