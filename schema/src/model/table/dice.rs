//! What is rolled on a table.

use super::amount::Amount;
use super::{Band, Table, unmarked};
use crate::{Formula, Number, slug};

/// Headings that say "roll here" without saying what.
const ROLL_WORDS: [&str; 9] =
    ["", "roll", "rolls", "die", "dice", "die_roll", "dice_roll", "result", "d"];

/// The sides of dice that people own.
const USUAL_SIDES: [i64; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];

/// Two six-sided dice read as tens and units.
const D66: &str = "d6 × 10 + d6";

/// The dice that a heading names: `d100`, `Roll (2d6)`, `d% roll`.
pub(super) fn named_in(heading: &str) -> Option<Formula> {
    let words = heading.split(|letter: char| letter.is_whitespace() || "()[],:;/".contains(letter));
    let mut amounts = words.filter_map(|word| Amount::parse(word, false));
    let whole = Amount::parse(heading, false).filter(|(_, rest)| rest.is_empty());
    let is_dice = |(amount, rest): &(Amount, &str)| amount.has_dice() && rest.is_empty();
    whole.filter(is_dice).or_else(|| amounts.find(is_dice))?.0.formula()
}

/// The dice of a table whose keys reach over `span`, where the table or its heading shows them.
pub(super) fn of_table(table: &Table, heading: &str, span: Band) -> Option<Formula> {
    let says_roll = ROLL_WORDS.contains(&slug(unmarked(heading)).as_str());
    let named = table.dice.clone().or_else(|| named_in(heading));
    let named = named.or_else(|| named_in(&table.title).filter(|_| says_roll));
    match (named, span.low.zip(span.high)) {
        (Some(dice), _) if dice.as_str() == "d66" && span.start() >= 11 => D66.parse().ok(),
        // Some percentile tables read `00` as nought.
        (Some(dice), Some((0, 99))) if dice.as_str() == "d100" => "d100-1".parse().ok(),
        (None, Some((1, sides))) if says_roll && USUAL_SIDES.contains(&sides) => die(sides),
        (None, Some((count @ (2 | 3), top))) if says_roll && top == 6 * count => {
            format!("{count}d6").parse().ok()
        }
        (named, _) => named,
    }
}

pub(super) fn die(sides: i64) -> Option<Formula> {
    format!("d{sides}").parse().ok()
}

/// The runs of totals that dice can give, in order; none if that cannot be told.
pub(super) fn totals(dice: &Formula) -> Vec<Band> {
    if dice.as_str() == D66 {
        return (1..=6).map(|tens| Band::between(10 * tens + 1, 10 * tens + 6)).collect();
    }
    let has_holes = dice.as_str().contains(['×', '*']);
    let bounds = dice.bounds(|_| None).filter(|_| !has_holes).map(|ends| ends.map(Number::floor));
    bounds.map(|ends| Band::between(ends.low, ends.high)).into_iter().collect()
}
