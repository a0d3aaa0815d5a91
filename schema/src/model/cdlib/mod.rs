//! The numbers of the CD mudlib's rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers of the CD mudlib's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CdlibRules {}

/// What only the CD mudlib knows of a spell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CdlibSpell {}
