//! The site as a reader uses it, from `file://`.

use super::hostile::nasty_pack;
use super::small_pack;
use super::webdriver::{Browser, ENTER, LEFT};
use crate::support::Folder;

const NAMES: &str = "[data-rows] > * :is(td, h2):first-of-type a";
const SEARCH: &str = ".catalog input[name=q]";

#[test]
#[ignore = "needs Chromium"]
fn a_reader_searches_filters_follows_a_link_and_moves_a_slider() {
    let browser = Browser::start();
    from_the_index_to_a_slider(&browser);
    levels_follow_the_class_in_a_long_list(&browser);
    markup_is_found_as_text(&browser);
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}

fn from_the_index_to_a_slider(browser: &Browser) {
    let folder = small_pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    browser.open(&folder.path("site/index.html"), "");
    browser.click(".spine nav a");
    browser.press(SEARCH, "FIRE");
    browser.shows("[role=status]", "2 of 3 spells");
    assert_eq!(browser.texts(NAMES), ["Fire Dart", "Fireball"]);
    browser.click("th:nth-child(2) button");
    browser.click("th:nth-child(2) button");
    assert_eq!(browser.texts(NAMES), ["Fireball", "Fire Dart"]);
    browser.click("input[name=circle][value='3']");
    assert_eq!(browser.texts(NAMES), ["Fireball"]);
    browser.reaches("index.html?q=FIRE&circle=3&sort=-circle");

    browser.click(NAMES);
    assert_eq!(browser.texts(".chance dd"), ["100%", "100%"]);
    assert_eq!(browser.texts(".range dd"), ["12–19"]);
    browser.press("input[name='caster.magery']", &LEFT.repeat(70));
    // At 30 Magery the windows are a quarter and three quarters crossed, and the scalar is 1.025.
    assert_eq!(browser.texts(".chance dd"), ["25%", "75%"]);
    assert_eq!(browser.texts(".range dd"), ["10–16"]);

    browser.press(".finder input", "orc ma");
    assert!(browser.texts("#found a")[0].starts_with("Orc mage"));
    browser.press(".finder input", ENTER);
    browser.reaches("bestiary/orc_mage.html");

    browser.open(&folder.path("site/spells/index.html"), "?element=fire&reagent=black+pearl");
    assert_eq!(browser.texts(NAMES), ["Fireball"]);
    browser.click(".carry");
    assert_eq!(browser.texts(".deck h2"), ["Fireball"]);
}

fn levels_follow_the_class_in_a_long_list(browser: &Browser) {
    let ward = |at| {
        format!(
            "[[spell]]\nkey = \"w{at}\"\nname = \"Ward {at}\"\nsystem = \"d20\"\nlevel = 1\nclasses = [\"bard\"]\n"
        )
    };
    let haste = "[[spell]]\nkey = \"haste\"\nname = \"Hâste\"\nsystem = \"d20\"\nlevel = 2\n\
                 classes = [\"bard\", \"wizard\"]\nlevels = { bard = 2, wizard = 3 }\n";
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/d20.toml", "rules = \"none\""),
        ("pack/data/spells.toml", &((0..400).map(ward).collect::<String>() + haste)),
    ]);
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let index = folder.path("site/spells/index.html");
    browser.open(&index, "?class=wizard&level=3&q=haste");
    browser.shows("[role=status]", "1 of 401 spells");
    assert_eq!(browser.texts("[data-rows] td")[..2], ["Hâste", "3"]);
    browser.open(&index, "?class=wizard&level=2");
    assert_eq!(browser.texts("[role=status]"), ["0 of 401 spells"]);
    browser.click(".clear");
    browser.click(".more");
    assert_eq!(browser.texts(NAMES).len(), 401);
}

fn markup_is_found_as_text(browser: &Browser) {
    let folder = nasty_pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    browser.open(&folder.path("site/spells/uo/x.html"), "");
    browser.click(".kicker a:nth-of-type(2)");
    assert_eq!(browser.texts("[role=status]"), ["1 of 2 spells"]);
    browser.press(".finder input", "<img");
    assert!(browser.texts("#found a")[0].starts_with("</script><img src=x"));
}
