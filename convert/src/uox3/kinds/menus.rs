//! Menus: a title line, then a label and an action for each choice. Any word may start a label,
//! so the tables have only the actions that name something.

use super::prelude::*;
use super::{item, npc};

pub(in crate::uox3) static HELP: BlockKind = menu("GMMENU", Category::Menus);
pub(in crate::uox3) static TRACKING: BlockKind = menu("TRACKINGMENU", Category::Menus);
pub(in crate::uox3) static POLYMORPH: BlockKind = menu("POLYMORPHMENU", Category::Menus);
pub(in crate::uox3) static ITEMS: BlockKind = menu("ITEMMENU", Category::Items);

const fn menu(keyword: &'static str, category: Category) -> BlockKind {
    BlockKind {
        tags: Some(tags),
        is_partial: true,
        ..BlockKind::new(keyword, category, Header::Decimal(keyword))
    }
}

tags! {
    GMMENU (number(U16).of(&HELP)) .adds() "Opens a help menu";
    CREATETRACKINGMENU (number(U16).of(&TRACKING)) .adds() "Opens a tracking menu";
    POLYMORPHMENU (number(U16).of(&POLYMORPH)) .adds() "Opens a polymorph menu";
    POLY (number(U16)) .adds() "Gives the caster this body";
    ITEMMENU (number(U16).of(&ITEMS)) .adds() "Opens a game masters' menu";
    ADDITEM (stack_of(&item::KIND)) .adds() "Makes an item";
    ADDSPAWNER (name_of(&item::KIND)) .adds() "Makes a spawner";
    NPC (name_of(&npc::KIND)) .adds() "Makes an NPC";
}
