//! `simulate --duel`.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

const SPELLS: &str = r#"
[[spell]]
key = "bolt"
system = "uo"
id = 18
circle = 3
target = "mobile"
harmful = true
reagents = [{ template = "ash" }]
effect = [{ kind = "damage", amount = "10..30" }]

[[spell]]
key = "quake"
system = "uo"
circle = 3
harmful = true
effect = [{ kind = "area", radius = 5, who = "foes", effect = [{ kind = "damage", amount = "10..30" }] }]

[[spell]]
key = "zap"
system = "mud"
skills = ["SS_ELEMENT_FIRE", "SS_FORM_CONJURATION", "SS_INT", "SS_WIS", "SS_DIS"]
mana = 20
harmful = true
effect = [{ kind = "damage", amount = "30..90" }]
"#;

const ITEMS: &str =
    "[[item]]\nid = \"ash\"\n\n[[item]]\nid = \"maul\"\ndamage_min = 50\ndamage_max = 50\n";

fn duel(words: &str) -> Run {
    let folder = Folder::with(&[
        ("p/pack.toml", "format = 1"),
        ("p/data/systems/uo.toml", "rules = \"uo\""),
        ("p/data/systems/mud.toml", "rules = \"cdlib\""),
        ("p/data/spells.toml", SPELLS),
        ("p/templates/items/all.toml", ITEMS),
    ]);
    let words = format!("simulate p --duel --seed 1 {words}");
    folder.run(&words.split(' ').collect::<Vec<_>>())
}

fn wins(duels: &Value) -> [f64; 2] {
    ["caster", "target"].map(|side| duels[side]["wins"].as_f64().unwrap())
}

#[test]
fn a_mirror_match_comes_out_even() {
    for spell in ["bolt", "quake", "zap"] {
        let duels = duel(&format!("{spell} --target-spell {spell} -n 400 --json")).exits(0).json();
        let [caster, target] = wins(&duels);
        assert!(caster + target > 200.0, "{duels}");
        // Four standard deviations of the difference between two fair sides.
        assert!((caster - target).abs() < 4.0 * (caster + target).sqrt(), "{duels}");
        assert!(duels["target"]["spells"][spell].as_u64().unwrap() >= 400, "{duels}");
    }
}

#[test]
fn refusals_are_reported_for_each_side() {
    let words = "bolt --target-spell bolt --set target.items.ash=0 -n 10";
    let duels = duel(&format!("{words} --json")).exits(0).json();
    let (reason, _) = duels["target"]["refusals"].as_object().unwrap().iter().next().unwrap();
    assert!(reason.contains("reagents"), "{duels}");
    assert_eq!((&duels["target"]["spells"], wins(&duels)), (&json!({}), [10.0, 0.0]));
    duel(words).exits(0).says("target was refused").says(reason);
}

#[test]
fn either_side_may_carry_a_weapon() {
    // Two blows of 50, 2.5 s apart, kill a player who has 100 hits; fists need at least thirteen.
    for (side, expected) in [("caster", [5.0, 0.0]), ("target", [0.0, 5.0])] {
        let duels =
            duel(&format!("--{side}-weapon maul --set target.at=1,0 -n 5 --json")).exits(0).json();
        assert_eq!((wins(&duels), &duels[side]["time_to_kill"]["max"]), (expected, &json!(2.5)));
    }
    duel("--caster-weapon ash").exits(2).says("`ash` is no weapon");
}
