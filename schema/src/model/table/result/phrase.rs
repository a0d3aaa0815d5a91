//! The words around a table's name: `roll twice on …`, `1d4 x …`, `roll again`.

use super::super::amount::{after_times_sign, whole};
use super::super::dice::read_as_digits;
use super::super::leading_dice;
use super::{Reader, ReferenceTarget, TableReference, after_any, last_word, up_to};
use crate::{Formula, Number};

const VERBS: [&str; 5] = ["roll", "reroll", "re-roll", "würfle", "wirf"];
const PREPOSITIONS: [&str; 5] = ["on", "from", "in", "using", "auf"];
const NUMBERS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const ADVERBS: [(&str, i64); 6] =
    [("once", 1), ("twice", 2), ("thrice", 3), ("einmal", 1), ("zweimal", 2), ("dreimal", 3)];

/// What may follow a `roll twice` that is about its own table, and not about an attack or a save.
const ABOUT_THE_TABLE: [&str; 9] = [
    "ignoring",
    "rerolling",
    "and ignore",
    "and reroll",
    "and combine",
    "and add",
    "and apply both",
    "and use both",
    "and keep both",
];

impl<'a> Reader<'a, '_> {
    /// The reference that `text` starts with. `before` is the result up to there.
    pub(super) fn reference(self, before: &str, text: &'a str) -> Option<TableReference<'a>> {
        self.instruction(before, text)
            .or_else(|| self.counted(text))
            .or_else(|| self.mention(before, text))
    }

    /// `roll on Loot`, `roll 1d4 times on Table F`, `roll a d8 on [[Loot]]`, `roll twice more`.
    fn instruction(self, before: &str, text: &'a str) -> Option<TableReference<'a>> {
        let after_verb = after_any(text, &VERBS)?;
        let mut is_repeat = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("re"));
        let mut skip_again = |text: &'a str| {
            let rest = after_any(text, &["again", "more", "erneut"]);
            is_repeat |= rest.is_some();
            rest.unwrap_or(text)
        };
        let (times, rest) = optional(skip_again(after_verb), repetitions);
        let (dice, rest) = optional(skip_again(rest), |text| {
            leading_dice(after_any(text, &["a"]).unwrap_or(text).trim_start())
        });
        is_repeat |= times.is_some();

        let named = after_any(rest, &PREPOSITIONS);
        let this_table =
            named.and_then(|it| after_any(it, &["this table", "this list", "this chart"]));
        let (target, rest) = match (this_table, named) {
            (Some(rest), _) if is_repeat => (ReferenceTarget::Again, rest),
            (Some(_), _) => return None,
            (None, Some(name)) => self.announced_target(name)?,
            (None, None) if is_repeat && dice.is_none() && stands_alone(before, rest) => {
                (ReferenceTarget::Again, rest)
            }
            (None, None) => self.marked_target(rest.trim_start(), true)?,
        };
        let (later, rest) = optional(rest, trailing_count);
        let (target, rest) = self.repeated(target, is_repeat || later.is_some(), rest);
        let (times, dice) = (times.or(later), dice.map(read_as_digits));
        Some(TableReference { written: up_to(text, rest), target, times, dice })
    }

    /// `1d4 x Table F`, `2 rolls on Loot`, `twice on Table B`.
    fn counted(self, text: &'a str) -> Option<TableReference<'a>> {
        let multiplied = count(text).and_then(|(times, rest)| Some((times, times_sign(rest)?)));
        let (times, name) = multiplied.or_else(|| {
            let (times, rest) = repetitions(text)?;
            Some((times, after_any(rest, &PREPOSITIONS)?))
        })?;
        let (target, rest) = self.announced_target(name)?;
        let (target, rest) = self.repeated(target, true, rest);
        Some(TableReference { written: up_to(text, rest), target, times: Some(times), dice: None })
    }

    /// `[[Loot]]`, `see Table 3`, `Table F x2`, or a result that is only `Loot table`.
    fn mention(self, before: &str, text: &'a str) -> Option<TableReference<'a>> {
        let pointed_to = after_any(text, &["see", "go to", "consult", "use"]);
        let (target, rest) = match pointed_to {
            Some(name) => self.pointed_target(name.trim_start())?,
            None if before.is_empty() => {
                self.whole_result_target(text).or_else(|| self.marked_target(text, false))?
            }
            None => self.marked_target(text, false)?,
        };
        let (times, rest) = optional(rest, trailing_count);
        let (target, rest) = self.repeated(target, times.is_some(), rest);
        Some(TableReference { written: up_to(text, rest), target, times, dice: None })
    }

    /// A table that asks for more rolls on itself means its other rows. The advice that follows,
    /// such as `ignoring this result`, is then part of the instruction.
    fn repeated(
        self,
        target: ReferenceTarget<'a>,
        is_repeat: bool,
        rest: &'a str,
    ) -> (ReferenceTarget<'a>, &'a str) {
        let is_own = matches!(target, ReferenceTarget::Table(table) if table == self.from);
        if !(is_own && is_repeat || matches!(target, ReferenceTarget::Again)) {
            return (target, rest);
        }
        let advice = after_any(rest.trim_start_matches(','), &ABOUT_THE_TABLE[..5]);
        let end =
            advice.map(|advice| advice.trim_start_matches(|it| !matches!(it, '.' | ';' | ')')));
        (ReferenceTarget::Again, end.unwrap_or(rest))
    }
}

fn optional<'a, T>(
    text: &'a str,
    read: impl FnOnce(&'a str) -> Option<(T, &'a str)>,
) -> (Option<T>, &'a str) {
    read(text).map_or((None, text), |(value, rest)| (Some(value), rest))
}

/// Whether a `roll again` is a clause of its own, unlike `you may roll again to hit`.
fn stands_alone(before: &str, rest: &str) -> bool {
    let word = last_word(before).to_lowercase();
    let ends = !rest.trim_start().starts_with(char::is_alphanumeric);
    ["", "and", "then", "plus", "und"].contains(&word.as_str())
        && (ends || after_any(rest, &ABOUT_THE_TABLE).is_some())
}

/// `1d4`, `3` or `three`.
fn count(text: &str) -> Option<(Formula, &str)> {
    let text = text.trim_start();
    let spelt = || NUMBERS.iter().zip(1..).find_map(|(it, n)| Some((n, after_any(text, &[it])?)));
    leading_dice(text)
        .or_else(|| whole(text).or_else(spelt).map(|(n, rest)| (Number::whole(n).into(), rest)))
}

/// `twice`, `1d4 times`, `two more times`, `3 rolls`.
fn repetitions(text: &str) -> Option<(Formula, &str)> {
    let adverb = ADVERBS.iter().find_map(|(word, n)| Some((*n, after_any(text, &[word])?)));
    if let Some((times, rest)) = adverb {
        return Some((Number::whole(times).into(), rest));
    }
    let (times, rest) = count(text)?;
    let rest = after_any(rest, &["more", "additional", "extra"]).unwrap_or(rest);
    let nouns = ["times", "time", "rolls", "roll", "items", "item", "results", "x", "×", "mal"];
    Some((times, after_any(rest, &nouns)?))
}

/// What follows an `x` that multiplies, and does not start a word.
fn times_sign(text: &str) -> Option<&str> {
    let rest = after_times_sign(text)?;
    let sign = up_to(text, rest).trim_start();
    let starts_word = matches!(sign, "x" | "X" | "*") && rest.starts_with(char::is_alphabetic);
    (!starts_word).then_some(rest)
}

/// The `x2` or `twice` after a table's name.
fn trailing_count(text: &str) -> Option<(Formula, &str)> {
    let is_adverbial = |(_, rest): &(Formula, &str)| {
        let word = last_word(up_to(text, rest));
        // In `Table A twice on Sundays` or `[[Gem]] 2 items` the count is about something else.
        after_any(rest, &PREPOSITIONS).is_none()
            && (word == "times" || ADVERBS.iter().any(|(adverb, _)| *adverb == word))
    };
    after_times_sign(text).and_then(count).or_else(|| repetitions(text).filter(is_adverbial))
}
