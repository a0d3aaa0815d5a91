//! A cast, from its first second to its Throw, or to being aborted.

use serde::{Deserialize, Serialize};
use spellwright_schema::{AnareaRules, Number, Rules, Spell, ThrowOutcome};

use super::sheet::discipline;
use super::throw::{self, Ward};
use super::{Activity, Caster, Note, SECOND, Sheet, address, end_study, lasting, own, tell};
use crate::effects::{Wound, WoundKind};
use crate::rulebook::PreparedSpell;
use crate::rules::tabletop::{Pending, Tabletop, bad_option, frame_of, is_free, span, start};
use crate::rules::{RuleSet, Term};
use crate::step::{Done, Frame, Step, ensure};
use crate::{Cast, Event, MobileId, Outcome, Refusal, Target};

/// What a cast has settled at its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::rules::tabletop) struct Plan {
    /// The spell points; 0 for a practice cast.
    cost: i64,
    /// The penalty for casting before the interspell time was over.
    interspell: i64,
    /// A counterspell protects while it is cast, so it throws at once.
    throw: Option<i64>,
    /// The brackets, if this is an Extension of the spell.
    extends: Option<u32>,
    joined: Vec<MobileId>,
}

impl Plan {
    pub(super) fn extension(cost: i64, brackets: u32) -> Self {
        Self { cost, extends: Some(brackets), ..Self::default() }
    }
}

/// The sheet of a caster that is fit to cast. It stops whatever it was doing.
pub(super) fn is_ready(step: &mut Step<'_>, caster: Caster<'_>) -> Done<Sheet> {
    let sheet = Sheet::of(step, caster)?;
    ensure(!sheet.is_incapable(), Refusal::Incapable)?;
    let (light, heavy) = lasting::concentrations(step, caster)?;
    let most = step.whole(&caster.rules.light_concentration, &sheet.frame)?;
    ensure(!heavy && (light == 0 || light < most.into()), Refusal::Concentrating)?;
    end_study(step, caster.id)?;
    let record = caster.record(step)?;
    if record.activity != Activity::Work {
        record.activity = Activity::Light;
    }
    Ok(sheet)
}

fn knows(step: &mut Step<'_>, caster: Caster<'_>, spell: &Spell) -> Done {
    ensure(
        caster.record(step)?.learnt.get(&address(spell)) == Some(&Number::ONE),
        Refusal::NotLearnt,
    )
}

/// A cast with all its figures.
struct Aimed {
    frame: Frame,
    targets: Vec<MobileId>,
    minuses: Vec<Term>,
    crosses_planes: bool,
}

impl Aimed {
    fn new(
        step: &mut Step<'_>,
        cast: &Cast,
        prepared: &PreparedSpell,
        sheet: &Sheet,
    ) -> Done<Self> {
        let spell = &prepared.spell;
        let mut frame =
            Frame { locals: sheet.with_spell(spell).locals, ..frame_of(step, cast, prepared)? };
        let mut targets = vec![frame.target];
        for &other in &cast.others {
            step.mobile(other)?;
            targets.extend((!targets.contains(&other)).then_some(other));
        }
        if targets.len() > own(spell).targets.unwrap_or(1) as usize {
            return Err(bad_option("The spell cannot have so many targets."));
        }
        let minuses = throw::parameters(step, cast, spell, &mut frame)?;
        Ok(Self {
            crosses_planes: throw::crosses_planes(step, cast, spell, &targets)?,
            frame,
            targets,
            minuses,
        })
    }

    fn throw(&mut self, step: &mut Step<'_>, caster: Caster<'_>, interspell: i64) -> Done<i64> {
        self.minuses.push(Term::new("interspell time", -interspell));
        if self.frame.local("caster.usl").is_some_and(|unfilled| unfilled < Number::ZERO) {
            let minus = step.whole(&caster.rules.overlearn_minus, &self.frame)?;
            self.minuses.push(Term::new("overlearning", -i64::from(minus)));
        }
        throw::roll(step, caster, &self.frame, &self.minuses, self.crosses_planes)
    }
}

pub(in crate::rules::tabletop) fn begin(
    step: &mut Step<'_>,
    cast: Cast,
    prepared: &PreparedSpell,
    rules: &AnareaRules,
) -> Done {
    let (spell, own) = (&prepared.spell, own(&prepared.spell));
    let caster = Caster { id: cast.caster, system: &spell.system, rules };
    knows(step, caster, spell)?;
    let sheet = is_ready(step, caster)?;
    let mut aimed = Aimed::new(step, &cast, prepared, &sheet)?;
    step.check_spell(&aimed.frame)?;
    if !step.resolve_choice(&cast, &mut aimed.frame)? {
        return Ok(());
    }
    let is_practice = cast.option("practice").is_some_and(|practice| practice != Number::ZERO);
    let cost = step.whole(own.sp.as_ref().unwrap_or(&rules.sp_cost), &aimed.frame)?.max(1);
    let delay = step.millis(own.seconds.as_ref().unwrap_or(&rules.cast_seconds), &aimed.frame)?;
    let interspell = step.whole(&rules.ist_minus, &aimed.frame)?.into();
    let plan =
        Plan { cost: if is_practice { 0 } else { cost.into() }, interspell, ..Plan::default() };
    start(step, cast, prepared, delay, Some(plan));
    if !own.counterspell || is_practice {
        return Ok(());
    }
    let throw = aimed.throw(step, caster, interspell)?;
    if let Some(Pending { anarea: Some(plan), .. }) = step.state.tabletop.casts.get_mut(&caster.id)
    {
        plan.throw = Some(throw);
    }
    let bought = span(aimed.frame.local("cast.protection").unwrap_or_default(), SECOND)?;
    let periods = [
        delay.div_ceil(SECOND).saturating_mul(SECOND),
        rules.counterspells.seconds_after.millis(),
        bought,
    ];
    let until = periods.into_iter().fold(step.now(), u64::saturating_add);
    let ward =
        Ward { discipline: discipline(spell), level: spell.level.unwrap_or(0), throw, until };
    caster.record(step)?.ward =
        Some(ward).filter(|_| outcome_of(spell, throw) == ThrowOutcome::Success);
    Ok(())
}

pub(super) fn join(step: &mut Step<'_>, caster: Caster<'_>, leader: MobileId) -> Done {
    is_free(step, caster.id)?;
    let spell = Tabletop.casting(step.state, leader).and_then(|it| step.book.spell(it));
    knows(step, caster, spell.ok_or(Refusal::NotCasting)?)?;
    is_ready(step, caster)?;
    match step.state.tabletop.casts.get_mut(&leader).and_then(|pending| pending.anarea.as_mut()) {
        Some(plan) if plan.extends.is_none() && !plan.joined.contains(&caster.id) => {
            plan.joined.push(caster.id)
        }
        _ => return Err(Refusal::NotCasting.into()),
    }
    Ok(())
}

/// Ends the casting time and pays for it, whatever comes of the cast.
fn pay(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    pending: &Pending,
    plan: &Plan,
    spell: &Spell,
) -> Done {
    caster.record(step)?;
    Tabletop.abandon(step, caster.id);
    if plan.cost == 0 {
        return Ok(());
    }
    for &id in [caster.id].iter().chain(&plan.joined) {
        if step.is_alive(id) {
            Caster { id, ..caster }.spend(step, plan.cost)?;
        }
    }
    let seconds = step.now().saturating_sub(pending.began).div_ceil(SECOND);
    let wishes = own(spell).wishes.iter().filter(|&&second| u64::from(second) <= seconds).count();
    for (what, amount) in [("ip", own(spell).ip.into()), ("wishes", wishes as i64)] {
        if amount > 0 && plan.extends.is_none() {
            tell(
                step,
                Note::PointsSpent { caster: caster.id, what: what.into(), amount, left: None },
            );
        }
    }
    Ok(())
}

fn outcome_of(spell: &Spell, throw: i64) -> ThrowOutcome {
    let unbanded =
        if own(spell).bands.is_empty() { ThrowOutcome::Success } else { ThrowOutcome::Insanity };
    throw::band(spell, throw).map_or(unbanded, |band| band.outcome)
}

/// The frame with a Throw and the amount that its band gives.
fn thrown(step: &mut Step<'_>, frame: &Frame, spell: &Spell, throw: i64) -> Done<(Frame, Number)> {
    let frame = frame.clone().with("cast.throw", throw);
    let amount = step.eval_or(
        throw::band(spell, throw).and_then(|band| band.amount.as_ref()),
        &frame,
        Number::ZERO,
    )?;
    Ok((frame.with("cast.amount", amount), amount))
}

fn backfire(step: &mut Step<'_>, cast: &Cast, amount: Number) -> Done {
    let amount = amount.floor().clamp(0, i32::MAX.into()) as i32;
    step.end_cast(cast.caster, cast.spell, Target::None, Outcome::Backfire);
    step.wound(Wound {
        victim: cast.caster,
        amount,
        source: None,
        spell: Some(cast.spell),
        element: None,
        kind: WoundKind::Direct,
        leech: 0,
    })
    .map(drop)
}

pub(in crate::rules::tabletop) fn finish(
    step: &mut Step<'_>,
    pending: &Pending,
    prepared: &PreparedSpell,
    rules: &AnareaRules,
) -> Done {
    let (cast, spell, plan) =
        (&pending.cast, &prepared.spell, pending.anarea.clone().unwrap_or_default());
    let caster = Caster { id: cast.caster, system: &spell.system, rules };
    let sheet = Sheet::of(step, caster)?;
    pay(step, caster, pending, &plan, spell)?;
    let done = match plan.extends {
        Some(brackets) => lasting::extend(step, caster, pending, spell, brackets),
        None => resolve(step, caster, cast, prepared, &plan, &sheet),
    };
    for &id in [caster.id].iter().chain(&plan.joined) {
        if step.is_alive(id) {
            Caster { id, ..caster }.die_if_drained(step)?;
        }
    }
    done
}

fn resolve(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    cast: &Cast,
    prepared: &PreparedSpell,
    plan: &Plan,
    sheet: &Sheet,
) -> Done {
    let (spell, mut aimed) = (&prepared.spell, Aimed::new(step, cast, prepared, sheet)?);
    if !step.resolve_choice(cast, &mut aimed.frame)? {
        return Ok(());
    }
    if plan.cost == 0 {
        step.end_cast(caster.id, cast.spell, aimed.frame.aim, Outcome::Nothing);
        return Ok(());
    }
    let mut throw = plan.throw.map_or_else(|| aimed.throw(step, caster, plan.interspell), Ok)?;
    let mut reached = Vec::new();
    if outcome_of(spell, throw) == ThrowOutcome::Success {
        for &target in &aimed.targets {
            reached.push((target, throw::countered(step, caster, spell, target, throw)?));
        }
        let best = reached.iter().map(|&(_, throw)| throw).max().unwrap_or(throw);
        throw = if caster.rules.counterspells.can_blow_back { best } else { throw };
        reached.retain(|&(_, throw)| outcome_of(spell, throw) == ThrowOutcome::Success);
    }
    let outcome = match outcome_of(spell, throw) {
        ThrowOutcome::Blowback => {
            let (_, amount) = thrown(step, &aimed.frame, spell, throw)?;
            return backfire(step, cast, amount);
        }
        ThrowOutcome::Insanity => Outcome::Insanity,
        _ if reached.is_empty() => Outcome::Nothing,
        _ => Outcome::Success,
    };
    step.end_cast(caster.id, cast.spell, aimed.frame.aim, outcome);
    for (target, throw) in reached {
        let (mut frame, value) = thrown(step, &aimed.frame.on(target), spell, throw)?;
        if !prepared.has_effect() && value != Number::ZERO {
            step.emit(Event::Reported { name: "amount".into(), value, unit: None });
        }
        lasting::begin(step, caster, &plan.joined, spell, &mut frame)?;
        step.run_spell(&mut frame)?;
    }
    Ok(())
}

pub(in crate::rules::tabletop) fn abort(step: &mut Step<'_>, pending: &Pending) -> Done {
    let (cast, plan) = (&pending.cast, pending.anarea.clone().unwrap_or_default());
    let prepared = step.book.prepared(cast.spell).ok_or(Refusal::UnknownSpell)?;
    let Rules::Anarea(rules) = &*prepared.rules else { return Err(Refusal::NoRules.into()) };
    let caster = Caster { id: cast.caster, system: &prepared.spell.system, rules };
    ensure(pending.ends.at.saturating_sub(pending.began) > SECOND, Refusal::TooLateToAbort)?;
    let is_last_second = pending.ends.at.saturating_sub(step.now()) <= SECOND;
    let frame = Sheet::of(step, caster)?.with_spell(&prepared.spell);
    pay(step, caster, pending, &plan, &prepared.spell)?;
    if plan.throw.is_some() {
        caster.record(step)?.ward = None;
    }
    if is_last_second && plan.cost > 0 {
        let amount = step.eval(&rules.abort_blowback, &frame)?;
        backfire(step, cast, amount)?;
    } else {
        step.end_cast(caster.id, cast.spell, Target::None, Outcome::Cancelled);
    }
    caster.die_if_drained(step)
}
