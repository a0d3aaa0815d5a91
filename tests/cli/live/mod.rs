//! What a running server needs of the engine.

mod hosts;
mod json;
mod leaving;
mod patching;
mod properties;
mod wounds;

#[path = "../../../runtime/examples/host/world.rs"]
mod world;

use std::sync::{Arc, LazyLock};

use spellwright_convert::{Preset, ReadOptions};
use spellwright_runtime::{Cast, Command, Engine, Millis, MobileId, Point, Rulebook};
use spellwright_schema::Pack;

use crate::support::Folder;
use world::Plain;

static CLASSIC: LazyLock<Pack> = LazyLock::new(|| {
    let folder = Folder::with(&[("pack.toml", "format = 2\n")]);
    let mut options = ReadOptions::default();
    options.presets.push(Preset::Magery);
    spellwright_convert::read(&[folder.path("")], &options).unwrap().pack
});

/// The classic spells, less some.
fn book_without(keys: &[&str]) -> Arc<Rulebook> {
    let mut pack = CLASSIC.clone();
    pack.spells.retain(|spell| !keys.contains(&spell.key.as_str()));
    Rulebook::new(pack)
}

/// An engine and its world, with a grandmaster and an unskilled player, both with stats of 100.
struct Server {
    engine: Engine,
    world: Plain,
}

const MAGE: MobileId = MobileId(0);
const VICTIM: MobileId = MobileId(1);

impl Server {
    fn new(book: Arc<Rulebook>) -> Self {
        let mut world = Plain::default();
        world.add_player(Point::new(0, 0), 100, 1000);
        world.add_player(Point::new(2, 0), 0, 1000);
        Self { engine: Engine::new(book, 1), world }
    }

    fn handle(&mut self, command: impl Into<Command>) {
        self.engine.handle(&mut self.world, self.engine.now(), command).unwrap();
    }

    fn begin(&mut self, spell: &str, target: MobileId) {
        let spell = self.engine.rulebook().find(spell).unwrap();
        self.handle(Cast::new(MAGE, spell).at(target));
    }

    /// Casts a spell, and waits until the caster has recovered.
    fn cast(&mut self, spell: &str, target: MobileId) {
        self.begin(spell, target);
        self.wait(4000);
    }

    /// Runs effects, given as JSON, on the victim.
    fn apply(&mut self, effects: &str) {
        let effects = serde_json::from_str(effects).unwrap();
        self.handle(Command::Apply { caster: MAGE, target: VICTIM.into(), spell: None, effects });
    }

    fn wait(&mut self, millis: Millis) {
        self.engine.advance_to(&mut self.world, self.engine.now() + millis);
    }

    fn strength(&self, mobile: MobileId) -> i32 {
        self.world.beings[mobile.0 as usize].view.strength
    }

    fn statuses(&self, mobile: MobileId) -> Vec<&str> {
        self.engine.statuses(mobile).map(|status| status.name).collect()
    }

    /// The events so far, as lines of JSON.
    fn events(&mut self) -> String {
        self.engine.drain_events().map(|it| serde_json::to_string(&it).unwrap() + "\n").collect()
    }
}
