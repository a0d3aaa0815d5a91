//! Text stays text, and keys stay inside the folder.

use std::collections::BTreeSet;

use super::links::{assert_whole, parse, search_index, select};
use crate::support::{Folder, files_in};

const NASTY: &str =
    r#"</script><img src=x onerror=alert(1)> "q' **b** [l](http://x) | `c` {{ 7 }} &lt; \ ```"#;

/// A pack with the same text in every field that a page shows as it stands. Descriptions, which
/// are rendered, have tests of their own.
pub(super) fn nasty_pack() -> Folder {
    let text = serde_json::Value::from(NASTY).to_string();
    let files = [
        ("pack.toml", "name = TEXT\nformat = 1"),
        ("data/systems/uo.toml", "rules = \"uo\"\ntitle = TEXT"),
        (
            "data/spells.toml",
            "[[spell]]\nkey = \"x\"\nsystem = \"uo\"\ncircle = 1\nname = TEXT\nschool = TEXT\nmantra = TEXT\n\
             text = TEXT\nverb = TEXT\nclasses = [TEXT]\nfields = { TEXT = \"x y\" }\n\
             reagents = [{ template = \"x\" }]\neffect = [{ kind = \"message\", text = TEXT }]\n\
             source_file = TEXT\n[[spell]]\nkey = \"y\"\nsystem = \"uo\"\ncircle = 1",
        ),
        (
            "data/tables/main.toml",
            "[[table]]\nid = \"x\"\ntitle = TEXT\ngrid = [[\"d2\", TEXT], [1, TEXT], [2, \"b\"]]",
        ),
        (
            "templates/items/main.toml",
            "[[item]]\nid = \"x\"\nname = TEXT\n[[item]]\nid = \"y\"\nname = TEXT",
        ),
        (
            "templates/mobiles/main.toml",
            "[[mobile]]\nid = \"x\"\nname = TEXT\npack_items = [\"x\", \"y\"]",
        ),
        ("data/regions/main.toml", "[[region]]\nid = \"x\"\nname = TEXT\nareas = [[0, 0, 9, 9]]"),
        ("data/maps.toml", "[[map]]\nid = \"0\"\nname = TEXT"),
        (
            "templates/spawns/main.toml",
            "[[spawn]]\nid = \"x\"\narea = [1, 1, 2, 2]\nmobiles = [\"x\"]\nmax_npcs = 1",
        ),
    ];
    let folder = Folder::new();
    files.iter().for_each(|(path, toml)| {
        folder.write(&format!("pack/{path}"), toml.replace("TEXT", &text))
    });
    folder
}

#[test]
fn markup_in_any_field_stays_text() {
    let folder = nasty_pack();
    for (format, extension) in [("html", "html"), ("markdown", "md")] {
        folder.run(&["docs", "pack", "--format", format, "-o", format]).exits(0);
        assert_whole(&folder.path(format));
        let files = files_in(&folder.path(format));
        for (path, page) in
            files.iter().filter_map(|(path, bytes)| Some((path, parse(path, bytes)?)))
        {
            assert_eq!(
                select(&page, "[onerror], script:not([src]), [href^=http]"),
                [""; 0],
                "{path}"
            );
            assert!(
                !select(&page, "strong, code").iter().any(|text| text == "b" || text == "c"),
                "{path}"
            );
        }
        for path in [
            "spells/uo/x",
            "systems/uo",
            "reagents/x",
            "bestiary/x",
            "tables/x",
            "regions/x",
            "maps/felucca",
        ] {
            let path = format!("{path}.{extension}");
            assert_eq!(select(&parse(&path, &files[&path]).unwrap(), "h1"), [NASTY], "{path}");
        }
        let spell = super::page(&folder, &format!("{format}/spells/uo/x.{extension}"));
        assert_eq!(select(&spell, "pre")[0].trim_end(), NASTY);
        let table = super::page(&folder, &format!("{format}/tables/x.{extension}"));
        assert_eq!(select(&table, "td")[1].trim_end(), NASTY);
    }
    assert!(!folder.read("html/assets/search-index.js").contains('<'));
    assert!(search_index(&files_in(&folder.path("html"))).iter().any(|(title, ..)| title == NASTY));
    let book: toml::Table = folder.read("markdown/book.toml").parse().unwrap();
    assert_eq!(book["book"]["title"].as_str(), Some(NASTY));
}

#[test]
fn every_key_gets_its_own_page_inside_the_folder() {
    let keys = [
        "fire",
        "Fire",
        "FIRE",
        "огонь",
        "Огонь",
        "火",
        "../../../out",
        "/abs",
        "a\\b",
        "..",
        "con",
        "index",
    ];
    let spell = |(at, key): (usize, &&str)| {
        format!(
            "[[spell]]\nkey = {}\nname = \"Spell {at}\"\nsystem = \"../list\"\n",
            toml::Value::from(*key)
        )
    };
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/list.toml", "name = \"../list\"\nrules = \"none\""),
        ("pack/data/spells.toml", &keys.iter().enumerate().map(spell).collect::<String>()),
    ]);
    folder.run(&["docs", "pack", "-o", "deep/er/site"]).exits(0);
    assert_whole(&folder.path("deep/er/site"));

    let files = files_in(&folder.path(""));
    let is_inside = |path: &String| path.starts_with("pack/") || path.starts_with("deep/er/site/");
    assert!(files.keys().all(is_inside), "{:?}", files.keys());
    let folded: BTreeSet<String> = files.keys().map(|path| path.to_lowercase()).collect();
    assert_eq!(folded.len(), files.len());
    let pages = files.iter().filter_map(|(path, bytes)| parse(path, bytes));
    let titles: BTreeSet<String> = pages.flat_map(|page| select(&page, ".spell-page h1")).collect();
    assert_eq!(titles.len(), keys.len());
}
