//! Damage, resistance, poison and regeneration by the rules of classic Ultima Online.

use spellwright_schema::{Damage, Element, Number, Pool, Resist, Skill, Trigger};

use super::{train, try_skill};
use crate::effects::{Wound, WoundKind, points, times};
use crate::rules::Mechanics;
use crate::state::Timer;
use crate::status::{ActiveStatus, MEDITATION, POISON, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Ending, Millis, MobileId};

pub(crate) struct Classic;

impl Mechanics for Classic {
    fn scale_damage(
        &self,
        step: &mut Step<'_>,
        damage: &Damage,
        roll: Number,
        at_most: Option<Number>,
        frame: &Frame,
    ) -> Done<i32> {
        let rules = step.book.uo(frame.spell);
        // Effects that a host applies with no spell have no circle, so they are not scaled.
        let scaled = match frame.spell {
            Some(_) => times(roll, step.eval(&rules.damage_scalar, frame)?)?,
            None => return points(Some(roll.min(at_most.unwrap_or(roll)))),
        };
        let mut size = scaled.min(at_most.unwrap_or(scaled));
        if step.resists(&Resist::default(), frame)? {
            size = times(size, damage.resisted_share.unwrap_or(rules.resisted_share))?;
        }
        Ok(points(Some(size))?.max(1))
    }

    fn land_damage(&self, _step: &mut Step<'_>, wound: &Wound) -> Done<i32> {
        Ok(wound.amount)
    }

    fn resists(&self, step: &mut Step<'_>, resist: &Resist, frame: &Frame) -> Done<bool> {
        let (book, mobile) = (step.book, frame.target);
        if let Some(window) = resist.window {
            return Ok(try_skill(step, mobile, Skill::ResistingSpells, window));
        }
        let spell = frame.spell.and_then(|spell| book.spell(spell));
        if resist.chance.is_none() && spell.is_some_and(|spell| !spell.resistable) {
            return Ok(false);
        }
        let rules = book.uo(frame.spell);
        let chance = step.eval(resist.chance.as_ref().unwrap_or(&rules.resist_chance), frame)?;
        let skill = step.skill(mobile, Skill::ResistingSpells);
        if skill < step.eval(&rules.resist_gain_below, frame)? {
            train(step, mobile, Skill::ResistingSpells, rules);
        }
        Ok(step.state.dice.percent(chance))
    }

    /// Only a stronger poison replaces one that the target already has.
    fn poison(&self, step: &mut Step<'_>, level: i32, frame: &Frame) -> Done {
        let (rules, target) = (&step.book.uo(frame.spell).poison, frame.target);
        let strongest = i32::try_from(rules.levels.len()).unwrap_or(i32::MAX) - 1;
        let level =
            step.react(target, Trigger::Poisoned, level, Some(frame.caster))?.min(strongest);
        let present = step.state.status(target, POISON).and_then(|(_, poison)| poison.value);
        if level < 0
            || present.is_some_and(|present| present >= level.into())
            || !step.is_alive(target)
        {
            return Ok(());
        }
        step.end_named(target, POISON, Ending::Replaced);
        let status =
            step.begin_status(target, ActiveStatus::new(POISON, frame).with_value(level), None);
        let first = Timer::PoisonTick { status, tick: 1, last: None };
        step.schedule_within(Some(status), rules.first_tick.millis(), first);
        Ok(())
    }

    fn poison_tick(
        &self,
        step: &mut Step<'_>,
        status: StatusId,
        tick: u16,
        last: Option<i32>,
    ) -> Done {
        let Some(poison) = step.state.statuses.get(&status) else { return Ok(()) };
        let (victim, spell, caster) = (status.bearer, poison.spell, poison.caster);
        let rules = &step.book.uo(spell).poison;
        let level =
            poison.value.and_then(|level| rules.levels.get(usize::try_from(level.floor()).ok()?));
        let hits = step.view(victim).map(|view| view.hits.now);
        let (Some(level), Some(hits), true) = (level, hits, tick <= rules.ticks && tick < u16::MAX)
        else {
            step.end_status(status, Ending::Expired);
            return Ok(());
        };
        let amount = match last {
            Some(last) if step.state.dice.chance(rules.repeat_chance) => last,
            _ => points(level.share.checked_mul(hits.into()))?
                .saturating_add(1)
                .max(level.least)
                .min(level.most),
        };
        let next = Timer::PoisonTick { status, tick: tick + 1, last: Some(amount) };
        step.schedule_within(Some(status), level.every.millis(), next);
        let source = Some(caster).filter(|&caster| caster != victim);
        let (element, kind) = (Some(Element::Poison), WoundKind::Poison);
        step.wound(Wound { victim, amount, source, spell, element, kind }).map(drop)
    }

    fn regeneration_interval(
        &self,
        step: &mut Step<'_>,
        mobile: MobileId,
        pool: Pool,
    ) -> Done<Millis> {
        let (rules, frame) = (&step.book.uo(None).regeneration, Frame::between(mobile, mobile));
        let gap = match pool {
            Pool::Hits => step.millis(&rules.hits, &frame)?,
            Pool::Stamina => step.millis(&rules.stamina, &frame)?,
            Pool::Mana => {
                let (focus, trance) =
                    (step.eval(&rules.focus, &frame)?, step.state.has(mobile, MEDITATION));
                step.millis(&rules.mana, &frame.with("focus", focus).with("trance", trance))?
            }
        };
        Ok(gap)
    }
}
