//! `[MUSICLIST n]`: the tracks that a region, a fight or a death draws from.

use spellwright_schema::internal::slug;
use spellwright_schema::{Index, MusicList};

use super::prelude::*;
use crate::uox3::server::Integer;

pub(in crate::uox3) static KIND: BlockKind = list_under(Header::Decimal("MUSICLIST"));
pub(super) static COMBAT: BlockKind = list_under(Header::Exact("MUSICLIST COMBAT"));
pub(super) static DEATH: BlockKind = list_under(Header::Exact("MUSICLIST DEATH"));

const fn list_under(header: Header) -> BlockKind {
    BlockKind { tags: Some(tags), ..BlockKind::new("MUSICLIST", Category::Regions, header) }
}

tags! { for MusicList:
    MUSIC (required(I8).within(0, 50, "the server reads past its table of tunes above 50")) .adds() "The client's number of a track" => list!(tracks);
}

/// The list that a region's `MUSICLIST` names. 0 means no music.
pub(super) fn list_named(value: &str) -> Option<(KindRef, &str)> {
    Integer::read(value, false).filter(|number| number.value != 0).map(|_| (&KIND, value))
}

fn kind_of(list: &MusicList) -> KindRef {
    match list.id.as_str() {
        "combat" => &COMBAT,
        "death" => &DEATH,
        _ => &KIND,
    }
}

impl Convert for MusicList {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.music_lists, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        let name = slug(block.header);
        name.strip_prefix("musiclist_").unwrap_or(&name).to_owned().into()
    }

    fn written_as(&self, kind: KindRef, _: &Index<'_>) -> Option<Category> {
        (kind == kind_of(self)).then_some(kind.category)
    }

    fn header_number(&self) -> Option<String> {
        kind_of(self).exact_header().map(Into::into).or_else(|| number_in(&self.id))
    }
}
