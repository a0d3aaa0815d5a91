//! The `BASEDMG` and `DAMAGEDELAY` to export for a spell. A spell whose effects read its
//! `base_damage` and `damage_delay` gives those; for any other they come from the effects.

use spellwright_schema::internal::Variable;
use spellwright_schema::{Action, Number, Seconds, Spell};

use super::uox3_spell;

/// The spell's own figure, or else the top of its base roll if UOX3 reads a `BASEDMG` for it.
pub(crate) fn base_damage(spell: &Spell) -> Option<i64> {
    let from_roll = || {
        uox3_spell(spell.id?).ok()??.base_damage?;
        let roll =
            spell.base_roll().filter(|roll| !roll.meanings().contains(&Variable::BaseDamage))?;
        // Format 1 wrote the resisted half of a field, and Earthquake's `7 - distance`, into the roll.
        let at_its_greatest = |name: &str| match name {
            "resisted" => Some(Number::ZERO),
            "distance" => Some(7.into()),
            _ => None,
        };
        Some(roll.bounds(at_its_greatest)?.high.floor())
    };
    from_roll().or(spell.base_damage.map(i64::from))
}

/// The first delay that a spell's effects name, or else its own figure.
pub(crate) fn damage_delay(spell: &Spell) -> Option<Seconds> {
    let named = spell.find_effect(|effect| match &effect.action {
        Action::Damage(damage) => damage.after.map(Some),
        Action::Delay { after, .. } => Seconds::from_number(after.as_constant()?).map(Some),
        // A field that rests reads the spell's own figure.
        Action::Field(field) if field.rests.is_some() => Some(None),
        Action::Field(field) => field.every.map(Some),
        _ => None,
    });
    named.flatten().or(spell.damage_delay)
}
