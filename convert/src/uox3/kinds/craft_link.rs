//! `[MENUENTRY n]`: a button that opens a page of a crafting menu.

use spellwright_schema::CraftLink;

use super::craft_menu;
use super::prelude::*;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    ..BlockKind::new("MENUENTRY", Category::Create, Header::Numbered("MENUENTRY", U16))
};

tags! { for CraftLink:
    NAME (text()) "Its label" => field!(name);
    ID (required(U16)) "Its picture" => field!(graphic);
    COLOUR (required_hue()) "That picture's hue" => field!(hue);
    SUBMENU (required(U16).of(&craft_menu::KIND)) .mandatory() "The number of the page that it opens" => field!(opens);
}

impl Convert for CraftLink {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.craft_links, context)
    }
}
