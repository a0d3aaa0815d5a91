//! Checks of the Cambridge and Anarea systems.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
