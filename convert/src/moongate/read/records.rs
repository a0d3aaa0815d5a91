//! Each kind of Moongate record, field by field.

use std::collections::BTreeMap;

use foldhash::HashSet;
use spellwright_schema::{
    Equipment, Gathered, Gender, Graphic, Id, Item, Loot, LootEntry, Mobile, NameList, NpcEntry,
    NpcList, Number, Pick, Range, Reagent, Skill, Sound, Spell, Stack, TagValue, Templates,
};

use super::fields::Fields;
use crate::Reading;
use crate::moongate::rules::value;
use crate::moongate::{
    ANY, BLOOD_HUE, BY_GENDER, CIRCLES, CONTROL_SLOTS, FLEE_AT, LOOT_AMOUNT, MOST_DELAY_SCALE,
    NOT_NEGATIVE, PERCENT, POSITIVE, RACES, SKILL, SPELL_IDS, is_identifier, values,
};
use crate::presets::UO;

const IDENTIFIER: &str = "lower-case letters, digits and `_`, with no digit first";

fn id<T>(from: &mut Fields<'_, '_>) -> Id<T> {
    from.require("id");
    from.get("id").unwrap_or_default()
}

fn identifier(from: &mut Fields<'_, '_>, key: &'static str) -> Option<String> {
    from.checked(key, |text: &String| is_identifier(text), IDENTIFIER)
}

/// A value whose default, 0 or `""`, stands for none.
fn unless_default<T: Default + PartialEq>(value: Option<T>) -> Option<T> {
    value.filter(|value| *value != T::default())
}

fn loot_of(from: &mut Fields<'_, '_>) -> Option<Vec<Stack<Loot>>> {
    let ids: Vec<Id<Loot>> = from.get("loot")?;
    Some(ids.into_iter().map(|id| Stack::new(id, Range::fixed(1))).collect())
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

pub(super) fn spell(from: &mut Fields<'_, '_>) -> Spell {
    let mut spell = Spell::default();
    ["id", "key", "scroll"].into_iter().for_each(|key| from.require(key));
    spell.system = UO.into();
    spell.required_skill = from.get("required_skill");
    spell.cast_skill = from.get("cast_skill");
    spell.scale_skill = from.get("scale_skill");
    // The releases that have Necromancy number it outside Magery's ids and circles.
    let is_magery = spell.cast_skill.is_none_or(|skill| skill == Skill::Magery);
    spell.id = from.whole("id", if is_magery { SPELL_IDS } else { POSITIVE });
    spell.circle =
        unless_default(from.whole("circle", if is_magery { CIRCLES } else { NOT_NEGATIVE }));
    spell.key = Id::new(identifier(from, "key").unwrap_or_default());
    spell.name = from.get("name").unwrap_or_default();
    spell.mantra = unless_default(from.get("mantra"));
    // Moongate needs the key, so an export writes 0 for none.
    spell.action = from.get("action").filter(|&action| action != 0);
    let reagent = |from: &mut Fields<'_, '_>| {
        from.require("template");
        Some(Reagent::new(from.get("template")?, from.whole("amount", POSITIVE).unwrap_or(1)))
    };
    spell.reagents = from.list("reagents", reagent).into_iter().flatten().flatten().collect();
    spell.target = from.get("target");
    spell.harmful = from.get("harmful").unwrap_or_default();
    spell.resistable = from.get("resistable").unwrap_or_default();
    spell.reflectable = from.get("reflectable").unwrap_or_default();
    let in_reach = |scale: &Number| Number::ZERO < *scale && *scale <= MOST_DELAY_SCALE.into();
    spell.cast_delay_scale = from
        .checked("cast_delay_scale", in_reach, "more than 0 and at most 10")
        .filter(|scale| *scale != Number::ONE);
    spell.mana = from.whole("mana", NOT_NEGATIVE);
    spell.cast_delay = from.get("cast_delay");
    spell.sound = unless_default(from.get("sound"));
    spell.effect_graphic = unless_default(from.get("effect"));
    spell.effect_duration = unless_default(from.get("effect_duration"));
    spell.projectile = unless_default(from.get("projectile"));
    spell.projectile_speed = unless_default(from.get("projectile_speed"));
    spell.prompt = unless_default(from.get("prompt"));
    spell.scroll = from.get("scroll");
    spell.enabled = from.get("enabled").filter(|enabled: &bool| !enabled);
    spell.legacy = from.rest();
    spell
}

pub(super) fn mobile(from: &mut Fields<'_, '_>) -> Mobile {
    let mut mobile = Mobile::default();
    (mobile.id, mobile.base_id) = (id(from), from.get("base_id"));
    mobile.comment = from.get("comment");
    looks(from, &mut mobile);
    abilities(from, &mut mobile);
    mobile.notoriety = from.get("notoriety");
    mobile.karma = from.dice("karma", ANY);
    mobile.fame = from.dice("fame", NOT_NEGATIVE);
    mobile.gold = from.dice("gold", NOT_NEGATIVE);
    mobile.script_id = identifier(from, "script_id");
    mobile.npc_guild = from.get("npc_guild");
    mobile.flee_at = from.whole("flee_at", FLEE_AT);
    mobile.control_slots = from.whole("control_slots", CONTROL_SLOTS);
    mobile.movement = from.get("movement");
    mobile.tags = tags_of(from).unwrap_or_default();
    let (loot, equipment) = (loot_of(from), from.list("equipment", equipment));
    let given = [
        (Gathered::Equipment, equipment.is_some()),
        (Gathered::Loot, loot.is_some()),
        (Gathered::Gold, mobile.gold.is_some()),
    ];
    mobile.replaces = replaced(mobile.base_id.is_some(), given);
    (mobile.loot, mobile.equipment) = (loot.unwrap_or_default(), equipment.unwrap_or_default());
    mobile.legacy = from.rest();
    mobile
}

fn looks(from: &mut Fields<'_, '_>, mobile: &mut Mobile) {
    (mobile.name, mobile.title) = (from.get("name"), from.get("title"));
    mobile.name_list = from.get("name_list");
    if mobile.name_list.take_if(|list| *list == BY_GENDER).is_some() {
        from.keep("name_list", BY_GENDER);
    }
    mobile.body = from.get::<Graphic>("body").map(Pick::from).unwrap_or_default();
    let is_race = |race: &String| RACES.iter().any(|(name, _)| name == race);
    mobile.race = from.checked("race", is_race, "human, elf or gargoyle");
    mobile.gender = from.get("gender");
    mobile.skin_hue = from.parsed("skin_hue", values::hue);
    mobile.hair_hue = from.parsed("hair_hue", values::hue);
    mobile.beard_hue = from.parsed("beard_hue", values::hue);
    mobile.hair = from.get("hair").unwrap_or_default();
    mobile.beard = from.get("beard").unwrap_or_default();
    mobile.blood_hue = from.whole("blood_hue", BLOOD_HUE);
    mobile.visibility = from.get("visibility");
    from.table("sounds", |from| {
        let sounds = &mut mobile.sounds;
        [sounds.start_attack, sounds.idle, sounds.attack, sounds.hurt, sounds.death] =
            ["start_attack", "idle", "attack", "hurt", "death"].map(|key| from.get::<Sound>(key));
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
            ["physical", "fire", "cold", "poison", "energy"].map(|key| from.dice(key, PERCENT));
    });
    from.table("skills", |from| {
        let points =
            |&skill: &Skill| Some((skill, from.dice(skill.name(), SKILL)?.map(Number::from)));
        mobile.skills = Skill::ALL.iter().filter_map(points).collect();
        from.report_rest(&value::RULE);
    });
}

fn equipment(from: &mut Fields<'_, '_>) -> Equipment {
    let mut worn = Equipment::default();
    from.require("items");
    let items = from.checked("items", |items: &Vec<_>| !items.is_empty(), "at least one item");
    worn.items = Pick(items.unwrap_or_default());
    (worn.hue, worn.gender) = (from.parsed("hue", values::hue), from.get("gender"));
    worn
}

pub(super) fn item(from: &mut Fields<'_, '_>) -> Item {
    let mut item = Item::default();
    (item.id, item.base_id) = (id(from), from.get("base_id"));
    item.item_id =
        unless_default(from.get::<Graphic>("item_id")).map(Pick::from).unwrap_or_default();
    (item.name, item.comment) = (from.get("name"), from.get("comment"));
    item.rarity = from.get::<String>("rarity").filter(|it| it != "common").map(Into::into);
    item.script_id = identifier(from, "script_id").map(Into::into);
    item.hue = from.parsed("hue", values::hue);
    item.amount = from.range("amount", POSITIVE);
    [item.weight, item.max_weight] = ["weight", "max_weight"]
        .map(|key| from.checked(key, |stones| *stones >= Number::ZERO, "0 or more"));
    [item.stackable, item.dyeable, item.decays, item.two_handed_weapon] =
        ["stackable", "dyeable", "decays", "two_handed_weapon"].map(|key| from.get(key));
    [item.buy_price, item.sell_price] =
        ["buy_price", "sell_price"].map(|key| from.whole(key, NOT_NEGATIVE));
    [item.armor_rating, item.max_hits] =
        ["armor_rating", "max_hits"].map(|key| from.get(key).map(Range::fixed));
    (item.movable, item.layer) = (from.get("movable"), from.get("layer"));
    (item.weapon_type, item.speed) = (from.get("weapon_type"), from.get("speed"));
    (item.damage_min, item.damage_max) = (from.get("damage_min"), from.get("damage_max"));
    item.strength_required = from.get("strength_required");
    item.decay_minutes = from.whole("decay_minutes", POSITIVE);
    (item.loot_type, item.visibility) = (from.get("loot_type"), from.get("visibility"));
    (item.max_items, item.gold) = (from.get("max_items"), from.dice("gold", NOT_NEGATIVE));
    let (loot, tags) = (loot_of(from), tags_of(from));
    let given = [
        (Gathered::Loot, loot.is_some()),
        (Gathered::Gold, item.gold.is_some()),
        (Gathered::Tags, tags.is_some()),
    ];
    item.replaces = replaced(item.base_id.is_some(), given);
    (item.loot, item.tags) = (loot.unwrap_or_default(), tags.unwrap_or_default());
    item.legacy = from.rest();
    item
}

fn weight(from: &mut Fields<'_, '_>) -> Option<u32> {
    from.whole("weight", POSITIVE).filter(|weight| *weight != 1)
}

pub(super) fn loot(from: &mut Fields<'_, '_>) -> Loot {
    let entry = |from: &mut Fields<'_, '_>| {
        let mut entry = LootEntry::default();
        (entry.weight, entry.comment) = (weight(from), from.get("comment"));
        entry.amount = from.range("amount", LOOT_AMOUNT).filter(|it| *it != Range::fixed(1));
        (entry.item_id, entry.loot_template_id) =
            (from.get("item_id"), from.get("loot_template_id"));
        if entry.item_id.is_some() && entry.loot_template_id.is_some() {
            from.refuse("", "an entry names an item or a table, not both");
        }
        entry
    };
    let mut loot = Loot::default();
    (loot.id, loot.comment) = (id(from), from.get("comment"));
    loot.entries = from.list("entries", entry).unwrap_or_default();
    loot.legacy = from.rest();
    loot
}

pub(super) fn npc_list(from: &mut Fields<'_, '_>) -> NpcList {
    let entry = |from: &mut Fields<'_, '_>| {
        let mut entry = NpcEntry::default();
        entry.weight = weight(from);
        (entry.mobile_id, entry.npc_list_id) = (from.get("mobile_id"), from.get("npc_list_id"));
        entry
    };
    let mut list = NpcList::default();
    (list.id, list.comment) = (id(from), from.get("comment"));
    list.entries = from.list("entries", entry).unwrap_or_default();
    list.legacy = from.rest();
    list
}

pub(super) fn names(from: &mut Fields<'_, '_>) -> NameList {
    let mut list = NameList::default();
    list.id = id(from);
    let none_empty = |names: &Vec<String>| names.iter().all(|name| !name.trim().is_empty());
    list.names = from.checked("names", none_empty, "no empty name").unwrap_or_default();
    list.legacy = from.rest();
    list
}

/// What depends on more than one record.
pub(super) fn settle(reading: &mut Reading) {
    let mut seen = HashSet::default();
    for spell in &reading.pack.spells {
        if let Some(id) = spell.id.filter(|id| !seen.insert(*id)) {
            let fault =
                value::RULE.on(spell, "id", format!("`id`: an earlier spell is number {id}"));
            reading.diagnostics.push(fault.help("give each spell its own number"));
        }
    }

    let templates = Templates::new(&reading.pack.mobiles);
    let owned = |(value, _)| value;
    let names: Vec<_> =
        templates.written(|it| it.name.clone()).into_iter().map(|it| it.map(owned)).collect();
    let bodies = bodies_of_races(&templates);
    for ((mobile, name), body) in reading.pack.mobiles.iter_mut().zip(names).zip(bodies) {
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
