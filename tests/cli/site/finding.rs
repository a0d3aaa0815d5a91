//! Searching, sorting, filtering and coming back, as a reader does them from `file://`.

use super::links::select;
use super::shard::small_shard;
use super::webdriver::Browser;
use super::{page, small_pack};
use crate::support::{Folder, corpus};

const NAMES: &str = "[data-rows] td:first-child > a";
const STATUS: &str = "[role=status]";

const MUD_SPELLS: &str = r#"
[[spell]]
key = "eel_skin"
name = "Eel Skin"
system = "mud"
verb = "anguilla"
guild = "tidecallers"
mana = 35

[[spell]]
key = "spark"
name = "Spark"
system = "mud"
verb = "ignis"
guild = "pyromancers"
mana = 10

[[spell]]
key = "old_spark"
name = "Old Spark"
system = "mud"
status = "archived"
mana = 5
"#;

fn mud_pack() -> Folder {
    Folder::with(&[
        ("pack/pack.toml", "format = 2"),
        ("pack/data/systems/mud.toml", "rules = \"cdlib\""),
        ("pack/data/spells.toml", MUD_SPELLS),
    ])
}

/// Three hundred wards, and five spells whose times are out of order as text and as numbers.
fn long_list() -> Folder {
    let filler = "A pale ring holds back whatever would cross it. ".repeat(9);
    let mut csv = String::from("Name,Level,School,Casting Time,Description\n");
    csv.extend((0..300).map(|at| format!("Ward {at},1,force,see text,{filler}\n")));
    let times = ["1 hour", "10 minutes", "1 round", "1 standard action", "1 swift action"];
    csv.extend(
        times.map(|time| {
            format!("Rite of {time},2,time,{time},{filler} A Reflex save hâlves it.\n")
        }),
    );
    Folder::with(&[("list.csv", &csv)])
}

#[test]
fn a_mud_list_has_guilds_and_verbs_and_keeps_to_live_spells_unless_asked() {
    let folder = mud_pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let list = page(&folder, "site/spells/index.html");
    assert_eq!(select(&list, "th")[..3], ["Spell", "Guild", "Verb"]);
    assert_eq!(
        select(&list, "td:nth-child(2), td:nth-child(3)"),
        ["Tidecallers", "anguilla", "Pyromancers", "ignis"]
    );
    assert_eq!(select(&list, "[type=checkbox]:is([name=guild], [name=verb])").len(), 4);

    folder.run(&["docs", "pack", "-o", "site", "--all-spells"]).exits(0);
    let list = page(&folder, "site/spells/index.html");
    assert_eq!(select(&list, NAMES), ["Eel Skin", "Old Spark", "Spark"]);
    assert_eq!(select(&list, "[name=status][value=archived]").len(), 1);
}

/// Opens the list of spells, and waits until it counts `status`.
fn open_list(browser: &Browser, folder: &Folder, query: &str, status: &str) -> Vec<String> {
    browser.open(&folder.path("site/spells/index.html"), query);
    browser.shows(STATUS, status);
    if status.starts_with("0 ") { Vec::new() } else { browser.texts(NAMES) }
}

#[test]
#[ignore = "needs Chromium"]
fn search_covers_descriptions_verbs_guilds_and_phrases() {
    let browser = Browser::start();
    let [long, mud, small] =
        [(long_list(), "list.csv"), (mud_pack(), "pack"), (small_pack(), "pack")].map(
            |(folder, input)| {
                folder.run(&["docs", input, "-o", "site"]).exits(0);
                folder
            },
        );
    open_list(&browser, &long, "?q=reflex+halves", "5 of 305 spells");
    browser.press(".finder input", "REFLEX hour");
    assert!(browser.texts("#found a")[0].starts_with("Rite of 1 hour"));
    assert_eq!(open_list(&browser, &mud, "?q=anguil", "1 of 2 spells"), ["Eel Skin"]);
    assert_eq!(open_list(&browser, &mud, "?q=pyromancers", "1 of 2 spells"), ["Spark"]);
    // Fire Dart is of the first circle and deals 3 damage.
    assert_eq!(open_list(&browser, &small, "?q=circle+3", "1 of 3 spells"), ["Fireball"]);
    assert_eq!(open_list(&browser, &small, "?q=1st+circle+fire", "1 of 3 spells"), ["Fire Dart"]);
    open_list(&browser, &small, "?q=circle+10", "0 of 3 spells");
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn times_sort_by_length_unknown_values_say_so_and_back_returns_to_the_row() {
    let (browser, folder) = (Browser::start(), long_list());
    folder.run(&["docs", "list.csv", "-o", "site"]).exits(0);
    let by_time = ["1 swift action", "1 standard action", "1 round", "10 minutes", "1 hour"];
    assert_eq!(
        open_list(&browser, &folder, "?sort=time", "305 spells")[..5],
        by_time.map(|it| format!("Rite of {it}"))
    );
    assert_eq!(open_list(&browser, &folder, "?sort=-time", "305 spells")[0], "Rite of 1 hour");

    open_list(&browser, &folder, "?school=froce&level=2", "5 of 305 spells");
    assert!(browser.texts(".unknown:not([hidden])")[0].contains("no school “froce”"));
    // Every spell is of this system, so it has no checkbox.
    open_list(&browser, &folder, "?system=list", "305 spells");
    assert_eq!(browser.texts(".unknown[hidden]"), [""]);

    const ROW: &str = "[data-rows] tr:nth-child(250) a";
    let top = || {
        browser.evaluate(&format!("document.querySelector('{ROW}').getBoundingClientRect().top"))
    };
    open_list(&browser, &folder, "?q=ward", "300 of 305 spells");
    browser.click(".more");
    browser.evaluate(&format!(
        "document.querySelector('{ROW}').scrollIntoView({{ block: 'center' }})"
    ));
    let before = top().as_f64().unwrap();
    browser.click(ROW);
    browser.reaches("ward_249.html");
    browser.back();
    browser.reaches("index.html?q=ward");
    for _ in ["as kept", "as reloaded"] {
        assert_eq!(browser.texts(&format!("{ROW}:focus")), ["Ward 249"]);
        assert!((top().as_f64().unwrap() - before).abs() < 2.0, "{} beside {before}", top());
        browser.reload();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_reader_goes_from_the_map_to_a_region_and_back() {
    let (browser, folder) = (Browser::start(), small_shard());
    folder.run(&["docs", "shard", "-o", "site"]).exits(0);
    browser.open(&folder.path("site/maps/felucca.html"), "");
    browser.click("#regions-2 path");
    assert_eq!(browser.texts(".region-page h1"), ["The Crypt"]);
    browser.click("figcaption a");
    assert_eq!(browser.texts(".map :target title"), ["The Crypt"]);
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}

#[test]
#[ignore = "needs Chromium and the corpus"]
fn reflex_finds_every_pathfinder_spell_that_mentions_it() {
    let (browser, folder) = (Browser::start(), Folder::new());
    let list = corpus("tabletop/pathfinder_spells.xlsx");
    folder.run(&["docs", &list, "-o", "site"]).exits(0);
    let spells = folder.run(&["show", &list, "spell", "--json"]).json();
    let spells = spells.as_array().unwrap();
    let mentions = |spell: &&serde_json::Value| spell.to_string().to_lowercase().contains("reflex");
    let expected = spells.iter().filter(mentions).count();
    assert!(expected > 200);
    open_list(&browser, &folder, "?q=reflex", &format!("{expected} of 2,905 spells"));
}
