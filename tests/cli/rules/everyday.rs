//! Potions, ankhs, healers, moongates and skills.

use spellwright_convert::{Preset, ReadOptions};
use spellwright_runtime::arena::{Arena, Setup, Venue};
use spellwright_runtime::{Cast, Outcome, Refusal, Rulebook};
use spellwright_schema::Pack;

use super::passes;
use crate::support::{Folder, corpus, repository};

fn with_preset(input: String) -> Pack {
    let mut options = ReadOptions::default();
    options.presets.push(Preset::Everyday);
    let reading = spellwright_convert::read(&[input.into()], &options).unwrap();
    let own = reading.diagnostics.iter().filter(|it| it.to_string().contains("everyday"));
    assert_eq!(own.map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    reading.pack
}

/// The value of a path after some lines.
fn after(venue: &Venue<'_>, lines: &[&str], path: &str) -> String {
    let mut arena = Arena::new(venue, 1);
    lines.iter().for_each(|line| arena.perform(line).unwrap());
    arena.get(path).unwrap()
}

#[test]
fn every_spell_has_a_scenario_and_works_as_cast_stages_it() {
    let passed = passes("everyday", &["--preset", "magery,everyday"]);
    let book = Rulebook::new(with_preset(repository("tests/scenarios/everyday")));
    let venue = Venue::new(&book);
    assert_eq!(book.spells().count(), 26);
    for (_, spell) in book.spells() {
        let key = &spell.key;
        assert!(passed.iter().any(|name| name.starts_with(&format!("{key}:"))), "{key}");
        let outcome = Setup::default().stage(&venue, key, 1).unwrap().cast(None);
        assert_eq!(outcome, Ok(Outcome::Success), "{key}");
    }
}

#[test]
fn a_host_cannot_cast_a_potion_from_a_book() {
    let book = Rulebook::new(with_preset(repository("tests/scenarios/everyday")));
    let venue = Venue::new(&book);
    let mut arena = Arena::new(&venue, 1);
    let cast = Cast::new(arena.mobile("caster").unwrap(), book.find("strength_potion").unwrap());
    assert_eq!(arena.command(cast), Err(Refusal::NotCastable));
}

#[test]
fn a_shard_s_items_are_known_by_their_data_and_not_by_their_names() {
    let items = "[brew]\n{\nID=0x0F0C\nTYPE=19\nMOREY=0x08\nMOREZ=1\n}\n\
                 [strong_brew]\n{\nGET=brew\nMOREZ=2\n}\n\
                 [strengthpotion]\n{\nID=0x0F09\nTYPE=19\nMOREY=10\n}\n";
    let folder = Folder::with(&[("dfndata/items/brews.dfn", items)]);
    let book = Rulebook::new(with_preset(folder.path("").to_str().unwrap().into()));
    let venue = Venue::new(&book);
    let strength = |template| {
        after(&venue, &[&format!("place p {template} in caster"), "use p"], "caster.strength")
    };
    assert_eq!(["brew", "strong_brew", "strengthpotion"].map(strength), ["110", "120", "100"]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_stock_shard_s_potions_ankhs_and_healers_work() {
    let pack = with_preset(corpus("uox3/current"));
    let potions = pack.items.iter().filter(|it| it.origin.file.ends_with("magic/potions.dfn"));
    // Twenty kinds, each under its graphic and under its name.
    assert_eq!(potions.filter(|it| it.magic.is_some()).count(), 40);
    let book = Rulebook::new(pack);
    let venue = Venue::new(&book);
    let drink = ["place p greateragilitypotion in caster", "use p"];
    assert_eq!(after(&venue, &drink, "caster.dexterity"), "120");
    assert_eq!(after(&venue, &drink, "caster.items.emptybottle"), "1");
    let ankh = ["place a ankh_0x0002", "kill caster", "use a", "accept"];
    assert_eq!(after(&venue, &ankh, "caster.dead"), "false");
    for healer in ["spawn h healer", "spawn h whealer"] {
        assert_eq!(after(&venue, &[healer, "kill caster", "accept"], "caster.dead"), "false");
    }
}
