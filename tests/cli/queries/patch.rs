//! `show --patch`.

use serde_json::json;

use super::world;
use crate::support::{Folder, corpus, repository};

/// Lays an unedited patch over its input, which must change nothing, and gives its text.
#[track_caller]
fn unedited(folder: &Folder, input: &str, selection: &[&str]) -> String {
    let patch = folder.run(&[&["show", input, "--patch"], selection].concat()).exits(0).stdout;
    folder.write("patch.toml", &patch);
    folder.run(&["convert", input, "patch.toml", "-o", "patched"]).exits(0);
    assert_eq!(folder.run(&["diff", input, "patched"]).exits(0).stdout, "", "{patch}");
    patch
}

#[test]
fn a_patch_holds_the_final_figures_and_an_edit_to_it_sets_them() {
    let folder = world();
    let selection = ["mobile", "--where", "gold > 100", "--fields", "gold,magery,loot,luck"];
    let patch = unedited(&folder, "pack", &selection);
    let expected = "# `luck` is not set.\n[[mobile]]\nid = \"lich_lord\"\ngold = 150\n\
        skills = { magery = \"70..80.5\" }\nloot = [\"weapons\", \"arms\"]\n";
    assert_eq!(patch, expected);
    folder.edit("patch.toml", "150", "300");
    folder.run(&["convert", "pack", "patch.toml", "-o", "patched"]).exits(0);
    let lord = folder.run(&["show", "patched", "mobile", "lich_lord", "--json"]).json();
    assert_eq!(lord["gold"], json!([300, 300]));
}

#[test]
fn a_value_that_would_change_an_heir_is_only_a_comment() {
    let patch = unedited(&world(), "pack", &["mobile", "lich", "--fields", "hits"]);
    assert!(patch.starts_with("# `hits` comes to \"100..120\""), "{patch}");
}

#[test]
fn whole_records_of_every_sort_can_be_patched() {
    let folder = world();
    assert!(unedited(&folder, "pack", &["mobile"]).contains("strength = 115"));
    assert!(unedited(&folder, "pack", &["spawn"]).contains("name = \"Crypt\""));
    let spells = ["spell", "--circle", "1", "--fields", "mana,effects"];
    assert!(unedited(&folder, &repository("fixtures/uox3"), &spells).contains("system = \"uo\""));
}

#[test]
#[ignore = "needs the corpus"]
fn a_patch_of_the_stock_shards_creatures_changes_nothing() {
    let selection = ["mobile", "--fields", "hits,gold,loot,armor,damage,name"];
    let patch = unedited(&Folder::new(), &corpus("uox3/current"), &selection);
    assert!(patch.matches("\nhits = ").count() > 400);
}
