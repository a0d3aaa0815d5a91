//! Projects, and sources laid over one another.

use serde_json::{Value, json};

use super::{SPARK, SPELLS, pack_of};

const PROJECT: &str =
    "output = \"built\"\n[[source]]\npath = \"pack\"\n[[source]]\npath = 'tuning'\n";

#[test]
fn tuning_patches_field_by_field_and_survives_a_new_conversion() {
    let folder = pack_of(SPARK);
    folder.write("spellwright.toml", PROJECT);
    folder
        .write("tuning/cheap.toml", "[[spell]]\nkey = \"spark\"\nmana = 2\nunset = [\"mantra\"]\n");
    folder.run(&["convert"]).exits(0);
    folder.edit(SPELLS, "1..4", "2..9");
    folder.run(&["convert"]).exits(0);
    let spell = folder.run(&["show", "built", "spell", "spark", "--json"]).json();
    assert_eq!(
        [&spell["mana"], &spell["circle"], &spell["mantra"]],
        [&json!(2), &json!(1), &Value::Null]
    );
    assert!(folder.read("built/data/spells.toml").contains("amount = \"2..9\""));
}

#[test]
fn a_fault_in_a_patch_is_reported_in_the_patch() {
    let folder = pack_of(SPARK);
    folder.write("spellwright.toml", PROJECT);
    folder.write("tuning/typo.toml", "[[spell]]\nkey = \"spark\"\nscroll = \"nothing\"\n");
    folder.run(&["check", "."]).exits(1).says("typo.toml:3:10");
}

#[test]
fn a_misspelt_project_setting_stops_everything() {
    let folder = pack_of(SPARK);
    folder.write(
        "spellwright.toml",
        "output = \"built\"\n[[source]]\npath = \"pack\"\nnumber = \"classic\"\n",
    );
    folder.run(&["convert"]).exits(2).says("did you mean `numbers`");
    assert!(!folder.path("built").exists());
}

#[test]
fn a_key_in_two_systems_needs_its_system() {
    let folder =
        pack_of(&format!("{SPARK}\n[[spell]]\nkey = \"spark\"\nsystem = \"folk\"\nlevel = 2\n"));
    folder.write("pack/data/systems/folk.toml", "");
    folder.run(&["show", "pack", "spell", "spark"]).exits(2).says("uo:spark or folk:spark");
    assert_eq!(folder.run(&["show", "pack", "spell", "folk:spark", "--json"]).json()["level"], 2);
}
