//! The stock shards, against values that an independent reader worked out.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::edit_and_export;
use crate::support::{Folder, corpus, files_in};

/// The `NPCAI` values that the stock shard uses.
#[rustfmt::skip]
const BEHAVIOURS: [(i64, &str); 12] = [
    (1, "healer"), (2, "evil"), (4, "guard"), (5, "fighter"), (6, "animal"), (7, "dummy"),
    (8, "banker"), (9, "stablemaster"), (10, "caster"), (11, "evil_caster"), (12, "scared_animal"),
    (88, "chaotic"),
];

/// The skills whose tag is not simply their name in a pack without its underscores.
const RENAMED_SKILLS: [(&str, &str); 9] = [
    ("animal_taming", "taming"),
    ("blacksmithy", "blacksmithing"),
    ("bowcraft_fletching", "bowcraft"),
    ("discordance", "enticement"),
    ("evaluating_intelligence", "evaluatingintel"),
    ("forensic_evaluation", "forensics"),
    ("item_identification", "itemid"),
    ("resisting_spells", "magicresistance"),
    ("taste_identification", "tasteid"),
];

fn tag_of_skill(name: &str) -> String {
    let renamed = RENAMED_SKILLS.iter().find(|(own, _)| *own == name);
    renamed.map_or_else(|| name.replace('_', ""), |(_, tag)| (*tag).into())
}

pub(super) fn expected(name: &str) -> BTreeMap<String, Json> {
    serde_json::from_slice(
        &std::fs::read(corpus(&format!("uox3/current/expected/{name}.json"))).unwrap(),
    )
    .unwrap()
}

/// The records of a kind that came from a header, by that header in capitals.
pub(super) fn shown(folder: &Folder, input: &str, kind: &str) -> BTreeMap<String, Json> {
    let Json::Array(all) = folder.run(&["show", input, kind, "--json"]).exits(0).json() else {
        panic!()
    };
    let is_read =
        |it: &Json| it["source"]["file"].as_str().is_some_and(|file| file.ends_with(".dfn"));
    let header = |it: &Json| it["source"]["section"].as_str().unwrap().to_uppercase();
    all.into_iter().filter(is_read).map(|it| (header(&it), it)).collect()
}

fn tenths(range: &Json) -> Json {
    range
        .as_array()
        .unwrap()
        .iter()
        .map(|points| (points.as_f64().unwrap() * 10.0).round() as i64)
        .collect()
}

fn spells_agree(folder: &Folder, input: &str) {
    let (ours, theirs) = (shown(folder, input, "spell"), expected("spells"));
    assert_eq!((ours.len(), theirs.len()), (64, 64));
    for (id, theirs) in theirs {
        let ours = &ours[&format!("SPELL {id}")];
        for field in ["name", "enabled", "circle", "mana", "mantra"] {
            assert_eq!(ours[field], theirs[field], "{field} of {id}");
        }
        assert_eq!(ours["cast_delay"].as_f64(), theirs["delay_seconds"].as_f64(), "{id}");
        assert_eq!(
            [tenths(&ours["skill_window"]), tenths(&ours["scroll_window"])],
            [&theirs["skill"], &theirs["scroll_skill"]].map(Json::clone)
        );
        let reagents = ours["reagents"].as_array().unwrap();
        assert_eq!(reagents.len(), theirs["reagents"].as_object().unwrap().len(), "{id}");
        for (tag, amount) in theirs["reagents"].as_object().unwrap() {
            assert!(
                reagents
                    .iter()
                    .any(|it| it["template"].as_str().unwrap().contains(tag)
                        && it["amount"] == *amount),
                "{id} {tag}"
            );
        }
        let flags = theirs["flags"].as_u64().unwrap();
        assert_eq!(
            [ours["reflectable"] == true, ours["resistable"] == true],
            [flags & 0x40 != 0, flags & 0x100 != 0],
            "{id}"
        );
    }
}

fn npcs_agree(folder: &Folder, input: &str) {
    let (all, theirs) = (shown(folder, input, "mobile"), expected("npcs"));
    assert_eq!((all.len(), theirs.len()), (672, 672));
    let (lists, mut faults) = (shown(folder, input, "loot"), Vec::new());
    for (header, theirs) in &theirs {
        let ours = &all[header];
        let mut compare = |field: &str, ours: Json, theirs: &Json| {
            faults.extend(
                (ours != *theirs).then(|| format!("{header} {field}: {ours} for {theirs}")),
            );
        };
        let same = [
            ("name", "name"),
            ("body", "body"),
            ("strength", "str"),
            ("dexterity", "dex"),
            ("intelligence", "int"),
            ("damage", "damage"),
            ("flee_at", "fleeat"),
        ];
        same.into_iter().for_each(|(own, other)| compare(own, ours[own].clone(), &theirs[other]));
        // The expected hits are as written. The server drops a maximum above 32767, and so does `show`.
        let is_too_large = |hits: &Json| hits[1].as_i64().is_some_and(|most| most > 32767);
        if is_too_large(&theirs["hits"]) {
            compare("hits above 32767", is_too_large(&ours["hits"]).into(), &false.into());
        } else {
            compare("hits", ours["hits"].clone(), &theirs["hits"]);
        }
        ["karma", "fame"]
            .into_iter()
            .for_each(|field| compare(field, ours[field][0].clone(), &theirs[field]));
        if let Some(ai) = theirs["npcai"].as_i64().filter(|ai| *ai != 0) {
            let named = BEHAVIOURS.iter().find(|(code, _)| *code == ai).unwrap().1;
            compare("ai", ours["ai"].clone(), &named.into());
        }
        // A roll of a list that does not exist is kept under `legacy` alone.
        let listed = |list: &Json| -> Vec<Json> { list.as_array().cloned().unwrap_or_default() };
        let exists = |roll: &Json| {
            lists.contains_key(&format!("LOOTLIST {}", roll["list"].as_str().unwrap()))
        };
        let as_ours = |roll: Json| {
            let list = &lists[&format!("LOOTLIST {}", roll["list"].as_str().unwrap())];
            json!({ "id": list["id"], "amount": roll["rolls"] })
        };
        let loot = listed(&theirs["loot"]).into_iter().filter(exists).map(as_ours).collect();
        compare("loot", listed(&ours["loot"]).into(), &loot);
        let circles = theirs["spattack"].as_i64().unwrap_or(0).clamp(0, 8);
        compare(
            "spell_circles",
            ours["spell_circles"].as_i64().unwrap_or(0).into(),
            &circles.into(),
        );
        let skills = ours["skills"].as_object().unwrap().iter();
        let skills = skills.map(|(name, points)| (tag_of_skill(name), tenths(points)));
        compare("skills", Json::Object(skills.collect()), &theirs["skills"]);
        // So is a choice among NPCs that do not exist.
        let mut choices = listed(&theirs["alternatives"]).into_iter().flat_map(|it| listed(&it));
        let has_choice = choices.any(|header| all.contains_key(header.as_str().unwrap()));
        compare("variants", (!listed(&ours["variants"]).is_empty()).into(), &has_choice.into());
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(30)].join("\n")
    );
}

/// The lines of every definition file, but for headers, braces and comments.
fn lines_of_content(shard: &str) -> u64 {
    let count = |bytes: Vec<u8>| {
        let (text, mut awaited) = (String::from_utf8_lossy(&bytes), '[');
        let is_content = |line: &&str| {
            let is_frame = line.starts_with(awaited) && (awaited != '[' || line.ends_with(']'));
            if is_frame {
                awaited = if awaited == '[' {
                    '{'
                } else if awaited == '{' {
                    '}'
                } else {
                    '['
                };
            }
            !is_frame && !line.is_empty()
        };
        text.lines().map(|line| line.split("//").next().unwrap().trim()).filter(is_content).count()
            as u64
    };
    files_in(&Path::new(shard).join("dfndata"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".dfn"))
        .map(|(_, bytes)| count(bytes))
        .sum()
}

fn lines_accounted_for(report: &str) -> u64 {
    let table = report.split("## UOX3 lines").nth(1).unwrap().split("\n## ").next().unwrap();
    table
        .lines()
        .filter_map(|row| row.trim_end_matches([' ', '|']).rsplit(' ').next()?.parse::<u64>().ok())
        .sum()
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_converts_whole_and_comes_back() {
    let (folder, shard) = (Folder::new(), corpus("uox3/current"));
    for output in ["pack", "again"] {
        folder.run(&["convert", &shard, "-o", output]).exits(0);
    }
    assert!(files_in(&folder.path("pack")) == files_in(&folder.path("again")));
    folder.run(&["check", "pack"]).exits(0);
    assert_eq!(shown(&folder, "pack", "item").len(), 10_393);
    assert_eq!(lines_accounted_for(&folder.read("pack/report.md")), lines_of_content(&shard));

    folder.run(&["export", "pack", "--to", "uox3", "-o", "exported"]).exits(0);
    folder.run(&["convert", "exported", "-o", "back"]).exits(0);
    assert_eq!(
        folder.run(&["diff", "pack", "back", "--format", "json"]).exits(0).json(),
        json!([])
    );
    for input in ["pack", "exported"] {
        spells_agree(&folder, input);
        npcs_agree(&folder, input);
    }
    edit_and_export(&folder);
}

#[test]
#[ignore = "needs the corpus"]
fn an_old_release_counts_its_delays_in_tenths() {
    let (folder, shard) = (Folder::new(), corpus("uox3/0.99.3"));
    folder.run(&["convert", &shard, "-o", "pack"]).exits(0);
    folder.run(&["check", "pack"]).exits(0);
    assert_eq!(
        folder.run(&["show", "pack", "spell", "clumsy", "--json"]).json()["cast_delay"],
        0.5
    );
    assert_eq!(lines_accounted_for(&folder.read("pack/report.md")), lines_of_content(&shard));
    folder.run(&["export", "pack", "--to", "uox3", "-o", "exported"]).exits(0);
    let changes = folder.run(&["diff", "pack", "exported", "--format", "json"]).exits(0).json();
    assert_eq!(changes, json!([]));
}
