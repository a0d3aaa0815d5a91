//! One limit on the work of many trials.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::Outcome;
use crate::arena::{Arena, ArenaError, Done, Staged, Venue};

/// The work that trials share. Each has an allowance of its own, so any number of ordinary ones
/// can be run, and what they take beyond it comes out of [`Limits::max_work`].
///
/// The sum only grows, so whether it passes the limit does not depend on the threads.
///
/// [`Limits::max_work`]: spellwright_schema::Limits::max_work
#[derive(Debug)]
pub struct WorkBudget {
    limit: u64,
    allowance: u64,
    spent: AtomicU64,
}

impl WorkBudget {
    /// A budget in which the first `allowance` units of each trial are free.
    pub fn new(venue: &Venue<'_>, allowance: u64) -> Self {
        Self { limit: venue.limits().max_work, allowance, spent: AtomicU64::new(0) }
    }

    /// Whether the trials, or one of them alone, went past a limit.
    pub fn is_exceeded(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.limit
    }

    /// Whether a trial has stayed within its allowance.
    pub(super) fn was_free(&self, arena: &Arena<'_>) -> bool {
        arena.work() <= self.allowance
    }

    pub(super) fn check(&self) -> Done {
        match self.is_exceeded() {
            true => Err(ArenaError::over_work_limit("the trials together are", self.limit)),
            false => Ok(()),
        }
    }

    /// Makes a cast as one trial.
    pub(super) fn cast(&self, staged: &mut Staged<'_>) -> Done<Outcome> {
        self.check()?;
        let outcome = staged.cast(None);
        self.charge(staged.arena(), outcome)
    }

    /// Charges for a trial that has ended with `result`, and passes that on.
    pub(super) fn charge<T>(&self, arena: &Arena<'_>, result: Done<T>) -> Done<T> {
        let units = match arena.check_limits() {
            Ok(()) => arena.work().saturating_sub(self.allowance),
            Err(_) => u64::MAX,
        };
        if units > 0 {
            let add = |spent: u64| Some(spent.saturating_add(units));
            let _ = self.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        }
        let value = result?;
        arena.check_limits()?;
        self.check().map(|()| value)
    }
}
