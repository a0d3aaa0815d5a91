//! The small mudlibs in `tests/mudlibs`, against their right values.

use serde_json::{Value, json};

use super::{findings, mudlib, spells};
use crate::support::Folder;

fn messages(folder: &Folder, rule: &str) -> Vec<String> {
    findings(folder, "lib", rule).iter().map(|it| it["message"].as_str().unwrap().into()).collect()
}

#[test]
fn every_idiom_gives_its_expected_values() {
    let folder = mudlib("idioms");
    let expected: Value = serde_json::from_str(&folder.read("lib/expected.json")).unwrap();
    let (read, wanted) = (spells(&folder, "lib"), expected["spells"].as_array().unwrap());
    for wanted in wanted {
        let is_it =
            |it: &&Value| it["verb"] == wanted["verb"] && it["objects"][0] == wanted["object"];
        let spell = read.iter().find(is_it).unwrap_or_else(|| panic!("no spell is {wanted}"));
        for field in ["mana", "cast_delay", "components", "skills", "status"] {
            assert_eq!(spell[field], wanted[field], "{field} of {wanted}");
        }
        for field in ["mana_cases", "mana_range"] {
            assert_eq!(spell["cdlib"][field], wanted[field], "{field} of {wanted}");
        }
    }
    assert_eq!(read.len(), wanted.len());
    folder.run(&["convert", "lib", "-o", "pack"]).exits(0);
    assert_eq!(spells(&folder, "pack").len(), read.len());
}

#[test]
fn only_live_spells_have_findings_unless_all_are_asked_for() {
    let folder = mudlib("idioms");
    let rules = |more: &[&str]| -> Vec<String> {
        let found =
            folder.run(&[&["check", "lib", "--format", "json"][..], more].concat()).exits(0).json();
        found.as_array().unwrap().iter().map(|it| it["rule"].as_str().unwrap().into()).collect()
    };
    // Five of the 22 spells are not live, and a computed figure is no fault.
    assert_eq!(rules(&[]), ["spell-without-form"; 17]);
    let mut all = rules(&["--all-spells"]);
    all.retain(|rule| rule != "spell-without-form");
    assert_eq!(all, ["unknown-cost", "unread-code"]);
    folder.run(&["check", "lib", "--all-spells", "--all"]).says("/w/nobody/lost_base");
}

#[test]
fn a_computed_cost_is_cast_by_its_librarys_formula() {
    let folder = mudlib("idioms");
    let cast = |arguments: &[&str]| folder.run(&[&["cast", "lib"][..], arguments].concat());
    // ((1 + 100 × 100 / 500) × 15 / 20 + 1) × 0.75
    cast(&["prickle"]).says("mana: 12, computed");
    // (3 + 200 × 5625 / 50000) × 35 × 5 / 20 / 40
    let sets = ["mire", "--set", "caster.int=200", "--set", "caster.custom.mana_divisor=40"];
    cast(&sets).says("mana: 5, computed");
    // max(2, 12 - 60 / 20)
    cast(&["hush", "--set", "caster.occup=60"]).says("casting time: 9 s, computed");
}

#[test]
fn a_charge_in_the_file_that_a_form_names_is_compared() {
    let found = messages(&mudlib("add-mana"), "form-contradicts-object");
    assert_eq!(found, ["the form gives the mana as 12, but the object sets 90"]);
}

#[test]
fn an_archived_twin_does_not_stop_the_comparison() {
    let folder = mudlib("archived-twin");
    folder.edit("lib/d/Fen/spells_archive/gust.c", "90", "12");
    assert_eq!(
        messages(&folder, "form-contradicts-object"),
        [
            "the form gives the mana as 12, but the object sets 90",
            "the form gives the element as SS_ELEMENT_AIR, but the object sets SS_ELEMENT_WATER",
        ]
    );
}

#[test]
fn a_ledger_gives_each_spell_its_own_figures() {
    let summary = |folder: &Folder| -> Value {
        let facts =
            |it: &Value| json!([it["verb"], it["mana"], it["cast_delay"], it["components"]]);
        spells(folder, "lib").iter().map(facts).collect()
    };
    let folder = mudlib("ledger");
    assert_eq!(
        summary(&folder),
        json!([["sleet", 14, 3, ["hailstone"]], ["moss", 41, 7, ["peat"]]])
    );

    let unsplit = "Name: All\nSkills: Air\nMana: 5\nComponents: rue\nMana: 9\nComponents: ash\n";
    folder.write("lib/d/Fen/open/SPELLS/all", unsplit);
    assert_eq!(summary(&folder).as_array().unwrap().len(), 2);
    folder.run(&["convert", "lib", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/report.md").contains("several spells that cannot be told apart"));
}

#[test]
fn a_prose_form_gives_its_title_cost_and_components() {
    let folder = mudlib("prose");
    let spell = &spells(&folder, "lib")[0];
    assert_eq!(
        json!([spell["name"], spell["verb"], spell["mana"], spell["components"]]),
        json!(["Eel Skin", "eelskin", 35, ["mussel"]])
    );
    let wordings = [
        (
            "Lasts 90 seconds. Requires a grey pebble. 45\n     mana. For the third rank.",
            json!([45, ["grey pebble"]]),
        ),
        ("Requires salt. 12 mana.\n NOTE: Once cost 99 mana.", json!([12, ["salt"]])),
        ("This will require a quill and wax. 7 mana.", json!([7, ["quill", "wax"]])),
        ("Deals 200 damage. 30 mana and a thimble.", json!([30, ["thimble"]])),
        (
            "Requires a pre-made component (from the lodge) consisting of jet and moss. 5 mana.",
            json!([5, ["jet", "moss"]]),
        ),
        (
            "Requires a ward component (made from a nail, tar and a reed). 6 mana.",
            json!([6, ["nail", "tar", "reed"]]),
        ),
        ("Restores 80 mana. No component required. 9 mana.", json!([9, []])),
        ("Requires a healing stone and 14 mana. Drains 3 mana.", json!([14, ["healing stone"]])),
        ("Deals 5 damage per round 18 mana.", json!([18, null])),
        ("20 mana, and 2 mana each minute.", json!([20, null])),
        ("8 mana for kin, 16 mana for strangers.", json!([null, null])),
        ("60 mana. Holds until out of mana (taking 5 mana every minute).", json!([60, null])),
    ];
    let folder = Folder::new();
    for (number, (wording, _)) in wordings.iter().enumerate() {
        let title = ["Otter Breath -     ", "\x1b[32mSong\x1b[0m -\t\t", "Long Half-Lit Title- "]
            [number % 3];
        folder.write(
            &format!("d/Fen/private/SPELLS/lodge/v{number:02}.txt"),
            format!("{title}It works.\n      {wording}\n"),
        );
    }
    let read = spells(&folder, "d");
    assert_eq!(read.len(), wordings.len());
    for (spell, (wording, wanted)) in read.iter().zip(wordings) {
        assert_eq!(json!([spell["mana"], spell["components"]]), wanted, "{wording}");
        assert_eq!(json!([spell["guild"], spell["status"]]), json!(["lodge", "live"]));
    }
    assert_eq!(read[2]["name"], "Long Half-Lit Title");
}
