//! Checks that effects and their formulas can run.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
