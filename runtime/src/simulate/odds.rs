//! What a spell does once it has worked, computed over every combination of its dice.

use std::collections::BTreeMap;

use super::WorkBudget;
use super::casts::amounts;
use crate::arena::{ArenaError, Setup, Venue};
use crate::{Outcome, Source};

/// A spell with more combinations of dice than this is sampled.
const MOST_COMBINATIONS: u64 = 512;

/// The damage and the healing of a spell that has worked, as [`Casts`](super::Casts) counts them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Each amount of damage, with a weight in proportion to its chance.
    pub damage: BTreeMap<i64, f64>,
    /// The same for healing.
    pub healing: BTreeMap<i64, f64>,
    /// Whether every combination was enumerated, rather than sampled.
    pub is_exact: bool,
}

impl Odds {
    /// Casts a spell with no cost and no roll: once for each combination of its dice if those are
    /// few, else `samples` times.
    pub fn of(
        venue: &Venue<'_>,
        setup: &Setup,
        spell: &str,
        samples: u64,
        budget: &WorkBudget,
    ) -> Result<Self, ArenaError> {
        let mut first = setup.stage(venue, spell, 0)?;
        first.arena_mut().take_log();
        first.cast_from(Source::Free);
        let (mut odds, mut enumeration) =
            (Self { is_exact: true, ..Self::default() }, Some(Box::default()));
        for _ in 0..MOST_COMBINATIONS {
            let mut staged = first.clone();
            staged.dice().enumeration = enumeration;
            let outcome = budget.cast(&mut staged)?;
            let Some(mut taken) = staged
                .dice()
                .enumeration
                .take()
                .filter(|enumeration| enumeration.combinations() <= MOST_COMBINATIONS)
            else {
                break;
            };
            odds.add(outcome, amounts(&staged), taken.probability());
            if !taken.advance() {
                return Ok(odds);
            }
            enumeration = Some(taken);
        }
        let mut odds = Self::default();
        for trial in 0..samples {
            let mut staged = first.clone();
            staged.arena_mut().reseed(super::trial_seed(0, trial));
            odds.add(budget.cast(&mut staged)?, amounts(&staged), 1.0);
        }
        Ok(odds)
    }

    fn add(&mut self, outcome: Outcome, [damage, healing]: [i64; 2], weight: f64) {
        if outcome == Outcome::Success {
            *self.damage.entry(damage).or_default() += weight;
            *self.healing.entry(healing).or_default() += weight;
        }
    }
}
