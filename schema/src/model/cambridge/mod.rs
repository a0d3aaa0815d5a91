//! The numbers of the Cambridge system's rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers of the Cambridge system's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CambridgeRules {}

/// What only the Cambridge system knows of a spell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CambridgeSpell {}
