//! An editor's questions about a place in a definition file, answered from the tables of `kinds`.

mod complete;
mod names;

use std::ops::Range;
use std::sync::Arc;

use spellwright_schema::SourceFile;

use super::server::{BlockRef, DfnFile, DfnLine, Library, Shape, Target, era_name};

/// One definition file, with the shard around it. Offsets are in bytes of [`Self::source`].
#[derive(Clone, Copy)]
pub struct DfnView<'a> {
    library: &'a Library<'a>,
    file: &'a DfnFile<'a>,
}

impl<'a> DfnView<'a> {
    pub(super) fn new(library: &'a Library<'a>, position: usize) -> Self {
        Self { library, file: &library.files[position] }
    }

    /// The file's text.
    pub fn source(self) -> &'a Arc<SourceFile> {
        self.file.file
    }

    /// The tag at an offset, with its meaning and the form of its value in Markdown.
    pub fn describe_tag(self, offset: usize) -> Option<(Range<usize>, String)> {
        let (subject, entry) = self.entry_at(offset)?;
        let tag = entry
            .recognised()
            .filter(|tag| !tag.is_whole_line && self.holds(entry.key(), offset))?;
        let mut facts = vec![format!("{}.", tag.meaning)];
        facts.extend(
            entry
                .tag()
                .is_none()
                .then(|| format!("It does nothing in this {}.", subject.block.kind.label)),
        );
        facts.extend(match (&tag.value.target, tag.value.shape) {
            (Some(Target::Blocks(kinds)), _) => {
                let labels: Vec<_> = kinds.iter().map(|kind| kind.label).collect();
                Some(format!("Refers to: {}.", labels.join(" or ")))
            }
            (_, Shape::Word(words)) => Some(format!("One of: {}.", words.join(", "))),
            (_, Shape::Range) => Some("One number, or two to roll between.".into()),
            (_, Shape::Bare) => Some("It takes no value.".into()),
            _ => None,
        });
        facts.extend(tag.needs.map(|other| format!("It needs `{other}` before it.")));
        facts.extend(tag.era.map(|era| format!("It runs only in era {}.", era_name(era))));
        facts.extend(tag.since.as_ref().map(|release| format!("Since release {release}.")));
        Some((self.file.bytes(entry.key()), format!("**{}**: {}", tag.name, facts.join(" "))))
    }

    /// Whether an offset is in a slice of the file, or at its end.
    fn holds(self, slice: &str, offset: usize) -> bool {
        let bytes = self.file.bytes(slice);
        (bytes.start..=bytes.end).contains(&offset)
    }

    /// The last block whose header starts at or before an offset.
    fn block_above(self, offset: usize) -> Option<BlockRef<'a>> {
        let Self { library, file } = self;
        let after = file.blocks.partition_point(|block| file.bytes(block.line).start <= offset);
        Some(BlockRef { library, file, block: file.blocks.get(after.checked_sub(1)?)? })
    }

    fn entry_at(self, offset: usize) -> Option<(BlockRef<'a>, &'a DfnLine<'a>)> {
        let subject = self.block_above(offset)?;
        Some((subject, subject.block.entries.iter().find(|entry| self.holds(entry.line, offset))?))
    }
}
