//! MUD spells: forms, objects and the `cdlib` rules.

mod cases;
mod code;
mod corpus;
mod export;
mod forms;
mod mutation;
mod objects;
mod status;

use serde_json::Value;

use crate::support::{Folder, repository};

/// A folder with a copy of one of the small mudlibs in `tests/mudlibs`, as `lib`.
fn mudlib(name: &str) -> Folder {
    let folder = Folder::new();
    folder.copy_in(&repository(&format!("tests/mudlibs/{name}")), "lib");
    folder
}

/// The spells that `show` finds in an input.
fn spells(folder: &Folder, input: &str) -> Vec<Value> {
    let shown = folder.run(&["show", input, "spell", "--json"]).exits(0).json();
    shown.as_array().unwrap().clone()
}

/// What `check` reports under one rule.
fn findings(folder: &Folder, input: &str, rule: &str) -> Vec<Value> {
    let all = folder.run(&["check", input, "--format", "json"]).exits(0).json();
    all.as_array().unwrap().iter().filter(|found| found["rule"] == rule).cloned().collect()
}
