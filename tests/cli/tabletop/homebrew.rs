//! Columns as people write them, and the slips that `check` finds in a spell list.

use serde_json::json;

use super::stat_blocks::gives;
use super::{findings, holding};

#[test]
fn a_level_and_a_school_may_share_a_cell_in_any_language() {
    let list = "type,name\n3° nível de evocação,Sopro\n1º nível de ilusão,Pio\n3rdlevel evocation,Gust\n\
        Évocation de niveau 2,Vent\nTruque de conjuração,Lama\n";
    let expected = json!([
        {"level": 3, "school": "evocação"},
        {"level": 1, "school": "ilusão"},
        {"level": 3, "school": "evocation"},
        {"level": 2, "school": "évocation"},
        {"level": 0, "school": "conjuração"},
    ]);
    gives("a.csv", list, expected);
}

#[test]
fn a_heading_may_have_a_language_or_a_number() {
    let list = "name_fr,name_en,levelreq,traditions/0,traditions/1\nVent,Salt Wind,1,Arcane,Primal\n\
        Boue,Mud Call,2,Primal,\n";
    let expected = json!([
        {"name": "Salt Wind", "classes": ["arcane", "primal"], "fields": {"name_fr": "Vent"}},
        {"name": "Mud Call", "classes": ["primal"]},
    ]);
    gives("a.csv", list, expected);
}

#[test]
fn a_class_may_have_a_book_or_be_optional_but_a_subclass_is_its_own() {
    let list = "Name,Level,Classes,Optional/Variant Classes\n\
        Salt Wind,1st,\"Wizard (ABC'24), Bard (XYZ), Cleric (Tide)\",\nMud Call,2nd,,Wizard (ABC'14)\n";
    let expected =
        json!([{"classes": ["wizard", "bard", "cleric (tide)"]}, {"classes": ["wizard"]}]);
    gives("a.csv", list, expected);
}

#[test]
fn saving_throw_area_and_higher_levels_are_fields() {
    let list = "Name,Level,Save,AoE,Casting Time,Text,At Higher Levels\n\
        Salt Wind,1,Reflex half,20 ft.,1 minute or Ritual,Deals **2d6**.,Add 1d6.\n\
        Mud Call,2,,,1 action,\"Calls mud.\nAt Higher Levels: More mud.\nSource: Ours\",\n\
        Ember,2,,,1 action,\"It glows.\nAt higher levels, it burns.\",\n";
    let expected = json!([
        {"saving_throw": "Reflex half", "area": "20 ft.", "ritual": true, "higher_levels": "Add 1d6."},
        {"description": "Calls mud.\n\nSource: Ours", "higher_levels": "More mud."},
        {"description": "It glows.\nAt higher levels, it burns.", "higher_levels": null},
    ]);
    gives("a.csv", list, expected);
}

#[test]
fn a_column_that_seems_to_hold_levels_or_classes_is_named() {
    let list =
        "Spell,Kind,Who\nSpark,1st-level evocation,Wizard\nGlow,Illusion cantrip,\"Bard, Seer\"\n";
    let found = findings(&holding("a.csv", list), "a.csv");
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].contains("no spell has its level, although `Kind`"), "{found:?}");
    assert!(found[1].contains("no spell has its classes, although `Who`"), "{found:?}");
}

#[test]
fn each_slip_of_a_homebrew_list_is_found_once() {
    let list = "Name,Level,School,Classes,Casting Time\nKettle,Cantrip,Evocation,\"Seer, Bard\",1 action\n\
        Oracle,1 (ritual),Divinaton,\"Seer, Driud\",10 minutes\nTeeth,33,Conjuration,Seer,1 acton\n\
        Blank,,Abjuration,Sear,1 action\nIce,1/2,Evocation,Seer,2 rounds\nBell,2-3,Evocation,Seer,1 minuto\n";
    let expected = [
        ("misspelt-name", "`divinaton`, one letter from `divination`"),
        ("misspelt-name", "`driud`, one letter from `druid`"),
        ("impossible-level", "level 33"),
        ("misspelt-unit", "`1 acton`"),
        ("missing-level", "`Blank`"),
        ("misspelt-name", "`sear`, one letter from `seer`"),
        ("unreadable-level", "`1/2`"),
        ("unreadable-level", "`2-3`"),
    ];
    let found = findings(&holding("a.csv", list), "a.csv");
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, (rule, words)) in found.iter().zip(expected) {
        assert!(found.starts_with(rule) && found.contains(words), "{found}");
    }
}

#[test]
fn a_list_may_have_a_scale_of_levels_of_its_own() {
    gives("a.csv", "Name,Level\nSpark,5\nGlow,25\nBlaze,50\n", json!([{}, {}, {"level": 50}]));
}
