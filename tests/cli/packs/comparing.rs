//! `spellwright diff`.

use serde_json::json;

use crate::support::Folder;

const UNDEAD: &str = r#"
[[mobile]]
id = "base_undead"
karma = -100

[[mobile]]
id = "ghoul"
base_id = "base_undead"

[[mobile]]
id = "lich"
base_id = "base_undead"
skills = { magery = "70..80" }
"#;

fn old_and(new: &str) -> Folder {
    Folder::with(&[
        ("old/pack.toml", "format = 1"),
        ("old/templates/mobiles/undead.toml", UNDEAD),
        ("new/pack.toml", "format = 1"),
        ("new/templates/mobiles/moved.toml", new),
    ])
}

#[test]
fn a_changed_skill_is_one_plain_line() {
    let folder = old_and(&UNDEAD.replace("70..80", "90..100"));
    folder
        .run(&["diff", "old", "new", "--breaking"])
        .exits(0)
        .says("lich: magery 70..80 → 90..100");
}

#[test]
fn a_change_in_a_base_is_given_once() {
    let folder = old_and(&UNDEAD.replace("-100", "-200"));
    let changes = folder.run(&["diff", "old", "new", "--format", "json"]).json();
    assert_eq!(changes.as_array().unwrap().len(), 1);
    assert_eq!(changes[0]["id"], "base_undead");
    assert_eq!(changes[0]["inherited_by"], json!(["ghoul", "lich"]));
}

#[test]
fn moving_a_record_or_spelling_out_its_base_is_no_change() {
    let folder = old_and(&UNDEAD.replace("base_id = \"base_undead\"", "karma = -100"));
    assert_eq!(folder.run(&["diff", "old", "new", "--format", "json"]).exits(0).json(), json!([]));
}

#[test]
fn an_id_that_is_gone_is_breaking() {
    let folder = old_and(&UNDEAD.replace("ghoul", "<b>|wight"));
    folder.run(&["diff", "old", "new"]).exits(0);
    let run = folder.run(&["diff", "old", "new", "--breaking", "--format", "markdown"]).exits(1);
    assert!(run.stdout.contains("ghoul") && !run.stdout.contains("<b>"));
}

#[test]
fn what_was_not_compared_is_named() {
    let folder = old_and(UNDEAD);
    folder.write("new/notes/balance.txt", "Liches are too weak.");
    folder.write("new/tests/lich.toml", "");
    folder
        .run(&["diff", "old", "new"])
        .says("Not compared")
        .says("notes/balance.txt")
        .says("1 scenario file");
    let markdown = folder.run(&["diff", "old", "new", "--format", "markdown"]).stdout;
    assert!(markdown.contains("### Not compared") && markdown.contains("balance"), "{markdown}");
}
