//! Forms against the objects that define their spells.

use serde_json::json;

use super::{findings, spells};
use crate::support::{Folder, repository};

const CINDER_FORM: &str = "lib/d/Ashvale/open/SPELLS/cinder";

fn ashvale() -> Folder {
    let folder = Folder::new();
    folder.copy_in(&repository("fixtures/lpc"), "lib");
    folder
}

#[test]
fn an_object_fills_in_what_its_form_lacks() {
    let folder = ashvale();
    folder.run(&["check", "lib", "--deny-warnings"]).exits(0);
    folder.edit(CINDER_FORM, "50 mana and a lump of charcoal (12 cc)", "");
    folder.edit(CINDER_FORM, "Fire, Conjuration", "");
    let cinder = &spells(&folder, "lib")[0];
    assert_eq!((&cinder["mana"], &cinder["cast_delay"]), (&json!(50), &json!(4)));
    assert_eq!(cinder["components"], json!(["ashvale charcoal"]));
    assert_eq!(
        cinder["cdlib"]["minimums"],
        json!({ "SS_ELEMENT_FIRE": 40, "SS_FORM_CONJURATION": 30 })
    );
}

#[test]
fn each_contradiction_is_reported_on_the_forms_line() {
    let edits = [
        ("50 mana", "45 mana", 5, "the mana as 45, but the object sets 50"),
        ("charcoal", "sulphur", 5, "lump of sulphur"),
        ("Fire,", "Water,", 7, "SS_ELEMENT_WATER, but the object sets SS_ELEMENT_FIRE"),
        ("Skills:", "Casting time:   9\nSkills:", 7, "the casting time as 9"),
        ("Skills:", "Difficulty:     hard\nSkills:", 7, "the difficulty as 650"),
    ];
    for (old, new, line, message) in edits {
        let folder = ashvale();
        folder.edit(CINDER_FORM, old, new);
        let found = findings(&folder, "lib", "form-contradicts-object");
        assert_eq!((found.len(), &found[0]["line"]), (1, &json!(line)), "{found:?}");
        assert!(found[0]["message"].as_str().unwrap().contains(message), "{found:?}");
    }
}

#[test]
fn a_spell_with_no_form_is_reported_and_still_converted() {
    let folder = ashvale();
    std::fs::remove_file(folder.path(CINDER_FORM)).unwrap();
    let found = findings(&folder, "lib", "spell-without-form");
    assert_eq!((found.len(), &found[0]["line"]), (1, &json!(11)));
    let cinder = folder.run(&["show", "lib", "spell", "cinder", "--json"]).exits(0).json();
    assert_eq!(
        (&cinder["mana"], &cinder["objects"]),
        (&json!(50), &json!(["/d/Ashvale/guild/spells/cinder.c"]))
    );
}

#[test]
fn an_object_is_missing_only_where_the_input_could_hold_it() {
    let folder = ashvale();
    folder.edit(CINDER_FORM, "guild/spells/cinder.c", "old/cinder.c /d/Genesis/newmagic/spell.c");
    folder.copy_in(folder.path("lib/d/Ashvale").to_str().unwrap(), "copy/Ashvale");
    for input in ["lib", "lib/d", "lib/d/Ashvale", "copy/Ashvale"] {
        let found = findings(&folder, input, "missing-object");
        assert_eq!(found.len(), 1, "{input}: {found:?}");
        assert_eq!(found[0]["help"], "did you mean `/d/Ashvale/guild/spells/cinder.c`?");
    }
    assert!(findings(&folder, "lib/d/Ashvale/open", "missing-object").is_empty());
}
