//! Counting the engine's work, so that no pack can stall its host or exhaust its memory.
//!
//! A unit of work is about the time of one Lua instruction, or a few bytes of memory. It is counted
//! and never timed, so a limit is met at the same point on every machine. No count here spans the
//! engine's life: work starts from zero at each instant, and events when the host drains them.

use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{Action, Effect};

use super::{Done, Frame, Step, Stop};
use crate::state::Timer;
use crate::{Change, Event};

/// What each thing costs, in units of work.
pub(crate) mod cost {
    pub(crate) const STEP: u64 = 10;
    pub(crate) const EFFECT: u64 = 10;
    pub(crate) const EVENT: u64 = 5;
    pub(crate) const CHANGE: u64 = 16;
    /// A new mobile or item, which the host keeps.
    pub(crate) const CREATION: u64 = 256;
    pub(crate) const TIMER: u64 = 10;
    /// A timer that keeps a copy of a frame.
    pub(crate) const TIMER_WITH_FRAME: u64 = 200;
    pub(crate) const DIE: u64 = 1;
    pub(crate) const LOOKUP: u64 = 32;
    pub(crate) const MOBILE_IN_AREA: u64 = 8;
    /// A variable, a status, a summon or a part of one, which an effect may search or copy.
    pub(crate) const RECORD: u64 = 8;

    /// Reading or copying a text.
    pub(crate) fn text(bytes: usize) -> u64 {
        bytes as u64 / 4
    }
}

/// An event counts as one more for each time that its text is this long.
const EVENT_TEXT_BYTES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    /// The work since the clock last moved, or the host's call began.
    this_instant: u64,
    /// The earlier work that the host has not asked for.
    untaken: u64,
    /// The size of the events that the host has not drained; see [`event_size`].
    pub(crate) pending_events: u64,
}

impl Meter {
    #[inline]
    pub(crate) fn end_instant(&mut self) {
        self.untaken = self.untaken.saturating_add(std::mem::take(&mut self.this_instant));
    }

    pub(crate) fn take_work(&mut self) -> u64 {
        self.end_instant();
        std::mem::take(&mut self.untaken)
    }
}

/// How much an event counts towards the limit on events.
#[inline(always)]
pub(crate) fn event_size(event: &Event) -> u64 {
    let text = match event {
        // A host that catches up after a long pause gets any number of these, from no spell.
        Event::Regenerated { .. } => return 0,
        Event::Message { text, .. }
        | Event::Refused { text: Some(text), .. }
        | Event::Adjusted { attribute: text, .. }
        | Event::StatusBegan { status: text, .. }
        | Event::StatusEnded { status: text, .. } => text.len(),
        Event::Error { message, .. } => message.len(),
        Event::Reported { name, unit, .. } => name.len() + unit.as_ref().map_or(0, |it| it.len()),
        Event::Host { name, values, .. } => {
            name.len() + values.keys().map(|key| key.len() + 64).sum::<usize>()
        }
        _ => 0,
    };
    1 + (text / EVENT_TEXT_BYTES) as u64
}

/// The end of a message about a limit.
pub(crate) fn over_limit(limit: u64, what: &str, flag: &str) -> String {
    format!("over the limit of {limit} {what}; raise it with {flag}")
}

/// The same for the limit on work.
pub(crate) fn over_work_limit(limit: u64) -> String {
    over_limit(limit, "units of work", "--max-work")
}

impl Step<'_> {
    #[inline]
    pub(crate) fn charge(&mut self, units: u64) {
        let meter = &mut self.buffer.meter;
        meter.this_instant = meter.this_instant.saturating_add(units);
    }

    /// How much more may be done at this instant.
    #[inline]
    pub(crate) fn work_left(&self) -> u64 {
        self.book.limits.max_work.saturating_sub(self.buffer.meter.this_instant)
    }

    #[inline(always)]
    pub(super) fn charge_event(&mut self, event: &Event) {
        let size = event_size(event);
        self.buffer.meter.pending_events += size;
        self.charge(cost::EVENT * size.max(1));
    }

    #[inline(always)]
    pub(super) fn charge_change(&mut self, change: &Change) {
        self.charge(match change {
            Change::Spawn { .. } | Change::Place { .. } | Change::Give { .. } => cost::CREATION,
            _ => cost::CHANGE,
        });
    }

    #[inline(always)]
    pub(super) fn charge_timer(&mut self, timer: &Timer) {
        self.charge(match timer {
            Timer::Effects(..) | Timer::Repeat { .. } | Timer::Script(_) => cost::TIMER_WITH_FRAME,
            _ => cost::TIMER,
        });
    }

    /// Charges for an effect. It may search or copy the frame's variables, the statuses of those
    /// concerned and the caster's summons, so it costs more where a spell has piled those up.
    #[inline]
    pub(crate) fn charge_effect(&mut self, frame: &Frame) -> Done {
        let mut units = cost::EFFECT + frame.copy_cost();
        if !self.state.statuses.is_empty() {
            let enclosing = frame.status.and_then(|id| self.state.statuses.get(&id));
            let borne = [frame.caster, frame.target].map(|mobile| self.state.statuses_of(mobile));
            let statuses = borne.into_iter().flatten().map(|(_, status)| status);
            units += statuses.chain(enclosing).map(|status| status.copy_cost()).sum::<u64>();
        }
        units += self.state.summons.count_of(frame.caster) as u64 * cost::RECORD * 4;
        self.charge(units);
        self.check_work()
    }

    /// Fails once the work, the pending events or the timers are past their limits.
    #[inline]
    pub(crate) fn check_work(&self) -> Done {
        let (limits, meter) = (&self.book.limits, &self.buffer.meter);
        let problem = if meter.this_instant >= limits.max_work {
            over_work_limit(limits.max_work)
        } else if meter.pending_events > limits.max_events {
            over_limit(limits.max_events, "pending events", "--max-events")
        } else if self.state.timers.len() as u64 > limits.max_timers {
            over_limit(limits.max_timers, "timers", "--max-timers")
        } else {
            return Ok(());
        };
        Err(Stop::fault(format!("the spell is {problem}")))
    }
}

impl Frame {
    /// The work of a `let` that reads only skills and the last few variables, if the effect is one.
    /// It neither copies nor searches the others, so a chain of them takes linear work.
    #[inline]
    pub(crate) fn cost_of_chained_let(&self, effect: &Effect) -> Option<u64> {
        const RECENT: usize = 8;
        let (Action::Let { name, value, .. }, None) = (&effect.action, &effect.when) else {
            return None;
        };
        let recent = self.locals.last_chunk::<RECENT>()?;
        let is_at_hand = |(name, meaning): (&str, &Variable)| match meaning {
            Variable::Local => recent.iter().any(|(known, _)| known == name),
            _ => matches!(meaning, Variable::Mobile(_, Property::Skill(_))),
        };
        let is_chained = value.meanings().contains(&Variable::Local)
            && value.lookups().is_empty()
            && value.variables().zip(value.meanings()).all(is_at_hand);
        is_chained.then(|| cost::EFFECT + RECENT as u64 * cost::RECORD + cost::text(name.len()))
    }

    /// The work of copying its variables.
    pub(crate) fn copy_cost(&self) -> u64 {
        self.locals.iter().map(|(name, _)| cost::RECORD + cost::text(name.len())).sum()
    }
}
