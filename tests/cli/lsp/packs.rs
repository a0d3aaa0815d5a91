//! The same in a pack's TOML.

use serde_json::json;

use super::{apply, editing, labels, places};
use crate::support::Folder;

const MOBILES: &str = "templates/mobiles/vermin.toml";
const SPELLS: &str = "data/spells.toml";
const VERMIN: &str = "[[mobile]]\nid = \"rat\"\nname = \"rat\"\nbody = 0xEE\nstrength = 9\n\n\
    [[mobile]]\nid = \"giant_rat\"\nbase_id = \"rat\"\nfame = 300\n\n\
    [[mobile]]\nid = \"any_rat\"\nvariants = [\"giant_rat\", 'rat']\n";
const CALL: &str = "[[spell]]\nkey = \"call\"\nsystem = \"folk\"\n\n\
    [[spell.effect]]\nkind = \"summon\"\ncreatures = [\"rat\"]\nlasts = 5\n";

fn pack() -> Folder {
    let system = ("data/systems/folk.toml", "rules = \"uo\"\n");
    let folder =
        Folder::with(&[("pack.toml", "format = 2\n"), system, (MOBILES, VERMIN), (SPELLS, CALL)]);
    folder.run(&["check", "--deny-warnings"]).exits(0);
    folder
}

#[test]
fn a_fault_shows_as_it_is_typed() {
    let folder = pack();
    let mut client = editing(&folder, MOBILES);
    client.type_in(8, [12, 13], "o");
    let found = &client.findings()[0];
    assert_eq!(
        (&found["code"], &found["range"]["start"]),
        (&json!("unknown-id"), &json!({ "line": 8, "character": 10 }))
    );
}

#[test]
fn keys_words_and_ids_are_completed() {
    let folder = pack();
    let mut client = editing(&folder, SPELLS);
    let mut complete = |line, typed: &str| {
        client.type_in(line, [0, 99], typed);
        labels(&client.ask("completion", [line, typed.len()])).join(" ")
    };
    assert_eq!(complete(7, "creat"), "creatures");
    assert!(!complete(7, "").contains("element"), "a summon has no keys of other effects");
    assert!(complete(5, "kind = \"summ").starts_with("summon"));
    assert_eq!(complete(3, "mant"), "mantra");
    assert_eq!(complete(3, "harmful = t"), "true");
    assert_eq!(complete(2, "system = "), "\"folk\"");
    assert_eq!(complete(3, "effect = [{ kind = 'summon', creatures = ['rat', 'gi"), "giant_rat");
    assert_eq!(complete(0, "[[mob"), "mobile");
}

#[test]
fn hover_navigation_and_the_outline() {
    let folder = pack();
    let mut client = editing(&folder, MOBILES);
    let mut hover =
        |place| client.ask("hover", place)["contents"]["value"].as_str().unwrap().to_owned();
    assert!(hover([8, 2]).contains("The template that it starts from"));
    assert!(hover([7, 8]).contains("strength = 9"));
    assert_eq!(places(&client.ask("definition", [13, 15])), ["vermin.toml:6:0"]);
    assert_eq!(
        places(&client.ask("references", [1, 7])),
        ["vermin.toml:1:6", "spells.toml:6:14", "vermin.toml:8:11", "vermin.toml:13:26"]
    );
    let outline = client.ask("documentSymbol", [0, 0]);
    let names: Vec<_> = outline.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["rat", "giant_rat", "any_rat"]);
}

#[test]
fn a_rename_changes_the_id_and_its_references_only() {
    let folder = pack();
    // A comment in a kept line names nothing.
    folder.write("data/more.toml", "[[mobile]]\nid = 'x'\nlegacy = { NAME = '#//a rat' }\n");
    let edit = editing(&folder, SPELLS).rename([6, 15], "mouse").unwrap();
    apply(&folder, &[MOBILES, SPELLS], &edit);
    assert_eq!(
        folder.read(MOBILES),
        VERMIN.replace("id = \"rat\"", "id = \"mouse\"").replace("'rat'", "'mouse'")
    );
    assert_eq!(folder.read(SPELLS), CALL.replace("\"rat\"", "\"mouse\""));
}

#[test]
fn a_rename_that_could_miss_a_reference_is_refused() {
    let hidden = [
        ("tests/call.toml", "[[scenario]]\nname = 'x'\nact = 'spawn rat'\n", "tests/call.toml:3"),
        ("scripts/spells/call.lua", "local beast = 'rat'\n", "call.lua:1"),
        ("scripts/spells/call.lua", "\nlocal five = 'rat,5'\n", "call.lua:2"),
        ("data/more.toml", "[[mobile]]\nid = 'x'\nbody = 1\nbase = 'rat'\n", "mend this first"),
        ("data/more.toml", "[[mobile]]\nid = 'x'\nlegacy = { GETAOS = 'Rat' }\n", "more.toml:3"),
        ("data/more.toml", "[[mobile]]\nid = 'mouse'\nbody = 1\n", "clashes with mobile `mouse`"),
    ];
    for (file, text, reason) in hidden {
        let folder = pack();
        folder.write(file, text);
        let refusal = editing(&folder, MOBILES).rename([1, 7], "mouse").unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_table_that_another_rolls_on_is_in_use_and_keeps_its_name() {
    let tables = "[[table]]\nid = 'heat'\ngrid = [['d2', 'x'], ['1', 'hot'], ['2', 'cold']]\n\
        [[table]]\nid = 'road'\ngrid = [\n['d2', 'x'],\n['1', 'dust'],\n['2', 'heat: {heat}'],\n]\n";
    let (folder, file) = (pack(), "data/tables/weather.toml");
    folder.write(file, tables);
    folder.run(&["refs", ".", "heat"]).exits(0).says("road");
    let refusal = editing(&folder, file).rename([1, 7], "warmth").unwrap_err();
    assert!(refusal.contains("weather.toml:9"), "{refusal}");
}

#[test]
fn a_system_keeps_the_name_of_its_file() {
    let folder = pack();
    let refusal = editing(&folder, SPELLS).rename([2, 11], "lore").unwrap_err();
    assert!(refusal.contains("the name of its file"), "{refusal}");
}
