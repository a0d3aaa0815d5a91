//! `spellwright refs`.

use serde_json::{Value as Json, json};

use super::world;

/// Each use as `relation id via…`.
#[track_caller]
fn uses(id: &str) -> Vec<String> {
    let found = world().run(&["refs", "pack", id, "--json"]).exits(0).json();
    let line = |found: &Json| {
        let via = found["via"].as_array().unwrap().iter().map(|step| &step["id"]);
        let words = [&found["relation"], &found["id"]].into_iter().chain(via);
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    found.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn lists_and_aliases_are_followed_to_creatures_and_vendors() {
    let expected = [
        "drops lich_lord arms",
        "drops lich weapons blade",
        "drops old_lich weapons blade",
        "sells smithy",
        "sells smith smithy",
        "crafts 1",
        "wears smith",
        "buys smithy",
        "buys smith smithy",
        "inherits sword_east",
        "inherits blade",
        "lists arms",
        "lists weapons blade",
    ];
    assert_eq!(uses("sword"), expected);
    assert_eq!(
        uses("lich"),
        ["spawns 7 undead", "inherits lich_lord", "inherits old_lich", "lists undead"]
    );
    assert_eq!(uses("ingot"), ["buys smithy", "buys smith smithy", "consumes 1"]);
}

#[test]
fn an_alias_comes_from_wherever_its_record_does() {
    let found = uses("blade");
    assert!(
        found.contains(&"crafts 1 sword".into()) && found.contains(&"drops lich weapons".into()),
        "{found:?}"
    );
    assert!(!found.iter().any(|line| line.starts_with("inherits")), "{found:?}");
}

#[test]
fn a_use_says_where_it_is_written() {
    let found =
        world().run(&["refs", "pack", "weapons", "--kind", "loot", "--json"]).exits(0).json();
    let expected = json!({
        "kind": "mobile", "id": "old_lich", "relation": "drops",
        "target": { "kind": "loot", "id": "weapons" }, "field": "loot.0", "inherited": true, "via": [],
        "source": { "file": "templates/world.toml", "section": "old_lich" },
    });
    assert_eq!(found[2], expected);
}

#[test]
fn an_unused_record_is_no_error_and_an_unknown_one_is() {
    let folder = world();
    folder.run(&["refs", "pack", "pebble"]).exits(0).says("Nothing uses item pebble.");
    folder.run(&["refs", "pack", "swrod"]).exits(2).says("did you mean `sword`?");
}
