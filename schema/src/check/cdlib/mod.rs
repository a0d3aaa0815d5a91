//! The CD mudlib's policy on magic.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
