//! `export --onto` edits a server's own files, and changes no more than it must.

mod corpus;
mod properties;

use std::collections::BTreeMap;

use serde_json::json;
use similar::{ChangeTag, TextDiff};

use super::sample;
use crate::support::{Folder, Run, files_in};

const IMPS: &str = "shard/dfndata/npc/imps.dfn";
const PATCH: &str = "patch/patch.toml";

/// A shard with these NPCs, three items and a list of hues.
fn shard(npcs: &str) -> Folder {
    Folder::with(&[
        (IMPS, npcs),
        (
            "shard/dfndata/items/gear.dfn",
            "[hat]\n{\nID=1\n}\n[cape]\n{\nID=2\n}\n[boots]\n{\nID=3\n}\n",
        ),
    ])
}

/// Makes `pack` of the shard with a patch laid over it.
fn patch(folder: &Folder, text: &str) {
    folder.write(PATCH, text);
    folder.run(&["convert", "shard", "patch", "-o", "pack"]).exits(0);
}

fn export(folder: &Folder, options: &[&str]) -> Run {
    folder.run(&[&["export", "pack", "--to", "uox3", "--onto", "shard"], options].concat())
}

/// The NPC file after a patch to `imp` has gone onto it, with no loss and nothing left to do.
#[track_caller]
fn edited(npcs: &str, fields: &str) -> String {
    let folder = shard(npcs);
    patch(&folder, &format!("[[mobile]]\nid = \"imp\"\n{fields}\n"));
    export(&folder, &["--strict"]).exits(0);
    export(&folder, &["--strict"]).exits(0).says("Nothing to change");
    folder.read(IMPS)
}

/// The lines that differ between two sets of files, each after a `-` or a `+`.
fn changed_lines(old: &BTreeMap<String, Vec<u8>>, new: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let mut lines = Vec::new();
    for (path, bytes) in new.iter().filter(|(path, bytes)| old.get(*path) != Some(bytes)) {
        let old = String::from_utf8_lossy(old.get(path).map_or(&[], Vec::as_slice)).into_owned();
        let new = String::from_utf8_lossy(bytes).into_owned();
        let diff = TextDiff::from_lines(&old, &new);
        let changes = diff.iter_all_changes().filter(|it| it.tag() != ChangeTag::Equal);
        lines.extend(changes.map(|it| format!("{}{}", it.tag(), it.value().trim_end())));
    }
    lines
}

#[test]
fn an_unedited_pack_changes_nothing_and_brings_no_presets() {
    let folder = sample();
    let before = files_in(&folder.path("shard"));
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    export(&folder, &["--prune", "--strict"]).exits(0).says("Nothing to change");
    assert_eq!(files_in(&folder.path("shard")), before);
}

#[test]
fn a_changed_field_changes_only_the_value_on_the_line_that_counts() {
    let before =
        "// Imps\r\n[Imp] // small\r\n{\r\n  st=1\r\n  Dex=9\r\n  strength = 5 // weak\r\n}\r\n";
    assert_eq!(edited(before, "strength = \"7..9\""), before.replace("= 5", "= 7 9"));
}

#[test]
fn a_new_line_goes_where_the_server_honours_it() {
    let base = "[base]\n{\nID=1\nSTR=5\nFAME=1\n}\n";
    let imp = |lines: &str| format!("{base}[imp]\n{{\n{}\n}}\n", lines.replace(' ', "\n"));
    let cases = [
        ("FAME=3 GET=base DEX=2", "fame = 8", "FAME=3 GET=base DEX=2 FAME=8"),
        ("GET=base HP=3 DEX=2", "strength = 8", "GET=base STR=8 HP=3 DEX=2"),
        ("GET=base GETAOS=base", "fame = 8", "GET=base GETAOS=base FAME=8"),
        ("GET=base", "gold = 8", "GET=base BACKPACK GOLD=8"),
        ("ID=1 DEX=2", "base_id = \"base\"", "GET=base ID=1 DEX=2"),
        ("ID=1 LODAMAGE=1 HIDAMAGE=2", "damage = 8", "ID=1 LODAMAGE=1 HIDAMAGE=2 DAMAGE=8"),
        ("ID=1 STR=1 DEX=2 STR=3", "unset = [\"strength\"]", "ID=1 DEX=2"),
        (
            "EQUIPITEM=hat EQUIPITEM=boots COLOR=5 ID=1",
            "equipment = [{ items = \"hat\", hue = 2 }, { items = \"cape\" }, { items = \"boots\", hue = 5 }]",
            "EQUIPITEM=hat COLOR=0x0002 EQUIPITEM=cape EQUIPITEM=boots COLOR=5 ID=1",
        ),
    ];
    for (before, fields, after) in cases {
        assert_eq!(edited(&imp(before), fields), imp(after), "{fields}");
    }
}

#[test]
fn patched_gold_is_the_total() {
    let shard =
        |lines: &str| format!("[base]\n{{\nID=1\nBACKPACK\nGOLD=100\n}}\n[imp]\n{{\n{lines}\n}}\n");
    assert_eq!(edited(&shard("GET=base\nGOLD=50"), "gold = 300"), shard("GET=base\nGOLD=200"));
    assert_eq!(
        edited(&shard("GET=base\nGOLD=5\nGOLD=7"), "gold = 300"),
        shard("GET=base\nGOLD=200")
    );
    // No line takes gold away, so the base's lines stand in for its GET.
    let poorer = edited(&shard("GET=base\nGOLD=50"), "gold = 30");
    assert_eq!(poorer, shard("BACKPACK\nGOLD=30\nID=0x0001"));
}

#[test]
fn a_total_below_what_an_era_brings_is_a_loss() {
    let folder = shard("[base]\n{\nID=1\nBACKPACK\nGOLD=100\n}\n[imp]\n{\nGETLBR=base\n}\n");
    patch(&folder, "[[mobile]]\nid = \"imp\"\ngold = 30\n");
    let before = folder.read(IMPS);
    export(&folder, &["--strict"]).exits(1).says("mobile `imp`").says("Nothing was written");
    assert_eq!(folder.read(IMPS), before);
}

#[test]
fn a_new_record_goes_at_the_end_of_its_file_or_in_a_new_one() {
    let imp = "[imp]\r\n{\r\nID=1\r\n}\r\n";
    let folder = shard(&format!("{imp}\r\nEOF\r\n"));
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    let file = "pack/templates/mobiles/imps.toml";
    folder.write(
        file,
        folder.read(file) + "\n# Bigger\n[[mobile]]\nid = \"big\"\nbase_id = \"imp\"\n",
    );
    folder.write(
        "pack/templates/mobiles/own/boss.toml",
        "[[mobile]]\nid = \"boss\"\nbase_id = \"big\"\n",
    );
    export(&folder, &["--strict"]).exits(0).says("Changed 2 files");
    assert_eq!(
        folder.read(IMPS),
        format!("{imp}\r\n// Bigger\r\n[big]\r\n{{\r\nGET=imp\r\n}}\r\n\r\nEOF\r\n")
    );
    assert_eq!(folder.read("shard/dfndata/npc/own/boss.dfn"), "[boss]\n{\nGET=big\n}\n\nEOF\n");
    export(&folder, &["--strict", "--prune"]).exits(0).says("Nothing to change");
}

#[test]
fn a_record_that_was_given_a_number_keeps_it() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    let (file, theirs) = ("shard/dfndata/carve/carve.dfn", "[CARVE 1000]\n{\nADDITEM=hat\n}\n");
    patch(&folder, "[[carve]]\nid = \"hides\"\nitems = [{ id = \"cape\" }]\n");
    folder.write(file, theirs);
    export(&folder, &["--strict"]).exits(0).says("Kept 1 record");
    patch(&folder, "[[carve]]\nid = \"hides\"\nitems = [{ id = \"boots\" }]\n");
    export(&folder, &["--strict"]).exits(0);
    let all = files_in(&folder.path("shard/dfndata/carve")).into_values().flatten().collect();
    let all = String::from_utf8(all).unwrap();
    assert!(all.contains(theirs) && !all.contains("cape"), "{all}");
    assert!(all.contains("[CARVE 1001] // pack id: hides\n{\nADDITEM=boots\n}"), "{all}");
}

#[test]
fn only_prune_removes_a_record_and_diff_writes_nothing() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    let both = "[rat]\n{\nID=2\n}\n\n[imp]\n{\nID=1\n}\n";
    folder.write(IMPS, both);
    export(&folder, &[]).exits(0).says("Kept 1 record");
    export(&folder, &["--prune", "--diff"]).exits(0).says("-[rat]\n").says("mobile `rat`");
    assert_eq!(folder.read(IMPS), both);

    // A record that an error kept out of the pack must not count as removed.
    folder.write("pack/templates/mobiles/bad.toml", "[[mobile]]\nid = \"rat\"\nbase_id = \"no\"\n");
    export(&folder, &["--prune"]).exits(1);
    assert_eq!(folder.read(IMPS), both);
    folder.write("pack/templates/mobiles/bad.toml", "");
    export(&folder, &["--prune"]).exits(0).says("Removed 1 record");
    assert_eq!(folder.read(IMPS), "[imp]\n{\nID=1\n}\n");
}

#[test]
fn a_new_file_has_the_encoding_that_its_records_had() {
    let (folder, file) = (shard("[imp]\n{\nID=1\n}\n"), "dfndata/npc/liches.dfn");
    let latin = b"[lich]\n{\nNAME=a na\xEFve lich\nID=0x0018\n}\n\nEOF\n";
    folder.write(&format!("mine/{file}"), latin);
    folder.run(&["convert", "mine", "-o", "pack"]).exits(0);
    export(&folder, &["--diff"]).exits(0).says("+NAME=a naïve lich");
    export(&folder, &["--strict"]).exits(0);
    assert_eq!(files_in(&folder.path("shard"))[file], latin);
}

#[test]
fn a_file_keeps_its_encoding_or_nothing_is_written() {
    let folder = shard("");
    folder.write(IMPS, b"[imp]\n{\nID=1\nNAME=a na\xEFve imp\n}\n");
    let before = files_in(&folder.path("shard"));
    let renamed = |name: &str| {
        format!(
            "[[item]]\nid = \"hat\"\nname = \"cap\"\n[[mobile]]\nid = \"imp\"\nname = \"{name}\"\n"
        )
    };
    patch(&folder, &renamed("小鬼"));
    export(&folder, &[])
        .exits(2)
        .says("imps.dfn")
        .says("windows-1252")
        .says("`小` in mobile `imp`");
    patch(&folder, &renamed(&"long ".repeat(500)));
    export(&folder, &[]).exits(2).says("mobile `imp` has a line so long");
    assert_eq!(files_in(&folder.path("shard")), before);
    patch(&folder, &renamed("un diablotin rusé"));
    export(&folder, &[]).exits(0);
    let bytes = std::fs::read(folder.path(IMPS)).unwrap();
    assert_eq!(bytes, b"[imp]\n{\nID=1\nNAME=un diablotin rus\xE9\n}\n");
}

#[test]
fn a_read_only_file_stops_every_change() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    patch(&folder, "[[item]]\nid = \"hat\"\nname = \"cap\"\n[[mobile]]\nid = \"imp\"\nfame = 5\n");
    let before = files_in(&folder.path("shard"));
    let mut permissions = folder.path(IMPS).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path(IMPS), permissions).unwrap();
    export(&folder, &[]).exits(2).says("imps.dfn");
    assert_eq!(files_in(&folder.path("shard")), before);
}

#[test]
fn values_follow_the_conventions_of_the_target_release() {
    let spell = |delay| format!("[SPELL 1]\n{{\nENABLE=1\nDELAY={delay}\n}}\n");
    let file = "shard/dfndata/spells/spells.dfn";
    let folder = shard("[imp]\n{\nID=1\n}\n");
    folder.write(file, spell("10"));
    patch(
        &folder,
        "[[spell]]\nkey = \"clumsy\"\ncast_delay = 1.5\n[[mobile]]\nid = \"imp\"\nluck = 5\n",
    );
    export(&folder, &[]).exits(0).says("luck");
    assert_eq!([folder.read(file), folder.read(IMPS)], [spell("15"), "[imp]\n{\nID=1\n}\n".into()]);
    folder.write(file, spell("0.75"));
    export(&folder, &[]).exits(0);
    assert_eq!(
        [folder.read(file), folder.read(IMPS)],
        [spell("1.5"), "[imp]\n{\nID=1\nLUCK=5\n}\n".into()]
    );
}

#[test]
fn a_unit_that_was_given_to_convert_holds_for_the_same_files() {
    let folder = Folder::with(&[("shard/dfndata/spells/a.dfn", "[SPELL 1]\n{\nDELAY=6\n}\n")]);
    folder.run(&["convert", "shard", "-o", "pack", "--delay-unit", "seconds"]).exits(0);
    export(&folder, &[]).exits(0).says("Nothing to change");
}

#[test]
fn a_preset_record_is_written_once_an_edit_needs_it() {
    let folder = sample();
    patch(&folder, "[[mobile]]\nid = \"kiln_imp\"\nbase_id = \"bladespirit_summon\"\n");
    let before = files_in(&folder.path("shard"));
    export(&folder, &[]).exits(0);
    let mut headers = changed_lines(&before, &files_in(&folder.path("shard")));
    headers.retain(|line| line.starts_with("+["));
    headers.sort();
    assert_eq!(headers, ["+[bladespirit_summon]", "+[kiln_imp]"]);
}

#[test]
fn the_target_must_be_a_whole_shard() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    folder.write("empty/notes.txt", "");
    for (target, why) in
        [("shard/dfndata/npc", "only a part"), ("empty", "no UOX3"), ("nowhere", "use -o")]
    {
        folder.run(&["export", "shard", "--to", "uox3", "--onto", target]).exits(2).says(why);
    }
}

#[test]
fn strict_writes_no_new_folder_that_would_lose_something() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    patch(&folder, "[[mobile]]\nid = \"imp\"\nkarma = \"1..9\"\n");
    for target in ["uox3", "moongate"] {
        folder
            .write("pack/data/tables/a.toml", "[[table]]\nid = \"a\"\ngrid = [[\"x\"], [\"1\"]]\n");
        folder
            .run(&["export", "pack", "--to", target, "-o", "new", "--strict"])
            .exits(1)
            .says("--strict");
        assert!(!folder.path("new").exists());
    }
}

#[test]
fn a_fresh_export_keeps_comments_and_the_order_that_matters() {
    let imp = "// Small\n[imp]\n{\nID=0x0001\nDEX=4\nEQUIPITEM=hat\nINT=3\n// Stolen\nEQUIPITEM=cape\nCOLOR=0x0002\n\
               // With its gear on\nSTR=5\nHP=2\n}\n";
    let folder = shard(imp);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "new", "--strict"]).exits(0);
    assert_eq!(folder.read("new/dfndata/npc/imps.dfn"), format!("{imp}\nEOF\n"));
    assert_eq!(folder.run(&["diff", "shard", "new", "--format", "json"]).json(), json!([]));
}

/// Windows cannot hold the source.
#[test]
#[cfg(not(windows))]
fn a_fresh_export_gives_no_file_the_name_of_a_windows_device() {
    let folder = Folder::with(&[("shard/dfndata/npc/aux.dfn", "[rat]\n{\nID=2\n}\n")]);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "new", "--strict"]).exits(0);
    assert!(folder.read("new/dfndata/npc/aux_.dfn").contains("[rat]"));
    assert_eq!(folder.run(&["diff", "shard", "new", "--format", "json"]).json(), json!([]));
}

#[test]
fn scripts_are_registered_in_the_servers_own_list() {
    let (folder, list) = (shard("[imp]\n{\nID=1\n}\n"), "shard/js/jse_fileassociations.scp");
    let with = |lines| format!("[SCRIPT_LIST]\n{{\n{lines}}}\n");
    folder.write(list, with("9=b.js // ours\n"));
    let script = |id, path| format!("[[server_script]]\nid = \"{id}\"\npath = \"{path}\"\n");
    patch(&folder, &(script(9, "c.js") + &script(5, "a.js")));
    folder.write(list, with("7=new.js\n9=b.js // ours\n"));
    export(&folder, &["--strict"]).exits(0).says("Kept 1 record");
    assert_eq!(folder.read(list), with("7=new.js\n9=c.js // ours\n5=a.js\n"));
    export(&folder, &["--strict", "--prune"]).exits(0);
    assert_eq!(folder.read(list), with("9=c.js // ours\n5=a.js\n"));
}

#[test]
fn a_location_is_renamed_in_its_comment() {
    let (folder, file) = (shard("[imp]\n{\nID=1\n}\n"), "shard/dfndata/location/location.dfn");
    let location = |name| format!("[LOCATION 1]\n{{\n//{name}\nX=1\nY=2\nZ=0\nWORLD=0\n}}\n");
    folder.write(file, location("Well"));
    patch(&folder, "[[location]]\nid = \"1\"\nname = \"Old well\"\n");
    export(&folder, &["--strict"]).exits(0);
    assert_eq!(folder.read(file), location("Old well"));
}

#[test]
fn the_era_and_settings_of_a_shard_are_no_loss() {
    let folder = sample();
    folder.run(&["convert", "shard", "--era", "aos", "-o", "pack"]).exits(0);
    export(&folder, &["--strict"]).exits(0).says("Nothing to change");
}

#[test]
fn a_record_cannot_take_the_number_of_another() {
    let (folder, file) = (shard("[imp]\n{\nID=1\n}\n"), "shard/dfndata/newbie/newbie.dfn");
    let kits = "[BESTSKILL 0]\n{\nPACKITEM=hat\n}\n[BESTSKILL 1]\n{\nPACKITEM=cape\n}\n";
    folder.write(file, kits);
    patch(&folder, "[[starting_items]]\nid = \"alchemy\"\nskill = \"anatomy\"\n");
    export(&folder, &["--prune"]).exits(0).says("starting_items `alchemy`");
    assert_eq!(folder.read(file), kits);
}

#[test]
fn a_line_that_states_a_default_takes_the_new_value() {
    let folder = shard("[imp]\n{\nID=1\n}\n");
    let (spells, regions) = ("shard/dfndata/spells/a.dfn", "shard/dfndata/regions/a.dfn");
    let spell = |garlic| format!("[SPELL 1]\n{{\nENABLE=1\nGARLIC={garlic}\nMOSS=1\nMANA=4\n}}\n");
    let region = |guarded| format!("[REGION 255]\n{{\nGUARDED={guarded}\nNAME=Wild\n}}\n");
    folder.write(spells, spell(0));
    folder.write("shard/dfndata/spells/b.dfn", "[SPELL 2]\n{\nGARLIC=1\n}\n");
    folder.write(regions, region(0));
    patch(
        &folder,
        "[[region]]\nid = '255'\nguarded = true\n[[spell]]\nkey = 'clumsy'\n\
         reagents = [{ template = 'garlic', amount = 2 }, { template = 'blood_moss' }]\n",
    );
    export(&folder, &["--strict"]).exits(0);
    assert_eq!([folder.read(spells), folder.read(regions)], [spell(2), region(1)]);
}

#[test]
fn prune_minds_what_other_eras_still_use() {
    let imp = "[imp]\n{\nID=1\n}\n";
    let folder = shard(imp);
    folder.write("shard/dfndata/spawn/a.dfn", "[REGIONSPAWN 1]\n{\nERAS=aos\nNPC=rat\n}\n");
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.write(IMPS, format!("[rat]\n{{\nID=2\n}}\n{imp}"));
    export(&folder, &["--prune", "--strict"]).exits(1).says("`NPC=rat` names `rat`");

    let heir = "[imp]\n{\nGETAOS=imp_aos\nID=1\n}\n";
    let folder = shard(heir);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    let both = format!("[imp_aos]\n{{\nSTR=9\n}}\n{heir}");
    folder.write(IMPS, &both);
    export(&folder, &["--prune"]).exits(2).says("in [imp], `GETAOS=imp_aos`");
    assert_eq!(folder.read(IMPS), both);
}

#[test]
fn an_override_in_another_file_goes_into_the_block_that_it_overrode() {
    let imp = |fame| format!("[imp]\n{{\nID=1\nFAME={fame}\n}}\n");
    let with_override = |file: &str| {
        let folder = shard(&imp(1));
        folder.write(file, imp(9));
        folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
        std::fs::remove_file(folder.path(file)).unwrap();
        folder
    };
    let winning = with_override("shard/dfndata/npc/custom.dfn");
    export(&winning, &["--strict", "--prune"]).exits(0);
    assert_eq!(winning.read(IMPS), imp(9));
    let losing = with_override("shard/dfndata/npc/ours.dfn");
    export(&losing, &["--strict"]).exits(1).says("[imp] of npc/ours.dfn is not written");
}

#[test]
fn a_weight_or_amount_of_one_is_no_loss() {
    let (folder, file) = (shard("[imp]\n{\nID=1\n}\n"), "shard/dfndata/items/loot.dfn");
    folder.write(file, "[LOOTLIST gear]\n{\n3|hat,2\n}\n");
    patch(
        &folder,
        "[[loot]]\nid = 'gear'\nentries = [{ weight = 1, item_id = 'hat', amount = 1 }]",
    );
    export(&folder, &["--strict"]).exits(0);
    assert_eq!(folder.read(file), "[LOOTLIST gear]\n{\n1|hat,1\n}\n");
}
