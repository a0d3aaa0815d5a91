//! What Anarea knows of a spell.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{Formula, Number, Seconds};

/// What only Anarea knows of a spell. Its `level` is the spell's own, and its `school` is its
/// discipline: `binding`, `changing`, `clerical`, `druidic` or `elementalist`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnareaSpell {
    /// The hours that it takes to learn (ULT), before the learner's modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ult: Number,
    /// The spell levels that it takes up, in place of the system's `spell_sll`.
    pub sll: Option<Formula>,
    /// Its cost in spell points, in place of the system's `sp_cost`.
    pub sp: Option<Formula>,
    /// Its casting time in seconds, in place of the system's `cast_seconds`.
    pub seconds: Option<Formula>,
    /// The druidic IP that it costs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ip: u32,
    /// The seconds of the cast, from 1, in each of which a clerical Wish is spent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wishes: Vec<u32>,
    /// How many targets one cast can have; without this, one.
    pub targets: Option<u32>,
    /// The seconds in one bracket of its duration. Without one, it does not last.
    pub bracket: Option<Seconds>,
    /// The concentration that keeps it going.
    pub concentration: Option<Concentration>,
    /// Whether it is a pure counterspell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counterspell: bool,
    /// Whether crossing planes is its own work, which costs no Throw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub planist: bool,
    /// Whether it needs a place learnt on the plane that it is cast at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
    /// Who must see whom, which matters across planes.
    pub sight: Option<Sight>,
    /// What the caster may choose, at a minus to the Throw. Formulas read each as `cast.NAME`.
    /// `duration` is in brackets, and a counterspell's `protection` in seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parameters: IndexMap<String, Parameter>,
    /// What each Throw does, from the lowest up; below them all is insanity. Without any, every
    /// Throw succeeds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bands: Vec<ThrowBand>,
}

/// Something that a caster chooses for each cast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameter {
    /// Its value when none is chosen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: Number,
    /// It is bought in whole steps of this size; without one, of 1.
    pub step: Option<Number>,
    /// What it is measured in.
    pub unit: Option<String>,
    /// The minus to the Throw for so many `steps`.
    pub minus: Formula,
}

/// What the Throws from one value up to the next band do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThrowBand {
    /// The lowest Throw in the band.
    pub from: i32,
    /// How the cast ends.
    pub outcome: ThrowOutcome,
    /// A blowback's damage, or a success's strength, which effects read as `cast.amount`.
    pub amount: Option<Formula>,
}

/// How a Throw ends a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ThrowOutcome {
    /// The caster goes insane, in a way that the game master decides.
    Insanity,
    /// The caster is hurt.
    Blowback,
    /// Nothing happens.
    Nothing,
    /// The spell takes effect.
    Success,
}

/// How much of a caster's mind something takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Concentration {
    /// A share of it.
    Light,
    /// All of it: the caster can do nothing else.
    Heavy,
}

/// Who must see whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// The caster must see the target.
    Line,
    /// Each must see the other.
    Mutual,
}
