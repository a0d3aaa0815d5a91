//! What a folder is read as, and how its files become text.

use std::path::Path;

use serde_json::{Value, json};
use spellwright_convert::{ReadOptions, read};
use spellwright_schema::Files;

use super::{IMP, SPARK, SPELLS, TABLE, pack_of};
use crate::support::Folder;

const DFN: &str = "live/dfndata/npc/a.dfn";

fn spell_count(folder: &Folder, input: &str) -> usize {
    folder.run(&["show", input, "spell", "--json"]).exits(0).json().as_array().unwrap().len()
}

#[test]
fn a_shard_converted_in_place_is_still_the_shard() {
    let folder = Folder::with(&[(DFN, IMP)]);
    folder.run(&["convert", "live", "-o", "live"]).exits(0);
    folder.run(&["convert", "live", "-o", "live", "--check"]).exits(0);
    folder.edit(DFN, "NAME=", "GET=nobody\nNAME=");
    folder.run(&["check", "live", "--deny-warnings"]).exits(1).says("nobody");
    let pack = folder.run(&["show", "live", "mobile", "imp", "--from", "native", "--json"]);
    assert_eq!(pack.exits(0).json()["name"], "an imp");
}

#[test]
fn a_folder_that_reads_two_ways_is_refused() {
    let folder = Folder::with(&[(DFN, IMP), ("live/pack.toml", "format = 1\n")]);
    folder.run(&["check", "live"]).exits(2).says("`--from native` or `--from uox3`");
    folder.run(&["show", "live", "mobile", "imp", "--from", "uox3"]).exits(0);
    folder.write("mixed/spells.csv", TABLE);
    folder.write("mixed/imp.toml", "[[mobile]]\nid = \"imp\"\n");
    folder.run(&["check", "mixed"]).exits(2).says("`--from tabletop`");
}

#[test]
fn output_inside_the_input_is_never_read() {
    let folder = Folder::with(&[("spells.csv", TABLE), ("pyproject.toml", "[tool.ruff]\n")]);
    folder.run(&["convert", ".", "-o", "pack"]).exits(0);
    folder.run(&["docs", ".", "-o", "site"]).exits(0);
    folder.run(&["docs", ".", "-o", "book", "--format", "markdown"]).exits(0);
    folder.run(&["export", ".", "--to", "uox3", "-o", "server"]).exits(0);
    folder.run(&["convert", ".", "-o", "pack", "--check"]).exits(0);
    assert_eq!([spell_count(&folder, "."), spell_count(&folder, "pack")], [2, 2]);
    folder.run(&["check", "site"]).exits(2).says("only a site");
}

#[test]
fn an_export_copied_over_a_server_is_the_servers_data() {
    let folder = Folder::with(&[(DFN, IMP), ("server/data/dfndata/npc/b.dfn", "[bat]\n{\n}\n")]);
    folder.run(&["export", "live", "--to", "uox3", "-o", "exported"]).exits(0);
    folder.copy_in(folder.path("exported").to_str().unwrap(), "server/data");
    folder.run(&["show", "server", "mobile", "imp"]).exits(0).says("an imp");
}

fn encoding_findings(folder: &Folder, options: &[&str]) -> Vec<Value> {
    let found = folder.run(&[&["check", "live", "--format", "json"], options].concat()).json();
    let own = found.as_array().unwrap().iter().filter(|one| one["rule"] == "text-encoding");
    own.map(|one| json!([one["severity"], one["line"]])).collect()
}

#[test]
fn a_guess_that_decides_a_value_is_told_once() {
    let folder = Folder::new();
    folder.write(
        DFN,
        b"// \xA9 2003\r\n[a]\r\n{\r\nNAME=a na\xEFve imp\r\nTITLE=the na\xEFve\r\n}\r\n",
    );
    folder.run(&["show", "live", "mobile"]).exits(0).says("a naïve imp");
    assert_eq!(encoding_findings(&folder, &[]), [json!(["note", 4])]);
    assert!(encoding_findings(&folder, &["--encoding", "windows-1252"]).is_empty());
    assert_eq!(encoding_findings(&folder, &["--encoding", "utf-8"]), [json!(["error", 1])]);
    folder.write(DFN, b"[a] // caf\xE9\n{\nNAME=an imp\n}\n");
    assert!(encoding_findings(&folder, &[]).is_empty());
}

#[test]
fn a_guess_that_decides_only_lpc_comments_is_not_told() {
    let folder = Folder::new();
    let findings = |name: &[u8]| {
        let start =
            b"/*\n * By Ren\xE9e\n */\ninherit \"/d/Genesis/specials/std/spells\"; // caf\xE9\n\
            void config_spell() {\n  set_spell_name(\"";
        let end = b"\");\n  set_spell_mana(20);\n}\n";
        folder.write("live/d/Fen/spells/mist.c", [&start[..], name, end].concat());
        encoding_findings(&folder, &["--from", "lpc"])
    };
    assert!(findings(b"mist").is_empty());
    assert_eq!(findings(b"mist // f\xE9e"), [json!(["note", 6])]);
}

#[test]
fn a_stray_byte_in_a_utf8_file_is_a_warning() {
    let folder = Folder::new();
    folder.write(DFN, b"// \xA9 2003\n[a]\n{\nNAME=Drachenk\xC3\xB6nig\n}\n");
    assert_eq!(encoding_findings(&folder, &[]), [json!(["warning", 1])]);
    folder.run(&["check", "live"]).says("read as Windows-1252").says("line 4");
}

#[test]
fn invalid_bytes_under_a_named_encoding_are_an_error_in_any_format() {
    let folder = Folder::new();
    folder.write("live/spells.csv", b"Name,Level,School\nSpark,1,Evocation\nF\xEAte,2,Illusion\n");
    assert_eq!(encoding_findings(&folder, &["--encoding", "utf-8"]), [json!(["error", 3])]);
}

#[test]
fn unsaved_text_is_read_in_place_of_the_disk() {
    let folder = pack_of(SPARK);
    let mut options = ReadOptions::default();
    options.files.set_unsaved(&folder.path(SPELLS), SPARK.replace("In Lux", "In Mani"));
    let new = folder.path("pack/templates/items/new.toml");
    options.files.set_unsaved(&new, "[[item]]\nid = \"stone\"\n");
    let reading = read(&[folder.path("pack")], &options).unwrap();
    assert_eq!(reading.pack.spells[0].mantra.as_deref(), Some("In Mani"));
    assert_eq!(reading.pack.items.len(), 1);
    assert_eq!(read(&[new], &options).unwrap().pack.items.len(), 1);
    assert!(reading.files.has_read(&folder.path("pack/data/../pack.toml")));
    assert!(!options.files.has_read(&folder.path("pack/pack.toml")));
}

#[test]
fn a_walk_merges_unsaved_files_in_name_order() {
    let folder = Folder::with(&[(".git/HEAD", ""), ("a/1", ""), ("c/1", ""), ("d", "")]);
    let mut files = Files::default();
    ["a/0", "b/1", "c/2", "d"].iter().for_each(|name| files.set_unsaved(&folder.path(name), ""));
    let names = |root: &Path, depth| {
        let walk = files.walk(root).max_depth(depth).filter_entry(|entry| entry.name != "c");
        walk.map(|entry| entry.name).collect::<Vec<_>>()
    };
    assert_eq!(names(&folder.path(""), 9), [".git", "a", "a/0", "a/1", "b", "b/1", "d"]);
    assert_eq!(names(&folder.path("."), 1), [".git", "a", "b", "d"]);
    assert_eq!(names(&folder.path("b"), 9), ["1"]);
}
