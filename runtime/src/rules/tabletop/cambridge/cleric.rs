//! Prayers, which are paid for in piety.

use spellwright_schema::CambridgeRules;

use super::{HOUR, Note, bad_option, record, take_effect, tell};
use crate::rulebook::PreparedSpell;
use crate::rules::{Term, sum};
use crate::step::{Done, Frame, Step, ensure};
use crate::{Cast, MobileId, Outcome, Refusal};

/// A prayer that names no points gets as many as give a d20 an even chance.
const EVEN_ROLL: i64 = 10;

fn period(step: &Step<'_>, rules: &CambridgeRules) -> u64 {
    step.now() / (u64::from(rules.clerics.refill_hours.max(1)) * HOUR)
}

fn full_piety(step: &mut Step<'_>, cleric: MobileId, rules: &CambridgeRules) -> Done<i64> {
    if step.number_attribute(cleric, "faith").is_none() {
        return Ok(0);
    }
    Ok(step.whole(&rules.clerics.piety, &Frame::between(cleric, cleric))?.max(0).into())
}

pub(super) fn piety(step: &mut Step<'_>, cleric: MobileId, rules: &CambridgeRules) -> Done<i64> {
    let (spent, when) = record(step, cleric).piety_spent;
    let spent = if when == period(step, rules) { spent } else { 0 };
    Ok(full_piety(step, cleric, rules)?.saturating_sub(spent).max(0))
}

pub(super) fn set_piety(
    step: &mut Step<'_>,
    cleric: MobileId,
    left: i64,
    rules: &CambridgeRules,
) -> Done {
    let spent = (full_piety(step, cleric, rules)? - left, period(step, rules));
    step.state.tabletop.cambridge.or_default(cleric).piety_spent = spent;
    Ok(())
}

/// A prayer's level, and the points that are committed to it.
pub(super) fn offer(
    step: &mut Step<'_>,
    cast: &Cast,
    prepared: &PreparedSpell,
    rules: &CambridgeRules,
    frame: &mut Frame,
) -> Done<(i64, i64)> {
    let common = prepared.spell.cambridge.as_ref().and_then(|own| own.common_level);
    frame.set("spell.common_level", common.unwrap_or(0));
    let level = i64::from(
        prepared.spell.level.map_or_else(|| step.whole(&rules.clerics.level, frame), Ok)?,
    );
    let piety = piety(step, cast.caster, rules)?;
    let points = match cast.option("points") {
        Some(points) => (points.as_whole().filter(|&points| points >= 1))
            .ok_or_else(|| bad_option("A prayer takes a whole number of points, at least 1."))?,
        None => (level - EVEN_ROLL).min(piety).max(1),
    };
    ensure(points <= piety, Refusal::NoPiety)?;
    frame.set("spell.level", level);
    frame.set("cast.points", points);
    Ok((level, points))
}

pub(super) fn pray(
    step: &mut Step<'_>,
    cast: &Cast,
    prepared: &PreparedSpell,
    rules: &CambridgeRules,
    mut frame: Frame,
) -> Done {
    let (caster, (level, points)) = (cast.caster, offer(step, cast, prepared, rules, &mut frame)?);
    let left = piety(step, caster, rules)? - points;
    set_piety(step, caster, left, rules)?;
    tell(
        step,
        Note::PointsSpent { caster, what: "piety".into(), amount: points, left: Some(left) },
    );
    let roll = step.whole(&rules.clerics.die, &frame)?;
    let terms = vec![
        Term::new(rules.clerics.die.as_str(), roll),
        Term::new("points", points),
        Term::new("spell level", -level),
    ];
    let total = sum::total(&terms);
    tell(step, Note::Sum { caster, name: "prayer".into(), terms, total });
    let is_granted = total > 0 && roll > rules.clerics.always_fails;
    step.end_cast(
        caster,
        cast.spell,
        frame.aim,
        if is_granted { Outcome::Success } else { Outcome::Nothing },
    );
    if is_granted { take_effect(step, &mut frame) } else { Ok(()) }
}
