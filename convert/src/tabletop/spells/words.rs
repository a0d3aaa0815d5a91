//! What spell lists call their schools and classes, and how they say yes, no and nothing.

use crate::tabletop::grid::collapsed;
use crate::tabletop::rules::is_one_edit_apart;

const SCHOOLS: [&str; 9] = [
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
    "universal",
];

/// Classes that a heading or a caption may name, each followed by its short forms.
const CLASSES: [&[&str]; 40] = [
    &["adept", "adp"],
    &["alchemist", "alc"],
    &["antipaladin", "anti-paladin"],
    &["arcanist"],
    &["artificer", "art"],
    &["assassin", "asn"],
    &["bard", "brd"],
    &["blackguard", "blk"],
    &["bloodrager"],
    &["cleric", "clr", "cle", "cl"],
    &["druid", "drd", "dru"],
    &["elementalist"],
    &["enchanter"],
    &["hunter"],
    &["illusionist"],
    &["inquisitor", "inq"],
    &["investigator"],
    &["mage"],
    &["magic-user", "magic user", "magic_user", "magicuser", "mu", "m-u"],
    &["magus"],
    &["medium"],
    &["mesmerist"],
    &["necromancer"],
    &["occultist"],
    &["oracle"],
    &["paladin", "pal"],
    &["priest"],
    &["psion"],
    &["psychic"],
    &["ranger", "rgr", "rng", "ran"],
    &["shaman"],
    &["skald"],
    &["sorcerer", "sor", "sorc", "sorceror"],
    &["spiritualist"],
    &["summoner"],
    &["unchained summoner", "summoner unchained", "summoner (unchained)"],
    &["warlock", "wlk"],
    &["warpriest"],
    &["witch"],
    &["wizard", "wiz"],
];

/// Whether a cell stands for no value.
pub(super) fn is_nothing(cell: &str) -> bool {
    cell.len() <= 9
        && (cell.chars().all(|letter| matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '−'))
            || matches!(
                cell,
                "NULL"
                    | "null"
                    | "NA"
                    | "N/A"
                    | "n/a"
                    | "#N/A"
                    | "NaN"
                    | "nan"
                    | "\\N"
                    | "[]"
                    | "{}"
            ))
}

/// The truth that a cell states. A column's own name or initial, as in `Ritual` or `R`, is a yes.
pub(in crate::tabletop) fn flag(cell: &str, name: &str) -> Option<bool> {
    let word = cell.trim_matches(['(', ')', '.']).to_lowercase();
    match word.as_str() {
        "yes" | "y" | "true" | "t" | "1" | "x" | "*" | "•" | "✓" | "✔" | "☑" | "✅" | "wahr"
        | "vrai" | "ja" | "oui" | "sim" | "sí" | "si" => Some(true),
        "no" | "n" | "false" | "f" | "0" | "none" | "☐" | "falsch" | "faux" | "nein" | "non"
        | "não" => Some(false),
        _ => (!word.is_empty() && name.starts_with(&word)).then_some(true),
    }
}

/// The usual school that a word in lower case names in full.
pub(super) fn school_named(word: &str) -> Option<&'static str> {
    SCHOOLS.into_iter().find(|school| *school == word)
}

pub(in crate::tabletop) fn usual_schools() -> impl Iterator<Item = &'static str> {
    SCHOOLS.into_iter()
}

pub(in crate::tabletop) fn usual_classes() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().map(|forms| forms[0])
}

/// Whether a text is a usual school, in full or cut short, with or without notes in brackets.
pub(in crate::tabletop) fn is_usual_school(text: &str) -> bool {
    school(text.split(['(', '[']).next().unwrap_or_default().trim()).is_some()
}

/// Whether a word in lower case ends as the names of schools do, in English or a related language.
pub(super) fn is_like_a_school(word: &str) -> bool {
    const ENDINGS: [&str; 15] = [
        "ation", "ção", "são", "ción", "sión", "zione", "sione", "mancy", "mancia", "mancie",
        "manzia", "mento", "miento", "urgy", "ung",
    ];
    ENDINGS.iter().any(|ending| word.ends_with(ending))
        || usual_schools().any(|school| is_one_edit_apart(word, school))
}

/// The usual school that a word names, where it may be cut short: `abj`, `Ench.`, `EV`.
pub(super) fn school(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches('.').to_lowercase();
    let word = if word == "trs" { "trans".into() } else { word };
    let mut begun =
        SCHOOLS.into_iter().filter(|school| !word.is_empty() && school.starts_with(&word));
    begun.next().filter(|_| begun.next().is_none())
}

/// The usual class that a name in lower case stands for.
pub(in crate::tabletop) fn known_class(name: &str) -> Option<&'static str> {
    CLASSES.iter().find(|forms| forms.contains(&name)).map(|forms| forms[0])
}

/// The usual classes that a caption names in full.
pub(super) fn classes_in(caption: &str) -> Vec<String> {
    let caption = caption.to_lowercase().replace("magic user", "magic-user");
    let words = caption.split(|letter: char| !letter.is_alphabetic() && letter != '-');
    // "Medium" in a caption is far more often a size or a range.
    let is_full = |word: &&str| *word != "medium" && known_class(word) == Some(word);
    words
        .map(|word| word.strip_suffix('s').filter(is_full).unwrap_or(word))
        .filter(is_full)
        .map(String::from)
        .collect()
}

/// A class without the book that follows it in brackets: `Wizard (PHB'24)`, `Bard [2024]`. A
/// subclass in brackets, as in `Cleric (Light)`, stays, since the whole class lacks the spell.
fn without_book(name: &str) -> &str {
    let Some((class, note)) = name.split_once(['(', '[']) else { return name };
    let note = note.trim_end().trim_end_matches([')', ']']);
    let is_abbreviation = !note.contains(' ') && note.matches(char::is_uppercase).count() > 1;
    let is_book = is_abbreviation
        || note.matches(char::is_numeric).count() > 1
        || ["optional", "variant", "legacy"].contains(&note.to_lowercase().as_str());
    if is_book && !class.trim().is_empty() && !note.contains(['(', '[']) { class } else { name }
}

/// A class as a pack names it: in lower case, and in full if it is a usual one.
pub(super) fn class(name: &str) -> String {
    let name = collapsed(name).to_lowercase();
    let name = name.trim_end_matches('.');
    // A list's own full spelling, such as `magic_user`, is its to choose.
    known_class(name).filter(|_| !name.starts_with("magic")).unwrap_or(name).to_owned()
}

/// The classes of a cell, parted by commas, slashes or lines, or by spaces if all are usual ones.
pub(super) fn classes(cell: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let parts_them = |letter: char| {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && ",;/|&\n".contains(letter)
    };
    let mut classes = Vec::new();
    for name in cell.split(parts_them).map(without_book).map(class).filter(|name| !is_nothing(name))
    {
        let words = name.split(' ').filter(|word| *word != "and");
        match words.map(known_class).collect::<Option<Vec<_>>>().filter(|_| name.contains(' ')) {
            Some(several) => classes.extend(several.into_iter().map(String::from)),
            None => match name.split(' ').collect::<Vec<_>>()[..] {
                [one, "and" | "y" | "e" | "et" | "und", other] => {
                    classes.extend([class(one), class(other)]);
                }
                _ => classes.push(name.clone()),
            },
        }
    }
    classes
}
