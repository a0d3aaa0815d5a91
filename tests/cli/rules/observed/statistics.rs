//! Whether two samples could have come from one distribution.

use std::collections::{BTreeMap, BTreeSet};

use super::Row;

/// The most that the G statistic of one outcome may be. Chance exceeds it 4 times in 100 million.
const MOST_G: f64 = 30.0;
/// The most standard errors between two means, in one row or over all the rows of a spell.
const MOST_Z: f64 = 5.0;

/// How often each outcome came. An observed row may list only its commonest.
#[derive(Default)]
pub(super) struct Counts {
    each: BTreeMap<String, f64>,
    trials: f64,
}

impl FromIterator<String> for Counts {
    fn from_iter<T: IntoIterator<Item = String>>(outcomes: T) -> Self {
        let mut counts = Self::default();
        for outcome in outcomes {
            *counts.each.entry(outcome).or_default() += 1.0;
            counts.trials += 1.0;
        }
        counts
    }
}

impl Counts {
    pub(super) fn observed(each: impl IntoIterator<Item = (String, u64)>, trials: u64) -> Self {
        let each = each
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(outcome, count)| (outcome, count as f64));
        Self { each: each.collect(), trials: trials as f64 }
    }

    pub(super) fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        let mut each = BTreeMap::new();
        self.each
            .iter()
            .for_each(|(outcome, count)| *each.entry(rename(outcome)).or_default() += count);
        Self { each, ..self }
    }

    /// As if only one trial in `by` had been made.
    pub(super) fn thinned(mut self, by: u32) -> Self {
        self.each.values_mut().chain([&mut self.trials]).for_each(|count| *count /= f64::from(by));
        self
    }

    fn of(&self, outcome: &str) -> f64 {
        self.each.get(outcome).copied().unwrap_or(0.0)
    }

    fn is_complete(&self) -> bool {
        self.each.values().sum::<f64>() > self.trials - 0.01
    }

    /// The count, sum and sum of squares of the outcomes that are numbers.
    fn moments(&self) -> [f64; 3] {
        let numbers =
            self.each.iter().filter_map(|(it, count)| Some((it.parse::<f64>().ok()?, count)));
        numbers.fold([0.0; 3], |[n, sum, squares], (it, count)| {
            [n + count, sum + count * it, squares + count * it * it]
        })
    }
}

/// The G statistic of one outcome's share in two samples.
fn g_statistic(outcome: &str, samples: [&Counts; 2]) -> f64 {
    let share =
        (samples[0].of(outcome) + samples[1].of(outcome)) / (samples[0].trials + samples[1].trials);
    let term = |seen: f64, expected: f64| {
        if seen > 1e-6 { 2.0 * seen * (seen / expected).ln() } else { 0.0 }
    };
    let of_sample = |it: &Counts| {
        term(it.of(outcome), it.trials * share)
            + term(it.trials - it.of(outcome), it.trials * (1.0 - share))
    };
    samples.into_iter().map(of_sample).sum()
}

/// Our mean less the server's, in standard errors, if both have enough numbers that vary.
fn z_score(observed: &Counts, ours: &Counts) -> Option<f64> {
    let ([n, sum, squares], [m, our_sum, our_squares]) = (observed.moments(), ours.moments());
    let variance = (squares + our_squares) / (n + m) - ((sum + our_sum) / (n + m)).powi(2);
    let is_sound = n.min(m) >= 30.0 && variance > 0.05;
    is_sound.then(|| (our_sum / m - sum / n) / (variance * (1.0 / n + 1.0 / m)).sqrt())
}

/// A timeline without the sizes that are rolled, of which a few trials show only some.
fn shape(outcome: &str) -> String {
    let is_rolled = |change: &str| change.contains(".hits=") || change.contains(".stamina=");
    outcome
        .split(' ')
        .map(|change| {
            if is_rolled(change) {
                change.trim_end_matches(|it: char| it.is_ascii_digit())
            } else {
                change
            }
        })
        .collect()
}

#[derive(Default)]
pub(super) struct Verdict {
    compared: usize,
    faults: Vec<String>,
    /// By spell. Together they show a bias that is too small for any one row to show.
    z_scores: BTreeMap<i32, Vec<f64>>,
}

impl Verdict {
    pub(super) fn compare(&mut self, row: Row, observed: &Counts, ours: &Counts) {
        self.compared += 1;
        let unlisted = ours.each.keys().filter(|_| observed.is_complete());
        let differs = |outcome: &&String| g_statistic(outcome, [observed, ours]) > MOST_G;
        let z = z_score(observed, ours);
        self.z_scores.entry(row.number("spell")).or_default().extend(z);
        // However few the server's trials, one of them must have gone like one of ours.
        let shapes: BTreeSet<String> = ours.each.keys().map(|outcome| shape(outcome)).collect();
        let is_foreign = !observed.each.keys().any(|outcome| shapes.contains(&shape(outcome)));
        if is_foreign
            || observed.each.keys().chain(unlisted).any(|it| differs(&it))
            || z.is_some_and(|z| z.abs() > MOST_Z)
        {
            self.faults.push(format!(
                "{}\n  server {:?}\n  ours   {:?}",
                row.conditions(),
                observed.each,
                ours.each
            ));
        }
    }

    pub(super) fn assert_agrees(mut self) {
        for (spell, scores) in self.z_scores.iter().filter(|(_, scores)| !scores.is_empty()) {
            let z = scores.iter().sum::<f64>() / (scores.len() as f64).sqrt();
            self.faults.extend(
                (z.abs() > MOST_Z)
                    .then(|| format!("spell {spell} is off by {z:.1} standard errors")),
            );
        }
        assert!(self.compared > 0);
        assert!(
            self.faults.is_empty(),
            "{} of {} differ:\n{}",
            self.faults.len(),
            self.compared,
            self.faults.join("\n")
        );
    }
}
