//! Checks of mobiles, items and their lists.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
