//! An export of a shard, or of a part of one, changes nothing without saying so.

use serde_json::json;

use crate::support::{Folder, files_in};

const LICH: &str = "[lich]\n{\nNAME=a lich\nID=0x18\nSTR=100\n}\n[shade]\n{\nID=0x1a\n}\n";
const BOSS: &str = "[boss]\n{\nGET=lich\nNAME=boss\n}\n";

/// Exports `shard` to `direct`, and by way of a pack to `packed`. Both must be the same.
fn export_both_ways(folder: &Folder, shard: &str) {
    folder.run(&["export", shard, "--to", "uox3", "-o", "direct"]).exits(0);
    folder.run(&["convert", shard, "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "packed"]).exits(0);
    assert_eq!(files_in(&folder.path("direct/dfndata")), files_in(&folder.path("packed/dfndata")));
}

#[test]
fn a_part_of_a_shard_is_exported_to_its_own_files_only() {
    for part in ["shard/dfndata/npc/custom", "shard/dfndata/npc/custom/boss.dfn"] {
        let folder = Folder::with(&[
            ("shard/dfndata/npc/undead.dfn", LICH),
            ("shard/dfndata/npc/custom/boss.dfn", BOSS),
        ]);
        export_both_ways(&folder, part);
        let files: Vec<_> = files_in(&folder.path("packed/dfndata")).into_keys().collect();
        assert_eq!(files, ["npc/custom/boss.dfn"]);
        assert_eq!(folder.read("packed/dfndata/npc/custom/boss.dfn"), format!("{BOSS}\nEOF\n"));
        assert!(folder.read("packed/report.md").contains("lich"));

        // A new record must not take the name of a file that is only referred to.
        folder.edit(
            "pack/templates/mobiles/undead.toml",
            "source_file",
            "[[mobile]]\nid = \"imp\"\n#",
        );
        folder.edit(
            "pack/templates/mobiles/undead.toml",
            "id = \"lich\"",
            "id = \"lich\"\nsource_file = \"../dfndata/npc/undead.dfn\"",
        );
        folder.run(&["export", "pack", "--to", "uox3", "-o", "added"]).exits(0);
        assert!(!folder.path("added/dfndata/npc/undead.dfn").exists());
        assert!(folder.read("added/dfndata/npc/undead_new.dfn").contains("[imp]"));
    }
}

#[test]
fn a_custom_folder_laid_over_a_newer_release_reverts_nothing() {
    let folder = Folder::with(&[
        ("new/dfndata/npc/undead.dfn", &LICH.replace("STR=100", "STR=200")),
        ("old/dfndata/npc/undead.dfn", LICH),
        ("old/dfndata/npc/custom/boss.dfn", BOSS),
    ]);
    folder.run(&["convert", "new", "old/dfndata/npc/custom", "-o", "pack"]).exits(0);
    for id in ["lich", "boss"] {
        let mobile = folder.run(&["show", "pack", "mobile", id, "--json"]).exits(0).json();
        assert_eq!(mobile["strength"], json!([200, 200]), "{id}");
    }
}

#[test]
fn the_gets_of_other_eras_mean_the_same_after_an_export() {
    let blocks = [
        "[new] { ID=0x2258 WEIGHT=300 COLOR=3 }",
        "[old] { ID=0x0001 WEIGHT=200 }",
        "[below] { ID=0x14ef GETAOS=new }",
        "[between] { WEIGHT=100 COLOR=1 GETAOS=new ID=0x14ef COLOR=2 }",
        "[before_a_get] { GETAOS=new GET=old }",
        "[apart] { GETAOS=new WEIGHT=100 GETLBR=old COLOR=1 GETTOL=new }",
        "[together] { ID=0x14ef GETAOS=new GETLBR=old COLOR=1 }",
    ];
    let folder =
        Folder::with(&[("shard/dfndata/items/a.dfn", &blocks.join(" ").replace(' ', "\n"))]);
    export_both_ways(&folder, "shard");
    assert!(folder.read("packed/dfndata/items/a.dfn").contains("ID=0x14ef\nGETAOS=new\n}"));
    for era in ["lbr", "aos", "tol"] {
        let diff = folder.run(&["diff", "shard", "packed", "--era", era, "--format", "json"]);
        assert_eq!(diff.json(), json!([]), "{era}");
    }
}

#[test]
fn a_block_that_loses_to_another_files_is_still_exported() {
    let mine = "[lich]\n{\nNAME=my lich\nSTR=010\n}\n";
    let folder =
        Folder::with(&[("shard/dfndata/npc/a.dfn", LICH), ("shard/dfndata/npc/b.dfn", mine)]);
    export_both_ways(&folder, "shard");
    assert_eq!(folder.read("packed/dfndata/npc/b.dfn"), format!("{mine}\nEOF\n"));
    assert!(folder.read("packed/report.md").contains("0 values left out or changed"));

    folder.edit("pack/templates/mobiles/a.toml", "id = \"lich\"", "id = \"ghost\"");
    folder.run(&["export", "pack", "--to", "uox3", "-o", "renamed"]).exits(0).says("shadowed");
}

#[test]
fn of_two_ids_that_differ_in_case_the_lower_keeps_its_header() {
    let cats = "[[mobile]]\nid = 'Cat'\nbody = 0xEE\n[[mobile]]\nid = 'cat'\nbody = 0xC9\n";
    let folder = Folder::with(&[("pack/pack.toml", "format = 2"), ("pack/data/cats.toml", cats)]);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "shard"]).exits(0);
    folder.run(&["show", "shard", "mobile", "cat"]).exits(0).says("0x00C9");
}

#[test]
fn a_file_keeps_its_encoding_or_the_export_says_why_not() {
    let (folder, file) = (Folder::new(), "dfndata/npc/imps.dfn");
    let latin = b"[imp]\n{\nNAME=a na\xEFve imp\nID=0x004a\n}\n\nEOF\n";
    folder.write(&format!("shard/{file}"), latin);
    export_both_ways(&folder, "shard");
    assert_eq!(files_in(&folder.path("packed"))[file], latin);

    folder.edit("pack/templates/mobiles/imps.toml", "naïve", "злой");
    folder
        .run(&["export", "pack", "--to", "uox3", "-o", "edited"])
        .exits(0)
        .says("source_encoding");
    assert!(folder.read(&format!("edited/{file}")).contains("a злой imp"));
    assert!(folder.read("edited/report.md").contains("windows-1252"));
}
