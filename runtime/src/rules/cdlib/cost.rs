//! What a cast costs, in mana and in time. Whatever is not a spell's own figure is reported.

use spellwright_schema::{Range, Seconds};

use super::{MudSpell, assume};
use crate::step::{Done, Frame, Step};
use crate::{Cast, Refusal};

pub(super) fn mana(
    step: &mut Step<'_>,
    cast: &Cast,
    frame: &Frame,
    form: MudSpell<'_>,
) -> Done<i32> {
    let given = cast.option("mana").map(|mana| mana.floor().clamp(0, i32::MAX.into()) as i32);
    let by_target = form
        .own
        .mana_cases
        .map(|it| if frame.target == cast.caster { it.on_self } else { it.on_other });
    let mana = if let Some(mana) = given.or(form.spell.mana).or(by_target) {
        mana
    } else if let Some(range) = form.own.mana_range {
        draw(step, "mana", range)
    } else {
        let formula = form.own.mana_formula.as_ref().ok_or(Refusal::UnknownCost)?;
        let mana = step.whole(formula, frame)?;
        assume(step, "mana", format_args!("{mana}, computed by {formula}"));
        mana
    };
    Ok(mana.max(0))
}

pub(super) fn casting_time(
    step: &mut Step<'_>,
    cast: &Cast,
    frame: &Frame,
    form: MudSpell<'_>,
) -> Done<Seconds> {
    const WHAT: &str = "casting time";
    let given = cast.option("delay").and_then(Seconds::from_number);
    Ok(if let Some(time) = given.or(form.spell.cast_delay) {
        time
    } else if let Some(range) = form.own.cast_delay_range {
        Seconds::from_millis(u64::try_from(draw(step, WHAT, range)).unwrap_or(0) * 1000)
    } else if let Some(formula) = &form.own.cast_delay_formula {
        let time = Seconds::from_millis(step.millis(formula, frame)?);
        assume(step, WHAT, format_args!("{time} s, computed by {formula}"));
        time
    } else {
        assume(step, WHAT, format_args!("{} s", form.rules.cast_delay()));
        form.rules.cast_delay()
    })
}

fn draw(step: &mut Step<'_>, what: &str, range: Range) -> i32 {
    let drawn = step.state.dice.between(range.low.into(), range.high.into()) as i32;
    assume(step, what, format_args!("{drawn}, drawn from {range}"));
    drawn
}
