//! What can be wrong in a Moongate root.

pub(super) mod reference;
pub(super) mod subtraction;
pub(super) mod unknown_key;
pub(super) mod value;

use spellwright_schema::Rule;

pub(crate) static RULES: &[&Rule] =
    &[&value::RULE, &reference::RULE, &unknown_key::RULE, &subtraction::RULE];

const MOBILES: &str = "templates/mobiles/wisps.toml";
