//! How a creature picks its spells in a system with a `creatures.table`: its health gives a stance,
//! a roll gives a tier, and the spells share out each cell by their `tactic.picks`.

use spellwright_schema::{Number, Purpose, SpellTable, Stance};

use super::creature::{begin, can_reach, is_busy, is_usable};
use super::sequence::mana_cost;
use crate::step::{Done, Frame, Step, Stop};
use crate::{MobileId, SpellId};

/// Gives whether the creature keeps its place, which it does only while it casts or is frozen.
pub(super) fn think(
    step: &mut Step<'_>,
    table: &SpellTable,
    creature: MobileId,
    prey: MobileId,
) -> Done<bool> {
    let (own, hunted) = (step.mobile(creature)?, step.mobile(prey)?);
    if own.dead || own.player || own.spell_circles == 0 {
        return Ok(false);
    }
    if is_busy(step, creature, &own) {
        return Ok(true);
    }
    let is_pausing = step.state.uo.recovers_at(creature).is_some_and(|ends| step.now() < ends);
    if own.mana.now <= 0 || is_pausing || !can_reach(step, &own, &hunted) {
        return Ok(false);
    }
    let (creatures, frame) = (&step.book.uo(None).creatures, Frame::between(creature, prey));
    let circles = step.whole(&creatures.highest_circle, &frame)?.min(own.spell_circles.into());
    let frame = frame.with("circles", circles);
    let chance = step.eval(&table.chance, &frame)?;
    if !step.state.dice.chance(chance) {
        return Ok(false);
    }
    // An attempt that casts nothing starts the pause too.
    let pause = step.millis(&creatures.pause, &frame)?;
    step.state.uo.ready.insert(creature, step.state.now.saturating_add(pause));
    let (stance, tier) = (stance(step, table, &frame)?, step.whole(&table.tier, &frame)?);
    let Some((spell, purpose)) = draw(step, stance, tier, &frame)? else { return Ok(false) };
    let Some(prepared) = step.book.prepared(spell) else { return Ok(false) };
    let is_castable = prepared.spell.is_enabled() && prepared.has_effect();
    if !is_castable
        || !is_usable(step, &frame, spell, purpose)
        || own.mana.now <= mana_cost(step, creature, prepared)?
    {
        return Ok(false);
    }
    begin(step, &frame, spell, purpose)
}

fn stance(step: &mut Step<'_>, table: &SpellTable, frame: &Frame) -> Done<Stance> {
    let (health, roll) = (step.eval(&table.health, frame)?, step.state.dice.between(1, 100));
    let frame = frame.on(frame.target).with("health", health).with("roll", roll);
    Ok(if step.holds(Some(&table.attacks), &frame)? {
        Stance::Attack
    } else if step.holds(Some(&table.hinders), &frame)? {
        Stance::Hinder
    } else {
        Stance::Recover
    })
}

/// One of a cell's spells, each as likely as its share.
fn draw(
    step: &mut Step<'_>,
    stance: Stance,
    tier: i32,
    frame: &Frame,
) -> Done<Option<(SpellId, Purpose)>> {
    let mut left = Number::ONE;
    for (spell, prepared) in step.book.prepared_spells() {
        let (Some(tactic), Some(_)) = (&prepared.spell.tactic, prepared.uo()) else { continue };
        let picks = tactic.picks.iter().filter(|pick| pick.stance == stance);
        for pick in picks.filter(|pick| (pick.tiers.low..=pick.tiers.high).contains(&tier)) {
            let share = step.eval_or(pick.chance.as_ref(), frame, Number::ONE);
            let share = share.map_err(|stop| stop.blaming(Some(spell), None))?.max(Number::ZERO);
            if share >= left
                || step.state.dice.chance(share.checked_div(left).ok_or_else(Stop::overflow)?)
            {
                return Ok(Some((spell, tactic.purpose)));
            }
            left = left.checked_sub(share).ok_or_else(Stop::overflow)?;
        }
    }
    Ok(None)
}
