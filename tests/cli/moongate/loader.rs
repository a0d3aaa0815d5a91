//! The rules of Moongate's loader, written apart from the product's reader to judge its exports.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use toml::Value;

use crate::support::files_in;

pub(super) type Root = BTreeMap<&'static str, Vec<Value>>;

const PLACES: [(&str, &str); 6] = [
    ("spell", "data/spells.toml"),
    ("names", "data/names.toml"),
    ("item", "templates/items/"),
    ("loot", "templates/loots/"),
    ("mobile", "templates/mobiles/"),
    ("npc_list", "templates/npc_lists/"),
];
const MOST: i64 = i32::MAX as i64;

/// The values at a path, in which `*` stands for every member of a list or table.
fn at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![value], |values, key| {
        let below = |value: &'a Value| match (key, value) {
            ("*", Value::Array(items)) => items.iter().collect(),
            ("*", Value::Table(fields)) => fields.values().collect(),
            _ => value.get(key).into_iter().collect::<Vec<_>>(),
        };
        values.into_iter().flat_map(below).collect()
    })
}

/// The ends of a whole number, of dice or of a range.
fn ends(value: &Value, is_dice: bool) -> [i64; 2] {
    let Some(text) = value.as_str() else { return [value.as_integer().unwrap(); 2] };
    let number = |text: &str| match text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).unwrap(),
        None => text.parse().unwrap_or_else(|_| panic!("{value}")),
    };
    if !is_dice {
        let (low, high) = text.split_once('-').unwrap();
        return [low, high].map(number);
    }
    let (count, rest) = text.split_once('d').unwrap();
    let (sides, offset) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
    [number(count) + number(offset), number(count) * number(sides) + number(offset)]
}

const DICE: &[(&str, &str, RangeInclusive<i64>)] = &[
    (
        "mobile",
        "strength dexterity intelligence hits mana stamina damage armor fame gold",
        0..=MOST,
    ),
    ("mobile", "karma", -MOST..=MOST),
    ("mobile", "resistances.*", 0..=100),
    ("mobile", "skills.*", 0..=120),
    ("item", "gold", 0..=MOST),
];

const RANGES: &[(&str, &str, RangeInclusive<i64>)] = &[
    ("spell", "id", 1..=64),
    ("spell", "circle", 1..=8),
    ("spell", "reagents.*.amount", 1..=MOST),
    ("mobile", "body skin_hue hair_hue beard_hue equipment.*.hue sounds.*", 0..=0xFFFF),
    ("mobile", "flee_at", -1..=100),
    ("mobile", "blood_hue", -1..=0xFFFF),
    ("mobile", "control_slots", 1..=10),
    ("mobile", "spell_circles", 1..=8),
    ("item", "item_id hue", 0..=0xFFFF),
    ("item", "amount decay_minutes", 1..=MOST),
    ("item", "buy_price sell_price", 0..=MOST),
    ("loot", "entries.*.weight", 1..=MOST),
    ("loot", "entries.*.amount", 1..=0xFFFF),
    ("npc_list", "entries.*.weight", 1..=MOST),
];

const WORDS: &[(&str, &str, &str)] = &[
    ("spell", "target", "none mobile item location"),
    ("mobile", "race", "human elf gargoyle"),
    ("mobile", "gender", "male female random"),
    ("mobile", "notoriety", "innocent ally attackable criminal enemy murderer invulnerable"),
    ("mobile", "movement", "land water both"),
    ("mobile", "visibility", "regular game_master administrator"),
    ("item", "visibility", "regular game_master administrator"),
    ("item", "loot_type", "regular newbied blessed cursed"),
    ("item", "weapon_type", "sword fencing thrown mace axe pole_arm crossbow bow"),
];

const REFERENCES: &[(&str, &str, &str)] = &[
    ("spell", "scroll reagents.*.template", "item"),
    ("mobile", "base_id", "mobile"),
    ("mobile", "name_list", "names"),
    ("mobile", "loot.*", "loot"),
    ("mobile", "equipment.*.items.*", "item"),
    ("item", "base_id", "item"),
    ("item", "loot.*", "loot"),
    ("loot", "entries.*.item_id", "item"),
    ("loot", "entries.*.loot_template_id", "loot"),
    ("npc_list", "entries.*.mobile_id", "mobile"),
    ("npc_list", "entries.*.npc_list_id", "npc_list"),
];

/// Reads a root, and panics where Moongate would stop.
pub(super) fn load(folder: &Path) -> Root {
    let mut root: Root = PLACES.iter().map(|(kind, _)| (*kind, Vec::new())).collect();
    for (path, bytes) in files_in(folder) {
        let Some((kind, _)) = PLACES.iter().find(|(_, place)| path.starts_with(place)) else {
            continue;
        };
        let file: toml::Table = String::from_utf8(bytes).unwrap().parse().unwrap();
        root.get_mut(kind).unwrap().extend(file[*kind].as_array().unwrap().clone());
    }
    let all = |kind: &str, paths: &str| -> Vec<&Value> {
        paths
            .split(' ')
            .flat_map(|path| root[kind].iter().flat_map(move |record| at(record, path)))
            .collect()
    };
    for (table, is_dice) in [(DICE, true), (RANGES, false)] {
        for (kind, paths, allowed) in table {
            for value in all(kind, paths) {
                let [low, high] = ends(value, is_dice);
                assert!(
                    low <= high && allowed.contains(&low) && allowed.contains(&high),
                    "{paths}: {value}"
                );
            }
        }
    }
    for (kind, path, words) in WORDS {
        let is_known = |value: &&Value| words.split(' ').any(|word| Some(word) == value.as_str());
        assert!(all(kind, path).iter().all(is_known), "{kind} {path}");
    }
    let ids =
        |kind: &str| -> BTreeSet<_> { all(kind, "id").iter().map(ToString::to_string).collect() };
    assert!(root.iter().all(|(kind, records)| ids(kind).len() == records.len()), "ids are unique");
    for (kind, paths, to) in REFERENCES {
        let known = ids(to);
        assert_eq!(all(kind, paths).into_iter().find(|id| !known.contains(&id.to_string())), None);
    }
    for name in [all("spell", "key"), all("mobile", "script_id"), all("item", "script_id")].concat()
    {
        let mut letters = name.as_str().unwrap().chars().enumerate();
        assert!(
            letters
                .all(|(at, it)| matches!(it, 'a'..='z' | '_') || (at > 0 && it.is_ascii_digit()))
        );
    }
    assert_eq!(all("spell", "scroll").len(), root["spell"].len());
    assert!(all("mobile", "equipment.*").iter().all(|worn| !at(worn, "items.*").is_empty()));
    assert!(all("item", "movable").iter().all(|movable| movable.is_bool()));
    assert!(all("item", "layer").iter().all(|layer| layer.is_str()));
    assert!(
        [all("mobile", "tags.*"), all("item", "tags.*")].concat().iter().all(|tag| tag.is_str())
    );
    assert!(all("names", "names.*").iter().all(|name| name.as_str() != Some("")));
    assert!(
        all("loot", "entries.*")
            .iter()
            .all(|it| it.get("item_id").and(it.get("loot_template_id")).is_none())
    );
    root
}
