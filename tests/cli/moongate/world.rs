//! Fresh exports of a whole world.

use toml::{Value, toml};

use super::loader::{self, Root, values::at};
use super::{WORLD, folder_with, shard};
use crate::support::Folder;

/// Asserts that a record has each of these values, and none for each key in `lacks`.
#[track_caller]
pub(super) fn assert_has(root: &Root, kind: &str, id: &str, expected: toml::Table, lacks: &[&str]) {
    let record = root.get(kind, id);
    for (key, value) in &expected {
        assert_eq!(record.get(key), Some(value), "{kind} {id} {key}");
    }
    lacks.iter().for_each(|key| assert_eq!(record.get(key), None, "{kind} {id} {key}"));
}

fn exported_shard() -> (Folder, Root) {
    let folder = shard();
    folder.run(&["export", "shard", "--to", "moongate", "-o", "root"]).exits(0);
    let root = loader::load(&folder.path("root"));
    folder.run(&["check", "root"]).exits(0);
    (folder, root)
}

#[test]
fn items_have_moongates_ids_paths_weapon_types_and_scripts() {
    let (_, root) = exported_shard();
    let has = |id, expected, lacks| assert_has(&root, "item", id, expected, lacks);
    has("0x0e75_backpack", toml! { name = "pack" file = "templates/items/gear/Things.toml" }, &[]);
    has("0x143e_halberd", toml! { weapon_type = "sword" two_handed_weapon = true }, &[]);
    // The server takes the first of two definitions, and the converter names the last.
    let shield =
        toml! { name = "heater" layer = "two_handed" file = "templates/items/gear/Tools.toml" };
    has("0x1b76_iron_shield", shield, &["two_handed_weapon", "weapon_type"]);
    has("0x0f51", toml! { weapon_type = "fencing" script_id = "blade" }, &[]);
    has("0x0f0c_yellow_potion", toml! { script_id = "potion" }, &[]);
    has("orc_spawner", toml! { visibility = "game_master" }, &[]);
}

#[test]
fn a_vendor_of_either_sex_keeps_one_shop() {
    let (folder, root) = exported_shard();
    let mage = toml! {
        gender = "random" race = "human" name_list = "{gender}" script_id = "shopkeeper"
        notoriety = "invulnerable"
        equipment = [{ items = ["0x1517_shirt"] }, { items = ["0x1516_skirt"], gender = "female" }]
    };
    assert_has(&root, "mobile", "mage", mage, &[]);
    let shop = toml! {
        vendors = ["m_mage", "f_mage", "mage"]
        buy = [{ item = "0x0f0e_empty_bottle", price = 8, amount = 20 }, { item = "0x143e_halberd", price = 40 }]
        sell = [{ item = "0x0f0e_empty_bottle", price = 4 }]
    };
    assert_has(&root, "shop", "mage", shop, &[]);
    assert!(folder.read("root/templates/shops/baker.toml").starts_with('#'));
}

#[test]
fn a_creature_keeps_its_hits_and_can_be_tamed_and_spawned() {
    let (_, root) = exported_shard();
    assert_has(
        &root,
        "mobile",
        "wolf",
        toml! { strength = "1d25+55" hits = "1d25+55" },
        &["script_id", "mana"],
    );
    assert_has(&root, "creature", "wolf", toml! { min_skill = 53.1 food = ["grain"] }, &[]);
    assert_has(
        &root,
        "npc_list",
        "wild_things",
        toml! { entries = [{ weight = 1, mobile_id = "wolf" }] },
        &[],
    );
    let spawn = toml! {
        npc_list_ids = ["wild_things"] max = 4 min_minutes = 5 max_minutes = 9
        areas = [{ x1 = 10, y1 = 10, x2 = 20, y2 = 30 }]
        file = "templates/spawns/felucca/world_wild.toml"
    };
    assert_has(&root, "spawn", "felucca_7", spawn, &["item_ids"]);
    assert_has(
        &root,
        "spawn",
        "felucca_7_2",
        toml! { item_ids = ["0x0f0c_yellow_potion"] max = 2 },
        &[],
    );
}

#[test]
fn a_region_forbids_travel_only_where_it_applied() {
    let (_, root) = exported_shard();
    assert_has(
        &root,
        "region",
        "Camp",
        toml! { areas = ["(300, 300)..(310, 400)"] },
        &["recall_out"],
    );
    let pit = toml! { type = "dungeon" recall_in = false recall_out = false areas = ["(310, 300)..(400, 400)"] };
    assert_has(&root, "region", "Pit", pit, &["gate_in"]);
}

#[test]
fn crafts_starting_items_and_locations_are_written() {
    let (_, root) = exported_shard();
    let craft = toml! {
        skill = "alchemy"
        group = [{ name = "Potions", recipe = [{
            name = "Heal", item = "0x0f0c_yellow_potion", skill_min = 15.1, skill_max = 65,
            resources = [{ resource = "0x0eed_gold_coin", amount = 3 }, { resource = "bottles", amount = 1 }]
        }] }]
    };
    assert_has(&root, "craft", "alchemy", craft, &[]);
    let sets = toml! {
        common = [
            { items = ["0x0eed_gold_coin"], amount = 1000, equip = false },
            { items = ["0x0f51"], equip = false, newbie = true }
        ]
        alchemist = [{ items = ["0x1517_shirt"], hue = 33, equip = true }]
    };
    let given: Vec<&Value> = root.all("set").iter().map(|set| &set["items"]).collect();
    assert_eq!(given, [&sets["common"], &sets["alchemist"]]);
    assert_has(&root, "location", "Well", toml! { map = "felucca" location = "(5, 6, -7)" }, &[]);
}

#[test]
fn the_report_opens_with_a_custom_spell_and_counts_the_rest() {
    let folder = shard();
    folder.write(
        "shard/dfndata/spells/spells.dfn",
        "[SPELL 65]\n{\nNAME=Ember Storm\nENABLE=1\nCIRCLE=8\n}\n",
    );
    folder.run(&["export", "shard", "--to", "moongate", "-o", "root"]).exits(0);
    let report = folder.read("root/report.md");
    let places = ["| ember_storm |", "| mobile | script_id | 1 |", "| npc_list | (all) | 1 |"]
        .map(|it| report.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{report}");
}

#[test]
fn a_roots_world_survives_a_pack() {
    let folder = folder_with("root", WORLD);
    folder.run(&["convert", "root", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "moongate", "-o", "back"]).exits(0);
    let [first, back] = ["root", "back"].map(|name| loader::load(&folder.path(name)));
    #[rustfmt::skip]
    let kept = [
        ("item", "id use_range script_id"), ("mobile", "id opens_doors hits"),
        ("spawn", "id file areas max mobile_ids"),
        ("region", "name type parent music guarded recall_in areas.*.z1"),
        ("craft", "id name sound group.*.name group.*.recipe.*.resources"), ("resource", "templates"),
        ("set", "items.*.items items.*.amount items.*.book_values"), ("shop", "vendors buy sell"),
        ("creature", "template min_skill slots food"), ("food", "kind items"),
        ("location", "map name category location"),
    ];
    for (kind, paths) in kept {
        for path in paths.split(' ') {
            let [first, back] = [&first, &back]
                .map(|root| root.all(kind).iter().flat_map(|it| at(it, path)).collect::<Vec<_>>());
            assert!(!first.is_empty() && first == back, "{kind} {path}: {first:?} became {back:?}");
        }
    }
    assert_eq!(back.get("region", "Vault")["recall_out"], true.into());
}

#[test]
fn lists_that_contain_themselves_are_cut() {
    let loot = "[[loot]]\nid = \"gems\"\nentries = [{ loot_template_id = \"gems\" }, {}]\n";
    let npcs = "[[npc_list]]\nid = \"all\"\nentries = [{ npc_list_id = \"all\" }]\n";
    let pack = [
        ("pack.toml", "format = 2"),
        ("templates/loots/a.toml", loot),
        ("templates/npc_lists/a.toml", npcs),
    ];
    let folder = folder_with("pack", &pack);
    folder.run(&["export", "pack", "--to", "moongate", "-o", "root"]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_eq!(
        (at(&root.get("loot", "gems"), "entries.*").len(), root.all("npc_list").len()),
        (1, 0)
    );
}

#[test]
fn a_stock_spell_is_not_reported_as_needing_a_script() {
    let folder = shard();
    folder.write(
        "shard/dfndata/spells/spells.dfn",
        "[SPELL 18]\n{\nNAME=Fireball\nENABLE=1\nCIRCLE=3\nFLAGS=0x01C9\n}\n",
    );
    folder.run(&["export", "shard", "--to", "moongate", "-o", "root"]).exits(0);
    let report = folder.read("root/report.md");
    assert!(report.contains("fireball.lua") && !report.contains("will not work"), "{report}");
}
