//! `check` on UOX3's stock data.

use std::collections::BTreeSet;
use std::fs;

use super::formats::assert_formats_agree;
use super::{changes_in_the_game, findings, text};
use crate::support::{Folder, corpus};

#[test]
#[ignore = "needs the corpus"]
fn the_known_defects_are_found_at_their_lines_under_their_kinds() {
    let found = findings(&Folder::new(), &[&corpus("uox3/current")]);
    let place = |found| {
        let file = text(found, "file").rsplit("dfndata/").next().unwrap();
        format!("{file}\t{}\t{}\t", found["line"], text(found, "rule"))
    };
    let places: BTreeSet<_> = found.iter().map(place).collect();
    let known = fs::read_to_string(corpus("uox3/current/expected/defects.tsv")).unwrap();
    let known: Vec<_> = known.lines().skip(1).collect();
    let is_found =
        |row: &str| places.contains(&row.split_inclusive('\t').take(3).collect::<String>());
    let missed: Vec<_> = known.iter().filter(|row| !is_found(row)).collect();
    assert_eq!(known.len(), 321);
    assert!(missed.is_empty(), "{missed:#?}");
}

/// The rule that reports a kind of row of `world-defects.tsv`.
fn rule_for(kind: &str) -> &str {
    match kind {
        "dangling-script" => "dangling-reference",
        "inverted-rectangle" => "reversed-area",
        "min-above-max" => "upside-down-window",
        "out-of-range" => "off-map",
        "reagent-mismatch" => "recipe-reagents",
        "scroll-mismatch" => "recipe-picture",
        same => same,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_known_defects_of_the_world_are_found_in_their_blocks() {
    let found = findings(&Folder::new(), &[&corpus("uox3/current")]);
    let known = fs::read_to_string(corpus("uox3/current/expected/world-defects.tsv")).unwrap();
    let known: Vec<Vec<_>> = known.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let mut missed = Vec::new();
    for rows in known.chunk_by(|a, b| a[0] == b[0]) {
        let bytes = fs::read(corpus(&format!("uox3/current/dfndata/{}", rows[0][0]))).unwrap();
        let lines = (1..).zip(bytes.split(|byte| *byte == b'\n'));
        let headers: Vec<u64> = lines.filter(|it| it.1.starts_with(b"[")).map(|it| it.0).collect();
        let block_of = |line| headers.partition_point(|&header| header <= line);
        let name = rows[0][0].trim_start_matches("..");
        let own = found.iter().filter(|it| text(it, "file").ends_with(name));
        // Each finding accounts for one row.
        let mut own: Vec<_> =
            own.map(|it| (text(it, "rule"), block_of(it["line"].as_u64().unwrap()))).collect();
        for row in rows {
            let wanted = (rule_for(row[2]), block_of(row[1].parse().unwrap()));
            match own.iter().position(|it| *it == wanted) {
                Some(at) => _ = own.swap_remove(at),
                None => missed.push(row.join(" ")),
            }
        }
    }
    println!("missed: {missed:#?}");
    assert_eq!(known.len(), 1173);
    assert!(missed.len() * 100 <= known.len() * 2);
}

#[test]
#[ignore = "needs the corpus"]
fn stock_data_has_no_error_and_every_finding_has_a_line_and_help() {
    for release in ["uox3/current", "uox3/0.99.3"] {
        for found in findings(&Folder::new(), &[&corpus(release)]) {
            let is_whole = found["line"].is_u64() && !text(&found, "help").is_empty();
            assert!(is_whole && found["severity"] != "error", "{found}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn under_a_baseline_the_tree_passes_and_a_planted_typo_is_all_that_is_reported() {
    let (folder, stock) = (Folder::new(), corpus("uox3/current"));
    folder.run(&["check", &stock, "--deny-warnings"]).exits(1);
    folder.run(&["check", &stock, "--baseline", "known.json", "--update-baseline"]).exits(0);
    folder.copy_in(&stock, "shard");
    let strict = ["check", "shard", "--baseline", "known.json", "--deny-warnings"];
    folder.run(&strict).exits(0);

    // The new line also moves every known finding below it.
    folder.edit("shard/dfndata/npc/undead.dfn", "KARMA=", "KRAMA=-1\nKARMA=");
    folder.run(&strict).exits(1);
    let found = findings(&folder, &strict[1..]);
    let [found] = found.as_slice() else { panic!("{found:#?}") };
    let fields = ["rule", "file", "help"].map(|field| text(found, field));
    assert_eq!(fields, ["unknown-tag", "shard/dfndata/npc/undead.dfn", "did you mean `KARMA`?"]);
}

#[test]
#[ignore = "needs the corpus"]
fn sarif_and_junit_hold_every_finding() {
    assert_formats_agree(&Folder::new(), &corpus("uox3/current"));
}

#[test]
#[ignore = "needs the corpus"]
fn fixing_the_stock_data_changes_nothing_in_the_game() {
    let (folder, stock) = (Folder::new(), corpus("uox3/current"));
    folder.copy_in(&stock, "shard");
    let before = findings(&folder, &["shard"]);
    let fixable = before.iter().filter(|found| found["fixable"] == true).count();
    assert!(fixable > 0);
    assert_eq!(findings(&folder, &["shard", "--fix"]).len(), before.len() - fixable);
    let changes = changes_in_the_game(&folder, &stock, "shard");
    assert!(changes.is_empty(), "{changes:#?}");
}
