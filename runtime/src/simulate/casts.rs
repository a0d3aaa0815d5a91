//! One spell, cast many times.

use std::collections::BTreeMap;

use spellwright_schema::Pool;

use super::known_casts::KnownCasts;
use super::{Distribution, Tally, Trials, WorkBudget};
use crate::arena::{ArenaError, Done, Entry, Setup, Staged, Venue};
use crate::{Event, Outcome, Refusal};

/// The work that each cast may take without touching the shared limit.
const ALLOWANCE: u64 = 10_000;

/// What many casts came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Casts {
    /// How many ended in each way.
    pub outcomes: BTreeMap<Outcome, u64>,
    /// How often each refusal was given, by its words.
    pub refusals: BTreeMap<String, u64>,
    /// How often each formula or script failed, by its message.
    pub errors: BTreeMap<String, u64>,
    /// The wounds of each successful cast to all but its caster, before overkill is cut off.
    pub damage: Distribution,
    /// The hits that each successful cast gave back, whether or not there was room for them.
    pub healing: Distribution,
    /// The mana that each cast cost, successful or not.
    pub mana: Distribution,
    /// The numbers that successful casts reported, rounded down, by name.
    pub reported: BTreeMap<String, Distribution>,
}

impl Casts {
    /// How many there were.
    pub fn total(&self) -> u64 {
        self.outcomes.values().sum()
    }

    /// How many ended in one way.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes.get(&outcome).copied().unwrap_or(0)
    }

    fn add(&mut self, staged: &Staged<'_>, outcome: Outcome, times: u64) {
        let (succeeded, [damage, healing], mut mana) =
            (outcome == Outcome::Success, amounts(staged), 0);
        for event in staged.arena().log().iter().filter_map(Entry::event) {
            match event {
                Event::Paid { pool: Pool::Mana, amount, .. } => mana += i64::from(*amount),
                Event::Reported { name, value, .. } if succeeded => {
                    self.reported.entry(name.to_string()).or_default().add(value.floor(), times);
                }
                Event::Refused { reason, text, .. } => {
                    *self.refusals.entry(refusal_text(*reason, text.as_deref())).or_default() +=
                        times;
                }
                Event::Error { message, .. } => {
                    *self.errors.entry(message.clone()).or_default() += times
                }
                _ => {}
            }
        }
        *self.outcomes.entry(outcome).or_default() += times;
        self.mana.add(mana, times);
        if succeeded {
            self.damage.add(damage, times);
            self.healing.add(healing, times);
        }
    }
}

/// The damage and the healing of a cast that has been made.
pub(super) fn amounts(staged: &Staged<'_>) -> [i64; 2] {
    let (caster, mut damage, mut healing) = (staged.caster(), 0, 0);
    for event in staged.arena().log().iter().filter_map(Entry::event) {
        match event {
            // A staged poison and a summon's decay wound too, but are not the caster's doing.
            Event::Damage { target, amount, source, spell, .. }
                if *target != caster
                    && (*source == Some(caster)
                        || *target == staged.target() && spell.is_some()) =>
            {
                damage += i64::from(*amount);
            }
            Event::Healed { pool: Pool::Hits, amount, .. } => healing += i64::from(*amount),
            _ => {}
        }
    }
    [damage, healing]
}

/// A spell's own wording of a refusal, or else the reason's.
pub(super) fn refusal_text(reason: Refusal, text: Option<&str>) -> String {
    text.map_or_else(|| reason.to_string(), str::to_owned)
}

pub(super) fn add_counts<K: Ord>(all: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
}

impl Tally for Casts {
    fn merge(&mut self, other: Self) {
        add_counts(&mut self.outcomes, other.outcomes);
        add_counts(&mut self.refusals, other.refusals);
        add_counts(&mut self.errors, other.errors);
        self.damage.merge(other.damage);
        self.healing.merge(other.healing);
        self.mana.merge(other.mana);
        other
            .reported
            .into_iter()
            .for_each(|(name, it)| self.reported.entry(name).or_default().merge(it));
    }
}

impl Trials<'_> {
    /// Casts a spell once in each trial, in a fresh arena that is staged for it.
    pub fn cast(self, venue: &Venue<'_>, setup: &Setup, spell: &str) -> Result<Casts, ArenaError> {
        let setup = setup.resolved(venue)?;
        let own_budget = WorkBudget::new(venue, ALLOWANCE);
        let budget = self.budget.unwrap_or(&own_budget);
        let start = || Ok(Worker::new(setup.stage(venue, spell, self.seed)?, &setup, budget));
        self.run(start, Worker::trial, Worker::finish)
    }
}

/// One thread's share of the casts.
struct Worker<'a> {
    setup: &'a Setup,
    budget: &'a WorkBudget,
    /// The scene before any cast, and the copy that is cast in.
    first: Staged<'a>,
    staged: Staged<'a>,
    known: KnownCasts,
    casts: Casts,
}

impl<'a> Worker<'a> {
    fn new(mut first: Staged<'a>, setup: &'a Setup, budget: &'a WorkBudget) -> Self {
        first.arena_mut().take_log();
        let (staged, known, casts) = (first.clone(), KnownCasts::default(), Casts::default());
        Self { setup, budget, first, staged, known, casts }
    }

    fn trial(&mut self, seed: u64) -> Done {
        if self.known.count_repeat(seed) {
            return Ok(());
        }
        self.cast(seed, 1, !self.setup.has_templates() && !self.known.is_full())?;
        let (rolls, arena) = (self.staged.dice().record.take(), self.staged.arena());
        // A repeat is not charged, so a cast that takes from the budget is made every time.
        if let Some(rolls) = rolls
            && self.budget.was_free(arena)
            && arena.has_left_chance_to_engine(seed)
        {
            self.known.add(seed, &rolls);
        }
        Ok(())
    }

    /// Makes one cast, and tallies it so many times.
    fn cast(&mut self, seed: u64, times: u64, records_rolls: bool) -> Done {
        self.staged.restage(&self.first, self.setup, seed)?;
        self.staged.dice().record = records_rolls.then(Vec::new);
        let outcome = self.budget.cast(&mut self.staged)?;
        self.casts.add(&self.staged, outcome, times);
        Ok(())
    }

    fn finish(mut self) -> Done<Casts> {
        for (seed, repeats) in std::mem::take(&mut self.known).repeated() {
            self.cast(seed, repeats, false)?;
        }
        Ok(self.casts)
    }
}
