//! An output folder never loses a user's work.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::{SPARK, SPELLS, pack_of};
use crate::support::{BINARY, Folder, files_in};

const CONVERT: &[&str] = &["convert", "pack", "-o", "new"];
const WRITTEN: &str = "new/data/spells.toml";

fn converted() -> Folder {
    let folder = pack_of(SPARK);
    folder.run(CONVERT).exits(0);
    folder
}

#[test]
fn an_edited_file_is_replaced_only_with_force() {
    let folder = converted();
    folder.edit(WRITTEN, "mana = 4", "mana = 40");
    let before = files_in(&folder.path("new"));
    folder.run(CONVERT).exits(2).says("--force");
    assert_eq!(files_in(&folder.path("new")), before);
    folder.run(&[CONVERT, &["--force"]].concat()).exits(0);
    assert!(folder.read(WRITTEN).contains("mana = 4\n"));
}

#[test]
fn files_of_others_stay_and_stale_files_of_ours_go() {
    let folder = pack_of(SPARK);
    folder.write("pack/templates/items/old.toml", "[[item]]\nid = \"stone\"\n");
    folder.run(CONVERT).exits(0);
    folder.write("new/.git/HEAD", "mine");
    std::fs::remove_file(folder.path("pack/templates/items/old.toml")).unwrap();
    folder.run(&[CONVERT, &["--force"]].concat()).exits(0);
    assert_eq!(folder.read("new/.git/HEAD"), "mine");
    assert!(!folder.path("new/templates").exists());
}

#[test]
fn a_file_that_we_never_wrote_is_never_replaced() {
    let folder = pack_of(SPARK);
    folder.write("new/report.md", "my own report");
    folder.run(&[CONVERT, &["--force"]].concat()).exits(2).says("report.md");
    assert_eq!(files_in(&folder.path("new")).len(), 1);
}

#[test]
fn check_prints_the_drift_and_writes_nothing() {
    let folder = converted();
    let check = [CONVERT, &["--check"]].concat();
    folder.run(&check).exits(0);
    folder.edit(SPELLS, "mana = 4", "mana = 5");
    folder.run(&check).exits(1).says("-mana = 4\n+mana = 5");
    assert!(folder.read(WRITTEN).contains("mana = 4"));
}

/// A source whose every output file changes with `fame`.
fn write_creatures(folder: &Folder, fame: u32) {
    for n in 0..120 {
        let text =
            format!("[[mobile]]\nid = \"m{n}\"\nname = \"{}\"\nfame = {fame}\n", "x".repeat(3000));
        folder.write(&format!("pack/templates/mobiles/m{n}.toml"), text);
    }
}

const WRITERS: [&[&str]; 4] = [
    CONVERT,
    &["docs", "pack", "-o", "new"],
    &["export", "pack", "--to", "moongate", "-o", "new"],
    &["export", "pack", "--to", "uox3", "-o", "new"],
];

#[cfg(unix)]
#[test]
fn a_write_error_leaves_the_old_output() {
    for command in WRITERS {
        let folder = pack_of(SPARK);
        write_creatures(&folder, 1);
        folder.run(command).exits(0);
        let before = files_in(&folder.path("new"));
        write_creatures(&folder, 2);
        // A cap on file size fails a write as a full disk does.
        let mut capped = Command::new("sh");
        capped.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", BINARY]).args(command);
        let output = capped.current_dir(folder.path("")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
        assert!(files_in(&folder.path("new")) == before, "{command:?}");
    }
}

#[test]
fn a_run_killed_midway_leaves_whole_files_and_the_next_run_finishes() {
    for command in WRITERS {
        let folder = pack_of(SPARK);
        let states = [1, 2].map(|fame| {
            write_creatures(&folder, fame);
            folder.run(command).exits(0);
            files_in(&folder.path("new"))
        });
        write_creatures(&folder, 1);
        let mut run = Command::new(BINARY);
        run.args(command).current_dir(folder.path("")).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = run.spawn().unwrap();
        let has_begun = || {
            let mut entries = std::fs::read_dir(folder.path("new")).unwrap().flatten();
            entries.any(|entry| entry.file_name().to_string_lossy().contains("stage"))
        };
        while !has_begun() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
        }
        child.kill().unwrap();
        child.wait().unwrap();

        let left = files_in(&folder.path("new"));
        for path in states[0].keys().filter(|path| !path.starts_with('.')) {
            assert!(states.iter().any(|state| state.get(path) == left.get(path)), "{path}");
        }
        folder.run(command).exits(0);
        assert!(files_in(&folder.path("new")) == states[0], "{command:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = pack_of(SPARK);
    write_creatures(&folder, 1);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut show = Command::new(BINARY);
    show.args(["show", "pack", "mobile", "--json"]).current_dir(folder.path("")).stdout(writer);
    let output = show.output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
