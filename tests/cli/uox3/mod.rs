//! Reading a UOX3 shard as its server does, and writing it back.

mod casting;
mod companions;
mod corpus;
mod export;
mod observed_items;
mod onto;
mod syntax;
mod world;
mod world_corpus;

use serde_json::{Value as Json, json};

use crate::support::{Folder, files_in, repository};

const SPELLS: &str = "shard/dfndata/spells/spells.dfn";

fn sample() -> Folder {
    let folder = Folder::new();
    folder.copy_in(&repository("fixtures/uox3"), "shard");
    folder
}

fn npc(text: &str, options: &[&str]) -> Json {
    let folder = Folder::with(&[("dfndata/npc/a.dfn", &text.replace(' ', "\n").replace('~', " "))]);
    folder.run(&[&["show", ".", "mobile", "it", "--json"], options].concat()).exits(0).json()
}

#[test]
fn get_applies_where_it_stands() {
    let it = npc("[base] { STR=10 DEX=20 } [it] { STR=99 GET=base DEX=30 }", &[]);
    assert_eq!([&it["strength"], &it["dexterity"]], [&json!([10, 10]), &json!([30, 30])]);
}

#[test]
fn several_targets_are_variants_and_an_era_is_matched_exactly() {
    assert_eq!(
        npc("[a] { STR=1 } [b] { STR=2 } [it] { GET=a~b }", &[])["variants"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let eras = "[old] { STR=1 } [new] { STR=2 } [it] { GETLBR=old GETTOL=new }";
    let strength = |era| npc(eras, &["--era", era])["strength"][0].as_i64();
    assert_eq!(["lbr", "tol", "hs"].map(strength), [Some(1), Some(2), None]);
}

#[test]
fn numbers_are_read_as_the_server_reads_them() {
    let it = npc(
        "[it] { STR=5 } [it] { STR=010 FAME=40000 MAGERY=999 TACTICS=2000~1000 }",
        &["--uox3-version", "0.99.7"],
    );
    assert_eq!([&it["strength"], &it["fame"]], [&json!([8, 8]), &json!([-25536, -25536])]);
    assert_eq!(it["skills"], json!({ "magery": [99.9, 99.9], "tactics": [100, 200] }));
    assert_eq!(npc("[it] { STR=010 }", &["--uox3-version", "0.99.3"])["strength"], json!([10, 10]));
}

#[test]
fn an_unknown_tag_is_kept() {
    assert_eq!(npc("[it] { STR=5 MOOD=grim }", &[])["legacy"]["MOOD"], "grim");
}

#[test]
fn a_shards_own_mana_is_what_a_cast_costs() {
    let folder = sample();
    folder.edit(
        SPELLS,
        "NAME=Magic Arrow\nENABLE=1\nCIRCLE=1\nMANA=4",
        "NAME=Magic Arrow\nENABLE=1\nCIRCLE=1\nMANA=17",
    );
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder
        .run(&["cast", "pack", "magic_arrow", "--target", "lich", "--seed", "1"])
        .exits(0)
        .says("pays 17 mana");
    folder
        .run(&["cast", "shard", "magic_arrow", "--numbers", "classic"])
        .exits(0)
        .says("pays 4 mana");
}

#[test]
fn a_shard_may_have_fewer_spells_or_more() {
    let own = "[SPELL 5]\n{\nENABLE=1\nMANA=4\nDELAY=0.5\nFLAGS=0x1C9\nBASEDMG=8\n}\n[SPELL 66]\n{\nNAME=Frost Nova\nENABLE=1\nMANA=30\n}\n";
    let folder = Folder::with(&[("spells.dfn", own)]);
    let spells = folder.run(&["show", "spells.dfn", "spell", "--json"]).exits(0).json();
    assert_eq!(
        spells.as_array().unwrap().iter().map(|it| &it["key"]).collect::<Vec<_>>(),
        ["magic_arrow", "frost_nova"]
    );
    folder.run(&["cast", "spells.dfn", "frost_nova"]).exits(0).says("no effect yet");
}

#[test]
fn however_the_files_are_saved_the_records_are_the_same() {
    let clean = sample();
    clean.edit("shard/dfndata/npc/undead.dfn", "the Kiln King", "le Roi brûlé du four à chaux");
    let utf16 = |text: &str| {
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Saving<'_>; 4] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").into(),
        &utf16,
        &|text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for save in ways {
        for (path, bytes) in files_in(&clean.path("shard")) {
            clean.write(
                &format!("My Shard/{}", path.to_uppercase()),
                save(&String::from_utf8(bytes).unwrap()),
            );
        }
        assert_eq!(
            clean.run(&["diff", "shard", "My Shard", "--format", "json"]).exits(0).json(),
            json!([])
        );
    }
}

#[test]
fn a_broken_block_costs_only_itself() {
    let folder = sample();
    folder.edit(SPELLS, "MANA=4", "MANA=four");
    folder.run(&["convert", "shard", "-o", "pack"]).says("spells.dfn:8");
    folder.run(&["check", "pack"]).exits(0);
    folder.run(&["cast", "pack", "fireball"]).exits(0).says("success");
}

#[test]
fn an_export_reads_back_the_same_with_its_edits() {
    let folder = sample();
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    edit_and_export(&folder);
}

/// Changes a spell and adds a creature in `pack`, and looks for both in its export.
fn edit_and_export(folder: &Folder) {
    folder.edit("pack/data/spells.toml", "mana = 9", "mana = 13");
    folder.write(
        "pack/templates/mobiles/own.toml",
        "[[mobile]]\nid = \"young_lich\"\nbase_id = \"lich\"\nstrength = \"40..50\"\n",
    );
    folder.run(&["export", "pack", "--to", "uox3", "-o", "edited"]).exits(0);
    assert_eq!(folder.run(&["show", "edited", "spell", "bless", "--json"]).json()["mana"], 13);
    let young = folder.run(&["show", "edited", "mobile", "young_lich", "--json"]).json();
    assert_eq!([&young["strength"], &young["body"]], [&json!([40, 50]), &json!([24])]);
    assert_eq!(
        folder.run(&["diff", "pack", "edited", "--format", "json"]).exits(0).json(),
        json!([])
    );
}
