//! Who may cast a spell at all, and where.

use spellwright_schema::{BelowMinimum, GuildKind, MudSkill};

use super::{MudSpell, level};
use crate::step::{Done, Step, ensure};
use crate::{MobileId, Refusal};

/// Checks the caster's guild, tier and skills.
pub(super) fn may_cast(step: &Step<'_>, caster: MobileId, form: MudSpell<'_>) -> Done {
    let MudSpell { spell, own, rules } = form;
    ensure(spell.is_enabled(), Refusal::Disabled)?;
    let knows = step.number_attribute(caster, &format!("knows.{}", spell.key));
    ensure(knows.is_none_or(|knows| knows.numerator() != 0), Refusal::NotLearnt)?;
    let guild = step.word_attribute(caster, "guild").unwrap_or_default();
    let rank = level(step, caster, "level") as i32;
    if let Some(teacher) = &own.guild {
        ensure(teacher.eq_ignore_ascii_case(&guild), Refusal::NotInGuild)?;
        ensure(spell.level.is_none_or(|least| rank >= least), Refusal::AboveTier)?;
    }
    let kind = rules.guilds.iter().find(|(name, _)| name.eq_ignore_ascii_case(&guild));
    let highest = kind.map_or(GuildKind::NonMagical, |(_, kind)| *kind).highest_tier(rank);
    ensure(own.tier <= highest, Refusal::AboveTier)?;
    let minimums = own.minimums.iter().filter(|_| rules.below_minimum == BelowMinimum::Refused);
    let has = |(skill, least): (&String, &u16)| {
        level(step, caster, &MudSkill::short_name(skill)) >= (*least).into()
    };
    ensure(own.requires.iter().chain(minimums).all(has), Refusal::Unskilled)
}

/// What is checked at the start of a cast and again at its end.
pub(super) fn check_conditions(step: &mut Step<'_>, caster: MobileId, form: MudSpell<'_>) -> Done {
    let fights = step.actor(caster)?.fighting.is_some();
    let is = |flag| level(step, caster, flag) != 0;
    ensure(!(fights && form.own.peaceful == Some(true)), Refusal::Fighting)?;
    ensure(!(is("gagged") && form.own.vocal != Some(false)), Refusal::Gagged)?;
    ensure(!(is("in_darkness") && form.own.visual != Some(false)), Refusal::InDarkness)
}

/// What is checked only at the start.
pub(super) fn may_start(step: &mut Step<'_>, caster: MobileId, form: MudSpell<'_>) -> Done {
    let frozen = step.actor(caster)?.frozen || step.state.has(caster, crate::status::PARALYSIS);
    ensure(!frozen && level(step, caster, "stunned") == 0, Refusal::Frozen)?;
    check_conditions(step, caster, form)?;
    ensure(level(step, caster, "no_magic") == 0, Refusal::NoMagicHere)?;
    ensure(!form.spell.harmful || level(step, caster, "no_attack") == 0, Refusal::NoAttackHere)
}
