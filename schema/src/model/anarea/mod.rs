//! The Anarea tabletop system: its settings, and what it knows of a spell.

mod caster;
mod spell;

pub use caster::*;
pub use spell::*;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cambridge::built_in;
use crate::{Formula, Number, Seconds};

/// The settings of Anarea's general magic-using rules. Where those rules leave a figure to other
/// chapters, the default is marked as ours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnareaRules {
    /// ChMod, the modifier for a characteristic of `value`. The default is ours.
    pub chmod: Formula,
    /// ChMod/2, its half-effect form, from `value` or `chmod`. The default is ours.
    pub chmod_half: Formula,
    /// The characteristic At, which tiredness does not lower. The default is ours.
    pub at: Formula,
    /// The dice rolled once for each caster, and kept as `caster.sp_roll`.
    pub sp_dice: Formula,
    /// A rested caster's spell points, rounded down.
    pub max_sp: Formula,
    /// At or below each of these spell points, St, DxPh, Co, DxM and Wp are one lower. The
    /// defaults are ours.
    pub break_points: Vec<Formula>,
    /// Below the lowest, there is another break point every so many points; 0 for none. The
    /// default is ours.
    pub break_point_step: u32,
    /// The spell levels that a caster can learn without penalty (SLL).
    pub sll: Formula,
    /// How many of them a spell takes up. The default is ours.
    pub spell_sll: Formula,
    /// The percentage by which a caster's learning times differ from a spell's ULT.
    pub ult_modifier: Formula,
    /// The hours of learning in a day.
    pub learning_hours: u8,
    /// The spell points that a cast costs. The default is ours.
    pub sp_cost: Formula,
    /// The seconds that a cast takes. The default is ours.
    pub cast_seconds: Formula,
    /// The seconds of interspell time (IST) that each spell point spent brings.
    pub ist_per_sp: u32,
    /// The minus to a Throw for the IST left when its cast starts. The default is ours.
    pub ist_minus: Formula,
    /// The minus to a Throw while more is learnt than SLL allows. The default is ours.
    pub overlearn_minus: Formula,
    /// What a Throw at another plane is multiplied by, rounded down.
    pub plane_ratio: Number,
    /// The damage of the blowback from aborting in a cast's last second. The default is ours.
    pub abort_blowback: Formula,
    /// How many things a caster can lightly concentrate on; that many count as heavy.
    pub light_concentration: Formula,
    /// The terms that add up to a Throw, before its minuses. The defaults are ours.
    pub throw: Vec<ThrowTerm>,
    /// The minutes that it takes to regain a spell point.
    pub recovery: Recovery,
    /// The Extension spell, which every caster knows.
    pub extension: Extension,
    /// How pure counterspells compare across disciplines.
    pub counterspells: Counterspells,
}

impl Default for AnareaRules {
    fn default() -> Self {
        let throw =
            [("3d6", "3d6"), ("discipline level", "caster.level"), ("ChMod(At)", "chmod.at")];
        let term =
            |(name, amount): (&str, _)| ThrowTerm { name: name.into(), amount: built_in(amount) };
        Self {
            chmod: built_in("floor((value - 10) / 2)"),
            chmod_half: built_in("chmod / 2"),
            at: built_in("floor((caster.co + caster.wp) / 2)"),
            sp_dice: built_in("2d4"),
            max_sp: built_in("20 + chmod.at + caster.sp_roll * caster.mul"),
            break_points: ["floor(caster.max_sp / 2)", "floor(caster.max_sp / 4)", "0"]
                .map(built_in)
                .into(),
            break_point_step: 5,
            sll: built_in("caster.mr * caster.mul / 2"),
            spell_sll: built_in("spell.level"),
            ult_modifier: built_in("-10 / 3 * (chmod_half.in + chmod_half.dxm + chmod_half.mr)"),
            learning_hours: 8,
            sp_cost: built_in("spell.level"),
            cast_seconds: built_in("spell.level"),
            ist_per_sp: 1,
            ist_minus: built_in("caster.ist"),
            overlearn_minus: Formula::default(),
            plane_ratio: Number::ratio(2, 3).unwrap_or_default(),
            abort_blowback: built_in("d6"),
            light_concentration: built_in("ceil(caster.dxm / 8)"),
            throw: throw.map(term).into(),
            recovery: Recovery::default(),
            extension: Extension::default(),
            counterspells: Counterspells::default(),
        }
    }
}

/// One term of a Throw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThrowTerm {
    /// What the sum calls it.
    pub name: String,
    /// What it adds, rounded down.
    pub amount: Formula,
}

/// The minutes that it takes to regain a spell point; 0 where none is regained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Recovery {
    /// During light activity.
    pub light: u32,
    /// At rest.
    pub rest: u32,
    /// In meditation, which needs training.
    pub meditation: u32,
    /// Asleep or unconscious.
    pub sleep: u32,
    /// In deep sleep or a coma.
    pub deep_sleep: u32,
    /// In a drugged trance.
    pub trance: u32,
}

impl Default for Recovery {
    fn default() -> Self {
        Self { light: 240, rest: 120, meditation: 90, sleep: 60, deep_sleep: 30, trance: 15 }
    }
}

/// The Extension spell. It needs no Throw, and its defaults are ours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Extension {
    /// The spell points for `cast.brackets` more brackets of duration.
    pub sp: Formula,
    /// The seconds that it takes to cast.
    pub seconds: Seconds,
}

impl Default for Extension {
    fn default() -> Self {
        Self { sp: built_in("cast.brackets"), seconds: Seconds::from_millis(1000) }
    }
}

/// A pure counterspell lowers a hostile Throw by its own, times the square of the ratio of their
/// levels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Counterspells {
    /// The share of its level that counts against another discipline, rounded down.
    pub other_discipline: Number,
    /// The share of a clerical spell's level that counts against another discipline, rounded up.
    pub clerical_level: Number,
    /// How many points of a clerical Throw match one of another discipline's.
    pub clerical_throw: Number,
    /// The seconds of protection that follow the second in which the cast ends.
    pub seconds_after: Seconds,
    /// Whether an attack that is countered down to blowback or insanity brings that on its caster.
    /// The default is ours: it only fails.
    pub can_blow_back: bool,
}

impl Default for Counterspells {
    fn default() -> Self {
        let half = Number::ratio(1, 2).unwrap_or_default();
        Self {
            other_discipline: half,
            clerical_level: half,
            clerical_throw: Number::whole(5),
            seconds_after: Seconds::from_millis(1000),
            can_blow_back: false,
        }
    }
}
