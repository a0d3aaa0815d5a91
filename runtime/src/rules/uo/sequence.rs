//! A cast, from the words of power to its effects. The order is part of the rules.

use spellwright_schema::{Number, Pool, Skill, TargetKind, Trigger, UoRules};

use super::{Casting, Timer, regeneration, train, try_skill};
use crate::effects::WoundKind;
use crate::rulebook::PreparedSpell;
use crate::rules::{self, RuleSet};
use crate::state::{self, State};
use crate::status::PARALYSIS;
use crate::step::{Done, Frame, Step, ensure};
use crate::{Cast, Event, MobileId, MobileView, Outcome, Refusal, Source, SpellId, Target};

pub(crate) struct Uo;

impl RuleSet for Uo {
    fn begin(&self, step: &mut Step<'_>, cast: Cast, prepared: &PreparedSpell) -> Done {
        let (caster, spell, rules) = (cast.caster, &prepared.spell, step.book.uo(Some(cast.spell)));
        let view = step.mobile(caster)?;
        if let Some(target) = cast.target.filter(|&target| target != Target::None) {
            step.position_of(target)?;
        }
        match cast.source {
            Source::Scroll(item) => {
                ensure(prepared.is_on(&rules::carried(step, caster, item)?), Refusal::WrongScroll)?
            }
            _ => ensure(!view.player || knows(step, caster, prepared, rules), Refusal::NotInBook)?,
        }
        ensure(!view.dead, Refusal::Dead)?;
        ensure(!view.jailed || view.staff, Refusal::Jailed)?;
        let is_aiming = step.state.uo.casts.get(&caster).is_some_and(|it| it.delay.is_none());
        ensure(!is_aiming, Refusal::Targeting)?;
        ensure(rules::casting(step.state, caster).is_none(), Refusal::AlreadyCasting)?;
        ensure(spell.is_enabled(), Refusal::Disabled)?;
        ensure(prepared.has_effect(), Refusal::NoEffect)?;
        ensure(!is_frozen(step, caster, &view), Refusal::Frozen)?;
        let recovers = step.state.uo.recovers_at(caster).filter(|_| view.player);
        ensure(recovers.is_none_or(|at| at <= step.now()), Refusal::Recovering)?;
        costs(step, caster, prepared, rules)?;
        step.reveal_and_end_meditation(caster);
        let delay_ms = rules.cast_delay(spell).millis();
        let words = spell.mantra.as_deref().filter(|_| view.player).map(Into::into);
        let gesture = view.human && !view.mounted;
        step.emit(Event::CastBegan { caster, spell: spell.key.clone(), delay_ms, words, gesture });
        let delay = Some(step.schedule(delay_ms, state::Timer::Uo(caster, Timer::DelayEnds)));
        step.state.uo.casts.insert(caster, Casting { cast, began: step.state.now, delay }.into());
        Ok(())
    }

    fn casting(&self, state: &State, mobile: MobileId) -> Option<SpellId> {
        state.uo.casts.get(&mobile).map(|casting| casting.cast.spell)
    }

    fn abandon(&self, step: &mut Step<'_>, caster: MobileId) {
        let delay = step.state.uo.casts.remove(&caster).and_then(|casting| casting.delay);
        step.unschedule(delay);
    }

    fn disturb(&self, step: &mut Step<'_>, caster: MobileId, _wound: Option<WoundKind>) -> Done {
        let Some(&Casting { ref cast, began, delay: Some(delay) }) =
            step.state.uo.casts.get(&caster).map(|it| &**it)
        else {
            return Ok(());
        };
        let (spell, rules) = (cast.spell, step.book.uo(Some(cast.spell)));
        let circle = step.book.spell(spell).and_then(|spell| spell.circle);
        if circle.is_some_and(|circle| circle < rules.disturbed_from_circle)
            || !step.mobile(caster)?.player
        {
            return Ok(());
        }
        let [done, whole] = [step.now(), delay.at].map(|at| at.saturating_sub(began) as i64);
        let progress = Number::ratio(done, whole).unwrap_or(Number::ONE);
        let frame = Frame { spell: Some(spell), ..Frame::between(caster, caster) }
            .with("progress", progress);
        let recovers = step.millis(&rules.disturb_recovery, &frame)?.saturating_add(step.now());
        self.abandon(step, caster);
        step.state.uo.ready.insert(caster, recovers);
        step.end_cast(caster, spell, Target::None, Outcome::Disturbed);
        Ok(())
    }

    #[inline]
    fn on_pool_lowered(&self, step: &mut Step<'_>, mobile: MobileId, pool: Pool) {
        regeneration::resume(step, mobile, pool);
    }

    fn on_removed(&self, step: &mut Step<'_>, mobile: MobileId) {
        step.state.uo.ready.remove(&mobile);
        step.state.uo.next_meditation.remove(&mobile);
        regeneration::stop(step, mobile);
    }

    fn needs_effects(&self) -> bool {
        true
    }

    fn aim(&self, step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Frame> {
        let target = pick(step, cast, prepared)?;
        let frame = step.frame(Some(cast.spell), cast.caster, target)?;
        step.check_spell(&frame).map(|()| frame)
    }
}

/// Whether a mobile carries a book with a spell. One that fits no book needs none.
pub(super) fn knows(
    step: &Step<'_>,
    mobile: MobileId,
    prepared: &PreparedSpell,
    rules: &UoRules,
) -> bool {
    rules
        .book_slot(&prepared.spell)
        .is_none_or(|(book, bit)| step.world.spells_known(mobile, book) & bit != 0)
}

pub(super) fn is_frozen(step: &Step<'_>, mobile: MobileId, view: &MobileView) -> bool {
    view.frozen || step.state.has(mobile, PARALYSIS)
}

pub(super) fn mana_cost(
    step: &mut Step<'_>,
    caster: MobileId,
    prepared: &PreparedSpell,
    rules: &UoRules,
) -> Done<i32> {
    step.react(caster, Trigger::ManaCost, rules.mana(&prepared.spell), None)
}

/// What a cast takes from each gauge. A caster that lacks it is refused.
fn costs(
    step: &mut Step<'_>,
    caster: MobileId,
    prepared: &PreparedSpell,
    rules: &UoRules,
) -> Done<[(Pool, i32); 3]> {
    let mana = mana_cost(step, caster, prepared, rules)?;
    let (stamina, hits) = (prepared.spell.stamina.unwrap_or(0), prepared.spell.health.unwrap_or(0));
    let view = step.view(caster).ok_or(Refusal::Gone)?;
    ensure(view.mana.now >= mana, Refusal::NoMana)?;
    ensure(view.stamina.now >= stamina, Refusal::NoStamina)?;
    ensure(hits <= 0 || view.hits.now > hits, Refusal::NoHits)?;
    Ok([(Pool::Mana, mana), (Pool::Stamina, stamina), (Pool::Hits, hits)])
}

pub(super) fn end_delay(step: &mut Step<'_>, caster: MobileId) -> Done {
    let Some(casting) = step.state.uo.casts.remove(&caster) else { return Ok(()) };
    let cast = &casting.cast;
    let Some(prepared) = step.book.prepared(cast.spell) else { return Ok(()) };
    if step.view(caster).is_some_and(|view| view.player) {
        let recovery =
            prepared.spell.recovery_delay.unwrap_or(step.book.uo(Some(cast.spell)).recovery_delay);
        step.state.uo.ready.insert(caster, step.state.now.saturating_add(recovery.millis()));
    }
    let is_aimed = cast.target.is_some_and(|target| target != Target::None);
    if is_aimed || prepared.spell.target.unwrap_or_default() == TargetKind::None {
        return step.stage(caster, cast.spell, |step| execute(step, cast, prepared));
    }
    step.emit(Event::TargetWanted { caster, spell: prepared.spell.key.clone() });
    step.state.uo.casts.insert(caster, Casting { delay: None, ..Casting::clone(&casting) }.into());
    Ok(())
}

/// The caster picks the target that its cursor waits for.
pub(crate) fn aim(step: &mut Step<'_>, caster: MobileId, target: Target) -> Done {
    let waiting = step.state.uo.casts.get(&caster).filter(|casting| casting.delay.is_none());
    let cast = waiting.ok_or(Refusal::NotCasting)?.cast.clone().at(target);
    let prepared = step.book.prepared(cast.spell).ok_or(Refusal::UnknownSpell)?;
    step.state.uo.casts.remove(&caster);
    step.stage(caster, cast.spell, |step| execute(step, &cast, prepared))
}

/// What a cast is aimed at, if that is of the right kind, in range and in sight.
fn pick(step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Target> {
    let given = cast.target.unwrap_or_default();
    let target = match (prepared.spell.target.unwrap_or_default(), given) {
        (TargetKind::None, _) => return Ok(Target::None),
        (TargetKind::Mobile, Target::Mobile(mobile)) if mobile == cast.caster => return Ok(given),
        (TargetKind::Mobile, Target::Mobile(_)) | (TargetKind::Item, Target::Item(_)) => given,
        (TargetKind::Location, _) => Target::Location(step.position_of(given)?),
        _ => return Err(Refusal::WrongTarget.into()),
    };
    let (from, to) = (step.position_of(cast.caster.into())?, step.position_of(target)?);
    ensure(from.distance(to) <= step.book.uo(Some(cast.spell)).range.into(), Refusal::TooFar)?;
    let hides =
        matches!(target, Target::Mobile(it) if step.view(it).is_some_and(|view| view.hidden));
    ensure(
        !(hides && prepared.spell.harmful) && step.world.in_sight(from, to),
        Refusal::OutOfSight,
    )?;
    Ok(target)
}

fn execute(step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done {
    let (caster, spell, rules) = (cast.caster, &prepared.spell, step.book.uo(Some(cast.spell)));
    let view = step.actor(caster)?;
    ensure(!is_frozen(step, caster, &view), Refusal::Frozen)?;
    let target = pick(step, cast, prepared)?;
    let scroll = match cast.source {
        Source::Scroll(item) => match rules::carried(step, caster, item) {
            Ok(scroll) => Some((item, scroll)),
            Err(_) => return fizzle(step, cast, target),
        },
        _ => None,
    };
    let mut frame = step.frame(Some(cast.spell), caster, target)?;
    frame.from_scroll = scroll.is_some();
    step.check_spell(&frame)?;
    if !step.resolve_choice(cast, &mut frame)? {
        // The pick casts the spell again, at once.
        step.state.uo.ready.remove(&caster);
        return Ok(());
    }
    if view.player && scroll.is_none() {
        ensure(has_reagents(step, caster, prepared), Refusal::NoReagents)?;
        prepared
            .reagents
            .iter()
            .for_each(|(supply, amount)| rules::take(step, caster, supply, *amount));
    }
    let costs = costs(step, caster, prepared, rules)?;
    train(step, caster, spell.scale_skill.unwrap_or(Skill::EvaluatingIntelligence), rules);
    let window =
        if scroll.is_some() { rules.scroll_window(spell) } else { rules.skill_window(spell) };
    let skill = spell.cast_skill.unwrap_or(Skill::Magery);
    let is_skilled = spell.required_skill.is_none_or(|least| step.skill(caster, skill) >= least);
    if !is_skilled || window.is_some_and(|window| !try_skill(step, caster, skill, window)) {
        return fizzle(step, cast, target);
    }
    for &(pool, amount) in &costs {
        step.pay(caster, pool, amount);
    }
    if let Some((item, scroll)) = scroll {
        rules::use_up(step, caster, item, scroll);
    }
    step.end_cast(caster, cast.spell, target, Outcome::Success);
    step.run_spell(&mut frame)
}

fn fizzle(step: &mut Step<'_>, cast: &Cast, target: Target) -> Done {
    step.end_cast(cast.caster, cast.spell, target, Outcome::Fizzle);
    Ok(())
}

pub(super) fn has_reagents(step: &Step<'_>, mobile: MobileId, prepared: &PreparedSpell) -> bool {
    prepared.reagents.iter().all(|(supply, amount)| step.world.carried(mobile, supply) >= *amount)
}
