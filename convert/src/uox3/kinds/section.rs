//! Blocks that are kept as their lines, so that an export has them, but have no fields.

use spellwright_schema::{Id, Index, Kind, Record, Section, Value};

use super::prelude::*;
use super::{KINDS, item, ore};
use crate::uox3::server::{DfnLine, key_of};
use crate::uox3::table::{Commented, Destination, Fate, id_hash};

const LABEL: &str = "other section";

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

/// What marks the id of a block that the server passes over.
const SKIPPED: &str = "_skipped_";

/// A block that loses to one in another file. It is kept, since the server's order of files is
/// not fixed, and so it may be the one in use.
pub(in crate::uox3) fn read_shadowed(reader: &mut BlockReader<'_>) -> Section {
    read_unused(reader, SHADOWED)
}

/// A block that this shard's server passes over, such as a spawn of another era.
pub(in crate::uox3) fn read_skipped(reader: &mut BlockReader<'_>) -> Section {
    read_unused(reader, SKIPPED)
}

/// Other files may have the same header, so the id has a hash of the file too.
fn read_unused(reader: &mut BlockReader<'_>, mark: &str) -> Section {
    let (mut section, block) = (Section::default(), reader.block);
    section.read(reader);
    let name = prefixed_id(block.category.folder(), block.header);
    let hash = id_hash(&format!("{} {}", reader.file.group, block.key));
    section.id = Id::new(format!("{name}{mark}{hash:06x}"));
    section.origin = reader.origin(&section);
    section
}

/// Whether a record is a block that was shadowed or skipped, whose header another may have.
pub(in crate::uox3) fn is_unused(record: &dyn Record) -> bool {
    is_shadowed(record) || (record.kind() == Kind::Section && record.id().contains(SKIPPED))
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

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        Box::new(move |at, text| match &pack.sections[at] {
            list if list.id == ore::LIST_ID => ore::write_list(list, pack, context, text),
            section => section.lines.iter().for_each(|line| text.line(line)),
        })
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

impl Commented for Section {
    fn destination(&self, entry: &DfnLine<'_>, _: Context<'_>) -> Destination {
        Destination::Entry("lines".into(), Value::Text(entry.line.into()))
    }
}
