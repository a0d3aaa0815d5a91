//! What only Windows does to files: those that are open, reserved names and letter case.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use crate::support::{Folder, files_in};

const EXPORT: &[&str] = &["export", "pack", "--to", "uox3", "-o", "server"];
const FILE_SHARE_READ: u32 = 1;

/// Writes a pack with one creature for each of these DFN files.
fn write_pack(folder: &Folder, files: &[&str], strength: u32) {
    let mobile = |(at, file)| {
        format!(
            "[[mobile]]\nid = 'imp_{at}'\nbody = 74\nstrength = {strength}\n\
             source_file = 'dfndata/npc/{file}'\n"
        )
    };
    folder.write("pack/pack.toml", "format = 2\n");
    folder.write(
        "pack/templates/mobiles/a.toml",
        files.iter().enumerate().map(mobile).collect::<String>(),
    );
}

#[test]
fn a_file_that_another_program_has_open_leaves_every_file_as_it_was() {
    for command in [EXPORT, &["export", "pack", "--to", "uox3", "--onto", "server"]] {
        let folder = Folder::new();
        write_pack(&folder, &["a.dfn", "b.dfn"], 10);
        folder.run(EXPORT).exits(0);
        let before = files_in(&folder.path("server"));

        write_pack(&folder, &["a.dfn", "b.dfn"], 20);
        let path = folder.path("server/dfndata/npc/b.dfn");
        let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(path).unwrap();
        let run = folder.run(command).exits(2);
        assert!(run.stderr.contains(r"server\dfndata\npc\b.dfn"), "{}", run.stderr);
        drop(held);
        assert!(files_in(&folder.path("server")) == before);
        folder.run(command).exits(0);
        assert!(folder.read("server/dfndata/npc/b.dfn").contains("STR=20"));
    }
}

#[test]
fn a_name_that_is_a_device_is_changed() {
    let folder = Folder::new();
    write_pack(&folder, &["aux.dfn"], 10);
    folder.run(EXPORT).exits(0);
    assert!(folder.read("server/dfndata/npc/aux_.dfn").contains("[imp_0]"));
}

#[test]
fn files_whose_names_differ_only_in_case_do_not_overwrite_each_other() {
    let folder = Folder::new();
    write_pack(&folder, &["Imps.dfn", "imps.dfn"], 10);
    folder.run(EXPORT).exits(0);
    let written = folder.read("server/dfndata/npc/imps.dfn");
    assert!(written.contains("[imp_0]") && written.contains("[imp_1]"), "{written}");
}

#[test]
fn a_file_that_is_renamed_only_in_case_stays() {
    let folder = Folder::new();
    for name in ["Imps.dfn", "imps.dfn"] {
        write_pack(&folder, &[name], 10);
        folder.run(EXPORT).exits(0);
        assert!(folder.read("server/dfndata/npc/imps.dfn").contains("[imp_0]"));
    }
}
