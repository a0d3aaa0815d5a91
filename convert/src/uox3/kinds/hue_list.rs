//! `[RANDOMCOLOR x]`: hues to draw from.

use spellwright_schema::{Hue, HueList};

use super::prelude::*;
use crate::uox3::server::Integer;

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_drawn_from: true,
    ..BlockKind::new("RANDOMCOLOR", Category::Colors, Header::Named("RANDOMCOLOR"))
};

tags! { for HueList:
    HUE (hue()) .whole_line() "A hue"
        => Field::read(|list, value| listed_number(value).map(|hue| list.hues.push(Hue(hue))))
            .write_each(|list, context| list.hues.iter().filter_map(|it| it.write(context)).collect());
}

/// The number that a list's line starts with, if it starts with one.
pub(super) fn listed_number(value: &mut TagValue<'_>) -> Option<u16> {
    Integer::read(value.text, false).and_then(|_| Codec::read(value))
}

impl Convert for HueList {
    const ID_PREFIX: &'static str = "hues";

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.hue_lists, context)
    }
}
