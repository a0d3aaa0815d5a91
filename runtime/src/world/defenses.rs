//! What protects a mobile from the elements, and what hinders its mana.

use serde::{Deserialize, Serialize};
use spellwright_schema::Element;

/// A value for each element that a UO mobile can resist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ByElement<T> {
    pub fire: T,
    pub cold: T,
    pub poison: T,
    pub energy: T,
}

impl<T: Copy + Default> ByElement<T> {
    /// The same value for all four.
    pub fn all(value: T) -> Self {
        Self { fire: value, cold: value, poison: value, energy: value }
    }

    /// The value for an element; the default for any but these four.
    pub fn of(&self, element: Option<Element>) -> T {
        match element {
            Some(Element::Fire) => self.fire,
            Some(Element::Cold) => self.cold,
            Some(Element::Poison) => self.poison,
            Some(Element::Energy) => self.energy,
            _ => T::default(),
        }
    }
}

/// A mobile's resistances and armor. Only a system with `damage_landing` or `hit_locations` asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Defenses {
    /// Its own resistances, in points.
    pub own: ByElement<i32>,
    /// By [`BodyPart`](spellwright_schema::BodyPart), the resistances of the best piece worn there.
    pub worn: [ByElement<i32>; 6],
    /// The elements that its race is weak to.
    pub weak_to: ByElement<bool>,
    /// Its own armor rating.
    pub natural_armor: i32,
    /// By body part, the rating of the piece worn there, if that hinders meditation.
    pub hindering_armor: [i32; 6],
    /// What its shield adds to its armor.
    pub shield: i32,
}
