//! What a damage formula reads on each roll of a cast. Its distribution then needs no more casts.

use std::collections::BTreeMap;

use spellwright_schema::{Formula, Number};

use super::WorkBudget;
use super::odds::{cast_every_way, stage};
use crate::Outcome;
use crate::arena::{ArenaError, Setup, Venue};
use crate::dice::study::{Enumeration, Watch};

/// The damage that stands in for the formula's. It is large and is given with a fraction, so that
/// any cap, scaling or other rounding shows.
const MARKER: i32 = 1009;

/// The values that a damage formula's variables take in the successful casts of a spell.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AmountInputs {
    /// The variables, in the formula's order, with the chance of a success that gives them.
    pub chances: BTreeMap<Vec<Option<Number>>, f64>,
    /// How many casts they come from.
    pub casts: u64,
}

impl AmountInputs {
    /// Casts a spell once for each combination of its dice, but for those of `amount`. `None` unless
    /// every success evaluates `amount` once and deals just that, rounded down.
    pub fn of(
        venue: &Venue<'_>,
        setup: &Setup,
        spell: &str,
        amount: &Formula,
        budget: &WorkBudget,
    ) -> Result<Option<Self>, ArenaError> {
        let mut enumeration = Enumeration::new(true);
        let value = Number::tenths(MARKER * 10 + 9);
        enumeration.watch = Some(Watch { formula: amount.clone(), value, readings: Vec::new() });
        let mut inputs = Self::default();
        let add = |outcome: Outcome, amounts: [i64; 2], enumeration: &mut Enumeration| {
            let readings = enumeration.watch.as_mut().map(|it| std::mem::take(&mut it.readings));
            inputs.casts += 1;
            match (outcome, <[_; 1]>::try_from(readings.unwrap_or_default())) {
                (Outcome::Success, Ok([values])) => {
                    *inputs.chances.entry(values).or_default() += enumeration.probability();
                    amounts == [i64::from(MARKER), 0]
                }
                _ => outcome != Outcome::Success,
            }
        };
        let is_whole = cast_every_way(&stage(venue, setup, spell)?, enumeration, budget, add)?;
        Ok(is_whole.then_some(inputs))
    }
}
