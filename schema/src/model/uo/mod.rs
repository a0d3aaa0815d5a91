//! The numbers of Ultima Online's rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers of Ultima Online's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct UoRules {}
