//! Channelling, and the statuses that a move or a wound breaks.

use spellwright_schema::{Channel, Interruption};

use crate::state::State;
use crate::status::{ActiveStatus, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Ending, MobileId};

impl State {
    /// The status of the channel that a mobile keeps up.
    #[inline]
    pub(crate) fn channel_of(&self, caster: MobileId) -> Option<StatusId> {
        self.status(caster, Channel::STATUS).map(|(id, _)| id)
    }

    /// Whether a frame's effects run directly inside a channel.
    pub(super) fn is_channelled(&self, frame: &Frame) -> bool {
        frame
            .status
            .and_then(|id| self.statuses.get(&id))
            .is_some_and(|it| it.name == Channel::STATUS)
    }
}

impl Step<'_> {
    pub(super) fn channel(&mut self, channel: &Channel, frame: &Frame) -> Done {
        let (lasts, caster) = (self.millis(&channel.lasts, frame)?, frame.caster);
        if !self.is_alive(caster) {
            return Ok(());
        }
        self.end_named(caster, Channel::STATUS, Ending::Replaced);
        let mut status = ActiveStatus::new(Channel::STATUS, frame);
        status.broken_by = channel.interruptions().to_vec();
        let status = Some(self.begin_status(caster, status, Some(lasts)));
        self.repeat(&channel.repeat(), &Frame { status, ..frame.on(frame.target) })
    }

    /// Ends the channel that a frame runs in, if its target is lost. Gives false if it did.
    pub(super) fn keeps_channel(&mut self, frame: &Frame) -> bool {
        let Some(channel) = frame.status.filter(|_| self.state.is_channelled(frame)) else {
            return true;
        };
        let is_kept = self.is_alive(frame.target) && self.is_in_reach(frame);
        if !is_kept {
            self.end_status(channel, Ending::Broken);
        }
        is_kept
    }

    /// Only a `uo` spell has a range; under other rule sets sight is enough.
    fn is_in_reach(&mut self, frame: &Frame) -> bool {
        let ends = [frame.caster, frame.target].map(|mobile| self.position_of(mobile.into()));
        let [Ok(from), Ok(to)] = ends else { return false };
        let prepared = frame.spell.and_then(|spell| self.book.prepared(spell));
        let range = prepared.and_then(|it| Some(it.uo()?.range_of(&it.spell)));
        range.is_none_or(|tiles| from.distance(to) <= tiles.into()) && self.world.in_sight(from, to)
    }

    /// Ends each of a mobile's statuses that cannot bear what has just happened to it.
    #[inline]
    pub(super) fn break_statuses(&mut self, bearer: MobileId, by: Interruption) {
        if !self.state.statuses.is_empty() {
            self.end_statuses(bearer, Ending::Broken, |status| status.broken_by.contains(&by));
        }
    }
}
