//! Fights to the death.

use std::collections::BTreeMap;

use super::casts::{add_counts, refusal_text};
use super::{Distribution, Tally, Trials, WorkBudget};
use crate::arena::{ArenaError, Entry, Setup, Venue};
use crate::{Event, Millis, MobileId, Outcome};

/// A duel that nobody has won in this time is a draw.
const LONGEST: Millis = 600_000;
/// The work that each duel may take without touching the shared limit.
const ALLOWANCE: u64 = 250_000;

/// What many duels came to. Each pair is the caster's and then the target's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duels {
    /// The milliseconds that each side took to kill the other, in the duels that it won.
    pub time_to_kill: [Distribution; 2],
    /// How many ended with both alive after ten minutes, or both dead.
    pub draws: u64,
    /// How often each side cast each spell with success, by its key.
    pub spells: [BTreeMap<String, u64>; 2],
    /// How often each side was refused, by the sentence that it was told.
    pub refusals: [BTreeMap<String, u64>; 2],
    /// How often each formula or script failed, by its message.
    pub errors: BTreeMap<String, u64>,
}

impl Duels {
    /// How many there were.
    pub fn total(&self) -> u64 {
        self.time_to_kill.iter().map(Distribution::total).sum::<u64>() + self.draws
    }
}

impl Tally for Duels {
    fn merge(&mut self, other: Self) {
        self.time_to_kill
            .iter_mut()
            .zip(other.time_to_kill)
            .for_each(|(all, more)| all.merge(more));
        self.spells.iter_mut().zip(other.spells).for_each(|(all, more)| add_counts(all, more));
        self.refusals.iter_mut().zip(other.refusals).for_each(|(all, more)| add_counts(all, more));
        add_counts(&mut self.errors, other.errors);
        self.draws += other.draws;
    }
}

impl Trials<'_> {
    /// Sets the caster and the target on each other. A side with one of `spells` casts it whenever
    /// it can; one without fights as a creature does, by hand and by its own choice of spells.
    /// A target that has a spell and no template gets the default caster's skills, books and reagents.
    pub fn duel(
        self,
        venue: &Venue<'_>,
        setup: &Setup,
        spells: [Option<&str>; 2],
    ) -> Result<Duels, ArenaError> {
        let setup = setup.resolved(venue)?;
        let own_budget = WorkBudget::new(venue, ALLOWANCE);
        let budget = self.budget.unwrap_or(&own_budget);
        let fight = |duels: &mut Duels, seed| {
            budget.check()?;
            let mut arena = setup.duel(venue, spells, seed)?;
            let sides = [arena.mobile("caster")?, arena.mobile("target")?];
            let fought =
                arena.run_while(LONGEST, |arena| sides.iter().all(|&side| arena.is_alive(side)));
            budget.charge(&arena, fought)?;
            match sides.map(|side| arena.is_alive(side)) {
                [caster, target] if caster == target => duels.draws += 1,
                [_, target] => duels.time_to_kill[usize::from(target)].add(arena.now() as i64, 1),
            }
            let side_of = |mobile: &MobileId| sides.iter().position(|side| side == mobile);
            for event in arena.log().iter().filter_map(Entry::event) {
                let (counts, key) = match event {
                    Event::Error { message, .. } => (&mut duels.errors, message.clone()),
                    Event::CastEnded { caster, spell, outcome: Outcome::Success, .. }
                        if let Some(side) = side_of(caster) =>
                    {
                        (&mut duels.spells[side], spell.to_string())
                    }
                    Event::Refused { mobile, reason, text, .. }
                        if let Some(side) = side_of(mobile) =>
                    {
                        (&mut duels.refusals[side], refusal_text(*reason, text.as_deref()))
                    }
                    _ => continue,
                };
                *counts.entry(key).or_default() += 1;
            }
            Ok(())
        };
        self.run(|| Ok(Duels::default()), fight, Ok)
    }
}
