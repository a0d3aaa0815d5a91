//! The spells that a creature may cast, by the rules that the engine picks them with.

use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{Mobile, Number, Role, Skill, Spell, TablePick, UoRules};

/// The circle to list the creature under, if the best of its kind would ever pick this spell.
pub(crate) fn casts(mobile: &Mobile, spell: &Spell, rules: &UoRules) -> Option<u8> {
    let allowed = mobile.spell_circles.filter(|&circles| circles > 0)?;
    let tactic = spell.tactic.as_ref().filter(|_| spell.is_enabled())?;
    let skill = |skill| mobile.skills.get(&skill).map_or(Number::ZERO, |range| range.high);
    let own = |name: &str| match Variable::named(name) {
        Variable::Mobile(Role::Caster, Property::Skill(which)) => Some(skill(which)),
        _ => None,
    };
    let reach = rules.creatures.highest_circle.bounds(own).map(|bounds| bounds.high.floor());
    let circles = reach.and_then(|reach| u8::try_from(reach).ok()).unwrap_or(allowed).min(allowed);
    let known =
        |name: &str| if name == "circles" { Some(i64::from(circles).into()) } else { own(name) };
    if let Some(table) = &rules.creatures.table {
        let tiers = table.tier.bounds(known)?;
        let can_pick = |pick: &TablePick| {
            let chance = pick.chance.as_ref().and_then(|chance| chance.bounds(known));
            Number::from(pick.tiers.low) <= tiers.high
                && Number::from(pick.tiers.high) >= tiers.low
                && chance.is_none_or(|it| it.high > Number::ZERO)
        };
        let is_able = mobile.mana?.high > rules.mana(spell);
        return (is_able && tactic.picks.iter().any(can_pick))
            .then(|| spell.circle.unwrap_or(circles));
    }
    let weight = tactic.weight.as_ref().and_then(|weight| weight.bounds(known));
    let is_able = skill(Skill::Magery) > Number::ZERO
        && mobile.mana?.high >= rules.mana(spell)
        && spell.circle.is_none_or(|circle| circle <= circles);
    (is_able && weight.is_none_or(|weight| weight.high > Number::ZERO)).then_some(circles)
}
