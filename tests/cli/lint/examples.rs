//! Every rule's own examples, run through `check`.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::Value;

use super::{RATS, TYPO, changes_in_the_game, findings, text};
use crate::support::Folder;

fn rules() -> Vec<Value> {
    Folder::new().run(&["explain", "--json"]).exits(0).json().as_array().unwrap().clone()
}

fn folder_of(example: &Value) -> Folder {
    let folder = Folder::new();
    for (path, content) in example.as_object().unwrap() {
        folder.write(path, content.as_str().unwrap());
    }
    folder
}

/// Tries every rule before failing, so that one run names all that are wrong.
fn every_rule(test: impl Fn(&Value) -> Result<(), String> + Sync) {
    let fault = |rule: &Value| Some(format!("{}: {}", text(rule, "name"), test(rule).err()?));
    let faults: Vec<_> = rules().par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// All that is found in a folder, and the part of it that is this rule's.
fn check(rule: &Value, folder: &Folder) -> Result<(Vec<Value>, Vec<Value>), String> {
    let run = folder.run(&["check", ".", "--format", "json"]);
    if !matches!(run.code, Some(0 | 1)) {
        return Err(format!("the example cannot be read: {}", run.stderr));
    }
    let all = run.json().as_array().unwrap().clone();
    let own = all.iter().filter(|found| found["rule"] == rule["name"]).cloned().collect();
    Ok((all, own))
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

#[test]
fn every_rule_has_a_name_of_its_own_and_an_explanation() {
    let rules = rules();
    let mut names = BTreeSet::new();
    for rule in &rules {
        let name = text(rule, "name");
        assert!(names.insert(name), "two rules are called {name}");
        assert_eq!(name, spellwright_schema::internal::slug(name).replace('_', "-"));
        assert!(text(rule, "summary").ends_with('.'), "{name} has no summary sentence");
        assert!(text(rule, "explanation").len() > 40, "{name} has no explanation");
    }
    assert!(names.contains("unknown-id"));
}

#[test]
fn a_bad_example_fires_its_rule_with_a_place_and_help() {
    every_rule(|rule| {
        let (all, own) = check(rule, &folder_of(&rule["bad"]))?;
        ensure(!own.is_empty(), || format!("the bad example gives only {}", Value::from(all)))?;
        own.iter().try_for_each(|found| {
            let is_whole = found["line"].is_u64() && !text(found, "help").is_empty();
            ensure(is_whole, || format!("no line or no help in {found}"))
        })
    });
}

#[test]
fn a_good_example_is_free_of_its_rule_and_of_errors() {
    every_rule(|rule| {
        let (all, own) = check(rule, &folder_of(&rule["good"]))?;
        let is_clean = own.is_empty() && all.iter().all(|found| found["severity"] != "error");
        ensure(is_clean, || format!("the good example gives {}", Value::from(all)))
    });
}

#[test]
fn a_fix_mends_its_example_changes_no_meaning_and_settles() {
    every_rule(|rule| {
        let (folder, original) = (folder_of(&rule["bad"]), folder_of(&rule["bad"]));
        let (before, own) = check(rule, &folder)?;
        let fixable = own.iter().filter(|found| found["fixable"] == true).count();
        if fixable == 0 {
            return Ok(());
        }
        let after = findings(&folder, &[".", "--fix"]);
        let left = after.iter().filter(|found| found["rule"] == rule["name"]).count();
        ensure(left == own.len() - fixable, || "the fix leaves its finding".into())?;
        let is_old = |found: &Value| before.iter().any(|old| old["rule"] == found["rule"]);
        ensure(after.iter().all(is_old), || format!("the fix brings new findings: {after:?}"))?;
        let again = folder.run(&["check", ".", "--diff"]);
        ensure(again.code == Some(0), || format!("the fix does not settle: {}", again.stdout))?;
        let changes = changes_in_the_game(&folder, original.path("").to_str().unwrap(), ".");
        ensure(changes.is_empty(), || format!("the fix changes the game: {changes:?}"))
    });
}

#[test]
fn the_comparison_of_meaning_notices_a_deleted_record_and_a_changed_field() {
    let both = format!("{TYPO}[bat]\n{{\nNAME=a bat\n}}\n");
    let changes = |after: &str| -> Vec<String> {
        let (old, new) = (format!("old/{RATS}"), format!("new/{RATS}"));
        let folder = Folder::with(&[(&old, &both), (&new, after)]);
        let describe = |it: &Value| format!("{} {}", text(it, "change"), text(it, "id"));
        changes_in_the_game(&folder, "old", "new").iter().map(describe).collect()
    };
    assert_eq!(changes(TYPO), ["removed bat"]);
    assert_eq!(changes(&both.replace("a bat", "a legacy bat")), ["changed bat"]);
    assert_eq!(changes(&both.replace("FAMAE=150\n", "")), [""; 0]);
}
