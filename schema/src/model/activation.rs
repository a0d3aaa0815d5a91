//! Magic that nobody casts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;

/// What sets a spell off in place of a cast. It works at once, with no mana, reagent or roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Activation {
    /// What has the magic.
    pub by: Activator,
    /// The most tiles from the user to the item or fixture, or to the target of a skill or creature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: u16,
    /// The most tiles from the fixture or creature at which a ghost can still accept its
    /// `resurrect`; any number without it.
    pub accept_within: Option<u16>,
    /// Whether a player who steps on the fixture uses it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_step: bool,
    /// The number of a UO client's text for a target of the wrong kind.
    pub wrong_target_cliloc: Option<u32>,
}

/// What has magic that nobody casts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activator {
    /// An item whose `magic` names the spell, such as a potion. It is used up.
    Item,
    /// The same, but it stays, and the dead can use it too: an ankh or a moongate.
    Fixture,
    /// A skill that anyone may try. Trying shows the hidden.
    Skill,
    /// A creature, such as one that `offers` the spell. No player can.
    Creature,
}

impl Activator {
    /// Whether the magic is in an item.
    pub const fn is_object(self) -> bool {
        matches!(self, Self::Item | Self::Fixture)
    }
}
