//! The numbers and words that Moongate's loaders accept.

use std::ops::RangeInclusive;

use spellwright_schema::Graphic;

pub(super) const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
pub(super) const NOT_NEGATIVE: RangeInclusive<i32> = 0..=i32::MAX;
pub(super) const POSITIVE: RangeInclusive<i32> = 1..=i32::MAX;
pub(super) const SPELL_IDS: RangeInclusive<i32> = 1..=64;
pub(super) const CIRCLES: RangeInclusive<i32> = 1..=8;
pub(super) const PERCENT: RangeInclusive<i32> = 0..=100;
pub(super) const SKILL: RangeInclusive<i32> = 0..=120;
pub(super) const TAMING_SKILL: RangeInclusive<i32> = -50..=120;
pub(super) const CRAFT_SKILL: RangeInclusive<i32> = 0..=150;
/// The least skill of a recipe may be below 0, so that a novice has better than half a chance.
pub(super) const CRAFT_SKILL_MIN: RangeInclusive<i32> = -50..=150;
pub(super) const FLEE_AT: RangeInclusive<i32> = -1..=100;
pub(super) const BLOOD_HUE: RangeInclusive<i32> = -1..=0xFFFF;
pub(super) const CONTROL_SLOTS: RangeInclusive<i32> = 1..=10;
pub(super) const STACK: RangeInclusive<i32> = 1..=0xFFFF;
pub(super) const SHOP_STOCK: RangeInclusive<i32> = 1..=60_000;
/// Hues and map coordinates.
pub(super) const SIXTEEN_BITS: RangeInclusive<i32> = 0..=0xFFFF;
pub(super) const HEIGHT: RangeInclusive<i32> = -128..=127;
pub(super) const MOST_DELAY_SCALE: i32 = 10;
pub(super) const LONGEST_SHOP_NAME: usize = 253;

pub(super) const MAPS: &[&str] = &["felucca", "trammel", "ilshenar", "malas", "tokuno", "termur"];
pub(super) const WEAPON_TYPES: &[&str] =
    &["sword", "fencing", "thrown", "mace", "axe", "pole_arm", "crossbow", "bow"];
pub(super) const VISIBILITIES: &[&str] = &["regular", "game_master", "administrator"];
pub(super) const FOODS: &[&str] = &["meat", "fruit", "grain", "fish", "eggs"];
pub(super) const RESISTANCES: [&str; 5] = ["physical", "fire", "cold", "poison", "energy"];
pub(super) const SOUNDS: [&str; 5] = ["start_attack", "idle", "attack", "hurt", "death"];

/// The `name_list` that stands for the list named after a mobile's gender.
pub(super) const BY_GENDER: &str = "{gender}";
/// The lists that it needs.
pub(super) const GENDERS: [&str; 2] = ["male", "female"];

/// The bodies that Moongate derives from a race, male then female.
pub(super) const RACES: [(&str, [Graphic; 2]); 3] = [
    ("human", [Graphic(0x190), Graphic(0x191)]),
    ("elf", [Graphic(0x25D), Graphic(0x25E)]),
    ("gargoyle", [Graphic(0x29A), Graphic(0x29B)]),
];

/// Whether text can be a spell's key, a `script_id`, or the id of a craft or a resource.
pub(super) fn is_identifier(text: &str) -> bool {
    let allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_');
    text.chars().all(allowed) && text.starts_with(|first: char| !first.is_ascii_digit())
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Whether two enum values or skill names are the same: case and underscores do not count.
pub(super) fn is_same_word(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| *byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
