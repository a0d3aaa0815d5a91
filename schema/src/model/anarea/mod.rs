//! The numbers of Anarea's rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers of Anarea's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnareaRules {}

/// What only Anarea knows of a spell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnareaSpell {}
