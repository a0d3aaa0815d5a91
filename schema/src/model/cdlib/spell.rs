//! What only the CD mudlib knows of a spell.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{CombatTiming, Formula, MagicResistance, Range, SpellFact, Tier};

/// What only the CD mudlib knows of a spell. A spell with no `mana`, `mana_cases`, `mana_range` or
/// `mana_formula` can be cast only with the option `mana`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CdlibSpell {
    /// Its mana, where that depends on the target. The spell's `mana` overrules it.
    pub mana_cases: Option<ManaCases>,
    /// Its mana, where that is a range; a cast draws from it. The spell's `mana` overrules it.
    pub mana_range: Option<Range>,
    /// Its mana, where that is computed from the caster. It may read the casting time as
    /// `cast.delay`. Any figure for the mana overrules it.
    pub mana_formula: Option<Formula>,
    /// A cost that could not be read as a figure, in the form's words.
    pub unread_cost: Option<String>,
    /// Its casting time in seconds, where that is a range; a cast draws from it. The spell's
    /// `cast_delay` overrules it.
    pub cast_delay_range: Option<Range>,
    /// Its casting time in seconds, where that is computed from the caster. A figure overrules it.
    pub cast_delay_formula: Option<Formula>,
    /// The facts that its code computes from the caster or the cast, so that they have no one value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub computed: Vec<SpellFact>,
    /// The facts that could not be read. Such a fact is unknown, which is not the same as none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unread: Vec<SpellFact>,
    /// The files that its object inherits and that the input lacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missing_parents: Vec<String>,
    /// The difficulty of its task, from 200 (`TASK_SIMPLE`) to 1400 (`TASK_IMPOSSIBLE`).
    pub difficulty: Option<u16>,
    /// For each skill, the level below which the task is harder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minimums: IndexMap<String, u16>,
    /// For each skill or stat, the least that a caster needs to try at all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requires: IndexMap<String, u16>,
    /// The percentage of each skill or stat that counts in the roll, in place of `skills`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weights: IndexMap<String, u16>,
    /// The components that a cast needs but does not use up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept_components: Vec<String>,
    /// How powerful it is.
    pub tier: Option<Tier>,
    /// Whether it is a cantrip, which needs no form or element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cantrip: bool,
    /// The guild that teaches it, one of the system's `guilds`, from the spell's `level` on.
    pub guild: Option<String>,
    /// Whether it cannot be cast in a fight; `false` unless set.
    pub peaceful: Option<bool>,
    /// Whether leaving the room spoils it; `true` unless set.
    pub stationary: Option<bool>,
    /// Whether the caster must be able to speak; `true` unless set.
    pub vocal: Option<bool>,
    /// Whether the caster must be able to see; `true` unless set.
    pub visual: Option<bool>,
    /// When it lands, if it is harmful; as the system says unless set.
    pub timing: Option<CombatTiming>,
    /// The resistance that counts beside `magic`; its element's unless set.
    pub resisted_by: Option<MagicResistance>,
    /// Whether only the target's protections count, with no saving roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear_only: bool,
    /// The arguments of `F_PENMOD`, whose value its effects may use as `penmod`.
    pub penmod: Option<Penmod>,
}

/// A cost that depends on the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ManaCases {
    /// On the caster.
    #[serde(rename = "self")]
    pub on_self: i32,
    /// On anyone else.
    #[serde(rename = "other")]
    pub on_other: i32,
}

impl ManaCases {
    /// The two costs.
    pub const fn new(on_self: i32, on_other: i32) -> Self {
        Self { on_self, on_other }
    }
}

/// The arguments of the mudlib's `F_PENMOD`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Penmod {
    /// The spell's own penetration.
    pub pen: Formula,
    /// The skill behind it, such as `caster.fire`.
    pub skill: Formula,
}
