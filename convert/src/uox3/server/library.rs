//! Every block of a shard, found as its server finds them.

use std::collections::hash_map;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::SourceFile;

use super::{
    Block, Category, Conventions, DfnFile, Duplicates, ERAS, Header, Integer, KindRef, Kinds,
    Sources, Standing, key_of,
};
use crate::{Era, ReadOptions};

/// The positions of a file in the library, and of a block in that file.
pub(crate) type Place = (usize, usize);

/// A block, with the file and the shard that it is in.
#[derive(Clone, Copy)]
pub(crate) struct BlockRef<'a> {
    pub(crate) library: &'a Library<'a>,
    pub(crate) file: &'a DfnFile<'a>,
    pub(crate) block: &'a Block<'a>,
}

/// A shard's files, parsed and indexed.
pub(crate) struct Library<'a> {
    pub(crate) sources: &'a Sources,
    /// In the byte order of their paths, which stands in for the server's unspecified one.
    pub(crate) files: Vec<DfnFile<'a>>,
    pub(crate) conventions: Conventions,
    /// The client messages by number, if the shard's dictionary was found.
    pub(crate) dictionary: Option<HashMap<u32, &'a str>>,
    /// The paths of JavaScript files by number, if the shard's list was found.
    pub(crate) scripts: Option<HashMap<u32, &'a str>>,
    winners: HashMap<Category, HashMap<CompactString, Place>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(sources: &'a Sources, kinds: &Kinds, options: &ReadOptions) -> Self {
        let number = |key| u32::try_from(Integer::read(key, true)?.value).ok();
        let numbered = |file: &'a Option<Arc<SourceFile>>| {
            let lines = settings(&file.as_ref()?.text);
            Some(lines.filter_map(|(key, text)| Some((number(key)?, text))).collect())
        };
        let parse = |source| DfnFile::new(source, kinds, options.strict);
        let (files, (dictionary, scripts)) = rayon::join(
            || sources.definitions.par_iter().map(parse).collect::<Vec<_>>(),
            || (numbered(&sources.dictionary), numbered(&sources.scripts)),
        );
        let ini_era = sources.ini.as_ref().and_then(|ini| era_in(&ini.text));
        let has_old_dictionary = sources.dictionary.as_ref().map(|_| sources.has_old_dictionary);
        let conventions = Conventions::infer(&files, has_old_dictionary, ini_era, options);
        let mut library =
            Self { sources, files, conventions, dictionary, scripts, winners: HashMap::default() };
        library.apply_release();
        library.mark_skipped();
        library.choose_winners();
        library
    }

    /// Reads what depends on the release, which is known only once every file is parsed: the
    /// numbers in headers, the old spellings of tags, and the tags that it does not know yet.
    fn apply_release(&mut self) {
        let conventions = &self.conventions;
        for block in self.files.iter_mut().flat_map(|file| &mut file.blocks) {
            if let Header::Numbered(_, width) = block.kind.header {
                let number = Integer::read(block.name(), conventions.reads_octal());
                block.number = number.map(|number| width.wrap(number.value));
            }
            let Some(table) = block.kind.table().filter(|_| !conventions.is_current()) else {
                continue;
            };
            for entry in block.entries.iter_mut().filter(|entry| entry.recognised().is_none()) {
                let mut renamed = table.all().iter().filter(|tag| tag.old_name.is_some());
                let key = entry.key;
                entry.tag =
                    renamed.find(|tag| tag.name_in(conventions).0.eq_ignore_ascii_case(key));
            }
            for entry in block.entries.iter_mut().filter(|entry| !entry.lacks_value()) {
                entry.tag.take_if(|tag| tag.since.as_ref() > Some(&conventions.release));
            }
        }
    }

    fn mark_skipped(&mut self) {
        let is_skipped = |block: &Block<'_>| {
            (matches!(block.kind.header, Header::Numbered(..)) && block.number.is_none())
                || block.kind.is_skipped.is_some_and(|is_skipped| is_skipped(block, self))
        };
        let skipped: Vec<bool> =
            self.files.iter().flat_map(|it| &it.blocks).map(is_skipped).collect();
        let blocks = self.files.iter_mut().flat_map(|file| &mut file.blocks);
        blocks.zip(skipped).for_each(|(block, is_skipped)| block.is_skipped = is_skipped);
    }

    /// In one file the last block of a header wins. Among files, each kind has its own rule.
    fn choose_winners(&mut self) {
        let mut losers = Vec::new();
        for (file, DfnFile { blocks, .. }) in self.files.iter().enumerate() {
            // The headers of this file that another file, or another spelling, has too.
            let mut contested = HashSet::default();
            for (at, block) in blocks.iter().enumerate().rev() {
                let winners = self.winners.entry(block.category).or_default();
                let mut taken = match winners.entry(identity(block)) {
                    hash_map::Entry::Occupied(taken) => taken,
                    hash_map::Entry::Vacant(free) => {
                        free.insert((file, at));
                        continue;
                    }
                };
                let (other_file, other) = *taken.get();
                let is_repeat = other_file == file && blocks[other].key == block.key;
                let loser = match block.kind.duplicates {
                    _ if is_repeat || !contested.insert(&block.key) => {
                        ((file, at), Standing::ReplacedInFile)
                    }
                    // A block that is passed over leaves its header free.
                    _ if block.is_skipped => continue,
                    _ if self.files[other_file].blocks[other].is_skipped => {
                        taken.insert((file, at));
                        continue;
                    }
                    Duplicates::Merged => continue,
                    _ if other_file == file => ((file, at), Standing::ReplacedInFile),
                    Duplicates::FirstWins => ((file, at), Standing::ReplacedByOtherFile),
                    Duplicates::LastWins => {
                        (taken.insert((file, at)), Standing::ReplacedByOtherFile)
                    }
                };
                losers.push(loser);
            }
        }
        for ((file, at), standing) in losers {
            self.files[file].blocks[at].standing = standing;
        }
    }

    /// The block that the server uses for the header of this one.
    pub(crate) fn winner_for(&'a self, block: &Block<'_>) -> Option<BlockRef<'a>> {
        Some(self.block_at(*self.winners.get(&block.category)?.get(&identity(block))?))
    }

    pub(crate) fn block_at(&'a self, (file, at): Place) -> BlockRef<'a> {
        let file = &self.files[file];
        BlockRef { library: self, file, block: &file.blocks[at] }
    }

    /// Whether it is all of a server's data, and not an extract or a layer to put over another.
    pub(crate) fn is_whole_shard(&self) -> bool {
        self.sources.ini.is_some() || self.winners.len() * 2 > Category::ALL.len()
    }

    /// Every block of one folder of `dfndata`, in order.
    pub(crate) fn blocks_of(&'a self, category: Category) -> impl Iterator<Item = BlockRef<'a>> {
        let files = self.files.iter().filter(move |file| file.category == category);
        files.flat_map(|file| self.blocks_in(file))
    }

    /// Where the block is that a tag's value names, in any letter case.
    pub(crate) fn place_of(&self, kind: KindRef, name: &str) -> Option<Place> {
        let key = key_of(&kind.header_of(&kind.lookup_name(name, &self.conventions)));
        let place = self.winners.get(&kind.category)?.get(&key).copied();
        place.filter(|&(file, at)| self.files[file].blocks[at].kind == kind)
    }

    /// Whether any block of a category was read. If none was, references to it cannot be judged.
    pub(crate) fn has(&self, category: Category) -> bool {
        self.winners.contains_key(&category)
    }

    /// The files that the user named, without those around them.
    pub(crate) fn input_files(&self) -> impl Iterator<Item = &DfnFile<'a>> {
        self.files.iter().filter(|file| file.is_input)
    }

    /// Every block of every file, in order.
    pub(crate) fn blocks(&'a self) -> impl Iterator<Item = BlockRef<'a>> {
        self.files.iter().flat_map(|file| self.blocks_in(file))
    }

    pub(crate) fn blocks_in(&'a self, file: &'a DfnFile<'a>) -> impl Iterator<Item = BlockRef<'a>> {
        file.blocks.iter().map(move |block| BlockRef { library: self, file, block })
    }
}

/// What two blocks of a category have in common when they are duplicates.
fn identity(block: &Block<'_>) -> CompactString {
    let by_number = |number: i64| block.kind.header_of(&number.to_compact_string());
    block.number.map_or_else(|| block.key.clone(), by_number)
}

/// The `key=value` lines of a dictionary, a script list or `uox.ini`.
pub(crate) fn settings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.split(['\r', '\n']).map(|line| line.split("//").next().unwrap_or_default());
    lines.filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
}

/// The value of a key of `uox.ini`, as a slice of its text.
pub(crate) fn setting<'a>(ini: &'a str, key: &str) -> Option<&'a str> {
    settings(ini).filter(|(own, _)| own.eq_ignore_ascii_case(key)).last().map(|(_, value)| value)
}

fn era_in(ini: &str) -> Option<Era> {
    let name = setting(ini, "CORESHARDERA")?;
    ERAS.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
}
