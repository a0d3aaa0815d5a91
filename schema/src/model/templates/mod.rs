//! Mobiles, items and the lists that they refer to.

mod body;
mod codes;
mod inherit;
mod item;
mod lineage;
mod lists;
mod maximums;
mod mobile;
mod mobile_parts;
mod resolve;
mod shapes;
mod skill;

pub use body::{Animation, Animations, Body, Movement, Sounds};
pub use codes::{Ai, Direction, Guild, Layer, Movable, Visibility, Wander};
pub use inherit::{Choice, Gathered, Mixin, Template};
pub(crate) use inherit::{Inherit, optional_fields};
pub use item::{Item, LootType, ObjectMagic};
pub(crate) use lineage::{Flaw, MOST_ENTRIES};
pub use lists::{
    Carve, FoodList, HueList, Loot, LootEntry, NameList, NpcEntry, NpcList, Section, Shop,
};
pub use mobile::Mobile;
pub use mobile_parts::{Equipment, Gender, Need, Notoriety, Resistances, WanderArea};
pub use resolve::Templates;
pub(crate) use resolve::resolve_templates;
pub use shapes::{Offer, Pick, Stack, TagValue};
pub use skill::Skill;
