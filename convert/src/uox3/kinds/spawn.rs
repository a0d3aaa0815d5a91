//! The blocks of `spawn`, of which only the references are checked.

use super::prelude::*;
use super::{item, loot, npc, npc_list};

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_partial: true,
    ..BlockKind::new("spawn region", Category::Spawn, Header::Any)
};

tags! {
    NPC (names(&npc::KIND)) .adds() "An NPC to spawn";
    ITEM (names(&item::KIND)) .adds() "An item to spawn";
    NPCLIST (names(&npc_list::KIND)) .adds() "A list of NPCs to spawn";
    ITEMLIST (names(&loot::ITEM_LIST)) .adds() "A list of items to spawn";
}

fn names(kind: KindRef) -> ValueSpec {
    shaped(Shape::Names(','), I32).of(kind)
}
