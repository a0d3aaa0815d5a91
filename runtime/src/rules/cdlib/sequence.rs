//! A cast, from its first payment to its components.

use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{CombatTiming, Components, Id, Number, Pool, TargetKind};

use super::{MudSpell, Note, Pending, Timer, access, cost, level, resistance, task};
use crate::effects::WoundKind;
use crate::rulebook::PreparedSpell;
use crate::rules::{self, RuleSet};
use crate::state::{self, State};
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, Event, MobileId, Outcome, Refusal, Source, SpellId, Supply, Target};

pub(in crate::rules) struct Cdlib;

impl RuleSet for Cdlib {
    fn begin(&self, step: &mut Step<'_>, cast: Cast, prepared: &PreparedSpell) -> Done {
        let (caster, form) = (cast.caster, MudSpell::of(prepared)?);
        let mana_left = step.actor(caster)?.mana.now;
        ensure(cast.source == Source::Book, Refusal::WrongScroll)?;
        ensure(rules::casting(step.state, caster).is_none(), Refusal::AlreadyCasting)?;
        access::may_cast(step, caster, form)?;
        let mut frame = self.aim(step, &cast, prepared)?;
        access::may_start(step, caster, form)?;
        if !step.resolve_choice(&cast, &mut frame)? {
            return Ok(());
        }
        let delay = cost::casting_time(step, &cast, &frame, form)?;
        frame.set("cast.delay", delay.to_number());
        let mana = cost::mana(step, &cast, &frame, form)?;
        ensure(mana_left >= mana, Refusal::NoMana)?;
        step.afford(caster, &prepared.costs)?;
        let delay_ms = delay.millis();
        let (spell, words) = (form.spell.key.clone(), form.spell.mantra.as_deref().map(Into::into));
        step.emit(Event::CastBegan { caster, spell, delay_ms, words, gesture: true });
        let first = (i64::from(mana) * i64::from(form.rules.failure_share().min(100)) / 100) as i32;
        step.pay(caster, Pool::Mana, first);
        let timer = step.schedule(delay_ms, state::Timer::Cdlib(caster, Timer::TimeIsUp));
        let pending = Pending {
            cast,
            owed: mana - first,
            timer,
            moves: 0,
            concentrates: !takes_a_round(form),
        };
        step.state.cdlib.casts.insert(caster, pending);
        Ok(())
    }

    fn casting(&self, state: &State, mobile: MobileId) -> Option<SpellId> {
        state.cdlib.casts.get(&mobile).map(|pending| pending.cast.spell)
    }

    /// In a MUD, each step is a move to another room.
    fn on_moved(&self, step: &mut Step<'_>, mobile: MobileId) {
        if let Some(pending) = step.state.cdlib.casts.get_mut(&mobile) {
            pending.moves = pending.moves.saturating_add(1);
        }
    }

    fn casters(&self, state: &State) -> Vec<MobileId> {
        state.cdlib.casts.keys().copied().collect()
    }

    fn abandon(&self, step: &mut Step<'_>, caster: MobileId) {
        let timer = step.state.cdlib.casts.remove(&caster).map(|pending| pending.timer);
        step.unschedule(timer);
    }

    fn disturb(&self, step: &mut Step<'_>, caster: MobileId, _wound: Option<WoundKind>) -> Done {
        let Some(prepared) = self.casting(step.state, caster).and_then(|it| step.book.prepared(it))
        else {
            return Ok(());
        };
        let breaks = step.state.dice.percent(MudSpell::of(prepared)?.rules.break_chance().into());
        if breaks { break_cast(step, caster) } else { Ok(()) }
    }

    /// A harmful spell with no target is aimed at the caster's current enemy.
    fn aim(&self, step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Frame> {
        let target = match cast.target.unwrap_or_default() {
            _ if prepared.spell.target == Some(TargetKind::None) => Target::None,
            Target::None if prepared.spell.harmful => {
                step.mobile(cast.caster)?.fighting.ok_or(Refusal::NoTarget)?.into()
            }
            given => given,
        };
        let mut frame = step.frame(Some(cast.spell), cast.caster, target)?;
        cast.options.iter().for_each(|(name, value)| frame.set(format!("cast.{name}"), *value));
        step.check_spell(&frame).map(|()| frame)
    }

    fn land(&self, step: &mut Step<'_>, frame: &mut Frame) -> Done {
        let Some(prepared) = frame.spell.and_then(|spell| step.book.prepared(spell)) else {
            return Ok(());
        };
        let form = MudSpell::of(prepared)?;
        if form.spell.harmful && frame.target != frame.caster {
            frame.resistance = resistance::against_spell(step, frame.target, form)?;
        }
        let result = frame.local("result").unwrap_or(Number::ZERO);
        let mut values = IndexMap::from([
            ("result".to_owned(), result),
            ("resistance".into(), frame.resistance.into()),
        ]);
        if let Some(penmod) = &form.own.penmod {
            let (pen, skill) = (step.whole(&penmod.pen, frame)?, step.whole(&penmod.skill, frame)?);
            values.insert(
                "penmod".into(),
                form.rules.formulas.penmod(pen, skill).ok_or_else(Stop::overflow)?.into(),
            );
        }
        values.iter().for_each(|(name, value)| frame.set(name.as_str(), *value));
        step.run_spell(frame)?;
        if !prepared.has_effect() {
            step.hand_to_host(&form.spell.key, values, frame);
        }
        Ok(())
    }
}

fn takes_a_round(form: MudSpell<'_>) -> bool {
    form.spell.harmful && form.own.timing.unwrap_or(form.rules.combat_timing) == CombatTiming::Round
}

pub(super) fn break_cast(step: &mut Step<'_>, caster: MobileId) -> Done {
    let spell = Cdlib.casting(step.state, caster).ok_or(Refusal::NotCasting)?;
    Cdlib.abandon(step, caster);
    step.end_cast(caster, spell, Target::None, Outcome::Disturbed);
    Ok(())
}

pub(super) fn resume(step: &mut Step<'_>, caster: MobileId, timer: Timer) -> Done {
    let Some(pending) = step.state.cdlib.casts.remove(&caster) else { return Ok(()) };
    let Some(prepared) = step.book.prepared(pending.cast.spell) else { return Ok(()) };
    let form = MudSpell::of(prepared)?;
    if !matches!(timer, Timer::TimeIsUp) || !takes_a_round(form) {
        if takes_a_round(form) {
            step.state.cdlib.rounds.insert(caster, step.state.now);
        }
        return step
            .stage(caster, pending.cast.spell, |step| finish(step, &pending, prepared, form));
    }
    // Rounds fall on the multiples of their length, and none at time 0.
    let at_round_ms = step.now().max(1).next_multiple_of(form.rules.round().millis().max(1));
    let timer =
        step.schedule(at_round_ms - step.now(), state::Timer::Cdlib(caster, Timer::RoundComes));
    step.emit(Event::Cdlib(Note::Readied { caster, at_round_ms }));
    step.state.cdlib.casts.insert(caster, Pending { timer, concentrates: true, ..pending });
    Ok(())
}

fn finish(
    step: &mut Step<'_>,
    pending: &Pending,
    prepared: &PreparedSpell,
    form: MudSpell<'_>,
) -> Done {
    let (cast, caster) = (&pending.cast, pending.cast.caster);
    let mut frame = Cdlib.aim(step, cast, prepared)?;
    access::check_conditions(step, caster, form)?;
    if !step.resolve_choice(cast, &mut frame)? {
        return Ok(());
    }
    if form.spell.harmful {
        step.record_aggression(caster, frame.target);
    }
    if is_broken_by_moving(step, pending, form) {
        step.end_cast(caster, cast.spell, frame.aim, Outcome::Disturbed);
        return Ok(());
    }
    let components = components(prepared, form);
    let has =
        |(supply, amount, _): &(Supply, u32, bool)| step.world.carried(caster, supply) >= *amount;
    ensure(components.iter().all(has), Refusal::NoComponents)?;
    let result = task::attempt(step, caster, form)?;
    if result <= 0 {
        step.end_cast(caster, cast.spell, frame.aim, Outcome::Fizzle);
        return Ok(());
    }
    ensure(step.mobile(caster)?.mana.now >= pending.owed, Refusal::NoMana)?;
    step.afford(caster, &prepared.costs)?;
    step.pay(caster, Pool::Mana, pending.owed);
    step.pay_declared(caster, &prepared.costs);
    step.end_cast(caster, cast.spell, frame.aim, Outcome::Success);
    frame.set("result", result);
    Cdlib.land(step, &mut frame)?;
    for (supply, amount, _) in components.iter().filter(|(.., is_kept)| !is_kept) {
        rules::take(step, caster, supply, *amount);
    }
    Ok(())
}

/// Whether moving has spoilt a cast.
fn is_broken_by_moving(step: &mut Step<'_>, pending: &Pending, form: MudSpell<'_>) -> bool {
    if pending.moves == 0 || form.own.stationary != Some(false) {
        return pending.moves > 0;
    }
    let caster = pending.cast.caster;
    let strain = task::difficulty(step, caster, form) / if pending.moves > 1 { 3 } else { 4 };
    let [craft, discipline] = ["spellcraft", "dis"].map(|name| level(step, caster, name));
    strain > step.state.dice.between(0, craft - 1) + step.state.dice.between(0, discipline - 1)
}

/// What a cast needs, how many, and whether it is kept.
fn components(prepared: &PreparedSpell, form: MudSpell<'_>) -> Vec<(Supply, u32, bool)> {
    let mut all: Vec<_> =
        prepared.reagents.iter().map(|(supply, amount)| (supply.clone(), *amount, false)).collect();
    let listed = match &form.spell.components {
        Some(Components::List(names)) => names.as_slice(),
        _ => &[],
    };
    let only_kept = form.own.kept_components.iter().filter(|name| !listed.contains(name));
    for name in listed.iter().chain(only_kept) {
        let template = Id::new(slug(name));
        match all.iter_mut().find(|(supply, ..)| supply.template == template) {
            Some((_, amount, _)) => *amount = amount.saturating_add(1),
            None => all.push((
                Supply { template, graphic: None },
                1,
                form.own.kept_components.contains(name),
            )),
        }
    }
    all
}
