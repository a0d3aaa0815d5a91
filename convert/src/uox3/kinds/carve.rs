//! `[CARVE n]`: what a corpse yields.

use spellwright_schema::Carve;

use super::item;
use super::prelude::*;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new("CARVE", Category::Carve, Header::Decimal("CARVE"))
};

tags! { for Carve:
    ADDITEM (stack_of(&item::KIND)) .adds() "An item, and how many" => list!(items);
}

impl Convert for Carve {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.carves, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        prefixed_id("carve", block.name()).into()
    }
}
