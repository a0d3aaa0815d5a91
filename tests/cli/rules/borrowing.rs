//! A system's numbers govern its own spells, and no other system's.

use crate::support::Folder;

const SPELLS: &str = r#"
[[spell]]
key = "venom"
system = "mud"
skills = ["SS_ELEMENT_FIRE", "SS_FORM_CONJURATION", "SS_INT", "SS_WIS", "SS_DIS"]
mana = 5
effect = [{ kind = "poison", level = 0 }]

[[spell]]
key = "sting"
system = "uo"
circle = 1
target = "mobile"
effect = [{ kind = "poison", level = 0 }]
"#;

const RETUNED: &str = r#"
rules = "uo"
poison.ticks = 2
regeneration.hits = 1
"#;

fn pack() -> Folder {
    Folder::with(&[
        ("p/pack.toml", "name = \"P\"\nformat = 1\n"),
        ("p/data/systems/mud.toml", "rules = \"cdlib\"\n"),
        ("p/data/systems/uo.toml", "rules = \"uo\"\n"),
        ("p/data/spells.toml", SPELLS),
    ])
}

fn poison_ticks(folder: &Folder, spell: &str) -> usize {
    let cast = folder.run(&["cast", "p", spell, "--seed", "1", "--json"]).exits(0).json();
    assert_eq!(cast["outcome"], "success");
    cast["events"].as_array().unwrap().iter().filter(|it| it["event"] == "damage").count()
}

#[test]
fn an_unused_uo_system_changes_no_poison() {
    let folder = pack();
    folder.write("p/data/systems/aaa.toml", RETUNED);
    assert_eq!(["venom", "sting"].map(|spell| poison_ticks(&folder, spell)), [10, 10]);
}

#[test]
fn a_uo_system_in_use_changes_only_its_own_poison() {
    let folder = pack();
    folder.write("p/data/systems/uo.toml", RETUNED);
    assert_eq!(["venom", "sting"].map(|spell| poison_ticks(&folder, spell)), [10, 2]);
}

#[test]
fn regeneration_follows_the_uo_system_that_is_in_use() {
    let folder = pack();
    folder.write("p/data/systems/aaa.toml", RETUNED);
    let scenario = "[[scenario]]\nname = \"a hit point every 11 seconds\"\n\
        arrange = \"set arena.regeneration=true target.hits=50\"\n\
        act = \"wait 23\"\nexpect = { target.hits = 52 }\n";
    folder.write("p/tests/rest.toml", scenario);
    folder.run(&["test", "p"]).exits(0);
    folder.write("p/data/systems/uo.toml", RETUNED);
    folder.run(&["test", "p"]).exits(1).says("73");
}
