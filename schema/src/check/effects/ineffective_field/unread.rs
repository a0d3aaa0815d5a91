//! Figures of a `uo` spell that no cast of it reads.

use super::Test;
use crate::check::Context;
use crate::references::for_each_formula;
use crate::{Action, DamageStage, Effect, Record, Spell, System, TargetKind, Variable};

pub(super) fn of_spell(spell: &Spell, system: &System, context: &Context<'_>) -> Vec<Test> {
    // A script may evaluate any formula, and a spell with no effects is reported for that.
    let is_all_data = !spell.effects.is_empty()
        && spell.server_script.is_none()
        && !context.scripted.contains(spell.key.as_str());
    let is_unread = |variable| is_all_data && !reads(spell, &variable) && !reads(system, &variable);
    // A converted spell keeps its server's figures for an export, whether or not they are used.
    // Only a `base_damage` beside a roll of its own is left out of that too.
    let is_authored = is_authored(spell);
    let mut tests = vec![(
        spell.base_damage.is_some()
            && (is_authored || spell.base_roll().is_some())
            && is_unread(Variable::BaseDamage),
        "base_damage",
        "no formula reads it; write the figure in an effect's `amount`, or name `base_damage` there",
    )];
    if !is_authored {
        return tests;
    }
    tests.extend([
        (
            spell.damage_delay.is_some()
                && !spell.all_effects().iter().any(|(_, effect)| takes_spells_delay(effect))
                && is_unread(Variable::DamageDelay),
            "damage_delay",
            "it delays only a `damage` that has no `after` and is not `direct`",
        ),
        (
            spell.scroll_window.is_some() && spell.scroll.is_none(),
            "scroll_window",
            "give the spell a `scroll`; a cast from a book reads `skill_window`",
        ),
        (
            spell.range_in_tiles().is_some()
                && spell.target.unwrap_or_default() == TargetKind::None,
            "range",
            "give the spell a `target`; the reach of an `area` is its `radius`",
        ),
    ]);
    let costs = [
        ("mana", spell.mana),
        ("stamina", spell.stamina),
        ("health", spell.health),
        ("tithing", spell.tithing),
    ];
    tests.extend(costs.map(|(field, cost)| {
        let help = "a cost below zero gives nothing back; use a `heal` with that `pool`";
        (cost.is_some_and(|cost| cost < 0), field, help)
    }));
    tests
}

/// Whether a spell was written as TOML, and not converted from a server's own files.
pub(super) fn is_authored(spell: &Spell) -> bool {
    spell.origin.file.ends_with(".toml")
}

fn reads(record: &dyn Record, variable: &Variable) -> bool {
    let mut is_read = false;
    for_each_formula(record, |_, formula| is_read |= formula.meanings().contains(variable));
    is_read
}

fn takes_spells_delay(effect: &Effect) -> bool {
    matches!(&effect.action, Action::Damage(it)
        if it.after.is_none() && !it.direct && it.skips != Some(DamageStage::Landing))
}
