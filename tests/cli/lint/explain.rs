//! `explain`, and the page that it writes.

use std::fs;

use crate::support::{Folder, repository};

#[test]
fn a_rule_is_explained_with_its_examples() {
    let run = Folder::new().run(&["explain", "Unknown_Key"]).exits(0);
    run.says("unknown-key (error)").says("Bad, data/spells.toml:").says("    mnaa = 4");
}

#[test]
fn with_no_name_the_rules_are_listed_and_a_slip_gets_a_suggestion() {
    let folder = Folder::new();
    folder.run(&["explain"]).exits(0).says("dangling-reference").says("stale-baseline");
    folder.run(&["explain", "get-cylce"]).exits(2).says("did you mean `get-cycle`?");
}

#[test]
fn the_rule_reference_is_up_to_date() {
    let page = Folder::new().run(&["explain", "--markdown"]).exits(0).stdout;
    let path = repository("docs/rules.md");
    if std::env::var_os("SPELLWRIGHT_UPDATE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n") == page,
        "docs/rules.md has drifted from the rules; run this test with SPELLWRIGHT_UPDATE=1"
    );
}
