//! Spells as records of JSON, JSON Lines and YAML.

use serde_json::{Value, json};

use super::stat_blocks::gives;
use super::{findings, holding, shown};
use crate::support::{Folder, repository};

#[test]
fn records_may_be_a_list_a_map_or_lines() {
    let expected = json!([
        {"name": "Spark", "level": 1, "range": "Touch"},
        {"name": "Glow", "level": 0, "range": "Self"},
    ]);
    let (spark, glow) =
        (r#""level": 1, "range": "Touch""#, r#""level": "Cantrip", "range": "Self""#);
    let named =
        [format!(r#"{{"name": "Spark", {spark}}}"#), format!(r#"{{"name": "Glow", {glow}}}"#)];
    let list = named.join(",");
    let files = [
        ("a.json", format!("[{list}]")),
        ("a.txt", format!("[{list}]")),
        ("a.json", format!(r#"{{"count": 2, "results": [{list}]}}"#)),
        ("a.json", format!(r#"{{"name": "Charms", "level": 3, "spells": [{list}]}}"#)),
        ("a.json", format!(r#"{{"Spark": {{{spark}}}, "Glow": {{{glow}}}}}"#)),
        ("a.jsonl", named.join("\n")),
        ("a.yml", named.join("\n---\n")),
        ("a.yaml", "Spark: &base\n  level: 1\n  range: Touch\nGlow:\n  <<: *base\n  level: 0\n  range: Self\n".into()),
        ("a.yaml", "spells:\n  level 1:\n  - name: Spark\n    range: Touch\n  cantrips:\n  - name: Glow\n    range: Self\n".into()),
    ];
    for (file, source) in files {
        gives(file, &source, expected.clone());
    }
}

#[test]
fn nested_values_of_every_program_give_the_same_spell() {
    let prose = "Brine deals 2d6 damage to a blinded foe.";
    let records = [
        json!([{
            "index": "salt-wind", "name": "Salt Wind", "desc": [prose], "higher_level": ["Add 1d6."],
            "range": "60 feet", "components": ["V", "M"], "material": "sea salt.", "ritual": true,
            "duration": "1 minute", "concentration": true, "casting_time": "1 action", "level": 2,
            "dc": {"dc_type": {"index": "dex", "name": "DEX"}, "dc_success": "none"},
            "area_of_effect": {"type": "sphere", "size": 20},
            "school": {"index": "evocation", "name": "Evocation", "url": "/x"},
            "classes": [{"index": "druid", "name": "Druid", "url": "/y"}],
        }]),
        json!([{"model": "api.spell", "pk": "x", "fields": {
            "name": "Salt Wind", "desc": prose, "higher_level": "Add 1d6.", "level": 2,
            "school": "evocation", "classes": ["srd_druid"], "casting_time": "1 action",
            "material": true, "material_specified": "sea salt", "somatic": false, "verbal": true,
            "range": 60.0, "range_unit": "feet", "ritual": true, "concentration": true,
            "duration": "1 minute", "saving_throw_ability": "dexterity", "shape_type": "sphere",
            "shape_size": 20.0,
        }}]),
        json!({"results": [{
            "name": "Salt Wind", "desc": prose, "higher_level": "Add 1d6.", "range": "60 feet",
            "components": "V, M", "material": "sea salt", "can_be_cast_as_ritual": true,
            "ritual": "yes", "duration": "1 minute", "concentration": "yes", "level": "2nd-level",
            "casting_time": "1 action", "level_int": 2, "spell_level": 2, "school": "Evocation",
            "dnd_class": "Druid", "spell_lists": ["druid"], "save": "DEX", "area": "20-foot sphere",
        }]}),
        json!({"_meta": {"sources": [{"json": "x"}]}, "spellFluff": [{"name": "Salt Wind", "entries": ["Old."]}], "spell": [{
            "name": "Salt Wind", "level": 2, "school": "V", "meta": {"ritual": true},
            "time": [{"number": 1, "unit": "action"}], "savingThrow": ["dexterity"],
            "range": {"type": "point", "distance": {"type": "feet", "amount": 60}},
            "components": {"v": true, "m": {"text": "sea salt", "cost": 1}},
            "duration": [{"type": "timed", "duration": {"type": "minute", "amount": 1}, "concentration": true}],
            "entries": ["Brine deals {@damage 2d6} damage to a {@condition blind|BOOK|blinded} foe."],
            "entriesHigherLevel": [{"type": "entries", "name": "At Higher Levels", "entries": ["Add {@scaledamage 2d6|2-9|1d6}."]}],
            "classes": {"fromClassList": [{"name": "Druid", "source": "BOOK"}]}, "area": "20-foot sphere",
        }]}),
        json!([{"name": "Sling", "type": "weapon", "data": {"range": {"value": 30}, "duration": {"units": "inst"}}}, {
            "name": "Salt Wind", "type": "spell", "sort": 100, "data": {
                "description": {"value": format!("<p>{prose}</p><p><strong>Higher Levels.</strong> Add 1d6.</p>"), "chat": ""},
                "activation": {"type": "action", "cost": 1, "condition": ""}, "level": 2, "school": "evo",
                "duration": {"value": 1, "units": "minute"}, "range": {"value": 60, "long": 0, "units": "ft"},
                "target": {"value": 20, "units": "ft", "type": "sphere"}, "classes": "Druid",
                "components": {"value": "", "vocal": true, "somatic": false, "material": true, "ritual": true, "concentration": true},
                "materials": {"value": "sea salt", "consumed": false}, "save": {"ability": "dex", "dc": null, "scaling": "spell"},
            },
        }]),
        json!({"name": "Salt Wind", "type": "spell", "system": {
            "description": {"value": "<p>Brine deals [[/r 2d6]] damage to a &amp;Reference[blinded] @UUID[Actor.x]{foe}.</p><p><strong>At Higher Levels.</strong> Add 1d6.</p>"},
            "activation": {"type": "action", "value": null}, "level": 2, "school": "evo",
            "duration": {"value": "1", "units": "minute"}, "range": {"value": "60", "units": "ft"},
            "target": {"template": {"type": "sphere", "size": "20", "units": "ft"}}, "classes": "Druid",
            "properties": ["vocal", "material", "concentration", "ritual"], "materials": {"value": "sea salt"},
            "activities": {"a1": {"type": "save", "save": {"ability": ["dex"]}}},
        }}),
    ];
    let expected = json!([{
        "name": "Salt Wind", "level": 2, "school": "evocation", "classes": ["druid"],
        "casting_time": "1 action", "range": "60 feet", "components": "V, M (sea salt)",
        "ritual": true, "concentration": true, "saving_throw": "Dexterity", "area": "20-foot sphere",
        "description": prose, "higher_levels": "Add 1d6.",
    }]);
    for record in records {
        gives("a.json", &format!("{record:#}"), expected.clone());
    }
}

#[test]
fn lists_and_tables_among_entries_become_markdown() {
    let record = json!({"spell": [{"name": "Omen", "level": 1, "entries": [
        {"type": "list", "items": ["One", "{@b Two}"]},
        {"type": "table", "colLabels": ["{@dice d4}", "Sign"], "rows": [
            [{"type": "cell", "roll": {"min": 1, "max": 3}}, "Owl"], ["4", "Fog"],
        ]},
    ]}]});
    let description = "- One\n- **Two**\n\n| d4 | Sign |\n|---|---|\n| 1-3 | Owl |\n| 4 | Fog |";
    gives("a.json", &record.to_string(), json!([{"description": description, "tables": ["omen"]}]));
}

#[test]
fn a_finding_in_a_record_has_its_line() {
    let yaml =
        "- name: Spark\n  level: 1\n  range: Touch\n- name: Glow\n  level: high\n  range: Self\n";
    holding("a.yaml", yaml).run(&["check", "a.yaml"]).says("a.yaml:5:10");
    let json = "[{\"name\": \"Spark\", \"level\": 1, \"range\": \"Touch\"},\n{\"name\": \"Glow\",\n\"level\": \"high\"}]";
    holding("a.json", json).run(&["check", "a.json"]).says("a.json:3:11");
}

#[test]
fn data_that_cannot_be_read_says_why() {
    let aliases = (1..40).map(|it| format!("k{it}: &a{it} [*a{0}, *a{0}]\n", it - 1));
    let cases = [
        ("a.json", "[{\"name\": \"Spark\",\n}]".to_owned(), "line 2"),
        ("a.yaml", "- name: Spark\n level: [\n".into(), "not valid YAML at line 2"),
        ("a.json", "{\"name\": \"my-site\"}".into(), "holds no spells"),
        ("a.json", "[".repeat(100) + &"]".repeat(100), "levels of nesting"),
        ("a.yaml", format!("k0: &a0 x\n{}", aliases.collect::<String>()), "over the limit"),
    ];
    for (file, source, why) in cases {
        holding(file, source).run(&["check", file]).exits(2).says(why);
    }
    let found =
        findings(&holding("spells.json", r#"[{"nimi": "Kipinä", "taso": 1}]"#), "spells.json");
    assert!(found[0].starts_with("unread-spells"), "{found:?}");
    let folder = Folder::with(&[("in/spells.json", "[{"), ("in/a.csv", "Name,Level\nSpark,1\n")]);
    assert!(findings(&folder, "in")[0].starts_with("unreadable-file"));
}

#[test]
fn a_data_file_that_lies_in_a_folder_does_not_change_how_it_is_read() {
    let folder = Folder::with(&[
        ("tables/a.csv", "Name,Level\nSpark,1\n"),
        ("loose/items.toml", "[[item]]\nid = \"flint\"\n"),
    ]);
    folder.run(&["convert", "tables", "-o", "pack"]).exits(0);
    folder.copy_in(&repository("fixtures/uox3"), "shard");
    let read =
        |input| -> (Vec<Value>, _) { (shown(&folder, input, "spell"), findings(&folder, input)) };
    for input in ["tables", "loose", "pack", "shard"] {
        let before = read(input);
        folder
            .write(&format!("{input}/package.json"), r#"{"name": "site", "description": "Ours"}"#);
        folder.write(&format!("{input}/tsconfig.json"), "// settings\n{,}");
        folder.write(&format!("{input}/_config.yml"), "title: Ours\n");
        if input != "tables" {
            folder.write(&format!("{input}/spells.json"), r#"[{"name": "Glow", "level": 1}]"#);
        }
        assert_eq!(read(input), before, "{input}");
    }
}

#[test]
fn a_creature_or_a_feature_beside_spells_is_none() {
    let book = json!({
        "monsters": [{"name": "Hag", "level": 3, "hp": 9, "save": {"dex": 2}, "spellcasting": "Sleep"}],
        "features": [{"name": "Rage", "level": 1, "class": "Barbarian", "desc": "Roar."}],
        "charms": [{"name": "Spark", "level": 1, "classes": ["wizard"]}],
    });
    gives("a.json", &book.to_string(), json!([{"name": "Spark"}]));
}
