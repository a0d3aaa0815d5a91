//! Look-up and roll tables.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Origin};

/// A look-up or roll table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Table {
    /// Its id.
    pub id: Id<Table>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}
