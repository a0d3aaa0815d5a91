//! Checks that know how magic is meant to work.

use super::Check;

pub(super) static CHECKS: &[Check] = &[];
