//! Checks that effects and their formulas can run.

mod foreign_field;
mod ineffective_field;
mod misplaced_effect;
mod misplaced_requirement;
mod unknown_status;
mod unknown_variable;
mod unread_attribute;

use super::Check;

pub(super) static CHECKS: &[Check] = &[
    Check::new(&misplaced_effect::RULE, misplaced_effect::check),
    Check::new(&unknown_variable::RULE, unknown_variable::check),
    Check::new(&unknown_status::RULE, unknown_status::check),
    Check::new(&unread_attribute::RULE, unread_attribute::check),
    Check::new(&foreign_field::RULE, foreign_field::check),
    Check::new(&ineffective_field::RULE, ineffective_field::check),
    Check::new(&misplaced_requirement::RULE, misplaced_requirement::check),
];

fn has_formulas(spell: &crate::Spell) -> bool {
    !(spell.effects.is_empty() && spell.requires.is_empty() && spell.tactic.is_none())
}

/// The system of these rules' examples.
const UO: (&str, &str) = ("data/systems/uo.toml", "rules = \"uo\"\n");
