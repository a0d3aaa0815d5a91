//! Declared names and the general effects. Their behaviour is in `tests/scenarios/authoring`.

use super::passes;
use crate::support::{Folder, repository};

fn pack() -> Folder {
    let folder = Folder::new();
    folder.copy_in(&repository("tests/scenarios/authoring"), "pack");
    folder
}

#[test]
fn the_scenarios_pass() {
    assert_eq!(passes("authoring", &[]).len(), 51);
}

#[test]
fn a_converted_pack_keeps_every_declaration_and_effect() {
    let folder = pack();
    folder.run(&["convert", "pack", "-o", "copy"]).exits(0);
    folder.run(&["diff", "pack", "copy"]).exits(0);
    folder.run(&["test", "copy"]).exits(0).says("51 scenarios");
}

#[test]
fn a_misspelt_name_is_an_error_with_the_right_suggestion() {
    let spell = |fields: &str| format!("[[spell]]\nkey = \"typo\"\nsystem = \"war\"\n{fields}\n");
    let effect = |fields: &str| spell(&format!("effect = [{{ {fields} }}]"));
    let ward = r#"kind = "status", name = "a", effect = [{ kind = "react", to = "damage_taken", only = "element.holly" }]"#;
    for (text, meant) in [
        (spell(r#"cast_skill = "druidsm""#), "druidism"),
        (spell(r#"scale_skill = "magrey""#), "magery"),
        (spell(r#"cast_skill = "Magery""#), "magery"),
        (spell("costs = { rgae = 1 }"), "rage"),
        (spell("id = 602\nbook = \"grove_tom\""), "grove_tome"),
        (spell(r#"requires = [{ kind = "skill", skill = "druidsm", at_least = 1 }]"#), "druidism"),
        (effect(r#"kind = "damage", amount = 1, element = "holly""#), "holy"),
        (effect(r#"kind = "heal", amount = 1, pool = "tithign""#), "tithing"),
        (effect(r#"kind = "drain", amount = 1, pool = "mnaa""#), "mana"),
        (effect(r#"kind = "modify", resistances = ["fier"], by = 1, lasts = 1"#), "fire"),
        (effect(r#"kind = "heal", amount = "caster.rgae""#), "caster.rage"),
        (effect(ward), "holy"),
        ("[[mobile]]\nid = \"typo\"\nskills.druidsm = 1\n".into(), "druidism"),
        ("[[mobile]]\nid = \"typo\"\npools.rgae = 1\n".into(), "rage"),
    ] {
        let folder = pack();
        folder.write("pack/data/typo.toml", &text);
        folder.run(&["check", "pack"]).exits(1).says(&format!("did you mean `{meant}`?"));
    }
}

#[test]
fn the_arena_and_scripts_refuse_a_misspelt_name() {
    let folder = pack();
    let set = ["cast", "pack", "regrow", "--set", "caster.druidsm=5"];
    folder.run(&set).exits(2).says("did you mean `druidism`?");
    folder.edit("pack/scripts/spells/scripted.lua", "\"holy\"", "\"holly\"");
    folder.run(&["cast", "pack", "scripted"]).says("`holly` is no element of this pack");
}

#[test]
fn cast_brings_its_target_within_the_spells_own_range() {
    let folder = pack();
    folder.edit("pack/data/spells.toml", "range = 3", "range = 1");
    folder.run(&["cast", "pack", "spark"]).says("within reach, at 1,0").says("Outcome: success");
}

#[test]
fn an_export_reports_a_declared_skill_and_does_not_write_it() {
    let folder = pack();
    let more = r#"
        item = [{ id = "leaf", item_id = 0x1F2E }]
        starting_items = [{ id = "druid", skill = "druidism", items = [{ item = "leaf" }] }]
        [[recipe]]
        id = "1"
        makes = "leaf"
        skills = [{ skill = "druidism", min = 0, max = 50 }]
        resources = [{ item = "leaf" }]
    "#;
    folder.write("pack/data/more.toml", more);
    for target in ["uox3", "moongate"] {
        folder.run(&["export", "pack", "--to", target, "-o", target]).exits(0);
        for (path, bytes) in crate::support::files_in(&folder.path(target)) {
            let names_it = String::from_utf8_lossy(&bytes).contains("druidism");
            assert_eq!(names_it, path == "report.md", "{target}/{path}");
        }
    }
}

#[test]
fn a_declared_skill_that_a_spell_reads_has_a_slider() {
    let folder = pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    assert!(folder.read("site/spells/war/regrow.html").contains("caster.druidism"));
    assert!(!folder.read("site/spells/war/spark.html").contains("caster.druidism"));
}

#[test]
fn the_site_words_the_general_effects() {
    let folder = pack();
    folder.run(&["docs", "pack", "--format", "markdown", "-o", "site"]).exits(0);
    let pages = crate::support::files_in(&folder.path("site")).into_values();
    let text: String = pages.filter_map(|page| String::from_utf8(page).ok()).collect();
    for sentence in [
        "in a line 6 tiles long and 3 tiles wide, from the caster towards the chosen spot",
        "in a cone 6 tiles long and 6 tiles wide at its end",
        "jumps up to 9 times, at most 3 tiles at a time, to the nearest living being",
        "Restores 10 hit points",
        "Is channelled for 4 seconds, or until a move or a wound; every second",
        "under ward until a move",
        "Knocks the target back up to 4 tiles",
        "Pulls the target up to 9 tiles closer",
        "heals the caster by 50% of the hit points taken",
        "lands a blow, it deals holy damage",
    ] {
        assert!(text.contains(sentence), "no `{sentence}`");
    }
}

#[test]
fn a_refused_option_leaves_nothing_of_a_new_mobile_or_item() {
    let lines = "spawn ada caster at 5,5 hits=0 magrey=1\nplace rod spark_wand in caster charges=x\n\
                 set caster.rage=1 caster.rgae=2\nlook\nlook caster\nspawn ada player\n";
    let run = pack().run_with_input(&["play", "pack"], lines).exits(1).says("ada appears at 0,3");
    let shown: Vec<&str> = run.stdout.lines().filter(|line| !line.starts_with('>')).collect();
    for trace in ["5,5", "ada_", "rod", "rage 1,"] {
        assert!(!shown.concat().contains(trace), "{trace}: {shown:#?}");
    }
    run.says("rage 100");
}

#[test]
fn the_schema_of_a_mixin_is_that_of_its_record() {
    for kind in ["mobile", "item"] {
        let file = Folder::new().run(&["schema", kind]).exits(0).json();
        let record = &file["properties"][kind]["items"];
        let pointer = record["$ref"].as_str().unwrap().strip_prefix('#').unwrap();
        let mixins = &file.pointer(pointer).unwrap()["properties"]["mixins"];
        assert!(mixins["items"]["anyOf"].as_array().unwrap().contains(record), "{mixins}");
    }
}
