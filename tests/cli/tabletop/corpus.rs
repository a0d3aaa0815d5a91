//! Real files, against `expected.json`.

use std::fs;

use serde_json::{Value, json};

use super::{findings, shown, text};
use crate::support::{Folder, corpus};

fn file(name: &str) -> String {
    corpus(&format!("tabletop/{name}"))
}

/// The name and expected values of each file that has `key` among them.
fn expected_with(key: &str) -> Vec<(String, Value)> {
    let all: Value = serde_json::from_slice(&fs::read(file("expected.json")).unwrap()).unwrap();
    let files = all["files"].as_object().unwrap().clone();
    files.into_iter().filter(|(_, expected)| !expected[key].is_null()).collect()
}

/// Where in a spell a spot value ends up, and as what: the corpus gives the source's own text.
fn meaning(spot: &Value) -> (String, Value) {
    let heading = text(spot.get("column").unwrap_or(&spot["element"]));
    let field = heading.to_lowercase().replace(' ', "_");
    let (field, value) = match (field.as_str(), spot["value"].as_str()) {
        ("level", None) => ("level", json!(0)),
        ("level", Some("Brd 0 Drd 0 Sor/Wiz 0")) => {
            ("classes", json!(["bard", "druid", "sorcerer", "wizard"]))
        }
        ("level", Some(level)) => ("level", json!(level.parse::<i32>().unwrap())),
        ("spell_level", _) => {
            ("classes", json!(["sorcerer", "wizard", "magus", "bloodrager", "occultist"]))
        }
        ("wiz", Some(level)) => ("level", json!(level.parse::<i32>().unwrap())),
        ("cleric", Some("NULL")) => ("levels/cleric", Value::Null),
        ("school", Some("tran")) => ("school", json!("transmutation")),
        ("school", Some("EV")) => ("school", json!("evocation")),
        ("school", Some(record)) if record.contains("'Abjuration'") => {
            ("school", json!("abjuration"))
        }
        ("school" | "school_of_magic", Some(school)) => ("school", json!(school.to_lowercase())),
        ("components", Some("['V', 'S', 'M']")) => ("components", json!("V, S, M")),
        ("ritual", Some("True" | "YES")) => ("ritual", json!(true)),
        ("classes", Some(all)) => ("classes", all.to_lowercase().split(", ").collect()),
        (field, Some("")) => (field, Value::Null),
        (field, value) => (field, json!(value)),
    };
    (format!("/{field}"), value)
}

#[test]
#[ignore = "needs the corpus"]
fn spell_lists_have_their_counts_and_spot_values() {
    let lists = expected_with("distinct_names");
    assert_eq!(lists.len(), 6);
    for (name, expected) in lists {
        let spells = shown(&Folder::new(), &file(&name), "spell");
        assert_eq!(json!(spells.len()), expected["distinct_names"], "{name}");
        for spot in expected["spot"].as_array().unwrap() {
            let spell = spells.iter().find(|spell| spell["name"] == spot["spell"]).unwrap();
            let (path, value) = meaning(spot);
            let class = spot["where"]["classname"].as_str();
            let own = class.and_then(|class| spell["class_fields"][class].pointer(&path));
            let read = own.or(spell.pointer(&path)).unwrap_or(&Value::Null);
            assert_eq!(*read, value, "{name}: {spot}");
        }
        if let Some(rituals) = expected["rituals"].as_u64() {
            let read = spells.iter().filter(|spell| spell["ritual"] == true).count();
            assert_eq!(read as u64, rituals, "{name}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_row_of_a_list_by_class_is_a_class_of_its_spell() {
    let spells = shown(&Folder::new(), &file("osric_spells.csv"), "spell");
    let rows: usize = spells.iter().map(|spell| spell["classes"].as_array().unwrap().len()).sum();
    assert_eq!(rows, 414);
}

#[test]
#[ignore = "needs the corpus"]
fn pages_have_their_shapes_and_spot_values() {
    let pages = expected_with("shapes");
    assert_eq!(pages.len(), 8);
    for (name, expected) in pages {
        let tables = shown(&Folder::new(), &file(&name), "table");
        let length = |list: &Value| list.as_array().unwrap().len();
        let shape = |table: &Value| json!([length(&table["grid"]), length(&table["grid"][0])]);
        assert_eq!(tables.iter().map(shape).collect::<Value>(), expected["shapes"], "{name}");
        for spot in expected["spot"].as_array().unwrap() {
            let [table, row, column] =
                ["table", "row", "col"].map(|key| spot[key].as_u64().unwrap() as usize);
            assert_eq!(tables[table]["grid"][row][column], spot["value"], "{name}: {spot}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_lists_of_a_page_are_spells_too() {
    let wizard = shown(&Folder::new(), &file("srd52_wizard.md"), "spell");
    assert_eq!(wizard.len(), 217);
    let level = |key: &str| &wizard.iter().find(|spell| spell["key"] == key).unwrap()["level"];
    assert_eq!([level("acid_splash"), level("fireball"), level("wish")], [0, 3, 9]);

    let cairn = shown(&Folder::new(), &file("cairn_spellbooks.md"), "spell");
    assert_eq!((cairn.len(), text(&cairn[49]["name"])), (100, "Manse"));
    Folder::new().run(&["roll", &file("cairn_spellbooks.md"), "--value", "50"]).says("Manse");
}

#[test]
#[ignore = "needs the corpus"]
fn the_wand_of_wonder_has_two_gaps_as_published_and_none_when_clean() {
    let folder = Folder::new();
    assert_eq!(findings(&folder, &file("srd51_wand_of_wonder.md")), [""; 0]);
    let gaps = findings(&folder, &file("srd51_wand_of_wonder_gaps.md"));
    assert_eq!(gaps.len(), 2, "{gaps:?}");
    for (found, band) in gaps.iter().zip(["6-10", "16-20"]) {
        assert!(found.starts_with("table-gap") && found.contains(band), "{found}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_file_that_is_ragged_throughout_gets_one_warning() {
    let all = findings(&Folder::new(), &file("srd35_spells.tsv"));
    assert_eq!(all.iter().filter(|found| found.starts_with("ragged-row")).count(), 1, "{all:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_converts_to_a_pack_that_says_the_same() {
    for (name, _) in expected_with("kind") {
        let folder = Folder::new();
        folder.run(&["convert", &file(&name), "-o", "pack"]).exits(0);
        let compared = folder.run(&["diff", &file(&name), "pack", "--format", "json"]).exits(0);
        assert_eq!(compared.json(), json!([]), "{name}");
    }
}
