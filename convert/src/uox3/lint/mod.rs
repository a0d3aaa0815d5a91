//! The rules that UOX3 sources are checked by.

use spellwright_schema::Rule;

pub(crate) static RULES: &[&Rule] = &[];
