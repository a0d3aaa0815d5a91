//! What new characters are given.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::optional_fields;
use crate::record::record;
use crate::{Gender, Hue, Id, Item, Loot, Skill};

record! {
    /// A set of items for every new character, or for those who match all of its `skill`, `race`
    /// and `gender`.
    StartingItems {
        /// Whether everyone gets it.
        common: bool,
        /// A skill that must be among the character's best.
        skill: Option<Skill>,
        /// The body that the character must have.
        race: Option<PlayerBody>,
        /// The gender that the character must have.
        gender: Option<Gender>,
        /// The items, in the order that they are given.
        items: Vec<StartingItem>,
    }
}

optional_fields! {
    /// One thing that a new character is given. Give `item` or `list`.
    StartingItem {
        /// The item.
        item: Option<Id<Item>>,
        /// A list to draw the item from.
        list: Option<Id<Loot>>,
        /// How many. Unset: 1.
        amount: Option<u32>,
        /// Its hue, if not the item's own.
        hue: Option<Hue>,
        /// Whether it is worn.
        equip: bool,
        /// Whether it is kept on death. Unset: the server decides.
        newbie: Option<bool>,
    }
}

/// The bodies that a player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlayerBody {
    /// A human.
    Human,
    /// An elf.
    Elf,
    /// A gargoyle.
    Gargoyle,
}
