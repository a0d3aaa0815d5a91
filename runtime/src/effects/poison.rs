//! Poison and its cure.

use spellwright_schema::{Element, Formula, Number, Trigger};

use super::wound::{Wound, points};
use crate::state::Timer;
use crate::status::{POISON, Running, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Ending, Event};

impl Step<'_> {
    pub(super) fn poison(&mut self, level: &Formula, frame: &Frame) -> Done {
        let (level, target) = (self.whole(level, frame)?, frame.target);
        if !self.can_be_hurt(target) {
            return Ok(());
        }
        let rules = &self.book.uo(frame.spell).poison;
        let strongest = i32::try_from(rules.levels.len()).unwrap_or(i32::MAX) - 1;
        let level =
            self.react(target, Trigger::Poisoned, level, Some(frame.caster))?.min(strongest);
        let present = self.state.status(target, POISON).and_then(|(_, poison)| poison.value);
        if level < 0
            || present.is_some_and(|present| present >= level.into())
            || !self.is_alive(target)
        {
            return Ok(());
        }
        self.end_named(target, POISON, Ending::Replaced);
        let status = self.begin_status(target, Running::new(POISON, frame).valued(level), None);
        let first = Timer::PoisonTick { status, tick: 1, last: None };
        self.schedule_within(Some(status), rules.first_tick.millis(), first);
        Ok(())
    }

    pub(crate) fn poison_tick(&mut self, status: StatusId, tick: u16, last: Option<i32>) -> Done {
        let Some(poison) = self.state.statuses.get(&status) else { return Ok(()) };
        let (victim, spell, caster) = (status.bearer, poison.spell, poison.caster);
        let rules = &self.book.uo(spell).poison;
        let level =
            poison.value.and_then(|level| rules.levels.get(usize::try_from(level.floor()).ok()?));
        let hits = self.view(victim).map(|view| view.hits.now);
        let (Some(level), Some(hits), true) = (level, hits, tick <= rules.ticks && tick < u16::MAX)
        else {
            self.end_status(status, Ending::Expired);
            return Ok(());
        };
        let amount = match last {
            Some(last) if self.state.dice.chance(rules.repeat_chance) => last,
            _ => points(level.share.checked_mul(hits.into()))?
                .saturating_add(1)
                .max(level.least)
                .min(level.most),
        };
        let next = Timer::PoisonTick { status, tick: tick + 1, last: Some(amount) };
        self.schedule_within(Some(status), level.every.millis(), next);
        let source = Some(caster).filter(|&caster| caster != victim);
        self.wound(Wound { victim, amount, source, spell, element: Some(Element::Poison) })
            .map(drop)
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
