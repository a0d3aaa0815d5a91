//! A cast, from the words of power to its effects. The order is part of the rules.

use compact_str::CompactString;
use spellwright_schema::{
    Action, CastTerms, Hands, Number, Payment, Pool, Skill, Spell, TargetKind, Trigger, UoRules,
};

use super::{ActiveCast, Timer, regeneration, train, try_skill};
use crate::effects::WoundKind;
use crate::rulebook::PreparedSpell;
use crate::rules::{self, RuleSet};
use crate::state::{self, State};
use crate::status::PARALYSIS;
use crate::step::{Done, Frame, Step, ensure};
use crate::{
    Cast, Change, Event, ItemId, MobileId, MobileView, Outcome, Refusal, Source, SpellId, Target,
};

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
            Source::Object(item) => drop(rules::carried(step, caster, item)?),
            Source::Book | Source::Free => {
                ensure(!view.player || knows(step, caster, prepared), Refusal::NotInBook)?
            }
        }
        ensure(!view.dead, Refusal::Dead)?;
        ensure(!view.jailed || view.staff, Refusal::Jailed)?;
        ensure(!step.state.uo.is_aiming(caster), Refusal::Targeting)?;
        ensure(rules::casting(step.state, caster).is_none(), Refusal::AlreadyCasting)?;
        may_cast(step, caster, prepared)?;
        let recovers = step.state.uo.recovers_at(caster).filter(|_| view.player);
        ensure(recovers.is_none_or(|at| at <= step.now()), Refusal::Recovering)?;
        let terms = terms(rules, spell, cast.source, &view);
        let is_holding = view.player && (view.armed || view.hands_full) && !view.channeling;
        ensure(!is_holding || rules.hands != Hands::Free, Refusal::HandsFull)?;
        costs(step, caster, prepared, terms)?;
        if is_holding && rules.hands == Hands::Emptied {
            step.change(Change::EmptyHands { mobile: caster });
        }
        // A cast that only asks for a choice is made again with it, and needs the item then.
        let only_asks = cast.choice.is_none() && prepared.has_options;
        if let Some(item) = item_of(cast.source).filter(|_| terms.spends_item_first && !only_asks) {
            let held = rules::carried(step, caster, item)?;
            rules::use_up(step, caster, item, held);
        }
        step.reveal_and_end_meditation(caster);
        let delay_ms = if terms.delayed { prepared.uo_figures.cast_delay } else { 0 };
        let words = if view.player { mantra(step, &cast, spell, rules)? } else { None };
        let gesture = view.human && !view.mounted;
        step.emit(Event::CastBegan { caster, spell: spell.key.clone(), delay_ms, words, gesture });
        let delay = Some(step.schedule(delay_ms, state::Timer::Uo(caster, Timer::DelayEnds)));
        let active = ActiveCast { cast, began: step.state.now, delay, walks: !terms.freezes };
        step.state.uo.casts.insert(caster, active.into());
        Ok(())
    }

    fn casting(&self, state: &State, mobile: MobileId) -> Option<SpellId> {
        state.uo.casts.get(&mobile).map(|casting| casting.cast.spell)
    }

    fn casters(&self, state: &State) -> Vec<MobileId> {
        state.uo.casts.keys().copied().collect()
    }

    fn abandon(&self, step: &mut Step<'_>, caster: MobileId) {
        let delay = step.state.uo.casts.remove(&caster).and_then(|casting| casting.delay);
        step.unschedule(delay);
    }

    fn disturb(&self, step: &mut Step<'_>, caster: MobileId, wound: Option<WoundKind>) -> Done {
        let Some(&ActiveCast { ref cast, began, delay: Some(delay), .. }) =
            step.state.uo.casts.get(&caster).map(|it| &**it)
        else {
            return Ok(());
        };
        let (spell, source, rules) = (cast.spell, cast.source, step.book.uo(Some(cast.spell)));
        let (Some(record), view) = (step.book.spell(spell), step.mobile(caster)?) else {
            return Ok(());
        };
        if record.circle.is_some_and(|circle| circle < rules.disturbed_from_circle)
            || !view.player && wound.is_some()
            || !terms(rules, record, source, &view).interruptible
            || rules.only_blows_disturb && wound != Some(WoundKind::Blow)
        {
            return Ok(());
        }
        let [done, whole] = [step.now(), delay.at].map(|at| at.saturating_sub(began) as i64);
        let progress = Number::ratio(done, whole).unwrap_or(Number::ONE);
        let frame = Frame::of_spell(Some(spell), caster, caster).with("progress", progress);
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

    fn is_wand(&self, step: &Step<'_>, prepared: &PreparedSpell, item: ItemId) -> bool {
        prepared.uo().is_some_and(|rules| rules.casting_of(&prepared.spell).wand.is_some())
            && step.world.item(item).is_some_and(|view| step.book.object_spell(&view).is_none())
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

/// What must hold when a cast begins, and still when it takes effect.
#[inline(never)]
fn may_cast(step: &mut Step<'_>, caster: MobileId, prepared: &PreparedSpell) -> Done {
    let view = step.mobile(caster)?;
    ensure(prepared.spell.is_enabled(), Refusal::Disabled)?;
    ensure(prepared.has_effect(), Refusal::NoEffect)?;
    ensure(!is_frozen(step, caster, &view), Refusal::Frozen)?;
    ensure(!prepared.spell.harmful || !step.world.tile(view.position).no_harm, Refusal::InTown)
}

#[inline(always)]
fn terms<'r>(
    rules: &'r UoRules,
    spell: &Spell,
    source: Source,
    caster: &MobileView,
) -> &'r CastTerms {
    let casting = rules.casting_of(spell);
    match (source, &casting.wand) {
        (Source::Scroll(_), _) => &casting.scroll,
        (Source::Object(_), Some(wand)) => wand,
        _ if caster.player => &casting.book,
        _ => &casting.creature,
    }
}

/// The scroll or wand that a cast comes from.
fn item_of(source: Source) -> Option<ItemId> {
    match source {
        Source::Scroll(item) | Source::Object(item) => Some(item),
        Source::Book | Source::Free => None,
    }
}

fn mantra(
    step: &mut Step<'_>,
    cast: &Cast,
    spell: &Spell,
    rules: &UoRules,
) -> Done<Option<CompactString>> {
    let Some(mantra) = spell.mantra.as_deref() else { return Ok(None) };
    if let Some(prefix) = &rules.field_prefix
        && spell.effects.iter().any(|effect| matches!(effect.action, Action::Field(_)))
        && step.holds(
            Some(&prefix.when),
            &Frame::of_spell(Some(cast.spell), cast.caster, cast.caster),
        )?
    {
        return Ok(Some(CompactString::from(&prefix.words) + mantra));
    }
    Ok(Some(mantra.into()))
}

/// A mobile has lifted or equipped an item.
pub(crate) fn handled_item(step: &mut Step<'_>, mobile: MobileId) -> Done {
    match Uo.casting(step.state, mobile) {
        Some(spell) if step.book.uo(Some(spell)).items_interrupt => Uo.cancel(step, mobile, spell),
        _ => Ok(()),
    }
}

/// Whether a mobile carries a book with a spell. One that fits no book needs none.
pub(super) fn knows(step: &Step<'_>, mobile: MobileId, prepared: &PreparedSpell) -> bool {
    (prepared.uo_figures.book_slot)
        .is_none_or(|(book, bit)| step.world.spells_known(mobile, book) & bit != 0)
}

#[inline]
pub(super) fn is_frozen(step: &Step<'_>, mobile: MobileId, view: &MobileView) -> bool {
    view.frozen || step.state.has(mobile, PARALYSIS)
}

pub(super) fn mana_cost(
    step: &mut Step<'_>,
    caster: MobileId,
    prepared: &PreparedSpell,
) -> Done<i32> {
    step.react(caster, Trigger::ManaCost, prepared.uo_figures.mana, None)
}

/// What a cast takes from each gauge. A caster that lacks it, or a declared pool's cost, is refused.
#[inline(never)]
fn costs(
    step: &mut Step<'_>,
    caster: MobileId,
    prepared: &PreparedSpell,
    terms: &CastTerms,
) -> Done<[(Pool, i32); 3]> {
    if terms.pays_mana == Payment::Never {
        return Ok([(Pool::Mana, 0); 3]);
    }
    let mana = mana_cost(step, caster, prepared)?;
    let (stamina, hits) = (prepared.spell.stamina.unwrap_or(0), prepared.spell.health.unwrap_or(0));
    let view = step.view(caster).ok_or(Refusal::Gone)?;
    ensure(view.mana.now >= mana, Refusal::NoMana)?;
    ensure(view.stamina.now >= stamina, Refusal::NoStamina)?;
    ensure(hits <= 0 || view.hits.now > hits, Refusal::NoHits)?;
    step.afford(caster, &prepared.costs)?;
    Ok([(Pool::Mana, mana), (Pool::Stamina, stamina), (Pool::Hits, hits)])
}

pub(super) fn end_delay(step: &mut Step<'_>, caster: MobileId) -> Done {
    let Some(casting) = step.state.uo.casts.remove(&caster) else { return Ok(()) };
    let cast = &casting.cast;
    let Some(prepared) = step.book.prepared(cast.spell) else { return Ok(()) };
    if step.view(caster).is_some_and(|view| view.player) {
        let recovers = step.now().saturating_add(prepared.uo_figures.recovery);
        step.state.uo.ready.insert(caster, recovers);
    }
    let is_aimed = cast.target.is_some_and(|target| target != Target::None);
    if is_aimed || prepared.spell.target.unwrap_or_default() == TargetKind::None {
        return step.stage(caster, cast.spell, |step| execute(step, cast, prepared));
    }
    step.emit(Event::TargetWanted { caster, spell: prepared.spell.key.clone() });
    step.state
        .uo
        .casts
        .insert(caster, ActiveCast { delay: None, ..ActiveCast::clone(&casting) }.into());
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

fn has_area(spell: &Spell) -> bool {
    spell.effects.iter().any(|effect| matches!(effect.action, Action::Area(_)))
}

/// What a cast is aimed at, if that is of the right kind, in range and in sight.
fn pick(step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Target> {
    let given = cast.target.unwrap_or_default();
    let target = match (prepared.spell.target.unwrap_or_default(), given) {
        // A creature that picks from a table centres even such a spell on its prey.
        (TargetKind::None, Target::Mobile(_))
            if step.book.uo(Some(cast.spell)).creatures.table.is_some()
                && prepared.spell.harmful
                && has_area(&prepared.spell)
                && !step.mobile(cast.caster)?.player =>
        {
            given
        }
        (TargetKind::None, _) => return Ok(Target::None),
        (TargetKind::Mobile, Target::Mobile(mobile)) if mobile == cast.caster => return Ok(given),
        (TargetKind::Mobile, Target::Mobile(_)) | (TargetKind::Item, Target::Item(_)) => given,
        (TargetKind::Location, _) => {
            step.check_carrier(cast.caster, given)?;
            Target::Location(step.position_of(given)?)
        }
        _ => return Err(Refusal::WrongTarget.into()),
    };
    let (from, to) = (step.position_of(cast.caster.into())?, step.position_of(target)?);
    ensure(from.distance(to) <= prepared.uo_figures.range.into(), Refusal::TooFar)?;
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
    ensure(!view.jailed || view.staff, Refusal::Jailed)?;
    may_cast(step, caster, prepared)?;
    // A wand or a potion may have started the cooldown since the cast began.
    rules::cooldown::check(step.state, caster, cast.spell, prepared)?;
    let target = pick(step, cast, prepared)?;
    let terms = terms(rules, spell, cast.source, &view);
    let unspent = match item_of(cast.source).filter(|_| !terms.spends_item_first) {
        Some(item) => match rules::carried(step, caster, item) {
            Ok(held) => Some((item, held)),
            Err(_) => return fizzle(step, cast, target),
        },
        None => None,
    };
    let mut frame = step.frame(Some(cast.spell), caster, target)?;
    frame.from_scroll = matches!(cast.source, Source::Scroll(_));
    ensure(!spell.harmful || !step.world.tile(frame.place).no_harm, Refusal::InTown)?;
    step.check_spell(&frame)?;
    if !step.resolve_choice(cast, &mut frame)? {
        // The pick casts the spell again, at once.
        step.state.uo.ready.remove(&caster);
        return Ok(());
    }
    if view.player && item_of(cast.source).is_none() {
        ensure(has_reagents(step, caster, prepared), Refusal::NoReagents)?;
        for (supply, amount) in &prepared.reagents {
            rules::take(step, caster, supply, *amount);
        }
    }
    let costs = costs(step, caster, prepared, terms)?;
    let passed = passes_check(step, &frame, prepared, terms);
    if passed || terms.pays_mana == Payment::Attempt {
        for &(pool, amount) in &costs {
            step.pay(caster, pool, amount);
        }
        if terms.pays_mana != Payment::Never {
            step.pay_declared(caster, &prepared.costs);
        }
    }
    if !passed {
        return fizzle(step, cast, target);
    }
    if let Some((item, held)) = unspent {
        rules::use_up(step, caster, item, held);
    }
    step.end_cast(caster, cast.spell, target, Outcome::Success);
    step.run_spell(&mut frame)
}

/// Makes a cast's skill checks, and gives whether the spell works.
fn passes_check(
    step: &mut Step<'_>,
    frame: &Frame,
    prepared: &PreparedSpell,
    terms: &CastTerms,
) -> bool {
    let (id, caster, spell) = (frame.spell, frame.caster, &prepared.spell);
    train(step, id, caster, spell.scale_skill.unwrap_or(Skill::EvaluatingIntelligence));
    let skill = spell.cast_skill.unwrap_or(Skill::Magery);
    if !terms.fizzles {
        train(step, id, caster, skill);
        return true;
    }
    let window = match frame.from_scroll {
        true => step.book.uo(id).scroll_check(spell),
        false => prepared.uo_figures.skill_window,
    };
    spell.required_skill.is_none_or(|least| step.skill(id, caster, skill) >= least)
        && window.is_none_or(|window| try_skill(step, id, caster, skill, window))
}

#[cold]
fn fizzle(step: &mut Step<'_>, cast: &Cast, target: Target) -> Done {
    step.end_cast(cast.caster, cast.spell, target, Outcome::Fizzle);
    Ok(())
}

pub(super) fn has_reagents(step: &Step<'_>, mobile: MobileId, prepared: &PreparedSpell) -> bool {
    prepared.reagents.iter().all(|(supply, amount)| step.world.carried(mobile, supply) >= *amount)
}
