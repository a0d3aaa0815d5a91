//! What a spell does, and what must hold before it does it.

mod actions;
mod lasting;
mod requirement;
pub(crate) mod statuses;
pub(crate) mod variable;
mod walk;

pub use actions::*;
pub use lasting::*;
pub use requirement::*;
pub(crate) use walk::all_effects;

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{Formula, Id, Item, Skill, Spell};

/// The effects inside another, in order. Cloning the list is cheap.
pub type Effects = Arc<[Effect]>;

/// One thing that a spell does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Effect {
    /// What happens.
    #[serde(flatten)]
    pub action: Action,
    /// Whom it happens to. Its own formulas keep their `target`; for the effects inside it, that
    /// mobile is the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Role,
    /// It happens only if this is true.
    pub when: Option<Formula>,
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self { action, on: Role::Target, when: None }
    }
}

/// A mobile's part in a spell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The mobile that the spell is aimed at; the caster, if it is aimed at no mobile.
    #[default]
    Target,
    /// The caster.
    Caster,
    /// In a reaction, the mobile at the other end of the blow.
    Other,
    /// The mobile whose reflection turned the spell back, or else the caster.
    Sender,
}

/// The kinds of effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// Wounds the target.
    Damage(Damage),
    /// Gives back hits, mana, stamina or another pool.
    Heal(Heal),
    /// Takes from a pool without a wound; it never takes the last hit.
    Drain(Drain),
    /// Raises or lowers stats, skills and resistances for a time.
    Modify(Modify),
    /// Changes a named attribute, such as `karma`, for good.
    Adjust {
        /// The attribute.
        attribute: String,
        /// What is added to it.
        by: Formula,
    },
    /// Lets the target try to resist, and sets the variable `resisted`.
    Resist(Resist),
    /// Tries a skill of the caster by the system's skill check, and sets the variable `passed`.
    Check {
        /// The skill.
        skill: Skill,
        /// The points below which it fails.
        low: Formula,
        /// The points from which it succeeds.
        high: Formula,
    },
    /// Poisons the target. A poison as strong stays, unless the system's poison `overwrites`.
    Poison {
        /// The level, from 0.
        level: Formula,
    },
    /// Tries to end the target's poison.
    Cure {
        /// The chance in per cent, rounded down; `poison_level` is the poison's level.
        chance: Formula,
    },
    /// Freezes the target until the time is up or it is hurt. The status is `paralysis`.
    Paralyze {
        /// Seconds.
        lasts: Formula,
    },
    /// Ruins the target's cast, as a wound would, and ends its paralysis.
    Disturb {},
    /// Hides the target until it steps, fights or casts. The status is `invisibility`.
    Hide {
        /// Seconds.
        lasts: Formula,
    },
    /// Shows a hidden target.
    Reveal {},
    /// Turns back the next reflectable spell. The status is `reflection`.
    Reflect {
        /// Seconds; without it, until it is used.
        lasts: Option<Formula>,
    },
    /// Changes how the target looks, in place of any earlier disguise.
    Disguise(Disguise),
    /// Puts a named status on the target, which keeps the effects inside it going.
    Status(Status),
    /// Inside a status or disguise, answers something that happens to its bearer.
    React(React),
    /// Ends a status.
    End {
        /// Its name.
        status: String,
    },
    /// Offers a dead target its life back.
    Resurrect {
        /// What happens once it accepts.
        #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
        effects: Effects,
    },
    /// Moves the target.
    Teleport {
        /// Where to.
        #[serde(default, skip_serializing_if = "is_default")]
        to: Destination,
    },
    /// Knocks the target away from the caster, or from an area's centre, until a wall stops it.
    Push {
        /// How far; below zero it pulls.
        tiles: Formula,
    },
    /// Opens two gates that lead to each other, at the caster and at the spell's place.
    Gate {
        /// The gates' item.
        item: Id<Item>,
        /// Seconds.
        lasts: Formula,
    },
    /// Lays a line of pieces across the way to the spell's place.
    Field(Field),
    /// Calls a creature that follows the caster.
    Summon(Summon),
    /// Undoes a summoned creature, by the system's chance, or a field's piece or a gate.
    Dispel {},
    /// Makes an item in the target's pack, or at its feet when that is full.
    Create {
        /// One of these is picked.
        items: Vec<Id<Item>>,
        /// How many; 1 without it.
        amount: Option<Formula>,
    },
    /// Marks the rune that is aimed at with the caster's place.
    Mark {},
    /// Puts a magic lock on the container that is aimed at.
    Lock {
        /// How hard the lock is; 0 without it.
        level: Option<Formula>,
    },
    /// Unlocks the container that is aimed at.
    Unlock {},
    /// Sets a magic trap on the container that is aimed at.
    Trap {
        /// Its power; 0 takes the trap away.
        power: Formula,
    },
    /// Uses the item that is aimed at, as a double click would.
    Use {},
    /// Uses up the item that is aimed at. A corpse stays, but is spent.
    Consume {},
    /// Runs effects on each mobile near the spell's place.
    Area(Area),
    /// Runs effects on the target, and jumps from it to others.
    Chain(Chain),
    /// Runs effects again and again, while the caster keeps them up.
    Channel(Channel),
    /// Runs effects later; their dice are rolled then.
    Delay {
        /// Seconds.
        after: Formula,
        /// What happens then.
        #[serde(rename = "effect")]
        effects: Effects,
    },
    /// Runs effects again and again.
    Repeat(Repeat),
    /// Runs several effects under one `when` or `on`.
    Group {
        /// The effects.
        #[serde(rename = "effect")]
        effects: Effects,
    },
    /// Has the caster pick from a list before anything is spent, and sets the variable `choice`.
    Choose {
        /// The list.
        #[serde(rename = "option")]
        options: Vec<Alternative>,
    },
    /// Runs the effects of another spell, with no cost and no roll.
    Cast {
        /// The spell.
        spell: Id<Spell>,
        /// Variables to set for it, such as `power = "2d10"`.
        #[serde(default, skip_serializing_if = "is_default")]
        with: IndexMap<String, Formula>,
    },
    /// Sets a variable for the effects after it.
    Let {
        /// The variable.
        name: String,
        /// Its value.
        value: Formula,
        /// For a yes or no, what a yes means, as a clause. The site words conditions with it.
        #[serde(default, skip_serializing_if = "is_default")]
        means: Option<String>,
    },
    /// Sets a variable, as `let` does, and reports its value in an event.
    Report {
        /// The variable, such as `missiles`.
        name: String,
        /// Its value.
        value: Formula,
        /// What it is counted in, such as `paces`.
        unit: Option<String>,
    },
    /// Tells the target something.
    Message {
        /// The words.
        text: String,
        /// The number of a UO client's own text for it.
        cliloc: Option<u32>,
    },
    /// Hands the host an event, for what only the host can do.
    Event {
        /// What the host knows it by.
        name: String,
        /// Numbers that go with it.
        #[serde(default, skip_serializing_if = "is_default")]
        values: IndexMap<String, Formula>,
    },
}
