//! Blocks that are kept as their lines, so that an export has them, but have no fields.

use spellwright_schema::{Index, Section};

use super::prelude::*;
use super::{KINDS, item};
use crate::uox3::server::key_of;
use crate::uox3::table::Fate;

const LABEL: &str = "other section";

pub(super) static ITEM_MENU: BlockKind =
    BlockKind::new(LABEL, Category::Items, Header::Named("ITEMMENU"));

pub(super) static ITEM_TYPES: BlockKind =
    BlockKind::new(LABEL, Category::Items, Header::Exact("ITEMTYPES"));

/// The defaults of an item that is made from a bare graphic.
pub(super) static HARD_ITEM: BlockKind = BlockKind {
    tags: Some(item::tags),
    shared_tags: SHARED_TAGS,
    ..BlockKind::new(LABEL, Category::HardItems, Header::Any)
};

/// A block whose header means nothing in its folder, whichever that is.
pub(in crate::uox3) static UNKNOWN: BlockKind =
    BlockKind::new(LABEL, Category::Items, Header::Exact(""));

/// The folder that a section's id begins with.
fn category_of(section: &Section) -> Option<Category> {
    section.id.split('_').next().and_then(Category::of_folder)
}

impl Convert for Section {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        for entry in &reader.block.entries {
            self.lines.push(entry.line.into());
            reader.count_untagged(Fate::Kept);
        }
    }

    fn writer<'a>(pack: &'a Pack, _: Context<'a>) -> RecordWriter<'a> {
        Box::new(|at, text| pack.sections[at].lines.iter().for_each(|line| text.line(line)))
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        prefixed_id(block.category.folder(), block.header).into()
    }

    fn written_as(&self, kind: KindRef, _: &Index<'_>) -> Option<Category> {
        let is_its_kind = |category: &Category| {
            kind == &UNKNOWN || kind == KINDS.of(*category, &key_of(&self.origin.section))
        };
        category_of(self).filter(is_its_kind)
    }
}
