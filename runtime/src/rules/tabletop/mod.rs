//! Casting by the Cambridge and Anarea tabletop rules.

mod anarea;
mod cambridge;
mod messages;

pub use messages::{Activity, Note, Order};

pub(crate) use anarea::PLANES;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Id, Number, Rules, System, TargetKind};

use super::RuleSet;
use crate::ledger::{Ledger, group_of_ledgers};
use crate::rulebook::PreparedSpell;
use crate::state::{self, TimerId};
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, Event, Millis, MobileId, Outcome, Refusal, Source, SpellId, Target};

const SECOND: Millis = 1000;
const HOUR: Millis = 3_600_000;
const DAY: Millis = 24 * HOUR;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timer {
    CastEnds,
    StudyEnds,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    casts: Ledger<MobileId, Pending>,
    cambridge: Ledger<MobileId, cambridge::Record>,
    anarea: Ledger<MobileId, anarea::Record>,
}

group_of_ledgers!(State { casts, cambridge, anarea });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Pending {
    cast: Cast,
    began: Millis,
    ends: TimerId,
    /// What an Anarea cast has settled at its start.
    anarea: Option<anarea::Plan>,
}

/// What goes with a mobile that leaves.
#[derive(Serialize, Deserialize)]
pub(crate) struct CasterRecord {
    cambridge: Option<cambridge::Record>,
    anarea: Option<anarea::Record>,
}

pub(crate) fn take_caster(step: &mut Step<'_>, mobile: MobileId) -> Done<CasterRecord> {
    anarea::end_study(step, mobile)?;
    let state = &mut step.state.tabletop;
    Ok(CasterRecord {
        cambridge: state.cambridge.remove(&mobile),
        anarea: state.anarea.remove(&mobile),
    })
}

impl State {
    pub(crate) fn put_caster(
        &mut self,
        mobile: MobileId,
        record: CasterRecord,
        on_this_clock: impl Fn(Millis) -> Millis,
    ) {
        if let Some(mut record) = record.cambridge {
            record.times().for_each(|time| *time = on_this_clock(*time));
            self.cambridge.insert(mobile, record);
        }
        if let Some(mut record) = record.anarea {
            record.times().for_each(|time| *time = on_this_clock(*time));
            self.anarea.insert(mobile, record);
        }
    }
}

pub(super) struct Tabletop;

impl RuleSet for Tabletop {
    fn begin(&self, step: &mut Step<'_>, cast: Cast, prepared: &PreparedSpell) -> Done {
        is_free(step, cast.caster)?;
        ensure(cast.source == Source::Book, Refusal::WrongScroll)?;
        ensure(prepared.spell.is_enabled(), Refusal::Disabled)?;
        match &*prepared.rules {
            Rules::Cambridge(rules) => cambridge::begin(step, cast, prepared, rules),
            Rules::Anarea(rules) => anarea::begin(step, cast, prepared, rules),
            Rules::None {} | Rules::Uo(_) | Rules::Cdlib(_) => Err(Refusal::NoRules.into()),
        }
    }

    fn casting(&self, state: &state::State, mobile: MobileId) -> Option<SpellId> {
        state.tabletop.casts.get(&mobile).map(|pending| pending.cast.spell)
    }

    fn casters(&self, state: &state::State) -> Vec<MobileId> {
        state.tabletop.casts.keys().copied().collect()
    }

    fn abandon(&self, step: &mut Step<'_>, caster: MobileId) {
        let timer = step.state.tabletop.casts.remove(&caster).map(|pending| pending.ends);
        step.unschedule(timer);
    }

    fn cancel(&self, step: &mut Step<'_>, caster: MobileId, spell: SpellId) -> Done {
        match step.state.tabletop.casts.get(&caster).cloned() {
            Some(pending @ Pending { anarea: Some(_), .. }) => anarea::abort(step, &pending),
            _ => {
                self.abandon(step, caster);
                step.end_cast(caster, spell, Target::None, Outcome::Cancelled);
                Ok(())
            }
        }
    }

    /// With no roll there is no Excess or Throw, so object magic takes them from the cast's options.
    fn aim(&self, step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Frame> {
        let mut frame = frame_of(step, cast, prepared)?;
        for name in ["excess", "throw", "amount", "points"] {
            frame.set(format!("cast.{name}"), cast.option(name).unwrap_or_default());
        }
        step.check_spell(&frame).map(|()| frame)
    }

    fn land(&self, step: &mut Step<'_>, frame: &mut Frame) -> Done {
        cambridge::take_effect(step, frame)
    }
}

fn is_free(step: &mut Step<'_>, caster: MobileId) -> Done {
    let frozen = step.actor(caster)?.frozen || step.state.has(caster, crate::status::PARALYSIS);
    ensure(super::casting(step.state, caster).is_none(), Refusal::AlreadyCasting)?;
    ensure(!frozen, Refusal::Frozen)
}

fn frame_of(step: &mut Step<'_>, cast: &Cast, prepared: &PreparedSpell) -> Done<Frame> {
    let target = match (prepared.spell.target, cast.target.unwrap_or_default()) {
        (Some(TargetKind::None), _) => Target::None,
        (Some(_), Target::None) => return Err(Refusal::NoTarget.into()),
        (_, given) => given,
    };
    let frame = step.frame(Some(cast.spell), cast.caster, target)?;
    Ok(frame.with("spell.level", prepared.spell.level.unwrap_or(0)))
}

/// Starts the casting time.
fn start(
    step: &mut Step<'_>,
    cast: Cast,
    prepared: &PreparedSpell,
    delay_ms: Millis,
    anarea: Option<anarea::Plan>,
) {
    let (caster, spell) = (cast.caster, prepared.spell.key.clone());
    step.emit(Event::CastBegan { caster, spell, delay_ms, words: None, gesture: true });
    wait_for(step, cast, delay_ms, anarea);
}

fn wait_for(step: &mut Step<'_>, cast: Cast, millis: Millis, anarea: Option<anarea::Plan>) {
    let ends = step.schedule(millis, state::Timer::Tabletop(cast.caster, Timer::CastEnds));
    step.state
        .tabletop
        .casts
        .insert(cast.caster, Pending { cast, began: step.state.now, ends, anarea });
}

fn tell(step: &mut Step<'_>, note: Note) {
    step.emit(Event::Tabletop(note));
}

fn bad_option(words: impl Into<compact_str::CompactString>) -> Stop {
    Stop::from(Refusal::BadOption).worded(None, Some(words.into()))
}

/// `count` units of time in milliseconds, rounded down and never negative.
fn span(count: Number, unit: Millis) -> Done<Millis> {
    let millis = i64::try_from(unit).ok().and_then(|unit| count.checked_mul(unit.into()));
    Ok(millis.ok_or_else(Stop::overflow)?.floor().max(0).unsigned_abs())
}

/// A length of time in a unit.
fn in_units(millis: Millis, unit: Millis) -> Number {
    Number::ratio(millis.try_into().unwrap_or(i64::MAX), unit as i64).unwrap_or_default()
}

pub(crate) fn run_command(
    step: &mut Step<'_>,
    actor: MobileId,
    system: &Id<System>,
    order: Order,
) -> Done {
    step.mobile(actor)?;
    match step.book.rules_of(system) {
        Some(Rules::Cambridge(rules)) => cambridge::run_command(step, actor, system, rules, order),
        Some(Rules::Anarea(rules)) => anarea::run_command(step, actor, system, rules, order),
        _ => Err(Refusal::NoRules.into()),
    }
}

pub(crate) fn fire(step: &mut Step<'_>, mobile: MobileId, timer: Timer) -> Done {
    if matches!(timer, Timer::StudyEnds) {
        return anarea::end_study(step, mobile);
    }
    let Some(pending) = step.state.tabletop.casts.get(&mobile).cloned() else { return Ok(()) };
    let Some(prepared) = step.book.prepared(pending.cast.spell) else { return Ok(()) };
    step.stage(mobile, pending.cast.spell, |step| match &*prepared.rules {
        Rules::Anarea(rules) => anarea::finish(step, &pending, prepared, rules),
        rules => {
            Tabletop.abandon(step, mobile);
            let Rules::Cambridge(rules) = rules else { return Err(Refusal::NoRules.into()) };
            cambridge::finish(step, &pending.cast, prepared, rules)
        }
    })
}
