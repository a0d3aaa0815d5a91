//! Moongate roots, in and out.

mod read;
mod rules;
mod values;
mod write;

use std::ops::RangeInclusive;

use spellwright_schema::{Graphic, Kind, Range};

pub(crate) use read::{read, recognise};
pub(crate) use rules::RULES;
pub(crate) use write::export;

/// Where a root keeps each kind: one file, or a folder of them.
const PLACES: [(Kind, &str); 6] = [
    (Kind::Spell, "data/spells.toml"),
    (Kind::NameList, "data/names.toml"),
    (Kind::Item, "templates/items/"),
    (Kind::Loot, "templates/loots/"),
    (Kind::Mobile, "templates/mobiles/"),
    (Kind::NpcList, "templates/npc_lists/"),
];

// What Moongate's loader accepts.
const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const NOT_NEGATIVE: RangeInclusive<i32> = 0..=i32::MAX;
const POSITIVE: RangeInclusive<i32> = 1..=i32::MAX;
const SPELL_IDS: RangeInclusive<i32> = 1..=64;
const CIRCLES: RangeInclusive<i32> = 1..=8;
const PERCENT: RangeInclusive<i32> = 0..=100;
const SKILL: RangeInclusive<i32> = 0..=120;
const FLEE_AT: RangeInclusive<i32> = -1..=100;
const BLOOD_HUE: RangeInclusive<i32> = -1..=0xFFFF;
const CONTROL_SLOTS: RangeInclusive<i32> = 1..=10;
const LOOT_AMOUNT: RangeInclusive<i32> = 1..=0xFFFF;
const MOST_DELAY_SCALE: i32 = 10;

/// The `name_list` that stands for the list named after a mobile's gender.
const BY_GENDER: &str = "{gender}";

/// The bodies that Moongate derives from a race, male then female.
const RACES: [(&str, [Graphic; 2]); 3] = [
    ("human", [Graphic(0x190), Graphic(0x191)]),
    ("elf", [Graphic(0x25D), Graphic(0x25E)]),
    ("gargoyle", [Graphic(0x29A), Graphic(0x29B)]),
];

/// Whether text can be a spell's key or a `script_id`.
fn is_identifier(text: &str) -> bool {
    let allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_');
    text.chars().all(allowed) && text.starts_with(|first: char| !first.is_ascii_digit())
}

/// The dice for an even roll over a range that has more than one value.
fn even_dice(range: Range) -> String {
    let [low, high] = [range.low, range.high].map(i64::from);
    match (high - low + 1, low - 1) {
        (sides, 0) => format!("1d{sides}"),
        (sides, offset) => format!("1d{sides}{offset:+}"),
    }
}
