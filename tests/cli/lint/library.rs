//! The check library on its own, as an editor uses it.

use spellwright_check::{CheckOptions, Checked, check, fix};

use super::{RATS, TYPO};
use crate::support::{Folder, files_in};

fn places(checked: &Checked) -> Vec<(&str, usize)> {
    let findings = checked.findings.iter();
    findings.map(|found| (found.rule.name, found.span.as_ref().unwrap().line())).collect()
}

#[test]
fn unsaved_text_is_checked_in_place_of_the_file() {
    let folder = Folder::with(&[(RATS, TYPO)]);
    let (shard, mut options) = ([folder.path("")], CheckOptions::default());
    assert_eq!(places(&check(&shard, &options).unwrap()), [("unknown-tag", 4)]);

    options.read.files.set_unsaved(&folder.path(RATS), "[rat]\n{\nGET=mouse\n}\n");
    assert_eq!(places(&check(&shard, &options).unwrap()), [("dangling-reference", 3)]);

    let allowed = "[rat]\n{\nMOOD=sly // spellwright: allow(unknown-tag)\n}\n";
    options.read.files.set_unsaved(&folder.path(RATS), allowed);
    let checked = check(&shard, &options).unwrap();
    assert_eq!((places(&checked), checked.suppressed), (Vec::new(), 1));
    assert_eq!(folder.read(RATS), TYPO);
}

#[test]
fn a_buffer_that_was_never_saved_is_checked_with_the_pack_around_it() {
    let rats = "[[mobile]]\nid = \"rat\"\n\n[[mobile]]\nid = \"dud\"\nfmae = 1\n";
    let folder = Folder::with(&[("pack.toml", "format = 1\n"), ("data/rats.toml", rats)]);
    let (giants, mut options) = (folder.path("data/giants.toml"), CheckOptions::default());
    let giant = |base| format!("[[mobile]]\nid = \"giant_{base}\"\nbase_id = \"{base}\"\n");
    options.read.files.set_unsaved(&giants, giant("rat") + &giant("bat"));
    let checked = check(std::slice::from_ref(&giants), &options).unwrap();
    assert_eq!(places(&checked), [("unknown-id", 6)]);
    assert!(checked.fails() && checked.is_partial && !giants.exists());
}

#[test]
fn fixing_returns_the_new_text_and_writes_nothing() {
    let folder = Folder::with(&[(RATS, "[rat]\n{\nTOPROV=300 5\n}\n")]);
    let before = files_in(&folder.path(""));
    let fixes = fix(&[folder.path("")], &CheckOptions::default()).unwrap();
    let [file] = fixes.files.as_slice() else { panic!("{fixes:?}") };
    assert_eq!((file.text.as_str(), file.fixes), ("[rat]\n{\nTOPROV=300\n}\n", 1));
    assert_eq!(files_in(&folder.path("")), before);

    assert!(file.is_unchanged_on_disk());
    folder.edit(RATS, "300", "400");
    assert!(!file.is_unchanged_on_disk());
}

#[test]
fn a_buffer_that_was_never_saved_is_checked_with_the_shard_around_it() {
    let project = "[check.rules]\ndangling-reference = \"error\"\n";
    let folder = Folder::with(&[(RATS, TYPO), ("spellwright.toml", project)]);
    let (giants, mut options) = (folder.path("dfndata/npc/giants.dfn"), CheckOptions::default());
    options
        .read
        .files
        .set_unsaved(&giants, "[giant_rat]\n{\nGET=rat\n}\n[giant_bat]\n{\nGET=bat\n}\n");
    let checked = check(std::slice::from_ref(&giants), &options).unwrap();
    assert_eq!(places(&checked), [("dangling-reference", 7)]);
    assert!(checked.fails() && checked.is_partial && !giants.exists());
    assert_eq!(checked.readings[0].pack.mobiles.len(), 3);
}
