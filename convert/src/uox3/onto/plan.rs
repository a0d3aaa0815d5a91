//! Which of a server's blocks hold which of a pack's records, and what differs.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Address, InputError, Pack, Record};

use super::files::path_of;
use crate::presets::is_as_supplied;
use crate::uox3::kinds::section::{is_shadowed, is_unused};
use crate::uox3::server::{Duplicates, Library, Place, is_outside_input};
use crate::uox3::write::blocks::WrittenBlock;
use crate::uox3::write::headers::{BlockKey, ExistingHeaders};

/// Where a server's blocks are.
pub(super) struct ServerBlocks<'a> {
    library: &'a Library<'a>,
    by_key: HashMap<BlockKey, Vec<Place>>,
    /// The server's records, as the writer gives them.
    written: &'a [WrittenBlock<'a>],
}

/// A record that the server has, with other lines.
pub(super) struct Update<'a> {
    pub(super) old: &'a WrittenBlock<'a>,
    pub(super) new: &'a WrittenBlock<'a>,
    /// More than one if the server merges the blocks of one header.
    pub(super) places: Vec<Place>,
}

/// What it takes for a server to hold a pack's records.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) updates: Vec<Update<'a>>,
    pub(super) additions: Vec<&'a WrittenBlock<'a>>,
    /// The blocks that lose to another of their header, and that the server lacks. They are not
    /// added, since a second block of one header could become the one that the server uses.
    pub(super) duplicates: Vec<&'a WrittenBlock<'a>>,
    /// The records that the pack lacks, and their blocks.
    pub(super) surplus: Vec<(Address, Vec<Place>)>,
}

impl<'a> ServerBlocks<'a> {
    pub(super) fn new(library: &'a Library<'a>, written: &'a [WrittenBlock<'a>]) -> Self {
        let mut by_key: HashMap<_, Vec<_>> = HashMap::default();
        for (file, parsed) in library.files.iter().enumerate() {
            for (at, block) in parsed.blocks.iter().enumerate() {
                let key =
                    BlockKey::new(block.category, block.kind, block.header, &library.conventions);
                by_key.entry(key).or_default().push((file, at));
            }
        }
        Self { library, by_key, written }
    }

    pub(super) fn headers(&self) -> ExistingHeaders {
        let header_of =
            |it: &WrittenBlock<'_>| (it.placed.record.address(), it.placed.header.clone());
        let by_record = self.written.iter().map(header_of).collect();
        ExistingHeaders { by_record, taken: self.by_key.keys().cloned().collect() }
    }

    /// Every block that has the header of this one.
    fn namesakes(&self, block: &WrittenBlock<'_>) -> &[Place] {
        self.by_key.get(&block.placed.key).map_or(&[], Vec::as_slice)
    }

    /// Whether the server has a block of this header in the file that this one belongs in.
    pub(super) fn has_in_same_file(&self, block: &WrittenBlock<'_>) -> bool {
        let mut files = self.namesakes(block).iter().map(|&(file, _)| &self.library.files[file]);
        files.any(|file| path_of(file).eq_ignore_ascii_case(&block.placed.path))
    }

    /// The blocks that one of the server's records was read from. A preset's record has none.
    fn places_of(&self, block: &WrittenBlock<'_>) -> Vec<Place> {
        let Some(span) = &block.placed.record.origin().span else { return Vec::new() };
        let is_source = |&(file, at): &Place| {
            let file = &self.library.files[file];
            let own = &file.blocks[at];
            match own.kind.duplicates {
                Duplicates::Merged if !own.is_replaced() && !own.is_skipped => {
                    !is_unused(block.placed.record)
                }
                _ => {
                    file.file.path == span.file().path && Some(file.bytes(own.line)) == span.bytes()
                }
            }
        };
        self.namesakes(block).iter().copied().filter(is_source).collect()
    }

    /// Matches the blocks of `pack` with the server's.
    pub(super) fn plan(
        &self,
        pack: &Pack,
        blocks: &'a [WrittenBlock<'a>],
    ) -> Result<Plan<'a>, InputError> {
        let is_supplied = is_as_supplied()?;
        let mut unmatched: HashMap<&BlockKey, Vec<&WrittenBlock<'_>>> = HashMap::default();
        for block in self.written.iter().filter(|block| !self.places_of(block).is_empty()) {
            unmatched.entry(&block.placed.key).or_default().push(block);
        }
        let mut plan = Plan::default();
        for new in blocks {
            let record = new.placed.record;
            let old = unmatched.get_mut(&new.placed.key).and_then(|all| take_match(all, record));
            match old {
                // The input only refers to these, so it has no say in what they hold.
                _ if is_outside_input(&record.origin().file) => {}
                Some(_) if is_supplied(record) => {}
                Some(old) if old.body == new.body && old.title == new.title => {}
                Some(old) => plan.updates.push(Update { old, new, places: self.places_of(old) }),
                None if is_shadowed(record) => plan.duplicates.push(new),
                None if is_supplied(record) && record.system().is_some() => {}
                None => plan.additions.push(new),
            }
        }
        plan.surplus = self.surplus(pack, blocks, &unmatched);
        Ok(plan)
    }

    /// The unmatched records, but for those in a folder that the pack has nothing of.
    fn surplus(
        &self,
        pack: &Pack,
        blocks: &[WrittenBlock<'_>],
        unmatched: &HashMap<&BlockKey, Vec<&WrittenBlock<'_>>>,
    ) -> Vec<(Address, Vec<Place>)> {
        let keys: HashSet<_> = blocks.iter().map(|block| &block.placed.key).collect();
        let folders: HashSet<_> = keys.iter().map(|key| key.0).collect();
        let in_use = blocks.iter().filter(|block| !is_unused(block.placed.record));
        let keys_in_use: HashSet<_> = in_use.map(|block| &block.placed.key).collect();
        // The pack has these, so their blocks stay although it could not write them.
        let mut unwritten: HashSet<_> = pack.all_records().iter().map(|it| it.address()).collect();
        blocks.iter().for_each(|block| _ = unwritten.remove(&block.placed.record.address()));
        let is_surplus = |block: &&WrittenBlock<'_>| {
            let mut others = unmatched.get(&block.placed.key).into_iter().flatten();
            others.any(|other| std::ptr::eq(*other, *block))
                && folders.contains(&block.placed.key.0)
                && !unwritten.contains(&block.placed.record.address())
        };
        let with_places = |block: &WrittenBlock<'_>| {
            // A block that this one hides would take its place, so that goes too.
            let goes_wholly =
                !keys_in_use.contains(&block.placed.key) && !is_unused(block.placed.record);
            let places =
                if goes_wholly { self.namesakes(block).into() } else { self.places_of(block) };
            (block.placed.record.address(), places)
        };
        self.written.iter().filter(is_surplus).map(with_places).collect()
    }
}

/// Of the server's records with one header, takes the one with this record's id. Failing that, it
/// takes the one in use, since an id may follow a name that was edited.
fn take_match<'a>(
    namesakes: &mut Vec<&'a WrittenBlock<'a>>,
    record: &dyn Record,
) -> Option<&'a WrittenBlock<'a>> {
    let of_kind = || {
        let all = namesakes.iter().map(|block| block.placed.record).enumerate();
        all.filter(|(_, other)| other.kind() == record.kind())
    };
    let in_use = || of_kind().find(|(_, other)| !is_unused(*other) && !is_unused(record));
    let (at, _) = of_kind().find(|(_, other)| other.id() == record.id()).or_else(in_use)?;
    Some(namesakes.remove(at))
}
