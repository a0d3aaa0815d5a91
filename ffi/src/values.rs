//! The plain values that a host passes in and answers with.

use std::ffi::c_char;

use spellwright_runtime::{
    Bans, ByElement, Defenses, Gauge, MobileId, MobileView, Point, Supply, Tile,
};
use spellwright_schema::Travel;

/// Stands for no mobile, item or party. A host gives this id to nothing.
pub const SW_NONE: u32 = 0xFFFF_FFFF;

pub(crate) fn id_or_none(mobile: Option<MobileId>) -> u32 {
    mobile.map_or(SW_NONE, |mobile| mobile.0)
}

fn unless_none(id: u32) -> Option<u32> {
    (id != SW_NONE).then_some(id)
}

/// UTF-8 text that is lent for as long as the struct or callback that holds it. It has no NUL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwText {
    /// Its first byte.
    pub data: *const c_char,
    /// How many bytes it has.
    pub len: usize,
}

impl From<&str> for SwText {
    fn from(text: &str) -> Self {
        // An empty text still gets an address that C's string functions may be handed.
        let data = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        Self { data, len: text.len() }
    }
}

impl Default for SwText {
    fn default() -> Self {
        "".into()
    }
}

/// A place in the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwPoint {
    /// Tiles to the east.
    pub x: i32,
    /// Tiles to the south.
    pub y: i32,
    /// Height.
    pub z: i32,
    /// Which map.
    pub map: u8,
}

impl From<Point> for SwPoint {
    fn from(Point { map, x, y, z }: Point) -> Self {
        Self { x, y, z, map }
    }
}

impl From<SwPoint> for Point {
    fn from(SwPoint { x, y, z, map }: SwPoint) -> Self {
        Self { map, x, y, z }
    }
}

/// Hits, mana or stamina.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwGauge {
    /// What it has.
    pub now: i32,
    /// The most that it can have.
    pub max: i32,
}

/// The bits of a mobile's `flags`. `docs/json.md` says what each means.
pub mod flags {
    #![allow(missing_docs)]
    pub const SW_DEAD: u32 = 1 << 0;
    pub const SW_PLAYER: u32 = 1 << 1;
    pub const SW_HUMAN: u32 = 1 << 2;
    pub const SW_FEMALE: u32 = 1 << 3;
    pub const SW_HIDDEN: u32 = 1 << 4;
    pub const SW_FROZEN: u32 = 1 << 5;
    pub const SW_STAFF: u32 = 1 << 6;
    pub const SW_GUARD: u32 = 1 << 7;
    pub const SW_INVULNERABLE: u32 = 1 << 8;
    pub const SW_INNOCENT: u32 = 1 << 9;
    pub const SW_CRIMINAL: u32 = 1 << 10;
    pub const SW_MURDERER: u32 = 1 << 11;
    pub const SW_JAILED: u32 = 1 << 12;
    pub const SW_MOUNTED: u32 = 1 << 13;
    pub const SW_OVERLOADED: u32 = 1 << 14;
    pub const SW_ARMED: u32 = 1 << 15;
    pub const SW_ARMORED: u32 = 1 << 16;
    pub const SW_HANDS_FULL: u32 = 1 << 17;
    pub const SW_CHANNELING: u32 = 1 << 18;
}

/// A player or creature.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwMobile {
    /// Where it stands.
    pub position: SwPoint,
    /// Its hit points.
    pub hits: SwGauge,
    /// Its mana.
    pub mana: SwGauge,
    /// Its stamina.
    pub stamina: SwGauge,
    /// Its strength, with every buff and curse.
    pub strength: i32,
    /// Its dexterity, likewise.
    pub dexterity: i32,
    /// Its intelligence, likewise.
    pub intelligence: i32,
    /// `SW_PLAYER`, `SW_DEAD` and the like, joined.
    pub flags: u32,
    /// The host's number for its party, or `SW_NONE`.
    pub party: u32,
    /// Its master, or `SW_NONE`.
    pub owner: u32,
    /// Whom it fights, or `SW_NONE`.
    pub fighting: u32,
    /// The follower slots that its tame animals take.
    pub followers: u8,
    /// The highest circle that it casts as a creature.
    pub spell_circles: u8,
}

impl SwMobile {
    pub(crate) fn blank() -> Self {
        Self { party: SW_NONE, owner: SW_NONE, fighting: SW_NONE, ..Self::default() }
    }
}

impl From<SwMobile> for MobileView {
    fn from(from: SwMobile) -> Self {
        use flags::*;
        let mut to = Self::default();
        to.position = from.position.into();
        [to.hits, to.mana, to.stamina] =
            [from.hits, from.mana, from.stamina].map(|SwGauge { now, max }| Gauge { now, max });
        [to.strength, to.dexterity, to.intelligence] =
            [from.strength, from.dexterity, from.intelligence];
        (to.followers, to.spell_circles) = (from.followers, from.spell_circles);
        to.party = unless_none(from.party);
        [to.owner, to.fighting] =
            [from.owner, from.fighting].map(|id| unless_none(id).map(MobileId));
        let has = |flag: u32| from.flags & flag != 0;
        (to.dead, to.player, to.human) = (has(SW_DEAD), has(SW_PLAYER), has(SW_HUMAN));
        (to.female, to.hidden, to.frozen) = (has(SW_FEMALE), has(SW_HIDDEN), has(SW_FROZEN));
        (to.staff, to.guard, to.jailed) = (has(SW_STAFF), has(SW_GUARD), has(SW_JAILED));
        (to.invulnerable, to.innocent) = (has(SW_INVULNERABLE), has(SW_INNOCENT));
        (to.criminal, to.murderer) = (has(SW_CRIMINAL), has(SW_MURDERER));
        (to.mounted, to.overloaded) = (has(SW_MOUNTED), has(SW_OVERLOADED));
        (to.armed, to.armored) = (has(SW_ARMED), has(SW_ARMORED));
        (to.hands_full, to.channeling) = (has(SW_HANDS_FULL), has(SW_CHANNELING));
        to
    }
}

/// A kind of item that is counted and spent. An item counts if it has the graphic, or else if it is
/// of the template.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwSupply {
    /// Its template.
    pub template_id: SwText,
    /// That template's graphic, or `SW_NONE`.
    pub graphic: u32,
}

impl From<&Supply> for SwSupply {
    fn from(supply: &Supply) -> Self {
        let graphic = supply.graphic.map_or(SW_NONE, |graphic| graphic.0.into());
        Self { template_id: supply.template.as_str().into(), graphic }
    }
}

/// A bit of a tile's bans: Teleport.
pub const SW_TELEPORT: u8 = 1;
/// Recall.
pub const SW_RECALL: u8 = 2;
/// Gate Travel.
pub const SW_GATE: u8 = 4;
/// Mark.
pub const SW_MARK: u8 = 8;

/// The ground and the region rules at a place.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwTile {
    /// The height of the ground at or below the place.
    pub floor: i32,
    /// Not 0 for a wall or an impassable item.
    pub blocked: u8,
    /// Not 0 in a guarded town.
    pub guarded: u8,
    /// Not 0 where harmful spells are forbidden.
    pub no_harm: u8,
    /// The travel that is forbidden out of it.
    pub no_leaving: u8,
    /// The travel that is forbidden into it.
    pub no_arriving: u8,
}

fn bans(bits: u8) -> Bans {
    let all = [
        (SW_TELEPORT, Travel::Teleport),
        (SW_RECALL, Travel::Recall),
        (SW_GATE, Travel::Gate),
        (SW_MARK, Travel::Mark),
    ];
    let banned = all.into_iter().filter(|(bit, _)| bits & bit != 0);
    banned.fold(Bans::default(), |bans, (_, travel)| bans.with(travel))
}

impl From<SwTile> for Tile {
    fn from(from: SwTile) -> Self {
        let mut to = Self::default();
        to.floor = (from.blocked == 0).then_some(from.floor);
        (to.guarded, to.no_harm) = (from.guarded != 0, from.no_harm != 0);
        (to.no_leaving, to.no_arriving) = (bans(from.no_leaving), bans(from.no_arriving));
        to
    }
}

/// A mobile's resistances and armor. Elements are in the order fire, cold, poison, energy, and body
/// parts in the order torso, arms, head, legs, neck, hands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SwDefenses {
    /// Its own resistances, in points.
    pub own: [i32; 4],
    /// The resistances of the best piece worn on each part.
    pub worn: [[i32; 4]; 6],
    /// Not 0 for the elements that its race is weak to.
    pub weak_to: [u8; 4],
    /// Its own armor rating.
    pub natural_armor: i32,
    /// The rating of the piece worn on each part, if that hinders meditation.
    pub hindering_armor: [i32; 6],
    /// What its shield adds to its armor.
    pub shield: i32,
}

fn by_element<T>([fire, cold, poison, energy]: [T; 4]) -> ByElement<T> {
    ByElement { fire, cold, poison, energy }
}

impl From<SwDefenses> for Defenses {
    fn from(from: SwDefenses) -> Self {
        let mut to = Self::default();
        (to.own, to.worn) = (by_element(from.own), from.worn.map(by_element));
        to.weak_to = by_element(from.weak_to.map(|flag| flag != 0));
        (to.natural_armor, to.shield) = (from.natural_armor, from.shield);
        to.hindering_armor = from.hindering_armor;
        to
    }
}
