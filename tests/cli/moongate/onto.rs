//! `export --to moongate --onto`.

use toml::toml;

use super::world::assert_has;
use super::{WORLD, folder_with, loader, shard, write_all};
use crate::support::{Folder, Run, files_in, repository};

const ITEMS: &str = "root/templates/items/misc.toml";
const MOBILES: &str = "root/templates/mobiles/town.toml";

pub(super) fn onto(folder: &Folder, input: &str, flags: &[&str]) -> Run {
    folder.run(&[&["export", input, "--to", "moongate", "--onto", "root"], flags].concat())
}

/// A root, and a pack that was converted from it.
fn root_and_pack(line_end: &str) -> Folder {
    let folder = Folder::new();
    for (path, text) in WORLD {
        folder.write(&format!("root/{path}"), text.replace('\n', line_end));
    }
    folder.run(&["convert", "root", "-o", "pack"]).exits(0);
    folder
}

#[test]
fn a_root_onto_itself_changes_no_byte() {
    let folder = root_and_pack("\n");
    folder.edit(ITEMS, "buy_price = 5", "buy_price = 5\nglow = true");
    let before = files_in(&folder.path("root"));
    for input in ["root", "pack"] {
        onto(&folder, input, &["--prune", "--strict"]).exits(0).says("Nothing to change");
    }
    assert!(files_in(&folder.path("root")) == before);
}

#[test]
fn an_edit_changes_its_own_line_and_no_other() {
    for line_end in ["\n", "\r\n"] {
        let folder = root_and_pack(line_end);
        folder.edit(ITEMS, "buy_price = 5", "buy_price = 5\r\nglow = true");
        folder.write(ITEMS, format!("\u{FEFF}{}", folder.read(ITEMS)));
        let mut expected = files_in(&folder.path("root"));
        for (file, [old, new], [old_line, new_line]) in [
            (
                "templates/items/misc.toml",
                ["weight = 1", "weight = 2.5"],
                ["weight = 1.0 #", "weight = 2.5 #"],
            ),
            ("templates/shops/mage.toml", ["price = 6", "price = 8"], ["price = 3", "price = 4"]),
            (
                "data/crafts/alchemy.toml",
                ["amount = 2", "amount = 4"],
                ["amount = 2", "amount = 4"],
            ),
            ("data/regions/felucca.toml", ["199, 199", "199, 249"], ["200, 200", "200, 250"]),
        ] {
            folder.edit(&format!("pack/{file}"), old, new);
            let text = folder.read(&format!("root/{file}")).replace(old_line, new_line);
            expected.insert(file.into(), text.into());
        }
        onto(&folder, "pack", &[]).exits(0);
        for (path, bytes) in files_in(&folder.path("root")) {
            assert_eq!(String::from_utf8_lossy(&bytes), String::from_utf8_lossy(&expected[&path]));
        }
    }
}

#[test]
fn an_heir_keeps_its_values_when_its_base_changes() {
    let folder = root_and_pack("\n");
    let mobiles = "[[mobile]]\nid = \"wolf\"\nbody = 225\nstrength = 70\nfame = 5\n\
                   [[mobile]]\nid = \"old_wolf\"\nbody = 225\nstrength = 50\n";
    write_all(
        &folder,
        "mine",
        &[("pack.toml", "format = 2"), ("templates/mobiles/a.toml", mobiles)],
    );
    onto(&folder, "mine", &[]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_has(&root, "mobile", "wolf", toml! { strength = 70 fame = 5 }, &["hits", "skills"]);
    assert_has(&root, "mobile", "old_wolf", toml! { body = 225 strength = 50 }, &["fame"]);
    assert!(folder.read(MOBILES).contains("# a guess"));
}

#[test]
fn a_shard_takes_the_roots_ids_in_either_style() {
    for bottle in ["0x0f0e_empty_bottle", "empty_bottle", "0x0f0e_flask"] {
        let folder = shard();
        let backpack = if bottle.starts_with("0x") { "0x0e75_backpack" } else { "backpack" };
        for (path, text) in WORLD {
            let text =
                text.replace("0x0f0e_empty_bottle", bottle).replace("0x0e75_backpack", backpack);
            folder.write(
                &format!("root/{path}"),
                text.replace("id = \"mage\"\nvendors", "id = \"shipped\"\nvendors"),
            );
        }
        folder.write("root/scripts/mobiles/shopkeeper.lua", "-- theirs\n");
        onto(&folder, "shard", &[]).exits(0);
        let root = loader::load(&folder.path("root"));
        assert_has(
            &root,
            "item",
            bottle,
            toml! { weight = 2 buy_price = 8 file = "templates/items/misc.toml" },
            &[],
        );
        assert_has(&root, "item", backpack, toml! { name = "pack" }, &[]);
        assert_has(
            &root,
            "mobile",
            "mage",
            toml! { opens_doors = true script_id = "shopkeeper" },
            &[],
        );
        assert_has(&root, "shop", "shipped", toml! { vendors = [] }, &[]);
        assert_eq!(root.get("shop", "mage")["buy"][0]["item"], bottle.into());
        // The root has no script for potions, and keeps its own recipe.
        let potion = root.get("craft", "alchemy")["group"][0]["recipe"].as_array().unwrap().clone();
        assert_eq!(potion.len(), 2);
        assert!(
            potion.iter().any(|it| root
                .get("item", it["item"].as_str().unwrap())
                .get("script_id")
                .is_none())
        );
        assert!(
            folder.read(ITEMS).contains("# Sold by mages.")
                && folder.read(ITEMS).contains("# in stones")
        );
        assert_eq!(folder.read("root/scripts/mobiles/shopkeeper.lua"), "-- theirs\n");
        onto(&folder, "shard", &[]).exits(0).says("Nothing to change");
    }
}

#[test]
fn a_vendor_with_a_new_shop_leaves_the_old_one_to_the_others() {
    let folder = shard();
    write_all(&folder, "root", WORLD);
    let staff = "id = \"shipped\"\nvendors = [\"apprentice\", \"mage\"]";
    folder.edit("root/templates/shops/mage.toml", "id = \"mage\"\nvendors = [\"mage\"]", staff);
    onto(&folder, "shard", &[]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_has(&root, "shop", "shipped", toml! { vendors = ["apprentice"] }, &[]);
}

#[test]
fn pruning_spares_what_is_still_named_and_what_moongate_needs() {
    let folder = folder_with("root", WORLD);
    folder.edit(
        ITEMS,
        "[[item]]\nid = \"0x0e75",
        "[[item]]\nid = \"junk\"\n\n[[item]]\nid = \"0x0e75",
    );
    folder.write("root/templates/items/corpse.toml", "[[item]]\nid = \"corpse\"\n");
    write_all(
        &folder,
        "mine",
        &[("pack.toml", "format = 2"), ("templates/items/a.toml", "[[item]]\nid = \"gem\"\n")],
    );
    onto(&folder, "mine", &["--prune"]).exits(0).says("item `junk`");
    let root = loader::load(&folder.path("root"));
    assert_eq!(
        ["junk", "gem", "butte", "corpse"].map(|id| root.find("item", id).is_some()),
        [false, true, true, true]
    );
    assert!(folder.read(ITEMS).starts_with("# The root's own items."));
}

#[test]
fn necromancy_goes_only_onto_a_root_that_has_it() {
    let folder = folder_with("root", WORLD);
    let necromancy = repository("convert/presets/necromancy");
    onto(&folder, &necromancy, &["--preset", "magery"]).exits(0);
    assert_eq!(loader::load(&folder.path("root")).all("spell").len(), 64);
    folder.write("root/scripts/spells/pain_spike.lua", "");
    onto(&folder, &necromancy, &["--preset", "magery"]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_eq!(root.all("spell").len(), 65);
    let spike = toml! { id = 109 mana = 5 required_skill = 20 cast_skill = "necromancy" scale_skill = "spirit_speak" };
    assert_has(&root, "spell", "pain_spike", spike, &["circle"]);
}

#[test]
fn a_root_that_cannot_be_read_or_would_not_start_is_left_alone() {
    let folder = root_and_pack("\n");
    folder.write("root/templates/items/broken.toml", "[[item]\n");
    onto(&folder, "pack", &[]).exits(2).says("broken.toml");

    // The root's empty list is none that an export could have written, so a second would be added.
    let folder = shard();
    folder.write("root/data/names.toml", "[[names]]\nid = \"male\"\nnames = []\n");
    onto(&folder, "shard", &[]).exits(2).says("would not start");
    assert_eq!(files_in(&folder.path("root")).len(), 1);
}

#[test]
fn what_a_shard_cannot_say_survives_the_next_export() {
    let folder = shard();
    folder.write("shard/dfndata/items/loot.dfn", "[LOOTLIST rags]\n{\n0x1517\n}\n");
    write_all(&folder, "root", WORLD);
    onto(&folder, "shard", &[]).exits(0);
    let camp = "\"(300, 300)..(310, 400)\"";
    let high_camp = format!("{{ bounds = {camp}, z1 = 5 }}");
    for (path, old, new) in [
        ("data/starting_items.toml", "amount = 1000", "amount = 250"),
        ("data/regions/felucca.toml", camp, high_camp.as_str()),
        ("templates/shops/mage.toml", "price = 40", "price = 40, hue = 7, name = \"Reaper\""),
        ("templates/loots/rags.toml", "item_id =", "comment = \"torn\"\nitem_id ="),
    ] {
        folder.edit(&format!("root/{path}"), old, new);
    }
    onto(&folder, "shard", &[]).exits(0).says("Nothing to change");
}

#[test]
fn a_renamed_spell_keeps_the_script_of_its_number() {
    const SPELL: &str = "[SPELL 18]\n{\nNAME=Palla di Fuoco\nENABLE=1\nCIRCLE=3\nPEARL=1\n}\n";
    let folder = shard();
    folder.write("shard/dfndata/spells/spells.dfn", SPELL);
    write_all(&folder, "root", WORLD);
    for key in ["fireball", "palla_di_fuoco"] {
        folder.write(&format!("root/scripts/spells/{key}.lua"), "");
        onto(&folder, "shard", &[]).exits(0);
        let root = loader::load(&folder.path("root"));
        assert_has(&root, "spell", key, toml! { id = 18 name = "Palla di Fuoco" }, &[]);
        assert_eq!(root.get("craft", "inscription")["group"][0]["recipe"][0]["spell"], key.into());
    }
}

const NPC_LISTS: &str = "root/templates/npc_lists/pack.toml";

fn pack_with_list(folder: &Folder, entries: &str) {
    let list = format!("[[npc_list]]\nid = \"pack\"\nentries = [{entries}]\n");
    folder.write("pack/templates/npc_lists/pack.toml", list);
}

#[test]
fn a_changed_entry_keeps_its_unknown_keys() {
    let folder = root_and_pack("\n");
    // The writer gives these three entries as two, so they do not line up with the file's.
    let entry = |id, more| format!("[[npc_list.entries]]\nmobile_id = \"{id}\"\n{more}\n");
    let entries = [entry("wolf", "alpha = true"), entry("old_wolf", "grey = 1"), entry("wolf", "")];
    folder.write(NPC_LISTS, format!("[[npc_list]]\nid = \"pack\"\n{}", entries.concat()));
    pack_with_list(&folder, r#"{ mobile_id = "wolf", weight = 5 }, { mobile_id = "old_wolf" }"#);
    onto(&folder, "pack", &["--strict"]).exits(0);
    let list: toml::Table = folder.read(NPC_LISTS).parse().unwrap();
    let expected = toml! {
        entries = [
            { mobile_id = "wolf", alpha = true, weight = 5 },
            { mobile_id = "old_wolf", grey = 1 },
        ]
    };
    assert_eq!(list["npc_list"][0]["entries"], expected["entries"]);
}

#[test]
fn a_removed_entry_with_an_unknown_key_becomes_a_comment_and_a_loss() {
    let inline =
        r#"entries = [{ mobile_id = "wolf" }, { mobile_id = "mage", "my note" = "rare" }]"#;
    let sections = "[[npc_list.entries]]\nmobile_id = \"wolf\"\n\
                    [[npc_list.entries]]\nmobile_id = \"mage\"\n\"my note\" = \"rare\"";
    for entries in [inline, sections] {
        let folder = root_and_pack("\n");
        folder.write(NPC_LISTS, format!("[[npc_list]]\nid = \"pack\"\n{entries}\n"));
        pack_with_list(&folder, r#"{ mobile_id = "wolf" }"#);
        onto(&folder, "pack", &["--strict"]).exits(1).says("kept as a comment");
        onto(&folder, "pack", &[]).exits(0);
        let kept = "# Removed: mobile_id = \"mage\", \"my note\" = \"rare\"\n[[npc_list]]";
        assert!(folder.read(NPC_LISTS).starts_with(kept), "{}", folder.read(NPC_LISTS));
        let root = loader::load(&folder.path("root"));
        assert_eq!(root.get("npc_list", "pack")["entries"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_roots_vendor_without_a_script_gets_one_from_a_shard_only() {
    let folder = shard();
    write_all(&folder, "root", WORLD);
    folder.edit(MOBILES, "script_id = \"shopkeeper\"\n", "");
    onto(&folder, "root", &[]).exits(0).says("Nothing to change");
    onto(&folder, "shard", &[]).exits(0);
    let root = loader::load(&folder.path("root"));
    assert_has(&root, "mobile", "mage", toml! { script_id = "shopkeeper" }, &[]);
}

#[test]
fn a_shards_own_starting_gold_replaces_the_roots() {
    let folder = shard();
    write_all(&folder, "root", WORLD);
    onto(&folder, "shard", &[]).exits(0);
    folder.write("shard/uox.ini", "[settings]\n{\nSTARTGOLD=75\n}\n");
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    onto(&folder, "pack", &[]).exits(0);
    let sets = folder.read("root/data/starting_items.toml");
    assert!(sets.contains("amount = 75") && !sets.contains("amount = 1000"), "{sets}");
}

#[test]
fn a_location_that_moves_to_another_category_is_not_doubled() {
    let folder = folder_with("root", WORLD);
    let location = |category| {
        format!(
            "[[location]]\nmap = \"felucca\"\nname = \"Bank\"\ncategory = \"{category}\"\n\
             location = \"(5, 6, 7)\"\n"
        )
    };
    folder.write("root/data/locations.toml", location("Towns"));
    folder.copy_in(folder.path("root").to_str().unwrap(), "mine");
    folder.write("mine/data/locations.toml", location("Services"));
    onto(&folder, "mine", &[]).exits(0);
    assert_eq!(folder.read("root/data/locations.toml"), location("Services"));
}

#[test]
fn a_fresh_export_says_when_it_is_too_partial_to_start() {
    let folder = Folder::new();
    folder.write("shard/dfndata/npc/imp.dfn", "[imp]\n{\nID=0x004a\n}\n");
    let run = folder.run(&["export", "shard", "--to", "moongate", "-o", "root"]);
    run.exits(0).says("only part of a root").says("0x0e75_backpack and 0x0eed_gold_coin");
}
