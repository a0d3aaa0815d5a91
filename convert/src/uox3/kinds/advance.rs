//! `[ADVANCEMENT n]`: what a gate makes of a player who walks through it.

use super::prelude::*;
use super::{item, npc};

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    shared_tags: SHARED_TAGS,
    ..BlockKind::new("ADVANCEMENT", Category::Advance, Header::Decimal("ADVANCEMENT"))
};

tags! {
    STR | ST | STRENGTH (range(I16)) "Strength";
    DEX | DX | DEXTERITY (range(I16)) "Dexterity";
    INT | IN | INTELLIGENCE (range(I16)) "Intelligence";
    ..skills();
    FAME (number(I16)) "Fame";
    KARMA (number(I16)) "Karma";
    SKIN (hue()) "The hue of the body";
    EQUIPITEM (name_of(&item::KIND)) .adds() "An item to wear";
    PACKITEM (stack_of(&item::KIND)) .adds() "An item for the backpack, and how many";
    POLY (number(U16)) "A new body";
    ADVOBJ (number(U16)) "The gate that the player is marked as having used";
    DYEHAIR (hue()) "A hair hue";
    DYEBEARD (hue()) "A beard hue";
    KILLHAIR (bare()) "Removes hair";
    KILLBEARD (bare()) "Removes a beard";
    KILLPACK (bare()) "Removes the backpack";
}

/// Through a bug, a gate never sets Alchemy.
fn skills() -> impl Iterator<Item = Row<()>> {
    npc::skill_rows().filter(|(tag, _)| tag.name != TagName("ALCHEMY")).map(|(tag, _)| (tag, None))
}
