//! The Genesis forms, against their labels.

use std::fs;

use serde_json::{Map, Value};

use super::spells;
use crate::support::{Folder, corpus};

fn labels() -> Map<String, Value> {
    serde_json::from_slice(&fs::read(corpus("lpc/expected.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_form_is_read_as_labelled() {
    let read = spells(&Folder::new(), &corpus("lpc"));
    let (mut total, mut wrong, mut loosely_wrong) = (0, Vec::new(), Vec::new());
    for (file, label) in labels() {
        let found: Vec<_> = read.iter().filter(|spell| spell["source"]["file"] == file).collect();
        let wanted = match (label["form"] == true, label["spells"].as_array()) {
            (false, _) => Vec::new(),
            (true, None) => vec![label.clone()],
            (true, Some(several)) => several.clone(),
        };
        assert_eq!(found.len(), wanted.len(), "spells in {file}");
        for (spell, wanted) in found.iter().zip(&wanted) {
            total += 1;
            let is_uncertain = |field: &str| {
                wanted["uncertain"].as_array().is_some_and(|all| all.contains(&field.into()))
            };
            let difference = |field: &str| {
                let value =
                    if field == "mana_cases" { &spell["cdlib"][field] } else { &spell[field] };
                (*value != wanted[field] && !is_uncertain(field))
                    .then(|| format!("{file}: {field} is {value}, not {}", wanted[field]))
            };
            wrong.extend(
                ["name", "verb", "objects", "mana", "mana_cases"]
                    .into_iter()
                    .filter_map(difference),
            );
            loosely_wrong.extend(["components", "skills"].into_iter().find_map(difference));
        }
    }
    println!(
        "components and skills differ on {} of {total}: {loosely_wrong:#?}",
        loosely_wrong.len()
    );
    assert_eq!(read.len(), total, "a spell was read from a file with no label");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(loosely_wrong.len() * 20 <= total, "{loosely_wrong:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn clutter_is_listed_as_what_it_is_and_the_pack_is_sound() {
    let folder = Folder::new();
    folder.run(&["convert", &corpus("lpc"), "-o", "pack"]).exits(0);
    folder.run(&["check", "pack"]).exits(0);
    let report = folder.read("pack/report.md");
    for (file, label) in labels() {
        let Some(kind) = label["kind"].as_str() else { continue };
        let row =
            report.lines().find(|row| row.starts_with(&format!("| {file} |"))).unwrap_or_default();
        assert!(
            row.contains(&kind.replace("template", "not been filled in")),
            "{file} is a {kind}: {row}"
        );
    }
    assert_eq!(spells(&folder, "pack"), spells(&folder, &corpus("lpc")));
}
