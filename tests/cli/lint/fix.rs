//! `--fix` and `--diff`.

use std::fs;

use super::{RATS, places};
use crate::support::Folder;

const BEFORE: &str = "// Crème brûlée, déjà vu à la française\r\n[rat]\r\n{\n\tTOPROV=743 5 // très fort\r\nTITLE=\r\nFAMAE=150\r\n}";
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
        run.says("-TITLE=\n").says("+\tTOPROV=743 // très fort\n");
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
    let allowed = "[bat]\n{\nTITLE= // spellwright: allow(empty-value)\n}\n";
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

/// Fixes a short file and then a long one, under a limit on file size that only the short one fits.
/// The limit kills the program in the middle of a write, unless `prelude` has it ignore the signal.
#[cfg(unix)]
fn fix_until_the_disk_is_full(prelude: &str) -> (Folder, std::process::Output) {
    const BATS: &str = "dfndata/npc/bats.dfn";
    let (short, long) = (BEFORE.replace("rat", "bat"), "// Rats.\n".repeat(2000) + BEFORE);
    let folder = Folder::with(&[(BATS, &short), (RATS, &long)]);
    let script = format!("{prelude} ulimit -c 0; ulimit -f 4; exec \"$0\" check . --fix");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, crate::support::BINARY]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert_eq!([folder.read(BATS), folder.read(RATS)], [short, long]);
    (folder, output)
}

#[cfg(unix)]
#[test]
fn a_write_error_leaves_every_file_as_it_was_and_nothing_beside_them() {
    let (folder, output) = fix_until_the_disk_is_full("trap '' XFSZ;");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write"));
    assert_eq!(fs::read_dir(folder.path("dfndata/npc")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_fix_that_is_killed_midway_leaves_the_files_whole_and_can_be_run_again() {
    let (folder, output) = fix_until_the_disk_is_full("");
    assert_eq!(output.status.code(), None);
    folder.run(&["check", ".", "--fix"]).exits(0).says("Fixed 4 findings.");
    assert!(folder.read(RATS).ends_with(AFTER));
}
