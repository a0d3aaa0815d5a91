//! `--where`, `--fields`, `--sort` and `--csv`.

use serde_json::json;

use super::world;
use crate::support::Folder;

#[track_caller]
fn ids(folder: &Folder, kind: &str, options: [&str; 2]) -> String {
    let run =
        folder.run(&[&["show", "pack", kind, "--fields", "id", "--csv"], &options[..]].concat());
    run.exits(0).stdout.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_filter_sees_resolved_values() {
    let folder = world();
    let cases = [
        ("mobile", "hits > lich.hits", "lich_lord smith"),
        ("mobile", "hits.min > lich.hits.max", "lich_lord"),
        ("mobile", "gold == 150 or karma > 0", "lich_lord smith"),
        ("mobile", "magery > 75.2 and skills.magery.min == 70", "lich lich_lord old_lich"),
        ("mobile", "skills.fishing > 0 or luck != 0", ""),
        ("mobile", "body == 0x190", "smith"),
        ("mobile", "name == 'A LICH'", "lich old_lich"),
        ("mobile", "has(name, \"lord\") or not has(name)", "lich_lord smith"),
        ("mobile", "has(loot, 'arms') and loot.count == 2", "lich_lord"),
        ("mobile", "shopkeeper", "smith"),
        ("item", "buy_price / weight > 10", "ingot"),
        ("item", "legacy.restock >= 10 and base_id != 'sword'", "sword"),
        ("spawn", "area.2 - area.0 == 9 and max(max_npcs, max_items) == 1", "7"),
        ("recipe", "resources.amount > 10", "1"),
    ];
    for (kind, filter, expected) in cases {
        assert_eq!(ids(&folder, kind, ["--where", filter]), expected, "{filter}");
    }
}

#[test]
fn a_slip_is_an_error_that_says_what_was_meant() {
    let folder = world();
    let cases = [
        ("--where", "strenght > 1", "no mobile has a field `strenght`; did you mean `strength`?"),
        ("--where", "skills.magrey > 1", "did you mean `magery`?"),
        ("--where", "hits > lich.hist", "did you mean `hits`?"),
        ("--where", "hits > litch.hits", "there is no mobile `litch`; did you mean `lich`?"),
        ("--where", "name > 3", "`name` is not a number"),
        ("--where", "hits > 2d6", "cannot roll"),
        ("--where", "hits >", "bad formula"),
        ("--fields", "id,fmae", "did you mean `fame`?"),
        ("--sort", "-hits.mx", "did you mean `max`?"),
    ];
    for (option, value, message) in cases {
        folder.run(&["show", "pack", "mobile", option, value]).exits(2).says(message);
    }
}

#[test]
fn numbers_sort_as_numbers_and_unset_fields_last() {
    let folder = world();
    assert_eq!(ids(&folder, "mobile", ["--sort", "hits"]), "old_lich lich smith lich_lord");
    assert_eq!(ids(&folder, "mobile", ["--sort", "-name,hits"]), "lich_lord old_lich lich smith");
}

#[test]
fn csv_has_plain_numbers_and_inert_text() {
    let folder = world();
    let csv = |kind, fields| {
        folder.run(&["show", "pack", kind, "--fields", fields, "--csv"]).exits(0).stdout
    };
    let mobiles = csv("mobile", "id,karma,magery");
    assert!(
        mobiles.starts_with("id,karma,magery,magery.min,magery.max\nlich,-8000,75.25,70,80.5\n"),
        "{mobiles}"
    );
    assert!(mobiles.ends_with("smith,500,,,\n"), "{mobiles}");
    assert!(csv("item", "name,weight").contains("\n'=ingot,0.25\n"));
}

#[test]
fn json_has_the_fields_under_the_names_asked_for() {
    let run = world().run(&[
        "show",
        "pack",
        "mobile",
        "lich",
        "--fields",
        "hits,skills.magery.max,luck",
        "--json",
    ]);
    assert_eq!(run.exits(0).json(), json!({ "hits": [100, 120], "skills.magery.max": 80.5 }));
}

#[test]
fn a_spell_lists_own_columns_are_fields() {
    let list = "Name,Level,Page Number\nSpark,1,120\nMist,2,9\n";
    let folder = Folder::with(&[("list.csv", list)]);
    let run = folder.run(&[
        "show",
        "list.csv",
        "spell",
        "--where",
        "page_number > 10",
        "--fields",
        "name",
    ]);
    assert_eq!(run.exits(0).stdout, "name\nSpark\n");
}
