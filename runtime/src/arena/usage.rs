//! The limits on one run of the arena, which lasts until its log is taken.

use super::{Arena, ArenaError, Done};
use crate::step::work::{over_limit, over_work_limit};

/// What a run has used so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) work: u64,
    pub(super) events: u64,
}

impl ArenaError {
    pub(crate) fn over_work_limit(subject: &str, limit: u64) -> Self {
        Self::new(format!("stopped: {subject} {}", over_work_limit(limit)))
    }
}

impl Arena<'_> {
    /// The units of work that the run has taken.
    pub(crate) fn work(&self) -> u64 {
        self.usage.work
    }

    pub(crate) fn charge(&mut self, units: u64) {
        self.usage.work = self.usage.work.saturating_add(units);
    }

    pub(crate) fn check_limits(&self) -> Done {
        let limits = self.venue.limits();
        if self.usage.work > limits.max_work {
            Err(ArenaError::over_work_limit("the run is", limits.max_work))
        } else if self.usage.events > limits.max_events {
            let problem = over_limit(limits.max_events, "events", "--max-events");
            Err(ArenaError::new(format!("stopped: the run is {problem}")))
        } else {
            Ok(())
        }
    }
}
