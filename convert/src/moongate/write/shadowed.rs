//! Item headers that a shard defines twice. UOX3 takes the first definition and Moongate's converter
//! the last, so the item has the first one's values under the last one's id and path.

use compact_str::CompactString;
use foldhash::HashMap;
use spellwright_schema::{Item, Pack, Section};

use super::paths;
use crate::uox3::{key_of, was_read_from_uox3};

/// The last unused definition of each header, by the header as the server compares it.
pub(super) struct Shadowed<'a>(HashMap<CompactString, &'a Section>);

/// A later definition of an item's header.
pub(super) struct Later<'a> {
    /// Its file below `items/`, without the ending.
    pub(super) group: &'a str,
    lines: &'a [String],
}

impl<'a> Shadowed<'a> {
    pub(super) fn new(pack: &'a Pack) -> Self {
        let mut sections: Vec<_> =
            pack.sections.iter().filter(|it| it.id.starts_with("items_")).collect();
        sections.sort_by_key(|section| &section.origin.file);
        Self(sections.into_iter().map(|it| (key_of(&it.origin.section), it)).collect())
    }

    pub(super) fn later_than(&self, item: &Item) -> Option<Later<'a>> {
        let section = self.0.get(&key_of(&item.origin.section))?;
        let folder = item.origin.file.rsplit_once('.')?.0.strip_suffix(paths::group(item))?;
        let group = section.origin.file.rsplit_once('.')?.0.strip_prefix(folder)?;
        let is_later = was_read_from_uox3(item) && section.origin.file >= item.origin.file;
        is_later.then_some(Later { group, lines: &section.lines })
    }
}

impl<'a> Later<'a> {
    /// The last value of a tag.
    pub(super) fn value(&self, tag: &str) -> Option<&'a str> {
        let mut lines =
            self.lines.iter().rev().filter_map(|line| line.split("//").next()?.split_once('='));
        lines.find(|(key, _)| key.trim().eq_ignore_ascii_case(tag)).map(|(_, value)| value.trim())
    }
}
