//! `spellwright docs`.

mod browser;
mod cards;
mod content;
mod descriptions;
mod figures;
mod finding;
mod guide;
mod hiding;
mod hostile;
mod links;
mod sentences;
mod shard;
mod webdriver;

use scraper::Html;

use crate::support::{Folder, corpus, files_in, repository};
use links::{assert_whole, select};

const SYSTEM: (&str, &str) = ("pack/data/systems/uo.toml", "rules = \"uo\"\n");

const SPELLS: &str = r#"
[[spell]]
key = "fireball"
name = "Fireball"
system = "uo"
school = "magery"
circle = 3
mantra = "Vas Flam"
reagents = [{ template = "black_pearl" }]
scroll = "fireball_scroll"
target = "mobile"
harmful = true
resistable = true
tactic = { purpose = "damage" }
effect = [{ kind = "damage", amount = "10..16", element = "fire", after = 0.5 }]

[[spell]]
key = "heal"
name = "Heal"
system = "uo"
school = "magery"
circle = 1
target = "mobile"
requires = [{ kind = "wounded" }]
effect = [{ kind = "heal", amount = "1..5", bonus = "floor(caster.magery / 10)" }]

[[spell]]
key = "fire_dart"
name = "Fire Dart"
system = "uo"
school = "magery"
circle = 1
target = "mobile"
harmful = true
effect = [{ kind = "damage", amount = 3, element = "fire", direct = true }]
"#;

const ITEMS: &str = r#"
[[item]]
id = "black_pearl"
name = "black pearl"
item_id = 0x0F7A
buy_price = 5

[[item]]
id = "pearl_by_another_name"
base_id = "black_pearl"

[[item]]
id = "fireball_scroll"
item_id = 0x1F3E
"#;

const LOOTS: &str = r#"
[[loot]]
id = "pockets"
entries = [{ weight = 2 }, { item_id = "fireball_scroll" }, { loot_template_id = "pearls" }]

[[loot]]
id = "pearls"
entries = [{ item_id = "pearl_by_another_name" }, {}]
"#;

const MOBILES: &str = r#"
[[mobile]]
id = "orc"
name = "an orc"
body = 0x11
strength = "96..120"

[[mobile]]
id = "orc_mage"
base_id = "orc"
name = "an orc mage"
intelligence = 100
skills = { magery = 60 }
spell_circles = 3
loot = [{ id = "pockets", amount = 2 }]

[[mobile]]
id = "orc_novice"
base_id = "orc_mage"
name = "an orc novice"
spell_circles = 2
replaces = ["loot"]

[[mobile]]
id = "any_orc"
variants = ["orc", "orc", "orc", "orc_mage"]

[[mobile]]
id = "pedlar"
name = "a pedlar"
sells = ["black_pearl"]
"#;

/// A folder with a small pack in `pack`.
fn small_pack() -> Folder {
    Folder::with(&[
        ("pack/pack.toml", "name = \"Small\"\nformat = 1\n"),
        SYSTEM,
        ("pack/data/spells.toml", SPELLS),
        ("pack/templates/items/main.toml", ITEMS),
        ("pack/templates/loots/main.toml", LOOTS),
        ("pack/templates/mobiles/main.toml", MOBILES),
    ])
}

fn page(folder: &Folder, path: &str) -> Html {
    links::parse(path, folder.read(path).as_bytes()).unwrap()
}

/// Builds both formats twice. Returns the pages and bytes of the HTML.
fn assert_whole_and_repeatable(input: &[&str]) -> (usize, usize) {
    let [html, _] = ["html", "markdown"].map(|format| {
        let folder = Folder::new();
        let [first, second] = ["first", "second"].map(|output| {
            folder.run(&[&["docs", "--format", format, "-o", output], input].concat()).exits(0);
            files_in(&folder.path(output))
        });
        assert!(first == second, "two builds of {input:?} as {format} differ");
        (assert_whole(&folder.path("first")), first.values().map(Vec::len).sum())
    });
    html
}

#[test]
fn the_fixtures_make_a_whole_site_twice_the_same() {
    let (pages, _) = assert_whole_and_repeatable(&[&repository("fixtures")]);
    assert!(pages > 30, "{pages} pages");
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_makes_a_whole_site_under_ten_megabytes() {
    let (pages, bytes) = assert_whole_and_repeatable(&[&corpus("uox3/current")]);
    assert!(pages > 1000 && bytes < 10_000_000, "{pages} pages in {bytes} bytes");
}

#[test]
#[ignore = "needs the corpus"]
fn the_mudlib_and_tabletop_sources_make_whole_sites() {
    let cambridge = corpus("tabletop/cambridge.html");
    let inputs: [(&[&str], usize); 4] = [
        (&[&corpus("lpc")], 50),
        (&[&cambridge], 7),
        (&[&cambridge, "--preset", "cambridge"], 15),
        (&[&corpus("tabletop/srd51_fightclub.xml")], 300),
    ];
    for (input, least) in inputs {
        let (pages, _) = assert_whole_and_repeatable(input);
        assert!(pages > least, "{input:?} has {pages} pages");
    }
}

const PROJECT: &str =
    "[[source]]\npath = \"pack\"\n\n[docs]\ntitle = \"The Red Book\"\ntemplates = \"theme\"\n";

#[test]
fn a_project_gives_the_title_templates_and_assets() {
    let folder = small_pack();
    folder.write("spellwright.toml", PROJECT);
    folder.write(
        "theme/spell.html",
        "{% extends \"layout.html\" %}\r\n{% block footer %}<footer>{{ page.title|upper }}</footer>{% endblock %}",
    );
    folder.write("theme/assets/custom.css", ":root { --leather: navy; }");
    folder.run(&["docs", ".", "-o", "site"]).exits(0);

    let fireball = page(&folder, "site/spells/uo/fireball.html");
    assert_eq!(select(&fireball, "title"), ["Fireball · The Red Book"]);
    assert_eq!(select(&fireball, "footer"), ["FIREBALL"]);
    assert_eq!(select(&fireball, "link[href='../../assets/custom.css']").len(), 1);
    assert!(select(&page(&folder, "site/index.html"), "footer").is_empty());
    assert_whole(&folder.path("site"));
}

#[test]
fn the_written_templates_give_the_same_site() {
    let folder = small_pack();
    folder.run(&["docs", "pack", "--title", "The Red Book", "-o", "plain"]).exits(0);
    folder.write("spellwright.toml", PROJECT);
    folder.run(&["docs", "--templates", "-o", "theme"]).exits(0);
    folder.run(&["docs", ".", "-o", "themed"]).exits(0);
    assert!(files_in(&folder.path("plain")) == files_in(&folder.path("themed")));
}

#[test]
fn a_broken_template_is_named_and_nothing_is_written() {
    let folder = small_pack();
    folder.write("spellwright.toml", PROJECT);
    folder.run(&["docs", ".", "-o", "site"]).exits(2).says("theme");
    for fault in ["{% if %}", "{{ page.title|no_such_filter }}", "{% include \"blocks.html\" %}"] {
        folder.write("theme/blocks.html", format!("<p>\n{fault}"));
        folder.run(&["docs", ".", "-o", "site"]).exits(2).says("template blocks.html, line 2");
    }
    assert!(!folder.path("site").exists());
}

#[test]
fn a_rebuild_removes_the_page_of_a_spell_that_is_gone() {
    let folder = small_pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    folder.edit("pack/data/spells.toml", "\"fire_dart\"", "\"ember\"");
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    assert!(!folder.path("site/spells/uo/fire_dart.html").exists());
    assert_whole(&folder.path("site"));
}
