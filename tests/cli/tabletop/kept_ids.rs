//! A conversion keeps the ids of the pack that it replaces.

use super::results::table;
use super::{findings, holding, shown, text};
use crate::support::Folder;

/// Converts `in` to `pack`, and checks that converting again would change nothing.
#[track_caller]
fn convert(folder: &Folder) {
    folder.run(&["convert", "in", "-o", "pack"]).exits(0);
    folder.run(&["convert", "in", "-o", "pack", "--check"]).exits(0);
}

#[track_caller]
fn assert_rolls(folder: &Folder, input: &str, expected: &[(&str, &str)]) {
    for (id, result) in expected {
        let roll = folder.run(&["roll", input, id, "--json"]).exits(0).json();
        assert_eq!((text(&roll["table"]), text(&roll["cells"][0]["result"])), (*id, *result));
    }
}

#[test]
fn a_new_file_renames_no_table() {
    let folder = holding("in/road.md", table("Loot", &["a hat"]));
    convert(&folder);
    folder.write("in/cave.md", table("Loot", &["salt"]));
    folder.write("in/road.md", table("Loot", &["a boot"]));
    convert(&folder);
    let expected = [("loot", "a boot"), ("cave_loot", "salt")];
    assert_rolls(&folder, "pack", &expected);
    folder.write("spellwright.toml", "output = 'pack'\n[[source]]\npath = 'in'\n");
    assert_rolls(&folder, "spellwright.toml", &expected);
    assert_eq!(findings(&folder, "spellwright.toml"), [""; 0]);
}

#[test]
fn numbered_ids_of_the_first_release_stay() {
    let folder = holding("spellwright.toml", "output = 'pack'\n[[source]]\npath = 'in'\n");
    folder.write("pack/pack.toml", "format = 1\n");
    for (file, id) in [("cave", "loot"), ("road", "loot_2")] {
        let record = format!("[[table]]\nid = '{id}'\ntitle = 'Loot'\ngrid = [['d1', 'R']]\n");
        let stored = format!("source_file = '{file}.md'\n{record}");
        folder.write(&format!("pack/data/tables/{file}.toml"), stored);
    }
    for file in ["attic", "cave", "road"] {
        folder.write(&format!("in/{file}.md"), table("Loot", &[file]));
    }
    let expected = [("attic_loot", "attic"), ("loot", "cave"), ("loot_2", "road")];
    assert_rolls(&folder, "spellwright.toml", &expected);
}

#[test]
fn a_table_put_above_others_renames_none() {
    let untitled = |result: &str| format!("| d1 | Result |\n|-|-|\n| 1 | {result} |\n\n");
    let folder = holding("in/road.md", table("Loot", &["a hat"]));
    folder.write("in/cave.md", untitled("salt"));
    convert(&folder);
    folder.write("in/road.md", table("Loot", &["a boot"]) + &table("Loot", &["a hat"]));
    folder.write("in/cave.md", untitled("ash") + &untitled("salt"));
    convert(&folder);
    let expected =
        [("loot", "a hat"), ("road_loot", "a boot"), ("cave", "salt"), ("cave_1", "ash")];
    assert_rolls(&folder, "pack", &expected);
}

#[test]
fn a_second_list_takes_no_spells_key() {
    let folder = holding("in/b/list.csv", "Name,Level,School\nZap,1,Evocation\n");
    convert(&folder);
    folder.write("in/a/list.csv", "Name,Level,School\nZap,2,Illusion\n");
    convert(&folder);
    let spells = shown(&folder, "pack", "spell");
    let key = |level: u8| text(&spells.iter().find(|it| it["level"] == level).unwrap()["key"]);
    assert_eq!([key(1), key(2)], ["zap", "zap_2"]);
}

#[test]
fn a_page_keeps_its_system_when_its_folder_is_converted() {
    let page = "# Zap\n\n*1st-level evocation*\n\n**Casting Time:** 1 action\n\n\
        **Range:** 30 feet\n\n**Components:** V\n\n**Duration:** Instantaneous\n\nA spark.\n";
    let folder = holding("in/sparks.md", page);
    folder.run(&["convert", "in/sparks.md", "-o", "pack"]).exits(0);
    convert(&folder);
    assert_eq!(shown(&folder, "pack", "spell")[0]["system"], "sparks");
}

#[test]
fn a_link_to_a_note_or_a_heading_is_no_fault() {
    let links = ["[[Old Town]]", "[[Old Town#The Inn]]", "[[Old Town#Docks]]"];
    let folder = holding("in/road.md", table("Road", &links));
    folder.write("in/places/Old Town.md", "Quiet.\n\n## The Inn\n\nWarm.\n");
    let found = findings(&folder, "in");
    assert!(matches!(&found[..], [only] if only.contains("Old Town#Docks")), "{found:?}");
    let roll = folder.run(&["roll", "in", "road", "--value", "1", "--finish", "--json"]).json();
    assert_eq!(roll["cells"][0]["result"], "[[Old Town]]");
    assert!(!roll.to_string().contains("broken"), "{roll}");
}

#[test]
fn a_reference_from_another_file_stays_with_the_table_that_has_the_id() {
    let folder = holding("in/road.md", table("Loot", &["a hat"]));
    folder.write("in/camp.md", table("Watch", &["a thief with [[Loot]]"]));
    convert(&folder);
    folder.write("in/cave.md", table("Loot", &["salt"]));
    convert(&folder);
    assert_rolls(&folder, "pack", &[("watch", "a thief with a hat")]);
}

#[test]
fn paragraphs_that_repeat_one_number_are_no_table() {
    let notes = "See the table of spells.\n2) Healing touch\n2) Mind reading\n\n";
    let folder = holding("in/notes.txt", notes.to_owned() + &table("Loot", &["a hat"]));
    let tables = folder.run(&["show", "in", "table", "--json"]).exits(0).json();
    assert_eq!(tables.as_array().unwrap().len(), 1, "{tables}");
}
