//! How often each whole number came up.

use std::collections::BTreeMap;

/// A tally of whole numbers. It is exact, so the order of adding them does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distribution {
    counts: BTreeMap<i64, u64>,
}

impl Distribution {
    pub(super) fn add(&mut self, value: i64, times: u64) {
        *self.counts.entry(value).or_default() += times;
    }

    pub(super) fn merge(&mut self, other: Self) {
        super::casts::add_counts(&mut self.counts, other.counts);
    }

    /// Each value that came up, in order, and how often.
    pub fn counts(&self) -> &BTreeMap<i64, u64> {
        &self.counts
    }

    /// How many values were tallied.
    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The least value; 0 if there is none.
    pub fn min(&self) -> i64 {
        self.counts.first_key_value().map_or(0, |(&value, _)| value)
    }

    /// The greatest value; 0 if there is none.
    pub fn max(&self) -> i64 {
        self.counts.last_key_value().map_or(0, |(&value, _)| value)
    }

    /// The mean; 0 if there is no value.
    pub fn mean(&self) -> f64 {
        let sum: i128 = self.counts.iter().map(|(&v, &n)| i128::from(v) * i128::from(n)).sum();
        sum as f64 / self.total().max(1) as f64
    }

    /// The least value that half of all do not exceed; 0 if there is none.
    pub fn median(&self) -> i64 {
        let (half, mut seen) = (self.total().div_ceil(2), 0);
        let middle = self.counts.iter().find(|&(_, count)| {
            seen += count;
            seen >= half
        });
        middle.map_or(0, |(&value, _)| value)
    }
}
