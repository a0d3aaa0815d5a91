//! Cards, on the page and on paper.

use std::process::Command;

use scraper::Html;

use super::descriptions::pack_of;
use super::links::{attributes, select};
use super::page;
use super::webdriver::{Browser, print_to_pdf};
use crate::support::{Folder, corpus};

const CARDS: &str = "site/spells/cards.html";
const WIND_WALL: &str = "name = \"Wind Wall\"\nlevel = 2\nclasses = [\"ranger\", \"wizard\"]\n\
                         levels = { ranger = 2, wizard = 3 }\nrange = \"60 feet\"\n\
                         class_fields = { wizard = { range = \"90 feet\" } }";
const WORDS: usize = 1500;

/// The most that any card's content reaches past its padding, in pixels, and the cards' sizes.
const OVERFLOW: &str = "(() => {
    const cards = [...document.querySelectorAll('.deck article')];
    const past = (card) => {
        const box = card.getBoundingClientRect();
        const parts = [...card.querySelectorAll(':scope > :not(footer), .pair > *')];
        const edges = parts.map((part) => part.getBoundingClientRect()).filter((it) => it.height);
        return Math.max(...edges.map((it) => Math.max(it.bottom - box.bottom, it.right - box.right) + 10));
    };
    const size = ({ offsetWidth, offsetHeight }) => `${offsetWidth}x${offsetHeight}`;
    return [Math.max(...cards.map(past)), [...new Set(cards.map(size))]];
})()";

fn cards_of(folder: &Folder, arguments: &[&str]) -> Html {
    folder.run(&[&["docs"], arguments, &["-o", "site"]].concat()).exits(0);
    page(folder, CARDS)
}

/// Spells whose text has each of the words `w0` to `w1499` once, in paragraphs, lists and tables.
fn long_spells() -> Folder {
    let words = |from: usize, count: usize| {
        let filler = ["mammoth WARHAMMER", "il", "**Wyrm**", "огненный шар", "1,000 gp"];
        let words = (from..from + count).map(|at| format!("w{at} {}", filler[at % 5]));
        words.collect::<Vec<_>>().join(" ")
    };
    let rows: String = (0..60)
        .map(|at| format!("| {} | {} |\n", words(700 + 5 * at, 1), words(701 + 5 * at, 4)))
        .collect();
    let items: String = (0..40).map(|at| format!("- {}\n", words(1000 + 10 * at, 10))).collect();
    let higher = format!("higher_levels = \"{}\"", words(1400, 100));
    let long = format!(
        "{}\n\n| Roll | Fate |\n|---|---|\n{rows}\n{items}\n{}",
        words(0, 700),
        "W".repeat(300)
    );
    pack_of(&[(&long, &higher), ("A wall of wind.", WIND_WALL)])
}

fn numbered(words: impl Iterator<Item = impl AsRef<str>>) -> Vec<usize> {
    words.filter_map(|word| word.as_ref().strip_prefix('w')?.parse().ok()).collect()
}

#[test]
fn long_text_goes_on_to_further_cards_with_nothing_lost() {
    let cards = cards_of(&long_spells(), &["pack"]);
    let text = select(&cards, "[data-id='d20:s0'] article :is(p, td)").join(" ");
    assert_eq!(numbered(text.split(' ')), (0..WORDS).collect::<Vec<_>>());
    assert_eq!(text.matches('W').count(), 300 + WORDS / 5 * 2);
    let counters = select(&cards, "footer");
    assert!(
        counters.len() > 10 && counters[1] == format!("2 of {}", counters.len()),
        "{counters:?}"
    );
}

#[test]
fn a_card_has_what_a_caster_needs() {
    let csv = "Name,Level,School,Classes,Text,At Higher Levels\n\
               Salt Wind,1,Evocation,Witch,Deals **2d6**.,Add 1d6 a level.\n\
               Mud Call,2,Conjuration,Witch,Calls mud.,\n";
    let cards = cards_of(&Folder::with(&[("card.csv", csv)]), &["card.csv"]);
    assert!(select(&cards, ".deck strong").contains(&"2d6".into()));
    assert!(select(&cards, ".deck article")[1].contains("Add 1d6 a level."));

    let fields = "verb = \"gust\"\narea = \"20-foot cone\"\nsaving_throw = \"Reflex half\"\nhigher_levels = \"More.\"";
    let card =
        select(&cards_of(&pack_of(&[("Blows.", fields)]), &["pack"]), ".deck article").remove(0);
    for part in
        ["Command gust", "Area 20-foot cone", "Saving throw Reflex half", "At higher levels. More."]
    {
        assert!(card.contains(part), "{card}");
    }
}

#[test]
fn a_card_for_one_class_has_its_level_and_figures() {
    let folder = pack_of(&[("A wall of wind.", WIND_WALL)]);
    assert_eq!(select(&cards_of(&folder, &["pack"]), ".deck header p"), ["Level 2–3"]);
    let cards = cards_of(&folder, &["pack", "--class", "Wizard"]);
    assert_eq!(select(&cards, ".deck header p"), ["Level 3"]);
    let card = select(&cards, ".deck article").remove(0);
    assert!(card.contains("Range 90 feet") && !card.contains("60 feet"), "{card}");
}

fn assert_all_fit(browser: &Browser) {
    let measured = browser.evaluate(OVERFLOW);
    assert!(measured[0].as_f64().unwrap() <= 0.5, "{measured}");
    // 63 by 88 mm, at 96 pixels to the inch.
    assert_eq!(measured[1], serde_json::json!(["238x333"]));
}

#[test]
#[ignore = "needs Chromium"]
fn cards_follow_the_chosen_class_and_hold_their_text() {
    let (browser, folder) = (Browser::start(), long_spells());
    cards_of(&folder, &["pack"]);
    browser.open(&folder.path(CARDS), "");
    assert_all_fit(&browser);
    // The headings of a card's table sort nothing.
    assert_eq!(browser.evaluate("document.querySelectorAll('.deck button').length"), 0);
    browser.open(&folder.path(CARDS), "?class=wizard");
    assert_eq!(browser.texts("[data-levels]"), ["Level 3"]);
    browser.click("input[name=class][value=ranger]");
    browser.shows("[data-levels]", "Level 2–3");
    browser.click("input[name=class][value=wizard]");
    browser.shows("[data-levels]", "Level 2");
}

#[test]
#[ignore = "needs Chromium and the corpus"]
fn every_pathfinder_card_holds_its_text() {
    let (browser, folder) = (Browser::start(), Folder::new());
    folder.run(&["docs", &corpus("tabletop/pathfinder_spells.xlsx"), "-o", "site"]).exits(0);
    browser.open(&folder.path(CARDS), "");
    browser.click(".more");
    assert_eq!(browser.evaluate("document.querySelector('.deck').children.length"), 2905);
    assert_all_fit(&browser);
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn printed_without_scripts_every_word_lies_inside_a_poker_sized_card() {
    const POINTS_PER_MM: f64 = 72.0 / 25.4;
    let folder = long_spells();
    let count = select(&cards_of(&folder, &["pack"]), ".deck article").len();
    folder.write(CARDS, folder.read(CARDS).replace("<script ", "<script type=\"text/plain\" "));
    print_to_pdf(&folder.path(CARDS), &folder.path("cards.pdf"));
    let mut extract = Command::new("pdftotext");
    extract.arg("-bbox").args([folder.path("cards.pdf"), folder.path("words.html")]);
    assert!(extract.status().expect("install poppler-utils").success());

    let printed = page(&folder, "words.html");
    assert_eq!(select(&printed, "page").len(), count.div_ceil(9), "nine cards to a sheet");
    let words = select(&printed, "word");
    let mut found = numbered(words.iter());
    found.sort_unstable();
    assert_eq!(found, (0..WORDS).collect::<Vec<_>>());
    // In millimetres from the corner of the sheet's margin.
    let [left, right, top, bottom] = ["xmin", "xmax", "ymin", "ymax"].map(|edge| {
        let points = attributes(&printed, "word", edge);
        points.iter().map(|it| it.parse::<f64>().unwrap() / POINTS_PER_MM - 7.0).collect::<Vec<_>>()
    });
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.starts_with(['w', 'W'])) {
        let is_inside = |start: f64, end: f64, size: f64| {
            let edge = (start / size).floor() * size;
            start - edge > 2.0 && end - edge < size - 2.0
        };
        let place = [left[at], right[at], top[at], bottom[at]];
        assert!(
            is_inside(place[0], place[1], 63.0) && is_inside(place[2], place[3], 88.0),
            "{word} {place:?}"
        );
    }
}

#[test]
fn a_card_leaves_a_row_id_and_a_short_description_to_the_page() {
    let fields =
        "fields = { id = \"4711\", short_description = \"A stiff breeze.\", source = \"Tome\" }";
    let folder = pack_of(&[("Blows hard.", fields)]);
    let card = select(&cards_of(&folder, &["pack"]), ".deck article").remove(0);
    assert!(card.contains("Tome") && !card.contains("4711") && !card.contains("breeze"), "{card}");
}
