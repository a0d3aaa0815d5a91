//! What the engine asks of its host, and what it tells the host to change.

mod change;
mod defenses;
mod view;

pub use change::{Change, Look};
pub use defenses::{ByElement, Defenses};
pub use view::{
    Attribute, Bans, Corpse, Gauge, ItemKind, ItemView, Landmark, MobileView, Supply, Tile, Trap,
    WoundKind, WoundView,
};

use serde::{Deserialize, Serialize};
use spellwright_schema::{BaseStats, BookKind, Number, Protection, Skill};

/// A time on the host's clock, or a length of time, in milliseconds.
pub type Millis = u64;

/// The host's number for a player or creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct MobileId(pub u32);

/// The host's number for an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(pub u32);

/// A place in the world.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Point {
    /// Which map.
    #[serde(default)]
    pub map: u8,
    /// Tiles to the east.
    pub x: i32,
    /// Tiles to the south.
    pub y: i32,
    /// Height.
    #[serde(default)]
    pub z: i32,
}

impl Point {
    /// A place at height 0 on map 0.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { map: 0, x, y, z: 0 }
    }

    /// Tiles to another place, a diagonal step counting as one; `u32::MAX` to another map.
    pub fn distance(self, to: Self) -> u32 {
        if self.map == to.map { self.x.abs_diff(to.x).max(self.y.abs_diff(to.y)) } else { u32::MAX }
    }

    /// The place so many tiles east and south of it.
    pub fn offset(self, east: i32, south: i32) -> Self {
        Self { x: self.x.saturating_add(east), y: self.y.saturating_add(south), ..self }
    }
}

/// The host's world. The engine reads it during a step and changes it, through [`World::apply`],
/// only when that step has succeeded. The same answers give the same events.
pub trait World {
    /// A mobile as it is now, or `None` if it is not in the world.
    fn mobile(&self, mobile: MobileId) -> Option<MobileView>;

    /// A mobile's skill, in points, without the bonus of its stats.
    fn skill(&self, mobile: MobileId, skill: Skill) -> Number;

    /// Adds every mobile, dead or alive, within `radius` tiles of `centre`, in any order.
    fn mobiles_near(&self, centre: Point, radius: u32, found: &mut Vec<MobileId>);

    /// How many of a supply a mobile has in its pack, at any depth.
    fn carried(&self, mobile: MobileId, supply: &Supply) -> u32;

    /// The masks of the books of a kind that a mobile wears or has at the top of its pack, joined.
    fn spells_known(&self, mobile: MobileId, book: BookKind) -> u64;

    /// A number that no mobile or item has, for one that a spell is about to make.
    fn new_id(&mut self) -> u32;

    /// Makes a change.
    fn apply(&mut self, change: Change);

    /// An item as it is now, or `None` if it is not in the world.
    fn item(&self, _item: ItemId) -> Option<ItemView> {
        None
    }

    /// What a mobile has under a free name, such as `karma`, `level` or a declared pool.
    fn attribute(&self, _mobile: MobileId, _name: &str) -> Option<Attribute> {
        None
    }

    /// Adds the resistances that a mobile has from what it carries, oldest first.
    fn protections(&self, _mobile: MobileId, _found: &mut Vec<Protection>) {}

    /// The stats that raise a mobile's skills in a system with `stat_weights`. A host whose views
    /// include buffs or worn items gives the stats without them here.
    fn base_stats(&self, mobile: MobileId) -> BaseStats {
        self.mobile(mobile).map_or([0; 3], |it| [it.strength, it.dexterity, it.intelligence])
    }

    /// The per cent that a mobile's race adds to a skill. It is asked for only if some race of the
    /// pack has such a bonus.
    fn skill_bonus(&self, _mobile: MobileId, _skill: Skill) -> Number {
        Number::ZERO
    }

    /// How much of a wound lands. It is asked after the rule set's own resistances and before the
    /// victim's reactions. The step may still fail, so record nothing here: wait for the event.
    fn mitigate(&self, wound: &WoundView<'_>) -> i32 {
        wound.amount
    }

    /// A mobile's resistances and armor.
    fn defenses(&self, _mobile: MobileId) -> Defenses {
        Defenses::default()
    }

    /// The ground and the region rules at a place.
    fn tile(&self, at: Point) -> Tile {
        Tile::open(at.z)
    }

    /// Whether nothing blocks the line between two places.
    fn in_sight(&self, _from: Point, _to: Point) -> bool {
        true
    }

    /// Where a place that the pack names is, for a host whose coordinates differ from the pack's.
    fn locate(&self, place: Point) -> Point {
        place
    }

    /// Where a landmark is, as seen from a place.
    fn landmark(&self, _landmark: Landmark, _from: Point) -> Option<Point> {
        None
    }
}
