//! Published stat blocks and records, against the figures of the corpus's `SOURCE.md`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{findings, shown, text};
use crate::support::{Folder, corpus};

fn spells_of(name: &str) -> Vec<Value> {
    shown(&Folder::new(), &corpus(&format!("spellbooks/{name}")), "spell")
}

#[test]
#[ignore = "needs the corpus"]
fn spellbooks_have_their_counts_and_spot_values() {
    let books = [
        ("srd51_api.json", 319, json!(["Acid Arrow", 2, "evocation", ["wizard"]])),
        ("srd52_spells.md", 339, json!(["Fireball", 3, "evocation", ["sorcerer", "wizard"]])),
        ("srd35_spells_t_z.html", 59, json!(["Web", 2, "conjuration", ["sorcerer", "wizard"]])),
        ("srd51_pages", 63, json!(["Fireball", 3, "evocation", ["sorcerer", "wizard"]])),
    ];
    for (name, count, spot) in books {
        let spells = spells_of(name);
        assert_eq!(spells.len(), count, "{name}");
        let facts = |it: &Value| json!([it["name"], it["level"], it["school"], it["classes"]]);
        assert!(spells.iter().any(|spell| facts(spell) == spot), "{name}: no {spot}");
        for spell in &spells {
            let has = |field| !spell[field].is_null();
            assert!(["level", "school", "description"].into_iter().all(has), "{name}: {spell}");
        }

        let (folder, path) = (Folder::new(), corpus(&format!("spellbooks/{name}")));
        let found = findings(&folder, &path);
        assert!(found.iter().all(|found| found.starts_with("table-")), "{name}: {found:#?}");
        folder.run(&["convert", &path, "-o", "pack"]).exits(0);
        assert_eq!(folder.run(&["diff", &path, "pack", "--format", "json"]).json(), json!([]));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_json_and_the_pages_agree() {
    let records = spells_of("srd51_api.json");
    let classes = |spell: &Value| -> BTreeSet<String> {
        spell["classes"].as_array().unwrap().iter().map(|class| text(class).into()).collect()
    };
    let mut differing = Vec::new();
    for page in spells_of("srd51_pages") {
        let record = records.iter().find(|record| record["key"] == page["key"]).unwrap();
        assert_eq!(
            [&page["level"], &page["school"]],
            [&record["level"], &record["school"]],
            "{page}"
        );
        if classes(&page) != classes(record) {
            differing.push(text(&page["name"]).to_owned());
        }
    }
    // The sources themselves differ: only the JSON gives druids the first, and only the page gives
    // bards the second.
    assert_eq!(differing, ["Create Food and Water", "Faerie Fire"]);
}
