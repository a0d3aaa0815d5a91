//! Many casts or duels, each with dice of its own, so that no result depends on the threads.
//!
//! ```no_run
//! use spellwright_runtime::Rulebook;
//! use spellwright_runtime::arena::{Setup, Venue};
//! use spellwright_runtime::simulate::Trials;
//! # let pack = spellwright_schema::Pack::default();
//!
//! let book = Rulebook::new(pack);
//! let casts = Trials::new(1000, 1).cast(&Venue::new(&book), &Setup::default(), "fireball")?;
//! println!("{} damage on average", casts.damage.mean());
//! # Ok::<(), spellwright_runtime::arena::ArenaError>(())
//! ```

mod amount_inputs;
mod budget;
mod casts;
mod distribution;
mod duels;
mod known_casts;
#[doc(hidden)]
pub mod model;
mod odds;

pub use amount_inputs::AmountInputs;
pub use budget::WorkBudget;
pub use casts::Casts;
pub use distribution::Distribution;
pub use duels::Duels;
pub use odds::Odds;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::arena::Done;

/// Trials go to a thread, and are reported as done, this many at a time.
const BATCH: u64 = 64;

/// How many trials to run, and from which seed.
#[derive(Clone, Copy)]
pub struct Trials<'p> {
    count: u64,
    seed: u64,
    progress: Option<&'p (dyn Fn(u64) + Sync)>,
    budget: Option<&'p WorkBudget>,
}

/// What trials add up to, in whatever order.
trait Tally: Default + Send {
    fn merge(&mut self, other: Self);
}

impl<'p> Trials<'p> {
    /// So many trials, whose seeds all follow from one.
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, seed, progress: None, budget: None }
    }

    /// The same, calling `progress` from any thread with each number of trials that are done.
    #[must_use]
    pub fn reporting(self, progress: &'p (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The same, charging a budget that other trials share, in place of one of their own.
    #[must_use]
    pub fn within(self, budget: &'p WorkBudget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Tallies the trials. Each thread runs its share with a worker of its own from `start`, so the
    /// threads share nothing that they change, and `finish` gives that worker's tally.
    fn run<W, T: Tally>(
        self,
        start: impl Fn() -> Done<W> + Sync,
        trial: impl Fn(&mut W, u64) -> Done + Sync,
        finish: impl Fn(W) -> Done<T> + Sync,
    ) -> Done<T> {
        let (batches, next_batch) = (self.count.div_ceil(BATCH), AtomicU64::new(0));
        let take_batches = |_| {
            let mut worker = start()?;
            loop {
                let batch = next_batch.fetch_add(1, Ordering::Relaxed);
                if batch >= batches {
                    return finish(worker);
                }
                let first = batch * BATCH;
                let size = BATCH.min(self.count - first);
                (first..first + size)
                    .try_for_each(|at| trial(&mut worker, trial_seed(self.seed, at)))
                    .inspect_err(|_| next_batch.store(batches, Ordering::Relaxed))?;
                self.progress.inspect(|progress| progress(size));
            }
        };
        let threads = batches.min(rayon::current_num_threads() as u64).max(1);
        (0..threads).into_par_iter().map(take_batches).try_reduce(T::default, |mut all, more| {
            all.merge(more);
            Ok(all)
        })
    }
}

/// The seed of one trial: SplitMix64, so that runs from near seeds share no trials.
pub(crate) fn trial_seed(seed: u64, trial: u64) -> u64 {
    let mut mixed = seed.wrapping_add(trial.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}
