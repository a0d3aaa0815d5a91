//! A table's name within a result: in a link, or in plain words.

use super::super::NamedTable;
use super::super::names::is_label;
use super::{BrokenReference, Reader, ReferenceTarget, after_any, enclosed};

/// A target, and the text after its name.
type Found<'a> = Option<(ReferenceTarget<'a>, &'a str)>;

/// No name in plain words is looked for beyond this many.
const MOST_WORDS: usize = 8;
const LONGEST_NAME: usize = 120;

const EMPHASIS: [char; 7] = ['*', '_', '"', '“', '”', '„', '`'];

/// Words that end a name that no table has: `roll on Loot and put it on the table`.
const JOINING_WORDS: [&str; 9] = ["and", "or", "then", "to", "for", "with", "on", "at", "under"];

/// `the following table` and its like name no table.
const POINTING_WORDS: [&str; 12] = [
    "a",
    "an",
    "any",
    "this",
    "that",
    "following",
    "next",
    "previous",
    "same",
    "above",
    "appropriate",
    "relevant",
];

/// A word of a name, and where it ends.
struct Word<'a> {
    text: &'a str,
    end: usize,
}

impl<'a> Reader<'a, '_> {
    /// The table after words such as `roll on`, which leave no doubt that one is meant.
    pub(super) fn announced_target(self, text: &'a str) -> Found<'a> {
        let text = after_any(text, &["the", "der", "die"]).unwrap_or(text).trim_start();
        let unmarked = text.trim_start_matches(EMPHASIS);
        let (target, rest) = self
            .link(text, true)
            .or_else(|| self.link(unmarked, true))
            .or_else(|| self.worded(unmarked))?;
        let is_emphasised = unmarked.len() < text.len();
        let rest = if is_emphasised { rest.trim_start_matches(EMPHASIS) } else { rest };
        Some((target, after_any(rest, &["table"]).unwrap_or(rest)))
    }

    /// The table after `see`, which may as well point to a rule or a page.
    pub(super) fn pointed_target(self, text: &'a str) -> Found<'a> {
        let (target, rest) = self.announced_target(text)?;
        let name = super::up_to(text, rest).to_lowercase();
        let is_meant = name.contains("table") || name.contains('[');
        (is_meant && matches!(target, ReferenceTarget::Table(_))).then_some((target, rest))
    }

    /// The table of a result that is nothing but `Loot table`, `Table F` or a link.
    pub(super) fn whole_result_target(self, text: &'a str) -> Found<'a> {
        let is_label = words(text).first().is_some_and(|first| first.text == "Table");
        let found = if is_label { self.worded(text) } else { self.pointed_target(text) };
        found.filter(|(_, rest)| matches!(*rest, "" | "."))
    }

    /// A table that a link or a label such as `Table F` names, wherever in a sentence it stands.
    pub(super) fn marked_target(self, text: &'a str, is_announced: bool) -> Found<'a> {
        let labelled = || {
            let words = text.starts_with("Table ").then(|| words(text))?;
            words.get(1).filter(|label| is_written_label(label.text))?;
            self.worded(text)
                .filter(|(it, _)| is_announced || matches!(it, ReferenceTarget::Table(_)))
        };
        self.link(text, is_announced).or_else(labelled)
    }

    fn link(self, text: &'a str, is_announced: bool) -> Found<'a> {
        if let Some((inner, rest)) = enclosed(text, "`dice:", "`") {
            return self.wiki_link(inner, true).map(|(target, _)| (target, rest));
        }
        if text.starts_with("[[") || text.starts_with("![[") {
            return self.wiki_link(text.trim_start_matches('!'), is_announced);
        }
        let (name, rest) = enclosed(text, "[", "]").or_else(|| enclosed(text, "{", "}"))?;
        let Some((address, rest)) = enclosed(rest, "(", ")") else {
            // Brackets have many uses, so these count only if they do name a table to roll on.
            let target = self.target(name).filter(|it| matches!(it, ReferenceTarget::Table(_)));
            return Some((target?, rest));
        };
        // A Markdown link in passing leads to a rule or a creature.
        is_announced.then(|| {
            let target = self.target(&address.replace("%20", " ")).or_else(|| self.target(name));
            (target.unwrap_or(ReferenceTarget::Broken(BrokenReference::Unknown(name))), rest)
        })
    }

    fn wiki_link(self, text: &'a str, is_announced: bool) -> Found<'a> {
        let (inner, rest) = enclosed(text, "[[", "]]")?;
        let name = inner.split('|').next()?.trim_end_matches('\\').trim();
        let target = match self.target(name) {
            // In passing, a link may lead to a spell, or to a table that is only for reading.
            Some(ReferenceTarget::Broken(BrokenReference::NoDice(_))) if !is_announced => None,
            None if !is_announced && self.names.is_spell(name) => None,
            None => Some(ReferenceTarget::Broken(BrokenReference::Unknown(name))),
            found => found,
        };
        Some((target?, rest))
    }

    /// The longest run of words that names a table; else the name that the word `table` marks.
    fn worded(self, text: &'a str) -> Found<'a> {
        let words = words(text);
        let is_among = |word: &Word<'_>, all: &[&str]| {
            all.iter().any(|known| known.eq_ignore_ascii_case(word.text))
        };
        let joined = words.iter().position(|word| is_among(word, &JOINING_WORDS));
        let marked = words.iter().position(|word| is_among(word, &["table", "tabelle"]));
        let marked = marked.filter(|&marked| joined.is_none_or(|joined| marked < joined));
        let last = marked.map(|marked| {
            marked + usize::from(words.get(marked + 1).is_some_and(|it| is_written_label(it.text)))
        });
        let named = |word: &Word<'_>| Some((self.target(&text[..word.end])?, &text[word.end..]));
        let known = words[last.unwrap_or(0)..].iter().rev().find_map(named);
        known.or_else(|| {
            let last = last.filter(|&last| last > 0 && !is_among(&words[0], &POINTING_WORDS))?;
            let (name, rest) = text.split_at(words[last].end);
            // `Treasure Table F` where the caption is only `Table F`.
            let label = marked.filter(|&marked| 0 < marked && marked < last);
            let by_label = label.and_then(|marked| self.target(&name[words[marked - 1].end..]));
            Some((
                by_label.unwrap_or(ReferenceTarget::Broken(BrokenReference::Unknown(name))),
                rest,
            ))
        })
    }

    fn target(self, name: &str) -> Option<ReferenceTarget<'a>> {
        let tables = self.names.tables();
        Some(match self.names.find(name, Some(self.from))? {
            NamedTable::One(table) if self.names.has_dice(table) => ReferenceTarget::Table(table),
            NamedTable::One(table) => {
                ReferenceTarget::Broken(BrokenReference::NoDice(&tables[table]))
            }
            NamedTable::Several(a, b) => {
                ReferenceTarget::Broken(BrokenReference::Ambiguous([&tables[a], &tables[b]]))
            }
        })
    }
}

/// A label as a sentence has it, in which `a` is an article, `x2` a count and `1d4` dice.
fn is_written_label(word: &str) -> bool {
    is_label(word) && !word.starts_with(char::is_lowercase) && !word.contains('d')
}

/// The first words of a text, up to the end of their clause.
fn words(text: &str) -> Vec<Word<'_>> {
    let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
    let (mut words, mut start) = (Vec::new(), 0);
    for token in text.split(' ').take(MOST_WORDS) {
        let word = token.trim_end_matches(|last: char| !last.is_alphanumeric());
        if word.starts_with(char::is_alphanumeric) {
            words.push(Word { text: word, end: start + word.len() });
        } else if token != "&" {
            break;
        }
        // A colon may be part of a caption: `Table 3: Omens`.
        if token[word.len()..].contains(['.', ',', ';', '!', '?', ')']) {
            break;
        }
        start += token.len() + 1;
    }
    words
}
