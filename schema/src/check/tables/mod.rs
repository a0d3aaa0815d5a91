//! Checks of look-up and roll tables.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
