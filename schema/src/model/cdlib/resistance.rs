//! Resistance to magic, and the objects that give it.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::value::is_default;

/// What a resistance is against: the mudlib's `MAGIC_I_RES_` properties.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MagicResistance {
    /// Every spell.
    Magic,
    /// Acid.
    Acid,
    /// Cold.
    Cold,
    /// Electricity, which the mudlib also calls `light`.
    #[serde(alias = "light")]
    Electricity,
    /// Being identified.
    Identify,
    /// Illusions.
    Illusion,
    /// Poison.
    Poison,
    /// Healing.
    Healing,
    /// The element of air.
    Air,
    /// The element of death.
    Death,
    /// The element of earth.
    Earth,
    /// The element of fire.
    Fire,
    /// The element of life.
    Life,
    /// The element of water.
    Water,
}

impl MagicResistance {
    /// Every resistance.
    pub const ALL: &[Self] = &[
        Self::Magic,
        Self::Acid,
        Self::Cold,
        Self::Electricity,
        Self::Identify,
        Self::Illusion,
        Self::Poison,
        Self::Healing,
        Self::Air,
        Self::Death,
        Self::Earth,
        Self::Fire,
        Self::Life,
        Self::Water,
    ];

    /// The resistance that packs call by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

impl fmt::Display for MagicResistance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The resistance that an object gives whoever carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Protection {
    /// What it resists.
    pub against: MagicResistance,
    /// The share of the effect that it takes away.
    pub percent: u8,
    /// Whether it stacks with other additive protections. Of the rest, only the best counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub additive: bool,
}

impl Protection {
    /// A protection of `percent` against one thing.
    pub const fn new(against: MagicResistance, percent: u8, additive: bool) -> Self {
        Self { against, percent, additive }
    }
}
