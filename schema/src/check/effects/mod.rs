//! Checks that effects and their formulas can run.

mod misplaced_effect;
mod unknown_variable;

use super::Check;

pub(super) static CHECKS: &[Check] = &[
    Check::new(&misplaced_effect::RULE, misplaced_effect::check),
    Check::new(&unknown_variable::RULE, unknown_variable::check),
];

/// The system of these rules' examples.
const UO: (&str, &str) = ("data/systems/uo.toml", "rules = \"uo\"\n");
