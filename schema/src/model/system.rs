//! Magic systems.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{AnareaRules, CambridgeRules, CdlibRules, DeclaredName, Id, Origin, UoRules};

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
    /// The skills that it adds to the built-in ones. The whole pack may use what a system declares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<DeclaredName>,
    /// The elements that it adds to the built-in ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elements: Vec<DeclaredName>,
    /// The pools that it adds to hits, mana, stamina and `tithing`, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: BTreeMap<DeclaredName, PoolRules>,
    /// The rule set and its numbers.
    #[serde(flatten)]
    pub rules: Rules,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A pool that a system declares. The host keeps its points as an attribute of that name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PoolRules {
    /// The most that it holds; without this there is no limit.
    pub max: Option<u32>,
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
