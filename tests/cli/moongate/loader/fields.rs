//! The loaders' rules for single fields, as tables. Each row has a kind of record, paths in it
//! separated by spaces, and what the values there must be.

use toml::Value;

use super::values::{
    at, coordinates, corners, dice, is_identifier, number, range, region_area, word,
};

const MOST: i64 = i32::MAX as i64;
pub(super) const MAPS: &str = "felucca trammel ilshenar malas tokuno termur";
const FOODS: &str = "meat fruit grain fish eggs";
const RACES: &str = "human elf gargoyle";
const VISIBILITIES: &str = "regular game_master administrator";
const LAYERS: &str = "one_handed two_handed shoes pants shirt helm gloves ring talisman neck hair \
    waist inner_torso bracelet face facial_hair middle_torso earrings arms cloak backpack \
    outer_torso outer_legs inner_legs mount shop_buy shop_resale shop_sell bank";
const SKILLS: &str = "alchemy anatomy animal_lore item_identification arms_lore parrying begging \
    blacksmithy bowcraft_fletching peacemaking camping carpentry cartography cooking \
    detecting_hidden discordance evaluating_intelligence healing fishing forensic_evaluation \
    herding hiding provocation inscription lockpicking magery resisting_spells tactics snooping \
    musicianship poisoning archery spirit_speak stealing tailoring animal_taming \
    taste_identification tinkering tracking veterinary swordsmanship mace_fighting fencing \
    wrestling lumberjacking mining meditation stealth remove_trap necromancy focus chivalry \
    bushido ninjitsu spellweaving mysticism imbuing throwing";

enum Is {
    Whole(i64, i64),
    Decimal(f64, f64),
    Dice(i64, i64),
    Range(i64, i64),
    Word(&'static str),
    Switch,
    Identifier,
    NotBlank,
    Passing(fn(&Value) -> Option<bool>),
}
use Is::*;

#[rustfmt::skip]
const RULES: &[(&str, &str, Is)] = &[
    ("spell", "key", Identifier),
    ("spell", "circle", Whole(1, 8)),
    ("spell", "reagents.*.amount", Whole(1, MOST)),
    ("spell", "target", Word("none mobile item location")),
    ("spell", "harmful resistable reflectable enabled", Switch),
    ("spell", "cast_delay_scale", Decimal(f64::MIN_POSITIVE, 10.0)),
    ("names", "id names.*", NotBlank),
    ("mobile", "id", NotBlank),
    ("mobile", "script_id", Identifier),
    ("mobile", "body hair.* beard.* sounds.*", Whole(0, MOST)),
    ("mobile", "strength dexterity intelligence hits mana stamina damage armor fame gold", Dice(0, MOST)),
    ("mobile", "karma", Dice(-MOST, MOST)),
    ("mobile", "resistances.*", Dice(0, 100)),
    ("mobile", "skills.*", Dice(0, 120)),
    ("mobile", "skills", Passing(|skills| Some(skills.as_table()?.keys().all(|it| is_one_of(it, SKILLS))))),
    ("mobile", "skin_hue hair_hue beard_hue equipment.*.hue", Range(0, 0xFFFF)),
    ("mobile", "race", Word(RACES)),
    ("mobile", "gender equipment.*.gender", Word("male female random")),
    ("mobile", "notoriety", Word("innocent ally attackable criminal enemy murderer invulnerable")),
    ("mobile", "visibility", Word(VISIBILITIES)),
    ("mobile", "movement", Word("land water both")),
    ("mobile", "flee_at", Whole(-1, 100)),
    ("mobile", "blood_hue", Whole(-1, 0xFFFF)),
    ("mobile", "control_slots", Whole(1, 10)),
    ("mobile", "spell_circles", Whole(1, 8)),
    ("mobile", "opens_doors", Switch),
    ("mobile", "tags.*", Passing(|tag| Some(tag.is_str()))),
    ("item", "id", NotBlank),
    ("item", "item_id hue", Range(0, 0xFFFF)),
    ("item", "script_id", Passing(|id| id.as_str().map(|id| id.is_empty() || is_identifier(id)))),
    ("item", "movable stackable dyeable decays two_handed_weapon", Switch),
    ("item", "weight", Passing(|it| number(it).map(|it| it >= 0.0 && ((it * 100.0).round() - it * 100.0).abs() < 1e-6))),
    ("item", "max_weight max_items buy_price sell_price use_range", Whole(0, MOST)),
    ("item", "damage_min damage_max speed strength_required armor_rating max_hits", Whole(-MOST, MOST)),
    ("item", "decay_minutes", Whole(1, MOST)),
    ("item", "amount", Range(1, MOST)),
    ("item", "gold", Dice(0, MOST)),
    ("item", "layer", Word(LAYERS)),
    ("item", "weapon_type", Word("sword fencing thrown mace axe pole_arm crossbow bow")),
    ("item", "rarity", Word("common uncommon rare epic legendary")),
    ("item", "loot_type", Word("regular newbied blessed cursed")),
    ("item", "visibility", Word(VISIBILITIES)),
    ("item", "tags.*", Passing(|tag| Some(tag.is_str()))),
    ("loot", "entries.*.weight", Whole(1, MOST)),
    ("loot", "entries.*.amount", Range(1, 0xFFFF)),
    ("loot", "entries.*", Passing(|it| Some(it.get("item_id").is_none() || it.get("loot_template_id").is_none()))),
    ("npc_list", "entries.*.weight", Whole(1, MOST)),
    ("npc_list", "entries.*", Passing(|it| Some(it.get("mobile_id").is_some() != it.get("npc_list_id").is_some()))),
    ("spawn", "max call", Whole(1, MOST)),
    ("spawn", "min_minutes max_minutes", Whole(0, MOST)),
    ("spawn", "areas.* exclude.*", Passing(|it| corners(it).map(|[x1, y1, x2, y2]| x1 <= x2 && y1 <= y2))),
    ("spawn", "only_outside", Switch),
    ("region", "type", Word("base town dungeon nohousing guarded jail greenacres")),
    ("region", "season", Word("spring summer fall winter desolation")),
    ("region", "areas.*", Passing(|it| region_area(it).map(|_| true))),
    ("region", "guarded instant_logout housing recall_in recall_out gate_in gate_out mark teleport_in teleport_out", Switch),
    ("resource", "id", Identifier),
    ("craft", "id", Identifier),
    ("craft", "name group.*.name group.*.recipe.*.name", NotBlank),
    ("craft", "skill group.*.recipe.*.skills.*.skill", Word(SKILLS)),
    ("craft", "group.*.recipe.*.skill_min", Decimal(-50.0, 150.0)),
    ("craft", "group.*.recipe.*.skill_max group.*.recipe.*.skills.*.min group.*.recipe.*.skills.*.max", Decimal(0.0, 150.0)),
    ("craft", "group.*.recipe.*", Passing(|it| Some(number(it.get("skill_min")?)? <= number(it.get("skill_max")?)?))),
    ("craft", "group.*.recipe.*.skills.*", Passing(|it| Some(number(it.get("min")?)? <= number(it.get("max")?)?))),
    ("craft", "group.*.recipe.*.resources.*.amount", Whole(1, MOST)),
    ("craft", "sound group.*.recipe.*.mana", Whole(0, MOST)),
    ("set", "skill", Word(SKILLS)),
    ("set", "race", Word(RACES)),
    ("set", "gender", Word("male female")),
    ("set", "common items.*.equip items.*.newbie", Switch),
    ("set", "items.*.amount", Dice(1, 0xFFFF)),
    ("set", "items.*.hue", Range(0, 0xFFFF)),
    ("set", "items.*", Passing(|it| Some(it.get("book_template").is_some() || at(it, "book_values.*").is_empty()))),
    ("shop", "buy.*.price sell.*.price", Whole(1, MOST)),
    ("shop", "buy.*.amount", Whole(1, 60_000)),
    ("shop", "buy.*.hue", Whole(0, 0xFFFF)),
    ("shop", "buy.*.name", Passing(|it| it.as_str().map(|name| name.is_ascii() && name.len() <= 253))),
    ("creature", "min_skill", Decimal(-50.0, 120.0)),
    ("creature", "slots", Whole(1, 10)),
    ("creature", "food.*", Word(FOODS)),
    ("food", "kind", Word(FOODS)),
    ("location", "map", Word(MAPS)),
    ("location", "name", NotBlank),
    ("location", "category", Passing(|it| Some(it.as_str()?.split('/').all(|part| !part.trim().is_empty())))),
    ("location", "location", Passing(|it| Some(match coordinates(it.as_str()?)[..] {
        [0, 0, 0] => false,
        ref point => matches!(point, [0..=0xFFFF, 0..=0xFFFF, -128..=127]),
    }))),
];

/// A kind of record, a path in it, and keys that each table there must have. A list cannot be empty.
#[rustfmt::skip]
const REQUIRED: &[(&str, &str, &str)] = &[
    ("spell", "", "id key scroll"), ("names", "", "id"), ("mobile", "", "id"), ("item", "", "id"),
    ("mobile", "equipment.*", "items"), ("loot", "", "id"), ("npc_list", "", "id entries"),
    ("spawn", "", "id areas"), ("region", "", "areas"), ("resource", "", "id templates"),
    ("craft", "", "id name skill group"), ("craft", "group.*", "name recipe"),
    ("craft", "group.*.recipe.*", "name item resources"), ("set", "", "items"),
    ("set", "items.*", "items"), ("shop", "", "id"), ("shop", "buy.*", "item price"),
    ("shop", "sell.*", "item price"), ("creature", "", "template"), ("food", "", "kind"),
    ("location", "", "map name location"),
];

fn is_one_of(text: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| word(it) == word(text))
}

impl Is {
    fn accepts(&self, value: &Value) -> Option<bool> {
        let within =
            |[low, high]: [i64; 2], least: &i64, most: &i64| *least <= low && high <= *most;
        Some(match self {
            Whole(least, most) => within([value.as_integer()?; 2], least, most),
            Decimal(least, most) => (*least..=*most).contains(&number(value)?),
            Dice(least, most) => within(dice(value)?, least, most),
            Range(least, most) => within(range(value)?, least, most),
            Word(words) => is_one_of(value.as_str()?, words),
            Switch => value.is_bool(),
            Identifier => is_identifier(value.as_str()?),
            NotBlank => !value.as_str()?.trim().is_empty(),
            Passing(test) => test(value)?,
        })
    }
}

/// What is wrong with one record's own fields.
pub(super) fn faults(kind: &str, record: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    for (_, paths, is) in RULES.iter().filter(|rule| rule.0 == kind) {
        for path in paths.split(' ') {
            let refused = at(record, path).into_iter().filter(|it| is.accepts(it) != Some(true));
            faults.extend(refused.map(|value| format!("{path} = {value}")));
        }
    }
    for (_, path, keys) in REQUIRED.iter().filter(|rule| rule.0 == kind) {
        for table in if path.is_empty() { vec![record] } else { at(record, path) } {
            let lacks = |key: &&str| {
                table.get(key).is_none_or(|it| it.as_array().is_some_and(Vec::is_empty))
            };
            faults.extend(keys.split(' ').filter(lacks).map(|key| format!("no {key}")));
        }
    }
    faults
}
