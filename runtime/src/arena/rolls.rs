//! Totals of real dice, which take the place of the engine's own rolls.

use super::Arena;
use crate::state::Timer;
use crate::{MobileId, RejectedRoll};

impl Arena<'_> {
    /// Has the next rolls of dice give these totals, in place of any that are left over.
    pub fn force_rolls(&mut self, totals: impl IntoIterator<Item = i64>) {
        self.drop_rolls();
        self.engine.force_rolls(totals);
    }

    /// The forced totals that no roll has taken.
    pub fn unused_rolls(&self) -> impl Iterator<Item = i64> {
        self.engine.state.dice.forced.iter().copied()
    }

    /// The first forced total that the dice it was used for could not have rolled.
    pub fn rejected_roll(&self) -> Option<RejectedRoll> {
        self.engine.rejected_roll()
    }

    fn drop_rolls(&mut self) {
        self.engine.state.dice.forced.clear();
        self.ground.rolls_for = None;
    }

    /// Drops what is left of a cast's `roll=` once that cast is over. Its delayed effects may still
    /// take the totals, until a line `starts_magic` of its own.
    pub(super) fn drop_stale_rolls(&mut self, starts_magic: bool) {
        let Some(caster) = self.ground.rolls_for else { return };
        let is_asked = self.engine.state.questions.contains_key(&caster);
        let is_waiting = || is_asked || self.has_delayed_effects(caster);
        if self.unused_rolls().next().is_none()
            || self.engine.casting(caster).is_none() && (starts_magic || !is_waiting())
        {
            self.drop_rolls();
        }
    }

    fn has_delayed_effects(&self, caster: MobileId) -> bool {
        self.engine.state.timers.iter().any(|(_, timer)| match timer {
            Timer::Effects(frame, _) | Timer::Repeat { frame, .. } => frame.caster == caster,
            _ => false,
        })
    }
}
