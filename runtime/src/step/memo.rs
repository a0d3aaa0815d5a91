//! The latest results of formulas that roll nothing.
//!
//! A rule set works out the same few formulas at every cast, mostly from skills that have not changed
//! since the last one. A remembered result is the one that the formula would give, and is charged the
//! same work, so nothing that a host sees depends on what is remembered.

use spellwright_schema::{EvalError, Formula, Number, Scope};

/// The most variables that a remembered formula has.
pub(super) const MOST_INPUTS: usize = 5;
/// A shorter text is as quick to work out as to look up.
const SHORTEST_TEXT: usize = 24;
const SLOT_BITS: u32 = 7;

/// Each formula and its inputs have one slot, in which the newest result replaces the one before.
#[derive(Debug, Default)]
pub(crate) struct Memo(Vec<Slot>);

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// The [`Formula::serial`], or 0 while the slot is empty.
    formula: u64,
    inputs: [Number; MOST_INPUTS],
    result: Number,
}

impl Memo {
    /// Whether a formula's result follows from its variables alone, and is worth remembering.
    #[inline]
    pub(super) fn suits(formula: &Formula) -> bool {
        formula.as_str().len() >= SHORTEST_TEXT
            && formula.meanings().len() <= MOST_INPUTS
            && !formula.is_random()
            && formula.lookups().is_empty()
    }

    /// The result of a formula for some inputs, which `work_out` gives if it is not remembered.
    #[inline(always)]
    pub(crate) fn result(
        &mut self,
        formula: &Formula,
        inputs: &[Number],
        work_out: impl FnOnce() -> Option<Number>,
    ) -> Option<Number> {
        if self.0.is_empty() {
            self.make_slots();
        }
        let slot = self.0.get_mut(position(formula, inputs))?;
        let known = slot.inputs.get_mut(..inputs.len())?;
        if slot.formula != formula.serial() || known != inputs {
            slot.result = work_out()?;
            slot.formula = formula.serial();
            known.copy_from_slice(inputs);
        }
        Some(slot.result)
    }

    #[cold]
    fn make_slots(&mut self) {
        self.0 = vec![Slot::default(); 1 << SLOT_BITS];
    }
}

/// Fibonacci hashing of the numerators. A collision only costs one evaluation.
#[inline]
fn position(formula: &Formula, inputs: &[Number]) -> usize {
    let mix = |hash: u64, word: u64| hash.wrapping_add(word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let numerators = inputs.iter().map(|input| input.numerator() as u64);
    (numerators.fold(mix(0, formula.serial()), mix) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The variables of a formula that rolls nothing, read beforehand.
pub(super) struct Inputs<'a>(pub(super) &'a [Number]);

impl Scope for Inputs<'_> {
    fn variable(&mut self, slot: usize, name: &str) -> Result<Number, EvalError> {
        self.0.get(slot).copied().ok_or_else(|| EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, low: i64, _high: i64) -> i64 {
        low
    }
}

/// A copy of an engine starts with nothing remembered, and one that is copied over keeps its own.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_given_only_for_its_own_formula_and_inputs() {
        let formulas = ["x", "x"].map(|text| text.parse::<Formula>().unwrap());
        let mut memo = Memo::default();
        for (which, formula) in formulas.iter().enumerate().cycle().take(4) {
            for bottom in 1..500 {
                let (input, result) =
                    (Number::ratio(1, bottom).unwrap(), bottom * 2 + which as i64);
                assert_eq!(memo.result(formula, &[input], || None), None);
                assert_eq!(
                    memo.result(formula, &[input], || Some(result.into())),
                    Some(result.into())
                );
                assert_eq!(memo.result(formula, &[input], || None), Some(result.into()));
            }
        }
    }
}
