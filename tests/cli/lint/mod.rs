//! `check` and `explain`.

mod examples;

use serde_json::Value;

use crate::support::Folder;

/// What `check` finds with these arguments, whether or not that fails it.
#[track_caller]
fn findings(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let run = folder.run(&[&["check", "--format", "json"], arguments].concat());
    assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
    run.json().as_array().unwrap().clone()
}

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap_or_default()
}
