//! How much of a spell a living resists.

use spellwright_schema::{MagicResistance, MudSkill, Protection, Stacking};

use super::{MudSpell, Note, task};
use crate::rules::sum;
use crate::state::State;
use crate::step::{Done, Step};
use crate::{Attribute, Event, MobileId, World};

const SAVE_DIFFICULTY: i64 = 1100;

/// Additive resistances together, in per cent.
fn stacked(percents: impl Iterator<Item = i32>, stacking: Stacking) -> i32 {
    // Fine enough that a dozen protections multiply exactly.
    const EXACT: u128 = 100_u128.pow(16);
    let whole = if stacking == Stacking::Mudlib { 100 } else { EXACT };
    let kept =
        percents.fold(whole, |kept, percent| kept * (100 - percent.clamp(0, 100)) as u128 / 100);
    ((whole - kept) * 100 / whole) as i32
}

/// `query_magic_res`: the better of the additive and the other protections, and what is innate.
fn combined(protections: &[Protection], innate: i32, stacking: Stacking) -> i32 {
    let of_kind = |additive| {
        protections.iter().filter(move |it| it.additive == additive).map(|it| i32::from(it.percent))
    };
    let additive = match stacked(of_kind(true), stacking) {
        // The mudlib treats an additive total of 100% as no additive protection.
        100 if stacking == Stacking::Mudlib => 0,
        total => total,
    };
    let best = of_kind(false).max().unwrap_or(0).max(additive);
    if protections.is_empty() { innate } else { best.saturating_add(innate).min(100) }
}

/// A living's resistance to one thing: from what it carries, from the statuses `resist_NAME` and
/// `resist_NAME_additive`, and from its attribute `innate.NAME`.
pub(crate) fn total_resistance(
    state: &State,
    world: &dyn World,
    living: MobileId,
    against: MagicResistance,
    stacking: Stacking,
) -> i32 {
    let mut all = Vec::new();
    world.protections(living, &mut all);
    all.retain(|protection| protection.against == against);
    let name = format!("resist_{against}");
    for (_, status) in state.statuses_of(living) {
        if let Some(rest @ ("" | "_additive")) = status.name.strip_prefix(&name) {
            let percent = status.value.map_or(0, |value| value.floor().clamp(0, 100) as u8);
            all.push(Protection::new(against, percent, !rest.is_empty()));
        }
    }
    let innate = match world.attribute(living, &format!("innate.{against}")) {
        Some(Attribute::Number(percent)) => percent.floor().clamp(0, i32::MAX.into()) as i32,
        _ => 0,
    };
    combined(&all, innate, stacking)
}

/// The per cent of a harmful spell that its target resists.
pub(super) fn against_spell(
    step: &mut Step<'_>,
    target: MobileId,
    form: MudSpell<'_>,
) -> Done<i32> {
    let element = form.spell.skills.iter().find(|skill| MudSkill::of(skill) == MudSkill::Element);
    let element = element.map(|skill| MudSkill::short_name(skill));
    let own = form.own.resisted_by.or_else(|| MagicResistance::named(element.as_ref()?));
    let kinds =
        [MagicResistance::Magic].into_iter().chain(own.filter(|&it| it != MagicResistance::Magic));
    let stacking = form.rules.stacking;
    let gear = stacked(
        kinds.map(|kind| total_resistance(step.state, step.world, target, kind, stacking)),
        stacking,
    );
    let mut save = 0;
    if form.rules.saving_roll && !form.own.gear_only {
        let skills =
            [("abjuration", 40), ("wis", 40), ("dis", 40), ("spellcraft", 20), ("int", 20)];
        let skills = skills.into_iter().chain(element.as_deref().map(|element| (element, 40)));
        let weights: Vec<task::Weighted> =
            skills.map(|(name, weight)| (vec![name.into()], weight)).collect();
        let total = sum::total(&task::roll(step, target, &weights)?);
        save = task::result(total, SAVE_DIFFICULTY).clamp(0, 100) as i32;
    }
    let total = (save + gear).min(100);
    step.emit(Event::Cdlib(Note::Resistance { target, save, gear, total }));
    Ok(total)
}
