//! The world of a shard: where things appear, what holds where, and what players make and start with.

mod base_chain;
mod craft;
mod era;
mod geometry;
mod location;
mod map;
mod ore;
mod race;
mod region;
mod server_script;
mod skill;
mod spawn;
mod starting_items;

pub(crate) use base_chain::{SingleBase, cycles, resolve_heirs};
pub use craft::{CraftLink, CraftMenu, Material, Recipe, RecipeSkill, Resource};
pub use era::Era;
pub use geometry::{Facet, Point, Rectangle};
pub use location::{Location, Zone, ZoneArea};
pub use map::WorldMap;
pub use ore::Ore;
pub use race::{Appetite, EquipList, Race, Weakness, Weather};
pub use region::{MusicList, OreChance, Region, Regions, Season, TradeGood};
pub use server_script::{ScriptRole, ServerScript, ServerScripts};
pub use skill::{GainStep, SkillRules, StatWeights};
pub use spawn::Spawn;
pub use starting_items::{PlayerBody, StartingItem, StartingItems};
