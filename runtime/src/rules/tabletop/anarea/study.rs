//! Learning a spell, some hours a day.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Number, Rules};

use super::{Caster, Note, Sheet, address, own, tell};
use crate::rules::tabletop::{DAY, HOUR, Timer, in_units, is_free, span};
use crate::state::{self, TimerId};
use crate::step::{Done, Step, Stop, ensure};
use crate::{Millis, MobileId, Refusal, SpellId};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Study {
    spell: SpellId,
    began: Millis,
    ends: TimerId,
    /// How long the whole spell takes this caster.
    whole: Millis,
}

pub(super) fn begin(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    id: SpellId,
    hours: Option<Number>,
) -> Done {
    let spell = step.book.spell(id).ok_or(Refusal::UnknownSpell)?;
    is_free(step, caster.id)?;
    end_study(step, caster.id)?;
    let sheet = Sheet::of(step, caster)?;
    ensure(!sheet.is_incapable(), Refusal::Incapable)?;
    ensure(sheet.level_for(spell) > Number::ZERO, Refusal::Untrained)?;
    let modifier = step.eval(&caster.rules.ult_modifier, &sheet.frame)?;
    let factor =
        modifier.checked_add(100.into()).and_then(|percent| percent.checked_div(100.into()));
    let whole = span(
        factor.and_then(|it| it.checked_mul(own(spell).ult)).ok_or_else(Stop::overflow)?,
        HOUR,
    )?;
    let (began, record) = (step.now(), caster.record(step)?);
    let share = record.learnt.get(&address(spell)).copied().unwrap_or_default();
    ensure(share < Number::ONE, Refusal::AlreadyLearnt)?;
    let today = if record.studied.0 == began / DAY { record.studied.1 } else { 0 };
    let allowed = (Millis::from(caster.rules.learning_hours) * HOUR).saturating_sub(today);
    ensure(allowed > 0, Refusal::TooSoon)?;
    let wanted = hours.map_or(Ok(Millis::MAX), |hours| span(hours, HOUR))?;
    let sitting = whole.saturating_sub(span(share, whole)?).min(allowed).min(wanted);
    let ends = step.schedule(sitting, state::Timer::Tabletop(caster.id, Timer::StudyEnds));
    caster.record(step)?.study = Some(Study { spell: id, began, ends, whole });
    Ok(())
}

/// Credits the hours so far, whether the sitting is over or is broken off.
pub(in crate::rules::tabletop) fn end_study(step: &mut Step<'_>, id: MobileId) -> Done {
    let Some(study) = step.state.tabletop.anarea.get(&id).and_then(|record| record.study) else {
        return Ok(());
    };
    step.unschedule(study.ends);
    let prepared = step.book.prepared(study.spell).map(|it| (&it.spell, &*it.rules));
    let Some((spell, Rules::Anarea(rules))) = prepared else {
        // The pack has changed, and no longer has the spell.
        step.state.tabletop.anarea.or_default(id).study = None;
        return Ok(());
    };
    let spent = step.now().saturating_sub(study.began);
    let record = Caster { id, system: &spell.system, rules }.record(step)?;
    let (day, share) = (study.began / DAY, record.learnt.entry(address(spell)).or_default());
    let done = span(*share, study.whole)?.saturating_add(spent);
    *share = if done >= study.whole { Number::ONE } else { in_units(done, study.whole) };
    let percent = span(*share, 100)? as i64;
    record.studied =
        (day, spent.saturating_add(if record.studied.0 == day { record.studied.1 } else { 0 }));
    record.study = None;
    tell(
        step,
        Note::Studied {
            caster: id,
            spell: spell.key.clone(),
            hours: in_units(spent, HOUR),
            percent,
        },
    );
    Ok(())
}
