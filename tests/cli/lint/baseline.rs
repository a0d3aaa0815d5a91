//! Known findings.

use super::{RATS, TYPO, places};
use crate::support::{Folder, repository};

const BATS: &str = "dfndata/npc/bats.dfn";
const KNOWN: [&str; 3] = [".", "--baseline", "known.json"];

fn accepted(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.run(&["check", ".", "--baseline", "known.json", "--update-baseline"]).exits(0);
    folder
}

#[test]
fn a_known_finding_stays_known_when_its_line_moves_or_its_file_is_saved_anew() {
    let folder = accepted(&[(RATS, TYPO)]);
    let moved = format!("// Rats\n\n[mouse]\n{{\nNAME=a mouse\n}}\n{TYPO}");
    folder.write(RATS, moved.replace("FAMAE", "\tFAMAE").replace('\n', "\r\n"));
    for input in [".", "dfndata", RATS] {
        let run = folder.run(&["check", input, "--baseline", "known.json", "--deny-warnings"]);
        run.exits(0).says("No errors or warnings (1 in the baseline).");
    }
}

#[test]
fn the_same_fault_made_again_is_new() {
    let folder = accepted(&[(RATS, TYPO)]);
    folder.write(RATS, TYPO.replace("[rat]", "[mouse]") + TYPO);
    assert_eq!(places(&folder, &KNOWN), ["unknown-tag:4"]);
    folder.write(RATS, TYPO.replace('}', "FAMAE=150\n}"));
    assert_eq!(places(&folder, &KNOWN), ["unknown-tag:5"]);
}

#[test]
fn a_mended_fault_makes_its_entry_stale_until_the_next_update() {
    let folder = accepted(&[(RATS, TYPO)]);
    folder.edit(RATS, "FAMAE", "FAME");
    assert_eq!(places(&folder, &KNOWN), ["stale-baseline:5"]);
    folder.run(&[&["check", "--deny-warnings"], &KNOWN[..]].concat()).exits(0).says("stale");
    folder.run(&[&["check", "--update-baseline"], &KNOWN[..]].concat()).says("0 known findings");
    assert_eq!(places(&folder, &KNOWN), [""; 0]);
}

#[test]
fn checking_one_file_leaves_the_entries_of_the_others_alone() {
    let folder = accepted(&[(RATS, TYPO), (BATS, &TYPO.replace("rat", "bat"))]);
    folder.edit(RATS, "FAMAE", "FAME");
    assert_eq!(places(&folder, &[BATS, "--baseline", "known.json"]), [""; 0]);
    let run = folder.run(&["check", RATS, "--baseline", "known.json", "--update-baseline"]);
    run.exits(0).says("1 known finding ");
    assert_eq!(places(&folder, &KNOWN), [""; 0]);
}

#[test]
fn a_project_names_its_baseline() {
    let project = "[check]\nbaseline = \"known.json\"\ndeny_warnings = true\n";
    let folder = Folder::with(&[(RATS, TYPO), ("spellwright.toml", project)]);
    folder.run(&["check"]).exits(2).says("--update-baseline");
    folder.run(&["check", "--update-baseline"]).exits(0);
    folder.run(&["check"]).exits(0);
    folder.run(&["check", RATS]).exits(0);
    folder.run(&["check", "--no-baseline"]).exits(1);
}

#[test]
fn a_file_that_is_no_baseline_is_refused_and_never_replaced() {
    let folder = Folder::with(&[(RATS, TYPO), ("new.json", r#"{"format": 2, "known": {}}"#)]);
    folder.run(&["check", ".", "--baseline", "new.json"]).exits(2).says("baseline format 2");
    let run = folder.run(&["check", ".", "--baseline", RATS, "--update-baseline"]);
    run.exits(2).says("is not a baseline");
    assert_eq!(folder.read(RATS), TYPO);
}

#[test]
fn a_baseline_of_format_1_still_opens() {
    let folder = Folder::with(&[(RATS, &TYPO.replace('}', "FAMAE=150\nKRAMA=-150\n}"))]);
    let baseline = repository("tests/formats/1/baseline.json");
    assert_eq!(places(&folder, &[".", "--baseline", &baseline]), ["unknown-tag:6"]);
}

#[test]
fn a_baseline_from_another_release_survives_a_reworded_message() {
    let folder = accepted(&[(RATS, TYPO)]);
    folder.edit("known.json", "\"message\":\"", "\"message\":\"Of old: ");
    assert_eq!(places(&folder, &KNOWN), ["unknown-tag:4", "stale-baseline:5"]);
    folder.edit("known.json", env!("CARGO_PKG_VERSION"), "0.0.1");
    assert_eq!(places(&folder, &KNOWN), [""; 0]);
}

#[test]
fn a_baseline_of_the_first_release_survives_a_reworded_message() {
    let folder = Folder::with(&[(RATS, &TYPO.replace('}', "FAMAE=150\n}"))]);
    let released = std::fs::read_to_string(repository("tests/formats/1/baseline.json")).unwrap();
    folder.write("known.json", released.replace("is not a tag", "was worded otherwise"));
    assert_eq!(places(&folder, &KNOWN), [""; 0]);
}
