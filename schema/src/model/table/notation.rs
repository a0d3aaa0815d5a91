//! Dice as people write them in a sentence: `2d4`, `W6`, `1d8 + 1d4`, `(2d6+1) x 10`, `4d6kh3`.

use std::ops::Range;

use super::amount::{self, Dice, factor, sign, whole};
use crate::Formula;

/// No roll is written with more terms than this.
const MOST_TERMS: usize = 8;

/// The dice that `text` starts with, and what follows them.
pub fn leading_dice(text: &str) -> Option<(Formula, &str)> {
    let bracketed = || {
        let (inner, rest) = sum(text.strip_prefix('(')?)?;
        let rest = rest.strip_prefix(')')?;
        multiplier(rest).map(|_| (inner, rest))
    };
    let (mut formula, mut rest) = sum(text).or_else(bracketed)?;
    // `1d6+1 x 10` is meant as ten times the whole roll.
    if let Some((by, after)) = multiplier(rest) {
        (formula, rest) = (format!("({formula}) × {by}"), after);
    }
    // `3d6gp` has a unit, where `d6s` and `4d2f7` are other words.
    let suffix = &rest[..rest.len() - rest.trim_start_matches(char::is_alphanumeric).len()];
    let is_unit = text.starts_with(|first: char| first.is_ascii_digit())
        && suffix != "s"
        && suffix.chars().all(char::is_alphabetic);
    Some((formula.parse().ok().filter(|_| suffix.is_empty() || is_unit)?, rest))
}

/// All the dice in a text, each with its bytes.
pub(super) fn dice_in(text: &str) -> impl Iterator<Item = (Range<usize>, Formula)> {
    let mut read_to = 0;
    word_starts(text).filter_map(move |start| {
        let (dice, rest) = (start >= read_to).then(|| leading_dice(&text[start..]))??;
        read_to = text.len() - rest.len();
        Some((start..read_to, dice))
    })
}

/// The offset of each character that is no space and does not continue a word.
pub(super) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut is_in_word = false;
    text.char_indices().filter_map(move |(offset, letter)| {
        let was_in_word = std::mem::replace(&mut is_in_word, letter.is_alphanumeric());
        (!(letter.is_whitespace() || (was_in_word && is_in_word))).then_some(offset)
    })
}

/// Dice with what is added to them, as the text of a formula.
fn sum(text: &str) -> Option<(String, &str)> {
    let (mut formula, mut rest) = term(text)?;
    for _ in 1..MOST_TERMS {
        let Some((negative, operand)) = sign(rest.trim_start()) else { break };
        let Some((more, after)) = term(operand).or_else(|| bonus(operand)) else { break };
        formula.extend([if negative { "-" } else { "+" }, &more]);
        rest = after;
    }
    Some((formula, rest))
}

/// Dice of one size, of which only the highest may count.
fn term(text: &str) -> Option<(String, &str)> {
    let (dice, rest) = amount::dice(text)?;
    let Dice { count, times, .. } = dice;
    let kept = rest.strip_prefix("kh").or(rest.strip_prefix('k')).and_then(whole);
    let not_dropped = || rest.strip_prefix("dl").and_then(whole).map(|(n, at)| (count - n, at));
    Some(match kept.or_else(not_dropped).filter(|_| times == 1) {
        Some((kept, after)) => (format!("{dice}k{kept}"), after),
        None => (dice.to_string(), rest),
    })
}

/// A number that is simply added. `1/level`, `1 per level`, `10%` and `1,000` are not.
fn bonus(text: &str) -> Option<(String, &str)> {
    let (number, rest) = whole(text)?;
    let has_more_digits = rest.strip_prefix([',', '.']).and_then(whole).is_some();
    let is_rate = rest.starts_with(['/', '%']) || rest.starts_with(" per ");
    (!has_more_digits && !is_rate).then(|| (number.to_string(), rest))
}

fn multiplier(text: &str) -> Option<(String, &str)> {
    let dice = || term(amount::after_times_sign(text)?);
    dice().or_else(|| factor(text).map(|(by, rest)| (by.to_string(), rest)))
}
