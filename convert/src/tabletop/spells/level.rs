//! A level in its many spellings: `2.0`, `Cantrip`, `8th-level necromancy`, `Brd 0 Sor/Wiz 1`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::words;

/// Words that only say "level".
const LEVEL_WORDS: [&str; 20] = [
    "level",
    "levels",
    "lvl",
    "lv",
    "lev",
    "l",
    "circle",
    "rank",
    "tier",
    "order",
    "grade",
    "nível",
    "nivel",
    "niveau",
    "livello",
    "círculo",
    "grad",
    "grades",
    "уровень",
    "уровня",
];
const ZERO_WORDS: [&str; 11] = [
    "cantrip",
    "cantrips",
    "orison",
    "orisons",
    "zero",
    "zeroth",
    "truque",
    "truco",
    "trucchetto",
    "zaubertrick",
    "заговор",
];
/// The "of" in `3° nível de evocação`.
const LINK_WORDS: [&str; 4] = ["de", "di", "du", "des"];
const ORDINAL_ENDINGS: [&str; 9] = ["st", "nd", "rd", "th", "º", "ª", "er ", "e ", "ème"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const CARDINALS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ROMAN: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

/// All that a cell says besides a number.
#[derive(Debug, Default, PartialEq)]
pub(in crate::tabletop) struct Level {
    /// A level that is given for no class in particular.
    pub(in crate::tabletop) plain: Option<i32>,
    pub(in crate::tabletop) by_class: Vec<(String, i32)>,
    pub(in crate::tabletop) school: Option<String>,
    pub(in crate::tabletop) ritual: bool,
    /// Whether the cell says more than this holds, and so must be kept as well.
    pub(in crate::tabletop) is_partial: bool,
    /// Whether the cell has a word such as "level" or "cantrip", and not just a number.
    pub(in crate::tabletop) is_worded: bool,
    /// Whether the cell has several numbers and no class for each, as `2-3` does.
    pub(in crate::tabletop) is_ambiguous: bool,
}

#[derive(Debug, PartialEq)]
enum Token {
    Number(i32),
    /// `cantrip`, which unlike `0` needs no "level" beside it.
    Zero,
    LevelWord,
    Word(String),
    Joint,
}

/// The cell with its full-width digits and letters as ASCII. Normalising all of it would also turn
/// the footnote of `3²` into a digit.
fn narrowed(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() {
        return cell.into();
    }
    let narrow = |letter: char| match letter {
        '！'..='～' => letter.nfkc().next().unwrap_or(letter),
        _ => letter,
    };
    cell.chars().map(narrow).collect()
}

/// A whole number in exponent form, such as `3.00E+00`.
fn from_exponent_form(cell: &str) -> Option<i32> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}

/// A bare whole number, which a spreadsheet may have written `2.0` or `2E+00`.
pub(super) fn whole(cell: &str) -> Option<i32> {
    let cell = &*narrowed(cell);
    if cell.contains(['e', 'E']) {
        return from_exponent_form(cell);
    }
    let digits = cell
        .split_once(['.', ','])
        .filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0') && zeros.len() < 3);
    digits.map_or(cell, |(digits, _)| digits).parse().ok()
}

fn token(word: &str) -> Token {
    let counted = [ORDINALS, CARDINALS, ROMAN]
        .iter()
        .find_map(|words| words.iter().position(|one| *one == word));
    match counted {
        Some(position) => Token::Number(position as i32 + 1),
        None if ZERO_WORDS.contains(&word) => Token::Zero,
        None if LEVEL_WORDS.contains(&word) => Token::LevelWord,
        None if word == "and" || word == "or" => Token::Joint,
        None => word.parse().map_or_else(|_| Token::Word(word.into()), Token::Number),
    }
}

fn tokens(cell: &str) -> Vec<Token> {
    let text = narrowed(cell).to_lowercase();
    let (mut tokens, mut rest) = (Vec::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let run =
            |within: fn(char) -> bool| rest.find(|letter| !within(letter)).unwrap_or(rest.len());
        let length = if first.is_ascii_digit() {
            run(|letter| letter.is_ascii_digit())
        } else if first.is_alphabetic() {
            run(|letter| letter.is_alphabetic() || "-_'’".contains(letter))
        } else {
            tokens.extend(",;/&\n".contains(first).then_some(Token::Joint));
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let (word, after) = rest.split_at(length);
        // A hyphen joins `magic-user`, and only parts `first-level`.
        let parts: Vec<_> =
            word.split(['-', '_']).filter(|part| !part.is_empty()).map(token).collect();
        if parts.contains(&Token::LevelWord) {
            tokens.extend(parts);
        } else {
            tokens.push(token(word.trim_end_matches(['-', '_'])));
        }
        let unsuffixed = ORDINAL_ENDINGS.iter().find_map(|suffix| after.strip_prefix(suffix));
        rest = unsuffixed.filter(|_| first.is_ascii_digit()).unwrap_or(after);
    }
    tokens
}

impl Level {
    /// Reads a cell; `None` if it gives no level.
    pub(in crate::tabletop) fn parse(cell: &str) -> Option<Self> {
        if let Some(plain) = whole(cell).or(cell.eq_ignore_ascii_case("c").then_some(0)) {
            return Some(Self { plain: Some(plain), ..Self::default() });
        }
        // `#DIV/0!` is a spreadsheet's error, and no class.
        if cell.starts_with('#') && cell.ends_with('!') {
            return None;
        }
        let mut level = Self::default();
        // The names since the last number.
        let mut names = vec![String::new()];
        let tokens = tokens(cell);
        level.is_worded = tokens.iter().any(|it| matches!(it, Token::LevelWord | Token::Zero));
        for token in tokens {
            match token {
                Token::Number(number) => level.give(number, &mut names),
                Token::Zero => level.give(0, &mut names),
                Token::Joint => names.push(String::new()),
                Token::LevelWord => {}
                Token::Word(word) if word == "ritual" => level.ritual = true,
                Token::Word(word) if word == "spell" || word == "spells" => {}
                Token::Word(word) if level.is_worded && LINK_WORDS.contains(&word.as_str()) => {}
                Token::Word(word)
                    if level.is_worded
                        && level.school.is_none()
                        && words::is_like_a_school(&word) =>
                {
                    level.school = Some(word);
                }
                Token::Word(word) => match (words::school_named(&word), names.last_mut()) {
                    (Some(school), _) if level.school.is_none() => {
                        level.school = Some(school.into())
                    }
                    (_, Some(name)) => name.extend([if name.is_empty() { "" } else { " " }, &word]),
                    _ => {}
                },
            }
        }
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            match level.plain.zip(words::known_class(&name)) {
                Some((number, _)) => level.by_class.push((words::class(&name), number)),
                None => level.is_partial = true,
            }
        }
        Some(level).filter(|level| level.plain.is_some() || !level.by_class.is_empty())
    }

    fn give(&mut self, number: i32, names: &mut Vec<String>) {
        let known = self.by_class.len();
        let classes = std::mem::replace(names, vec![String::new()])
            .into_iter()
            .filter(|name| !name.is_empty());
        self.by_class.extend(classes.map(|name| (words::class(&name), number)));
        if self.by_class.len() == known {
            self.is_ambiguous |= self.plain.is_some_and(|plain| plain != number);
            self.is_partial |= self.plain.is_some() || known > 0;
            self.plain = Some(self.plain.map_or(number, |plain| plain.min(number)));
        }
    }
}

/// The one level that a caption names: `Level 3 Wizard Spells`, `1st-level`, `Cantrips`.
pub(in crate::tabletop) fn in_caption(caption: &str) -> Option<i32> {
    // A sheet may be named just `3rd`.
    let (tokens, mut found) = (tokens(caption), Vec::new());
    if let ([Token::Number(number)], true) = (tokens.as_slice(), caption.trim().len() <= 4) {
        return Some(*number);
    }
    for (position, token) in tokens.iter().enumerate() {
        let (before, after) =
            (position.checked_sub(1).map(|at| &tokens[at]), tokens.get(position + 1));
        match (before, token, after) {
            (_, Token::Zero, _) => found.push(0),
            // `Levels 1-3` is no one level.
            (_, Token::LevelWord, Some(Token::Number(_)))
                if matches!(tokens.get(position + 2), Some(Token::Number(_))) =>
            {
                return None;
            }
            (_, Token::LevelWord, Some(Token::Number(number)))
            | (Some(Token::Number(number)), Token::LevelWord, _) => found.push(*number),
            _ => {}
        }
    }
    found.dedup();
    found.first().copied().filter(|_| found.len() == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_level_has_many_spellings() {
        let spellings = [
            ("2.0", 2),
            ("Cantrip", 0),
            ("1st", 1),
            ("Level 3", 3),
            ("L4", 4),
            ("fifth-level", 5),
            ("VI", 6),
            ("7th Circle", 7),
        ];
        for (cell, level) in spellings {
            let read = Level::parse(cell).unwrap();
            let expected =
                Level { plain: Some(level), is_worded: read.is_worded, ..Level::default() };
            assert_eq!(read, expected, "{cell}");
        }
        assert_eq!(Level::parse("varies"), None);
        assert!(Level::parse("1-3").unwrap().is_partial);
    }

    #[test]
    fn a_level_may_name_its_school_or_its_classes() {
        let level = Level::parse("8th-level Necromancy (ritual)").unwrap();
        assert_eq!(
            (level.plain, level.school.as_deref(), level.ritual),
            (Some(8), Some("necromancy"), true)
        );
        assert_eq!(Level::parse("Conjuration cantrip").unwrap().plain, Some(0));
        for cell in
            ["Brd 2 Sor/Wiz 3", "bard 2, sorcerer/wizard 3", "Bard (2); Sorcerer, Wizard: 3rd"]
        {
            let classes = [("bard".into(), 2), ("sorcerer".into(), 3), ("wizard".into(), 3)];
            assert_eq!(Level::parse(cell).unwrap().by_class, classes, "{cell}");
        }
    }

    #[test]
    fn a_caption_gives_a_level_only_when_it_names_one() {
        let captions = [
            ("Cantrips (Level 0 Wizard Spells)", Some(0)),
            ("Table 4: Level 2 spells", Some(2)),
            ("Third-Level Spells", Some(3)),
            ("Spells of levels 1-3", None),
            ("Table 4: Spells by level", None),
        ];
        for (caption, level) in captions {
            assert_eq!(in_caption(caption), level, "{caption}");
        }
    }
}
