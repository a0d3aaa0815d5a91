//! The fields of the effects that stay on a mobile.

use compact_str::{CompactString, format_compact};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effects, Element, Pool};
use crate::value::is_default;
use crate::{Formula, Id, NameList, Skill};

/// A buff or a curse. One as strong as the new one stays, unless the system's `stat_changes_stack`;
/// a buff and a curse add up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Modify {
    /// The stats. Each gets a status, such as `strength_buff` or `strength_curse`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Vec<Stat>,
    /// The skills, in points. Each gets a status, such as `magery_buff`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Vec<Skill>,
    /// The elements whose wounds shrink, in per cent. Each gets a status, such as
    /// `fire_resistance_buff`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistances: Vec<Element>,
    /// What is added to each; below zero for a curse.
    pub by: Formula,
    /// Seconds.
    pub lasts: Formula,
    /// Whether the engine cuts hits, stamina and mana to their new maximum, where the host does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cuts_pools: bool,
}

impl Modify {
    /// All that it raises or lowers.
    pub fn changes(&self) -> impl Iterator<Item = Modified> {
        (self.stats.iter().copied().map(Modified::Stat))
            .chain(self.skills.iter().copied().map(Modified::Skill))
            .chain(self.resistances.iter().copied().map(Modified::Resistance))
    }
}

/// One thing that a buff or a curse changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modified {
    /// A stat.
    Stat(Stat),
    /// A skill.
    Skill(Skill),
    /// The resistance to an element.
    Resistance(Element),
}

impl Modified {
    /// The name of the status that raises it, or lowers it.
    pub fn status(self, raised: bool) -> CompactString {
        let suffix = if raised { "buff" } else { "curse" };
        match self {
            Self::Stat(stat) => CompactString::const_new(stat.status(raised)),
            Self::Skill(skill) => format_compact!("{skill}_{suffix}"),
            Self::Resistance(element) => format_compact!("{element}_resistance_{suffix}"),
        }
    }
}

/// A stat that a buff or a curse can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stat {
    /// Strength, and with it a player's most hits.
    Strength,
    /// Dexterity, and with it a player's most stamina.
    Dexterity,
    /// Intelligence, and with it a player's most mana.
    Intelligence,
    /// What absorbs a blow.
    Armor,
    /// How brightly the mobile sees in the dark.
    Light,
}

impl Stat {
    /// The pool whose maximum follows it.
    #[doc(hidden)]
    pub const fn pool(self) -> Option<Pool> {
        match self {
            Self::Strength => Some(Pool::Hits),
            Self::Dexterity => Some(Pool::Stamina),
            Self::Intelligence => Some(Pool::Mana),
            Self::Armor | Self::Light => None,
        }
    }

    /// The name of the status that raises it, or lowers it.
    #[doc(hidden)]
    pub const fn status(self, raised: bool) -> &'static str {
        let (buff, curse) = match self {
            Self::Strength => ("strength_buff", "strength_curse"),
            Self::Dexterity => ("dexterity_buff", "dexterity_curse"),
            Self::Intelligence => ("intelligence_buff", "intelligence_curse"),
            Self::Armor => ("armor_buff", "armor_curse"),
            Self::Light => ("light_buff", "light_curse"),
        };
        if raised { buff } else { curse }
    }
}

/// A named status. It ends with its time, a death or an `end`, and so does all that it began.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Status {
    /// Its name; formulas ask for it as `target.has.NAME`.
    pub name: String,
    /// Seconds; without it, until something ends it.
    pub lasts: Option<Formula>,
    /// A number that it carries, such as the strength of a ward.
    pub value: Option<Formula>,
    /// What happens when the target has it already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacking: Overlap,
    /// Whether its end also ends the status that it is inside, which may be on another mobile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub linked: bool,
    /// What its bearer must avoid for it to last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken_by: Vec<Interruption>,
    /// What it does: usually `react` and `repeat`.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// Something that can break a status or a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    /// A step, a push or a teleport.
    Move,
    /// A wound of any kind.
    Wound,
}

/// Effects on the target that repeat while the caster keeps them up, under the status `channeling`.
/// Another cast, a `disturb` or a paralysis always ends it, as does a target that dies or is out of
/// range or sight. The variable `tick` counts the runs from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Channel {
    /// Seconds.
    pub lasts: Formula,
    /// Seconds until the first run, and from each to the next.
    pub every: Formula,
    /// What else ends it; a move and a wound without this.
    pub broken_by: Option<Vec<Interruption>>,
    /// What happens each time.
    #[serde(rename = "effect")]
    pub effects: Effects,
}

impl Channel {
    /// The name of the status on its caster.
    pub const STATUS: &str = "channeling";

    /// Its `broken_by`, or the default.
    pub fn interruptions(&self) -> &[Interruption] {
        self.broken_by.as_deref().unwrap_or(&[Interruption::Move, Interruption::Wound])
    }

    /// Its timer, which runs until the status ends.
    #[doc(hidden)]
    pub fn repeat(&self) -> Repeat {
        Repeat { every: self.every.clone(), effects: self.effects.clone(), ..Repeat::default() }
    }
}

/// What a second status of one name does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Overlap {
    /// It takes the place of the first.
    #[default]
    Replace,
    /// Nothing: the first stays.
    Keep,
    /// Its time is added to the first's.
    Extend,
    /// It ends the first, and does not begin.
    Toggle,
    /// Both run.
    Add,
}

/// Another look, kept as a status.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Disguise {
    /// The name of its status.
    pub name: String,
    /// Seconds.
    pub lasts: Formula,
    /// The body to take.
    pub body: Option<Formula>,
    /// The hue to take.
    pub hue: Option<Formula>,
    /// Where a false name is drawn from.
    pub names: Option<Id<NameList>>,
    /// The same for a woman, if that is another list.
    pub female_names: Option<Id<NameList>>,
    /// What happens when the target has this disguise already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacking: Overlap,
    /// What else it does while it lasts.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// An answer to something that happens to a status's bearer, who is the `target`. The variable
/// `amount` is the size of what happens, and `other` is the mobile at its other end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct React {
    /// What it answers.
    pub to: Trigger,
    /// It answers only if this is true at that moment.
    pub only: Option<Formula>,
    /// What `amount` becomes, rounded down.
    pub becomes: Option<Formula>,
    /// For `blow_dealt`, the element that the blow becomes.
    pub element: Option<Element>,
    /// Whether one answer ends the status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    /// What happens first. Nothing reacts to these in turn.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// What a reaction answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// A melee blow is about to wound the bearer.
    MeleeTaken,
    /// A weapon or fist of the bearer hits. `becomes` and `element` change the blow before it
    /// lands; the effects run if it wounds, with the size of that wound as `amount`.
    BlowDealt,
    /// Anything is about to wound the bearer.
    DamageTaken,
    /// The bearer is about to be poisoned at the level `amount`; below 0 it is not.
    Poisoned,
    /// The mana of one of the bearer's spells is being worked out. Only `becomes` counts.
    ManaCost,
    /// The status has run its time.
    Expiry,
}

/// Effects on a timer. The variable `tick` counts the runs from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Repeat {
    /// Seconds until the first run; `every` without it.
    pub first: Option<Formula>,
    /// Seconds from each run to the next; 0 runs them all at once.
    pub every: Formula,
    /// How many runs; without it, until its status ends or its target is dead.
    pub times: Option<Formula>,
    /// What happens each time.
    #[serde(rename = "effect")]
    pub effects: Effects,
}
