//! Chances, ranges and distributions.

use std::collections::BTreeMap;

use scraper::Html;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::model::{MobileSkill, Probes};
use spellwright_runtime::simulate::{Odds, WorkBudget};
use spellwright_schema::{FileOptions, Pack, Rules};

use super::links::{attributes, select};
use super::webdriver::{Browser, LEFT};
use super::{SYSTEM, page, small_pack};
use crate::support::{Folder, repository};

const HEAD: &str =
    "system = \"uo\"\ncircle = 1\ntarget = \"mobile\"\nharmful = true\nresistable = true";

/// A pack under the classic rules, with a spell for each key and list of effects, and its site.
pub(super) fn site_of(spells: &[(&str, &str)]) -> Folder {
    let spell = |(key, effects): &(&str, &str)| {
        format!("[[spell]]\nkey = \"{key}\"\n{HEAD}\neffect = [{effects}]\n")
    };
    let spells: String = spells.iter().map(spell).collect();
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        SYSTEM,
        ("pack/data/spells.toml", &spells),
    ]);
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    folder
}

pub(super) fn preset_site(preset: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["docs", &repository(&format!("convert/presets/{preset}")), "-o", "site"]).exits(0);
    folder
}

fn frames(page: &Html, selector: &str) -> Vec<String> {
    attributes(page, selector, "data-frames")[0].split('|').map(Into::into).collect()
}

fn load(path: &str) -> Pack {
    Pack::load(path.as_ref(), &FileOptions::default()).unwrap().0
}

/// The engine's own figures, from a cast for every combination of dice.
fn cast_out(venue: &Venue<'_>, spell: &str, skills: &[(String, u8)]) -> Odds {
    let mut setup = Setup::default();
    setup.settings = skills.iter().map(|(path, base)| (path.clone(), base.to_string())).collect();
    Odds::of(venue, &setup, spell, 0, &WorkBudget::new(venue, 100_000)).unwrap()
}

fn mean(amounts: &BTreeMap<i64, f64>) -> f64 {
    amounts.iter().map(|(&amount, chance)| amount as f64 * chance).sum()
}

#[test]
fn the_chance_of_success_is_there_for_every_whole_skill() {
    let folder = small_pack();
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let chances = frames(&page(&folder, "site/spells/uo/fireball.html"), ".chance dd");
    // The third circle's window is 20 to 60.
    assert_eq!(chances.len(), 121);
    assert_eq!(
        [&chances[20], &chances[21], &chances[45], &chances[60]],
        ["0%", "2.5%", "62.5%", "100%"]
    );
}

#[test]
fn a_tabletop_spell_has_its_true_range_and_chances() {
    let folder = preset_site("cambridge");
    let fireball = page(&folder, "site/spells/cambridge/fireball.html");
    assert_eq!(select(&fireball, ".range dd"), ["1–60"]);
    // A storm is beyond a caster of the first two levels. Each level adds one to the d20.
    let chances = frames(&page(&folder, "site/spells/cambridge/fire_storm.html"), ".chance dd");
    assert_eq!(chances.len(), 20);
    assert_eq!(chances[..9], ["0%", "0%", "70%", "75%", "80%", "85%", "90%", "95%", "100%"]);
}

#[test]
fn a_mud_spell_has_the_exact_chance_of_its_two_dice() {
    let spell = "[[spell]]\nkey = \"glow\"\nsystem = \"mud\"\nmana = 5\nskills = [\"SS_ELEMENT_FIRE\"]\n\
                 cdlib = { difficulty = 500, weights = { SS_ELEMENT_FIRE = 100 } }";
    let folder = Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/mud.toml", "rules = \"cdlib\""),
        ("pack/data/spells.toml", spell),
    ]);
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let chances = frames(&page(&folder, "site/spells/mud/glow.html"), ".chance dd");
    // The roll must reach 505. Of the 250,000 pairs, 122,760 do so unaided. Skill 41 adds 82.
    let aided =
        (0..500).flat_map(|a| (0..500).map(move |b| a - b + 500)).filter(|it| it + 82 >= 505);
    assert_eq!(chances[0], "49.1%");
    assert_eq!(chances[41], format!("{:.1}%", aided.count() as f64 / 2500.0));
}

#[test]
fn many_dice_are_exact_and_a_sample_is_never_called_the_range() {
    let folder = site_of(&[
        ("dice", r#"{ kind = "damage", amount = "12d6", direct = true }"#),
        ("best", r#"{ kind = "damage", amount = "12d6k11", direct = true }"#),
    ]);
    let dice = page(&folder, "site/spells/uo/dice.html");
    assert_eq!(select(&dice, ".damage dd"), ["42.0", "12–72"]);
    let best = page(&folder, "site/spells/uo/best.html");
    assert_eq!(select(&best, ".damage dt"), ["Sample average", "Seen in the sample"]);
    assert!(select(&best, ".damage .note").concat().contains("the true range may be wider"));
}

#[test]
fn every_model_of_the_presets_gives_the_distribution_of_the_engine() {
    for (pack, least) in [("convert/presets/magery", 13), ("out", 11)] {
        let book = Rulebook::new(load(&repository(pack)));
        let venue = Venue::new(&book);
        let mut compared = 0;
        for (_, spell) in book.spells() {
            let Some(Rules::Uo(rules)) = book.rules_of(&spell.system) else { continue };
            let budget = WorkBudget::new(&venue, 100_000);
            let Ok(probes) = Probes::of(&venue, spell, rules, &budget) else { continue };
            let Some(model) = probes.model().filter(|_| probes.has_amounts()) else { continue };
            let base = |skill: MobileSkill| if skill.is_targets { 71 } else { 45 };
            let skills: Vec<_> = model.skills().map(|it| (it.path(), base(it))).collect();
            let odds = cast_out(&venue, &format!("{}:{}", spell.system, spell.key), &skills);
            if !odds.is_exact {
                continue;
            }
            for (ours, theirs) in
                model.distributions(&base).unwrap().iter().zip([odds.damage, odds.healing])
            {
                assert!(ours.keys().eq(theirs.keys()), "{}: {ours:?} {theirs:?}", spell.key);
                assert!(
                    ours.values().zip(theirs.values()).all(|(a, b)| (a - b).abs() < 1e-9),
                    "{}",
                    spell.key
                );
            }
            compared += 1;
        }
        assert!(compared >= least, "{compared} spells of {pack}");
    }
}

#[test]
fn a_system_page_gives_the_figures_of_its_spells() {
    let folder = small_pack();
    folder.edit(
        "pack/data/spells.toml",
        "mantra = \"Vas Flam\"",
        "mana = 15\nskill_window = [33, 77]",
    );
    folder.edit("pack/data/spells.toml", "name = \"Heal\"", "mana = 2\nrecovery_delay = 3");
    folder.run(&["docs", "pack", "-o", "site"]).exits(0);
    let uo = page(&folder, "site/systems/uo.html");
    let row = |at| select(&uo, &format!("[aria-label='The circles'] tbody tr:nth-child({at}) td"));
    assert_eq!(row(1)[..2], ["1", "2–4"]);
    assert_eq!(row(3)[..4], ["3", "15", "1 s", "33 to 77"]);
    assert!(select(&uo, ".facts dd").iter().any(|fact| fact.ends_with("–3 s")));
}

/// Every operation that the page's script has.
const EVERY_OPERATION: &str = r#"
{ kind = "let", name = "a", value = "sqrt(caster.magery) + abs(-2d3) - round(caster.magery / -7) * ceil(1 / 3)" },
{ kind = "let", name = "b", value = "(a < 20) + (a <= 21) + (a > 9 and a != 12) + (a >= 30 or not a == 14)" },
{ kind = "damage", amount = "clamp(a, 3, 25) + trunc(-a / 4) + if(chance(b / 7), min(b, 2)..max(b, 3), 0)" }"#;

#[test]
#[ignore = "needs Chromium"]
fn the_sliders_show_what_the_engine_gives_at_any_whole_skill() {
    let browser = Browser::start();
    let own = site_of(&[("odd", EVERY_OPERATION)]);
    let shard = Folder::new();
    shard.run(&["docs", &repository("out"), "-o", "site"]).exits(0);
    let own_pack = own.path("pack").to_str().unwrap().to_owned();
    let spells = [
        (&own, own_pack, &["odd"][..]),
        (&shard, repository("out"), &["fireball", "magic_arrow", "lightning", "greater_heal"]),
    ];
    for (folder, pack, keys) in spells {
        let book = Rulebook::new(load(&pack));
        let venue = Venue::new(&book);
        for (key, [magery, resist]) in
            keys.iter().flat_map(|key| [[45, 71], [113, 9]].map(|it| (key, it)))
        {
            let skills =
                [("caster.magery".to_owned(), magery), ("target.resisting_spells".into(), resist)];
            let query = format!("?caster.magery={magery}&target.resisting_spells={resist}");
            browser.open(&folder.path(&format!("site/spells/uo/{key}.html")), &query);
            assert_eq!(browser.texts(".sliders b")[0], magery.to_string());
            browser.texts("[data-model]");
            let odds = cast_out(&venue, &format!("uo:{key}"), &skills);
            let amounts = if *key == "greater_heal" { odds.healing } else { odds.damage };
            let ends =
                [amounts.keys().next(), amounts.keys().last()].map(|it| it.unwrap().to_string());
            let range = if ends[0] == ends[1] { ends[0].clone() } else { ends.join("–") };
            assert_eq!(browser.texts(".range dd"), [range], "{key}{query}");
            let shown: f64 = browser.texts(".mean dd")[0].parse().unwrap();
            assert!((shown - mean(&amounts)).abs() < 0.0501, "{key}{query}: {shown}");
        }
    }
    // These fall in too many ways for the engine, so the script is held to the page's own figures.
    for key in ["poison", "chain_lightning", "earthquake"] {
        let path = format!("site/spells/uo/{key}.html");
        browser.open(&shard.path(&path), "?caster.magery=101");
        browser.press("input[name='caster.magery']", LEFT);
        assert_eq!(
            browser.texts(".damage dd"),
            select(&page(&shard, &path), ".damage dd"),
            "{key}"
        );
    }
    browser.open(&own.path("site/spells/uo/odd.html"), "?caster.magery=13");
    // The window of the first circle is 0 to 40.
    assert_eq!(browser.texts(".chance dd"), ["32.5%"]);
    assert_eq!(browser.console(), Vec::<serde_json::Value>::new());
}

/// `times = 1` changes no amount, but has the spell cast out in every way instead.
#[test]
fn spells_that_share_their_casts_have_the_figures_of_their_own_formulas() {
    let amounts = ["3d6", "d2 - 1", "d2 * caster.level / 4", "caster.level - d2 - 5"];
    for (system, school) in [("college", "elementalist"), ("greenway", "druidic")] {
        let spell = |key: String, amount: &str, more: &str| {
            format!(
                "[[spell]]\nkey = \"{key}\"\nsystem = \"{system}\"\nschool = \"{school}\"\nlevel = 1\n\
                 target = \"mobile\"\nharmful = true\n\
                 effect = [{{ kind = \"damage\", amount = \"{amount}\"{more} }}]\n"
            )
        };
        let shared = amounts.iter().enumerate().map(|(at, it)| spell(format!("s{at}"), it, ""));
        let cast = [2, 3].map(|at| spell(format!("c{at}"), amounts[at], ", times = 1"));
        let folder = Folder::with(&[("pack/pack.toml", "format = 2")]);
        folder.write("pack/data/spells.toml", shared.chain(cast).collect::<String>());
        for file in [format!("systems/{system}"), "tables/college".into()] {
            let text = std::fs::read_to_string(repository(&format!("out/data/{file}.toml")));
            folder.write(&format!("pack/data/{file}.toml"), text.unwrap());
        }
        folder.run(&["docs", "pack", "-o", "site"]).exits(0);
        let page = |key: &str| page(&folder, &format!("site/spells/{system}/{key}.html"));
        assert_eq!(select(&page("s0"), ".damage dd"), ["10.5", "3–18"]);
        assert_eq!(select(&page("s1"), ".damage dd"), ["0.5", "0–1"]);
        assert_eq!(select(&page("s2"), ".damage dd"), ["3.5", "2–5"]);
        for (shared, cast) in [("s2", "c2"), ("s3", "c3")] {
            for reading in [".mean dd", ".range dd"] {
                assert_eq!(frames(&page(shared), reading), frames(&page(cast), reading));
            }
        }
    }
}
