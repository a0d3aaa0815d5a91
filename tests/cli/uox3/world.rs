//! Spawns, regions, recipes, races and the rest of a shard's world, and its comments.

use serde_json::{Value as Json, json};

use crate::support::Folder;

const CREATURES: (&str, &str) = ("npc/a.dfn", "[orc] { ID=0x11 } [rat] { ID=0xee }");
const GOODS: (&str, &str) =
    ("items/a.dfn", "[axe] { ID=0xf49 } [robe] { ID=0x1f03 } [ITEMLIST~4] { axe }");

/// A shard of files below `dfndata`, in which a space ends a line and `~` is a space.
fn shard(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (path, text) in files {
        folder.write(&format!("shard/dfndata/{path}"), text.replace(' ', "\n").replace('~', " "));
    }
    folder
}

/// Converts the shard, and checks that an export of the pack reads back the same.
fn converted(folder: Folder) -> Folder {
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "back"]).exits(0);
    folder.run(&["diff", "pack", "back"]).exits(0).says("No differences.");
    folder
}

fn all(folder: &Folder, kind: &str) -> Vec<Json> {
    let shown = folder.run(&["show", "pack", kind, "--json"]).exits(0).json();
    shown.as_array().unwrap().clone()
}

#[track_caller]
fn assert_has(record: &Json, fields: Json) {
    for (field, value) in fields.as_object().unwrap() {
        assert_eq!(&record[field], value, "{field} of {record}");
    }
}

#[test]
fn diff_sees_a_spawn_grow() {
    let spawn = ("spawn/s.dfn", "[REGIONSPAWN~1] { NPC=orc MAXNPCS=5 }");
    let folder = converted(shard(&[CREATURES, spawn]));
    folder.edit("shard/dfndata/spawn/s.dfn", "MAXNPCS=5", "MAXNPCS=500");
    let changes = folder.run(&["diff", "pack", "shard", "--format", "json"]).json();
    assert_eq!(changes.as_array().unwrap().len(), 1);
    assert_has(&changes[0], json!({ "kind": "spawn", "field": "max_npcs", "old": 5, "new": 500 }));
}

#[test]
fn a_spawns_get_runs_where_it_stands() {
    let spawns = "[REGIONSPAWN~1] { NPC=orc MAXNPCS=5 X1=10 Y1=20 X2=30 Y2=40 MINTIME=600 MAXTIME=480 \
                  EXCLUDEAREA=1,2,3,4 } \
                  [REGIONSPAWN~2] { MAXNPCS=9 CALL=4 INSTANCEID=7 NPC=orc GET=1 NPC=3|rat X2=35 MINTIME=1 }";
    let folder = converted(shard(&[CREATURES, ("spawn/s.dfn", spawns)]));
    let spawns = all(&folder, "spawn");
    assert_has(&spawns[0], json!({ "minutes": [480, 600] }));
    assert_has(
        &spawns[1],
        json!({
            "max_npcs": 5, "call": 4, "instance": null, "mobiles": ["rat"], "mobile_weights": [3],
            "area": [10, 20, 35, 40], "minutes": [1, 480], "exclude": [[1, 2, 3, 4]],
        }),
    );
}

#[test]
fn a_spawn_of_another_era_is_kept_and_frees_its_number() {
    let folder = converted(shard(&[
        CREATURES,
        (
            "spawn/a.dfn",
            "[REGIONSPAWN~1] { ERAS=t2a NPC=orc MAXNPCS=1 } [REGIONSPAWN~2] { ERAS=AOS CALL=6 }",
        ),
        (
            "spawn/b.dfn",
            "[REGIONSPAWN~1] { ERAS=lbr,aos NPC=rat MAXNPCS=2 } [REGIONSPAWN~3] { GET=2 }",
        ),
    ]));
    let spawns = all(&folder, "spawn");
    assert_eq!(spawns.len(), 2);
    assert_has(&spawns[0], json!({ "id": "1", "mobiles": ["rat"] }));
    assert_has(&spawns[1], json!({ "id": "3", "call": 6 }));
    let then = folder.run(&["show", "back", "spawn", "1", "--era", "t2a", "--json"]).json();
    assert_has(&then, json!({ "mobiles": ["orc"] }));
}

#[test]
fn a_regions_areas_and_goods_are_built_line_by_line() {
    let regions = "[REGION~1] { X1=1 Y1=2 X2=3 Y2=4 X2=9 Y2=8 GUARDED=2 MARK=1 TELEPORT=0 ESCORTS=1 ESCORTS=0 \
                   GOOD=3 BUYABLE=-150 NAME=Tarn SELLABLE=10 MIDILIST=2 APPEARANCE=Winter PARENTREGION=77 } \
                   [MUSICLIST~2] { MUSIC=9 } [MUSICLIST~COMBAT] { MUSIC=38 } \
                   [INSTALOG] { X1=1 Y1=1 X2=5 Y2=5 WORLD=1 INSTANCEID=0 X2=6 INSTANCEID=2 } [JAILS] { X=7 Y=8 Z=-1 }";
    let folder = converted(shard(&[("regions/r.dfn", regions)]));
    assert_has(
        &all(&folder, "region")[0],
        json!({
            "areas": [[1, 2, 3, 4], [1, 2, 9, 8]], "guarded": false, "mark": true, "teleport": false,
            "escorts": true, "goods": [{ "good": 3, "buy_percent": -15 }], "music": "2",
            "season": "winter", "parent": "1",
        }),
    );
    let zones = all(&folder, "zone");
    assert_has(&zones[0]["areas"][1], json!({ "world": 1, "instance": 2, "area": [1, 1, 6, 5] }));
    assert_has(&zones[1], json!({ "id": "jails", "spots": [[7, 8, -1]] }));
    assert_has(&all(&folder, "music_list")[1], json!({ "id": "combat", "tracks": [38] }));
}

#[test]
fn each_category_has_its_own_rule_for_duplicates() {
    let folder = converted(shard(&[
        ("regions/a.dfn", "[REGION~16] { NAME=first }"),
        ("regions/b.dfn", "[REGION~0x10] { NAME=second }"),
        (
            "create/a.dfn",
            "[ITEM~1] { NAME=first SOUND=5 } [SUBMENU~1] { ITEM=1 } [MENUENTRY~1] { NAME=a SUBMENU=1 }",
        ),
        (
            "create/b.dfn",
            "[ITEM~1] { NAME=second } [ITEM~2] { } [SUBMENU~1] { ITEM=2 } [MENUENTRY~1] { NAME=b }",
        ),
    ]));
    assert_has(&all(&folder, "region")[0], json!({ "id": "16", "name": "first" }));
    assert_has(&all(&folder, "recipe")[0], json!({ "name": "second", "sound": null }));
    assert_has(&all(&folder, "craft_menu")[0], json!({ "recipes": ["1", "2"] }));
    assert_has(&all(&folder, "craft_link")[0], json!({ "name": "b", "opens": "1" }));
}

#[test]
fn one_file_brings_the_menus_that_it_opens() {
    let folder = shard(&[
        ("create/a.dfn", "[MENUENTRY~1] { SUBMENU=2 }"),
        (
            "create/b.dfn",
            "[SUBMENU~2] { ITEM=7 } [SUBMENU~3] { ITEM=8 } [ITEM~7] { NAME=pin } [ITEM~8] { }",
        ),
    ]);
    folder.run(&["convert", "shard/dfndata/create/a.dfn", "-o", "pack"]).exits(0);
    assert_eq!(all(&folder, "craft_menu").len(), 1);
    assert_eq!(all(&folder, "recipe").iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["pin"]);
}

#[test]
fn a_recipe_is_in_the_packs_units() {
    let recipes = "[ITEM~5] { RESOURCE=metal~4~0x96 RESOURCE=0x0f8c SKILL=23~105 SPELL=21 DELAY=250 ADDITEM=axe,2 } \
                   [RESOURCE~METAL] { ID=0x1bf2 BAR=0x1bef }";
    let spells = ("spells/s.dfn", "[SPELL~10] { NAME=Cunning ENABLE=1 DELAY=0.5 }");
    let folder = converted(shard(&[GOODS, spells, ("create/c.dfn", recipes)]));
    assert_has(
        &all(&folder, "recipe")[0],
        json!({
            "makes": "axe", "amount": 2, "spell": "cunning", "delay": 2.5,
            "skills": [{ "skill": "inscription", "min": 10.5, "max": 100 }],
            "resources": [{ "resource": "metal", "amount": 4, "hue": 0x96 }, { "graphic": 0x0f8c, "amount": 1 }],
        }),
    );
    assert_has(&all(&folder, "resource")[0], json!({ "graphics": [0x1bf2, 0x1bef] }));
}

#[test]
fn a_race_copies_its_parent_over_the_tags_above() {
    let races = "[COMBAT~MODS] { MODCOUNT=4 MOD0=0 MOD1=25 MOD2=100 MOD3=200 } \
                 [RACE~0] { NAME=Human DEXCAP=90 HPMOD=5 } \
                 [RACE~1] { DEXCAP=120 MANAMOD=20 PARENTRACE=0 MAGERYG=1 RACIALAID=0 RACERELATION=0~-1 \
                 SKINMIN=2 SKINMAX=9 HUNGER=600,3 RAINAFFECT RAINSECS=30 BANEQUIPLIST=1 } \
                 [EQUIPLIST~1] { ITEMS=0x10,0x11,0x12 }";
    let folder = converted(shard(&[("race/r.dfn", races)]));
    assert_has(
        &all(&folder, "race")[1],
        json!({
            "name": "Human", "dexterity_cap": 90, "mana_percent": 20, "hits_percent": null,
            "skill_bonuses": { "magery": 2.5 }, "enemies": ["0"], "allies": [], "skin_hues": [[2, 9]],
            "hunger": { "every": 600, "loss": 3 }, "harmed_by": ["rain"],
            "weaknesses": { "rain": { "every": 30 } }, "banned_equipment": ["1"],
        }),
    );
    // The server drops the last piece of each line.
    assert_has(&all(&folder, "equip_list")[0], json!({ "graphics": [0x10, 0x11] }));
}

#[test]
fn skills_count_in_tenths_and_ores_follow_their_list() {
    let skills = "[SKILL~25] { INT=80 SKILLDELAY=-1 SKILLPOINT=105,60,30,2 } [SKILL~58] { SKILLPOINT=50,3,0 } \
                  [Tin] { MINSKILL=655 } [Lead] { MINSKILL=1 } [Iron] { } [ORE_LIST] { Iron Tin }";
    let folder = converted(shard(&[("skills/s.dfn", skills)]));
    let skills = all(&folder, "skill");
    assert_has(&skills[0], json!({ "id": "magery", "delay": null }));
    assert_has(&skills[0]["gains"][0], json!({ "from": 10.5, "on_success": 60, "gain": 0.2 }));
    assert_has(&skills[1]["gains"][0], json!({ "from": 50, "on_success": 3 }));
    let ores = all(&folder, "ore");
    assert_eq!(ores.iter().map(|ore| &ore["id"]).collect::<Vec<_>>(), ["iron", "tin"]);
    assert_has(&ores[1], json!({ "min_skill": 65.5 }));

    folder.write(
        "pack/data/ores.toml",
        folder.read("pack/data/ores.toml") + "\n[[ore]]\nid = \"zinc\"\n",
    );
    folder.run(&["export", "pack", "--to", "uox3", "-o", "back"]).exits(0);
    let exported = folder.read("back/dfndata/skills/s.dfn");
    assert!(exported.contains("Iron\nTin\nzinc\n") && exported.contains("[Lead]"), "{exported}");
}

#[test]
fn starting_items_keep_their_order() {
    let sets = "[BESTSKILL~25] { EQUIPITEM=robe,0x21 PACKITEM=listobject4,3 PACKITEM=axe,1,0 } \
                [DEFAULT~ELF~MALE] { PACKITEM=axe } [BESTSKILL~X] { PACKITEM=axe }";
    let folder = converted(shard(&[GOODS, ("newbie/n.dfn", sets)]));
    let sets = all(&folder, "starting_items");
    assert_eq!(sets.len(), 2);
    assert_has(&sets[0]["items"][0], json!({ "item": "robe", "hue": 0x21, "equip": true }));
    assert_has(&sets[0]["items"][1], json!({ "list": "item_list_4", "amount": 3 }));
    assert_has(&sets[0]["items"][2], json!({ "item": "axe", "newbie": false }));
    assert_has(&sets[1], json!({ "id": "elf_male", "race": "elf", "gender": "male" }));
    assert!(folder.read("back/dfndata/newbie/n.dfn").contains("[BESTSKILL X]"));
}

#[test]
fn a_location_is_named_by_its_comment() {
    let places = "[LOCATION~3] { //~Ford LOCATION=10,20,-5,1 } [LOCATION~0] { X=1 }";
    let folder = converted(shard(&[
        ("location/l.dfn", places),
        ("maps/m.dfn", "[MAP~0] { MAP=a.mul X=80 Y=64 }"),
    ]));
    let places = all(&folder, "location");
    assert_eq!(places.len(), 1);
    assert_has(&places[0], json!({ "name": "Ford", "location": [10, 20, -5], "world": 1 }));
    assert_has(&all(&folder, "map")[0], json!({ "width": 80, "height": 64 }));
}

#[test]
fn script_associations_become_records() {
    let folder = shard(&[("items/a.dfn", "[axe] { ID=0xf49 SCRIPT=7 TYPE=216 }")]);
    let files = "[MAGIC_SCRIPTS]\n{\n7=hidden.js\n600=clumsy.js\n}\n[SCRIPT_LIST]\n{\n7=old.js\n7=axe.js\n}\n";
    folder.write("shard/js/jse_fileassociations.scp", files);
    folder.write(
        "shard/js/jse_objectassociations.scp",
        "[ENVOKE]\n{\n0x0f49=600\n0x0f49=7\n0x0f49=99\n}\n",
    );
    folder.write("shard/js/jse_typeassociations.scp", "[ENVOKE]\n{\n216=7\n}\n");
    let folder = converted(folder);
    let scripts = all(&folder, "server_script");
    assert_has(
        &scripts[0],
        json!({ "id": "7", "path": "axe.js", "graphics": [0xf49], "item_types": [216] }),
    );
    assert_has(&scripts[1], json!({ "id": "600", "role": "magic", "graphics": [] }));
    let axe = folder.run(&["show", "pack", "item", "axe", "--json"]).json();
    assert_has(&axe, json!({ "scripts": [7], "item_type": 216 }));
}

#[test]
fn records_written_by_hand_are_given_free_numbers() {
    let spawn = ("spawn/s.dfn", "[REGIONSPAWN~1000] { NPC=orc MAXNPCS=5 }");
    let folder = converted(shard(&[CREATURES, spawn, ("race/r.dfn", "[RACE~0] { NAME=Human }")]));
    let more = "[[spawn]]\nid = \"cellar\"\nbase_id = \"1000\"\nmobiles = [\"rat\"]\n\n\
                [[race]]\nid = \"gnome\"\nenemies = [\"0\"]\n";
    folder.write("pack/data/more.toml", more);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "back"]).exits(0);
    let shown = |kind, id| folder.run(&["show", "back", kind, id, "--json"]).exits(0).json();
    assert_has(&shown("spawn", "1001"), json!({ "mobiles": ["rat"], "max_npcs": 5 }));
    assert_has(&shown("race", "1"), json!({ "enemies": ["0"] }));
}

#[test]
fn comments_go_with_their_record_or_field() {
    let npcs = "//~The~boss. [orc] { ID=0x11 HPMAX=50~//~DO~NOT~raise~HP //~For~show. MAGERY=100 SCRIPT=9~//~Roars. SCRIPT=3 \
                MOOD=grim~//~ours~//~spellwright:~allow(unknown-tag) } \
                [NPCLIST~den] { orc //~Twice. 2|orc }";
    let regions =
        "[REGION~1] { MARK=0~//~Not~yet. X1=1 Y1=1 X2=2 Y2=2 //~The~docks. X1=5 Y1=5 X2=6 Y2=6 }";
    let folder = converted(shard(&[("npc/a.dfn", npcs), ("regions/r.dfn", regions)]));
    let below = |file: &str, comment: &str| {
        let text = folder.read(&format!("pack/{file}"));
        let rest = text.split_once(&format!("# {comment}\n")).unwrap_or_else(|| panic!("{text}")).1;
        rest.lines().next().unwrap().trim().to_owned()
    };
    let mobiles = "templates/mobiles/a.toml";
    assert_eq!(below(mobiles, "The boss."), "[[mobile]]");
    assert_eq!(below(mobiles, "DO NOT raise HP"), "hits = 50");
    assert!(below(mobiles, "For show.").contains("magery"));
    assert_eq!(below(mobiles, "Roars."), "9,");
    assert!(below(mobiles, "ours").contains("MOOD"));
    assert!(below("templates/npc_lists/a.toml", "Twice.").contains("weight = 2"));
    assert_eq!(below("data/regions/r.toml", "The docks."), "[5, 5, 6, 6],");
    assert_eq!(below("data/regions/r.toml", "MARK=0: Not yet."), "[[region]]");
}
