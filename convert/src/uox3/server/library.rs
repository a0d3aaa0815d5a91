//! Every block of a shard, found as its server finds them.

use std::collections::hash_map;
use std::ops::Range;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::SourceFile;

use super::{
    Block, Category, Conventions, Dependency, DependencyKey, DfnFile, Duplicates, ERAS, Header,
    Integer, KindRef, Kinds, Sources, Standing, key_of,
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

/// What replacing one file has changed.
pub(crate) struct Changes {
    /// That file, and those with a block that has come into use or gone out of it.
    pub(crate) files: Vec<usize>,
    /// The look-ups that may now have another answer.
    pub(crate) keys: Vec<DependencyKey>,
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
        let conventions = conventions_of(sources, &files, options);
        let mut library =
            Self { sources, files, conventions, dictionary, scripts, winners: HashMap::default() };
        library.apply_release(0..library.files.len());
        library.mark_skipped();
        library.choose_winners();
        library
    }

    /// Puts an edited file in the place of the one at `position`. Gives `None`, and leaves the
    /// library unusable, if the edit changes how every file is read.
    pub(crate) fn replace_file(
        &mut self,
        position: usize,
        file: DfnFile<'a>,
        options: &ReadOptions,
    ) -> Option<Changes> {
        let old = std::mem::replace(&mut self.files[position], file);
        if conventions_of(self.sources, &self.files, options) != self.conventions {
            return None;
        }
        self.apply_release(position..position + 1);
        let categories = |library: &Self| Category::ALL.iter().map(|&it| library.has(it)).collect();
        let had: Vec<bool> = categories(self);
        let state = |block: &Block<'_>| (block.standing, block.is_skipped);
        let states = self.files.iter().map(|file| file.blocks.iter().map(state).collect());
        let mut states: Vec<Vec<_>> = states.collect();
        states[position] = old.blocks.iter().map(state).collect();
        let winners = std::mem::take(&mut self.winners);
        self.blocks_mut().for_each(|block| block.standing = Standing::Used);
        self.mark_skipped();

        // Most edits leave every header as it was, and so every winner.
        let skipped = self.files.iter().flat_map(|file| &file.blocks).map(|it| it.is_skipped);
        if old.headers().eq(self.files[position].headers())
            && skipped.eq(states.iter().flatten().map(|state| state.1))
        {
            self.winners = winners;
            let blocks = self.blocks_mut().zip(states.iter().flatten());
            blocks.for_each(|(block, state)| block.standing = state.0);
        } else {
            self.choose_winners();
        }

        let mut changes = Changes { files: vec![position], keys: Vec::new() };
        let is_found_alike = |a: &Block<'_>, b: &Block<'_>| {
            a.kind == b.kind && a.key == b.key && state(a) == state(b)
        };
        let is_alike = |a: &Block<'_>, b: &Block<'_>| {
            is_found_alike(a, b)
                && a.entries.iter().map(|it| it.line).eq(b.entries.iter().map(|it| it.line))
        };
        let new = &self.files[position];
        let moved = differing(&old.blocks, &new.blocks, is_found_alike);
        changes.keys.extend(moved.map(|block| Dependency::NameOf(block).key()));
        let edited = differing(&old.blocks, &new.blocks, is_alike);
        changes.keys.extend(edited.map(|block| Dependency::LinesOf(block).key()));
        let others = self.files.iter().zip(states).enumerate().filter(|(at, _)| *at != position);
        for (at, (file, states)) in others {
            for (block, _) in file.blocks.iter().zip(states).filter(|(it, was)| state(it) != *was) {
                changes.keys.push(Dependency::NameOf(block).key());
                changes.files.extend((changes.files.last() != Some(&at)).then_some(at));
            }
        }
        (had == categories(self)).then_some(changes)
    }

    /// Reads what depends on the release, which is known only once every file is parsed: the
    /// numbers in headers, the old spellings of tags, and the tags that it does not know yet.
    fn apply_release(&mut self, files: Range<usize>) {
        let conventions = &self.conventions;
        for block in self.files[files].iter_mut().flat_map(|file| &mut file.blocks) {
            if let Header::Numbered(_, width) = block.kind.header {
                let number = Integer::read(block.name(), conventions.reads_octal());
                block.number = number.map(|number| width.wrap(number.value));
            }
            let Some(table) = block.kind.table().filter(|_| !conventions.is_current()) else {
                continue;
            };
            for entry in block.entries.iter_mut().filter(|entry| entry.recognised().is_none()) {
                let mut renamed = table.all().iter().filter(|tag| tag.old_name.is_some());
                let key = entry.key();
                let tag = renamed.find(|tag| tag.name_in(conventions).0.eq_ignore_ascii_case(key));
                *entry = entry.with_tag(tag);
            }
            for entry in block.entries.iter_mut().filter(|entry| !entry.lacks_value()) {
                if entry.tag().is_some_and(|tag| tag.since.as_ref() > Some(&conventions.release)) {
                    *entry = entry.with_tag(None);
                }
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
        self.blocks_mut()
            .zip(skipped)
            .for_each(|(block, is_skipped)| block.is_skipped = is_skipped);
    }

    fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block<'a>> {
        self.files.iter_mut().flat_map(|file| &mut file.blocks)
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
        Dependency::NameOf(block).note();
        Some(self.block_at(*self.winners.get(&block.category)?.get(&identity(block))?))
    }

    pub(crate) fn block_at(&'a self, (file, at): Place) -> BlockRef<'a> {
        let file = &self.files[file];
        Dependency::LinesOf(&file.blocks[at]).note();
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
        let name = kind.lookup_name(name, &self.conventions);
        Dependency::Name(kind, &name).note();
        let key = key_of(&kind.header_of(&name));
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

fn conventions_of(sources: &Sources, files: &[DfnFile<'_>], options: &ReadOptions) -> Conventions {
    let ini_era = sources.ini.as_ref().and_then(|ini| era_in(&ini.text));
    let has_old_dictionary = sources.dictionary.as_ref().map(|_| sources.has_old_dictionary);
    Conventions::infer(files, has_old_dictionary, ini_era, options)
}

/// The members of both lists that lie between their common start and their common end.
fn differing<'l, T>(
    old: &'l [T],
    new: &'l [T],
    is_same: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = &'l T> {
    let start = old.iter().zip(new).take_while(|(a, b)| is_same(a, b)).count();
    let (old, new) = (&old[start..], &new[start..]);
    let end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| is_same(a, b)).count();
    old[..old.len() - end].iter().chain(&new[..new.len() - end])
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
