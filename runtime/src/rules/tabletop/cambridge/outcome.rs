//! What an Excess comes to: the spell's effects, nothing, a backfire or insanity.

use spellwright_schema::internal::CambridgeCharts;
use spellwright_schema::{CambridgeRules, Chart, Number, Quantity, Verdict};

use super::{DAY, Note, figure, span, tell, unreadable};
use crate::effects::{Wound, WoundKind};
use crate::rulebook::PreparedSpell;
use crate::step::{Done, Frame, Step, Stop};
use crate::{Cast, Event, Outcome};

pub(super) fn resolve(
    step: &mut Step<'_>,
    cast: &Cast,
    prepared: &PreparedSpell,
    rules: &CambridgeRules,
    charts: &CambridgeCharts,
    mut frame: Frame,
    excess: i64,
) -> Done {
    let outcome = match charts.verdict(excess).map_err(unreadable)? {
        Verdict::Success => Outcome::Success,
        Verdict::Backfire => Outcome::Backfire,
        Verdict::Insanity => Outcome::Insanity,
        _ => Outcome::Nothing,
    };
    step.end_cast(cast.caster, cast.spell, frame.aim, outcome);
    match outcome {
        Outcome::Success => take_effect(step, &mut frame),
        Outcome::Backfire => backfire(step, prepared, &frame),
        Outcome::Insanity => go_insane(step, rules, charts, &frame, excess),
        _ => Ok(()),
    }
}

fn chart_of<'a>(step: &Step<'a>, prepared: &PreparedSpell) -> Option<&'a Chart> {
    step.book.chart(prepared.spell.cambridge.as_ref()?.chart.as_ref()?)
}

/// Reports all that the frame's spell gives at its `cast.excess`, then runs its effects.
pub(in crate::rules::tabletop) fn take_effect(step: &mut Step<'_>, frame: &mut Frame) -> Done {
    let prepared = frame.spell.and_then(|spell| step.book.prepared(spell));
    if let Some((prepared, own)) =
        prepared.and_then(|prepared| Some((prepared, prepared.spell.cambridge.as_ref()?)))
    {
        let chart = chart_of(step, prepared);
        own.quantities(chart).iter().try_for_each(|quantity| give(step, quantity, chart, frame))?;
    }
    step.run_spell(frame)
}

fn give(
    step: &mut Step<'_>,
    quantity: &Quantity,
    chart: Option<&Chart>,
    frame: &mut Frame,
) -> Done {
    let name = quantity.name.as_str();
    let (amount, unit) = match &quantity.amount {
        Some(amount) => (Some(amount.clone()), None),
        None => {
            let chart = chart.ok_or_else(|| Stop::fault(format!("no chart gives `{name}`")))?;
            let excess = frame.local("cast.excess").unwrap_or_default().floor();
            let cell = chart
                .cell(excess, quantity.column.as_deref())
                .map_err(|it| unreadable(it.into()))?;
            if cell.amount.as_ref().is_none_or(|amount| amount.is_random()) {
                tell(step, Note::Gives { name: name.into(), text: cell.text.as_str().into() });
            }
            (cell.amount, Some(cell.unit).filter(|unit| !unit.is_empty()))
        }
    };
    let value = step.eval_or(amount.as_ref(), frame, Number::ZERO)?;
    frame.set(format!("cast.{name}"), value);
    if amount.is_some() {
        let unit = unit.or_else(|| quantity.unit.clone()).map(Into::into);
        step.emit(Event::Reported { name: name.into(), value, unit });
    }
    Ok(())
}

fn backfire(step: &mut Step<'_>, prepared: &PreparedSpell, frame: &Frame) -> Done {
    let Some(own) = &prepared.spell.cambridge else { return Ok(()) };
    let (backfire, caster) = (own.backfire_with(chart_of(step, prepared)), frame.caster);
    let excess = backfire.excess.as_ref().map(|excess| step.whole(excess, frame)).transpose()?;
    let spell = backfire.spell.as_ref().and_then(|name| step.book.find_from(frame.spell, name));
    let cast = spell.and_then(|spell| step.book.spell(spell));
    if let Some(name) = cast.map(|spell| spell.title()).or(backfire.name.as_deref()) {
        tell(step, Note::Backfire { caster, name: name.into(), excess: excess.map(Into::into) });
    }
    if let Some(damage) = &backfire.damage {
        let amount = step.whole(damage, frame)?;
        step.wound(Wound {
            victim: caster,
            amount,
            source: None,
            spell: frame.spell,
            element: None,
            kind: WoundKind::Direct,
            leech: 0,
        })?;
    }
    let Some((spell, cast)) = spell.zip(cast) else { return Ok(()) };
    let place = step.position_of(caster.into()).unwrap_or(frame.place);
    let turned = Frame { target: caster, aim: caster.into(), place, ..step.chained(spell, frame)? };
    let mut turned = turned
        .with("spell.level", cast.level.unwrap_or(0))
        .with("cast.excess", excess.unwrap_or(0));
    take_effect(step, &mut turned)
}

fn go_insane(
    step: &mut Step<'_>,
    rules: &CambridgeRules,
    charts: &CambridgeCharts,
    frame: &Frame,
    excess: i64,
) -> Done {
    let (caster, now) = (frame.caster, step.now());
    let insanity = charts.insanity(excess).map_err(unreadable)?;
    let lasts =
        insanity.lasts.as_ref().map(|(count, unit)| span(step.eval(count, frame)?, unit.millis()));
    let (lasts_ms, ban_ms) = (lasts.transpose()?, span(step.eval(&rules.ban_days, frame)?, DAY)?);
    let levels_lost = i64::from(insanity.levels_lost).min(figure(step, caster, "level")?).max(0);
    let condition = compact_str::CompactString::from(insanity.condition.as_str());
    let record = step.state.tabletop.cambridge.or_default(caster);
    record.banned_until = now.saturating_add(ban_ms);
    record.condition = Some((condition.clone(), lasts_ms.map(|lasts| now.saturating_add(lasts))));
    tell(
        step,
        Note::Insane { caster, condition, lasts_ms, levels_lost: levels_lost as u32, ban_ms },
    );
    step.adjust(caster, "level", (-levels_lost).into());
    if insanity.fatal {
        step.die(caster, None);
    }
    Ok(())
}
