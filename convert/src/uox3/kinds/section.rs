//! Blocks that are kept as their lines, so that an export has them, but have no fields.

use spellwright_schema::{Id, Index, Kind, Record, Section};

use super::prelude::*;
use super::{KINDS, item};
use crate::uox3::server::key_of;
use crate::uox3::table::{Fate, id_hash};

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

/// What marks the id of a shadowed block.
const SHADOWED: &str = "_shadowed_";

/// A block that loses to one in another file. It is kept, since the server's order of files is
/// not fixed, and so it may be the one in use.
pub(in crate::uox3) fn read_shadowed(reader: &mut BlockReader<'_>) -> Section {
    let (mut section, block) = (Section::default(), reader.block);
    section.read(reader);
    let name = prefixed_id(block.category.folder(), block.header);
    let hash = id_hash(&format!("{} {}", reader.file.group, block.key));
    (section.id, section.origin) =
        (Id::new(format!("{name}{SHADOWED}{hash:06x}")), reader.origin());
    section
}

pub(in crate::uox3) fn is_shadowed(record: &dyn Record) -> bool {
    record.kind() == Kind::Section && record.id().contains(SHADOWED)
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
