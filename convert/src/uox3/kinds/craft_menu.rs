//! `[SUBMENU n]`: a page of a crafting menu.

use spellwright_schema::CraftMenu;

use super::prelude::*;
use super::{craft_link, recipe};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    ..BlockKind::new("SUBMENU", Category::Create, Header::Numbered("SUBMENU", U16))
};

tags! { for CraftMenu:
    MENU (required(U16).of(&craft_link::KIND)) .adds() "The number of a MENUENTRY that it shows" => list!(links);
    ITEM (required(U16).of(&recipe::KIND)) .adds() "The number of a recipe that it shows" => list!(recipes);
}

impl Convert for CraftMenu {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.craft_menus, context)
    }
}
