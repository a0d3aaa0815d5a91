//! The Throw: its terms, planes and counterspells.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Counterspells, Discipline, Number, Sight, Spell, ThrowBand};

use super::sheet::discipline;
use super::{Caster, Note, own, tell};
use crate::rules::tabletop::bad_option;
use crate::rules::{Term, sum};
use crate::step::{Done, Frame, Step, Stop, ensure};
use crate::{Cast, Millis, MobileId, Refusal};

/// The planes, in the order that the option `plane` numbers them from 0.
pub(crate) const PLANES: [&str; 3] = ["real", "ethereal", "astral"];

/// An active pure counterspell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ward {
    pub(super) discipline: Discipline,
    pub(super) level: i32,
    pub(super) throw: i64,
    pub(super) until: Millis,
}

impl Ward {
    /// What it takes off the Throw of an attack.
    fn against(self, attack: Discipline, attack_level: i32, rules: &Counterspells) -> Option<i64> {
        let [mut own, mut other, mut throw]: [Number; 3] =
            [self.level.into(), attack_level.into(), self.throw.into()];
        if self.discipline != attack {
            own = own.checked_mul(rules.other_discipline)?.floor().into();
            if self.discipline == Discipline::Clerical {
                own = own.checked_mul(rules.clerical_level)?.ceil().into();
                throw = throw.checked_div(rules.clerical_throw)?.ceil().into();
            } else if attack == Discipline::Clerical {
                other = other.checked_mul(rules.clerical_level)?.ceil().into();
                throw = throw.checked_mul(rules.clerical_throw)?;
            }
        }
        let ratio = own.checked_div(other.max(Number::ONE))?;
        Some(throw.checked_mul(ratio)?.checked_mul(ratio)?.floor().max(0))
    }
}

/// Puts a cast's parameters in its frame, and returns the penalty for each.
pub(super) fn parameters(
    step: &mut Step<'_>,
    cast: &Cast,
    spell: &Spell,
    frame: &mut Frame,
) -> Done<Vec<Term>> {
    let mut bought = Vec::new();
    for (name, parameter) in &own(spell).parameters {
        let (value, size) =
            (cast.option(name).unwrap_or(parameter.default), parameter.step.unwrap_or(Number::ONE));
        if value < Number::ZERO {
            return Err(bad_option(format!("The {name} cannot be below 0.")));
        }
        let steps = value.checked_div(size).ok_or_else(Stop::overflow)?.ceil();
        frame.set(
            format!("cast.{name}"),
            size.checked_mul(steps.into()).ok_or_else(Stop::overflow)?,
        );
        bought.push((name, parameter, steps));
    }
    let minus = |(name, parameter, steps): (&String, &spellwright_schema::Parameter, i64)| {
        Ok(Term::new(
            name.as_str(),
            -i64::from(step.whole(&parameter.minus, &frame.clone().with("steps", steps))?.max(0)),
        ))
    };
    bought.into_iter().map(minus).collect()
}

/// Whether a cast crosses planes at a cost. One that cannot cross is refused.
pub(super) fn crosses_planes(
    step: &Step<'_>,
    cast: &Cast,
    spell: &Spell,
    targets: &[MobileId],
) -> Done<bool> {
    let plane_of = |mobile| step.word_attribute(mobile, "plane").unwrap_or(PLANES[0].into());
    let has = |mobile, ability: &str, plane: &str| {
        step.number_attribute(mobile, &format!("{ability}.{plane}"))
            .is_some_and(|it| it.numerator() != 0)
    };
    let others: Vec<MobileId> =
        targets.iter().copied().filter(|&target| target != cast.caster).collect();
    let chosen = cast.option("plane").map(|number| {
        let plane = usize::try_from(number.floor()).ok().and_then(|number| PLANES.get(number));
        plane.map(|&plane| plane.into()).ok_or_else(|| bad_option("The planes are 0, 1 and 2."))
    });
    let here = plane_of(cast.caster);
    let there =
        chosen.transpose()?.unwrap_or_else(|| plane_of(*others.first().unwrap_or(&cast.caster)));
    ensure(others.iter().all(|&target| plane_of(target) == there), Refusal::OtherPlane)?;
    if here == there {
        return Ok(false);
    }
    let own = own(spell);
    ensure(discipline(spell).is_thrown(), Refusal::OtherPlane)?;
    ensure(own.sight.is_none() || has(cast.caster, "sees", &there), Refusal::OutOfSight)?;
    ensure(
        own.sight != Some(Sight::Mutual) || others.iter().all(|&it| has(it, "sees", &here)),
        Refusal::OutOfSight,
    )?;
    ensure(!own.teleport || has(cast.caster, "place_learnt", &there), Refusal::PlaceNotLearnt)?;
    // A Planist spell's own crossing is free, but not its reaching a target on another plane.
    Ok(!own.planist || !others.is_empty())
}

/// Rolls the Throw, and tells its sum.
pub(super) fn roll(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    frame: &Frame,
    minuses: &[Term],
    crosses: bool,
) -> Done<i64> {
    let term = |term: &spellwright_schema::ThrowTerm| {
        Ok(Term::new(term.name.as_str(), step.whole(&term.amount, frame)?))
    };
    let mut terms = caster.rules.throw.iter().map(term).collect::<Done<Vec<Term>>>()?;
    terms.extend(minuses.iter().filter(|minus| minus.value != 0).cloned());
    let whole = sum::total(&terms);
    if crosses {
        let left = caster.rules.plane_ratio.checked_mul(whole.into()).ok_or_else(Stop::overflow)?;
        terms.push(Term::new("other plane", left.floor().saturating_sub(whole)));
    }
    let total = sum::total(&terms);
    tell(step, Note::Sum { caster: caster.id, name: "throw".into(), terms, total });
    Ok(total)
}

/// A Throw as it reaches one target.
pub(super) fn countered(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    spell: &Spell,
    target: MobileId,
    throw: i64,
) -> Done<i64> {
    let ward = step.state.tabletop.anarea.get(&target).and_then(|record| record.ward);
    let Some(ward) =
        ward.filter(|ward| spell.harmful && target != caster.id && step.now() <= ward.until)
    else {
        return Ok(throw);
    };
    let by = ward.against(discipline(spell), spell.level.unwrap_or(0), &caster.rules.counterspells);
    let by = by.ok_or_else(Stop::overflow)?;
    let throw = throw.saturating_sub(by);
    tell(step, Note::Countered { target, by, throw });
    Ok(throw)
}

/// The band that a Throw is in; `None` below them all.
pub(super) fn band(spell: &Spell, throw: i64) -> Option<&ThrowBand> {
    own(spell)
        .bands
        .iter()
        .filter(|band| i64::from(band.from) <= throw)
        .max_by_key(|band| band.from)
}

#[cfg(test)]
mod tests {
    use spellwright_schema::Discipline::{Clerical, Druidic, Elementalist};

    use super::*;

    #[test]
    fn counterspells_compare_by_level_and_discipline() {
        let takes = |discipline, level, throw, attack, attack_level| {
            Ward { discipline, level, throw, until: 0 }.against(
                attack,
                attack_level,
                &Counterspells::default(),
            )
        };
        assert_eq!(takes(Elementalist, 2, 20, Elementalist, 4), Some(5));
        assert_eq!(takes(Elementalist, 4, 20, Elementalist, 2), Some(80));
        assert_eq!(takes(Druidic, 5, 18, Elementalist, 3), Some(8));
        assert_eq!(takes(Elementalist, 4, 12, Clerical, 5), Some(26));
        assert_eq!(takes(Clerical, 6, 62, Elementalist, 2), Some(13));
        assert_eq!(takes(Druidic, 1, 30, Elementalist, 1), Some(0));
    }
}
