//! What a spell does, computed over every combination of its dice.

use std::collections::BTreeMap;

use super::WorkBudget;
use super::casts::amounts;
use crate::arena::{ArenaError, Done, Setup, Staged, Venue};
use crate::dice::study::{Enumeration, MOST_COMBINATIONS, Study};
use crate::{Outcome, Source};

/// The damage and the healing of a spell that has worked, as [`Casts`](super::Casts) counts them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Each amount of damage, with a weight in proportion to its chance.
    pub damage: BTreeMap<i64, f64>,
    /// The same for healing.
    pub healing: BTreeMap<i64, f64>,
    /// The chance that the cast works, from 0 to 1.
    pub success: f64,
    /// Whether every combination was enumerated, rather than sampled.
    pub is_exact: bool,
    /// How many casts the figures come from.
    pub casts: u64,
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
        let mut first = stage(venue, setup, spell)?;
        first.cast_from(Source::Free);
        Self::measure(&first, true, samples, budget)
    }

    /// The same for an ordinary cast, with its roll, for systems in which the roll sets the power.
    pub fn of_attempt(
        venue: &Venue<'_>,
        setup: &Setup,
        spell: &str,
        samples: u64,
        budget: &WorkBudget,
    ) -> Result<Self, ArenaError> {
        Self::measure(&stage(venue, setup, spell)?, true, samples, budget)
    }

    /// The chance of an ordinary cast alone, with no amounts, which takes far fewer casts.
    pub fn of_success(
        venue: &Venue<'_>,
        setup: &Setup,
        spell: &str,
        samples: u64,
        budget: &WorkBudget,
    ) -> Result<Self, ArenaError> {
        let odds = Self::measure(&stage(venue, setup, spell)?, false, samples, budget)?;
        Ok(Self { damage: BTreeMap::new(), healing: BTreeMap::new(), ..odds })
    }

    fn measure(
        first: &Staged<'_>,
        follows_effects: bool,
        samples: u64,
        budget: &WorkBudget,
    ) -> Done<Self> {
        let mut odds = Self { is_exact: true, ..Self::default() };
        let add = |outcome, amounts, enumeration: &mut Enumeration| {
            odds.add(outcome, amounts, enumeration.probability());
            true
        };
        if cast_every_way(first, Enumeration::new(follows_effects), budget, add)? {
            return Ok(odds);
        }
        let (mut odds, mut staged) = (Self::default(), first.clone());
        for trial in 0..samples {
            staged.clone_from(first);
            staged.arena_mut().reseed(super::trial_seed(0, trial));
            odds.add(budget.cast(&mut staged)?, amounts(&staged), 1.0);
        }
        odds.success /= samples.max(1) as f64;
        Ok(odds)
    }

    fn add(&mut self, outcome: Outcome, [damage, healing]: [i64; 2], weight: f64) {
        self.casts += 1;
        if outcome == Outcome::Success {
            self.success += weight;
            *self.damage.entry(damage).or_default() += weight;
            *self.healing.entry(healing).or_default() += weight;
        }
    }
}

/// Casts once for each combination of dice, and gives `accept` the outcome with the damage and the
/// healing. False if the combinations are too many, or `accept` refused one.
pub(super) fn cast_every_way(
    first: &Staged<'_>,
    enumeration: Enumeration,
    budget: &WorkBudget,
    mut accept: impl FnMut(Outcome, [i64; 2], &mut Enumeration) -> bool,
) -> Done<bool> {
    let mut study = Some(Box::new(Study::Enumeration(enumeration)));
    let mut staged = first.clone();
    for _ in 0..MOST_COMBINATIONS {
        staged.clone_from(first);
        staged.dice().study = study;
        let outcome = budget.cast(&mut staged)?;
        study = staged.dice().study.take();
        let Some(Study::Enumeration(enumeration)) = study.as_deref_mut() else { break };
        if enumeration.has_given_up() || !accept(outcome, amounts(&staged), enumeration) {
            break;
        }
        if !enumeration.advance() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A staged cast with an empty log.
pub(super) fn stage<'a>(venue: &'a Venue<'a>, setup: &Setup, spell: &str) -> Done<Staged<'a>> {
    let mut staged = setup.stage(venue, spell, 0)?;
    staged.arena_mut().take_log();
    Ok(staged)
}
