//! What a type of record says about its blocks beyond their tags.

use std::collections::BTreeMap;

use compact_str::CompactString;
use spellwright_schema::internal::slug;
use spellwright_schema::{Index, Kind, Pack, Record, Stored};

use super::comments::line_paths;
use super::{BlockReader, BlockText, Commented, Context, LineCounts, ShortIds};
use crate::uox3::server::{
    Block, Category, DfnFile, DfnLine, KindRef, Library, Place, Prerequisites, is_definition_file,
};

/// Writes the lines of the record at a position among those of its type.
pub(in crate::uox3) type RecordWriter<'a> = Box<dyn Fn(usize, &mut BlockText) + Sync + 'a>;

/// The id that a block would like. Where two would like one, the lower rank gets it.
pub(in crate::uox3) struct IdClaim {
    pub(in crate::uox3) id: String,
    pub(in crate::uox3) rank: u8,
}

impl From<String> for IdClaim {
    fn from(id: String) -> Self {
        Self { id, rank: 1 }
    }
}

/// A shard that is being read.
#[derive(Clone, Copy)]
pub(in crate::uox3) struct Shard<'a> {
    pub(in crate::uox3) library: &'a Library<'a>,
    pub(in crate::uox3) prerequisites: &'a Prerequisites<'a>,
    pub(in crate::uox3) short_ids: &'a ShortIds,
    pub(in crate::uox3) context: Context<'a>,
}

impl<'a> Shard<'a> {
    pub(in crate::uox3) fn reader(
        self,
        place: Place,
        counts: &'a mut LineCounts,
    ) -> BlockReader<'a> {
        let (file, Self { context, prerequisites, .. }) = (&self.library.files[place.0], self);
        BlockReader {
            file,
            block: &file.blocks[place.1],
            place,
            context,
            prerequisites,
            counts,
            is_title_taken: false.into(),
            taken_comment: None,
            marked_entries: Vec::new(),
        }
    }
}

/// A type of record that blocks become.
pub(in crate::uox3) trait Convert: Stored + Default + Commented {
    /// What an id starts with if the block's name has no letter in it.
    const ID_PREFIX: &'static str = "list";

    /// Whether a record's id is the number in its header.
    const IS_NUMBERED: bool = false;

    /// Applies a block to the record, which is new unless the kind's duplicates are merged.
    fn read(&mut self, reader: &mut BlockReader<'_>);

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a>;

    /// The id of a block. It must depend on that block alone, so that an edit renames no other.
    fn id_claim(block: &Block<'_>, _file: &DfnFile<'_>, _short_ids: &ShortIds) -> IdClaim {
        if let Some(number) = block.number.filter(|_| Self::IS_NUMBERED) {
            return number.to_string().into();
        }
        let name = slug(block.name());
        let is_usable = name.contains(|it: char| it.is_alphabetic() || Self::IS_NUMBERED);
        if is_usable { name } else { prefixed_id(Self::ID_PREFIX, block.name()) }.into()
    }

    /// The record that merged blocks of this number start from.
    fn numbered(_number: i64) -> Self {
        Self::default()
    }

    /// Completes the records of this type, once every block is read.
    fn finish(_pack: &mut Pack, _shard: Shard<'_>) {}

    /// The folder in which an export writes it as a block of this kind, if it does.
    fn written_as(&self, kind: KindRef, _index: &Index<'_>) -> Option<Category> {
        Some(kind.category)
    }

    /// What follows the keyword in its header, if a field decides that.
    fn header_number(&self) -> Option<String> {
        Self::IS_NUMBERED.then(|| number_in(self.id()))?
    }
}

/// An id that is a number which a header can have.
pub(in crate::uox3) fn number_in(id: &str) -> Option<String> {
    id.parse::<u16>().is_ok().then(|| id.to_owned())
}

pub(in crate::uox3) fn prefixed_id(prefix: &str, name: &str) -> String {
    format!("{prefix}_{}", slug(name)).trim_end_matches('_').to_owned()
}

pub(crate) fn was_read_from_uox3(record: &dyn Record) -> bool {
    is_definition_file(record.origin().file.as_ref().as_ref())
}

/// Gives the dotted path of the field that each line of a record's block says.
type LinePaths = fn(usize, &Pack, &[DfnLine<'_>], Context<'_>) -> Vec<CompactString>;

/// [`Convert`] for one type of record, without the type.
pub(in crate::uox3) struct Conversion {
    pub(in crate::uox3) record: Kind,
    pub(in crate::uox3) is_numbered: bool,
    /// Makes room for this many more records.
    pub(in crate::uox3) reserve: fn(&mut Pack, usize),
    pub(in crate::uox3) read: fn(&mut BlockReader<'_>, &mut Pack),
    /// Reads the blocks at these places as one record for each number.
    pub(in crate::uox3) read_merged: fn(&[Place], Shard<'_>, &mut LineCounts, &mut Pack),
    pub(in crate::uox3) finish: fn(&mut Pack, Shard<'_>),
    pub(in crate::uox3) id_claim: fn(&Block<'_>, &DfnFile<'_>, &ShortIds) -> IdClaim,
    pub(in crate::uox3) writer: for<'a> fn(&'a Pack, Context<'a>) -> RecordWriter<'a>,
    /// These three take a record's position among those of its type.
    pub(in crate::uox3) written_as: fn(usize, KindRef, &Index<'_>) -> Option<Category>,
    pub(in crate::uox3) header_number: fn(usize, &Pack) -> Option<String>,
    pub(in crate::uox3) line_paths: LinePaths,
}

/// A row of the list of kinds.
pub(in crate::uox3) struct KindEntry {
    pub(in crate::uox3) kind: KindRef,
    pub(in crate::uox3) conversion: Conversion,
}

impl KindEntry {
    /// Blocks that are checked, and become records of type `T`.
    pub(in crate::uox3) const fn converted<T: Convert>(kind: KindRef) -> Self {
        let conversion = Conversion {
            record: T::KIND,
            is_numbered: T::IS_NUMBERED,
            reserve: |pack, count| T::all_mut(pack).reserve_exact(count),
            read: read::<T>,
            read_merged: read_merged::<T>,
            finish: T::finish,
            id_claim: T::id_claim,
            writer: T::writer,
            written_as: |at, kind, index| T::all(index.pack())[at].written_as(kind, index),
            header_number: |at, pack| T::all(pack)[at].header_number(),
            line_paths: |at, pack, lines, context| line_paths(&T::all(pack)[at], lines, context),
        };
        Self { kind, conversion }
    }
}

fn apply<T: Convert>(record: &mut T, reader: &mut BlockReader<'_>) {
    record.read(reader);
    let origin = reader.origin(record);
    let mut earlier = std::mem::replace(record.origin_mut(), origin).comments;
    // A merged record has the comments of all its blocks.
    if !earlier.is_empty() {
        let comments = &mut record.origin_mut().comments;
        earlier.merge(std::mem::take(comments));
        *comments = earlier;
    }
}

fn read<T: Convert>(reader: &mut BlockReader<'_>, pack: &mut Pack) {
    let mut record = T::default();
    apply(&mut record, reader);
    T::all_mut(pack).push(record);
}

fn read_merged<T: Convert>(
    places: &[Place],
    shard: Shard<'_>,
    counts: &mut LineCounts,
    pack: &mut Pack,
) {
    let (mut records, mut uncounted) = (BTreeMap::new(), LineCounts::default());
    for &place in places {
        let is_input = shard.library.files[place.0].is_input;
        let mut reader = shard.reader(place, if is_input { counts } else { &mut uncounted });
        if let Some(number) = reader.block.number {
            apply(records.entry(number).or_insert_with(|| T::numbered(number)), &mut reader);
        }
    }
    T::all_mut(pack).extend(records.into_values());
}
