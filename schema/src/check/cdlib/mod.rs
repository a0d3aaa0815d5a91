//! The CD mudlib's policy on magic.

mod above_guild_tier;
mod missing_spell_skill;
mod powerful_without_component;
mod strong_protection;
mod unknown_cost;

use super::{Check, Context};
use crate::{CdlibRules, Rules, Spell, SpellFact};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&unknown_cost::RULE, unknown_cost::run),
    Check::new(&missing_spell_skill::RULE, missing_spell_skill::run),
    Check::new(&powerful_without_component::RULE, powerful_without_component::run),
    Check::new(&above_guild_tier::RULE, above_guild_tier::run),
    Check::new(&strong_protection::RULE, strong_protection::run),
];

/// The system of the rules' examples.
const SYSTEM: (&str, &str) =
    ("data/systems/moor.toml", "rules = \"cdlib\"\nguilds = { wardens = \"side\" }\n");

/// The spells that the `cdlib` rules cast, each with its system's numbers.
fn spells<'a>(context: &Context<'a>) -> impl Iterator<Item = (&'a Spell, &'a CdlibRules)> {
    let enabled = context.pack.spells.iter().filter(|spell| spell.is_enabled());
    enabled.filter_map(|spell| match &context.index.get(&spell.system)?.rules {
        Rules::Cdlib(rules) => Some((spell, &**rules)),
        _ => None,
    })
}

/// Whether a fact's absence proves nothing: it is computed or unread, or the spell is known only
/// from an LPC object that does not set it.
fn is_unknown(spell: &Spell, fact: SpellFact) -> bool {
    let is_only_object = spell.text.is_none() && spell.origin.file.ends_with(".c");
    is_only_object || spell.is_computed(fact) || spell.is_unread(fact)
}
