//! Forms as wizards really write them.

use serde_json::{Value, json};

use super::{findings, spells};
use crate::support::Folder;

const MIST: &str = "Name:\t\tMist\nObject:\t\t/d/Moor/spells/mist\nCost:\t\t20 mana, a reed\n\
    Skills:\t\tWater, Illusion\nDescription:\tFog rolls in.\n\t\tCost: 5 mana for each minute more\n\
    Requirements:\tWis > 20\n";

fn facts(spell: &Value) -> Value {
    ["name", "verb", "objects", "mana", "components", "skills"]
        .iter()
        .map(|field| spell[field].clone())
        .collect()
}

fn read_one(text: impl AsRef<[u8]>) -> Value {
    let folder = Folder::new();
    folder.write("d/Moor/open/SPELLS/MIST.txt", text);
    let [spell] = <[Value; 1]>::try_from(spells(&folder, ".")).unwrap();
    spell
}

#[test]
fn any_layout_gives_the_same_facts() {
    let wanted = json!([
        "Mist",
        "mist",
        ["/d/Moor/spells/mist"],
        20,
        ["reed"],
        ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
    ]);
    let layouts = [
        MIST.to_owned(),
        MIST.replace('\n', "\r\n"),
        MIST.replace('\n', "\r"),
        MIST.replace("Description", "\x1b[1;31mDescription"),
        format!("Spells of the Moor\n==================\n\n{MIST}"),
        "SKILLS : water and illusion\nCOSTS : 20, one reed\nOBJECT(S) : /d/Moor/spells/mist\nNAME : Mist".into(),
        "NAME\n    Mist\nOBJECT\n    /d/Moor/spells/mist\nCOST\n    20 mana\n    a reed\nSKILLS\n    water\n    illusion".into(),
        "Name....: Mist\nObjcet..: /d/Moor/spells/mist.\nCost....:\n        Mana: 20\n        Ingredients: reed\n\
         Element.: Water\nForm....: Illusion".into(),
        "-----\n| Spell name:    Mist\n| Spell level:   2\n| Spell path(s): /d/Moor/spells/mist\n|\n\
         | Mana requirements: 20\n| Skill requirements: SS_ELEMENT_WATER 30,\n|                     SS_FORM_ILLUSION 20\n\
         | Components:\n| ------\n| | Component name:  Reed\n| | Component price: 4 cc\n| | Component path:  /d/Moor/reed.c\n".into(),
        "**Name:** Mist\n**Where**: `/d/Moor/spells/mist`\n**Cost:** 20 mana, a reed\n**Skills involved:** water, illusion".into(),
        "1. Name: Mist\n2. Object: /d/Moor/spells/mist\n3) Mana used: 20\n4) Herbs needed: reed\n5) Skills: water, illusion".into(),
        // Facts under the wrong labels.
        "Name: Mist\nObject: /d/Moor/spells/mist\nCost:\nSkills:\nDescription: Fog.\n\
         Requirements: 20 mana, a reed, water 20, illusion 20".into(),
    ];
    for layout in layouts {
        assert_eq!(facts(&read_one(&layout)), wanted, "{layout}");
    }
    let wide: Vec<u8> =
        format!("\u{feff}{MIST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(facts(&read_one(wide)), wanted);
    assert_eq!(read_one(MIST)["text"], MIST);
}

#[test]
fn unlabelled_prose_is_a_form_when_it_prices_a_spell() {
    let spell =
        read_one("A fog that hides the team. It costs 20 mana and\nis coded in /d/Moor/mist.c.\n");
    assert_eq!(facts(&spell), json!(["mist", "mist", ["/d/Moor/mist.c"], 20, [], []]));
    let spell = read_one("It uses 20 mana and needs a reed. Success rests on wisdom.\n");
    assert_eq!(facts(&spell), json!(["mist", "mist", [], 20, ["reed"], ["SS_WIS"]]));
}

#[test]
fn one_file_may_hold_several_spells() {
    let text = "Our spells.\n\nCall hound:\nCommand: whistle\nMana: 5\n\nSend hound:\nCommand: cast shoo <hound>\nMana: 7\n";
    let folder = Folder::with(&[("SPELLS/all", text)]);
    let read = spells(&folder, "SPELLS");
    let summary: Vec<_> =
        read.iter().map(|spell| json!([spell["key"], spell["name"], spell["mana"]])).collect();
    assert_eq!(summary, [json!(["whistle", "Call hound", 5]), json!(["shoo", "Send hound", 7])]);
    assert_eq!(read.iter().map(|spell| spell["text"].as_str().unwrap()).collect::<String>(), text);
}

#[test]
fn a_cost_that_is_no_figure_stays_text_until_a_layer_sets_one() {
    let folder = Folder::with(&[
        ("d/Moor/open/SPELLS/mist", &MIST.replace("20 mana", "10 + level/2 mana")),
        ("layer/spells.toml", "[[spell]]\nkey = \"mist\"\nsystem = \"moor\"\nmana = 14\n"),
    ]);
    let spell = &spells(&folder, "d")[0];
    assert_eq!(
        (&spell["mana"], &spell["cdlib"]["unread_cost"]),
        (&Value::Null, &json!("10 + level/2 mana, a reed"))
    );
    assert_eq!(findings(&folder, "d", "unknown-cost")[0]["line"], 3);
    folder.run(&["convert", "d", "layer", "-o", "pack"]).exits(0);
    assert!(findings(&folder, "pack", "unknown-cost").is_empty());
}

#[test]
fn a_key_is_the_same_from_any_input_and_a_clash_is_told_apart_by_folder() {
    let folder = Folder::with(&[
        ("lib/d/Moor/open/SPELLS/mist", MIST),
        ("lib/d/Moor/open/SPELLS/Bards/MIST", MIST),
        ("lib/d/Moor/doc/SPELLS/mist", MIST),
        ("lib/d/Fen/open/SPELLS/mist", MIST),
    ]);
    let keys = |input| -> Vec<String> {
        let key = |spell: &Value| format!("{}:{}", spell["system"], spell["key"]).replace('"', "");
        spells(&folder, input).iter().map(key).collect()
    };
    assert_eq!(keys("lib"), ["fen:mist", "moor:doc_spells_mist", "moor:bards_mist", "moor:mist"]);
    assert_eq!(keys("lib/d/Moor/open/SPELLS"), ["moor:bards_mist", "moor:mist"]);
    assert_eq!(keys("lib/d/Moor/open/SPELLS/Bards/MIST"), ["moor:bards_mist"]);
}

#[test]
fn what_is_no_form_is_listed_and_the_rest_is_read() {
    let folder = Folder::with(&[
        ("Moor/open/SPELLS/mist", MIST),
        ("Moor/open/SPELLS/mist~", MIST),
        ("Moor/open/SPELLS/blank", "Name:\nObject:\nCost: <mana>\n"),
        ("Moor/open/SPELLS/OLD", "Moved to /d/Moor/private/SPELLS.\n"),
        ("Moor/open/SPELLS/core", "\x7fELF\0\0"),
        ("Moor/tools/spell.py", MIST),
        ("Moor/log/casts", &"cast: mist, 20 mana\n".repeat(60_000)),
        (
            "Moor/open/WEAPONS/axe",
            "Name: Axe\nObject: /d/Moor/axe.c\nCost: 40 gc\nDescription: Dispels nothing.\n",
        ),
    ]);
    #[cfg(unix)]
    for (target, link) in [("gone", "Moor/open/SPELLS/link"), ("..", "Moor/open/loop")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(spells(&folder, "Moor").len(), 1);
    folder.run(&["convert", "Moor", "-o", "pack"]).exits(0);
    let report = folder.read("pack/report.md");
    let links: &[&str] = if cfg!(unix) {
        &["link | it is a link that leads nowhere", "loop | it is a link to a folder"]
    } else {
        &[]
    };
    let rows = [
        "backup",
        "blank | it is a form that has not",
        "OLD | it is a pointer",
        "core | it is a binary",
        "casts | it is over 1 MiB",
        "axe | it is neither",
    ];
    for row in rows.iter().chain(links) {
        assert!(report.contains(row), "no `{row}` in {report}");
    }
}

#[test]
fn a_domain_with_only_a_pointer_says_so() {
    let folder = Folder::with(&[("d/Moor/open/SPELLS", "See /d/Moor/private/SPELLS\n")]);
    folder.run(&["check", "d/Moor"]).exits(2).says("open/SPELLS: it is a pointer");
}
