//! The Cambridge tabletop system: its settings, and what it knows of a spell.

pub(crate) mod charts;
mod spell;
mod words;

pub use spell::*;
pub use words::{Insanity, Verdict};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Formula, Id, Seconds, Table};

/// The settings of the Cambridge system. A magic-user's Excess is bonuses + die + level, less the
/// spell's difficulty and the penalties for haste and fatigue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CambridgeRules {
    /// The casting roll.
    pub die: Formula,
    /// What the roll, the bonuses and the caster's level must reach.
    pub difficulty: Formula,
    /// The highest spell level that a caster may try, rounded down.
    pub max_level: Formula,
    /// The seconds that an unhurried cast takes.
    pub standard_time: Formula,
    /// The penalty for casting in fewer whole seconds than that.
    pub hurry_penalty: Formula,
    /// The penalty for casting in 1/2, 1/3, 1/4 … of a second, in place of the one for hurry.
    pub split_second_penalty: Formula,
    /// The hours after a cast at which its spell levels stop counting as fatigue.
    pub fatigue_hours: Formula,
    /// The days without casting that follow an insanity result.
    pub ban_days: Formula,
    /// An insane condition with one of these words in it bars casting while it lasts, even after
    /// the ban. The default is ours.
    pub cannot_cast: Vec<String>,
    /// The school that is nobody's speciality.
    pub general_school: String,
    /// For each school of magic, the stats whose bonuses its spells add.
    pub schools: IndexMap<String, Vec<CambridgeStat>>,
    /// The tables that a cast reads.
    pub tables: CambridgeTables,
    /// Clerics and their piety.
    pub clerics: ClericRules,
}

impl Default for CambridgeRules {
    fn default() -> Self {
        use CambridgeStat::{Cha, Dex, Int, Wpr};
        let schools =
            [("elementalist", Cha), ("illusionist", Dex), ("enchanter", Wpr), ("general", Int)];
        Self {
            die: built_in("d20"),
            difficulty: built_in("10 + 2 * spell.level"),
            max_level: built_in("caster.int * sqrt(caster.level) / 6"),
            standard_time: built_in("spell.level + 2"),
            hurry_penalty: built_in("cast.standard_time - cast.time"),
            split_second_penalty: built_in("cast.standard_time / cast.time"),
            fatigue_hours: built_in("60 / caster.con"),
            ban_days: built_in("abs(cast.excess + 7)"),
            cannot_cast: vec!["catatonic".into()],
            general_school: "general".into(),
            schools: schools.map(|(name, second)| (name.into(), vec![Int, second])).into(),
            tables: CambridgeTables::default(),
            clerics: ClericRules::default(),
        }
    }
}

/// A default formula. The worked examples exercise each one, so none fails to parse.
pub(super) fn built_in(text: &str) -> Formula {
    text.parse().unwrap_or_default()
}

/// The tables of the Cambridge system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CambridgeTables {
    /// The bonus for each value of a stat, under the stat's name.
    pub stat_bonuses: Id<Table>,
    /// The bonus for casting in or out of one's speciality, and a Wiri's for each school.
    pub specialisation: Id<Table>,
    /// Whether an Excess is a success, nothing, a backfire or insanity.
    pub excess: Id<Table>,
    /// By Excess, what befalls a caster who goes insane, then the levels lost.
    pub insanity: Id<Table>,
    /// By caster level, the counts of spell levels cast at which the penalty grows by one.
    pub fatigue: Id<Table>,
}

impl Default for CambridgeTables {
    fn default() -> Self {
        Self {
            stat_bonuses: "stat_bonuses".into(),
            specialisation: "specialisation_bonuses".into(),
            excess: "excess".into(),
            insanity: "insanity".into(),
            fatigue: "fatigue".into(),
        }
    }
}

/// A cleric commits piety points to a prayer, which is granted if die + points beat its level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ClericRules {
    /// The school of the spells that are prayers.
    pub school: String,
    /// A rested cleric's piety points; never below 0.
    pub piety: Formula,
    /// The prayer roll.
    pub die: Formula,
    /// A roll of this or less fails, whatever the points.
    pub always_fails: i32,
    /// The level of a prayer that gives only its `common_level`.
    pub level: Formula,
    /// The seconds that a prayer takes. The default is ours.
    pub time: Seconds,
    /// Piety is refilled each time the game clock passes a multiple of these hours. The default
    /// is ours.
    pub refill_hours: u32,
}

impl Default for ClericRules {
    fn default() -> Self {
        Self {
            school: "cleric".into(),
            piety: built_in("caster.level * (caster.level + 1) / 2 + caster.faith - 13"),
            die: built_in("d20"),
            always_fails: 1,
            level: built_in("10 + 5 * spell.common_level"),
            time: Seconds::from_millis(2000),
            refill_hours: 24,
        }
    }
}

/// A stat of a Cambridge character.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum CambridgeStat {
    /// Intelligence.
    Int,
    /// Charisma.
    Cha,
    /// Dexterity.
    Dex,
    /// Willpower.
    Wpr,
    /// Constitution.
    Con,
    /// Strength.
    Str,
    /// A cleric's faith.
    Faith,
}

impl CambridgeStat {
    /// Every stat.
    pub const ALL: &[Self] =
        &[Self::Int, Self::Cha, Self::Dex, Self::Wpr, Self::Con, Self::Str, Self::Faith];

    /// Its name in a pack, in a formula and in the table of bonuses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Cha => "cha",
            Self::Dex => "dex",
            Self::Wpr => "wpr",
            Self::Con => "con",
            Self::Str => "str",
            Self::Faith => "faith",
        }
    }

    /// The stat of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|stat| stat.name() == name)
    }
}
