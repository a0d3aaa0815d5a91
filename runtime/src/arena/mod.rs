//! The reference arena: a small world around the engine, driven by lines of text.
//!
//! ```no_run
//! use spellwright_runtime::Rulebook;
//! use spellwright_runtime::arena::{Arena, Venue};
//! # let pack = spellwright_schema::Pack::default();
//!
//! let book = Rulebook::new(pack);
//! let venue = Venue::new(&book);
//! let mut arena = Arena::new(&venue, 1);
//! arena.perform("cast fireball at target")?;
//! println!("{} hits are left", arena.get("target.hits")?);
//! # Ok::<(), spellwright_runtime::arena::ArenaError>(())
//! ```

mod activation;
mod casting;
mod clock;
mod completion;
mod defenses;
mod equipment;
mod fight;
mod ground;
mod line;
mod lists;
mod map;
mod paths;
mod props;
mod races;
mod rolls;
mod save;
mod sentences;
mod setup;
mod sheet;
mod site;
mod spawn;
mod staging;
mod systems;
mod timeline;
mod usage;
mod venue;
mod verbs;

pub use crate::draw::Draw;
pub use lists::Lists;
pub use setup::{Setup, Staged};
pub use timeline::{Entry, Moment, Tone, spoken_time};
pub use venue::Venue;

pub(crate) use line::Line;
pub(crate) use verbs::check_verb;

use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{FindError, Rules};

use crate::dice::Dice;
use crate::reuse::clone_by_field;
use crate::{Engine, ItemId, Millis, MobileId, Outcome, Refusal};
use ground::{Actor, Ground, Thing};
use systems::System;

/// Keeps the arena's dice, for templates and blows, apart from the engine's.
const OWN_DICE: u64 = 0x9E37_79B9_7F4A_7C15;

/// Why the arena cannot do what it is told. A spell that is refused is no error, but an event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ArenaError(String);

impl ArenaError {
    pub(crate) fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }

    /// "there is no `what` `word`", with the nearest of those that there are.
    pub(crate) fn unknown<'k>(
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Self {
        const MOST_LISTED: usize = 20;
        let known: Vec<&str> = known.into_iter().collect();
        let listed = (1..=MOST_LISTED).contains(&known.len());
        let hint = did_you_mean(word, known.iter().copied())
            .or_else(|| listed.then(|| format!("try {}", known.join(", "))))
            .map(|hint| format!("; {hint}"));
        Self(format!("there is no {what} `{word}`{}", hint.unwrap_or_default()))
    }
}

impl From<FindError> for ArenaError {
    fn from(error: FindError) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Done<T = ()> = Result<T, ArenaError>;

/// An engine, and a world for it to work on. Cloning one is cheap.
pub struct Arena<'a> {
    venue: &'a Venue<'a>,
    engine: Engine,
    ground: Ground,
    log: Vec<Entry>,
    usage: usage::Usage,
    last: Last,
    /// The rules of the spell that is being tried, if only one is. No other rule set is consulted.
    focus: Option<&'a Rules>,
}

clone_by_field!(Arena<'_> { venue, engine, ground, log, usage, last, focus });

/// The latest of each, for the paths `outcome`, `refusal` and `cliloc`.
#[derive(Clone, Copy, Default)]
struct Last {
    outcome: Option<Outcome>,
    refusal: Option<Refusal>,
    cliloc: Option<u32>,
}

impl<'a> Arena<'a> {
    /// An arena with the default `caster` and, two tiles to the east, the default `target`.
    pub fn new(venue: &'a Venue<'a>, seed: u64) -> Self {
        let mut arena = Self::empty(venue, seed);
        arena.add_default_pair();
        arena
    }

    fn empty(venue: &'a Venue<'a>, seed: u64) -> Self {
        let engine = Engine::new(venue.book.clone(), seed);
        Self::of(venue, engine, Ground::new(Dice::new(seed ^ OWN_DICE)))
    }

    fn of(venue: &'a Venue<'a>, engine: Engine, ground: Ground) -> Self {
        Self {
            venue,
            engine,
            ground,
            log: Vec::new(),
            usage: Default::default(),
            last: Last::default(),
            focus: None,
        }
    }

    /// A throwaway copy, for queries that have side effects.
    fn without_log(&self) -> Self {
        Self { focus: self.focus, ..Self::of(self.venue, self.engine.clone(), self.ground.clone()) }
    }

    /// Starts all its dice afresh.
    pub fn reseed(&mut self, seed: u64) {
        self.engine.reseed(seed);
        self.ground.dice = Dice::new(seed ^ OWN_DICE);
    }

    /// Whether chance has come only from the engine's dice since it was given this seed. In a fight
    /// the arena may try a cast on a copy of them.
    pub(crate) fn has_left_chance_to_engine(&self, seed: u64) -> bool {
        !self.ground.fights && self.ground.dice.is_unused(seed ^ OWN_DICE)
    }

    /// The rule sets to consult.
    fn systems(&self) -> impl Iterator<Item = &'static dyn System> + use<'a> {
        let (all, focus) = (self.venue.systems.iter().copied(), self.focus);
        all.filter(move |system| focus.is_none_or(|rules| system.serves(rules)))
    }

    /// Its engine.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The game time.
    pub fn now(&self) -> Millis {
        self.engine.now()
    }

    /// What has happened since the log was last taken.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// Takes what has happened since the last call. The limits on work and events start afresh.
    pub fn take_log(&mut self) -> Vec<Entry> {
        self.usage = Default::default();
        std::mem::take(&mut self.log)
    }

    /// The mobile that has a name.
    pub fn mobile(&self, name: &str) -> Result<MobileId, ArenaError> {
        let id = MobileId(self.named(name)?);
        self.actor(id).map(|_| id)
    }

    fn item(&self, name: &str) -> Done<ItemId> {
        let id = ItemId(self.named(name)?);
        self.thing(id).map(|_| id)
    }

    fn named(&self, name: &str) -> Done<u32> {
        let name = name.to_lowercase();
        let unknown = || ArenaError::unknown("mobile or item called", &name, self.ground.names());
        self.ground.id_of(&name).ok_or_else(unknown)
    }

    /// What a mobile is called, even after it has gone.
    pub fn name(&self, mobile: MobileId) -> &str {
        self.ground.name_of(mobile.0)
    }

    fn actor(&self, mobile: MobileId) -> Done<&Actor> {
        self.ground.actor(mobile).ok_or_else(|| self.ground.missing(mobile.0, "a mobile"))
    }

    fn actor_mut(&mut self, mobile: MobileId) -> Done<&mut Actor> {
        self.actor(mobile)?;
        self.ground.actor_mut(mobile).ok_or_else(|| ArenaError::new("that mobile is gone"))
    }

    fn thing(&self, item: ItemId) -> Done<&Thing> {
        self.ground.thing(item).ok_or_else(|| self.ground.missing(item.0, "an item"))
    }

    /// Records something that the arena had to set up or assume.
    fn note(&mut self, text: impl Into<String>) {
        self.log.push(Entry::Staged(text.into()));
    }

    /// Records something that happens in the world without the engine.
    fn tell(&mut self, text: String) {
        self.log.push(Entry::Act { at_ms: self.now(), text });
    }

    /// Records the answer to a question.
    fn print(&mut self, text: impl Into<String>) {
        self.log.push(Entry::Text(text.into()));
    }
}
