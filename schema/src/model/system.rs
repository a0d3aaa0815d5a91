//! Magic systems.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AnareaRules, CambridgeRules, CdlibRules, Id, Origin, UoRules};

/// A magic system: the rule set that its spells are cast by, with that rule set's numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct System {
    /// What spells call it. Without one, the name of its file.
    pub name: Id<System>,
    /// Its name for people.
    pub title: Option<String>,
    /// A few words about it, for the docs.
    pub description: Option<String>,
    /// The rule set and its numbers.
    #[serde(flatten)]
    pub rules: Rules,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A rule set with its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "rules", rename_all = "snake_case", deny_unknown_fields)]
pub enum Rules {
    /// No rules: the spells are checked and documented, but not cast.
    None {},
    /// Ultima Online's Magery and Necromancy.
    Uo(Box<UoRules>),
    /// The CD and Genesis mudlibs.
    Cdlib(Box<CdlibRules>),
    /// The Cambridge tabletop system.
    Cambridge(Box<CambridgeRules>),
    /// The Anarea tabletop system.
    Anarea(Box<AnareaRules>),
}

impl Default for Rules {
    fn default() -> Self {
        Self::None {}
    }
}
