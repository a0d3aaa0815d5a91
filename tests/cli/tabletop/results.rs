//! `roll` follows the dice and the references in a result.

use serde_json::{Value, json};

use super::{findings, holding, shown, text};
use crate::support::Folder;

/// A Markdown table under a heading, with a row for each result.
pub(super) fn table(title: &str, results: &[&str]) -> String {
    let rows = results.iter().zip(1..).map(|(result, roll)| format!("| {roll} | {result} |\n"));
    format!("## {title}\n\n| d{} | Result |\n|-|-|\n{}\n", results.len(), rows.collect::<String>())
}

/// A file whose table `start` has one result, beside tables that always give the same.
fn starting_with(result: &str) -> Folder {
    let others = [("Loot", "a ring"), ("Magic Item Table F", "a wand"), ("Table 3: Gems", "jade")];
    let others: String = others.iter().map(|(title, result)| table(title, &[result])).collect();
    holding("a.md", table("Start", &[result]) + &others)
}

fn first_cell(folder: &Folder, input: &str, table: &str) -> Value {
    folder.run(&["roll", input, table, "--json"]).exits(0).json()["cells"][0].clone()
}

#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    for (written, expected) in cases {
        let folder = starting_with(written);
        assert_eq!(first_cell(&folder, "a.md", "start")["result"], *expected, "{written}");
        assert_eq!(findings(&folder, "a.md"), [""; 0], "{written}");
    }
}

#[test]
fn the_road_counts_its_wolves_and_rolls_the_watch() {
    let folder = holding("a.md", include_str!("cases/rolls.md"));
    let rolls = folder.run(&["roll", "a.md", "road", "-n", "300", "--seed", "1", "--json"]);
    let mut counts = Vec::new();
    for roll in rolls.exits(0).json().as_array().unwrap() {
        let (cell, inner) = (&roll["cells"][0], &roll["cells"][0]["rolls"][0]);
        let value = inner["value"].as_i64().unwrap();
        if roll["value"] == 1 {
            assert_eq!([&cell["text"], &inner["dice"]], ["2d4 wolves", "2d4"]);
            assert_eq!(cell["result"], format!("{value} wolves"));
            counts.push(value);
        } else {
            assert_eq!([&inner["table"], &inner["dice"]], ["watch", "2d6"]);
            let event =
                ["Quiet", "Howls", "Ghost"][usize::from(value > 6) + usize::from(value > 11)];
            assert_eq!(cell["result"], event);
        }
    }
    assert_eq!((counts.iter().min(), counts.iter().max()), (Some(&2), Some(&8)));
}

#[test]
fn dice_are_rolled_as_people_write_them() {
    assert_results(&[
        ("3d1 wolves and 2W1+4 Räuber", "3 wolves and 6 Räuber"),
        ("2d1 x 1,000 cp, 3d1gp", "2000 cp, 3gp"),
        ("(2d1+1) × 10 or 2d1+1 x 10", "30 or 30"),
        ("5d1 - 2d1 rats, 4d1kh3 bats, 2d1 x 3d1 ants", "3 rats, 3 bats, 6 ants"),
        ("2d1 (7) gems", "2 gems"),
        ("2d1 + 1/level", "2 + 1/level"),
        ("[[2d1]], [[/r 3d1]], `dice: 4d1`, {@dice 5d1}", "2, 3, 4, 5"),
        ("Roll a d1. A dagger (d1)", "Roll a d1 (1). A dagger (d1 = 1)"),
        (
            "Room D4 has d6s, R2D2, [a map](maps/2d6.png)",
            "Room D4 has d6s, R2D2, [a map](maps/2d6.png)",
        ),
    ]);
}

#[test]
fn references_are_followed_as_people_write_them() {
    assert_results(&[
        ("A box with [[Loot]] in it", "A box with a ring in it"),
        ("[[a#Loot\\|something]], [Loot], `dice: [[Loot]]`", "a ring, a ring, a ring"),
        ("2d1 x Table F", "a wand; a wand"),
        ("2x [[loot]] and Table F x2", "a ring; a ring and a wand; a wand"),
        ("Roll 2d1 times on Magic Item Table F and once on Table 3.", "a wand; a wand and jade."),
        ("Roll twice on the **Loot** table.", "a ring; a ring."),
        ("Roll on the gem table, then rest", "jade, then rest"),
        ("Roll a d1 on [the hoard](#loot)", "a ring"),
        ("See Table 3", "jade"),
        ("Loot table", "a ring"),
    ]);
}

#[test]
fn ordinary_words_are_no_references() {
    let sentences = [
        "You roll on the floor, under the table",
        "Loot lies on the table",
        "Roll twice and take the higher",
        "You may roll again.",
        "Roll on the following table",
        "You are [deprived](#loot) for [sum] days",
        "2 x Torch",
    ];
    assert_results(&sentences.map(|sentence| (sentence, sentence)));
}

#[test]
fn text_shows_how_a_result_came_about() {
    let run = starting_with("2d1 x [[Loot]]").run(&["roll", "a.md", "start"]).exits(0);
    let inner = "    2d1 x [[Loot]]: d1 = 1\n      Result: a ring\n";
    assert_eq!(
        run.stdout,
        format!("d1 = 1\n  Result: a ring; a ring\n    2d1 = 2\n{inner}{inner}")
    );
}

#[test]
fn a_look_up_rolls_nothing_unless_it_is_asked_to_finish() {
    let folder = starting_with("[[Loot]]");
    let cell = |options: &[&str]| {
        folder.run(&[&["roll", "a.md", "start", "--column", "result"], options].concat()).stdout
    };
    assert_eq!([cell(&["--value", "1"]), cell(&["--as-written"])], ["[[Loot]]\n"; 2]);
    assert_eq!([cell(&["--value", "1", "--finish"]), cell(&[])], ["a ring\n"; 2]);
}

#[test]
fn a_seed_gives_the_rows_of_the_first_release() {
    let folder = holding("a.md", table("Road", &["9d6 wolves"; 20]));
    let rolls = folder.run(&["roll", "a.md", "-n", "6", "--seed", "7", "--json"]).json();
    let values: Value = rolls.as_array().unwrap().iter().map(|it| it["value"].clone()).collect();
    assert_eq!(values, json!([4, 3, 16, 15, 6, 17]));
}

#[test]
fn rolling_again_picks_among_the_other_rows() {
    for again in
        ["Roll twice", "Roll twice more on this table, ignoring this result", "2 x [[Loot]]"]
    {
        let folder = holding("a.md", table("Loot", &[again, "a ring"]));
        let run = folder.run(&["roll", "a.md", "--value", "1", "--finish", "--column", "result"]);
        assert_eq!(run.exits(0).stdout, "a ring; a ring\n", "{again}");
        assert_eq!(findings(&folder, "a.md"), [""; 0]);
    }
}

#[test]
fn cycles_are_refused_and_reported() {
    let tables = table("Hill", &["[[Dale]]"]) + &table("Dale", &["Roll on Hill"]);
    let folder = holding("a.md", tables + &table("Echo", &["Roll again"]));
    folder.run(&["roll", "a.md", "hill"]).exits(1).says("cycle of tables: hill → dale → hill");
    folder.run(&["roll", "a.md", "echo"]).exits(1).says("echo → echo");
    let expected = [
        "table-cycle: table `dale`, row 2: its result rolls on `hill`, which leads back here",
        "table-cycle: table `echo`, row 2, column 1: every row says to roll again",
    ];
    assert_eq!(findings(&folder, "a.md"), expected);
}

#[test]
fn a_reference_that_leads_nowhere_stays_and_is_reported() {
    for written in ["[[Lot]]", "Roll on the Weather table", "2 x Table G"] {
        let folder = starting_with(written);
        let run = folder.run(&["roll", "a.md", "start", "--json"]).exits(0).says("leads nowhere");
        let cell = &run.json()["cells"][0];
        assert_eq!([&cell["result"], &cell["rolls"][0]["kind"]], [written, "broken"]);
        let found = findings(&folder, "a.md");
        assert!(found.len() == 1 && found[0].starts_with("unknown-table-reference"), "{found:?}");
    }
    starting_with("[[Lot]]").run(&["check", "a.md"]).says("did you mean `Loot`?");
}

#[test]
fn runaway_results_are_refused() {
    let chain = |times: &str| -> String {
        let link = |at: usize| table(&format!("T{at}"), &[&format!("{times}[[T{}]]", at + 1)]);
        (0..40).map(link).collect()
    };
    for (tables, limit) in [
        (chain(""), "32 tables deep"),
        (chain("5000 x "), "10000 further rolls"),
        (table("T0", &["9000 x [[T1]]"]) + &table("T1", &[&"a".repeat(50_000)]), "bytes of text"),
        (table("T0", &["600000d6 and 600000d6"]), "--max-dice"),
    ] {
        holding("a.md", tables).run(&["roll", "a.md", "t0"]).exits(2).says(limit);
    }
}

#[test]
fn a_new_file_does_not_take_over_a_tables_name() {
    let folder = holding("in/road.md", table("Start", &["[[Loot]]"]) + &table("Loot", &["a hat"]));
    assert_eq!(first_cell(&folder, "in", "road_loot")["result"], "a hat");
    let ids = || -> Vec<String> {
        shown(&folder, "in", "table").iter().map(|table| text(&table["id"]).into()).collect()
    };
    folder.write("in/cave.md", table("Loot", &["salt"]));
    assert_eq!(ids(), ["cave_loot", "start", "road_loot"]);
    folder.write("in/attic.md", table("Loot", &["dust"]));
    assert_eq!(ids(), ["attic_loot", "cave_loot", "start", "road_loot"]);
    folder.run(&["roll", "in", "loot"]).exits(2).says("several files have a table `loot`");
    assert!(findings(&folder, "in")[0].starts_with("shared-table-name"));

    folder.run(&["convert", "in", "-o", "pack"]).exits(0);
    for input in ["in", "pack"] {
        for name in ["road_loot", "road/loot", "start"] {
            assert_eq!(first_cell(&folder, input, name)["result"], "a hat", "{input} {name}");
        }
    }
}
