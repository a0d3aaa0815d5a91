//! The rules that know magic, on the cases that their examples leave out.

use super::places;
use crate::support::Folder;

/// What is found in a pack of these records, as `rule:line`.
fn found(records: &str) -> Vec<String> {
    let folder = Folder::with(&[
        ("pack.toml", "format = 1\n"),
        ("data/systems/uo.toml", "rules = \"uo\"\n"),
        ("data/spells.toml", records),
    ]);
    places(&folder, &["."])
}

/// A spell whose own fields start on line 4.
fn spell(fields: &str) -> String {
    format!("[[spell]]\nkey = \"glimpse\"\nsystem = \"uo\"\n{fields}\n")
}

const REVEAL: &str = "effect = [{ kind = \"reveal\" }]";

#[test]
fn harm_to_the_caster_alone_needs_no_mark() {
    let cost = "effect = [{ kind = \"damage\", amount = 1, on = \"caster\" }]";
    assert_eq!(found(&spell(&format!("target = \"mobile\"\n{cost}"))), [""; 0]);
    let wound = cost.replace(", on = \"caster\"", "");
    assert_eq!(found(&spell(&format!("target = \"mobile\"\n{wound}"))), ["harmful-not-marked:1"]);
}

#[test]
fn a_disabled_spell_needs_no_effect() {
    assert_eq!(found(&spell("enabled = false")), [""; 0]);
}

#[test]
fn the_last_id_of_a_circle_is_in_it() {
    assert_eq!(found(&spell(&format!("id = 16\ncircle = 2\n{REVEAL}"))), [""; 0]);
    assert_eq!(found(&spell(&format!("id = 17\ncircle = 2\n{REVEAL}"))), ["id-outside-circle:5"]);
}

#[test]
fn a_reagent_is_obtainable_as_any_item_with_its_graphic() {
    let pack = |graphic| {
        spell(&format!("reagents = [{{ template = \"rue\" }}]\n{REVEAL}"))
            + "[[item]]\nid = \"rue\"\nitem_id = 0x0F85\n"
            + &format!("[[item]]\nid = \"bunch\"\nitem_id = {graphic}\n")
            + "[[shop]]\nid = \"grocer\"\nsells = [\"bunch\"]\n"
    };
    assert_eq!(found(&pack("0x0F85")), [""; 0]);
    assert_eq!(found(&pack("0x0F86")), ["unobtainable-reagent:6"]);
}

#[test]
fn a_caster_is_judged_with_what_it_inherits() {
    let base = "[[mobile]]\nid = \"base\"\nspell_circles = 4\nskills = { magery = 60 }\n";
    let heir = |id, fields| format!("[[mobile]]\nid = \"{id}\"\nbase_id = \"base\"\n{fields}\n");
    let witch = heir("witch", "intelligence = 80");
    assert_eq!(found(&format!("{base}{witch}")), [""; 0]);
    assert_eq!(found(&format!("{base}{witch}{}", heir("dunce", ""))), ["powerless-caster:9"]);
}
