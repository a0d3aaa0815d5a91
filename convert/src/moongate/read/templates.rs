//! `[[mobile]]` and `[[item]]`.

use std::collections::BTreeMap;

use spellwright_schema::internal::nearest;
use spellwright_schema::{
    Equipment, Gathered, Gender, Graphic, Guild, Id, Item, Layer, Loot, Mobile, NameList, Number,
    Pick, Range, Skill, Sound, Stack, TagValue, Templates,
};

use super::fields::{Fields, unless_default};
use crate::moongate::limits::{
    ANY, BLOOD_HUE, BY_GENDER, CIRCLES, CONTROL_SLOTS, FLEE_AT, GENDERS, NOT_NEGATIVE, PERCENT,
    POSITIVE, RACES, RESISTANCES, SKILL, SOUNDS, VISIBILITIES, WEAPON_TYPES, is_identifier,
    is_same_word,
};
use crate::moongate::rules::value;
use crate::moongate::values;

const ANY_GENDER: &[&str] = &["male", "female", "random"];
const NOTORIETIES: &[&str] =
    &["innocent", "ally", "attackable", "criminal", "enemy", "murderer", "invulnerable"];
const LOOT_TYPES: &[&str] = &["regular", "newbied", "blessed", "cursed"];
/// Moongate may have more, so only a misspelling of one of these is refused.
const RARITIES: &[&str] = &["common", "uncommon", "rare", "epic", "legendary"];

/// The names of codes that count up from 0.
fn names_of(name: impl Fn(u16) -> Option<&'static str>) -> Vec<&'static str> {
    (0..=u16::MAX).map_while(name).collect()
}

fn loot_of(from: &mut Fields<'_, '_>) -> Option<Vec<Stack<Loot>>> {
    Some(from.references("loot")?.into_iter().map(|id| Stack::new(id, Range::fixed(1))).collect())
}

fn name_list(from: &mut Fields<'_, '_>) -> Option<Id<NameList>> {
    let list: String = from.get("name_list")?;
    if list != BY_GENDER {
        return from.follow_or_keep("name_list", &list);
    }
    from.keep("name_list", BY_GENDER);
    // One finding says enough about the pair.
    GENDERS.into_iter().try_for_each(|list| from.follow::<NameList>(list).map(drop));
    None
}

fn rarity(from: &mut Fields<'_, '_>) -> Option<Box<str>> {
    let rarity: String = from.get("rarity")?;
    for word in rarity.strip_prefix("random_of:").unwrap_or(&rarity).split(',').map(str::trim) {
        if nearest(word, RARITIES.iter().copied()).is_some() {
            from.word_in("rarity", word, RARITIES);
        }
    }
    (!is_same_word(&rarity, "common")).then(|| rarity.into())
}

fn tags_of(from: &mut Fields<'_, '_>) -> Option<BTreeMap<String, TagValue>> {
    let tags: BTreeMap<String, String> = from.get("tags")?;
    let typed = |text: String| match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => TagValue::Whole(number),
        _ => TagValue::Text(text.into()),
    };
    Some(tags.into_iter().map(|(name, text)| (name, typed(text))).collect())
}

/// Moongate's lists replace a base's, where a pack's add to them.
fn replaced(has_base: bool, given: [(Gathered, bool); 3]) -> Vec<Gathered> {
    given.into_iter().filter(|(_, given)| has_base && *given).map(|(field, _)| field).collect()
}

pub(super) fn mobile(from: &mut Fields<'_, '_>) -> Mobile {
    let mut mobile = Mobile::default();
    (mobile.id, mobile.base_id) = (from.id(), from.reference("base_id"));
    mobile.comment = from.get("comment");
    looks(from, &mut mobile);
    abilities(from, &mut mobile);
    mobile.notoriety = from.word("notoriety", NOTORIETIES);
    mobile.karma = from.dice("karma", ANY);
    mobile.fame = from.dice("fame", NOT_NEGATIVE);
    mobile.gold = from.dice("gold", NOT_NEGATIVE);
    mobile.script_id = from.identifier("script_id");
    from.preserve(&["opens_doors"]);
    from.get::<bool>("opens_doors");
    mobile.npc_guild = from.word("npc_guild", &names_of(|code| Guild(code).name()));
    mobile.flee_at = from.whole("flee_at", FLEE_AT);
    mobile.control_slots = from.whole("control_slots", CONTROL_SLOTS);
    mobile.movement = from.word("movement", &["land", "water", "both"]);
    mobile.tags = tags_of(from).unwrap_or_default();
    let (loot, equipment) = (loot_of(from), from.list("equipment", equipment));
    let given = [
        (Gathered::Equipment, equipment.is_some()),
        (Gathered::Loot, loot.is_some()),
        (Gathered::Gold, mobile.gold.is_some()),
    ];
    mobile.replaces = replaced(mobile.base_id.is_some(), given).into();
    (mobile.loot, mobile.equipment) = (loot.unwrap_or_default(), equipment.unwrap_or_default());
    mobile.equipment.retain(|worn| !worn.items.is_empty());
    mobile.legacy = from.rest();
    mobile
}

fn looks(from: &mut Fields<'_, '_>, mobile: &mut Mobile) {
    (mobile.name, mobile.title) = (from.get("name"), from.get("title"));
    mobile.name_list = name_list(from);
    mobile.body = from.get::<Graphic>("body").map(Pick::from).unwrap_or_default();
    mobile.race = from.word("race", &RACES.map(|(name, _)| name));
    mobile.gender = from.word("gender", ANY_GENDER);
    mobile.skin_hue = from.parsed("skin_hue", values::hue);
    mobile.hair_hue = from.parsed("hair_hue", values::hue);
    mobile.beard_hue = from.parsed("beard_hue", values::hue);
    mobile.hair = from.get("hair").unwrap_or_default();
    mobile.beard = from.get("beard").unwrap_or_default();
    mobile.blood_hue = from.whole("blood_hue", BLOOD_HUE);
    mobile.visibility = from.word("visibility", VISIBILITIES);
    from.table("sounds", |from| {
        let sounds = &mut mobile.sounds;
        [sounds.start_attack, sounds.idle, sounds.attack, sounds.hurt, sounds.death] =
            SOUNDS.map(|key| from.get::<Sound>(key));
    });
}

fn abilities(from: &mut Fields<'_, '_>, mobile: &mut Mobile) {
    let mut dice = |key| from.dice(key, NOT_NEGATIVE);
    [mobile.strength, mobile.dexterity, mobile.intelligence] =
        ["strength", "dexterity", "intelligence"].map(&mut dice);
    [mobile.hits, mobile.mana, mobile.stamina, mobile.damage, mobile.armor] =
        ["hits", "mana", "stamina", "damage", "armor"].map(&mut dice);
    mobile.spell_circles = from.whole("spell_circles", CIRCLES);
    mobile.bleed_chance = from.whole("bleed_chance", PERCENT);
    from.table("resistances", |from| {
        let to = &mut mobile.resistances;
        [to.physical, to.fire, to.cold, to.poison, to.energy] =
            RESISTANCES.map(|key| from.dice(key, PERCENT));
    });
    from.table("skills", |from| {
        from.respell_skills();
        let points =
            |&skill: &Skill| Some((skill, from.dice(skill.name(), SKILL)?.map(Number::from)));
        mobile.skills = Skill::ALL.iter().filter_map(points).collect();
        from.report_rest(&value::RULE);
    });
}

fn equipment(from: &mut Fields<'_, '_>) -> Equipment {
    let mut worn = Equipment::default();
    from.require_entries("items");
    worn.items = Pick(from.references("items").unwrap_or_default());
    (worn.hue, worn.gender) = (from.parsed("hue", values::hue), from.word("gender", ANY_GENDER));
    worn
}

pub(super) fn item(from: &mut Fields<'_, '_>) -> Item {
    let mut item = Item::default();
    (item.id, item.base_id) = (from.id(), from.reference("base_id"));
    item.item_id =
        unless_default(from.get::<Graphic>("item_id")).map(Pick::from).unwrap_or_default();
    (item.name, item.comment) = (from.get("name"), from.get("comment"));
    item.rarity = rarity(from);
    let is_script = |id: &str| id.is_empty() || is_identifier(id);
    item.script_id = from.checked::<Box<str>>(
        "script_id",
        |id| is_script(id),
        "\"\", or lower-case letters, digits and `_`",
    );
    from.preserve(&["use_range"]);
    from.whole::<i32>("use_range", NOT_NEGATIVE);
    item.hue = from.parsed("hue", values::hue);
    item.amount = from.range("amount", POSITIVE);
    let is_weight = |stones: &Number| *stones >= Number::ZERO && 100 % stones.denominator() == 0;
    item.weight = from.checked("weight", is_weight, "0 or more, with two decimals at most");
    item.max_weight = from.whole::<i32>("max_weight", NOT_NEGATIVE).map(Number::from);
    [item.stackable, item.dyeable, item.decays, item.two_handed_weapon] =
        ["stackable", "dyeable", "decays", "two_handed_weapon"].map(|key| from.get(key));
    [item.buy_price, item.sell_price] =
        ["buy_price", "sell_price"].map(|key| from.whole(key, NOT_NEGATIVE));
    [item.armor_rating, item.max_hits] =
        ["armor_rating", "max_hits"].map(|key| from.get(key).map(Range::fixed));
    item.movable = from.get::<bool>("movable").and_then(|switch| switch.to_string().parse().ok());
    item.layer = from.word("layer", &names_of(|code| Layer(code).name()));
    (item.weapon_type, item.speed) = (from.word("weapon_type", WEAPON_TYPES), from.get("speed"));
    (item.damage_min, item.damage_max) = (from.get("damage_min"), from.get("damage_max"));
    item.strength_required = from.get("strength_required");
    item.decay_minutes = from.whole("decay_minutes", POSITIVE);
    (item.loot_type, item.visibility) =
        (from.word("loot_type", LOOT_TYPES), from.word("visibility", VISIBILITIES));
    (item.max_items, item.gold) = (from.get("max_items"), from.dice("gold", NOT_NEGATIVE));
    let (loot, tags) = (loot_of(from), tags_of(from));
    let given = [
        (Gathered::Loot, loot.is_some()),
        (Gathered::Gold, item.gold.is_some()),
        (Gathered::Tags, tags.is_some()),
    ];
    item.replaces = replaced(item.base_id.is_some(), given).into();
    (item.loot, item.tags) = (loot.unwrap_or_default().into(), tags.unwrap_or_default().into());
    item.legacy = from.rest();
    item
}

/// Gives mobiles the names and bodies that Moongate's own inheritance gives them.
pub(super) fn settle(mobiles: &mut [Mobile]) {
    let templates = Templates::new(mobiles);
    let owned = |(value, _)| value;
    let names: Vec<_> =
        templates.written(|it| it.name.clone()).into_iter().map(|it| it.map(owned)).collect();
    let bodies = bodies_of_races(&templates);
    for ((mobile, name), body) in mobiles.iter_mut().zip(names).zip(bodies) {
        // In Moongate an inherited name beats an heir's list; in a pack the later of the two wins.
        if mobile.name_list.is_some() {
            mobile.name = name;
        }
        if let Some(body) = body.filter(|_| mobile.race.is_some() || mobile.gender.is_some()) {
            mobile.body = body;
        }
    }
}

/// For each mobile that has a race and no body, the bodies that its race and gender give it.
fn bodies_of_races(templates: &Templates<'_, Mobile>) -> Vec<Option<Pick<Graphic>>> {
    let bodies = |mobile: Mobile| {
        let race = mobile.race.filter(|_| mobile.body.is_empty())?;
        let [male, female] = RACES.iter().find(|(name, _)| *name == race)?.1;
        Some(match mobile.gender {
            Some(Gender::Female) => female.into(),
            Some(Gender::Random) => Pick(vec![male, female]),
            _ => male.into(),
        })
    };
    templates.resolve_all().into_iter().map(bodies).collect()
}
