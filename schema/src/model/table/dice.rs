//! What is rolled on a table.

use super::notation::{dice_in, leading_dice};
use super::{Band, Layout, Table, unmarked};
use crate::{Formula, Number, slug};

/// Headings that say "roll here" without saying what.
const ROLL_WORDS: [&str; 16] = [
    "roll",
    "rolls",
    "die",
    "dice",
    "die_roll",
    "dice_roll",
    "d",
    "wurf",
    "würfel",
    "jet",
    "dé",
    "tirada",
    "dado",
    "dados",
    "rolagem",
    "бросок",
];

/// Headings over numbers that may well be rolls.
const NUMBER_WORDS: [&str; 5] = ["", "result", "no", "nr", "number"];

/// How the verb "to roll" starts, in the languages of the headings above.
const ROLL_VERBS: [&str; 9] =
    ["roll", "throw", "würf", "wirf", "lance", "jet", "tira", "role", "брос"];

/// The sides of dice that people own.
const USUAL_SIDES: [i64; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];

/// Dice that are read as the digits of a number: `d66` is two d6, for tens and units.
#[derive(Clone, Copy)]
struct Digits {
    sides: i64,
    count: u32,
}

impl Digits {
    fn all() -> impl Iterator<Item = Self> {
        [6, 4, 8].into_iter().flat_map(|sides| (2..=4).map(move |count| Self { sides, count }))
    }

    fn named(dice: &Formula) -> Option<Self> {
        let sides: i64 = dice.as_str().strip_prefix('d')?.parse().ok()?;
        Self::all().find(|digits| digits.highest() == sides)
    }

    fn lowest(self) -> i64 {
        (10_i64.pow(self.count) - 1) / 9
    }

    fn highest(self) -> i64 {
        self.sides * self.lowest()
    }

    fn formula(self) -> Option<Formula> {
        let die = format!("d{}", self.sides);
        let places = (1..self.count).rev().map(|place| format!("{die} × {} + ", 10_i64.pow(place)));
        (places.collect::<String>() + &die).parse().ok()
    }

    fn totals(self) -> Vec<Band> {
        let mut tens = vec![0];
        for _ in 1..self.count {
            let with_next_digit = |sum: i64| (1..=self.sides).map(move |digit| 10 * (sum + digit));
            tens = tens.into_iter().flat_map(with_next_digit).collect();
        }
        tens.into_iter().map(|tens| Band::between(tens + 1, tens + self.sides)).collect()
    }
}

/// `d66` and its like as the dice that they stand for; other dice as they are.
pub(super) fn read_as_digits(dice: Formula) -> Formula {
    Digits::named(&dice).and_then(Digits::formula).unwrap_or(dice)
}

/// The dice that a heading names: `d100`, `Roll (2d6)`, `d% roll`, `W6`.
pub(super) fn named_in(heading: &str) -> Option<Formula> {
    dice_in(heading).next().map(|(_, dice)| dice)
}

fn is_one_of(heading: &str, words: &[&str]) -> bool {
    words.contains(&slug(unmarked(heading)).as_str())
}

/// Whether a heading says that its column holds rolls: `d20`, `Roll`.
pub fn heads_rolls(heading: &str) -> bool {
    is_one_of(heading, &ROLL_WORDS) || named_in(heading).is_some()
}

/// Whether a heading is dice or a word such as `Roll`, and nothing more.
pub(super) fn is_only_roll(heading: &str) -> bool {
    is_one_of(heading, &ROLL_WORDS)
        || leading_dice(unmarked(heading)).is_some_and(|(_, rest)| rest.is_empty())
}

fn may_head_rolls(heading: &str) -> bool {
    is_one_of(heading, &ROLL_WORDS) || is_one_of(heading, &NUMBER_WORDS)
}

/// The dice of a table whose keys reach over `span`, where the table or its heading shows them.
pub(super) fn of_table(table: &Table, heading: &str, span: Band) -> Option<Formula> {
    let may_be_rolled = may_head_rolls(heading);
    let named = table.dice.clone().or_else(|| named_in(heading));
    let in_title = || {
        let first = || named_in(&table.title).filter(|_| may_be_rolled);
        dice_for_keys(&table.title, span).filter(|_| !is_level(heading)).or_else(first)
    };
    match named.or_else(in_title) {
        Some(dice) => Some(as_keys_read_it(dice, span)),
        None if may_be_rolled => implied_by(span, is_one_of(heading, &ROLL_WORDS)),
        None => None,
    }
}

fn is_level(heading: &str) -> bool {
    heading.to_lowercase().contains("level")
}

/// Dice as a table with these keys means them.
fn as_keys_read_it(dice: Formula, span: Band) -> Formula {
    match Digits::named(&dice) {
        Some(digits) if span.start() >= digits.lowest() => read_as_digits(dice),
        // Some percentile tables read `00` as nought.
        None if dice.as_str() == "d100" && span == Band::between(0, 99) => {
            "d100-1".parse().unwrap_or(dice)
        }
        _ => dice,
    }
}

/// The dice that keys alone suggest. Only a sure heading makes a die of any size.
fn implied_by(span: Band, is_sure: bool) -> Option<Formula> {
    match span.low.zip(span.high)? {
        (1, sides) if is_sure || USUAL_SIDES.contains(&sides) => die(sides),
        (count @ (2 | 3), top) if top == 6 * count => format!("{count}d6").parse().ok(),
        ends => Digits::all().find(|dice| (dice.lowest(), dice.highest()) == ends)?.formula(),
    }
}

pub(super) fn die(sides: i64) -> Option<Formula> {
    format!("d{sides}").parse().ok()
}

/// From the least total of some dice to the greatest.
fn reach(dice: &Formula) -> Option<Band> {
    let ends = dice.bounds(|_| None)?.map(Number::floor);
    Some(Band::between(ends.low, ends.high))
}

/// The runs of totals that dice can give, in order; none if that cannot be told.
pub(super) fn totals(dice: &Formula) -> Vec<Band> {
    if !dice.as_str().contains(['×', '*']) {
        return reach(dice).into_iter().collect();
    }
    let digits = Digits::all().find(|digits| digits.formula().as_ref() == Some(dice));
    digits.map(Digits::totals).unwrap_or_default()
}

/// The last dice in a text whose totals are among the keys and reach the highest of them.
pub fn dice_for_keys(text: &str, keys: Band) -> Option<Formula> {
    let fits = |dice: &Formula| {
        reach(dice).is_some_and(|it| keys.contains(it.start()) && Some(it.end()) == keys.high)
    };
    dice_in(text).map(|(_, dice)| as_keys_read_it(dice, keys)).filter(fits).last()
}

/// The sentences of a text that tell the reader to roll.
fn instructions(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['.', '!', '?', ';']).filter(|sentence| {
        let sentence = sentence.to_lowercase();
        let mut words = sentence.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| ROLL_VERBS.iter().any(|verb| word.starts_with(verb)))
    })
}

impl Table {
    /// The dice that the text above the table names for it, where its headings name none. Dice that
    /// do not suit its keys are about something else, as in "roll a d6 each hour; on a 1, …".
    #[doc(hidden)]
    pub fn dice_named_by(&self, text: &str) -> Option<Formula> {
        dice_in(text).next()?;
        let layout = Layout::of(self);
        let (heading, keys) = (&layout.key_heading, layout.span()?);
        let is_settled = self.dice.is_some()
            || named_in(heading).is_some()
            || dice_for_keys(&self.title, keys).is_some()
            || layout.weight_column.is_some()
            || !self.lists().is_empty();
        if is_settled || is_level(heading) {
            return None;
        }
        let instructed = instructions(text).rev().find_map(|it| dice_for_keys(it, keys));
        let mentioned = || dice_for_keys(text, keys).filter(|_| may_head_rolls(heading));
        // Keys may run past the dice, or be open, to allow for a bonus.
        let within_keys = || {
            let is_within = |it: Band| keys.contains(it.start()) && keys.contains(it.end());
            let named = instructions(text).flat_map(dice_in).map(|(_, dice)| dice);
            let last = named.filter(|dice| reach(dice).is_some_and(is_within)).last();
            last.filter(|_| layout.dice.is_none())
        };
        let dice = instructed.or_else(mentioned).or_else(within_keys);
        dice.filter(|dice| layout.dice.as_ref() != Some(dice))
    }
}
