//! A form that is one paragraph under a title: `Otter Breath - Lets the caster … 45 mana.`

use spellwright_schema::Range;

use super::components;
use super::mana::{self, Cost};
use super::words::{Token, any_of, at, tokens, without_asides};

const LONGEST_TITLE: usize = 48;
/// Mana that comes after one of these verbs is the spell's effect, or the price of something else.
const EFFECTS: &[&str] = &[
    "drain",
    "restore",
    "regain",
    "recover",
    "heal",
    "transfer",
    "steal",
    "give",
    "grant",
    "gain",
    "lose",
    "reduce",
    "maintain",
    "sustain",
    "upkeep",
    "fail",
    "failure",
    "additional",
    "extra",
];
/// Mana that comes before one of these, in the same clause, is upkeep or the price of a failure.
const RATES: &[&str] =
    &["every", "per", "each", "maintain", "sustain", "upkeep", "fails", "failure"];
const CLAUSE_ENDS: &[&str] = &[",", "and", "then", "plus"];

/// The title before the dash on a text's first line, and the text after the dash.
pub(crate) fn split_title(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let line = text.lines().next()?;
    let dashes = || line.match_indices(['-', '–']).take_while(|(at, _)| *at <= LONGEST_TITLE);
    let stands_apart = |(at, dash): &(usize, &str)| {
        line[..*at].ends_with(char::is_whitespace)
            || line[at + dash.len()..].chars().next().is_none_or(char::is_whitespace)
    };
    let opens_sentence =
        |(at, dash): &(usize, &str)| line[at + dash.len()..].starts_with(char::is_uppercase);
    let (at, dash) =
        dashes().find(stands_apart).or_else(|| dashes().filter(opens_sentence).last())?;
    let title = line[..at].trim();
    let is_title = title.starts_with(char::is_alphabetic) && !title.contains(['.', ':']);
    is_title.then(|| (title, text[at + dash.len()..].trim()))
}

/// The words before any closing note, as one line.
fn words(text: &str) -> Vec<Token<'_>> {
    let mut words = tokens(text.split("NOTE:").next().unwrap_or(text));
    words.retain(|word| word.0 != "\n");
    words
}

fn sentences<'t, 'a>(words: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    words.split(|word| word.is_any(&[".", "!", ";"]))
}

fn is_figure(sentence: &[Token<'_>], index: usize) -> bool {
    sentence[index].is_number() && at(sentence, index + 1).is_any(&["mana"])
}

/// The part of a sentence that may price a cast: "60 mana", of "60 mana, and 5 mana every minute".
fn price<'t, 'a>(sentence: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let first = (0..sentence.len()).find(|index| is_figure(sentence, *index))?;
    let is_effect = |word: &Token<'_>| Token(word.0.trim_end_matches('s')).is_any(EFFECTS);
    if sentence[..first].iter().any(is_effect) {
        return None;
    }
    let Some(rate) = sentence[first..].iter().position(|word| word.is_any(RATES)) else {
        return Some(sentence);
    };
    let end = sentence[first..first + rate].iter().rposition(|word| word.is_any(CLAUSE_ENDS))?;
    Some(&sentence[..first + end])
}

/// The cost in a paragraph: a number directly before "mana", usually a sentence by itself.
/// `None` if there is no such number.
pub(crate) fn cost(text: &str) -> Option<Cost> {
    let words = without_asides(&words(text));
    (0..words.len()).find(|index| is_figure(&words, *index))?;
    let mut prices: Vec<_> = sentences(&words).filter_map(price).collect();
    let is_plain = |price: &&[Token<'_>]| at(price, 0).is_number() || any_of(price, mana::PAYING);
    if prices.iter().any(is_plain) {
        prices.retain(is_plain);
    }
    let amounts_of = |price: &[Token<'_>]| -> Option<Vec<i32>> {
        let figures = (0..price.len()).filter(|index| is_figure(price, *index));
        figures.map(|index| price[index].whole()).collect()
    };
    let Some(price) = prices.pop() else { return Some(Cost::Unread) };
    let amounts = amounts_of(price);
    if prices.iter().any(|earlier| amounts_of(earlier) != amounts) {
        return Some(Cost::Unread);
    }
    // Two prices for two kinds of target, other than oneself and others, are kept as their range.
    let cases = amounts.filter(|amounts| amounts.len() > 1 && any_of(price, &["for", "on", "if"]));
    let range =
        cases.and_then(|it| Some(Cost::Range(Range::new(*it.iter().min()?, *it.iter().max()?))));
    Some(mana::certain(price).or(range).unwrap_or(Cost::Unread))
}

/// The components in a paragraph; `None` when it is silent about them.
pub(crate) fn components(text: &str) -> Option<Vec<String>> {
    let (words, mut found, mut is_denied) = (words(text), Vec::new(), false);
    for sentence in sentences(&words) {
        let follows = |phrase: &[&str]| {
            let is_phrase =
                |run: &[Token<'_>]| run.iter().zip(phrase).all(|(it, word)| it.is_any(&[word]));
            Some(&sentence[sentence.windows(phrase.len()).position(is_phrase)? + phrase.len()..])
        };
        let required = ["requires", "require"].iter().find_map(|verb| follows(&[verb]));
        if any_of(sentence, components::MARKERS) && any_of(sentence, &["no", "without"]) {
            is_denied = true;
        } else if let Some(rest) = required {
            let parts = [["consisting", "of"], ["made", "from"], ["made", "of"]];
            let parts = parts
                .iter()
                .find_map(|it| follows(it))
                .filter(|_| any_of(rest, components::MARKERS));
            let list = parts.and_then(|it| it.split(|word| word.0 == ")").next()).unwrap_or(rest);
            // "Requires the caster to kneel" and "requires that it be night" name no thing.
            let is_condition = at(list, 0).is_any(&["that", "you", "being"])
                || (at(list, 0).is_any(&["the"]) && any_of(list, &["to", "be"]));
            found.extend(components::things(&without_asides(list), is_condition));
        } else if let Some(rest) = follows(&["mana", "and"]).filter(|_| at(sentence, 0).is_number())
        {
            found.extend(components::things(&without_asides(rest), false));
        }
    }
    (is_denied || !found.is_empty()).then_some(found)
}
