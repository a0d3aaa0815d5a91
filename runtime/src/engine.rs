//! The engine: commands and the time go in, changes and events come out.

use std::sync::Arc;

use spellwright_schema::{MagicResistance, Number, Rules, Skill};

use crate::dice::Dice;
use crate::rules::{self, uo};
use crate::state::{END_OF_TIME, State, Timer};
use crate::step::{Buffer, Done, Step};
use crate::{Command, Millis, MobileId, Refusal, Rulebook, SpellId, Timed, World, status};

/// The magic of one world. It owns no clock and does no I/O, and making or cloning one is cheap.
#[derive(Debug)]
pub struct Engine {
    pub(crate) book: Arc<Rulebook>,
    pub(crate) state: State,
    pub(crate) buffer: Buffer,
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { book: self.book.clone(), state: self.state.clone(), buffer: self.buffer.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        // Threads that all change the count of one `Arc` wait for each other.
        if !Arc::ptr_eq(&self.book, &source.book) {
            self.book = source.book.clone();
        }
        self.state.clone_from(&source.state);
        self.buffer.clone_from(&source.buffer);
    }
}

impl Engine {
    /// An engine at time 0 with nothing under way.
    pub fn new(book: Arc<Rulebook>, seed: u64) -> Self {
        Self::resume(book, State::new(seed))
    }

    pub(crate) fn resume(book: Arc<Rulebook>, state: State) -> Self {
        Self { book, state, buffer: Buffer::default() }
    }

    /// The spells and rules that it runs.
    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.book
    }

    /// The latest time that it has been told.
    pub fn now(&self) -> Millis {
        self.state.now
    }

    /// Starts its dice afresh, with no forced rolls.
    pub fn reseed(&mut self, seed: u64) {
        self.state.dice = Dice::new(seed);
    }

    /// Has the next rolls of dice and ranges, such as `3d6` and `10..16`, give these totals.
    /// Chances, such as a skill check, still come from the seed.
    pub fn force_rolls(&mut self, totals: impl IntoIterator<Item = i64>) {
        self.buffer.rejected_roll = None;
        self.state.dice.forced.extend(totals);
    }

    /// The first total since [`Self::force_rolls`] that the dice it was used for could not have
    /// rolled. The step that met it ended in an error.
    pub fn rejected_roll(&self) -> Option<RejectedRoll> {
        self.buffer.rejected_roll
    }

    /// Advances to `now` and carries a command out. A refusal is also an event.
    pub fn handle(
        &mut self,
        world: &mut dyn World,
        now: Millis,
        command: impl Into<Command>,
    ) -> Result<(), Refusal> {
        let command = command.into();
        self.advance_to(world, now);
        let refused = self.step(world, |step| step.run_command(command));
        self.advance_to(world, now);
        refused.map_or(Ok(()), Err)
    }

    /// Lets a creature think of casting at its prey; a host does so about twice a second during
    /// a chase. True means that it keeps its place, and false that it should chase and swing.
    pub fn think(
        &mut self,
        world: &mut dyn World,
        now: Millis,
        creature: MobileId,
        prey: MobileId,
    ) -> bool {
        let mut stays = false;
        self.advance_to(world, now);
        self.step(world, |step| uo::think(step, creature, prey).map(|it| stays = it));
        self.advance_to(world, now);
        stays
    }

    /// When it next has something to do.
    pub fn next_deadline(&self) -> Option<Millis> {
        let timer = self.state.timers.first_key()?;
        (timer.at <= END_OF_TIME).then_some(timer.at.max(self.state.now))
    }

    /// Whether nothing is under way but regeneration.
    pub fn is_settled(&self) -> bool {
        let idle = |timer: &Timer| matches!(timer, Timer::Uo(_, uo::Timer::Regenerate { .. }));
        self.state.timers.values().all(idle)
    }

    /// Does all that is due up to `now`, each thing at its own time. The clock never runs back.
    #[inline]
    pub fn advance_to(&mut self, world: &mut dyn World, now: Millis) {
        let now = now.min(END_OF_TIME).max(self.state.now);
        if self.state.timers.first_key().is_some_and(|id| id.at <= now) {
            self.fire_timers(world, now);
        }
        self.state.now = now;
        self.buffer.meter.end_instant();
    }

    fn fire_timers(&mut self, world: &mut dyn World, now: Millis) {
        while let Some((id, timer)) = self.state.timers.pop_first_if(|id| id.at <= now) {
            if id.at > self.state.now {
                self.state.now = id.at;
                self.buffer.meter.end_instant();
            }
            self.step(world, |step| step.fire(timer));
        }
    }

    /// The units of work done since this was last called. The engine bounds the work at each
    /// instant; with this a host can also bound the work over a span of time.
    pub fn take_work(&mut self) -> u64 {
        self.buffer.meter.take_work()
    }

    /// Takes the events so far, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Timed> + '_ {
        self.buffer.meter.pending_events = 0;
        self.buffer.events.drain(..)
    }

    /// Whether a mobile may walk: it is neither paralysed nor in the delay of a UO cast.
    pub fn can_move(&self, mobile: MobileId) -> bool {
        !self.state.has(mobile, status::PARALYSIS) && !self.state.uo.is_held_by_delay(mobile)
    }

    /// Whether a mobile may swing: it is not paralysed, and no MUD spell takes its combat round.
    pub fn can_swing(&self, mobile: MobileId) -> bool {
        !self.state.has(mobile, status::PARALYSIS)
            && !self.state.cdlib.holds_back(mobile, self.now())
    }

    /// `query_magic_res`: the per cent of one thing that a living resists, by a `cdlib` system's rules.
    pub fn resistance(
        &self,
        world: &dyn World,
        system: &str,
        living: MobileId,
        against: MagicResistance,
    ) -> i32 {
        let stacking = match self.book.rules_of(system) {
            Some(Rules::Cdlib(rules)) => rules.stacking,
            _ => Default::default(),
        };
        rules::cdlib::total_resistance(&self.state, world, living, against, stacking)
    }

    /// The spell that a mobile is casting or aiming.
    pub fn casting(&self, mobile: MobileId) -> Option<SpellId> {
        rules::casting(&self.state, mobile)
    }

    /// When a mobile may begin a spell again, if a cooldown holds it back now.
    pub fn cooldown_ends(&self, mobile: MobileId, spell: SpellId) -> Option<Millis> {
        rules::cooldown::ends_at(&self.state, mobile, spell, self.book.prepared(spell)?)
    }

    /// A mobile's `points` in a skill, with its buffs and curses. The engine adds them itself; this
    /// is for the host's own checks, such as a swing.
    pub fn modified_skill(&self, mobile: MobileId, skill: Skill, points: Number) -> Number {
        self.state.modified_skill(mobile, skill, points)
    }

    /// A mobile's statuses, oldest first.
    pub fn statuses(&self, mobile: MobileId) -> impl Iterator<Item = StatusView<'_>> {
        self.state.statuses_of(mobile).map(|(_, status)| StatusView {
            name: &status.name,
            value: status.value,
            ends_at: status.ends.map(|timer| timer.at),
            spell: status.spell,
        })
    }

    /// The creatures that a mobile has summoned, oldest first.
    pub fn summons(&self, master: MobileId) -> impl Iterator<Item = SummonView> {
        self.state.summons.of(master).map(|(creature, summoned)| SummonView {
            creature,
            slots: summoned.slots,
            ends_at: summoned.ends.map(|timer| timer.at),
        })
    }

    pub(crate) fn step(
        &mut self,
        world: &mut dyn World,
        work: impl FnOnce(&mut Step<'_>) -> Done,
    ) -> Option<Refusal> {
        let mut step = Step::new(&self.book, &mut self.state, &mut self.buffer, world);
        let done = work(&mut step);
        step.finish(done)
    }
}

/// A forced total that is outside the range of the dice that it was used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the given roll {total} is not from {least} to {most}")]
#[non_exhaustive]
pub struct RejectedRoll {
    /// The total that was given.
    pub total: i64,
    /// The least that the dice can roll.
    pub least: i64,
    /// The most that they can roll.
    pub most: i64,
}

/// A status that a mobile has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusView<'a> {
    /// Its name, such as `poison` or `strength_buff`.
    pub name: &'a str,
    /// A buff's size, a poison's level, or a status's own `value`.
    pub value: Option<Number>,
    /// When its time is up.
    pub ends_at: Option<Millis>,
    /// The spell that began it.
    pub spell: Option<SpellId>,
}

/// A creature that a mobile has summoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SummonView {
    /// The creature.
    pub creature: MobileId,
    /// The follower slots that it takes.
    pub slots: u8,
    /// When it goes away.
    pub ends_at: Option<Millis>,
}
