//! One spell, cast many times.

use std::collections::BTreeMap;

use spellwright_schema::Pool;

use super::{Distribution, Tally, Trials, WorkBudget};
use crate::arena::{ArenaError, Entry, Setup, Staged, Venue};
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

    fn add(&mut self, staged: &Staged<'_>, outcome: Outcome) {
        let (succeeded, [damage, healing], mut mana) =
            (outcome == Outcome::Success, amounts(staged), 0);
        for event in staged.arena().log().iter().filter_map(Entry::event) {
            match event {
                Event::Paid { pool: Pool::Mana, amount, .. } => mana += i64::from(*amount),
                Event::Reported { name, value, .. } if succeeded => {
                    self.reported.entry(name.to_string()).or_default().add(value.floor());
                }
                Event::Refused { reason, text, .. } => {
                    *self.refusals.entry(refusal_text(*reason, text.as_deref())).or_default() += 1;
                }
                Event::Error { message, .. } => {
                    *self.errors.entry(message.clone()).or_default() += 1
                }
                _ => {}
            }
        }
        *self.outcomes.entry(outcome).or_default() += 1;
        self.mana.add(mana);
        if succeeded {
            self.damage.add(damage);
            self.healing.add(healing);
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
        let stage = || {
            let mut first = setup.stage(venue, spell, self.seed)?;
            first.arena_mut().take_log();
            Ok((first.clone(), first))
        };
        let own_budget = WorkBudget::new(venue, ALLOWANCE);
        let budget = self.budget.unwrap_or(&own_budget);
        self.run(stage, |(staged, first), seed, casts: &mut Casts| {
            staged.restage(first, &setup, seed)?;
            let outcome = budget.cast(staged)?;
            casts.add(staged, outcome);
            Ok(())
        })
    }
}
