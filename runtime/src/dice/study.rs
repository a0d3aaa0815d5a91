//! Two ways to study a cast by choosing what its dice give: every way in turn, or one fixed way.

use spellwright_schema::internal::Outcomes;
use spellwright_schema::{Formula, Number};

use crate::{MobileId, Outcome};

/// An enumeration gives up on a cast with more combinations of dice than this.
pub(crate) const MOST_COMBINATIONS: u64 = 4096;
/// The work that one enumeration may spend on the distributions of formulas.
const FORMULA_WORK: u64 = 2_000_000;

/// What supplies the draws in place of the generator.
#[derive(Clone, Debug)]
pub(crate) enum Study {
    Enumeration(Enumeration),
    Probe(Probe),
}

impl Study {
    /// An even pick from 0 to `most`; `None` leaves it to the generator.
    #[inline(never)]
    pub(super) fn up_to(&mut self, most: u64) -> Option<u64> {
        match self {
            Self::Enumeration(enumeration) => {
                enumeration.is_open().then(|| enumeration.take(most, |_| 1.0 / (most as f64 + 1.0)))
            }
            Self::Probe(probe) => Some(Probe::pick(probe.quantile, most)),
        }
    }

    /// Hears of a formula that is about to be evaluated, and may give its value. `variables` reads
    /// the formula's variables.
    pub(crate) fn formula(
        &mut self,
        formula: &Formula,
        target: MobileId,
        variables: impl FnOnce() -> Vec<Option<Number>>,
    ) -> Option<Number> {
        match self {
            Self::Enumeration(enumeration) if enumeration.is_watching(formula) => {
                let watch = enumeration.watch.as_mut()?;
                watch.readings.push(variables());
                Some(watch.value)
            }
            Self::Enumeration(enumeration) if formula.is_random() && enumeration.is_open() => {
                enumeration.choose(|work| formula.outcomes(&variables(), work))
            }
            Self::Probe(probe) if formula.variables().len() > 0 => {
                probe.readings.push(Reading {
                    formula: formula.clone(),
                    target,
                    values: variables(),
                });
                None
            }
            _ => None,
        }
    }
}

/// Lets every draw fall at the same quantile, so that a cast's result does not depend on the order
/// of its draws, and records what its formulas read.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    /// From 0 up to 1.
    pub(crate) quantile: f64,
    pub(crate) readings: Vec<Reading>,
}

impl Probe {
    /// The pick from 0 to `most` at a quantile.
    pub(crate) fn pick(quantile: f64, most: u64) -> u64 {
        ((quantile * (most as f64 + 1.0)) as u64).min(most)
    }
}

/// The variables of a formula at one evaluation.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) formula: Formula,
    /// Whom the formula calls `target`.
    pub(crate) target: MobileId,
    pub(crate) values: Vec<Option<Number>>,
}

/// Enumerates every combination of dice results, like an odometer. A formula is one draw, however
/// many dice it rolls, and nothing that is drawn after a failure counts.
#[derive(Clone, Debug)]
pub(crate) struct Enumeration {
    draws: Vec<Draw>,
    /// How many of `draws` the current cast has made.
    made: usize,
    probability: f64,
    /// The number of combinations, if every one made the same draws as the current cast.
    combinations: u64,
    /// Whether the draws that follow a success count.
    follows_effects: bool,
    /// Whether the current cast has made every draw that counts.
    is_settled: bool,
    has_succeeded: bool,
    formula_work: u64,
    pub(crate) watch: Option<Watch>,
}

/// A formula among a spell's effects that is given a fixed value instead of being rolled.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub(crate) formula: Formula,
    pub(crate) value: Number,
    /// Its variables, for each time that it was evaluated.
    pub(crate) readings: Vec<Vec<Option<Number>>>,
}

#[derive(Clone, Debug)]
struct Draw {
    taken: u64,
    last: u64,
    /// The options, where the draw stands for a whole formula.
    outcomes: Option<Outcomes>,
}

impl Enumeration {
    pub(crate) fn new(follows_effects: bool) -> Self {
        Self {
            draws: Vec::new(),
            made: 0,
            probability: 1.0,
            combinations: 1,
            follows_effects,
            is_settled: false,
            has_succeeded: false,
            formula_work: FORMULA_WORK,
            watch: None,
        }
    }

    /// The system's own roll may be the same formula, but comes before the success.
    fn is_watching(&self, formula: &Formula) -> bool {
        self.has_succeeded && self.watch.as_ref().is_some_and(|watch| watch.formula == *formula)
    }

    pub(super) fn is_open(&self) -> bool {
        !self.is_settled && !self.has_given_up()
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.combinations > MOST_COMBINATIONS
    }

    pub(crate) fn follows_effects(&self) -> bool {
        self.follows_effects
    }

    pub(crate) fn cast_ended(&mut self, outcome: Outcome) {
        self.has_succeeded = outcome == Outcome::Success;
        self.is_settled = !self.has_succeeded || !self.follows_effects;
    }

    /// The current pick from 0 to `last`.
    #[inline(never)]
    pub(super) fn take(&mut self, last: u64, probability: impl Fn(u64) -> f64) -> u64 {
        if self.made == self.draws.len() {
            self.draws.push(Draw { taken: 0, last, outcomes: None });
        }
        let taken = self.draws[self.made].taken.min(last);
        self.made += 1;
        self.probability *= probability(taken);
        self.combinations = self.combinations.saturating_mul(last.saturating_add(1));
        taken
    }

    /// The current one of some outcomes, which are computed once for all of their combinations.
    pub(crate) fn choose(
        &mut self,
        outcomes: impl FnOnce(&mut u64) -> Option<Outcomes>,
    ) -> Option<Number> {
        if self.made == self.draws.len() {
            // Without outcomes this is a draw of one option, and the caller rolls die by die.
            let outcomes = outcomes(&mut self.formula_work);
            let count = outcomes.as_ref().map_or(1, |it| it.as_slice().len() as u64);
            self.draws.push(Draw { taken: 0, last: count.saturating_sub(1), outcomes });
        }
        let Draw { taken, last, outcomes } = &self.draws[self.made];
        let chosen = outcomes.as_ref().and_then(|it| it.as_slice().get(*taken as usize)).copied();
        self.take(*last, |_| chosen.map_or(1.0, |outcome| outcome.1));
        chosen.map(|outcome| outcome.0)
    }

    /// The probability of the current combination.
    pub(crate) fn probability(&self) -> f64 {
        self.probability
    }

    /// Moves to the next combination; false after the last.
    pub(crate) fn advance(&mut self) -> bool {
        (self.made, self.probability, self.combinations, self.is_settled) = (0, 1.0, 1, false);
        self.has_succeeded = false;
        while let Some(draw) = self.draws.last_mut() {
            if draw.taken < draw.last {
                draw.taken += 1;
                return true;
            }
            self.draws.pop();
        }
        false
    }
}
