//! Moongate roots, in and out.

mod checking;
mod converter;
mod corpus;
mod loader;
mod onto;
mod onto_again;
mod samples;
mod world;

use serde_json::{Value, json};

use crate::support::{Folder, files_in, repository};
use samples::{SHARD, WORLD};

fn write_all(folder: &Folder, below: &str, files: &[(&str, &str)]) {
    files.iter().for_each(|(path, text)| folder.write(&format!("{below}/{path}"), text));
}

fn folder_with(below: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    write_all(&folder, below, files);
    folder
}

fn shard() -> Folder {
    let folder = Folder::new();
    for (path, text) in SHARD {
        folder.write(&format!("shard/{path}"), text.replace(' ', "\n").replace('~', " ") + "\n");
    }
    folder
}

const SPELLS: &str = r#"[[spell]]
id = 18
key = "fireball"
name = "Fireball"
circle = 3
reagents = [{ template = "0x0f7a_black_pearl", amount = 2 }]
target = "mobile"
harmful = true
scroll = "0x1f3e_fireball_scroll"
"#;

const ITEMS: &str = r#"[[item]]
id = "0x0f7a_black_pearl"
item_id = 3962
weight = 0.1
amount = "5-10"

[[item]]
id = "0x1f3e_fireball_scroll"
item_id = "0x1F3E"
name = "a Fireball scroll"
"#;

const MOBILES: &str = r#"[[mobile]]
id = "base_imp"
name = "an imp"
body = 74
strength = "1d25+95"
gold = 10
loot = ["pearls", "pearls"]
skills = { magery = "1d11+59", tactics = 40 }

[[mobile]]
id = "old_imp"
base_id = "base_imp"
name_list = "IMPS"
damage = "3d4+1"
skin_hue = "hue(1150:1200)"
gold = "1d6"
loot = ["pearls"]
skills = { tactics = 90 }
"#;

fn root() -> Folder {
    Folder::with(&[
        ("root/data/spells.toml", SPELLS),
        ("root/data/names.toml", "[[names]]\nid = \"imps\"\nnames = [\"Snick\"]\n"),
        ("root/templates/items/magic.toml", ITEMS),
        ("root/templates/mobiles/imps.toml", MOBILES),
        (
            "root/templates/loots/pearls.toml",
            "[[loot]]\nid = \"pearls\"\nentries = [{ weight = 3 }, { item_id = \"0x0f7a_black_pearl\" }]\n",
        ),
        ("root/scripts/spells/fireball.lua", "fireball = {}\n"),
    ])
}

fn shown(folder: &Folder, kind: &str, id: &str) -> Value {
    folder.run(&["show", "root", kind, id, "--json"]).exits(0).json()
}

#[test]
fn a_root_converts_with_moongates_own_inheritance() {
    let folder = root();
    let imp = shown(&folder, "mobile", "old_imp");
    assert_eq!(imp["name"], "an imp");
    assert_eq!(
        [&imp["strength"], &imp["damage"], &imp["gold"]],
        [&json!([96, 120]), &json!([4, 13]), &json!([1, 6])]
    );
    assert_eq!(imp["skills"], json!({ "magery": [60, 70], "tactics": [90, 90] }));
    assert_eq!(imp["loot"], json!([{ "id": "pearls", "amount": [1, 1] }]));
    folder.run(&["convert", "root", "-o", "pack"]).exits(0);
    folder.run(&["check", "pack"]).exits(0);
    let report = folder.read("pack/report.md");
    assert!(report.contains("3d4+1") && report.contains("scripts/spells/fireball.lua"));
}

#[test]
fn a_spell_gets_its_circles_numbers_and_the_classic_effects() {
    let cast = root().run(&["cast", "root", "fireball", "--json"]).exits(0).json();
    assert_eq!((&cast["outcome"], &cast["caster"]["mana"]), (&json!("success"), &json!(91)));
    assert!(cast["target"]["hits"].as_i64().unwrap() < 100);
}

#[test]
fn both_styles_of_item_id_give_the_same_spell() {
    let short = |text: &str| text.replace("0x0f7a_", "").replace("0x1f3e_", "");
    for (spells, items) in [(false, false), (true, false), (false, true), (true, true)] {
        let folder = root();
        folder.write("root/data/spells.toml", if spells { short(SPELLS) } else { SPELLS.into() });
        folder.write(
            "root/templates/items/magic.toml",
            if items { short(ITEMS) } else { ITEMS.into() },
        );
        folder.edit(
            "root/templates/loots/pearls.toml",
            "0x0f7a_",
            if items { "" } else { "0x0f7a_" },
        );
        // The server takes one style, but a pack can be made from either.
        folder.run(&["check", "root"]).exits(i32::from(spells != items));
        let spell = shown(&folder, "spell", "fireball");
        assert_eq!(spell["reagents"], json!([{ "template": "black_pearl", "amount": 2 }]));
        assert_eq!(
            shown(&folder, "item", "fireball_scroll")["source"]["file"],
            "templates/items/magic.toml"
        );
    }
}

#[test]
fn one_check_finds_every_value_that_would_stop_the_server() {
    let folder = root();
    let imps = "root/templates/mobiles/imps.toml";
    folder.edit(imps, "1d25+95", "96-120");
    folder.edit(imps, "tactics = 40", "tactcs = 40");
    folder.edit(imps, "\"IMPS\"", "\"imp\"");
    folder.edit("root/data/spells.toml", "circle = 3", "circle = 9");
    let found = folder.run(&["check", "root", "--format", "json"]).exits(1).json();
    let own = found
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["rule"].as_str().unwrap().starts_with("moongate"));
    let places: Vec<_> = own.map(|it| json!([it["rule"], it["line"]])).collect();
    let expected =
        [("value", 5), ("subtraction", 5), ("value", 5), ("value", 8), ("reference", 13)];
    assert_eq!(places, expected.map(|(rule, line)| json!([format!("moongate-{rule}"), line])));
}

#[test]
fn a_dangling_reference_fails_a_check_but_converts_with_nothing_lost() {
    let folder = root();
    folder.edit("root/templates/mobiles/imps.toml", "loot = [\"pearls\"]", "loot = [\"perls\"]");
    folder.run(&["check", "root"]).exits(1).says("did you mean `pearls`");
    folder.run(&["convert", "root", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/templates/mobiles/imps.toml").contains("perls"));
}

#[test]
fn a_root_comes_back_with_its_own_ids_and_dice() {
    let folder = root();
    folder.run(&["convert", "root", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "moongate", "-o", "back"]).exits(0);
    loader::load(&folder.path("back"));
    assert!(folder.read("back/data/spells.toml").contains("\"0x0f7a_black_pearl\""));
    assert!(folder.read("back/templates/mobiles/imps.toml").contains("damage = \"3d4+1\""));
    let changes = folder.run(&["diff", "root", "back", "--format", "json"]).exits(0).json();
    let is_ours = |change: &&Value| {
        ["imp", "fireball", "pearl"].iter().any(|id| change["id"].as_str().unwrap().contains(id))
    };
    assert_eq!(changes.as_array().unwrap().iter().find(is_ours), None);
}

#[test]
fn an_export_fits_each_value_to_the_loader_and_says_so() {
    let mobile = "[[mobile]]\nid = \"elder\"\nbody = [24, 79]\nluck = 5\ncontrol_slots = 12\n\
                  skills = { magery = \"99.9..200\" }\ntags = { \"a b\" = 'say \"hi\"' }\n";
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/templates/mobiles/a.toml", mobile),
    ]);
    folder.run(&["export", "pack", "--to", "moongate", "-o", "root"]).exits(0);
    loader::load(&folder.path("root"));
    assert!(folder.read("root/templates/mobiles/a.toml").contains("magery = \"1d22+98\""));
    let report = folder.read("root/report.md");
    for lost in ["body", "luck", "control_slots", "99.9..200", "99..120"] {
        assert!(report.contains(lost), "{lost}");
    }
}

#[test]
fn the_sample_world_exports_a_root_that_loads_and_reads_back() {
    let folder = Folder::new();
    folder.run(&["export", &repository("out"), "--to", "moongate", "-o", "root"]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_eq!(root.all("spell").len(), 64);
    let field =
        toml::toml! { movable = false decays = false file = "templates/items/magic/fields.toml" };
    world::assert_has(&root, "item", "magic_fire_field_ew", field, &[]);
    folder.run(&["check", "root"]).exits(0);
    folder.run(&["export", "root", "--to", "moongate", "-o", "again"]).exits(0);
    let [first, second] = ["root", "again"].map(|name| files_in(&folder.path(name).join("data")));
    assert!(first == second);
}
