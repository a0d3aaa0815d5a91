//! `--fix` and `--diff`.

use std::fs;

use super::{RATS, places};
use crate::support::Folder;

const BEFORE: &str = "// Crème brûlée, déjà vu à la française\r\n[rat]\r\n{\n\tTOPROV=743 5 // très fort\r\nGET=rat\r\nFAMAE=150\r\n}";
const AFTER: &str = "// Crème brûlée, déjà vu à la française\r\n[rat]\r\n{\n\tTOPROV=743 // très fort\r\nFAMAE=150\r\n}";

fn marked(text: &str) -> String {
    format!("\u{FEFF}{text}")
}

#[test]
fn a_fix_keeps_every_other_byte_in_every_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| marked(text).into(),
        |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
        // These letters have the same numbers in Windows-1252 as in Unicode.
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        let folder = Folder::new();
        folder.write(RATS, encode(BEFORE));
        folder.run(&["check", ".", "--fix"]).exits(0).says("Fixed 2 findings.");
        assert_eq!(fs::read(folder.path(RATS)).unwrap(), encode(AFTER));
        assert_eq!(fs::read_dir(folder.path("dfndata/npc")).unwrap().count(), 1);
    }
}

#[test]
fn a_preview_writes_nothing_and_fails_while_there_is_something_to_fix() {
    let folder = Folder::with(&[(RATS, BEFORE)]);
    for flags in [&["--diff"][..], &["--fix", "--diff"]] {
        let run = folder.run(&[&["check", "."], flags].concat()).exits(1);
        run.says("-GET=rat\n").says("+\tTOPROV=743 // très fort\n");
        assert_eq!(folder.read(RATS), BEFORE);
    }
    assert_eq!(places(&folder, &[".", "--fix"]), ["unknown-tag:5"]);
    folder.run(&["check", ".", "--diff"]).exits(0);
}

#[test]
fn a_file_that_does_not_decode_cleanly_is_left_alone() {
    let bytes = [BEFORE.as_bytes(), b"\n// \xFF"].concat();
    let folder = Folder::new();
    folder.write(RATS, &bytes);
    folder.run(&["check", ".", "--fix", "--encoding", "utf-8"]).says("as it is");
    assert_eq!(fs::read(folder.path(RATS)).unwrap(), bytes);
}

#[test]
fn only_reported_findings_are_fixed() {
    let allowed = "[bat]\n{\nGET=bat // spellwright: allow(get-cycle)\n}\n";
    let folder = Folder::with(&[(RATS, BEFORE), ("dfndata/npc/bats.dfn", allowed)]);
    folder.run(&["check", "dfndata/npc/bats.dfn", "--fix"]).exits(0).says("Fixed 0");
    assert_eq!([folder.read(RATS), folder.read("dfndata/npc/bats.dfn")], [BEFORE, allowed]);
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("kept/rats", BEFORE), ("dfndata/npc/empty.dfn", "")]);
    fs::set_permissions(folder.path("kept/rats"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink(folder.path("kept/rats"), folder.path(RATS)).unwrap();
    folder.run(&["check", "dfndata", "--fix"]).exits(0);
    assert!(folder.path(RATS).is_symlink());
    assert_eq!(folder.read("kept/rats"), AFTER);
    assert_eq!(folder.path("kept/rats").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
