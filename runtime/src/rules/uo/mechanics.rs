//! Damage, resistance, poison and regeneration in a `uo` system, classic or UOX3's.
//! What differs between those is in the system's data.

use spellwright_schema::{Damage, Element, Number, PoisonLevel, Pool, Resist, Skill, Trigger};

use super::{damage, regeneration, train, try_skill};
use crate::effects::{Wound, WoundKind, points, times};
use crate::rules::Mechanics;
use crate::state::Timer;
use crate::status::{ActiveStatus, POISON, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Ending, Millis, MobileId};

pub(crate) struct UoMechanics;

impl Mechanics for UoMechanics {
    fn scale_damage(
        &self,
        step: &mut Step<'_>,
        damage: &Damage,
        roll: Number,
        at_most: Option<Number>,
        frame: &Frame,
    ) -> Done<i32> {
        let rules = step.book.uo(frame.spell);
        if !rules.damage_roll.is_empty() && frame.spell.is_some() {
            let rolled = Number::from(damage::roll(step, rules, roll, frame)?);
            return points(Some(rolled.min(at_most.unwrap_or(rolled))));
        }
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

    fn land_damage(&self, step: &mut Step<'_>, wound: &Wound) -> Done<i32> {
        let rules = step.book.uo(wound.spell);
        match wound.kind == WoundKind::Spell && !rules.damage_landing.is_empty() {
            true => damage::land(step, rules, wound),
            false => Ok(wound.amount),
        }
    }

    fn resists(&self, step: &mut Step<'_>, resist: &Resist, frame: &Frame) -> Done<bool> {
        let (book, mobile) = (step.book, frame.target);
        if let Some(window) = resist.window {
            return Ok(try_skill(step, frame.spell, mobile, Skill::ResistingSpells, window));
        }
        let spell = frame.spell.and_then(|spell| book.spell(spell));
        let rules = book.uo(frame.spell);
        let is_resistable = rules.always_resistable || spell.is_none_or(|spell| spell.resistable);
        if resist.chance.is_none() && !is_resistable {
            return Ok(false);
        }
        let at_circle;
        let frame = match resist.circle {
            Some(circle) => {
                at_circle = Frame { circle: Some(circle), ..frame.on(mobile) };
                &at_circle
            }
            None => frame,
        };
        let chance = step.eval(resist.chance.as_ref().unwrap_or(&rules.resist_chance), frame)?;
        let skill = step.skill(frame.spell, mobile, Skill::ResistingSpells);
        if skill < step.eval(&rules.resist_gain_below, frame)? {
            train(step, frame.spell, mobile, Skill::ResistingSpells);
        }
        Ok(step.state.dice.percent(chance))
    }

    fn poison(&self, step: &mut Step<'_>, level: i32, frame: &Frame) -> Done {
        let (rules, target) = (&step.book.uo(frame.spell).poison, frame.target);
        let strongest = i32::try_from(rules.levels.len()).unwrap_or(i32::MAX) - 1;
        let level =
            step.react(target, Trigger::Poisoned, level, Some(frame.caster))?.min(strongest);
        let present = step.state.status(target, POISON).and_then(|(_, poison)| poison.value);
        if level < 0
            || present.is_some_and(|present| !rules.overwrites && present >= level.into())
            || !step.is_alive(target)
        {
            return Ok(());
        }
        step.end_named(target, POISON, Ending::Replaced);
        let lasts = match rules.levels.get(level.unsigned_abs() as usize) {
            Some(PoisonLevel { ticks: Some(ticks), every, .. }) => {
                let ticks = u64::from(step.whole(ticks, frame)?.max(0).unsigned_abs());
                Some(every.millis().saturating_mul(ticks).saturating_add(rules.first_tick.millis()))
            }
            _ => None,
        };
        let status =
            step.begin_status(target, ActiveStatus::new(POISON, frame).with_value(level), lasts);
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
        // A level with its own count of ticks has a time, which ends it.
        let goes_on = |level: &&PoisonLevel| {
            (level.ticks.is_some() || tick <= rules.ticks) && tick < u16::MAX
        };
        let (Some(level), Some(hits)) = (level.filter(goes_on), hits) else {
            step.end_status(status, Ending::Expired);
            return Ok(());
        };
        let amount = match (&level.damage, last) {
            (Some(damage), _) => step.whole(damage, &Frame::of_spell(spell, caster, victim))?,
            (None, Some(last)) if step.state.dice.chance(rules.repeat_chance) => last,
            _ => points(level.share.checked_mul(hits.into()))?
                .saturating_add(1)
                .max(level.least)
                .min(level.most),
        };
        let next = Timer::PoisonTick { status, tick: tick + 1, last: Some(amount) };
        step.schedule_within(Some(status), level.every.millis(), next);
        let source = Some(caster).filter(|&caster| caster != victim);
        let (element, kind) = (Some(Element::Poison), WoundKind::Poison);
        step.wound(Wound { victim, amount, source, spell, element, kind, leech: 0 }).map(drop)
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
            Pool::Mana => regeneration::mana_interval(step, mobile)?,
        };
        Ok(gap)
    }
}
