//! What a player can meet, get and visit, worked out once for all pages.
//!
//! The creatures come first, then the items that they and the recipes give, then the world that
//! they spawn in. A hidden record never enters these tables, so no page can name it.

pub(crate) mod creatures;
pub(crate) mod hidden;
pub(crate) mod items;
pub(crate) mod loot;
pub(crate) mod names;
pub(crate) mod repertoire;
pub(crate) mod sources;
pub(crate) mod spells;
pub(crate) mod world;
