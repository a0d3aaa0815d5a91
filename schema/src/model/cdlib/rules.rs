//! The numbers of the CD mudlib's rules.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::is_default;
use crate::{GuildKind, Seconds};

/// The numbers of the CD mudlib's rules. What is unset is as in the mudlib and its spell library.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CdlibRules {
    /// Whose `F_PENMOD` and mana pool apply; `cd` unless set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formulas: Mudlib,
    /// How additive resistances stack; `man_page` unless set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacking: Stacking,
    /// Whether the target of a harmful spell also makes the spell library's saving roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saving_roll: bool,
    /// When a harmful spell lands, unless it says; `round` unless set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub combat_timing: CombatTiming,
    /// What happens to a caster below one of a spell's `minimums`; `harder` unless set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub below_minimum: BelowMinimum,
    /// The casting time of a spell that gives none; 6 seconds unless set.
    pub cast_delay: Option<Seconds>,
    /// The difficulty of a spell that gives none; 500 (`TASK_ROUTINE`) unless set.
    pub difficulty: Option<u16>,
    /// The percentage of the mana that is paid at the start, and lost on failure; 33 unless set.
    pub failure_share: Option<u8>,
    /// The chance in a hundred that a damaging hit breaks a cast; 1 unless set.
    pub break_chance: Option<u8>,
    /// Seconds between combat rounds; 5 unless set.
    pub round: Option<Seconds>,
    /// The guilds that spells name, each with its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guilds: IndexMap<String, GuildKind>,
}

impl CdlibRules {
    /// The casting time of a spell that gives none.
    pub fn cast_delay(&self) -> Seconds {
        self.cast_delay.unwrap_or(Seconds::from_millis(6000))
    }

    /// The difficulty of a spell that gives none.
    #[doc(hidden)]
    pub fn difficulty(&self) -> u16 {
        self.difficulty.unwrap_or(500)
    }

    /// The percentage of the mana that is lost on failure.
    #[doc(hidden)]
    pub fn failure_share(&self) -> u8 {
        self.failure_share.unwrap_or(33)
    }

    /// The chance in a hundred that a damaging hit breaks a cast.
    #[doc(hidden)]
    pub fn break_chance(&self) -> u8 {
        self.break_chance.unwrap_or(1)
    }

    /// The time between combat rounds.
    #[doc(hidden)]
    pub fn round(&self) -> Seconds {
        self.round.unwrap_or(Seconds::from_millis(5000))
    }
}

/// A line of the mudlib.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mudlib {
    /// The released CD mudlib: ten mana for each point of intelligence.
    #[default]
    Cd,
    /// Genesis today: a smaller pool, and 60% of the penetration.
    Genesis,
}

impl Mudlib {
    /// `F_PENMOD`: the penetration of an attack with this pen, made with this skill.
    #[doc(hidden)]
    pub fn penmod(self, pen: i32, skill: i32) -> Option<i64> {
        let (pen, skill) = (i64::from(pen), i64::from(skill));
        let effective = if skill > pen { pen + (skill - pen) / 2 } else { skill };
        let full = (pen.min(skill) + 50).checked_mul(effective + 50)? / 30 - 80;
        match self {
            Self::Cd => Some(full),
            Self::Genesis => Some(full.checked_mul(60)? / 100),
        }
    }

    /// The most mana that a living of this intelligence has.
    #[doc(hidden)]
    pub fn mana_pool(self, intelligence: i32) -> i32 {
        match self {
            Self::Cd => intelligence.saturating_mul(10),
            Self::Genesis => intelligence.saturating_mul(10) / 3 + 90,
        }
    }
}

/// How additive resistances stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// Exactly, rounding once at the end: 30, 20 and 45 give 69.
    #[default]
    ManPage,
    /// In whole numbers at each step, as `query_magic_res` does: 30, 20 and 45 give 70.
    Mudlib,
}

/// When a harmful spell lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CombatTiming {
    /// The caster fights on, and the spell takes the first combat round after its casting time,
    /// as with `LIVE_O_SPELL_ATTACK`.
    #[default]
    Round,
    /// The caster concentrates and misses rounds, and the spell lands when its time is up.
    Library,
}

/// What happens to a caster below a spell's minimum in a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BelowMinimum {
    /// Each point short adds 50 to the difficulty.
    #[default]
    Harder,
    /// The cast is refused, as in the older spell library.
    Refused,
}

#[cfg(test)]
mod tests {
    use super::Mudlib::{Cd, Genesis};

    #[test]
    fn genesis_has_less_penetration_and_a_smaller_pool() {
        let both = |(pen, skill)| [Cd, Genesis].map(|line| line.penmod(pen, skill).unwrap());
        assert_eq!([(10, 20), (50, 35), (50, 100)].map(both), [[50, 30], [160, 96], [336, 201]]);
        assert_eq!([Cd, Genesis].map(|line| line.mana_pool(100)), [1000, 423]);
    }
}
