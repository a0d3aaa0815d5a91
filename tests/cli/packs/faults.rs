//! Faults in a pack's own TOML.

use serde_json::{Value, json};

use super::{SPARK, SPELLS, pack_of};
use crate::support::Folder;

fn errors(folder: &Folder) -> Vec<Value> {
    let found = folder.run(&["check", "pack", "--format", "json"]).exits(1).json();
    let errors = found.as_array().unwrap().iter().filter(|one| one["severity"] == "error");
    errors.map(|one| json!([one["rule"], one["line"], one["column"]])).collect()
}

#[test]
fn one_run_reports_every_fault_where_it_is_written() {
    let folder = pack_of(
        "[[spell]]\nkey = \"a\"\nsystem = \"uo\"\nmanna = 4\ncircle = \"one\"\n\n\
         [[spell]]\nkey = \"b\"\nsystem = \"uo\"\nmana = = 3\n\n\
         [[spell]]\nkey = \"c\"\nsystem = \"ou\"\n",
    );
    let found = errors(&folder);
    assert_eq!(found[..2], [json!(["unknown-key", 4, 1]), json!(["invalid-value", 5, 10])]);
    assert_eq!((&found[2][0], &found[2][1]), (&json!("toml-syntax"), &json!(10)));
    assert_eq!(found[3..], [json!(["unknown-id", 14, 10])]);
    folder.run(&["check", "pack"]).says("did you mean `mana`");
}

#[test]
fn an_unclosed_bracket_is_not_reported_on_every_later_line() {
    let later = "[[spell]]\nkey = \"b\"\nsystem = \"uo\"\n".repeat(9);
    for value in ["[{ template = \"n", "[{ template = \"n\" ", "[{", "[", "{"] {
        let text = format!("[[spell]]\nkey = \"a\"\nsystem = \"uo\"\nreagents = {value}\n{later}");
        let mut found = errors(&pack_of(&text));
        found.retain(|one| one[0] == "toml-syntax");
        assert!(found.len() <= 2 && found[0][1] == 4, "{value}: {found:?}");
    }
}

#[test]
fn a_fault_inside_an_effect_points_at_its_own_line() {
    let folder = pack_of(&SPARK.replace("1..4", "1..(4"));
    assert_eq!(errors(&folder), [json!(["invalid-value", 12, 10])]);
}

#[test]
fn convert_writes_the_sound_records_and_exits_1() {
    let folder = pack_of(&format!("{SPARK}\n[[spell]]\nkey = \"dud\"\nsystem = \"nowhere\"\n"));
    folder.run(&["convert", "pack", "-o", "new"]).exits(1).says("unknown-id");
    let spells = folder.read("new/data/spells.toml");
    assert!(spells.contains("\"spark\"") && !spells.contains("dud"));
    assert!(folder.read("new/report.md").contains("dud"));
    folder.run(&["check", "new"]).exits(0);
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let text = SPARK.replace("In Lux", "Lumière éternelle, déjà là");
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 4] = [
        text.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{text}").into(),
        utf16,
        text.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in saved {
        let folder = pack_of("");
        folder.write(SPELLS, bytes);
        let spell = folder.run(&["show", "pack", "spell", "spark", "--json"]).exits(0).json();
        assert_eq!(spell["mantra"], "Lumière éternelle, déjà là");
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let folder = pack_of(SPARK);
    folder.write("pack/pack.toml", "format = 99\nnovelty = true\n");
    folder.run(&["check", "pack"]).exits(2).says("pack format 99").says("upgrade");
    folder.write("spellwright.toml", "format = 99\nnovelty = true\n");
    folder.run(&["convert"]).exits(2).says("project format 99");
}

#[test]
fn an_unusable_input_is_one_sentence_and_exit_2() {
    let folder = Folder::with(&[("notes/todo.txt", "buy milk\n")]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    for input in ["missing", "empty", "notes"] {
        let run = folder.run(&["convert", input, "-o", "new"]).exits(2).says(input);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert!(!folder.path("new").exists());
    }
}
