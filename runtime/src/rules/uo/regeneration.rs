//! Hits, mana and stamina coming back, and the trance that speeds mana. A full gauge has no timer,
//! so the idle cost nothing.

use spellwright_schema::{Number, Pool, Skill, UoRules};

use super::{Timer, try_skill};
use crate::state;
use crate::status::{ActiveStatus, MEDITATION};
use crate::step::{Done, Frame, Step, ensure};
use crate::{Ending, Event, Millis, MobileId, Refusal};

const POOLS: [Pool; 3] = [Pool::Hits, Pool::Mana, Pool::Stamina];

pub(crate) fn regenerate(step: &mut Step<'_>, mobile: MobileId, on: bool) -> Done {
    step.mobile(mobile)?;
    if !on {
        stop(step, mobile);
        return Ok(());
    }
    step.state.uo.regenerating.or_default(mobile);
    fire(step, mobile, None)
}

pub(super) fn stop(step: &mut Step<'_>, mobile: MobileId) {
    let timers = step.state.uo.regenerating.remove(&mobile);
    timers.into_iter().flatten().for_each(|timer| step.unschedule(timer));
}

/// A gauge may no longer be full. It is looked at once the host has made this step's changes.
#[inline]
pub(super) fn resume(step: &mut Step<'_>, mobile: MobileId, pool: Pool) {
    if step.state.uo.regenerating.get(&mobile).is_some_and(|timers| timers[pool as usize].is_none())
    {
        step.schedule(0, state::Timer::Uo(mobile, Timer::Regenerate { pool: None }));
    }
}

pub(super) fn fire(step: &mut Step<'_>, mobile: MobileId, due: Option<Pool>) -> Done {
    let Some(mut timers) = step.state.uo.regenerating.get(&mobile).copied() else { return Ok(()) };
    if step.view(mobile).is_none() {
        stop(step, mobile);
        return Ok(());
    }
    for pool in POOLS {
        if due == Some(pool) {
            timers[pool as usize] = None;
            let gain = match pool {
                Pool::Mana => {
                    let frame = trance_frame(step, mobile);
                    step.whole(&step.book.uo(None).regeneration.mana_gain, &frame)?
                }
                Pool::Hits | Pool::Stamina => 1,
            };
            if gain > 0 && lacks(step, mobile, pool) {
                step.add_to(mobile, pool, gain);
                step.emit(Event::Regenerated { mobile, pool });
            }
        }
        if !lacks(step, mobile, pool) {
            if pool == Pool::Mana {
                step.end_named(mobile, MEDITATION, Ending::Expired);
            }
        } else if timers[pool as usize].is_none() {
            let (gap, next) = (
                step.mechanics(None).regeneration_interval(step, mobile, pool)?.max(1),
                Timer::Regenerate { pool: Some(pool) },
            );
            timers[pool as usize] = Some(step.schedule(gap, state::Timer::Uo(mobile, next)));
        }
    }
    step.state.uo.regenerating.insert(mobile, timers);
    Ok(())
}

fn lacks(step: &mut Step<'_>, mobile: MobileId, pool: Pool) -> bool {
    step.view(mobile).is_some_and(|view| !view.dead && view.gauge(pool).now < view.gauge(pool).max)
}

fn trance_frame(step: &Step<'_>, mobile: MobileId) -> Frame {
    Frame::between(mobile, mobile).with("trance", step.state.has(mobile, MEDITATION))
}

/// The time until mana next comes back.
pub(super) fn mana_interval(step: &mut Step<'_>, mobile: MobileId) -> Done<Millis> {
    let (all, frame) = (step.book.uo(None), trance_frame(step, mobile));
    let rules = &all.regeneration;
    let focus = step.eval(&rules.focus, &frame)?;
    let bonus = step.number_attribute(mobile, "mana_regeneration").unwrap_or_default();
    let armor = if rules.armor_slows_mana { hindering_armor(step, mobile, all) } else { 0 };
    let frame = frame
        .with("focus", focus)
        .with("timer", rules.mana_timer)
        .with("bonus", bonus.min(rules.mana_bonus_cap))
        .with("armor", armor);
    step.millis(&rules.mana, &frame)
}

/// A monster's own armor. For a human it is 1, its shield, and a share of each piece that it wears.
fn hindering_armor(step: &mut Step<'_>, mobile: MobileId, rules: &UoRules) -> i64 {
    let defenses = step.world.defenses(mobile);
    if !step.view(mobile).is_some_and(|view| view.player || view.human) {
        return defenses.natural_armor.into();
    }
    let worn = rules.hit_locations.iter().try_fold(Number::ZERO, |sum, location| {
        let rating = Number::from(defenses.hindering_armor[location.part as usize]);
        sum.checked_add(rating.checked_div(location.armor_divisor)?)
    });
    worn.map_or(0, Number::floor).saturating_add(1 + i64::from(defenses.shield))
}

pub(crate) fn meditate(step: &mut Step<'_>, mobile: MobileId) -> Done {
    let (view, rules) = (step.actor(mobile)?, &step.book.uo(None).regeneration);
    let next = step.state.uo.next_meditation.get(&mobile);
    ensure(next.is_none_or(|&next| next <= step.now()), Refusal::TooSoon)?;
    if !view.staff {
        step.reveal(mobile);
    }
    let least_hits = rules.meditation_hits.checked_mul(view.hits.max.into());
    ensure(view.mana.now < view.mana.max, Refusal::ManaFull)?;
    ensure(least_hits.is_some_and(|least| Number::from(view.hits.now) >= least), Refusal::TooWeak)?;
    ensure(!view.armored, Refusal::Armored)?;
    ensure(!view.hands_full, Refusal::HandsFull)?;
    let next = step.now().saturating_add(rules.meditation_delay.millis());
    step.state.uo.next_meditation.insert(mobile, next);
    ensure(
        try_skill(step, None, mobile, Skill::Meditation, rules.meditation_window),
        Refusal::Unfocused,
    )?;
    if !step.state.has(mobile, MEDITATION) {
        step.begin_status(
            mobile,
            ActiveStatus::new(MEDITATION, &Frame::between(mobile, mobile)),
            None,
        );
        let slower = step.state.uo.regenerating.or_default(mobile)[Pool::Mana as usize].take();
        step.unschedule(slower);
    }
    regenerate(step, mobile, true)
}
