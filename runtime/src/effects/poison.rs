//! Poison and its cure.

use spellwright_schema::{Formula, Number};

use crate::status::{POISON, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Ending, Event};

impl Step<'_> {
    pub(super) fn poison(&mut self, level: &Formula, frame: &Frame) -> Done {
        let level = self.whole(level, frame)?;
        if !self.can_be_hurt(frame.target) {
            return Ok(());
        }
        self.mechanics(frame.spell).poison(self, level, frame)
    }

    pub(crate) fn poison_tick(&mut self, status: StatusId, tick: u16, last: Option<i32>) -> Done {
        let Some(poison) = self.state.statuses.get(&status) else { return Ok(()) };
        self.mechanics(poison.spell).poison_tick(self, status, tick, last)
    }

    pub(super) fn cure(&mut self, chance: &Formula, frame: &Frame) -> Done {
        let target = frame.target;
        let Some((id, poison)) = self.state.status(target, POISON) else { return Ok(()) };
        let frame = frame.on(target).with("poison_level", poison.value.unwrap_or_default());
        let chance = Number::from(self.eval(chance, &frame)?.floor());
        let cured = self.state.dice.percent(chance);
        self.emit(Event::CureTried { caster: frame.caster, target, cured });
        if cured {
            self.end_status(id, Ending::Dispelled);
        }
        Ok(())
    }
}
