//! The small tables and words in a mobile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::inherit::{inherited_fields, optional_fields, sum};
use crate::value::Empty;
use crate::{Hue, HueList, Id, Item, Pick, Range};

inherited_fields! {
    /// Resistances to damage: in points on a UOX3 shard, and elsewhere in percent.
    Resistances {
        /// To blows. UOX3 has `armor` in its place.
        physical: Option<Range>,
        /// To fire.
        fire: Option<Range>,
        /// To cold.
        cold: Option<Range>,
        /// To poison.
        poison: Option<Range>,
        /// To energy and lightning.
        energy: Option<Range>,
    }
}

impl Empty for Resistances {
    fn empty() -> &'static Self {
        &Self { physical: None, fire: None, cold: None, poison: None, energy: None }
    }
}

impl Resistances {
    fn each(&self) -> [Option<Range>; 5] {
        [self.physical, self.fire, self.cold, self.poison, self.energy]
    }

    fn each_mut(&mut self) -> [&mut Option<Range>; 5] {
        [&mut self.physical, &mut self.fire, &mut self.cold, &mut self.poison, &mut self.energy]
    }

    /// Prepares for a later layer's resistances and bonuses. A table's fields overwrite, so each
    /// bonus so far that the layer would overwrite goes into its resistance now.
    pub(super) fn make_way(&mut self, bonuses: &mut Self, later: [&Self; 2]) {
        let earlier = self.each_mut().into_iter().zip(bonuses.each_mut());
        let given = later[0].each().into_iter().zip(later[1].each());
        for ((value, bonus), (new_value, new_bonus)) in earlier.zip(given) {
            if new_value.or(new_bonus).is_some() {
                *value = sum(*value, bonus.take());
            }
        }
    }

    /// Adds the bonuses, and leaves them empty.
    pub(super) fn take_in(&mut self, bonuses: &mut Self) {
        for (value, bonus) in self.each_mut().into_iter().zip(std::mem::take(bonuses).each()) {
            *value = sum(*value, bonus);
        }
    }
}

inherited_fields! {
    /// The corners of a `box`, or the centre of a `circle` whose radius is `x2`. -1 stands for
    /// where the mobile appears.
    WanderArea {
        /// The first corner's or the centre's x.
        x1: Option<i16>,
        /// Its y.
        y1: Option<i16>,
        /// Its height.
        z1: Option<i8>,
        /// The second corner's x, or the radius.
        x2: Option<i16>,
        /// The second corner's y.
        y2: Option<i16>,
    }
}

optional_fields! {
    /// How a pet's hunger or thirst grows.
    Need {
        /// Seconds for each step of it.
        every: u16,
        /// The percent chance that the pet goes wild when it is at its worst.
        wild_chance: u16,
    }
}

optional_fields! {
    /// Something worn.
    Equipment {
        /// The item, or several to pick one from.
        items: Pick<Id<Item>>,
        /// Its hue.
        hue: Option<Range<Hue>>,
        /// The list that its hue is drawn from.
        hue_list: Option<Id<HueList>>,
        /// The list that its hue is drawn from, which becomes the hair colour.
        hair_hue_list: Option<Id<HueList>>,
        /// Whether it takes the hair colour that an earlier entry of the same template drew.
        matches_hair: bool,
        /// The only gender that wears it.
        gender: Option<Gender>,
    }
}

/// A mobile's gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    /// Male.
    Male,
    /// Female.
    Female,
    /// Either, at random.
    Random,
}

/// How the law sees a mobile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Notoriety {
    /// Attacking it is a crime.
    Innocent,
    /// A friend.
    Ally,
    /// Anyone may attack it.
    Attackable,
    /// A criminal.
    Criminal,
    /// An enemy.
    Enemy,
    /// A murderer or an evil creature.
    Murderer,
    /// It cannot be harmed.
    Invulnerable,
}
