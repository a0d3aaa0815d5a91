//! A shard's world in a pack: its records, their lookups and their rules.

use serde_json::{Value, json};
use spellwright_schema::{
    Facet, Index, Kind, Pack, Record, Regions, ServerScripts, SourceFile, Templates, Uses,
};

use crate::support::Folder;

const FILE: &str = "pack/data/world.toml";

const WORLD: &str = r#"
[[mobile]]
id = "orc"
body = 0x11
race_id = 1

[[item]]
id = "dagger"
item_id = 0x0F51

[[npc_list]]
id = "orcs"
entries = [{ mobile_id = "orc" }]

[[spawn]]
id = "1"
name = "Orc fort"
world = 1
area = [600, 1470, 650, 1500]
exclude = [[610, 1480, 612, 1482]]
mobiles = ["orc"]
max_npcs = 5
minutes = "480..600"

[[spawn]]
id = "2"
base_id = "1"
name = "Orc patrol"
npc_lists = ["orcs"]

[[region]]
id = "3"
name = "the town of Cove"
areas = [[2200, 1110, 2290, 1250]]
guarded = true
recall = true

[[region]]
id = "2"
name = "the bank"
parent = "3"
areas = [[2230, 1190, 2240, 1200]]

[[region]]
id = "255"
areas = [[0, 0, 7167, 4095]]

[[resource]]
id = "metal"
graphics = [0x1BF2]

[[recipe]]
id = "7"
name = "dagger"
makes = "dagger"
resources = [{ resource = "metal", amount = 3 }]
skills = [{ skill = "blacksmithy", max = 49.6 }]

[[race]]
id = "0"
name = "Human"
strength_cap = 125
hits_percent = 10
enemies = ["1"]

[[race]]
id = "1"
base_id = "0"
name = "Orc"
allies = ["1"]
"#;

fn world() -> Folder {
    Folder::with(&[("pack/pack.toml", "format = 2\n"), (FILE, WORLD)])
}

fn pack_of(text: &str) -> Pack {
    let mut pack = Pack::default();
    let faults = pack.layer_files(&[SourceFile::from_text("data/world.toml", text)]).unwrap();
    assert!(faults.is_empty(), "{faults:?}");
    pack
}

fn show(folder: &Folder, kind: &str, id: &str) -> Value {
    folder.run(&["show", "pack", kind, id, "--json"]).exits(0).json()
}

#[track_caller]
fn assert_has(record: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&record[field], value, "{field}");
    }
}

/// The rules that fire once `old` in the world is replaced by `new`.
fn rules_after(old: &str, new: &str) -> Vec<String> {
    let folder = world();
    folder.edit(FILE, old, new);
    let findings = folder.run(&["check", "pack", "--format", "json"]).json();
    let rule = |found: &Value| found["rule"].as_str().unwrap().to_owned();
    findings.as_array().unwrap().iter().map(rule).collect()
}

#[test]
fn a_spawn_inherits_all_but_what_it_spawns() {
    assert_has(
        &show(&world(), "spawn", "2"),
        json!({
            "name": "Orc patrol", "world": 1, "area": [600, 1470, 650, 1500], "mobiles": [],
            "npc_lists": ["orcs"], "items": [], "max_npcs": 5, "max_items": 0,
            "minutes": [480, 600], "call": 1, "exclude": [[610, 1480, 612, 1482]],
        }),
    );
}

#[test]
fn regions_and_recipes_spell_out_their_defaults() {
    let folder = world();
    assert_has(
        &show(&folder, "region", "The Town of Cove"),
        json!({
            "id": "3", "world": 0, "areas": [[2200, 1110, 2290, 1250]], "guarded": true,
            "mark": false, "gate": false, "recall": true, "teleport": true, "magic_damage": false,
        }),
    );
    assert_has(
        &show(&folder, "recipes", "7"),
        json!({
            "makes": "dagger", "amount": 1, "resources": [{ "resource": "metal", "amount": 3 }],
            "skills": [{ "skill": "blacksmithy", "min": 0, "max": 49.6 }],
        }),
    );
    folder.run(&["show", "pack", "spawns"]).exits(0).says("600, 1470, 650, 1500");
}

#[test]
fn a_race_takes_its_bases_caps_but_not_its_bonuses_or_the_relations_that_it_changes() {
    let orc = show(&world(), "race", "1");
    assert_has(&orc, json!({ "strength_cap": 125, "enemies": [], "allies": ["1"] }));
    assert_eq!(orc.get("hits_percent"), None);
}

#[test]
fn the_lowest_region_that_is_no_sub_region_applies() {
    let pack = pack_of(WORLD);
    let regions = Regions::new(&pack.regions);
    let at = |world, x, y| regions.at(Facet(world), 0, x, y).unwrap().id.as_str();
    assert_eq!([at(0, 2235, 1195), at(0, 2290, 1250), at(0, 2291, 1250)], ["3", "3", "255"]);
    assert_eq!(at(1, 2235, 1195), "255");
    assert_eq!(regions.named("cove").unwrap().id, "3");
}

#[test]
fn an_item_runs_its_own_scripts_and_then_its_types_or_else_its_graphics() {
    let pack = pack_of(
        r#"
server_script = [{ id = "1" }, { id = "2", item_types = [14] }, { id = "3", graphics = [0x09D0] }]
item = [
  { id = "apple", item_id = 0x09D0 },
  { id = "snack", base_id = "apple", item_type = 14, scripts = [1] },
]"#,
    );
    let (items, scripts) = (Templates::new(&pack.items), ServerScripts::new(&pack.server_scripts));
    let of = |id| scripts.of_item(&items.resolve(id).unwrap()).into_iter().map(|it| it.id());
    assert_eq!(of("apple").collect::<Vec<_>>(), ["3"]);
    assert_eq!(of("snack").collect::<Vec<_>>(), ["1", "2"]);
}

#[test]
fn every_reference_is_found_with_its_path() {
    let pack = pack_of(WORLD);
    let uses = Uses::new(&Index::new(&pack));
    let users = |kind, position| -> Vec<String> {
        let all = uses.of(kind, position).iter();
        all.map(|it| format!("{} {}", it.user.address(), it.reference.path)).collect()
    };
    assert_eq!(
        users(Kind::Mobile, 0),
        ["npc_list `orcs` entries.0.mobile_id", "spawn `1` mobiles.0"]
    );
    assert_eq!(
        users(Kind::Race, 1),
        ["mobile `orc` race_id", "race `0` enemies.0", "race `1` allies.0"]
    );
}

#[test]
fn a_converted_world_is_the_same_and_a_changed_spawn_is_one_difference() {
    let folder = world();
    folder.run(&["check", "pack", "--deny-warnings"]).exits(0);
    folder.run(&["convert", "pack", "-o", "other"]).exits(0);
    assert_eq!(folder.run(&["diff", "pack", "other", "--json"]).json(), json!([]));
    folder.edit(FILE, "max_npcs = 5", "max_npcs = 500");
    folder.run(&["diff", "other", "pack"]).says("spawn 1: max_npcs 5 → 500 (inherited by 2)");
}

#[test]
fn each_mistake_costs_one_finding() {
    let cases = [
        ("id = \"orcs\"", "id = \"orc_band\"", "unknown-id"),
        ("race_id = 1", "race_id = 9", "unknown-number"),
        ("id = \"0\"", "id = \"0\"\nbase_id = \"1\"", "inheritance-cycle"),
        ("[600, 1470, 650, 1500]", "[650, 1470, 600, 1500]", "reversed-area"),
        ("[600, 1470, 650, 1500]", "[600, 1470, 650]", "invalid-value"),
        ("npc_lists = [", "npc_list = [", "unknown-key"),
        ("body = 0x11", "body = \"orc\"", "invalid-value"),
        ("world = 1", "world = 4", "off-map"),
        ("npc_lists = [\"orcs\"]", "items = [\"dagger\"]", "no-maximum"),
        ("npc_lists = [\"orcs\"]", "", "empty-spawn"),
        ("id = \"2\"\nname", "id = \"4\"\nname", "shadowed-region"),
        ("max = 49.6", "max = 496", "wrong-unit"),
        ("max = 49.6", "min = 60, max = 49.6", "upside-down-window"),
        ("resource = \"metal\", ", "", "world-value"),
        ("body = 0x11", "body = 0x11\nskills = { tactics = 9, wrestling = 90 }", "wrong-unit"),
    ];
    for (old, new, rule) in cases {
        assert_eq!(rules_after(old, new), [rule], "{new}");
    }
}

#[test]
fn a_region_is_shadowed_by_several_together_but_not_while_a_tile_is_left() {
    let with_gap_from = |x: i32| {
        let two = format!(
            "[[region]]\nid = \"1\"\nareas = [[2100, 1000, 2250, 1300], [{x}, 1000, 2300, 1300]]\n\n[[resource]]"
        );
        rules_after("[[resource]]", &two)
    };
    assert_eq!(with_gap_from(2251), ["shadowed-region"; 2]);
    assert_eq!(with_gap_from(2252), ["shadowed-region"]);
}

#[test]
fn a_patch_with_a_mistyped_id_is_a_mobile_with_no_body() {
    let folder = world();
    folder.edit(FILE, "[[item]]", "[[mobile]]\nid = \"lichlord\"\nbody = 0x4F\n\n[[item]]");
    folder.write("patch/p.toml", "[[mobile]]\nid = \"lich_lord\"\nhits = 900\n");
    let run = folder.run(&["check", "pack", "patch"]).exits(0);
    run.says("mobile `lich_lord` has no body").says("did you mean `lichlord`?");
}
