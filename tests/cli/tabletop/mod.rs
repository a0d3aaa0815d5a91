//! Tabletop tables and spell lists: reading them, rolling on them and listing them.

mod collections;
mod corpus;
mod dice;
mod display;
mod exports;
mod faults;
mod homebrew;
mod kept_ids;
mod limits;
mod lists;
mod properties;
mod records;
mod results;
mod rolling;
mod spellbooks;
mod stat_blocks;
mod workbooks;

use serde_json::Value;

use crate::support::Folder;

/// A folder that holds one file.
fn holding(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write(name, bytes);
    folder
}

/// The records of one kind that `show` finds in an input.
#[track_caller]
fn shown(folder: &Folder, input: &str, kind: &str) -> Vec<Value> {
    let all = folder.run(&["show", input, kind, "--json"]).exits(0).json();
    all.as_array().unwrap().clone()
}

/// The rule and message of all that `check` reports.
#[track_caller]
fn findings(folder: &Folder, input: &str) -> Vec<String> {
    let all = folder.run(&["check", input, "--format", "json"]).json();
    let line = |found: &Value| format!("{}: {}", text(&found["rule"]), text(&found["message"]));
    all.as_array().unwrap().iter().map(line).collect()
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
