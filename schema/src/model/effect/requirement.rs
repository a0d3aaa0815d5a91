//! What must hold before a spell is paid for, and when a creature thinks of casting it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Role;
use crate::value::is_default;
use crate::{Formula, Number, Range, Skill};

/// A precondition of a spell. The first that fails refuses the cast before anything is spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Requirement {
    /// What must hold.
    #[serde(flatten)]
    pub condition: Condition,
    /// The number of a UO client's text for the refusal, in place of the usual one.
    pub cliloc: Option<u32>,
}

/// What a spell can require. Its place is the tile that it is aimed at, the one that the rune
/// it is aimed at is marked with, or else the caster's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Condition {
    /// The target lacks hits.
    Wounded {},
    /// The target is not poisoned.
    NotPoisoned {},
    /// The target is not frozen.
    NotFrozen {},
    /// The target is not the caster.
    NotSelf {},
    /// The target is a player.
    Player {},
    /// The target is dead. Any spell without this needs its target alive.
    Dead {},
    /// The target is neither staff nor invulnerable.
    Vulnerable {},
    /// The target is a summoned creature.
    Summoned {},
    /// A mobile lacks a status.
    Without {
        /// The status.
        status: String,
        /// The mobile.
        #[serde(default, skip_serializing_if = "is_default")]
        on: Role,
    },
    /// The target wears no disguise.
    Undisguised {},
    /// The place is near the caster.
    Within {
        /// How near.
        tiles: u16,
    },
    /// The caster is not too loaded to move.
    Unburdened {},
    /// The caster is no criminal.
    NotCriminal {},
    /// The caster holds a weapon.
    Armed {},
    /// The caster has a skill.
    Skill {
        /// The skill.
        skill: Skill,
        /// The least of it, in points.
        at_least: Number,
    },
    /// The caster has room for more followers.
    Followers {
        /// The free slots that it needs.
        slots: u8,
    },
    /// The caster keeps no creature from this spell.
    NoneKept {},
    /// Neither the caster nor the place is in a guarded town.
    OutsideTown {},
    /// A mobile could stand at the place; for a spell with no target, beside the caster.
    Unblocked {},
    /// The place has ground to stand on, whoever stands there already.
    Passable {},
    /// The place is on the caster's map.
    SameMap {},
    /// The caster's region lets this travel leave it.
    MayLeave {
        /// The kind of travel.
        by: Travel,
    },
    /// The place's region lets this travel arrive.
    MayArrive {
        /// The kind of travel.
        by: Travel,
    },
    /// No gate stands at the caster or at the place.
    NoGate {},
    /// The caster is in the area of a champion's altar.
    ChampionArea {},
    /// The spell's area has someone to touch.
    Victims {},
    /// The item is a rune.
    Rune {},
    /// The rune is marked.
    Marked {},
    /// The item is in the caster's pack.
    InPack {},
    /// The item is a piece of a field, or a gate that a spell opened.
    Conjured {},
    /// The item can be used.
    Usable {},
    /// The item is a container.
    Container {},
    /// The container is locked.
    Locked {},
    /// The container is not locked.
    Unlocked {},
    /// The container is trapped.
    Trapped {},
    /// The container has no trap but a magic one.
    NoMundaneTrap {},
    /// The item is a corpse.
    Corpse {},
    /// The corpse is unspent, and that of a creature that was not summoned.
    FreshCorpse {
        /// The least fame that the creature had.
        #[serde(default, skip_serializing_if = "is_default")]
        fame: i32,
    },
    /// The corpse is not that of an undead.
    NotUndead {},
    /// A formula is true.
    Formula {
        /// The formula.
        holds: Formula,
        /// What the caster is told if it is not.
        text: Option<String>,
    },
}

/// The kinds of travel that a region can forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Travel {
    /// A jump within sight.
    Teleport,
    /// A jump to a rune's place.
    Recall,
    /// A gate.
    Gate,
    /// Marking a rune, which counts as leaving.
    Mark,
}

/// When a creature thinks of casting a spell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tactic {
    /// What it casts the spell for.
    pub purpose: Purpose,
    /// Its weight among the spells of that purpose: 1 without it, and 0 for not now. The prey is
    /// the `target`, and `circles` is the highest circle that the creature casts.
    pub weight: Option<Formula>,
    /// Its places in the system's `creatures.table`, which a system with one reads in place of `weight`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picks: Vec<TablePick>,
}

/// A spell's place in the table that creatures pick from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TablePick {
    /// The row.
    pub stance: Stance,
    /// The columns.
    pub tiers: Range,
    /// The spell's share of each such cell, up to 1, which it is without this. Where the shares of
    /// a cell come to less than 1, the rest casts nothing.
    pub chance: Option<Formula>,
}

/// A row of the table that creatures pick from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// It is healthy, and attacks.
    Attack,
    /// It is hurt, and hinders its prey.
    Hinder,
    /// It is badly hurt, and looks after itself.
    Recover,
}

/// What a creature casts a spell for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Ending its own poison.
    Cure,
    /// Healing itself.
    Heal,
    /// Strengthening itself.
    Buff,
    /// Poisoning its prey.
    Poison,
    /// Weakening its prey.
    Curse,
    /// Anything else that it aims at its prey.
    Hinder,
    /// Freezing its prey.
    Paralyze,
    /// Taking its prey's mana.
    Drain,
    /// Wounding its prey.
    Damage,
}
