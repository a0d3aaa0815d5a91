//! A game server in small: `cargo run -p spellwright-runtime --example host -- out`.

mod world;

use spellwright_runtime::{Cast, Engine, Point, Rulebook};
use spellwright_schema::{FileOptions, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "out".into());
    let (pack, _problems) = Pack::load(path.as_ref(), &FileOptions::default())?;
    let book = Rulebook::new(pack);
    let fireball = book.find("uo:fireball").ok_or("the pack has no uo:fireball")?;

    let mut world = world::Plain::default();
    let mage = world.add_player(Point::new(0, 0), 100, 100);
    let victim = world.add_player(Point::new(3, 0), 40, 100);
    let mut engine = Engine::new(book.clone(), 1);
    engine.handle(&mut world, 0, Cast::new(mage, fireball).at(victim))?;

    // The server stops and starts again in the middle of the cast.
    engine.drain_events().for_each(|event| println!("{event:?}"));
    let mut engine = Engine::restore(book, &engine.save())?;

    while let Some(deadline) = engine.next_deadline() {
        engine.advance_to(&mut world, deadline);
        engine.drain_events().for_each(|event| println!("{event:?}"));
    }
    println!("The victim has {} hits.", world.beings[victim.0 as usize].view.hits.now);
    Ok(())
}
