//! `check` and `explain`.

mod baseline;
mod corpus;
mod examples;
mod explain;
mod fix;
mod formats;
mod idle;
mod inputs;
mod library;
mod magic;
mod planted;
mod report;
mod settings;
mod sources;
mod world;

use serde_json::Value;

use crate::support::Folder;

const RATS: &str = "dfndata/npc/rats.dfn";

/// A block with one misspelt tag, on line 4.
const TYPO: &str = "[rat]\n{\nNAME=a rat\nFAMAE=150\n}\n";

/// What `check` finds with these arguments, whether or not that fails it.
#[track_caller]
fn findings(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let run = folder.run(&[&["check", "--format", "json"], arguments].concat());
    assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
    run.json().as_array().unwrap().clone()
}

/// The same, each as `rule:line`.
#[track_caller]
fn places(folder: &Folder, arguments: &[&str]) -> Vec<String> {
    let place = |found: &Value| format!("{}:{}", text(found, "rule"), found["line"]);
    findings(folder, arguments).iter().map(place).collect()
}

/// What `diff` finds between two inputs, other than in text that is only kept under `legacy`.
#[track_caller]
fn changes_in_the_game(folder: &Folder, old: &str, new: &str) -> Vec<Value> {
    let mut changes = folder.run(&["diff", old, new, "--json"]).json().as_array().unwrap().clone();
    changes.retain(|change| text(change, "field").split('.').next() != Some("legacy"));
    changes
}

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap_or_default()
}
