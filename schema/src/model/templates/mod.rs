//! Mobiles, items and the lists that they refer to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Kind, Origin, Pack, Value};

/// A creature or NPC template.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mobile {
    /// Its id.
    pub id: Id<Mobile>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// An item template.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// Its id.
    pub id: Id<Item>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A weighted draw of items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Loot {
    /// Its id.
    pub id: Id<Loot>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A weighted draw of mobiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NpcList {
    /// Its id.
    pub id: Id<NpcList>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// What a vendor buys and sells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shop {
    /// Its id.
    pub id: Id<Shop>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// Names to draw from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NameList {
    /// Its id.
    pub id: Id<NameList>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// Hues to draw from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HueList {
    /// Its id.
    pub id: Id<HueList>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// What a creature eats.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FoodList {
    /// Its id.
    pub id: Id<FoodList>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// What a corpse yields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Carve {
    /// Its id.
    pub id: Id<Carve>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A body's movement, sounds and animations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    /// Its id.
    pub id: Id<Body>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

/// A source section that is kept but not understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    /// Its id.
    pub id: Id<Section>,
    /// Where it came from.
    #[serde(skip)]
    pub origin: Origin,
}

impl Pack {
    /// The records of a kind in order, with inheritance resolved: what `show` prints.
    pub fn resolved(&self, kind: Kind) -> Vec<Value> {
        self.records(kind).iter().map(|record| record.to_value()).collect()
    }
}
