//! A game server in small: `cargo run -p spellwright-runtime --example host -- out 1`.
//!
//! The C and C# hosts in `examples/` do the same, and print the same.

mod world;

use std::error::Error;
use std::sync::Arc;

use spellwright_runtime::{Cast, Command, Engine, Millis, Point, Rulebook};
use spellwright_schema::{Element, FileOptions, Limits, Pack};

const TICK_MS: usize = 250;
const CLOSING_MS: Millis = 200_000;

fn load(path: &str) -> Result<Arc<Rulebook>, Box<dyn Error>> {
    let (pack, mut findings) = Pack::load(path.as_ref(), &FileOptions::default())?;
    findings.extend(pack.check(&Limits::default()));
    match findings.into_iter().find(|finding| finding.is_error()) {
        Some(error) => Err(error.message.into()),
        None => Ok(Rulebook::new(pack)),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "out".into());
    let seed = std::env::args().nth(2).map_or(Ok(1), |seed| seed.parse())?;
    let mut world = world::Plain::default();
    let mage = world.add_player(Point::new(0, 0), 100, 100);
    let victim = world.add_player(Point::new(3, 0), 40, 100);
    world.beings[victim.0 as usize].resists = Some(Element::Fire);
    let mut engine = Engine::new(load(&path)?, seed);
    let cast = |engine: &Engine, name| -> Result<Command, Box<dyn Error>> {
        let spell = engine.rulebook().find(name).ok_or(format!("the pack has no {name}"))?;
        Ok(Cast::new(mage, spell).at(victim).into())
    };

    let mut record = String::new();
    for now in (0..=CLOSING_MS).step_by(TICK_MS) {
        let mut inbox = Vec::new();
        match now {
            0 => inbox.push(cast(&engine, "uo:fireball")?),
            // The server restarts in the middle of the cast.
            250 => engine = Engine::restore(engine.rulebook().clone(), &engine.save())?,
            4000 => inbox.push(Command::from_json(
                engine.rulebook(),
                r#"{"command":"cast","caster":0,"spell":"uo:curse","target":{"mobile":1}}"#,
            )?),
            // The pack has been patched.
            8000 => {
                engine.swap_rulebook(&mut world, load(&path)?)?;
                inbox.push(cast(&engine, "uo:poison")?);
            }
            // The victim logs out, and later in.
            12_000 => record = engine.leave(&mut world, now, victim)?,
            30_000 => engine.enter(&mut world, now, victim, &record, None)?,
            _ => {}
        }
        for command in inbox {
            // A refusal is also an event, which tells the player.
            let _ = engine.handle(&mut world, now, command);
        }
        engine.advance_to(&mut world, now);
        for event in engine.drain_events() {
            println!("{}", serde_json::to_string(&event)?);
        }
    }

    let victim = world.beings[victim.0 as usize].view;
    println!("The victim has {} hits and {} strength.", victim.hits.now, victim.strength);
    Ok(())
}
