//! Durations, Extension and concentration. A running spell is a status named after it.

use serde::{Deserialize, Serialize};
use spellwright_schema::{Concentration, Number, Spell};

use super::cast::{Plan, is_ready};
use super::{Caster, Note, own, tell};
use crate::rules::tabletop::{Pending, bad_option, span, wait_for};
use crate::status::{ActiveStatus, StatusId};
use crate::step::{Done, Frame, Step};
use crate::{Cast, Ending, Millis, MobileId, Refusal, SpellId};

/// A caster's hold on a running spell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SpellHold {
    spell: SpellId,
    status: StatusId,
    /// Until when the cast or this caster's own extensions keep it running.
    pub(super) until: Option<Millis>,
    concentration: Option<Concentration>,
}

/// Starts a spell's duration on the frame's target, for all who cast it.
pub(super) fn begin(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    joined: &[MobileId],
    spell: &Spell,
    frame: &mut Frame,
) -> Done {
    let (own, Some(id)) = (own(spell), frame.spell) else { return Ok(()) };
    if own.bracket.is_none() && own.concentration.is_none() {
        return Ok(());
    }
    let brackets = frame.local("cast.duration").unwrap_or(Number::ONE);
    let lasts = own.bracket.map(|bracket| span(brackets, bracket.millis())).transpose()?;
    let status = step.begin_status(frame.target, ActiveStatus::new(&spell.key, frame), lasts);
    frame.status = Some(status);
    let until = lasts.map(|lasts| step.now().saturating_add(lasts));
    for &member in [caster.id].iter().chain(joined) {
        let mut covers = covers(step, Caster { id: member, ..caster })?;
        covers.push(SpellHold { spell: id, status, until, concentration: own.concentration });
        Caster { id: member, ..caster }.record(step)?.running = covers;
    }
    Ok(())
}

/// A caster's holds on the spells that still run.
fn covers(step: &mut Step<'_>, caster: Caster<'_>) -> Done<Vec<SpellHold>> {
    let mut covers = caster.record(step)?.running.clone();
    covers.retain(|cover| step.state.statuses.contains_key(&cover.status));
    Ok(covers)
}

/// How many things a caster lightly concentrates on, and whether one takes all its attention.
pub(super) fn concentrations(step: &mut Step<'_>, caster: Caster<'_>) -> Done<(i64, bool)> {
    let covers = covers(step, caster)?;
    let count =
        |kind| covers.iter().filter(|cover| cover.concentration == Some(kind)).count() as i64;
    Ok((count(Concentration::Light), count(Concentration::Heavy) > 0))
}

pub(super) fn stop_concentrating(step: &mut Step<'_>, caster: Caster<'_>) -> Done {
    let held = covers(step, caster)?.into_iter().filter(|cover| cover.concentration.is_some());
    held.for_each(|cover| step.end_status(cover.status, Ending::Broken));
    Ok(())
}

pub(super) fn stop_spell(step: &mut Step<'_>, caster: Caster<'_>, spell: SpellId) -> Done {
    let cover = covers(step, caster)?.into_iter().find(|cover| cover.spell == spell);
    step.end_status(cover.ok_or(Refusal::NotRunning)?.status, Ending::Broken);
    Ok(())
}

/// The newest running cast of a spell on which a caster's cover is unbroken at a time.
fn extensible(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    spell: SpellId,
    at: Millis,
) -> Done<SpellHold> {
    let is_unbroken =
        |cover: &SpellHold| cover.spell == spell && cover.until.is_some_and(|until| at <= until);
    Ok(covers(step, caster)?.into_iter().rfind(is_unbroken).ok_or(Refusal::NotRunning)?)
}

pub(super) fn begin_extension(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    spell: SpellId,
    brackets: u32,
) -> Done {
    crate::rules::tabletop::is_free(step, caster.id)?;
    let sheet = is_ready(step, caster)?;
    extensible(step, caster, spell, step.now())?;
    if brackets == 0 {
        return Err(bad_option("An extension is for at least one bracket."));
    }
    let frame = sheet
        .with_spell(step.book.spell(spell).ok_or(Refusal::UnknownSpell)?)
        .with("cast.brackets", brackets);
    let plan =
        Plan::extension(step.whole(&caster.rules.extension.sp, &frame)?.max(1).into(), brackets);
    wait_for(
        step,
        Cast::new(caster.id, spell),
        caster.rules.extension.seconds.millis(),
        Some(plan),
    );
    Ok(())
}

/// The new brackets run from the start of the Extension, overlapping any time that is left.
pub(super) fn extend(
    step: &mut Step<'_>,
    caster: Caster<'_>,
    pending: &Pending,
    spell: &Spell,
    brackets: u32,
) -> Done {
    let cover = extensible(step, caster, pending.cast.spell, pending.began)?;
    let bracket = own(spell).bracket.unwrap_or_default().millis();
    let until = pending.began.saturating_add(bracket.saturating_mul(brackets.into()));
    for held in caster.record(step)?.running.iter_mut().filter(|held| held.status == cover.status) {
        held.until = held.until.max(Some(until));
    }
    let ends = step
        .state
        .statuses
        .get(&cover.status)
        .and_then(|status| status.ends)
        .map_or(until, |it| it.at);
    if until > ends {
        step.extend_status(cover.status, Some(until - ends));
    }
    tell(
        step,
        Note::Extended { caster: caster.id, spell: spell.key.clone(), ends_ms: until.max(ends) },
    );
    Ok(())
}
