//! The forms of Moongate's ids, and making names unique.

use foldhash::{HashMap, HashSet};
use spellwright_schema::Graphic;

/// Moongate's snake case. It splits at spaces, `_`, `-` and camel-case joints, and keeps all other
/// punctuation.
pub(super) fn snake_case(text: &str) -> String {
    let mut id = String::with_capacity(text.len() + 4);
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '-');
    let (mut previous, mut letters) = (' ', text.chars().peekable());
    while let Some(letter) = letters.next() {
        let starts_word =
            previous.is_uppercase() && letters.peek().is_some_and(|it| it.is_lowercase());
        let is_joint = letter.is_uppercase() && (previous.is_lowercase() || starts_word);
        if !is_gap(letter) {
            if !id.is_empty() && (is_joint || is_gap(previous)) {
                id.push('_');
            }
            match letter.is_ascii() {
                true => id.push(letter.to_ascii_lowercase()),
                false => id.extend(letter.to_lowercase()),
            }
        }
        previous = letter;
    }
    id
}

/// The graphic and the name in an item id of the older style, such as `0x0f7a_black_pearl`.
pub(super) fn graphic_and_name(id: &str) -> Option<(Graphic, &str)> {
    let (graphic, name) = id.split_once('_').filter(|_| id.starts_with("0x"))?;
    Some((graphic.parse().ok()?, name))
}

/// An item id without the graphic that the older style puts in front.
pub(super) fn without_graphic(id: &str) -> &str {
    graphic_and_name(id).map_or(id, |(_, name)| name)
}

/// What the two styles of an item id share: `clock` of both `0x104c_clock` and `clock_2`.
pub(super) fn item_stem(id: &str) -> &str {
    match (graphic_and_name(id), id.rsplit_once('_')) {
        (Some((_, name)), _) => name,
        (None, Some((name, number))) if number.parse::<u16>().is_ok() => name,
        _ => id,
    }
}

/// The names given out so far.
#[derive(Default)]
pub(super) struct UniqueNames {
    taken: HashSet<String>,
    last_number: HashMap<String, u32>,
}

impl UniqueNames {
    /// Takes a name, and says whether it was free.
    pub(super) fn reserve(&mut self, name: &str) -> bool {
        self.taken.insert(name.into())
    }

    /// Takes `name`, or else the first of `name_2`, `name_3`… that is free, joined by `separator`.
    pub(super) fn take(&mut self, name: &str, separator: char) -> String {
        let mut candidate = name.to_owned();
        while !self.reserve(&candidate) {
            let number = self.last_number.entry(name.into()).or_insert(1);
            *number += 1;
            candidate = format!("{name}{separator}{number}");
        }
        candidate
    }
}
