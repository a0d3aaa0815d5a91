//! What the names in a formula stand for.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::Role;
use crate::{Element, Rules, Skill, UoRules};

/// A formula's variable, bound when the formula is parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    /// `caster.…`, `target.…` or `other.…`.
    Mobile(Role, Property),
    /// `item.fame`: the fame of the creature whose corpse is aimed at.
    ItemFame,
    /// `item.lock_level`: how hard the lock that is aimed at is.
    ItemLockLevel,
    /// `item.trap_power`: how strong the trap of the container that is aimed at is.
    ItemTrapPower,
    /// `distance`: tiles from the caster, or from an area's centre, to the target.
    Distance,
    /// `straight_distance`: the same as the crow flies, unrounded.
    StraightDistance,
    /// `circle`: the spell's circle.
    Circle,
    /// `base_damage`: the spell's field of that name, or 0. A `let` of that name hides it.
    BaseDamage,
    /// `damage_delay`: likewise, in seconds.
    DamageDelay,
    /// `offset.x`: tiles east from the caster to the target.
    OffsetX,
    /// `offset.y`: tiles south from the caster to the target.
    OffsetY,
    /// Any other name: one that a `let`, an effect around it, the rule set or the cast sets.
    Local,
}

/// What a formula can ask of a mobile. A yes is 1 and a no is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Property {
    Strength,
    Dexterity,
    Intelligence,
    Hits,
    MaxHits,
    Mana,
    MaxMana,
    Stamina,
    MaxStamina,
    Player,
    /// Whether it is a player or has a human body.
    Human,
    Female,
    Guard,
    Criminal,
    Murderer,
    HandsFull,
    Armed,
    Summoned,
    IsCaster,
    /// A skill, in points.
    Skill(Skill),
    /// `has.NAME`: whether it has a status.
    Has(String),
    /// A skill or a pool that a system declares, or an attribute that the host keeps by name.
    Named(String),
}

/// The variables that need nothing to set them.
pub(crate) const GLOBALS: [(&str, Variable); 10] = [
    ("item.fame", Variable::ItemFame),
    ("item.lock_level", Variable::ItemLockLevel),
    ("item.trap_power", Variable::ItemTrapPower),
    ("distance", Variable::Distance),
    ("straight_distance", Variable::StraightDistance),
    ("circle", Variable::Circle),
    ("base_damage", Variable::BaseDamage),
    ("damage_delay", Variable::DamageDelay),
    ("offset.x", Variable::OffsetX),
    ("offset.y", Variable::OffsetY),
];

pub(crate) const PROPERTIES: [(&str, Property); 19] = [
    ("strength", Property::Strength),
    ("dexterity", Property::Dexterity),
    ("intelligence", Property::Intelligence),
    ("hits", Property::Hits),
    ("max_hits", Property::MaxHits),
    ("mana", Property::Mana),
    ("max_mana", Property::MaxMana),
    ("stamina", Property::Stamina),
    ("max_stamina", Property::MaxStamina),
    ("player", Property::Player),
    ("human", Property::Human),
    ("female", Property::Female),
    ("guard", Property::Guard),
    ("criminal", Property::Criminal),
    ("murderer", Property::Murderer),
    ("hands_full", Property::HandsFull),
    ("armed", Property::Armed),
    ("summoned", Property::Summoned),
    ("is_caster", Property::IsCaster),
];

impl Variable {
    /// What a name stands for.
    pub fn named(name: &str) -> Self {
        let of_mobile = name
            .split_once('.')
            .and_then(|(role, rest)| Some(Self::Mobile(word(role)?, Property::named(rest))));
        of_mobile.or_else(|| find(GLOBALS, name)).unwrap_or(Self::Local)
    }
}

impl Property {
    fn named(name: &str) -> Self {
        find(PROPERTIES, name)
            .or_else(|| Skill::named(name).map(Self::Skill))
            .or_else(|| name.strip_prefix("has.").map(|status| Self::Has(status.into())))
            .unwrap_or_else(|| Self::Named(name.into()))
    }
}

impl Element {
    /// How the variables begin with which a reaction asks for a wound's element.
    pub const VARIABLE_PREFIX: &str = "element.";

    /// Its variable, such as `element.fire`: 1 for a wound of this element, and 0 for any other.
    pub fn variable(self) -> String {
        [Self::VARIABLE_PREFIX, self.name()].concat()
    }
}

fn find<T>(table: impl IntoIterator<Item = (&'static str, T)>, name: &str) -> Option<T> {
    table.into_iter().find_map(|(known, value)| (known == name).then_some(value))
}

fn word<'de, T: Deserialize<'de>>(text: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(text)).ok()
}

/// The names that a rule set adds to formulas. One that is empty or ends in `.` stands for all
/// that begin with it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The named attributes of mobiles, such as `level` in `caster.level`.
    pub attributes: &'static [&'static str],
    /// The variables that it sets before a spell's effects run.
    pub variables: &'static [&'static str],
}

impl Vocabulary {
    /// The named attributes of every rule set. `custom.NAME` is the host's to define.
    pub const COMMON_ATTRIBUTES: &[&str] = &["karma", "fame", "custom."];

    /// Whether a list of this vocabulary has a name.
    pub(crate) fn lists(known: &[&str], name: &str) -> bool {
        known
            .iter()
            .any(|it| *it == name || (it.is_empty() || it.ends_with('.')) && name.starts_with(it))
    }
}

impl Rules {
    /// What this rule set's spells may name in formulas, beyond what all may.
    #[doc(hidden)]
    pub fn vocabulary(&self) -> Vocabulary {
        let (attributes, variables): (&[&str], &[&str]) = match self {
            Self::None {} => (&[], &[]),
            Self::Uo(_) => (UoRules::ATTRIBUTES, &[]),
            Self::Cdlib(_) => (&[""], &["cast.", "result", "resistance", "penmod"]),
            Self::Cambridge(_) => (&["level", "int", "cha", "dex", "wpr", "con"], &["cast."]),
            Self::Anarea(_) => (&["level"], &["cast."]),
        };
        Vocabulary { attributes, variables }
    }
}
