//! Rule levels and suppression comments.

use super::{RATS, TYPO, places};
use crate::support::Folder;

fn with_level(line: &str) -> Folder {
    Folder::with(&[(RATS, TYPO), ("spellwright.toml", &format!("[check.rules]\n{line}\n"))])
}

#[test]
fn a_project_raises_lowers_and_turns_off_a_rule() {
    with_level("unknown-tag = \"error\"").run(&["check"]).exits(1).says("error[unknown-tag]");
    let lowered = with_level("unknown-tag = \"note\"");
    lowered.run(&["check", RATS, "--deny-warnings"]).exits(0).says("note[unknown-tag]");
    assert_eq!(places(&with_level("unknown-tag = \"off\""), &[]), [""; 0]);
}

#[test]
fn a_project_is_found_above_the_working_folder() {
    let folder = with_level("unknown-tag = \"error\"");
    let (below, file) = RATS.rsplit_once('/').unwrap();
    for input in [".", "..", file, "../npc"] {
        folder.run_in(below, &["check", input], "").exits(1).says("error[unknown-tag]");
    }
}

#[test]
fn a_misspelt_rule_in_a_project_is_refused_with_its_line() {
    let run = with_level("unknwon-tag = \"off\"").run(&["check"]).exits(2);
    run.says("spellwright.toml:2").says("did you mean `unknown-tag`?");
}

#[test]
fn a_comment_in_a_definition_file_reaches_its_line_block_or_file() {
    let file = "//0\n[rat]\n{\n//1\n\nAAA=1 //2\nBBB=1\n}\n//3\n[bat]\n{\nCCC=1\n}\n";
    for (slot, verb, left) in [
        ("//1", "allow", &[7, 12][..]),
        ("//2", "allow", &[7, 12]),
        ("//0", "allow-block", &[12]),
        ("//2", "allow-block", &[12]),
        ("//3", "allow-block", &[6, 7]),
        ("//3", "allow-file", &[]),
    ] {
        let comment = format!("//ours // spellwright: {verb}(unknown-tag) read by a script");
        let folder = Folder::with(&[(RATS, &file.replace(slot, &comment))]);
        let left: Vec<_> = left.iter().map(|line| format!("unknown-tag:{line}")).collect();
        assert_eq!(places(&folder, &["."]), left, "{verb} at {slot}");
    }
}

#[test]
fn a_comment_in_toml_reaches_its_record_and_text_in_quotes_is_no_comment() {
    let spells = r##"# spellwright: allow-block(unknown-key, unknown-id)
[[spell]]
key = "spark"
system = "flok"
classes = [
  "bard"]

[[spell.effect]]
kind = "reveal"
aaa = 1

[[spell]]
key = "glow"
system = "folk"
name = "# spellwright: allow-file(unknown-key)"
bbb = 1 # spellwright: allow(unknown-key)
ccc = 1
"##;
    let folder = Folder::with(&[
        ("pack.toml", "format = 1\n"),
        ("data/systems/folk.toml", "title = \"Folk\"\n"),
        ("data/spells.toml", spells),
    ]);
    assert_eq!(places(&folder, &["."]), ["unknown-key:17"]);
    folder.run(&["check"]).exits(1).says("(3 allowed by comments)");
}

#[test]
fn a_comment_that_does_nothing_is_reported() {
    let file = "[rat]\n{\n// spellwright: ignore\nAAA=1 // spellwright: allow(get-cycle)\n}\n";
    let expected = ["unknown-rule:3", "unknown-tag:4", "unused-suppression:4"];
    assert_eq!(places(&Folder::with(&[(RATS, file)]), &["."]), expected);
}
