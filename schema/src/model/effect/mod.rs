//! What a spell does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Formula;

/// One thing that a spell does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Takes hits from the target.
    Damage {
        /// How many.
        amount: Formula,
    },
}
