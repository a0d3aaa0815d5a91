//! The text of a result, cut into words, dice to roll and other tables to roll on.

mod phrase;
mod target;

use std::fmt;

use super::dice::read_as_digits;
use super::notation::word_starts;
use super::{Layout, Line, Table, TableNames, leading_dice};
use crate::Formula;

/// No link is longer than this, so an unclosed bracket costs no search of the whole text.
const LONGEST_LINK: usize = 300;

/// A part of a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece<'a> {
    /// Words that stay as they are.
    Text(&'a str),
    /// Dice to roll.
    Dice {
        /// As the result has them.
        written: &'a str,
        /// What is rolled.
        dice: Formula,
        /// How the sentence uses them.
        usage: DiceUsage,
    },
    /// An instruction to roll on a table.
    Reference(TableReference<'a>),
}

impl<'a> Piece<'a> {
    /// Its text in the result.
    pub fn written(&self) -> &'a str {
        match self {
            Self::Text(written) | Self::Dice { written, .. } => written,
            Self::Reference(reference) => reference.written,
        }
    }
}

/// How a sentence uses dice, which decides whether their total can stand in their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceUsage {
    /// As a number: `2d4 wolves`.
    Quantity,
    /// As a thing: `roll a d6`.
    Named,
    /// As an aside: `a dagger (d6)`.
    Bracketed,
}

/// `[[Loot]]`, `1d4 x Table F`, `roll twice on the Gems table`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableReference<'a> {
    /// The whole instruction.
    pub written: &'a str,
    /// What it leads to.
    pub target: ReferenceTarget<'a>,
    /// How many rolls, if it says.
    pub times: Option<Formula>,
    /// What to roll in place of the table's own dice, if it says.
    pub dice: Option<Formula>,
}

/// What a reference leads to.
#[derive(Clone, Debug, PartialEq)]
pub enum ReferenceTarget<'a> {
    /// The table at this position in the pack.
    Table(usize),
    /// The other rows of its own table.
    Again,
    /// Nothing that can be rolled on.
    Broken(BrokenReference<'a>),
}

/// Why a reference cannot be followed. It displays as a clause.
#[derive(Clone, Debug, PartialEq)]
pub enum BrokenReference<'a> {
    /// No table has this name.
    Unknown(&'a str),
    /// Tables in several files have the name.
    Ambiguous([&'a Table; 2]),
    /// The table does not say what is rolled on it.
    NoDice(&'a Table),
}

impl fmt::Display for BrokenReference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "there is no table `{name}`"),
            Self::Ambiguous([a, b]) => write!(f, "it could mean `{}` or `{}`", a.id, b.id),
            Self::NoDice(table) => write!(f, "the table `{}` has no dice", table.id),
        }
    }
}

/// Reads the results of one table.
#[derive(Clone, Copy)]
struct Reader<'a, 'n> {
    names: &'n TableNames<'a>,
    /// The position of that table.
    from: usize,
}

/// Cuts up a result of the table at position `from`. The pieces, as written, make up the text.
pub fn parse_result<'a>(text: &'a str, from: usize, names: &TableNames<'a>) -> Vec<Piece<'a>> {
    let reader = Reader { names, from };
    let (mut pieces, mut taken, mut skip_to) = (Vec::new(), 0, 0);
    for start in word_starts(text) {
        if start < skip_to {
            continue;
        }
        let (before, rest) = text.split_at(start);
        let reference = || reader.reference(before, rest).map(Piece::Reference);
        match marked_dice(rest).or_else(reference).or_else(|| bare_dice(before, rest)) {
            Some(piece) => {
                pieces.extend((taken < start).then(|| Piece::Text(&text[taken..start])));
                taken = start + piece.written().len();
                skip_to = taken;
                pieces.push(piece);
            }
            None => skip_to = start + address_length(rest),
        }
    }
    pieces.extend((taken < text.len()).then(|| Piece::Text(&text[taken..])));
    pieces
}

impl<'a> Layout<'a> {
    /// The references in the results of the table at position `from`, each with its line.
    pub(crate) fn references(
        &'a self,
        from: usize,
        names: &TableNames<'a>,
    ) -> Vec<(&'a Line<'a>, TableReference<'a>)> {
        let mut references = Vec::new();
        for (_, line) in self.bands() {
            for piece in line.values.iter().flat_map(|text| parse_result(text, from, names)) {
                if let Piece::Reference(reference) = piece {
                    references.push((line, reference));
                }
            }
        }
        references
    }
}

/// The part of `text` that comes before its end `rest`.
fn up_to<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// What stands between `open`, with which the text starts, and `close`; and what follows.
fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str)> {
    let inner = text.strip_prefix(open)?;
    let end = inner[..inner.floor_char_boundary(LONGEST_LINK)].find(close)?;
    Some((inner[..end].trim(), &inner[end + close.len()..]))
}

/// The length of the address or link target that a text starts with. It holds no dice.
fn address_length(text: &str) -> usize {
    if text.starts_with("http://") || text.starts_with("https://") {
        return text.find(char::is_whitespace).unwrap_or(text.len());
    }
    let link = enclosed(text, "](", ")").or_else(|| enclosed(text, "[[", "]]"));
    link.map_or(0, |(_, rest)| up_to(text, rest).len())
}

/// Dice in the marks of Foundry, Roll20, Obsidian's dice roller or 5e.tools.
fn marked_dice(text: &str) -> Option<Piece<'_>> {
    const MARKS: [(&str, &str); 6] = [
        ("[[/roll", "]]"),
        ("[[/r", "]]"),
        ("[[", "]]"),
        ("`dice:", "`"),
        ("{@dice", "}"),
        ("{@damage", "}"),
    ];
    let (inner, rest) = MARKS.iter().find_map(|(open, close)| enclosed(text, open, close))?;
    let (dice, _) = leading_dice(inner).filter(|(_, it)| it.is_empty() || it.starts_with('|'))?;
    let dice = read_as_digits(dice);
    Some(Piece::Dice { written: up_to(text, rest), dice, usage: DiceUsage::Quantity })
}

fn bare_dice<'a>(before: &str, text: &'a str) -> Option<Piece<'a>> {
    /// After these, `D4` is a place on a map.
    const PLACES: [&str; 6] = ["room", "area", "hex", "square", "raum", "table"];
    const BEFORE_A_THING: [&str; 8] = ["a", "an", "the", "one", "your", "roll", "rolls", "rolling"];
    let (dice, rest) = leading_dice(text)?;
    let word = last_word(before);
    let is_among = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    if is_among(&PLACES) && text.starts_with(char::is_uppercase) {
        return None;
    }
    // `2d6 (7) gems` gives the average for those who do not roll.
    let average =
        enclosed(rest, " (", ")").filter(|(it, _)| it.replace(',', "").parse::<u32>().is_ok());
    let rest = average.map_or(rest, |(_, after)| after);
    let usage = match before.ends_with('(') {
        true => DiceUsage::Bracketed,
        false if is_among(&BEFORE_A_THING) => DiceUsage::Named,
        false => DiceUsage::Quantity,
    };
    Some(Piece::Dice { written: up_to(text, rest), dice: read_as_digits(dice), usage })
}

/// The word that a text ends in, if only spaces and emphasis follow it.
fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches([' ', '*', '_']);
    &text[text.trim_end_matches(char::is_alphabetic).len()..]
}

/// What follows the first of `words` that the text starts with, in any letter case.
fn after_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start();
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric))
            .then_some(rest)
    })
}
