//! `[MAP n]`: the size of a world, and the client's files for it.

use spellwright_schema::WorldMap;

use super::prelude::*;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    first_new_number: 0,
    ..BlockKind::new("MAP", Category::Maps, Header::Decimal("MAP"))
};

/// Changes to the client's data for one graphic.
pub(in crate::uox3) static TILE: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    ..BlockKind::new("TILE", Category::Maps, Header::Numbered("TILE", U16))
};

tags! { for WorldMap:
    MAP (text()) "The file of its land";
    MAPUOPWRAP (text()) "The same file in newer clients";
    STATICS (text()) "The file of its fixed objects";
    STAIDX (text()) "The index of that file";
    MAPDIFF (text()) "The file of patches to its land";
    MAPDIFFLIST (text()) "The list of those patches";
    STATICSDIFF (text()) "The file of patches to its fixed objects";
    STATICSDIFFLIST (text()) "The list of those patches";
    STATICSDIFFINDEX (text()) "The index of those patches";
    X (required(U16)) .mandatory() "Its width in tiles" => field!(width);
    Y (required(U16)) .mandatory() "Its height in tiles" => field!(height);
}

impl Convert for WorldMap {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.maps, context)
    }
}
