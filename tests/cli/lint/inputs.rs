//! What `check` makes of its inputs, and how it ends.

use super::{RATS, TYPO, findings, places, text};
use crate::support::{Folder, repository};

const MANIFEST: &str = "format = 1\n";
const SPARK: &str = "[[spell]]\nkey = \"spark\"\nsystem = \"folk\"\n";

#[test]
fn the_sample_world_is_clean_and_a_success_says_what_was_checked() {
    let run = Folder::new().run(&["check", &repository("fixtures"), "--deny-warnings"]).exits(0);
    run.says("Checked ").says(" spells, ").says(" files.\nNo errors or warnings");
}

#[test]
fn a_warning_fails_only_when_denied_and_a_wrong_path_is_bad_usage() {
    let folder = Folder::with(&[(RATS, TYPO), ("empty/.keep", "")]);
    folder.run(&["check", "dfndata"]).exits(0).says("0 errors, 1 warning.");
    folder.run(&["check", "dfndata", "--deny-warnings"]).exits(1);
    folder.run(&["check", "nowhere"]).exits(2).says("cannot read nowhere");
    folder.run(&["check", "empty"]).exits(2).says("nothing to read");
}

#[test]
fn changed_files_are_checked_against_their_whole_shard() {
    let folder = Folder::with(&[
        (RATS, TYPO),
        ("dfndata/npc/giants.dfn", "[giant_rat]\n{\nGET=rat\nEQUIPITEM=crwon\n}\n"),
        ("dfndata/items/hats.dfn", "[crown]\n{\nID=0x1f0b\nWIEGHT=100\n}\n"),
    ]);
    let found = findings(&folder, &["dfndata/npc/giants.dfn", "./dfndata/items/hats.dfn"]);
    let found: Vec<_> = found.iter().map(|one| (text(one, "file"), text(one, "help"))).collect();
    let expected = [
        ("dfndata/items/hats.dfn", "did you mean `WEIGHT`?"),
        ("dfndata/npc/giants.dfn", "did you mean `crown`?"),
    ];
    assert_eq!(found, expected);
    assert_eq!(places(&folder, &["dfndata/npc"]), ["dangling-reference:4", "unknown-tag:4"]);
}

#[test]
fn one_file_of_a_pack_is_checked_against_the_pack() {
    let folder = Folder::with(&[
        ("p/pack.toml", MANIFEST),
        ("p/data/systems/folk.toml", "titel = \"Folk\"\n"),
        ("p/data/spells.toml", SPARK),
    ]);
    folder.run(&["check", "p"]).exits(1);
    folder.run(&["check", "p/data/spells.toml"]).exits(0).says("as part of 1 spell");
}

#[test]
fn tuning_lies_over_a_pack_but_one_pack_does_not_mend_another() {
    let folder = Folder::with(&[
        ("whole/pack.toml", MANIFEST),
        ("whole/data/systems/folk.toml", "title = \"Folk\"\n"),
        ("broken/pack.toml", MANIFEST),
        ("broken/data/spells.toml", SPARK),
        ("tuning/spells.toml", SPARK),
    ]);
    assert_eq!(places(&folder, &["whole", "tuning"]), [""; 0]);
    assert_eq!(places(&folder, &["whole", "broken"]), ["unknown-id:3"]);
}
