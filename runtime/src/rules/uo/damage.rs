//! Damage by a system's own steps: `damage_roll` when it is cast, and `damage_landing` when it lands.

use spellwright_schema::{Element, Formula, Number, Resist, UoRules};

use crate::Defenses;
use crate::effects::{Wound, points};
use crate::step::{Done, Frame, Step};

/// Each step reads the result of the one before it as `amount`.
fn run(step: &mut Step<'_>, steps: &[Formula], mut amount: i32, frame: &mut Frame) -> Done<i32> {
    for formula in steps {
        frame.set_named("amount", amount);
        amount = step.whole(formula, frame)?;
        frame.locals.pop();
    }
    Ok(amount)
}

#[inline(never)]
pub(super) fn roll(
    step: &mut Step<'_>,
    rules: &UoRules,
    amount: Number,
    frame: &Frame,
) -> Done<i32> {
    let resisted = step.resists(&Resist::default(), frame)?;
    let advantage = step.eval(&rules.damage_advantage, frame)?;
    let mut frame = frame.on(frame.target);
    frame.set_named("resisted", resisted);
    frame.set_named("advantage", advantage);
    run(step, &rules.damage_roll, points(Some(amount))?, &mut frame)
}

#[inline(never)]
pub(super) fn land(step: &mut Step<'_>, rules: &UoRules, wound: &Wound) -> Done<i32> {
    let defenses = step.world.defenses(wound.victim);
    let is_human = step.view(wound.victim).is_some_and(|view| view.player || view.human);
    let resistance = match is_human && !rules.hit_locations.is_empty() {
        true => worn_resistance(step, rules, &defenses, wound.element),
        false => defenses.own.of(wound.element),
    };
    let mut frame =
        Frame::of_spell(wound.spell, wound.source.unwrap_or(wound.victim), wound.victim);
    frame.set_named("resistance", resistance);
    frame.set_named("vulnerable", defenses.weak_to.of(wound.element));
    run(step, &rules.damage_landing, wound.amount, &mut frame)
}

/// The resistance of what is worn at a random hit location.
fn worn_resistance(
    step: &mut Step<'_>,
    rules: &UoRules,
    defenses: &Defenses,
    element: Option<Element>,
) -> i32 {
    let worn = defenses.worn.map(|piece| piece.of(element));
    // Most victims wear nothing. Drawing for them would only multiply the ways that `Odds` goes through.
    if worn.iter().all(|&resistance| resistance == worn[0]) {
        return worn[0];
    }
    let weighted = rules.hit_locations.iter().map(|it| (worn[it.part as usize], it.weight.into()));
    step.state.dice.weighted(&weighted.collect::<Vec<_>>()).unwrap_or(0)
}
