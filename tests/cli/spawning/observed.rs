//! The stock shard's lists and creatures, against what a running UOX3 server made of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;
use spellwright_convert::Numbers;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Lists, Venue};
use spellwright_schema::{Item, Mobile, Number, Pack, Range, Rules, Skill, Templates};

use super::{read, spawn};
use crate::support::corpus;

/// The chance of each outcome: a graphic, an NPC's section, or `nothing`.
type Chances = BTreeMap<String, f64>;

/// How often each creature is spawned. The server spawned each 200 times.
const SPAWNS: u64 = 100;

/// These lists hold `random_magic_*` items, whose graphic a creation script replaces. Spellwright
/// runs no script, so only their chance of giving nothing is compared.
const SCRIPTED_GRAPHICS: [&str; 7] = [
    "lichloot",
    "lichlordloot",
    "magic_items_max_tier_1",
    "magic_items_max_tier_2",
    "magic_items_max_tier_3",
    "magic_items_max_tier_4",
    "magic_items_max_tier_5",
];

/// The server reads a range of these two skills as `-1..low` and stores -1 as 65535. The pack keeps
/// the written range, `check` warns of it, and no spell reads either skill.
const MISREAD_SKILLS: [&str; 2] = ["skills/item_identification", "skills/lockpicking"];

fn stock_shard() -> Arc<Rulebook> {
    read(corpus("uox3/current").as_ref(), Numbers::Shard)
}

fn observed(file: &str) -> Value {
    let text = std::fs::read_to_string(corpus(&format!("uox3/current/observed/{file}"))).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Adds the graphics that an item can appear with, which together have `chance`.
fn add_graphics(
    items: &BTreeMap<&str, Item>,
    lists: &Lists<'_>,
    pack: &Pack,
    item: Option<&str>,
    chance: f64,
    to: &mut Chances,
) {
    let Some(item) = item.and_then(|id| items.get(id)) else {
        return *to.entry("nothing".into()).or_default() += chance;
    };
    if let Some(list) = &item.draw_from {
        let list = pack.loots.iter().find(|it| it.id == *list).unwrap();
        for (share, line) in lists.loot(list).chances() {
            add_graphics(items, lists, pack, line.item_id.as_deref(), chance * share, to);
        }
    } else if item.item_id.is_empty() {
        for variant in &item.variants {
            add_graphics(
                items,
                lists,
                pack,
                variant.0.as_deref(),
                chance / item.variants.len() as f64,
                to,
            );
        }
    } else {
        for graphic in item.item_id.iter() {
            *to.entry(graphic.0.to_string()).or_default() += chance / item.item_id.len() as f64;
        }
    }
}

/// Whether every outcome's count is within five standard deviations of its chance.
fn fits(chances: &Chances, row: &Value) -> bool {
    let (draws, counts) = (row["draws"].as_f64().unwrap(), row["observed"].as_object().unwrap());
    let each_fits = |(outcome, chance): (&String, &f64)| {
        let count = counts.get(outcome).map_or(0.0, |count| count.as_f64().unwrap());
        let deviation = (draws * chance * (1.0 - chance).max(0.0)).sqrt();
        (count - draws * chance).abs() <= 5.0 * deviation + 1.0
    };
    counts.keys().all(|outcome| chances.contains_key(outcome)) && chances.iter().all(each_fits)
}

#[test]
#[ignore = "needs the corpus"]
fn every_list_has_the_chances_that_the_server_drew() {
    let book = stock_shard();
    let (pack, lists) = (book.pack(), Lists::new(book.pack()));
    let ids = pack.items.iter().map(|item| item.id.as_str());
    let items = ids.zip(Templates::new(&pack.items).resolve_all()).collect();
    let mut predicted: BTreeMap<String, Chances> = BTreeMap::new();
    for list in &pack.loots {
        let chances = predicted.entry(list.origin.section.to_lowercase().into()).or_default();
        for (chance, line) in lists.loot(list).chances() {
            add_graphics(&items, &lists, pack, line.item_id.as_deref(), chance, chances);
        }
    }
    for list in &pack.npc_lists {
        let chances = predicted.entry(list.origin.section.to_lowercase().into()).or_default();
        for (chance, line) in lists.npcs(list).chances() {
            let mobile = pack.mobiles.iter().find(|it| Some(&it.id) == line.mobile_id.as_ref());
            let section = mobile.map_or("nothing".into(), |it| it.origin.section.to_lowercase());
            *chances.entry(section.into()).or_default() += chance;
        }
    }
    let observed = observed("lists.json");
    let rows = observed["lists"].as_array().unwrap();
    assert_eq!(rows.len(), 69 + 313);
    for row in rows {
        let name = row["list"].as_str().unwrap();
        let (mut chances, mut row) = (predicted[name].clone(), row.clone());
        if chances.is_empty() {
            chances.insert("nothing".into(), 1.0);
        }
        if name.strip_prefix("lootlist ").is_some_and(|name| SCRIPTED_GRAPHICS.contains(&name)) {
            chances.retain(|outcome, _| outcome == "nothing");
            row["observed"].as_object_mut().unwrap().retain(|outcome, _| outcome == "nothing");
        }
        assert!(fits(&chances, &row), "{chances:?} against {row}");
    }
}

/// The lowest and the highest value of each field of `npcs.json` over many spawns, with skills in
/// tenths. The server's natural stats are compared only for a creature that wears nothing.
fn spawned_ranges(venue: &Venue<'_>, mobile: &Mobile, row: &Value) -> BTreeMap<String, [f64; 2]> {
    let skills = row["skills"].as_object().into_iter().flat_map(|skills| skills.keys());
    let mut paths: Vec<(String, &str, f64)> =
        skills.map(|it| (format!("skills/{it}"), it.as_str(), 10.0)).collect();
    let same = ["max_hits", "max_mana", "max_stamina", "fame", "karma", "armor"].map(|it| (it, it));
    let stats = [("str", "strength"), ("dex", "dexterity"), ("int", "intelligence")];
    let is_naked =
        mobile.equipment.is_empty() && mobile.variants.is_empty() && mobile.draw_from.is_none();
    let stats = stats.into_iter().filter(|_| is_naked);
    paths.extend(same.into_iter().chain(stats).map(|(field, key)| (field.into(), key, 1.0)));
    let resistances = [
        ("resist_fire", "fire_resistance"),
        ("resist_cold", "cold_resistance"),
        ("resist_energy", "energy_resistance"),
        ("resist_poison", "poison_resistance"),
    ];
    paths.extend(resistances.map(|(field, key)| (field.into(), key, 1.0)));
    let mut ranges = BTreeMap::new();
    let mut widen = |field: &str, text: &str, scale: f64| {
        let value = (text.parse::<f64>().unwrap() * scale).round();
        let [low, high] = ranges.entry(field.to_owned()).or_insert([value; 2]);
        (*low, *high) = (value.min(*low), value.max(*high));
    };
    for seed in 0..SPAWNS {
        let arena = spawn(venue, &mobile.id, seed);
        let get = |key: &str| arena.get(&format!("target.{key}")).unwrap();
        paths.iter().for_each(|(field, key, scale)| widen(field, &get(key), *scale));
        let damage = get("damage");
        let (low, high) = damage.split_once("..").unwrap();
        widen("damage_low", low, 1.0);
        widen("damage_high", high, 1.0);
        let body: u64 = get("body").parse().unwrap();
        // The share of spawns whose body the server never showed, which must stay 0.
        let is_unseen = !row["bodies"].as_array().unwrap().contains(&body.into());
        widen("unseen_bodies", if is_unseen { "1" } else { "0" }, 1.0);
    }
    ranges
}

#[test]
#[ignore = "needs the corpus"]
fn every_creature_spawns_with_the_figures_that_the_server_gave_it() {
    let (book, observed) = (stock_shard(), observed("npcs.json"));
    let (venue, rows) = (Venue::new(&book), observed["npcs"].as_object().unwrap());
    let (mut compared, mut misfits) = (0, BTreeSet::new());
    for mobile in Templates::new(&book.pack().mobiles).resolve_all() {
        let section = mobile.origin.section.to_lowercase();
        let Some(row) = rows.get(section.as_str()) else { continue };
        compared += 1;
        for (field, ours) in spawned_ranges(&venue, &mobile, row) {
            let seen = row.pointer(&format!("/{field}"));
            let theirs =
                seen.map_or([0.0; 2], |pair| [0, 1].map(|end| pair[end].as_f64().unwrap()));
            // Neither side's sample need reach the ends of a range; a fixed value must be exact.
            let slack = (0.15 * (theirs[1] - theirs[0])).ceil();
            let differs = (0..2).any(|end| (ours[end] - theirs[end]).abs() > slack);
            if differs && !MISREAD_SKILLS.contains(&field.as_str()) {
                misfits.insert(format!("{section} {field}: {ours:?}, observed {theirs:?}"));
            }
        }
    }
    assert_eq!((compared, rows.len()), (672, 672));
    assert!(misfits.is_empty(), "{misfits:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_name_that_the_server_gave_is_one_that_the_template_can_have() {
    let (book, observed) = (stock_shard(), observed("npcs.json"));
    let (pack, templates) = (book.pack(), Templates::new(&book.pack().mobiles));
    let mut misfits = BTreeSet::new();
    for mobile in &pack.mobiles {
        let section = mobile.origin.section.to_lowercase();
        let Some(seen) = observed["npcs"][section.as_str()]["names"].as_array() else { continue };
        // An unnamed base template gets the server's placeholder, or no name at all.
        let mut names = BTreeSet::from(["Mr. noname".to_owned(), String::new()]);
        for variant in 0..12 {
            let rolled = templates.roll(&mobile.id, |count| variant % count).unwrap();
            let list = pack.name_lists.iter().find(|it| Some(&it.id) == rolled.name_list.as_ref());
            names.extend(
                rolled.name.into_iter().chain(list.into_iter().flat_map(|it| it.names.clone())),
            );
        }
        let unknown = seen.iter().find(|name| !names.contains(name.as_str().unwrap()));
        if let Some(name) = unknown {
            misfits.insert(format!("{section}: {name}"));
        }
    }
    assert!(misfits.is_empty(), "{misfits:#?}");
}

/// The arena keeps no gold and shows no effective skill, so these are worked out from the ends of
/// each variant's ranges, where their own ends lie.
#[test]
#[ignore = "needs the corpus"]
fn gold_and_effective_skills_are_within_what_the_template_can_have() {
    let (book, observed) = (stock_shard(), observed("npcs.json"));
    let Some(Rules::Uo(rules)) = book.rules_of("uo") else { panic!("the stock system is UO's") };
    let (templates, mut compared, mut misfits) =
        (Templates::new(&book.pack().mobiles), 0, Vec::new());
    let skills = [Skill::Magery, Skill::ResistingSpells, Skill::EvaluatingIntelligence];
    // A draw from a list is compared in the rows of the creatures that it draws.
    for mobile in book.pack().mobiles.iter().filter(|it| it.draw_from.is_none()) {
        let section = mobile.origin.section.to_lowercase();
        let Some(row) = observed["npcs"].get(section.as_str()) else { continue };
        compared += 1;
        let mut ours: BTreeMap<String, Vec<i64>> = BTreeMap::new();
        for (variant, is_high) in (0..12).flat_map(|variant| [(variant, false), (variant, true)]) {
            let rolled = templates.roll(&mobile.id, |count| variant % count).unwrap();
            let end = |range: Range| if is_high { range.high } else { range.low };
            ours.entry("/gold".into()).or_default().push(rolled.gold.map_or(0, end).into());
            let stats = [rolled.strength, rolled.dexterity, rolled.intelligence]
                .map(|stat| stat.map_or(1, end));
            for (skill, is_skilled) in skills.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                let base =
                    rolled.skills.get(&skill).map(|it| if is_skilled { it.high } else { it.low });
                let points = rules.effective_skill(skill, base.unwrap_or(Number::ZERO), stats);
                let tenths = (points.to_f64() * 10.0).round() as i64;
                ours.entry(format!("/effective/{}", skill.name())).or_default().push(tenths);
            }
        }
        for (field, ends) in ours {
            let ours = *ends.iter().min().unwrap()..=*ends.iter().max().unwrap();
            let seen = row.pointer(&field);
            let theirs = seen.map_or([0; 2], |pair| [0, 1].map(|end| pair[end].as_i64().unwrap()));
            // 200 spawns cover well over a third of a range.
            let is_too_wide = 3 * (theirs[1] - theirs[0] + 1) < ours.end() - ours.start();
            if is_too_wide || !theirs.iter().all(|end| ours.contains(end)) {
                misfits.push(format!("{section} {field}: {ours:?}, observed {theirs:?}"));
            }
        }
    }
    assert!(compared > 600, "{compared}");
    assert!(misfits.is_empty(), "{misfits:#?}");
}
