//! The casting engine, in the world of the example host.

#[path = "../../runtime/examples/host/world.rs"]
mod world;

use std::path::Path;

use spellwright_convert::{Preset, ReadOptions};
use spellwright_runtime::{Cast, Command, Engine, Event, Point, Rulebook};
use spellwright_schema::Pack;

use crate::bench::{Bench, Outcome, Target, quickest};

/// How many runs the quickest is taken from.
pub(crate) const RUNS: usize = 7;

/// The classic spells, with whatever else is in a folder.
pub(crate) fn classic(folder: &Path) -> Outcome<Pack> {
    std::fs::write(folder.join("pack.toml"), "format = 1\n")?;
    let mut options = ReadOptions::default();
    options.presets.push(Preset::Magery);
    Ok(spellwright_convert::read(&[folder.to_owned()], &options)?.pack)
}

/// The seconds of one whole Fireball, from the words to the wound, among `idle` others who
/// regenerate and are blessed for a long time.
pub(crate) fn fireball(pack: &Pack, idle: i32, casts: u32) -> Outcome<f64> {
    let book = Rulebook::new(pack.clone());
    let spell = book.find("fireball").ok_or("no Fireball")?;
    let (mut world, mut engine) = (world::Plain::default(), Engine::new(book, 1));
    let caster = world.add_player(Point::new(0, 0), 100, i32::MAX);
    let victim = world.add_player(Point::new(2, 0), 50, i32::MAX);
    let effects: spellwright_schema::Effects =
        serde_json::from_str(r#"[{ "kind": "status", "name": "blessed", "lasts": 1000000000 }]"#)?;
    for at in 0..idle {
        let mobile = world.add_player(Point::new(at, 9), 50, 100);
        engine.handle(&mut world, 0, Command::Regenerate { mobile, on: true })?;
        let blessing = Command::Apply {
            caster: mobile,
            target: mobile.into(),
            spell: None,
            effects: effects.clone(),
        };
        engine.handle(&mut world, 0, blessing)?;
    }
    let seconds = quickest(RUNS, || {
        let mut wounds = 0;
        for _ in 0..casts {
            let now = engine.now();
            engine.handle(&mut world, now, Cast::new(caster, spell).at(victim))?;
            engine.advance_to(&mut world, now + 2000);
            wounds +=
                engine.drain_events().filter(|it| matches!(it.event, Event::Damage { .. })).count();
        }
        if wounds == casts as usize { Ok(()) } else { Err("a Fireball did not land".into()) }
    })?;
    Ok(seconds / f64::from(casts))
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let pack = classic(tempfile::tempdir()?.path())?;
    let [alone, few, many] = [0, 100, 100_000].map(|idle| fireball(&pack, idle, 200_000));
    bench.report(
        "whole Fireball casts a second, on one core",
        1e-6 / alone?,
        "M",
        Target::AtLeast(1.0),
    );
    bench.report(
        "a cast among 100,000 idle mobiles, over one among 100",
        many? / few?,
        "×",
        Target::AtMost(2.0),
    );
    Ok(())
}
