//! Checks that know how Ultima Online's magic is meant to work.

mod harmful_not_marked;
mod harms_caster;
mod id_outside_circle;
mod powerless_caster;
mod shared_scroll;
mod spell_without_effect;
mod summon_over_cap;
mod unobtainable_reagent;
mod unreadable_range;
mod upside_down_window;
mod wrong_scroll;

use super::{Check, Context};
use crate::{Rules, Spell, UoRules};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&harmful_not_marked::RULE, harmful_not_marked::check),
    Check::new(&harms_caster::RULE, harms_caster::check),
    Check::new(&id_outside_circle::RULE, id_outside_circle::check),
    Check::new(&powerless_caster::RULE, powerless_caster::check),
    Check::new(&shared_scroll::RULE, shared_scroll::check),
    Check::new(&spell_without_effect::RULE, spell_without_effect::check),
    Check::new(&summon_over_cap::RULE, summon_over_cap::check),
    Check::new(&unobtainable_reagent::RULE, unobtainable_reagent::check),
    Check::new(&unreadable_range::RULE, unreadable_range::check),
    Check::new(&upside_down_window::RULE, upside_down_window::check),
    Check::new(&wrong_scroll::RULE, wrong_scroll::check),
];

/// The system of these rules' examples.
const UO: (&str, &str) = ("data/systems/uo.toml", "rules = \"uo\"\n");

/// The spells that are cast by Ultima Online's rules, each with its system's numbers.
pub(super) fn uo_spells<'a>(
    context: &Context<'a>,
) -> impl Iterator<Item = (&'a Spell, &'a UoRules)> {
    context.pack.spells.iter().filter_map(|spell| match &context.index.get(&spell.system)?.rules {
        Rules::Uo(rules) => Some((spell, &**rules)),
        _ => None,
    })
}
