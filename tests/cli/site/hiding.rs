//! `[docs.hide]`: a hidden record is in no file of either format.

use super::guide::under;
use super::links::{assert_whole, select};
use super::shard::small_shard;
use super::{page, small_pack};
use crate::support::{Folder, files_in};

fn hide(folder: &Folder, source: &str, lines: &str) {
    let project =
        format!("[[source]]\npath = \"{source}\"\n[docs]\nsources = true\n[docs.hide]\n{lines}\n");
    folder.write("spellwright.toml", project);
}

/// Builds the site without hiding anything, when every secret must be in it, and then over that.
fn assert_kept_secret(folder: &Folder, source: &str, lines: &str, secrets: &[&str]) {
    for format in ["markdown", "html"] {
        for is_hidden in [false, true] {
            hide(folder, source, if is_hidden { lines } else { "" });
            folder.run(&["docs", ".", "--format", format, "-o", format]).exits(0);
            assert_whole(&folder.path(format));
            let files = files_in(&folder.path(format));
            for secret in secrets {
                let has_it = |(path, bytes): &(&String, &Vec<u8>)| {
                    format!("{path} {}", String::from_utf8_lossy(bytes))
                        .to_lowercase()
                        .contains(secret)
                };
                let found = files.iter().find(has_it).map(|(path, _)| path);
                assert_eq!(found.is_none(), is_hidden, "`{secret}` in {format}: {found:?}");
            }
        }
    }
}

#[test]
fn a_boss_goes_with_its_base_its_heir_and_its_lair_on_the_map() {
    let folder = small_shard();
    assert_kept_secret(&folder, "shard", "mobile = [\"zorgath\"]", &["zorgath", "m333 20h"]);
    let crypt = page(&folder, "html/regions/2.html");
    assert_eq!(
        under(&crypt, "What lives here", "li"),
        ["Ancient lich", "Dragon (gray)", "Dragon (red)"]
    );
}

#[test]
fn what_only_a_hidden_boss_drops_has_no_page() {
    let lines = "mobile = [\"zorgath\"]\nrecipe = [\"2\"]";
    assert_kept_secret(&small_shard(), "shard", lines, &["doomfang"]);
}

#[test]
fn an_item_goes_with_its_recipe_and_a_region_with_its_spawns() {
    let lines = "item = [\"doomfang\"]\nregion = [\"Vault of Whispers\"]";
    let secrets = ["doomfang", "whispers", "m700 300h", "m710 310h"];
    assert_kept_secret(&small_shard(), "shard", lines, &secrets);
}

#[test]
fn a_pick_goes_with_its_variants_and_a_map_with_all_on_it() {
    let lines = "mobile = [\"dragon\"]\nmap = [\"0\"]";
    let folder = small_shard();
    folder.write("shard/dfndata/maps/maps.dfn", "[MAP 0]\n{\nX=7168\nY=4096\n}\n");
    assert_kept_secret(&folder, "shard", lines, &["dragon", "felucca", "ashby"]);
}

#[test]
fn a_spell_goes_with_its_scroll_and_others_call_it_secret() {
    let folder = small_pack();
    let echo = "[[spell]]\nkey = \"echo\"\nsystem = \"uo\"\ncircle = 4\ntarget = \"mobile\"\nharmful = true\n\
                reagents = [{ template = \"black_pearl\" }]\n\
                effect = [{ kind = \"cast\", spell = \"fireball\" }, { kind = \"summon\", creatures = [\"pedlar\"] }]\n";
    folder.write("pack/data/spells.toml", folder.read("pack/data/spells.toml") + echo);
    let lines = "spell = [\"fireball\"]\nmobile = [\"pedlar\"]\nitem = [\"black_pearl\"]";
    assert_kept_secret(&folder, "pack", lines, &["fireball", "vas flam", "pedlar", "pearl"]);
    let echo = select(&page(&folder, "html/spells/uo/echo.html"), "main").concat();
    assert!(
        ["spell", "creature", "item"].iter().all(|it| echo.contains(&format!("a secret {it}"))),
        "{echo}"
    );
}

#[test]
fn a_misspelt_name_or_kind_writes_nothing() {
    let folder = small_shard();
    let faults = [
        ("mobile = [\"zorgat\"]", "did you mean `zorgath`"),
        ("mobil = [\"zorgath\"]", "mobile"),
        ("race = [\"1\"]", "cannot hide a race"),
    ];
    for (lines, message) in faults {
        hide(&folder, "shard", lines);
        folder.run(&["docs", ".", "-o", "site"]).exits(2).says(message);
    }
    assert!(!folder.path("site").exists());
}

#[test]
fn the_project_hides_records_when_one_of_its_sources_is_the_input() {
    let folder = small_shard();
    hide(&folder, "shard", "mobile = [\"zorgath\"]");
    folder.run(&["docs", "shard", "-o", "site"]).exits(0);
    assert!(!folder.read("site/assets/search-index.js").contains("Zorgath"));
    // An input without any mobile has none to give away.
    folder.write("list.csv", "Name,Level,School\nWard,1,force\n");
    folder.run(&["docs", "list.csv", "-o", "list"]).exits(0);
}

#[test]
fn no_address_holds_the_id_of_a_hidden_creature() {
    let folder = small_shard();
    let whelp = "[zorgath_whelp]\n{\nNAME=a whelp\nID=0x9\nSTR=20\n}\n";
    folder.write("shard/dfndata/npc/whelp.dfn", whelp);
    assert_kept_secret(&folder, "shard", "mobile = [\"zorgath\"]", &["zorgath"]);
    assert_eq!(select(&page(&folder, "html/bestiary/x1_whelp.html"), "h1"), ["Whelp"]);
}

#[test]
fn a_formula_does_not_name_a_hidden_table() {
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/uo.toml", "rules = \"uo\"\nskill_chance = 'lookup(\"omens\", skill)'"),
        (
            "pack/data/tables/all.toml",
            "[[table]]\nid = \"omens\"\ngrid = [[\"Roll\", \"Chance\"], [\"0+\", \"1\"]]",
        ),
    ]);
    assert_kept_secret(&folder, "pack", "table = [\"omens\"]", &["omens"]);
    assert!(folder.read("html/systems/uo.html").contains("a secret table["));
}
