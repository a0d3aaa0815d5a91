//! Exporting a shard that has changed onto the root that it was exported to before.

use toml::toml;

use super::onto::onto;
use super::world::assert_has;
use super::{WORLD, folder_with, loader, shard, write_all};
use crate::support::Folder;

const REGIONS: &str = "root/data/regions/felucca.toml";
const ALCHEMY: &str = "data/crafts/alchemy.toml";

/// Exports `input`, and checks that doing so again changes nothing.
fn install(folder: &Folder, input: &str, flags: &[&str]) {
    onto(folder, input, flags).exits(0);
    onto(folder, input, flags).exits(0).says("Nothing to change");
    loader::load(&folder.path("root"));
}

fn table(folder: &Folder, path: &str) -> toml::Table {
    folder.read(path).parse().unwrap()
}

/// A root, and a copy of it in `mine`.
fn two_roots() -> Folder {
    let folder = folder_with("root", WORLD);
    write_all(&folder, "mine", WORLD);
    folder
}

/// Each recipe is given by its name, its product and its other lines.
fn craft(groups: &[(&str, &[[&str; 3]])]) -> String {
    let mut text =
        String::from("id = \"alchemy\"\nname = \"Alchemy\"\nskill = \"alchemy\"\nsound = 1\n");
    for (group, recipes) in groups {
        text += &format!("[[group]]\nname = \"{group}\"\n");
        for [name, item, more] in *recipes {
            text += &format!(
                "[[group.recipe]]\nname = \"{name}\"\nitem = \"{item}\"\nskill_min = 1\n\
                 skill_max = 2\nresources = [{{ resource = \"bottles\", amount = 1 }}]\n{more}"
            );
        }
    }
    text
}

#[test]
fn reordered_recipes_stay_in_their_group() {
    let folder = two_roots();
    let (butte, pack) = (["Butte", "butte", ""], ["Pack", "0x0e75_backpack", ""]);
    let bottle = ["Bottle", "0x0f0e_empty_bottle", ""];
    folder.write(&format!("root/{ALCHEMY}"), craft(&[("Gear", &[butte, pack])]));
    let wanted = craft(&[("Gear", &[pack, butte]), ("Glass", &[bottle])]);
    folder.write(&format!("mine/{ALCHEMY}"), &wanted);
    install(&folder, "mine", &[]);
    assert_eq!(table(&folder, &format!("root/{ALCHEMY}")), wanted.parse::<toml::Table>().unwrap());
}

#[test]
fn a_renamed_group_keeps_its_recipes_unknown_keys() {
    let folder = two_roots();
    let noted = ["Butte", "butte", "note = 1\n"];
    folder.write(&format!("root/{ALCHEMY}"), craft(&[("Gaer", &[noted])]));
    folder.write(&format!("mine/{ALCHEMY}"), craft(&[("Gear", &[["Butte", "butte", ""]])]));
    install(&folder, "mine", &["--strict"]);
    assert_eq!(folder.read(&format!("root/{ALCHEMY}")), craft(&[("Gear", &[noted])]));
}

#[test]
fn a_resized_area_keeps_its_unknown_keys() {
    let (folder, spawns) = (two_roots(), "templates/spawns/felucca/wild.toml");
    folder.edit(&format!("root/{spawns}"), "y2 = 41", "y2 = 41, den = true");
    folder.edit(&format!("mine/{spawns}"), "x1 = 30", "x1 = 25");
    install(&folder, "mine", &["--strict"]);
    let text = folder.read(&format!("root/{spawns}"));
    assert!(text.contains("{ x1 = 25, y1 = 30, x2 = 40, y2 = 41, den = true }"), "{text}");
}

#[test]
fn a_removed_entrys_comment_is_kept_once() {
    let (folder, sets) = (two_roots(), "root/data/starting_items.toml");
    let entry = "[[set.items]]\nitems = [\n  \"butte\", # for archers\n]\nnote = 1\n";
    folder.write(sets, folder.read(sets) + entry);
    folder.edit(sets, "[\"butte\", ", "[");
    folder.edit("mine/data/starting_items.toml", "[\"butte\", ", "[");
    install(&folder, "mine", &[]);
    let kept = "# for archers\n# Removed: items = [\"butte\"], note = 1\n[[set]]";
    assert!(folder.read(sets).starts_with(kept), "{}", folder.read(sets));
}

/// Gives the shard these regions: each a number, other tags, and the east edge of its area.
fn write_regions(folder: &Folder, regions: &[(u8, &str, u16)]) {
    let block = |(number, tags, x2): &(u8, &str, u16)| {
        format!("[REGION {number}]\n{{\n{tags}\nX1=300\nY1=300\nX2={x2}\nY2=399\n}}\n")
    };
    let text: String = regions.iter().map(block).collect();
    folder.write("shard/dfndata/regions/regions.dfn", text);
}

fn shard_and_root_without_regions() -> Folder {
    let folder = shard();
    write_all(&folder, "root", WORLD);
    folder.write(REGIONS, "");
    folder
}

#[test]
fn an_unnamed_region_that_shrinks_is_edited_and_not_doubled() {
    let folder = shard_and_root_without_regions();
    for x2 in [399, 379] {
        write_regions(&folder, &[(1, "GUARDED=1", x2)]);
        install(&folder, "shard", &[]);
    }
    let regions = table(&folder, REGIONS);
    assert_eq!(regions["region"].as_array().unwrap().len(), 1);
    assert_eq!(regions["region"][0]["areas"][0].as_str(), Some("(300, 300)..(380, 400)"));
}

#[test]
fn a_new_region_goes_above_those_that_it_wins_over() {
    let folder = shard_and_root_without_regions();
    write_regions(&folder, &[(3, "NAME=C", 330), (5, "NAME=E", 350)]);
    install(&folder, "shard", &[]);
    folder.write(REGIONS, format!("# Our map.\n\n{}", folder.read(REGIONS)));
    let all = ["NAME=A", "NAME=B", "NAME=C", "NAME=D", "NAME=E", "NAME=F"];
    let all: Vec<_> = (1..).zip(all).map(|(n, tag)| (n, tag, 300 + 10 * u16::from(n))).collect();
    write_regions(&folder, &all);
    install(&folder, "shard", &[]);
    let regions = table(&folder, REGIONS);
    let regions = regions["region"].as_array().unwrap();
    let names: String = regions.iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, "ABCDEF");
    assert!(folder.read(REGIONS).starts_with("# Our map.\n\n[[region]]\nname = \"A\""));
}

#[test]
fn starting_gold_needs_no_common_set_and_is_no_loss() {
    let folder = shard();
    folder.write("shard/uox.ini", "[settings]\n{\nSTARTGOLD=75\n}\n");
    write_all(&folder, "root", WORLD);
    let run = onto(&folder, "shard", &["--diff"]);
    assert!(!format!("{}{}", run.stdout, run.stderr).contains("uox3_settings"));

    folder.write("shard/dfndata/newbie/newbie.dfn", "[BESTSKILL 0]\n{\nPACKITEM=0x0f51\n}\n");
    folder.run(&["export", "shard", "--to", "moongate", "-o", "fresh"]).exits(0);
    let common = &table(&folder, "fresh/data/starting_items.toml")["set"][1];
    assert_eq!(common["common"].as_bool(), Some(true));
    assert_eq!(common["items"][0]["amount"].as_integer(), Some(75));
    onto(&folder, "shard", &["--diff"])
        .says("uox3_settings")
        .says("STARTGOLD goes with [DEFAULT ALL]");
}

#[test]
fn a_base_that_the_input_lacks_is_named_as_the_cause() {
    let folder = folder_with("root", WORLD);
    folder.write("part/dfndata/npc/mine.dfn", "[frost_wolf]\n{\nGET=wolf\nHPMAX=300\n}\n");
    onto(&folder, "part", &["--strict"]).exits(1).says("wolf: this base is missing");
}

#[test]
fn part_of_a_shard_leaves_what_it_does_not_set() {
    let folder = folder_with("root", WORLD);
    folder.write("part/dfndata/npc/a.dfn", "[wolf]\n{\nGET=base_wolf\nHPMAX=300\nMAGERY=100\n}\n");
    folder.write("part/dfndata/items/a.dfn", "[butte]\n{\nGET=base_butte\nNAME=target\n}\n");
    install(&folder, "part", &[]);
    let root = loader::load(&folder.path("root"));
    assert_has(&root, "mobile", "wolf", toml! { body = 225 strength = 50 hits = 300 }, &[]);
    assert_has(&root, "item", "butte", toml! { item_id = 4106 name = "target" }, &[]);
    let mobiles = folder.read("root/templates/mobiles/town.toml");
    assert!(mobiles.contains("Tactics = 40") && mobiles.contains("magery = 10"), "{mobiles}");
}
