//! An output folder belongs to one kind of output, and no run harms its own input.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use spellwright_schema::internal::{OutputKind, OutputManifest};

use super::{IMP, SPARK, SPELLS, TABLE, pack_of};
use crate::support::{Folder, files_in};

const MANIFEST: &str = OutputManifest::FILE_NAME;

/// Each writing command, with `IN` for its input, and what it writes.
const WRITERS: [(&str, OutputKind); 6] = [
    ("convert IN", OutputKind::Pack),
    ("docs IN --format markdown", OutputKind::Site),
    ("export IN --to uox3", OutputKind::Uox3),
    ("export IN --to moongate", OutputKind::Moongate),
    ("schema pack", OutputKind::Schemas),
    ("docs --templates", OutputKind::Templates),
];

fn arguments<'a>(command: &'a str, input: &'a str, output: &'a str) -> Vec<&'a str> {
    let words = command.split(' ').map(|word| if word == "IN" { input } else { word });
    words.chain(["-o", output, "--force"]).collect()
}

fn everything(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    files_in(&folder.path(""))
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &[&str], reason: &str) {
    let before = everything(folder);
    let run = folder.run(arguments).exits(2).says(reason);
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    assert!(everything(folder) == before, "{arguments:?}");
}

/// Rewrites a manifest as the first release wrote it: a header and the hashes.
fn downgrade(folder: &Folder, output: &str) {
    let path = format!("{output}/{MANIFEST}");
    let text = folder.read(&path);
    let hashes: String = text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
    folder.write(&path, format!("# spellwright manifest, format 1\n{hashes}"));
}

#[test]
fn no_other_command_writes_into_a_pack() {
    let folder = pack_of(SPARK);
    folder.run(&["convert", "pack", "-o", "built"]).exits(0);
    downgrade(&folder, "built");
    for (command, _) in &WRITERS[1..] {
        for pack in ["pack", "built"] {
            assert_refused(&folder, &arguments(command, pack, pack), "holds a pack");
        }
    }
}

#[test]
fn no_output_shares_a_folder_inside_another() {
    let folder = pack_of(SPARK);
    folder.run(&["convert", "pack", "-o", "built"]).exits(0);
    assert_refused(&folder, &["schema", "-o", "built/schemas"], "holds part of a pack");
    assert_refused(&folder, &["docs", "built", "-o", "built/data"], "holds part of a pack");
    folder.run(&["schema", "-o", "built/editor"]).exits(0);
}

#[test]
fn a_manifest_of_the_first_release_keeps_its_kind_and_its_files() {
    let folder = Folder::with(&[("shard/dfndata/npc/a.dfn", IMP)]);
    for (number, (command, kind)) in WRITERS.into_iter().enumerate() {
        let output = format!("out{number}");
        let command = arguments(command, "shard", &output);
        folder.run(&command).exits(0);
        let written = OutputManifest::read(&folder.path(&output)).unwrap().unwrap();
        assert_eq!(written.kind, kind);
        downgrade(&folder, &output);
        assert_eq!(OutputManifest::read(&folder.path(&output)).unwrap().unwrap(), written);
    }
    folder.edit("shard/dfndata/npc/a.dfn", "an imp", "a big imp");
    folder.run(&["convert", "shard", "-o", "out0"]).exits(0);
    assert!(folder.read("out0/templates/mobiles/a.toml").contains("a big imp"));
}

#[test]
fn the_demo_keeps_its_sources() {
    let folder = Folder::new();
    // A folder that is taken stops the tour at its first step, which saves minutes unoptimised.
    folder.write("demo/out/report.md", "Not Spellwright's.");
    folder.run(&["demo", "demo"]).exits(2).says("Unpacked");
    let convert = arguments("convert IN", "demo/fixtures/uox3", "demo/fixtures");
    assert_refused(&folder, &convert, "the demo's sources");
    downgrade(&folder, "demo/fixtures");
    assert_refused(&folder, &convert, "the demo's sources");
}

#[test]
fn a_run_never_replaces_what_it_read() {
    let folder = Folder::with(&[("shard/dfndata/npc/a.dfn", IMP)]);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.edit("pack/templates/mobiles/a.toml", "name =", "nmae =");
    assert_refused(&folder, &arguments("convert IN", "pack", "./pack/"), "an input of this run");
    folder.run(&["export", "shard", "--to", "uox3", "-o", "server"]).exits(0);
    let export = arguments("export IN --to uox3", "server/dfndata/npc/a.dfn", "server");
    assert_refused(&folder, &export, "an input of this run");
    assert_refused(&folder, &arguments("export IN --to moongate", "shard", "shard"), "read back");
}

#[test]
fn errors_leave_an_existing_output_and_a_first_one_names_what_it_lacks() {
    let mobiles = "[[mobile]]\nid = \"undead\"\nflee_at = 5\n[[mobile]]\nid = \"ghoul\"\nbase_id = \"undead\"\n";
    for (command, kind) in &WRITERS[..4] {
        let folder = pack_of(SPARK);
        folder.write("pack/templates/mobiles/undead.toml", mobiles);
        folder.run(&arguments(command, "pack", "old")).exits(0);
        folder.edit("pack/templates/mobiles/undead.toml", "flee_at", "fleeat");
        let before = everything(&folder);
        folder.run(&arguments(command, "pack", "old")).exits(1).says("old was left as it was");
        assert!(everything(&folder) == before, "{command}");

        let first = folder.run(&arguments(command, "pack", "first")).exits(1);
        let report =
            if *kind == OutputKind::Site { first.stderr } else { folder.read("first/report.md") };
        assert!(report.contains("ghoul"), "{command}: {report}");
    }
}

#[test]
fn runs_on_one_folder_take_turns() {
    let folder = pack_of(SPARK);
    for n in 0..40 {
        for (source, fame) in [("one", 1), ("two", 2)] {
            let text = format!("[[mobile]]\nid = \"m{n}\"\nfame = {fame}\n");
            folder.write(&format!("{source}/m{n}.toml"), text);
        }
    }
    std::thread::scope(|scope| {
        for source in ["one", "two", "one", "two"] {
            let folder = &folder;
            scope.spawn(move || {
                (0..3).for_each(|_| drop(folder.run(&["convert", source, "-o", "new"]).exits(0)));
            });
        }
    });
    let matches = |source| folder.run(&["convert", source, "-o", "new", "--check"]).code == Some(0);
    assert!(matches("one") != matches("two"));
}

#[cfg(unix)]
#[test]
fn a_rewritten_file_keeps_its_mode_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = pack_of(SPARK);
    folder.run(&["convert", "pack", "-o", "new"]).exits(0);
    let path = folder.path("new/data/spells.toml");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    // Only root can give the file away; for anyone else the owner to keep is themselves.
    let _ = chown(&path, Some(1234), Some(5678));
    let attributes = || path.metadata().map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
    let before = attributes();
    folder.edit(SPELLS, "mana = 4", "mana = 5");
    folder.run(&["convert", "pack", "-o", "new"]).exits(0);
    assert!(folder.read("new/data/spells.toml").contains("mana = 5"));
    assert_eq!(attributes(), before);
}

#[cfg(unix)]
#[test]
fn a_script_that_links_out_of_the_pack_is_not_copied() {
    let folder = pack_of(SPARK);
    folder.write("private/key.lua", "-- a secret\n");
    folder.write("pack/scripts/shared.lua", "-- shared\n");
    for (target, link) in [
        ("../../private/key.lua", "pack/scripts/file.lua"),
        ("../../private", "pack/scripts/folder"),
        ("shared.lua", "pack/scripts/alias.lua"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.run(&["convert", "pack", "-o", "new"]).exits(0);
    let scripts: Vec<_> = files_in(&folder.path("new/scripts")).into_keys().collect();
    assert_eq!(scripts, ["alias.lua", "shared.lua"]);
    assert!(folder.read("new/report.md").contains("leads out of the pack"));
}

#[test]
fn play_with_the_wrong_pack_leaves_the_save() {
    let folder = pack_of(SPARK);
    folder.copy_in(folder.path("pack").to_str().unwrap(), "other/pack");
    folder.edit("other/pack/data/spells.toml", "spark", "flash");
    let play = |pack| ["play", pack, "--state", "party.json"];
    folder.run_with_input(&play("pack"), "wait 5\n").exits(0);
    assert_refused(&folder, &play("other/pack"), "a different pack");

    let saved = folder.read("party.json");
    folder.edit(SPELLS, "mana = 4", "manna = 4");
    folder.run(&play("pack")).exits(2).says("has errors");
    assert_eq!(folder.read("party.json"), saved);
    let forced = [&play("other/pack")[..], &["--force"]].concat();
    folder.run_with_input(&forced, "get time\n").exits(0).says("time = 5");
}

#[test]
fn a_save_of_the_first_release_is_left_untouched_by_another_pack() {
    let folder = pack_of(SPARK);
    let saved = include_str!("../../formats/1/arena.json");
    folder.write("party.json", saved);
    let play = ["play", "pack", "--state", "party.json"];
    assert_refused(&folder, &play, "a different pack");
    folder.run(&[&play[..], &["--force"]].concat()).exits(0);
    folder.run(&play).exits(0);
}

/// A writing command, its input, and an output at, inside, above or beside that.
fn any_run() -> impl Strategy<Value = ((&'static str, OutputKind), &'static str, String)> {
    let inputs = vec!["w/shard", "w/tables", "w/pack", "w/built"];
    let places = vec!["IN", "IN", "IN/out", "IN/data", "IN/dfndata", "w", ".", "w/built", "out"];
    (select(WRITERS.to_vec()), select(inputs), select(places))
        .prop_map(|(writer, input, place)| (writer, input, place.replace("IN", input)))
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_source_and_no_other_commands_file_ever_changes(
        first in any_run(),
        mut second in any_run(),
        shares_folder: bool,
    ) {
        if shares_folder {
            second.2.clone_from(&first.2);
        }
        let folder = Folder::with(&[("w/shard/dfndata/npc/a.dfn", IMP), ("w/tables/spells.csv", TABLE)]);
        folder.copy_in(pack_of(SPARK).path("pack").to_str().unwrap(), "w/pack");
        let sources = everything(&folder);
        // Which kind of run, aimed at which folder, made each file.
        let mut makers = BTreeMap::new();
        for ((command, kind), input, output) in [(WRITERS[0], "w/pack", "w/built".into()), first, second] {
            let before = everything(&folder);
            let run = folder.run(&arguments(command, input, &output));
            prop_assert!(matches!(run.code, Some(0 | 2)), "{}", run.stderr);
            let after = everything(&folder);
            for (path, bytes) in &before {
                let is_read = command.contains("IN") && input == output && input == "w/built";
                let is_own = makers.get(path) == Some(&(kind, output.clone()));
                if sources.contains_key(path) || !is_own || is_read || run.code == Some(2) {
                    prop_assert!(after.get(path) == Some(bytes), "{command} -o {output} changed {path}");
                }
            }
            for path in after.into_keys().filter(|path| !before.contains_key(path)) {
                makers.insert(path, (kind, output.clone()));
            }
        }
    }
}
