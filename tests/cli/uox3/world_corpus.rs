//! The stock shard's world, against values that an independent reader worked out.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use spellwright_schema::Skill;

use super::corpus::{expected, shown};
use crate::support::{Folder, corpus};

type Records = BTreeMap<String, Json>;

fn listed(list: &Json) -> Vec<Json> {
    match list {
        Json::Array(all) => all.clone(),
        Json::Null => Vec::new(),
        one => vec![one.clone()],
    }
}

/// The name in each record's header, in capitals, by the record's id.
fn names(folder: &Folder, kind: &str, keyword: &str) -> BTreeMap<String, String> {
    let name = |(header, record): (String, Json)| {
        let name = header.strip_prefix(keyword).unwrap_or(&header).trim().to_owned();
        (record["id"].as_str().unwrap().to_owned(), name)
    };
    shown(folder, "pack", kind).into_iter().map(name).collect()
}

/// Our records of a kind beside the expected ones, which must have the same numbers.
fn pairs(folder: &Folder, kind: &str, file: &str, count: usize) -> Vec<(Json, Json)> {
    let by_id = |(_, record): (String, Json)| (record["id"].as_str().unwrap().to_owned(), record);
    let ours: Records = shown(folder, "pack", kind).into_iter().map(by_id).collect();
    let theirs = expected(file);
    assert_eq!(theirs.len(), count);
    assert!(ours.keys().eq(theirs.keys()), "{} {file}", ours.len());
    ours.into_values().zip(theirs.into_values()).collect()
}

fn spawns_agree(folder: &Folder) {
    let pools = [
        ("mobiles", "npcs", "NPC", names(folder, "mobile", "")),
        ("npc_lists", "npc_lists", "NPCLIST", names(folder, "npc_list", "NPCLIST")),
        ("items", "items", "ITEM", names(folder, "item", "")),
        ("item_lists", "item_lists", "ITEMLIST", names(folder, "loot", "ITEMLIST")),
    ];
    for (ours, theirs) in pairs(folder, "spawn", "spawns", 3158) {
        for field in ["name", "world", "max_npcs", "max_items", "call"] {
            assert_eq!(ours[field], theirs[field], "{field} of {ours}");
        }
        assert_eq!(ours["area"], theirs["rectangle"], "{ours}");
        // The server swaps reversed ends, and so does the pack.
        let mut minutes = listed(&theirs["minutes"]);
        minutes.sort_by_key(Json::as_u64);
        assert_eq!(listed(&ours["minutes"]), minutes, "{ours}");
        for (field, their_field, tag, names) in &pools {
            // A name that leads nowhere is kept under `legacy`.
            let text = |it: Json| it.as_str().unwrap().to_uppercase();
            let found =
                listed(&ours[field]).into_iter().map(|id| names[id.as_str().unwrap()].clone());
            let mut all: Vec<_> =
                found.chain(listed(&ours["legacy"][tag]).into_iter().map(text)).collect();
            let mut wanted: Vec<_> = listed(&theirs[their_field]).into_iter().map(text).collect();
            all.sort();
            wanted.sort();
            assert_eq!(all, wanted, "{field} of {ours}");
        }
    }
}

fn regions_agree(folder: &Folder) {
    for (ours, theirs) in pairs(folder, "region", "regions", 179) {
        let flags = ["guarded", "mark", "gate", "recall", "teleport", "magic_damage", "disabled"];
        for field in ["name", "world"].into_iter().chain(flags) {
            assert_eq!(ours[field], theirs[field], "{field} of {ours}");
        }
        assert_eq!(ours["areas"], theirs["rectangles"], "{ours}");
        let parent = ours["parent"].as_str().map(|id| id.parse::<u64>().unwrap());
        assert_eq!(parent, theirs["parent"].as_u64(), "{ours}");
    }
}

fn recipes_agree(folder: &Folder) {
    let by_field = |kind, field: &str| -> Records {
        let all = shown(folder, "pack", kind).into_values();
        all.map(|record| (record[field].as_str().unwrap().to_owned(), record)).collect()
    };
    let (groups, spells) = (by_field("resource", "id"), by_field("spell", "key"));
    let (items, group_names) = (names(folder, "item", ""), names(folder, "resource", "RESOURCE"));
    let material = |it: Json| {
        let group = it["resource"].as_str();
        json!({
            "group": group.map(|id| &group_names[id]),
            "ids": group.map_or(json!([it["graphic"]]), |id| groups[id]["graphics"].clone()),
            "amount": it["amount"],
            "colour": it["hue"].as_u64().unwrap_or(0),
            "more": it["more"].as_u64().unwrap_or(0),
        })
    };
    let skill = |it: Json| {
        let tenths = |end: &str| (it[end].as_f64().unwrap() * 10.0).round() as i64;
        let number = Skill::named(it["skill"].as_str().unwrap()).unwrap().number().unwrap();
        json!({ "skill": number, "min": tenths("min"), "max": tenths("max") })
    };
    for (ours, theirs) in pairs(folder, "recipe", "recipes", 618) {
        assert_eq!(ours["name"], theirs["name"], "{ours}");
        let (makes, amount) = match ours["makes"].as_str() {
            Some(id) => (items[id].clone(), ours["amount"].as_u64().unwrap()),
            None => {
                let kept = ours["legacy"]["ADDITEM"].as_str().unwrap();
                let (name, amount) = kept.split_once(',').unwrap_or((kept, "1"));
                (name.to_uppercase(), amount.parse().unwrap())
            }
        };
        assert_eq!(json!([makes, amount]), json!([theirs["makes"], theirs["amount"]]), "{ours}");
        let resources: Json = listed(&ours["resources"]).into_iter().map(material).collect();
        assert_eq!(resources, theirs["resources"], "{ours}");
        let skills: Json = listed(&ours["skills"]).into_iter().map(skill).collect();
        assert_eq!(skills, theirs["skills"], "{ours}");
        let spell = ours["spell"].as_str().and_then(|key| spells[key]["id"].as_u64());
        assert_eq!(spell, theirs["spell_id"].as_u64(), "{ours}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_world_is_what_an_independent_reader_finds() {
    let folder = Folder::new();
    folder.run(&["convert", &corpus("uox3/current"), "-o", "pack"]).exits(0);
    spawns_agree(&folder);
    regions_agree(&folder);
    recipes_agree(&folder);
}
