//! How a tag is described, and the table of one kind's tags.

use std::fmt;

use foldhash::HashMap;

use super::{Conventions, Release, Shape, ValueSpec};
use crate::Era;

const LONGEST_TAG: usize = 32;

/// A tag's usual spelling, in capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TagName(pub(crate) &'static str);

impl fmt::Display for TagName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// What a later line does to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    /// It replaces the value in the slot of this name, which other tags may share.
    Replaces(TagName),
    /// Both count.
    Adds,
}

/// One row of a kind's table, without the field that it fills.
#[derive(Debug)]
pub(crate) struct Tag {
    pub(crate) name: TagName,
    pub(crate) aliases: &'static [&'static str],
    /// A few words for people.
    pub(crate) meaning: &'static str,
    pub(crate) value: ValueSpec,
    pub(crate) repeat: Repeat,
    /// The first release that reads it, unless all do.
    pub(crate) since: Option<Release>,
    /// How it was spelt before a release.
    pub(crate) old_name: Option<(TagName, Release)>,
    /// The only era in which it runs.
    pub(crate) era: Option<Era>,
    /// Another tag whose effect it undoes.
    pub(crate) resets: Option<TagName>,
    /// A tag that must have run first, in the block or in one that it inherits from.
    pub(crate) needs: Option<TagName>,
    /// Whether a block of its kind is of no use without it.
    pub(crate) is_mandatory: bool,
    /// The tag for the lower limit, if this is the upper one.
    pub(crate) at_least: Option<TagName>,
    /// The pack field whose findings point at its line.
    pub(crate) marks: Option<&'static str>,
    /// The list in the pack to which each of its lines adds an entry that findings point at.
    pub(crate) marks_entry: Option<&'static str>,
    /// Whether later tags act on its latest line, as `COLOR` dyes the latest `EQUIPITEM`.
    pub(crate) is_remembered: bool,
    /// Whether it stands for the lines of a list, which have no tag and are all value.
    pub(crate) is_whole_line: bool,
    /// Its position in its table.
    pub(crate) row: usize,
}

impl Tag {
    pub(crate) fn new(name: TagName, value: ValueSpec, meaning: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            meaning,
            value,
            repeat: Repeat::Replaces(name),
            since: None,
            old_name: None,
            era: None,
            resets: None,
            needs: None,
            is_mandatory: false,
            at_least: None,
            marks: None,
            marks_entry: None,
            is_remembered: false,
            is_whole_line: false,
            row: 0,
        }
    }

    pub(crate) fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) fn adds(self) -> Self {
        Self { repeat: Repeat::Adds, ..self }
    }

    /// It and `other` overwrite each other.
    pub(crate) fn shares(self, other: TagName) -> Self {
        Self { repeat: Repeat::Replaces(other), ..self }
    }

    pub(crate) fn since(self, release: Release) -> Self {
        Self { since: Some(release), ..self }
    }

    pub(crate) fn resets(self, other: TagName) -> Self {
        Self { resets: Some(other), ..self }
    }

    pub(crate) fn needs(self, other: TagName) -> Self {
        Self { needs: Some(other), ..self }
    }

    pub(crate) fn mandatory(self) -> Self {
        Self { is_mandatory: true, ..self }
    }

    pub(crate) fn at_least(self, lower: TagName) -> Self {
        Self { at_least: Some(lower), ..self }
    }

    pub(crate) fn marks(self, field: &'static str) -> Self {
        Self { marks: Some(field), ..self }
    }

    pub(crate) fn marks_entry(self, list: &'static str) -> Self {
        Self { marks_entry: Some(list), ..self }
    }

    pub(crate) fn remembered(self) -> Self {
        Self { is_remembered: true, ..self }
    }

    pub(crate) fn whole_line(self) -> Self {
        Self { is_whole_line: true, ..self.adds() }
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.value.shape == Shape::Bare
    }

    /// Whether it is a GET, for every era or for one.
    pub(crate) fn is_get(&self) -> bool {
        self.value.shape == Shape::Bases
    }

    /// How the shard's release spells it.
    pub(crate) fn name_in(&self, conventions: &Conventions) -> TagName {
        match &self.old_name {
            Some((old, until)) if conventions.release < *until => *old,
            _ => self.name,
        }
    }

    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name.0).chain(self.aliases.iter().copied())
    }
}

/// Gives a table, which is built on first use.
pub(crate) type TagsFn = fn() -> &'static TagTable;

/// The tags of one kind of block.
#[derive(Debug)]
pub(crate) struct TagTable {
    tags: Vec<Tag>,
    rows_by_spelling: HashMap<&'static [u8], usize>,
    whole_line: Option<usize>,
    mandatory: Vec<TagName>,
}

impl TagTable {
    pub(crate) fn new(mut tags: Vec<Tag>) -> Self {
        tags.iter_mut().enumerate().for_each(|(row, tag)| tag.row = row);
        let named = tags.iter().filter(|tag| !tag.is_whole_line);
        let rows = named.flat_map(|tag| tag.spellings().map(|name| (name.as_bytes(), tag.row)));
        let whole_line = tags.iter().position(|tag| tag.is_whole_line);
        let mandatory = tags.iter().filter(|tag| tag.is_mandatory).map(|tag| tag.name).collect();
        Self { rows_by_spelling: rows.collect(), whole_line, mandatory, tags }
    }

    pub(crate) fn all(&self) -> &[Tag] {
        &self.tags
    }

    /// The tags that every block must have.
    pub(crate) fn mandatory(&self) -> impl Iterator<Item = TagName> {
        self.mandatory.iter().copied()
    }

    /// Every name and alias.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.tags.iter().filter(|tag| !tag.is_whole_line).flat_map(Tag::spellings)
    }

    /// The tag that a key names, in any letter case.
    pub(crate) fn named(&self, key: &str) -> Option<&Tag> {
        let mut buffer = [0; LONGEST_TAG];
        let capitals = buffer.get_mut(..key.len())?;
        capitals.copy_from_slice(key.as_bytes());
        capitals.make_ascii_uppercase();
        self.tags.get(*self.rows_by_spelling.get(&*capitals)?)
    }

    /// The row for lines that have no tag, if the kind is a list.
    pub(crate) fn whole_line(&self) -> Option<&Tag> {
        self.tags.get(self.whole_line?)
    }
}
