//! Casting straight from other people's files.

use serde_json::json;
use spellwright_convert::{Numbers, Preset, ReadOptions};
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::Trials;
use spellwright_runtime::{Outcome, Rulebook};

use crate::support::{Folder, corpus};

fn setup(settings: &[(&str, i32)]) -> Setup {
    let mut setup = Setup::default();
    setup
        .settings
        .extend(settings.iter().map(|(path, value)| (path.to_string(), value.to_string())));
    setup
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_casts_all_80_spells_by_the_classic_figures() {
    let mut options = ReadOptions::default();
    options.numbers = Some(Numbers::Classic);
    options.presets.push(Preset::Necromancy);
    let book = Rulebook::new(
        spellwright_convert::read(&[corpus("uox3/current").into()], &options).unwrap().pack,
    );
    let venue = Venue::new(&book);
    let casts = |spell: &str, count, setup: &Setup| {
        Trials::new(count, 1).cast(&venue, setup, spell).unwrap()
    };

    let built: Vec<_> =
        book.spells().map(|(_, spell)| spell).filter(|spell| spell.is_enabled()).collect();
    assert_eq!(built.len(), 80);
    for spell in built {
        let tried =
            casts(&spell.key, 20, &setup(&[("caster.magery", 120), ("caster.necromancy", 120)]));
        assert!(
            tried.count(Outcome::Success) == 20 && tried.errors.is_empty(),
            "{}: {tried:?}",
            spell.key
        );
    }

    let by_circle = [
        "clumsy",
        "harm",
        "fireball",
        "lightning",
        "mind_blast",
        "energy_bolt",
        "flame_strike",
        "earthquake",
    ];
    let scroll_lows = [-50, -30, 0, 10, 20, 30, 40, 50];
    for ((circle, spell), scroll_low) in (0..).zip(by_circle).zip(scroll_lows) {
        for (scroll, low) in [(false, 10 * circle), (true, scroll_low)] {
            let mut a_quarter_in = setup(&[("caster.magery", low + 10)]);
            a_quarter_in.scroll = scroll;
            let successes = casts(spell, 4000, &a_quarter_in).count(Outcome::Success);
            assert!((900..1100).contains(&successes), "{spell}: {successes}");
        }
    }

    let unscaled = setup(&[("caster.evaluating_intelligence", 0)]);
    let ranges = [
        ("magic_arrow", 4, 7),
        ("harm", 1, 15),
        ("fireball", 10, 16),
        ("lightning", 12, 20),
        ("energy_bolt", 24, 41),
        ("explosion", 23, 44),
        ("chain_lightning", 27, 48),
        ("flame_strike", 27, 48),
        ("meteor_swarm", 27, 48),
    ];
    for (spell, least, most) in ranges {
        let damage = casts(spell, 1000, &unscaled).damage;
        assert_eq!((spell, damage.min(), damage.max()), (spell, least, most));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_stock_lich_fights_with_spells() {
    let shard = corpus("uox3/current");
    let run = Folder::new().run(&[
        "simulate", &shard, "--duel", "--caster", "lich", "-n", "50", "--seed", "1", "--json",
    ]);
    let lich = &run.exits(0).json()["caster"];
    assert!(
        lich["wins"].as_u64() > Some(40) && lich["spells"].as_object().unwrap().len() > 10,
        "{lich}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn a_terel_spell_casts_from_its_form() {
    let (folder, terel) = (Folder::new(), corpus("lpc/d/Terel"));
    let spells = folder.run(&["show", &terel, "spell", "--json"]).exits(0).json();
    let spell =
        spells.as_array().unwrap().iter().find(|spell| spell["mana"].as_i64() > Some(0)).unwrap();
    let key = format!("{}:{}", spell["system"].as_str().unwrap(), spell["key"].as_str().unwrap());
    let cast = folder.run(&["cast", &terel, &key, "--roll", "900", "--json"]).exits(0).json();
    assert_eq!(cast["caster"]["mana"], 1000 - spell["mana"].as_i64().unwrap());
    assert!(cast["events"].as_array().unwrap().iter().any(|event| event["event"] == "host"));
    assert!(cast["assumed"]["weights"].is_string());
    let outcomes = &folder
        .run(&["simulate", &terel, &key, "-n", "2000", "--seed", "1", "--json"])
        .exits(0)
        .json()["outcomes"];
    assert!(
        outcomes["success"].as_u64() > outcomes["fizzle"].as_u64()
            && outcomes["fizzle"].as_u64() > Some(0)
    );
}

#[test]
#[ignore = "needs the corpus"]
fn the_cambridge_page_casts_its_own_example_and_follows_an_edit() {
    let folder = Folder::new();
    let page =
        String::from_utf8(std::fs::read(corpus("tabletop/cambridge.html")).unwrap()).unwrap();
    let cast = |page: &str| {
        folder.write("page.html", page);
        let caster = ["level=12", "int=17", "cha=22", "dex=14", "wpr=7", "speciality=elementalist"];
        let settings = caster.map(|setting| format!("--set=caster.{setting}"));
        let mut words =
            vec!["cast", "page.html", "magic_machinegun", "--preset", "cambridge", "--json"];
        words.extend(settings.iter().map(String::as_str).chain([
            "--set",
            "cast.time=0.25",
            "--roll",
            "14",
        ]));
        let cast = folder.run(&words).exits(0).json();
        (cast["excess"].clone(), cast["gives"].clone())
    };
    assert_eq!(cast(&page), (json!(12), json!({ "missiles": 2, "range": 40 })));
    let chart = page.find("Machinegun").unwrap();
    let row = chart + page[chart..].find("12-14").unwrap();
    let edited = format!("{}{}", &page[..row], page[row..].replacen("40", "44", 1));
    assert_eq!(cast(&edited).1, json!({ "missiles": 2, "range": 44 }));
}

#[test]
#[ignore = "needs the corpus"]
fn the_cambridge_text_with_a_mapping_casts_as_the_page_does() {
    let folder = Folder::new();
    folder.write("rules.txt", std::fs::read(corpus("../rules/cambridge.txt")).unwrap());
    let titles = "Stat bonuses,Specialisation bonuses,Excess,Insanity,Magic Machinegun,\
                  Fireball/Lightning bolt/Cold beam,Fire/Lightning/Ice Storm";
    let table =
        |(title, number)| format!("[[source.table]]\nnumber = {number}\ntitle = \"{title}\"\n");
    let tables: String = titles.split(',').zip(1..).map(table).collect();
    folder.write("spellwright.toml", format!("[[source]]\npath = \"rules.txt\"\n{tables}"));
    for (input, pack) in [("rules.txt", "text"), (&corpus("tabletop/cambridge.html"), "page")] {
        folder.run(&["convert", input, "--preset", "cambridge", "-o", pack]).exits(0);
    }
    let tables = folder.run(&["show", "text", "table", "--json"]).exits(0).json();
    let is_read = |table: &&serde_json::Value| table["source"]["file"] == "rules.txt";
    let tables = tables.as_array().unwrap();
    assert_eq!((tables.len(), tables.iter().filter(is_read).count()), (8, 7));

    for spell in ["magic_machinegun", "fireball"] {
        for caster in ["speciality=elementalist", "speciality=illusionist", "race=wiri"] {
            for roll in ["1", "9", "20"] {
                let set = format!("--set=caster.{caster}");
                let [text, page] = ["text", "page"].map(|pack| {
                    let words = ["cast", pack, spell, &set, "--set=caster.int=17", "--roll", roll];
                    folder.run(&[&words[..], &["--seed=1", "--json"]].concat()).exits(0).json()
                });
                assert!(page["excess"].is_i64(), "{page}");
                assert_eq!(text, page);
            }
        }
    }
}
