//! `spellwright roll`.

use serde_json::{Value, json};

use super::{holding, text};
use crate::support::{Folder, Run, repository};

fn wild_magic(arguments: &[&str]) -> Run {
    Folder::new()
        .run(&[&["roll", &repository("fixtures/tables/wild_magic.md")], arguments].concat())
}

fn texts(found: &Value) -> Vec<&str> {
    found["cells"].as_array().unwrap().iter().map(|cell| text(&cell["text"])).collect()
}

#[test]
fn a_value_is_looked_up_at_both_ends_of_its_band() {
    let rows =
        [("1", "01–15"), ("15", "01–15"), ("16", "16–35"), ("100", "98–00"), ("00", "98–00")];
    for (value, row) in rows {
        assert_eq!(wild_magic(&["ember_surge", "--value", value, "--json"]).json()["row"], row);
    }
    wild_magic(&["ember_surge", "--value", "101"]).exits(1).says("has no row for 101");
}

#[test]
fn units_hold_down_a_column_and_an_extension_row_adds_its_steps() {
    let at = |value| wild_magic(&["bonfire", "--value", value, "--json"]).exits(0).json();
    assert_eq!(texts(&at("4")), ["d6", "3 miles"]);
    assert_eq!(texts(&at("15")), ["3d6", "5 miles"]);
    assert_eq!(texts(&at("16")), ["4d6", "6 miles"]);
}

#[test]
fn keys_may_run_across_be_negative_or_be_names() {
    let across = holding("a.csv", "Luck,-4 or less,-3 to-1,0 & up\nOmen,Owl,Fog,Sun\n");
    for (value, omen) in [("-9", "Owl\n"), ("-1", "Fog\n"), ("70", "Sun\n")] {
        let run = across.run(&["roll", "a.csv", "--value", value, "--column", "omen"]);
        assert_eq!(run.exits(0).stdout, omen);
    }
    let named = holding("a.md", "| Wood | Heat |\n|-|-|\n| Oak | 3 |\n| Willow | 1 |\n");
    named.run(&["roll", "a.md", "--value", "oak"]).exits(0).says("Heat: 3");
    named.run(&["roll", "a.md", "--value", "wilow"]).exits(1).says("Willow");
}

#[test]
fn rolls_follow_the_tables_dice_and_the_seed() {
    let rolled =
        |seed| wild_magic(&["hearth_omens", "-n", "3600", "--seed", seed, "--json"]).json();
    let rolls = rolled("1");
    assert!(rolls == rolled("1") && rolls[0]["dice"] == "2d6");
    let totals = |rolls: &Value| -> Vec<i64> {
        rolls.as_array().unwrap().iter().map(|roll| roll["value"].as_i64().unwrap()).collect()
    };
    let first = totals(&rolls);
    assert_ne!(first, totals(&rolled("2")));
    for total in 2..=12 {
        let expected = 100.0 * (6 - i64::abs(total - 7)) as f64;
        let count = first.iter().filter(|&&value| value == total).count() as f64;
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{count} rolls of {total}");
    }
}

#[test]
fn the_seed_of_an_unseeded_roll_repeats_it() {
    let first = wild_magic(&["ember_surge", "--json"]).exits(0).json();
    let seed = first["seed"].to_string();
    assert_eq!(wild_magic(&["ember_surge", "--json", "--seed", &seed]).json(), first);
}

#[test]
fn a_table_is_named_by_id_title_or_position() {
    for name in ["hearth_omens", "Hearth Omens", "2"] {
        let found = wild_magic(&[name, "--value", "7", "--json"]).exits(0).json();
        assert_eq!(found["table"], json!("hearth_omens"));
    }
    wild_magic(&[]).exits(2).says("ember_surge, hearth_omens, bonfire");
    wild_magic(&["bonfier"]).exits(2).says("did you mean `bonfire`");
    wild_magic(&["bonfire", "--value", "1", "--column", "hat"]).exits(2).says("Heat");
}

#[test]
fn a_table_without_dice_asks_for_them() {
    wild_magic(&["bonfire"]).exits(2).says("give --dice");
    wild_magic(&["bonfire", "--dice", "d1+2"]).exits(0).says("d1+2 = 3 (3-5)");
    wild_magic(&["bonfire", "--dice", "1000001d2"]).exits(2).says("--max-dice");
}

#[test]
fn a_roll_into_a_gap_fails_and_says_what_was_rolled() {
    let folder = holding("a.csv", "d6,Omen\n1-2,Owl\n4-6,Fog\n");
    folder.run(&["roll", "a.csv", "--dice", "3"]).exits(1).says("has no row for 3");
}

#[test]
fn rolls_are_printed_as_they_fall() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = holding("a.csv", "d2,Omen\n1,Owl\n2,Owl\n");
    // Far more than memory could hold, so the first can only come if none is kept.
    let mut roll = Command::new(crate::support::BINARY)
        .args(["roll", "a.csv", "--json", "-n", "4000000000"])
        .current_dir(folder.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(roll.stdout.take().unwrap()).lines().nth(1);
    roll.kill().unwrap();
    roll.wait().unwrap();
    assert!(first.unwrap().unwrap().contains(r#""text":"Owl""#));
}
