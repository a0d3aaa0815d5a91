//! The fields of the effects that act at once, or on a place.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Effects;
use crate::value::{is_default, open_enum, open_to_declarations};
use crate::{DeclaredName, Formula, Id, Item, Mobile, NpcList, Number, Seconds, Window};

/// A wound: `amount × times ÷ shared`, then scaled, capped, resisted and rounded down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Damage {
    /// The base roll.
    pub amount: Formula,
    /// What the roll is multiplied by.
    pub times: Option<Formula>,
    /// In an area, makes one roll serve every victim, divided by this.
    pub shared: Option<Formula>,
    /// The most that it can be, before resistance.
    pub at_most: Option<Formula>,
    /// The share that is left when the target resists; the system's without it.
    pub resisted_share: Option<Number>,
    /// Whether it skips the system's scaling and resistance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direct: bool,
    /// Whether it is blamed on no one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blameless: bool,
    /// What it is made of.
    pub element: Option<Element>,
    /// Seconds until it lands; the spell's `damage_delay` without it. It is rolled at once.
    pub after: Option<Seconds>,
    /// A part of the system's rules that it leaves out.
    pub skips: Option<DamageStage>,
    /// Whether the system's landing steps also run at once, before `then`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lands_twice: bool,
    /// What the `amount` becomes between the roll and the landing. The victim is the `target`.
    pub then: Option<Formula>,
    /// The per cent of the hits that it takes which the caster gains when it lands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leech: u16,
}

/// A part of a system's rules for damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DamageStage {
    /// Scaling and resisting, when the spell is cast.
    Roll,
    /// The system's `damage_landing`, when the wound lands. Without it the wound lands at once.
    Landing,
}

open_enum! {
    "What a wound is made of: a built-in element, or one that a system declares."
    Element {
        Physical "physical" Fire "fire" Cold "cold" Poison "poison" Energy "energy" Acid "acid"
        Air "air" Earth "earth" Water "water" Life "life" Death "death"
    }
}

/// What a mobile spends and regains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    /// Hit points.
    #[default]
    Hits,
    /// Mana, or spell points.
    Mana,
    /// Stamina.
    Stamina,
}

/// Hits, mana, stamina, `tithing`, or a pool that a system declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyPool {
    /// One that every mobile has a gauge for.
    Gauge(Pool),
    /// One that the host keeps as a named attribute.
    Declared(DeclaredName),
}

impl AnyPool {
    const ALL: &[Self] =
        &[Self::Gauge(Pool::Hits), Self::Gauge(Pool::Mana), Self::Gauge(Pool::Stamina)];
    pub(crate) const NAMES: &[&str] = &["hits", "mana", "stamina"];

    /// Its name in a pack.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gauge(pool) => Self::NAMES[pool as usize],
            Self::Declared(name) => name.as_str(),
        }
    }
}

open_to_declarations!(AnyPool, "Hits, mana, stamina, `tithing`, or a pool that a system declares.");

impl Default for AnyPool {
    fn default() -> Self {
        Self::Gauge(Pool::Hits)
    }
}

impl PartialEq<Pool> for AnyPool {
    fn eq(&self, other: &Pool) -> bool {
        matches!(self, Self::Gauge(pool) if pool == other)
    }
}

/// A gain of `amount + bonus`, rounded down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Heal {
    /// The base roll.
    pub amount: Formula,
    /// What is added to the roll.
    pub bonus: Option<Formula>,
    /// What is given back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pool: AnyPool,
}

/// A loss that is no wound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Drain {
    /// What is taken.
    pub pool: AnyPool,
    /// How much; at most what the target has.
    pub amount: Formula,
    /// Whether the caster gains it, as far as it has room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_caster: bool,
}

/// A try at resisting. With neither field, the system gives the chance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Resist {
    /// The chance in per cent.
    pub chance: Option<Formula>,
    /// Makes it a plain try of Resisting Spells in this window.
    pub window: Option<Window>,
    /// The `circle` that the chance reads, in place of the spell's.
    pub circle: Option<u8>,
}

/// Where a teleport leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// The spell's place: the tile that is aimed at, or the one that a rune is marked with.
    #[default]
    Place,
    /// The shrine nearest to whoever is moved.
    Shrine,
    /// Where the caster stands.
    Caster,
}

/// Whom an area or a field touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Victims {
    /// Everyone alive.
    #[default]
    Living,
    /// Those that the caster may harm without aiming at them, and the one that it aims at.
    Foes,
    /// The same, and the caster.
    FoesAndCaster,
    /// Everyone who can be hurt, but for the caster's party and their creatures.
    AllButParty,
    /// Summoned creatures, but for those of the caster's party.
    Summons,
    /// The hidden, but for staff.
    Hidden,
    /// Dead players.
    Ghosts,
    /// Everyone alive in sight of the centre and up to 3 above it. A creature that casts spares
    /// itself and creatures of its own notoriety, though `victims` counts them.
    InSight,
}

/// Effects on everyone near. Inside it `victims` counts them and `distance` is from the centre.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Area {
    /// Tiles from the centre, which for a cone or a line is the caster.
    pub radius: Formula,
    /// Its outline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: AreaShape,
    /// Tiles across a line, 1 without it; or across a cone's far end, twice `radius` without it.
    pub width: Option<Formula>,
    /// Whom it touches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Victims,
    /// Whether the centre is the champion altar whose area the caster is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub around_altar: bool,
    /// What happens to each.
    #[serde(rename = "effect")]
    pub effects: Effects,
}

/// The outline of an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AreaShape {
    /// All around the spell's place.
    #[default]
    Circle,
    /// Widening from the caster towards the spell's place. Walls stop it.
    Cone,
    /// Straight from the caster through the spell's place. Walls stop it.
    Line,
}

/// Effects on the target, and then on the nearest mobile in its sight that has not been touched,
/// and so on. It never jumps to the caster. Inside it `jump` counts from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Chain {
    /// The most jumps after the target.
    pub jumps: Formula,
    /// The most tiles of one jump.
    pub radius: Formula,
    /// Whom it jumps to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Victims,
    /// What happens to each.
    #[serde(rename = "effect")]
    pub effects: Effects,
}

/// A line of items that lasts for a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Field {
    /// The item of each piece.
    pub item: Id<Item>,
    /// The item when the line runs north to south, if that is another.
    pub north_south_item: Option<Id<Item>>,
    /// How many pieces.
    pub pieces: u8,
    /// Seconds.
    pub lasts: Formula,
    /// Whether it blocks movement. Such a piece is not laid where a mobile stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: bool,
    /// Whether a piece that blocks is laid under a mobile all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under_mobiles: bool,
    /// Seconds between its touches of whoever stands in it. Without it, only a step sets it off.
    pub every: Option<Seconds>,
    /// Seconds for which it leaves a mobile alone after a touch; `every` without it.
    pub rests: Option<Formula>,
    /// Whom it touches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Victims,
    /// What happens to them.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// A creature called to the spell's place, or beside the caster when the spell has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Summon {
    /// One of these is picked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub creatures: Vec<Id<Mobile>>,
    /// A list to draw the creature from, in place of `creatures`.
    pub list: Option<Id<NpcList>>,
    /// Which of them, from 1; without it, any.
    pub pick: Option<Formula>,
    /// Seconds; without it, until it dies or is sent away.
    pub lasts: Option<Formula>,
    /// The follower slots that it takes; its template's without it.
    pub slots: Option<u8>,
    /// Whether it obeys no order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uncontrollable: bool,
    /// Whether it serves no one: it takes no slots, obeys no order, outlives its caster and attacks
    /// whoever stands at the spell's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ownerless: bool,
    /// Whether nothing comes when the caster has too few follower slots free.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_room: bool,
    /// Whether it goes for the spell's target, and vanishes when that is dead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hunts: bool,
    /// The Magery at which a dispel has an even chance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dispel_difficulty: Number,
    /// The Magery above that at which a dispel is sure; the system's without it.
    pub dispel_focus: Option<Number>,
    /// The most that one caster keeps from this spell; one more sends the oldest away.
    pub keeps: Option<u8>,
    /// Effects on the creature once it is there.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}

/// One line of a list to choose from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Alternative {
    /// What it is picked by.
    pub name: String,
    /// What `choice` becomes; without it, its position from 1.
    pub value: Option<Number>,
    /// It is offered only if this is true.
    pub when: Option<Formula>,
    /// What the spell's place becomes if it is picked, as for a `teleport`.
    pub place: Option<Id<crate::Location>>,
    /// What happens if it is picked.
    #[serde(rename = "effect", default, skip_serializing_if = "is_default")]
    pub effects: Effects,
}
