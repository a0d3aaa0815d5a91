//! `[RESOURCE name]`: materials of which a recipe takes any.

use std::sync::OnceLock;

use foldhash::HashMap;
use spellwright_schema::{Graphic, Id, Item, Resource, Templates};

use super::prelude::*;
use crate::uox3::server::Integer;
use crate::uox3::table::{Fate, Run, apply_line, write_record};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new("RESOURCE", Category::Create, Header::Named("RESOURCE"))
};

tags! { for Resource:
    ID (required(U16)) .adds() "A graphic that counts as this resource" => list!(graphics);
}

/// The group that a recipe's material names, unless that is a graphic.
pub(super) fn group_named(value: &str) -> Option<(KindRef, &str)> {
    Integer::read(value, false).is_none().then_some((&KIND, value))
}

/// The first graphic of each item, worked out when one is first asked for.
pub(super) struct ItemGraphics<'a> {
    items: &'a [Item],
    by_id: OnceLock<HashMap<&'a Id<Item>, Graphic>>,
}

impl<'a> ItemGraphics<'a> {
    pub(super) fn new(pack: &'a Pack) -> Self {
        Self { items: &pack.items, by_id: OnceLock::new() }
    }

    pub(super) fn of(&self, item: &Id<Item>) -> Option<Graphic> {
        let by_id = self.by_id.get_or_init(|| {
            let templates = Templates::new(self.items);
            let graphics = templates.written(|fields| fields.item_id.first().copied());
            let pairs = self.items.iter().zip(graphics);
            pairs.filter_map(|(item, graphic)| Some((&item.id, graphic?.0))).collect()
        });
        by_id.get(item).copied()
    }
}

impl Convert for Resource {
    const ID_PREFIX: &'static str = "resource";

    /// The server takes every line's value for a graphic, whatever its tag.
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        for (position, entry) in reader.block.entries.iter().enumerate() {
            let as_id = entry.with_tag(tags().named(ID.0));
            let fate = match apply_line(self, &as_id, reader.context) {
                true => Fate::Mapped,
                false => reader.read_line(self, position, &mut Run::default()),
            };
            reader.count(entry, fate);
        }
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        let graphics = ItemGraphics::new(pack);
        Box::new(move |at, text| {
            let mut resource = pack.resources[at].clone();
            resource.graphics.extend(resource.items.iter().filter_map(|item| graphics.of(item)));
            write_record(&resource, context, text);
        })
    }
}
