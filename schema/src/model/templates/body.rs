//! What goes with a body, whichever mobile has it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::inherit::{inherited_fields, optional_fields};
use crate::record::record;
use crate::{Graphic, Sound};

record! {
    /// A body's movement, sounds and animations.
    Body {
        /// A note for people.
        comment: Option<String>,
        /// The body that this is about.
        body: Graphic,
        /// The figurine that stands for it in menus.
        icon: Option<Graphic>,
        /// The item that a rider wears when mounted on it.
        mount_item_id: Option<Graphic>,
        /// What it can cross. Unset: land.
        movement: Option<Movement>,
        /// Whether it is an animal.
        animal: bool,
        /// Whether it is a person.
        human: bool,
        /// Whether it flies.
        flies: bool,
        /// Whether it lacks some animations, so that playing them would make it blink.
        anti_blink: bool,
        /// Its sounds.
        sounds: Sounds,
        /// Its animations.
        animations: Animations,
    }
}

/// What a creature can cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// Land only.
    Land,
    /// Water only.
    Water,
    /// Land and water.
    Both,
}

inherited_fields! {
    /// The sounds of a creature.
    Sounds {
        /// When it turns on someone.
        start_attack: Option<Sound>,
        /// Now and then.
        idle: Option<Sound>,
        /// When it strikes.
        attack: Option<Sound>,
        /// When it is struck.
        hurt: Option<Sound>,
        /// When it dies.
        death: Option<Sound>,
    }
}

optional_fields! {
    /// The animations of a body.
    Animations {
        /// Its first attack.
        attack_1: Option<Animation>,
        /// Its second attack.
        attack_2: Option<Animation>,
        /// Its third attack.
        attack_3: Option<Animation>,
        /// Casting on an area.
        cast_area: Option<Animation>,
        /// Casting at a target.
        cast_target: Option<Animation>,
        /// A third way of casting.
        cast_3: Option<Animation>,
    }
}

optional_fields! {
    /// One animation.
    Animation {
        /// Its number.
        action: u16,
        /// Its length. Unset: 7 frames.
        frames: Option<u8>,
    }
}
