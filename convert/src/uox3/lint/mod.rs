//! The rules that UOX3 sources are checked by.

use spellwright_schema::Rule;

pub(crate) static RULES: &[&Rule] = &[];

pub(super) fn check(_library: &super::Library<'_>) -> Vec<spellwright_schema::Diagnostic> {
    Vec::new()
}
