//! Every block of a shard, found as its server finds them.

use std::collections::hash_map;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use spellwright_schema::{SourceFile, Span};

use super::layout::Source;
use super::lexer::lex;
use super::{Block, BlockKind, Category, Conventions, Dropped, ERAS, Sources, Tag, key_of};
use crate::{Era, ReadOptions};

/// One file's blocks.
pub(crate) struct Definitions<'a> {
    pub(crate) file: &'a Arc<SourceFile>,
    /// Its path below its category's folder, without `.dfn`.
    pub(crate) group: &'a Arc<str>,
    /// Whether it is part of the input. The files around an input are read for references only.
    pub(crate) is_asked: bool,
    /// That of its folder, or else what its name and blocks suggest.
    pub(crate) category: Category,
    /// Every block in order, those that others replace included.
    pub(crate) blocks: Vec<Block<'a>>,
    pub(crate) dropped: Vec<Dropped<'a>>,
}

impl<'a> Definitions<'a> {
    fn new(source: &'a Source) -> Self {
        let (mut blocks, dropped) = lex(&source.file.text);
        let usual = source.category.unwrap_or_else(|| Category::guess(&source.file.name, &blocks));
        for block in &mut blocks {
            let own = source.category.or_else(|| Category::of_header(&block.key));
            let for_templates = match usual {
                Category::Npc | Category::Items => usual,
                _ => Category::Npc,
            };
            block.category = own.unwrap_or_else(|| {
                let is_template = block.entries.iter().any(|entry| entry.tag.is_some());
                if is_template { for_templates } else { usual }
            });
            block.kind = BlockKind::of(block.category, &block.key);
        }
        Self {
            file: &source.file,
            group: &source.group,
            is_asked: source.is_asked,
            category: usual,
            blocks,
            dropped,
        }
    }

    /// Where a slice of this file's text lies in it.
    pub(crate) fn bytes(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr().saturating_sub(self.file.text.as_ptr().addr());
        start..start.saturating_add(slice.len())
    }

    /// The same as a place for a finding.
    pub(crate) fn span(&self, slice: &str) -> Span {
        Span::new(self.file, self.bytes(slice))
    }
}

/// The positions of a file in the library, and of a block in that file.
pub(crate) type Place = (usize, usize);

/// A shard's files, lexed and indexed.
pub(crate) struct Library<'a> {
    /// In the byte order of their paths, which stands in for the server's unspecified one.
    pub(crate) files: Vec<Definitions<'a>>,
    pub(crate) conventions: Conventions,
    /// The client messages by number, if the shard's dictionary was found.
    pub(crate) dictionary: Option<HashMap<u32, &'a str>>,
    /// The paths of JavaScript files by number, if the shard's list was found.
    pub(crate) scripts: Option<HashMap<u32, &'a str>>,
    winners: HashMap<Category, HashMap<compact_str::CompactString, Place>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(sources: &'a Sources, options: &ReadOptions) -> Self {
        let numbered = |file: &'a Option<Arc<SourceFile>>| {
            let lines = settings(&file.as_ref()?.text);
            Some(lines.filter_map(|(key, text)| Some((key.parse().ok()?, text))).collect())
        };
        let (files, (dictionary, scripts)) = rayon::join(
            || sources.definitions.par_iter().map(Definitions::new).collect::<Vec<_>>(),
            || (numbered(&sources.dictionary), numbered(&sources.scripts)),
        );
        let ini_era = sources.ini.as_ref().and_then(|ini| era_in(&ini.text));
        let is_old = |file: &Arc<SourceFile>| file.name.to_uppercase().ends_with(".ENU");
        let has_old_dictionary = sources.dictionary.as_ref().map(is_old);
        let conventions = Conventions::infer(&files, has_old_dictionary, ini_era, options);
        let mut library =
            Self { files, conventions, dictionary, scripts, winners: HashMap::default() };
        library.choose_winners();
        if library.conventions.predates_seconds() {
            library.know_old_tags();
        }
        library
    }

    /// In one file the last block of a header wins, and among files the first. Spells and
    /// creatures in different files all apply.
    fn choose_winners(&mut self) {
        let mut losers = Vec::new();
        for (file, definitions) in self.files.iter().enumerate() {
            let mut in_file = HashMap::default();
            for (at, block) in definitions.blocks.iter().enumerate().rev() {
                let winners = self.winners.entry(block.category).or_default();
                let merges = matches!(block.kind, BlockKind::Spell | BlockKind::Creature);
                let is_last = !merges || in_file.insert(&block.key, at).is_none();
                match winners.entry(block.key.clone()) {
                    hash_map::Entry::Vacant(free) => drop(free.insert((file, at))),
                    hash_map::Entry::Occupied(_) if merges && is_last => {}
                    hash_map::Entry::Occupied(_) => losers.push((file, at)),
                }
            }
        }
        for (file, at) in losers {
            self.files[file].blocks[at].is_replaced = true;
        }
    }

    fn know_old_tags(&mut self) {
        let blocks = self.files.iter_mut().flat_map(|file| &mut file.blocks);
        for entry in blocks.flat_map(|block| &mut block.entries) {
            if entry.key.eq_ignore_ascii_case("REMOVETRAPS") {
                entry.tag = Some(Tag::Skill(spellwright_schema::Skill::RemoveTrap));
            }
        }
    }

    /// Where the block is that the server finds under a whole header, in any letter case.
    pub(crate) fn place(&self, category: Category, header: &str) -> Option<Place> {
        self.winners.get(&category)?.get(&key_of(header)).copied()
    }

    /// The same for a name that a tag gives: `gems` as a loot list is `[LOOTLIST gems]`.
    pub(crate) fn place_of(&self, kind: BlockKind, name: &str) -> Option<Place> {
        let place = match kind.home() {
            (category, None) => self.place(category, name),
            (category, Some(word)) => {
                self.place(category, &compact_str::format_compact!("{word} {name}"))
            }
        };
        place.filter(|&place| self.at(place).1.kind == kind)
    }

    pub(crate) fn at(&self, (file, block): Place) -> (&Definitions<'a>, &Block<'a>) {
        (&self.files[file], &self.files[file].blocks[block])
    }

    /// Whether any block of a category was read. If none was, references to it cannot be judged.
    pub(crate) fn has(&self, category: Category) -> bool {
        self.winners.contains_key(&category)
    }
}

/// The `key=value` lines of a dictionary, a script list or `uox.ini`.
fn settings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().map(|line| line.split("//").next().unwrap_or_default());
    lines.filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
}

fn era_in(ini: &str) -> Option<Era> {
    let (_, name) =
        settings(ini).filter(|(key, _)| key.eq_ignore_ascii_case("CORESHARDERA")).last()?;
    ERAS.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
}
