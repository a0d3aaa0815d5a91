//! Moongate's own files, and the stock UOX3 shard exported beside them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;
use toml::Value;

use super::loader;
use crate::support::{Folder, corpus};

fn theirs(file: &str, kind: &str) -> Vec<Value> {
    let text = fs::read_to_string(corpus(&format!("moongate/{file}"))).unwrap();
    text.parse::<toml::Table>().unwrap()[kind].as_array().unwrap().clone()
}

/// A value as text, with reagents sorted, since their order means nothing.
fn comparable(field: &str, value: &Value) -> String {
    if field != "reagents" {
        return value.to_string();
    }
    let all = value.as_array().unwrap().iter();
    let all: BTreeSet<_> = all.map(|it| format!("{} {}", it["amount"], it["template"])).collect();
    format!("{all:?}")
}

/// Each field in which the export differs from Moongate's file, as `key.field`, and why.
const EXPLAINED: &[(&[&str], &str)] = &[(
    &["create_food.mantra", "flame_strike.mantra", "flame_strike.name", "reactive_armor.name"],
    "Moongate corrects UOX3's spelling; a migration keeps the shard's own words",
)];

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_exports_moongates_spells_field_by_field() {
    let folder = Folder::new();
    let shard = corpus("uox3/current");
    folder
        .run(&["export", &shard, "--numbers", "classic", "--to", "moongate", "-o", "root"])
        .exits(0);
    let root = loader::load(&folder.path("root"));
    folder.run(&["check", "root"]).exits(0);

    let theirs = theirs("data/spells.toml", "spell");
    assert_eq!((theirs.len(), root.all("spell").len()), (64, 64));
    let mut differences = BTreeSet::new();
    for (ours, theirs) in root.all("spell").iter().zip(&theirs) {
        for field in [ours, theirs].into_iter().flat_map(|spell| spell.as_table().unwrap().keys()) {
            let [left, right] =
                [ours, theirs].map(|it| it.get(field).map(|it| comparable(field, it)));
            if left != right && field != "file" {
                println!("{} {field}: {left:?}, Moongate {right:?}", theirs["key"]);
                differences.insert(format!("{}.{field}", theirs["key"].as_str().unwrap()));
            }
        }
    }
    let explained = EXPLAINED.iter().flat_map(|(fields, _why)| *fields).map(ToString::to_string);
    assert_eq!(differences, explained.collect());
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_gargoyles_export_as_moongate_has_them() {
    let folder = Folder::new();
    folder.run(&["export", &corpus("uox3/current"), "--to", "moongate", "-o", "root"]).exits(0);
    let root = loader::load(&folder.path("root"));
    for theirs in theirs("templates/mobiles/gargoyles.toml", "mobile") {
        let ours = root.all("mobile").iter().find(|ours| ours["id"] == theirs["id"]).unwrap();
        for field in [
            "body",
            "strength",
            "dexterity",
            "intelligence",
            "damage",
            "armor",
            "karma",
            "gold",
            "sounds",
        ] {
            assert_eq!(ours.get(field), theirs.get(field), "{} {field}", theirs["id"]);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn moongates_samples_convert_although_they_are_no_whole_root() {
    let (folder, root) = (Folder::new(), corpus("moongate"));
    folder.run(&["check", &root, "--all"]).exits(1).says("`base_item`");
    folder.run(&["convert", &root, "-o", "pack"]).exits(0);
    folder.run(&["check", "pack"]).exits(0);
    let spells = folder.run(&["show", "pack", "spell", "--json"]).json();
    assert_eq!(spells.as_array().unwrap().len(), 64);
    assert!(spells.as_array().unwrap().iter().all(|spell| spell["effects"] != json!([])));
    let gargoyle = folder.run(&["show", "pack", "mobile", "gargoyle", "--json"]).json();
    assert_eq!(
        [&gargoyle["strength"], &gargoyle["skills"]["magery"]],
        [&json!([146, 175]), &json!([70, 85])]
    );
}
