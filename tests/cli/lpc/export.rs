//! Writing the forms that a mudlib lacks.

use serde_json::{Value, json};

use super::{findings, mudlib, spells};
use crate::support::{Folder, files_in};

/// The figures of the live spells, by verb.
fn figures(folder: &Folder, input: &str) -> Value {
    let figures = |it: &Value| {
        let own = &it["cdlib"];
        let is_computed =
            |fact: &str| own["computed"].as_array().is_some_and(|all| all.contains(&fact.into()));
        let all = json!([
            [it["name"], it["objects"], it["components"], it["skills"], own["minimums"]],
            [it["mana"], own["mana_cases"], own["mana_range"], is_computed("mana")],
            [
                it["cast_delay"],
                own["cast_delay_range"],
                is_computed("cast_delay"),
                own["difficulty"]
            ],
        ]);
        (it["verb"].as_str().unwrap().to_owned(), all)
    };
    Value::Object(
        spells(folder, input).iter().filter(|it| it["status"] == "live").map(figures).collect(),
    )
}

#[test]
fn written_forms_read_back_to_the_same_figures() {
    let folder = mudlib("idioms");
    folder.edit("lib/d/Wold/parts/doze.c", "\"poppy\"", "\"guild token\", \"herb of 2 moons\"");
    folder.edit(
        "lib/d/Wold/parts/doze.c",
        "set_spell_time(3)",
        "set_spell_task(TASK_HARD); set_spell_time(3 + random(3))",
    );
    let before = figures(&folder, "lib");
    folder.run(&["export", "lib", "--to", "lpc", "-o", "forms"]).exits(0).says("17 files");
    assert_eq!(figures(&folder, "forms"), before);
    assert_eq!(
        folder.read("forms/d/Tarn/open/SPELLS/urtica"),
        "Name:           urtica\n\nObject:         /d/Tarn/guild/spells/nettle.c\n\n\
         Cost:           37 mana\n                Components: \"nettle\", \"dock leaf\"\n\n\
         Casting time:   7 seconds\n\nSkills:         SS_ELEMENT_EARTH 25, SS_FORM_CONJURATION 15\n\n\
         Description:    <fill in: all the effects of casting it>\n\n\
         Requirements:   <fill in: the stats, guild and rank that a caster needs>\n"
    );

    folder.run(&["export", "lib", "--to", "lpc", "-o", "lib"]).exits(0);
    assert_eq!(figures(&folder, "lib"), before);
    let found = folder.run(&["check", "lib", "--format", "json"]).exits(0).json();
    let other = found.as_array().unwrap().iter().find(|it| it["rule"] != "unfinished-form");
    assert_eq!(other, None);
    assert!(!findings(&folder, "lib", "unfinished-form").is_empty());
}

#[test]
fn no_form_is_ever_replaced() {
    let folder = mudlib("idioms");
    folder.write("forms/d/Tarn/open/SPELLS/URTICA.txt", "mine");
    folder.write("forms/d/Wold/open/SPELLS", "See elsewhere.");
    let export =
        || folder.run(&["export", "lib", "--to", "lpc", "-o", "forms", "--force"]).exits(0);
    export().says("5 files");
    folder.write("forms/d/Tarn/open/SPELLS/mire", "edited");
    let before = files_in(&folder.path("forms"));
    export().says("Nothing to change");
    assert_eq!(files_in(&folder.path("forms")), before);
    assert_eq!(before.len(), 7);
}

#[test]
fn a_domain_takes_its_own_forms_and_a_verb_cannot_leave_its_folder() {
    let spell =
        |verb| format!("void config_spell() {{ set_spell_name(\"{verb}\"); set_spell_mana(5); }}");
    let folder = Folder::with(&[
        ("d/Moor/bards/mist.c", &spell("mist")),
        ("d/Moor/witches/mist.c", &spell("mist")),
        ("d/Moor/witches/out.c", &spell("../../out")),
    ]);
    folder
        .run(&["export", "d/Moor", "--to", "lpc", "-o", "d/Moor"])
        .exits(0)
        .says("cannot be a file's name");
    let written: Vec<_> = files_in(&folder.path("d/Moor/open")).into_keys().collect();
    assert_eq!(written, ["SPELLS/mist", "SPELLS/witches/mist"]);
    assert_eq!(findings(&folder, "d/Moor", "spell-without-form").len(), 1);
}
