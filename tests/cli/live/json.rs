//! The JSON forms, as `docs/json.md` gives them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use spellwright_runtime::{Change, Command, ItemView, MobileView, Tile};

use super::book_without;
use crate::support::repository;

fn read(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap()
}

/// The text of the page from a heading to the next.
fn section(heading: &str) -> String {
    let page = read("docs/json.md");
    page.split("\n## ").find(|section| section.starts_with(heading)).unwrap().to_owned()
}

fn examples(heading: &str) -> Vec<String> {
    let section = section(heading);
    let lines: Vec<String> =
        section.lines().filter(|it| it.starts_with('{')).map(Into::into).collect();
    assert!(!lines.is_empty(), "no example under {heading}");
    lines
}

/// Asserts that all that an example says is in what was written back.
fn assert_keeps(example: &str, written: &Json) {
    for (key, value) in serde_json::from_str::<Json>(example).unwrap().as_object().unwrap() {
        assert!(key == "effects" || written[key] == *value, "`{key}` of {example} is in {written}");
    }
}

fn round_trip<T: Serialize + DeserializeOwned>(example: &str) {
    assert_keeps(
        example,
        &serde_json::to_value(serde_json::from_str::<T>(example).unwrap()).unwrap(),
    );
}

#[test]
fn the_examples_are_read_and_written_as_shown() {
    let book = book_without(&[]);
    for example in examples("Commands") {
        let command = Command::from_json(&book, &example).unwrap();
        assert_keeps(&example, &command.to_json(&book).parse().unwrap());
        assert_eq!(Command::from_json(&book, &command.to_json(&book)).unwrap(), command);
    }
    examples("Changes").iter().for_each(|example| round_trip::<Change>(example));
    let views = examples("Views");
    round_trip::<MobileView>(&views[0]);
    round_trip::<ItemView>(&views[1]);
    round_trip::<Tile>(&views[2]);
}

#[test]
fn a_misspelt_command_is_refused_by_name() {
    for (json, word) in [
        (r#"{"command":"cast","caster":0,"spell":"firebal"}"#, "firebal"),
        (r#"{"command":"cast","caster":0,"spell":"heal","taget":"none"}"#, "taget"),
        (r#"{"command":"moved","mobile":0,"to":3}"#, "`to`"),
    ] {
        let error = Command::from_json(&book_without(&[]), json).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
    }
}

#[test]
fn every_command_change_and_event_has_a_row() {
    for (heading, file, name) in [
        ("Commands", "command", "Command"),
        ("Changes", "world/change", "Change"),
        ("Events", "event", "Event"),
    ] {
        let source = read(&format!("runtime/src/{file}.rs"));
        let body = source.split(&format!("pub enum {name} {{")).nth(1).unwrap().split("\n}").next();
        let variants =
            body.unwrap().lines().filter_map(|line| line.strip_prefix("    ")?.split_once(" {"));
        let variants: Vec<_> =
            variants.filter(|(it, _)| it.chars().all(char::is_alphabetic)).collect();
        assert!(variants.len() > 10);
        let rows = section(heading).replace('_', "");
        for (variant, _) in variants {
            let row = format!("| `{}` |", variant.to_lowercase());
            assert!(rows.contains(&row), "docs/json.md has no row for {name}::{variant}");
        }
    }
}
