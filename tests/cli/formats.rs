//! Files of each released format, which every later release must open as they are.

use spellwright_runtime::{Engine, RestoreError, Rulebook};
use spellwright_schema::{FileOptions, Pack};

use crate::support::{Folder, repository};

fn format_1() -> Folder {
    let folder = Folder::new();
    folder.copy_in(&repository("tests/formats/1"), ".");
    folder
}

#[test]
fn a_pack_and_a_project_of_format_1_open() {
    let folder = format_1();
    folder.run(&["check", "pack", "--deny-warnings"]).exits(0);
    folder.run(&["test", "pack"]).exits(0);
    folder.run(&["convert", "spellwright.toml"]).exits(0);
    assert_eq!(folder.run(&["show", "built", "spell", "uo:heal", "--json"]).json()["mana"], 5);
}

#[test]
fn a_saved_arena_of_format_1_runs_on() {
    let lines = "get target.has.poison caster.followers wren.levels_cast\nwait 1h\nget target.has.poison caster.followers caster.body\n";
    let run = format_1().run_with_input(&["play", "pack", "--state", "arena.json"], lines).exits(0);
    assert!(!run.stdout.contains("has changed"), "{}", run.stdout);
    let values: Vec<_> = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix(['t', 'c', 'w'])?.split(" = ").nth(1))
        .collect();
    assert_eq!(values, ["true", "2", "1", "false", "0", "400"]);
}

#[test]
fn a_saved_engine_of_format_1_opens_with_any_pack() {
    let folder = format_1();
    let save =
        serde_json::from_str::<serde_json::Value>(&folder.read("arena.json")).unwrap()["engine"]
            .to_string();
    let book = Rulebook::new(Pack::load(&folder.path("pack"), &FileOptions::default()).unwrap().0);
    assert!(Engine::restore(book.clone(), &save).unwrap().next_deadline().is_some());
    assert!(Engine::restore(Rulebook::new(Pack::default()), &save).is_ok());
    assert_eq!(
        Engine::restore(book, &save.replacen("\"format\":1", "\"format\":3", 1)).err(),
        Some(RestoreError::Newer(3))
    );
}

/// It gives spells by their positions, which say nothing in another pack.
#[test]
fn a_save_of_format_1_ends_its_spells_properly_under_a_changed_pack() {
    let folder = format_1();
    folder.write("pack/data/more.toml", "[[item]]\nid = \"newly_added\"\n");
    let lines = "get target.has.poison caster.followers caster.body wren.levels_cast\n";
    let play = ["play", "pack", "--state", "arena.json", "--force"];
    folder.run_with_input(&play[..4], lines).exits(2).says("--force");
    let run = folder.run_with_input(&play, lines).exits(0);
    run.says("poison = false").says("followers = 0").says("body = 400").says("levels_cast = 1");
}

#[test]
fn a_later_format_is_named() {
    let folder = format_1();
    folder.edit("arena.json", "\"format\": 1", "\"format\": 2");
    folder.run(&["play", "pack", "--state", "arena.json"]).exits(2).says("format 2");
    folder.edit("pack/pack.toml", "format = 1", "format = 3");
    folder.run(&["check", "pack"]).exits(2).says("format 3");
    folder.edit("spellwright.toml", "format = 1", "format = 2");
    folder.run(&["convert", "spellwright.toml"]).exits(2).says("format 2");
}

#[test]
fn the_files_of_format_2_open() {
    let folder = Folder::new();
    folder.copy_in(&repository("tests/formats/2"), ".");
    folder.run(&["check", ".", "--deny-warnings"]).exits(0).says("1 in the baseline");
    let spell = folder.run(&["show", "pack", "spell", "bark_skin", "--json"]).exits(0).json();
    assert_eq!(spell["costs"]["sap"], 20);

    // The save is of a cast that cost 20 of 50 sap, and gives 15 strength for 30 seconds.
    let lines = "get caster.sap target.strength\ncast bark_skin\nget refusal\nwait 1m\nget target.strength\n";
    let run = folder.run_with_input(&["play", "pack", "--state", "arena.json"], lines).exits(0);
    let values: Vec<_> = run.stdout.lines().filter_map(|line| line.split(" = ").nth(1)).collect();
    assert_eq!(values, ["30", "115", "cooling_down", "100"]);

    // Only a manifest that was understood lets its pack be replaced without --force.
    folder.edit("source/data/spells.toml", "mana = 10", "mana = 12");
    folder.run(&["convert"]).exits(0);
    assert!(folder.read("pack/data/spells.toml").contains("mana = 12"));
}
