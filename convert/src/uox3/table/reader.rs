//! Running a block's lines through its kind's table.

use std::cell::Cell;

use compact_str::{CompactString, ToCompactString};
use encoding_rs::UTF_8;
use foldhash::HashMap;
use spellwright_schema::{Id, Origin, Stored};

use super::{Commented, Context, IGNORED, TagValue, Tagged, catalog_name};
use crate::uox3::server::{
    Block, DfnFile, DfnLine, KindRef, Place, Prerequisites, Repeat, Tag, TagName,
};
use crate::uox3::syntax::is_structure;

/// What became of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::uox3) enum Fate {
    Mapped,
    Kept,
    /// The server drops it too, and a finding or the report says so.
    Dropped,
}

/// Lines by their kind of block and their tag, counted for each [`Fate`].
#[derive(Clone, Default)]
pub(in crate::uox3) struct LineCounts {
    pub(in crate::uox3) by_tag: HashMap<(KindRef, Option<TagName>), [usize; 3]>,
    /// The lines of blocks that the server never uses.
    pub(in crate::uox3) in_unused_blocks: usize,
}

impl LineCounts {
    pub(in crate::uox3) fn add(&mut self, other: Self) {
        for (key, counts) in other.by_tag {
            let own = self.by_tag.entry(key).or_default();
            own.iter_mut().zip(counts).for_each(|(own, more)| *own += more);
        }
        self.in_unused_blocks += other.in_unused_blocks;
    }
}

/// What the lines since the start of a block, or since its last GET, leave for later ones.
#[derive(Default)]
pub(in crate::uox3) struct Run<'a> {
    /// The latest line of each [`Tag::remembered`] tag, the most recent last.
    remembered: Vec<&'a DfnLine<'a>>,
}

/// One block that is being read.
pub(in crate::uox3) struct BlockReader<'a> {
    pub(in crate::uox3) file: &'a DfnFile<'a>,
    pub(in crate::uox3) block: &'a Block<'a>,
    pub(in crate::uox3) place: Place,
    pub(in crate::uox3) context: Context<'a>,
    pub(in crate::uox3) prerequisites: &'a Prerequisites<'a>,
    pub(in crate::uox3) counts: &'a mut LineCounts,
    /// Whether a field holds the words after its `{`, so that they are no comment.
    pub(super) is_title_taken: Cell<bool>,
    /// The line of a comment that a field holds.
    pub(super) taken_comment: Option<usize>,
    /// The list and line of each entry that findings can point at.
    pub(super) marked_entries: Vec<(&'static str, usize)>,
}

impl<'a> BlockReader<'a> {
    /// The id that the block has in the pack.
    pub(in crate::uox3) fn id<T>(&self) -> Id<T> {
        self.context
            .catalog
            .id_by_name(self.block.kind, &catalog_name(self.block))
            .unwrap_or_default()
    }

    /// The words after its `{`.
    pub(in crate::uox3) fn title(&self) -> Option<String> {
        self.is_title_taken.set(true);
        self.block.title().map(Into::into)
    }

    /// Where the block is, its comments, and the lines of the fields that findings point at.
    pub(in crate::uox3) fn origin(&self, record: &(impl Stored + Commented)) -> Origin {
        let (file, block) = (self.file, self.block);
        let mut origin = Origin::new(file.span(block.line), block.header, file.group.clone());
        // Only where it matters, and once for the file, so that a pack is not full of it.
        let needs_encoding = || {
            let lines = &file.tree.lines()[file.tree.extent(&file.tree.blocks()[self.place.1])];
            self.place.1 == 0 || lines.iter().any(|line| !line.whole().is_ascii())
        };
        origin.encoding = Some(file.file.encoding).filter(|it| *it != UTF_8 && needs_encoding());
        for entry in &block.entries {
            if let Some(field) = entry.tag().and_then(|tag| tag.marks) {
                origin.mark(field, file.span(entry.line));
            }
        }
        let mut lengths: HashMap<&str, usize> = HashMap::default();
        for &(list, line) in &self.marked_entries {
            let length = lengths.entry(list).or_default();
            origin.mark(
                CompactString::new(list) + "." + &length.to_compact_string(),
                file.span(file.tree.lines()[line].code()),
            );
            *length += 1;
        }
        self.add_comments(record, &mut origin.comments);
        origin
    }

    pub(in crate::uox3) fn count(&mut self, entry: &DfnLine<'_>, fate: Fate) {
        let list = entry.tag().and_then(|tag| tag.marks_entry).filter(|_| fate == Fate::Mapped);
        self.marked_entries.extend(list.map(|list| (list, entry.position())));
        let tag = entry.recognised().filter(|tag| !tag.is_whole_line).map(|tag| tag.name);
        self.counts.by_tag.entry((self.block.kind, tag)).or_default()[fate as usize] += 1;
    }

    /// Counts a line whose tag does not matter.
    pub(in crate::uox3) fn count_untagged(&mut self, fate: Fate) {
        self.counts.by_tag.entry((self.block.kind, None)).or_default()[fate as usize] += 1;
    }

    /// Reads a block of tags. What no field holds is kept in `legacy`, under its tag.
    pub(in crate::uox3) fn read_tags<T: Tagged>(&mut self, record: &mut T) {
        let mut run = Run::default();
        for (position, entry) in self.block.entries.iter().enumerate() {
            let fate = self.read_line(record, position, &mut run);
            self.count(entry, fate);
        }
    }

    /// Reads a list. A line that no field holds is kept whole.
    pub(in crate::uox3) fn read_list<T: Tagged>(&mut self, record: &mut T) {
        let mut run = Run::default();
        for entry in &self.block.entries {
            let fate = if is_structure(entry.line) {
                Fate::Dropped
            } else if entry.tag().is_some_and(|tag| self.apply(record, entry, tag, &run).is_ok()) {
                Fate::Mapped
            } else {
                keep_whole(record, entry)
            };
            run.remember(entry);
            self.count(entry, fate);
        }
    }

    /// Whether the server drops a line before it runs the block.
    pub(in crate::uox3) fn is_dropped(&self, entry: &DfnLine<'_>) -> bool {
        is_structure(entry.line) || (entry.lacks_value() && !self.block.kind.shared_tags.is_empty())
    }

    /// Runs the line at a position among the block's entries, and keeps its text if the fields
    /// cannot give that back.
    pub(in crate::uox3) fn read_line<T: Tagged>(
        &self,
        record: &mut T,
        position: usize,
        run: &mut Run<'a>,
    ) -> Fate {
        let entry = &self.block.entries[position];
        if self.is_dropped(entry) {
            return Fate::Dropped;
        }
        let Some(tag) = entry.tag() else { return keep(record, entry) };
        if self.prerequisites.is_unmet_at(self.place, position, tag) {
            return keep_whole(record, entry);
        }
        let fate = match self.apply(record, entry, tag, run) {
            Err(Unread::NoField) => keep(record, entry),
            Err(Unread::Ignored) => keep_whole(record, entry),
            Ok(raw) => {
                self.keep_raw_text(record, entry, tag, raw);
                Fate::Mapped
            }
        };
        run.remember(entry);
        fate
    }

    /// Gives a line to its field. Returns its text if the field does not say all of that.
    fn apply<T: Tagged>(
        &self,
        record: &mut T,
        entry: &DfnLine<'a>,
        tag: &'static Tag,
        run: &Run<'a>,
    ) -> Result<Option<String>, Unread> {
        let field = T::table().field(tag).ok_or(Unread::NoField)?;
        let mut value = TagValue::of_line(entry, tag, self.context);
        (value.syntax, value.remembered) = (Some(self.file.syntax_of(entry)), &run.remembered);
        match value.is_readable().then(|| field.apply(record, &mut value)).flatten() {
            Some(()) => Ok(value.into_raw()),
            None if value.is_ignored => Err(Unread::Ignored),
            None => Err(Unread::NoField),
        }
    }

    /// A value that was not written plainly is kept beside its field, for an export to restore.
    fn keep_raw_text<T: Tagged>(
        &self,
        record: &mut T,
        entry: &DfnLine<'_>,
        tag: &Tag,
        raw: Option<String>,
    ) {
        if tag.repeat == Repeat::Adds {
            return;
        }
        record.legacy_mut().remove(tag.name.0);
        let Some((raw, field)) = raw.zip(T::table().field(tag)) else { return };
        let is_placeholder = entry.value() == "#";
        if is_placeholder || !field.lines(record, tag.name, self.context).is_empty() {
            record.legacy_mut().push(tag.name.0, raw);
        }
    }
}

/// Gives one line to its field, apart from any block. Returns whether the field took it.
pub(in crate::uox3) fn apply_line<T: Tagged>(
    record: &mut T,
    entry: &DfnLine<'_>,
    context: Context<'_>,
) -> bool {
    let Some((tag, field)) = entry.tag().and_then(|tag| Some((tag, T::table().field(tag)?))) else {
        return false;
    };
    let mut value = TagValue::of_line(entry, tag, context);
    value.is_readable() && field.apply(record, &mut value).is_some()
}

/// Why a line changed no field.
enum Unread {
    NoField,
    /// It does nothing where it stands.
    Ignored,
}

impl<'a> Run<'a> {
    fn remember(&mut self, entry: &'a DfnLine<'a>) {
        if entry.tag().is_some_and(|tag| tag.is_remembered) {
            self.remembered.retain(|earlier| earlier.name() != entry.name());
            self.remembered.push(entry);
        }
    }
}

fn keep<T: Tagged>(record: &mut T, entry: &DfnLine<'_>) -> Fate {
    match entry.recognised() {
        Some(tag) => record.legacy_mut().push(tag.name.0, entry.whole_value()),
        None => record.legacy_mut().push(&entry.key().to_uppercase(), entry.whole_value()),
    }
    Fate::Kept
}

fn keep_whole<T: Tagged>(record: &mut T, entry: &DfnLine<'_>) -> Fate {
    record.legacy_mut().push(IGNORED, entry.line);
    Fate::Kept
}
