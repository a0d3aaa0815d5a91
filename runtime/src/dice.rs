//! The engine's only source of chance.

#[cfg_attr(not(feature = "arena"), allow(dead_code))]
pub(crate) mod study;

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};
use spellwright_schema::Number;

use study::{Enumeration, Study};

/// The stream that the PCG paper's own demonstration uses, so that its output checks ours.
const STREAM: u64 = 54;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice {
    generator: Pcg32,
    /// Totals of real dice, to be used before any more are rolled.
    pub(crate) forced: VecDeque<i64>,
    /// Set while exact odds are computed: it then supplies the draws in place of the generator.
    #[serde(skip)]
    pub(crate) study: Option<Box<Study>>,
    /// While it is set, each roll is added to it with its result.
    #[serde(skip)]
    pub(crate) record: Option<Vec<(Roll, u64)>>,
}

/// One use of the generator.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Roll {
    /// An even pick from 0 to this, which is above 0.
    UpTo(u64),
    /// 1 for `wins` of the even picks from 0 to `most`, and 0 for the others.
    Odds { wins: u64, most: u64 },
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            generator: Pcg32::new(seed, STREAM),
            forced: VecDeque::new(),
            study: None,
            record: None,
        }
    }

    /// Whether nothing has been drawn since it was made from this seed.
    pub(crate) fn is_unused(&self, seed: u64) -> bool {
        self.generator == Self::new(seed).generator
    }

    pub(crate) fn is_enumerating(&self) -> bool {
        self.study.is_some()
    }

    /// The enumeration, as long as it supplies the draws.
    pub(crate) fn enumeration(&mut self) -> Option<&mut Enumeration> {
        match self.study.as_deref_mut()? {
            Study::Enumeration(enumeration) if enumeration.is_open() => Some(enumeration),
            _ => None,
        }
    }

    /// An even pick from `low` to `high`, both included.
    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        if high <= low {
            return low;
        }
        low.wrapping_add_unsigned(self.roll(Roll::UpTo(high.abs_diff(low))))
    }

    /// Every draw goes through here, so that a record misses none.
    #[inline]
    pub(crate) fn roll(&mut self, roll: Roll) -> u64 {
        let result = match roll {
            Roll::UpTo(most) => self.up_to(most),
            Roll::Odds { wins, most } => (self.up_to(most) < wins).into(),
        };
        if let Some(record) = &mut self.record {
            record.push((roll, result));
        }
        result
    }

    /// Draws as many bits as `most` has until they are not above it. The count of draws is
    /// bounded so that a generator from a damaged save cannot stall the engine.
    fn up_to(&mut self, most: u64) -> u64 {
        if let Some(pick) = self.study.as_mut().and_then(|study| study.up_to(most)) {
            return pick;
        }
        let mask = u64::MAX >> most.leading_zeros();
        let wide = mask > u32::MAX.into();
        let draw =
            |_| if wide { self.generator.next_u64() } else { self.generator.next_u32().into() };
        (0..128).map(draw).map(|bits| bits & mask).find(|&pick| pick <= most).unwrap_or(0)
    }

    /// True with exactly this probability. A sure thing draws nothing.
    pub(crate) fn chance(&mut self, probability: Number) -> bool {
        self.odds(probability.numerator(), probability.denominator())
    }

    /// True this many times in a hundred.
    pub(crate) fn percent(&mut self, percent: Number) -> bool {
        self.odds(percent.numerator(), percent.denominator().saturating_mul(100))
    }

    pub(crate) fn odds(&mut self, wins: i64, among: i64) -> bool {
        match self.enumeration() {
            _ if wins >= among || wins <= 0 => wins >= among,
            Some(enumeration) => {
                enumeration
                    .take(1, |won| if won == 1 { wins } else { among - wins } as f64 / among as f64)
                    == 1
            }
            None => self.roll(Roll::Odds { wins: wins as u64, most: among as u64 - 1 }) == 1,
        }
    }

    pub(crate) fn pick<'a, T>(&mut self, from: &'a [T]) -> Option<&'a T> {
        from.get(self.between(0, from.len() as i64 - 1) as usize)
    }

    /// One of the choices, each as likely as its weight.
    pub(crate) fn weighted<T: Copy>(&mut self, choices: &[(T, u32)]) -> Option<T> {
        let total: i64 = choices.iter().map(|(_, weight)| i64::from(*weight)).sum();
        let mut left = self.between(1, total);
        choices.iter().find_map(|&(choice, weight)| {
            left -= i64::from(weight);
            (left <= 0).then_some(choice)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first output of `pcg32-demo`, the reference program, which seeds with 42 and 54.
    const REFERENCE: [i64; 6] =
        [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];

    #[test]
    fn the_generator_is_the_reference_pcg32() {
        let mut dice = Dice::new(42);
        assert_eq!(REFERENCE.map(|_| dice.between(0, u32::MAX.into())), REFERENCE);
    }

    #[test]
    fn a_die_takes_the_low_bits_and_draws_again_when_they_are_too_high() {
        // The low three bits of the reference are 7, 1, 0, 3, 3.
        let mut dice = Dice::new(42);
        assert_eq!([(); 4].map(|()| dice.between(1, 6)), [2, 1, 4, 4]);
    }

    #[test]
    fn extremes_do_not_overflow() {
        let mut dice = Dice::new(1);
        assert_ne!(dice.between(i64::MIN, i64::MAX), dice.between(i64::MIN, i64::MAX));
        assert_eq!(dice.pick::<u8>(&[]), None);
        assert_eq!(dice.weighted(&[('a', 0)]), None);
        assert_eq!(dice.weighted(&[('a', 0), ('b', 3)]), Some('b'));
    }
}
