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

#[test]
fn unset_refuses_what_is_no_field() {
    let folder = pack_of(SPARK);
    folder.write("pack/templates/mobiles/m.toml", "[[mobile]]\nid = \"imp\"\n");
    let convert = |record: &str, path: &str| {
        folder.write("tuning/p.toml", format!("{record}\nunset = [\"{path}\"]\n"));
        folder.run(&["convert", "pack", "tuning", "-o", "new"])
    };
    let (spell, mobile) = ("[[spell]]\nkey = \"spark\"", "[[mobile]]\nid = \"imp\"");
    convert(spell, "reagents").exits(0);
    convert(mobile, "skills.magery").exits(0);
    convert(spell, "reagnets").exits(1).says("p.toml:3:10").says("did you mean `reagents`");
    convert(spell, "mana.cost").exits(1).says("not a field");
    convert(mobile, "skills.magry").exits(1).says("not a field");
}

#[test]
fn unset_refuses_a_value_that_is_only_inherited() {
    let folder = pack_of(SPARK);
    folder.write(
        "pack/templates/mobiles/m.toml",
        "[[mobile]]\nid = \"imp\"\nfame = 100\nskills.magery = 50\n\
         [[mobile]]\nid = \"bigimp\"\nbase_id = \"imp\"\n",
    );
    let unset = |id: &str, path: &str| format!("[[mobile]]\nid = \"{id}\"\nunset = [\"{path}\"]\n");
    let convert = |patch: String| {
        folder.write("tuning/p.toml", patch);
        folder.run(&["convert", "pack", "tuning", "-o", "new"])
    };
    convert(unset("bigimp", "karma")).exits(0);
    convert(unset("bigimp", "fame")).exits(1).says("p.toml:3:10").says("does not set itself");
    convert(unset("bigimp", "skills.magery")).exits(1).says("does not set itself");
    convert(unset("bigimp", "fame") + &unset("imp", "fame")).exits(0);
    let shown = folder.run(&["show", "new", "mobile", "bigimp", "--json"]).json();
    assert_eq!(shown["fame"], Value::Null);
}

#[test]
fn a_patch_sets_the_figure_that_show_prints() {
    let folder = pack_of(SPARK);
    folder.write(
        "pack/templates/mobiles/m.toml",
        r#"item = [{ id = "ash" }, { id = "bone" }]
[[mobile]]
id = "imp"
gold = 100
sells = ["ash"]
pack_items = ["ash"]
armor = 10
[[mobile]]
id = "bigimp"
base_id = "imp"
gold = 50
armor_bonus = 5
resistance_bonus = { fire = 5 }
"#,
    );
    let show = |patch: &str| {
        folder.write("tuning/p.toml", format!("[[mobile]]\nid = \"bigimp\"\n{patch}"));
        folder.run(&["convert", "pack", "tuning", "-o", "new"]).exits(0);
        folder.run(&["show", "new", "mobile", "bigimp", "--json"]).json()
    };
    let patched = show(
        "gold = 200\narmor = 20\nresistances.fire = 30\nsells = [\"bone\"]\nunset = [\"pack_items\"]",
    );
    assert_eq!(
        [&patched["gold"], &patched["armor"], &patched["resistances"]["fire"], &patched["sells"]],
        [&json!([200, 200]), &json!([20, 20]), &json!([30, 30]), &json!(["bone"])]
    );
    assert_eq!(patched["pack_items"], Value::Null);
    assert_eq!(show("gold = 200\nreplaces = []")["gold"], json!([300, 300]));
    assert_eq!(show("gold = 200\nbase_id = \"imp\"")["gold"], json!([300, 300]));
}
