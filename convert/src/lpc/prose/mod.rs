//! Facts in wizards' own words. Whatever could be read in two ways is left unread.

pub(super) mod components;
pub(super) mod figures;
pub(super) mod mana;
pub(super) mod paragraph;
pub(super) mod skills;
mod words;

use self::words::tokens;

/// The text with each run of white space made one space.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn has_word(text: &str, words: &[&str]) -> bool {
    tokens(text).iter().any(|token| token.is_any(words))
}

pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    let first = *tokens(text).first()?;
    let is_yes = first.is_any(&["yes", "y", "true", "1"]);
    (is_yes || first.is_any(&["no", "n", "false", "0"])).then_some(is_yes)
}

/// The verb of a command line such as `cast heal <whom>`.
pub(super) fn verb(text: &str) -> Option<String> {
    let words = text.lines().next()?.split_whitespace();
    let mut words = words.map(|word| word.trim_matches(['"', '\'', '`', ',', '.']).to_lowercase());
    let word = words.find(|word| word != "cast")?;
    let is_verb = word.starts_with(char::is_alphabetic) && !["none", "n/a"].contains(&&*word);
    is_verb.then_some(word)
}

/// The mudlib paths in a text, as written and in order.
pub(super) fn paths(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;()\"'`<>".contains(letter));
    let is_path = |word: &&str| {
        let is_rooted = word.starts_with(['/', '~']) || word.starts_with("d/");
        word.contains(char::is_alphabetic)
            && (word.len() > 2 && word.ends_with(".c") || is_rooted && word.rfind('/') > Some(0))
    };
    words.map(|word| word.trim_end_matches(['.', ':'])).filter(is_path).map(Into::into).collect()
}

/// Whether a note sends its reader to another folder.
pub(super) fn points_elsewhere(text: &str) -> bool {
    let names_spells_folder = || text.split_whitespace().any(|word| word.contains("/SPELLS"));
    !paths(text).is_empty() || names_spells_folder()
}

pub(super) fn speaks_of_one_spell(text: &str) -> bool {
    has_word(text, &["spell", "caster", "cast", "casts"]) && !has_word(text, &["spells", "see"])
}
