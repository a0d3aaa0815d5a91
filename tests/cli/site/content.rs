//! What the pages say.

use scraper::Html;

use super::links::{attributes, select};
use super::{page, small_pack};
use crate::support::Folder;

const FIREBALL: &str = "spells/uo/fireball.html";

fn built(folder: &Folder, path: &str) -> Html {
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    page(folder, &format!("site/{path}"))
}

#[test]
fn a_figure_that_depends_on_skill_says_how() {
    let heal = built(&small_pack(), "spells/uo/heal.html");
    let lines = select(&heal, ".bullets li");
    assert!(lines[0].starts_with("Restores 11 to 15 hit points (at 100 Magery)."), "{lines:?}");
    assert!(lines[0].contains("1 to 5 plus a tenth of Magery, rounded down"), "{lines:?}");
    assert_eq!(lines[1], "The target is wounded.");
}

#[test]
fn casters_drops_and_vendors_are_linked_both_ways() {
    let folder = small_pack();
    // Two draws at a quarter each: 1 - (3/4)². The novice stops at the second circle.
    assert_eq!(select(&built(&folder, FIREBALL), ".names li"), ["Orc mage", "Orc mage 43.8%"]);
    // Two draws at an eighth each, of an item that only shares the pearl's graphic.
    let pearl = page(&folder, "site/reagents/black_pearl.html");
    assert_eq!(select(&pearl, ".names li"), ["Pedlar 5 gp", "Orc mage 23.4%"]);
    assert_eq!(select(&pearl, "td a"), ["Fireball"]);

    let mage = page(&folder, "site/bestiary/orc_mage.html");
    assert_eq!(select(&mage, ".facts dd")[0], "96–120");
    assert_eq!(select(&mage, ".names a"), ["Fireball", "Fireball scroll", "Black pearl"]);
}

#[test]
fn a_system_page_has_the_circles_of_its_pack() {
    let uo = built(&small_pack(), "systems/uo.html");
    let third = select(&uo, "[aria-label='The circles'] tbody tr:nth-child(3) td");
    assert_eq!(third[..5], ["3", "9", "1 s", "20 to 60", "0 to 40"]);
}

#[test]
fn a_scripted_spell_is_marked() {
    let folder = small_pack();
    folder.write(
        "pack/scripts/spells/heal.lua",
        "heal = {}\nfunction heal.cast(caster, target, info) end\n",
    );
    let is_marked = |page: &Html| select(page, ".tags li").contains(&"scripted".into());
    assert!(is_marked(&built(&folder, "spells/uo/heal.html")));
    assert!(!is_marked(&page(&folder, &format!("site/{FIREBALL}"))));
    let index = page(&folder, "site/spells/index.html");
    assert_eq!(select(&index, "input[name=trait][value=scripted]").len(), 1);
}

#[test]
fn markdown_has_the_sentences_the_charts_and_a_table_of_contents() {
    let folder = small_pack();
    folder.run(&["docs", "pack", "--format", "markdown", "-o", "book"]).exits(0);
    let fireball = page(&folder, "book/spells/uo/fireball.md");
    assert!(
        select(&fireball, "li").iter().any(|line| line.starts_with("Deals 10 to 16 fire damage"))
    );
    assert_eq!(
        select(&page(&folder, "book/spells/README.md"), "td a"),
        ["Fire Dart", "Fireball", "Heal"]
    );
    assert!(folder.read("book/SUMMARY.md").contains("  - [Fireball](spells/uo/fireball.md)\n"));
}

#[test]
fn a_changed_damage_changes_the_sentence_and_the_chart_which_agrees_with_simulate() {
    let folder = small_pack();
    let figures = || {
        let page = built(&folder, FIREBALL);
        let casts = folder
            .run(&["simulate", "pack", "fireball", "-n", "20000", "--seed", "1", "--json"])
            .json();
        let mean: f64 = select(&page, ".mean dd")[0].parse().unwrap();
        assert!(
            (mean - casts["damage"]["mean"].as_f64().unwrap()).abs() < 0.2,
            "{mean} beside {casts}"
        );
        (
            select(&page, ".bullets li").remove(0),
            select(&page, ".range dd").remove(0),
            attributes(&page, "path", "d"),
        )
    };
    let before = figures();
    folder.edit("pack/data/spells.toml", "10..16", "30..40");
    let after = figures();
    // The scalar of the default caster on the default target is 1.2.
    assert_eq!([before.1, after.1], ["12–19", "36–48"]);
    assert!(before.0.contains("10 to 16") && after.0.contains("30 to 40") && before.2 != after.2);
}

#[test]
fn the_filter_of_systems_gives_their_names() {
    let folder = crate::support::Folder::new();
    folder.run(&["docs", &crate::support::repository("fixtures"), "-o", "site"]).exits(0);
    let option = r#"value="uo">Ultima Online, as UOX3 casts it<"#;
    assert!(folder.read("site/spells/index.html").contains(option));
}
