//! The changes to a block's own lines that make it hold another record.
//!
//! The writer gives the lines of the server's record and those of the pack's, in one canonical
//! form. Their difference is carried over to the lines as the shard's author wrote them.

use std::collections::VecDeque;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::uox3::kinds::is_stat_and_equipment;
use crate::uox3::server::{Conventions, KindRef, Repeat, Tag, key_of};
use crate::uox3::syntax::{is_structure, split_entry};

/// A change to a block. Lines are named by their positions among its entries.
pub(super) enum LineChange<'a> {
    SetValue(usize, &'a str),
    SetLine(usize, &'a str),
    Remove(usize),
    /// Adds a line below this many of the entries.
    Insert(usize, &'a str),
}

/// A line of a block, in a form that ignores how its tag is spelt.
pub(super) struct BlockLine<'a> {
    /// All of it, with any comment that stands for its value.
    whole: &'a str,
    pub(super) tag: Option<&'static Tag>,
    /// Its tag's usual name; empty for an entry of a list.
    key: CompactString,
    value: &'a str,
}

impl<'a> BlockLine<'a> {
    pub(super) fn new(whole: &'a str, kind: KindRef, conventions: &Conventions) -> Self {
        let code = whole.split("//").next().unwrap_or_default().trim_ascii();
        let (name, table) = (split_entry(code).0, kind.table());
        let tag = table.and_then(|table| {
            let mut renamed = table.all().iter().filter(|tag| tag.old_name.is_some());
            let is_named = |tag: &&Tag| tag.name_in(conventions).0.eq_ignore_ascii_case(name);
            table.named(name).or_else(|| renamed.find(is_named))
        });
        let value = code.split_once('=').map(|(_, value)| value.trim_ascii());
        let is_list = table.map_or(value.is_none(), |table| table.whole_line().is_some());
        let (key, value) = match tag {
            Some(tag) => (tag.name.0.into(), value.unwrap_or_default()),
            None if is_list => (CompactString::default(), code),
            None => (key_of(name), value.unwrap_or_default()),
        };
        Self { whole, tag, key, value }
    }

    fn content(&self) -> (&str, &str) {
        (&self.key, self.value)
    }

    /// The name that it shares with the lines that overwrite it, or else its own.
    fn slot(&self) -> &str {
        match self.tag.map(|tag| tag.repeat) {
            Some(Repeat::Replaces(slot)) => slot.0,
            _ => &self.key,
        }
    }

    /// Whether a later line of its tag counts as well, so that their order matters.
    fn accumulates(&self) -> bool {
        self.tag.is_none_or(|tag| tag.repeat == Repeat::Adds)
    }

    fn is_get(&self) -> bool {
        self.tag.is_some_and(Tag::is_get)
    }

    /// Whether the server drops it unread, so that it says nothing of the record.
    fn is_dropped(&self) -> bool {
        is_structure(self.whole)
            || self.value.is_empty() && self.tag.is_some_and(|it| !it.is_bare())
    }

    /// Whether it must stay above a line that the writer puts after it.
    fn must_precede(&self, later: &Self) -> bool {
        let pair = self.tag.zip(later.tag);
        later.is_get()
            || pair.is_some_and(|(own, later)| {
                own.resets == Some(later.name)
                    || later.needs == Some(own.name)
                    || is_stat_and_equipment(own.name, later.name)
            })
    }
}

/// Whether two runs of lines say the same, in the same order.
pub(super) fn are_same(first: &[BlockLine<'_>], second: &[BlockLine<'_>]) -> bool {
    first.iter().map(BlockLine::content).eq(second.iter().map(BlockLine::content))
}

/// The fewest changes that take `actual`, which means what `old` does, to what `new` means.
pub(super) fn minimal_changes<'a>(
    actual: &[BlockLine<'_>],
    old: &[BlockLine<'_>],
    new: &[BlockLine<'a>],
) -> Vec<LineChange<'a>> {
    let (sources, pairs) = (sources(actual, old), pair_up(old, new));
    let mut changes = Vec::new();
    // The entry that each new line is, where it has one already.
    let mut homes = vec![None; new.len()];
    let mut is_said = vec![false; new.len()];
    // The slots in which a line that the writer does not give, such as an overwritten one, would
    // now come to light.
    let mut uncovered = HashSet::default();
    for ((was, source), pair) in old.iter().zip(&sources).zip(pairs) {
        let Some(at) = pair else {
            changes.extend(source.map(LineChange::Remove));
            uncovered.insert(was.slot());
            continue;
        };
        let is_same = was.value == new[at].value;
        (homes[at], is_said[at]) = (*source, is_same || source.is_some());
        if !is_same {
            changes.extend(source.map(|entry| set(entry, &new[at])));
            uncovered.extend(was.accumulates().then(|| was.slot()));
        }
    }
    let mut used: HashSet<usize> = sources.into_iter().flatten().collect();
    // The writer gives no line for a default, such as `GARLIC=0`, but the block may have one.
    for (at, line) in new.iter().enumerate().rev() {
        if !is_said[at]
            && let Some(entry) = deciding_entry(actual, line)
            && used.insert(entry)
        {
            changes.push(set(entry, line));
            (homes[at], is_said[at]) = (Some(entry), true);
        }
    }
    let stale = actual.iter().enumerate().filter(|(at, line)| {
        !used.contains(at) && !line.is_dropped() && uncovered.contains(line.slot())
    });
    changes.extend(stale.map(|(at, _)| LineChange::Remove(at)));
    changes.extend(insertions(new, &homes, &is_said, actual.len()));
    changes
}

/// The entry of this line's tag whose value counts, if the tag holds one value.
fn deciding_entry(actual: &[BlockLine<'_>], line: &BlockLine<'_>) -> Option<usize> {
    if line.accumulates() || line.is_get() || line.tag.is_some_and(Tag::is_bare) {
        return None;
    }
    let bears_on_it = |other: &BlockLine<'_>| {
        !other.is_dropped()
            && (other.is_get() || other.slot() == line.slot() || other.must_precede(line))
    };
    actual.iter().rposition(bears_on_it).filter(|&at| actual[at].key == line.key)
}

/// The changes that give a block the writer's own lines, in the writer's order.
pub(super) fn rewriting_changes<'a>(
    actual: &[BlockLine<'_>],
    new: &[BlockLine<'a>],
) -> Vec<LineChange<'a>> {
    let (mut changes, mut written) = (Vec::new(), 0);
    let insert = |below, lines: &[BlockLine<'a>]| -> Vec<_> {
        lines.iter().map(|line| LineChange::Insert(below, line.whole)).collect()
    };
    for (entry, pair) in pair_up(actual, new).into_iter().enumerate() {
        let Some(at) = pair else {
            changes.extend((!actual[entry].is_dropped()).then_some(LineChange::Remove(entry)));
            continue;
        };
        changes.extend(insert(entry, &new[written..at]));
        changes.extend((actual[entry].value != new[at].value).then(|| set(entry, &new[at])));
        written = at + 1;
    }
    changes.extend(insert(actual.len(), &new[written..]));
    changes
}

fn set<'a>(entry: usize, line: &BlockLine<'a>) -> LineChange<'a> {
    if line.key.is_empty() {
        LineChange::SetLine(entry, line.value)
    } else {
        LineChange::SetValue(entry, line.value)
    }
}

/// For each line of `old`, the line of `new` that it stays or becomes. The order is kept.
fn pair_up(old: &[BlockLine<'_>], new: &[BlockLine<'_>]) -> Vec<Option<usize>> {
    let old_content: Vec<_> = old.iter().map(BlockLine::content).collect();
    let new_content: Vec<_> = new.iter().map(BlockLine::content).collect();
    let old_keys: Vec<_> = old_content.iter().map(|(key, _)| key).collect();
    let new_keys: Vec<_> = new_content.iter().map(|(key, _)| key).collect();
    let mut pairs = vec![None; old.len()];
    for step in capture_diff_slices(Algorithm::Myers, &old_content, &new_content) {
        let (_, was, is) = step.as_tag_tuple();
        let by_key =
            capture_diff_slices(Algorithm::Myers, &old_keys[was.clone()], &new_keys[is.clone()]);
        for (tag, from, to) in by_key.iter().map(similar::DiffOp::as_tag_tuple) {
            for (from, to) in from.zip(to).filter(|_| tag == DiffTag::Equal) {
                pairs[was.start + from] = Some(is.start + to);
            }
        }
    }
    pairs
}

/// For each of the writer's lines, the entry that it stands for. It has none if it is a default,
/// or sums up lines of other tags.
fn sources(actual: &[BlockLine<'_>], written: &[BlockLine<'_>]) -> Vec<Option<usize>> {
    let entries = || actual.iter().enumerate().filter(|(_, line)| !line.is_dropped());
    let content = |line: &BlockLine<'_>| (line.key.clone(), key_of(line.value));
    let mut by_content: HashMap<_, VecDeque<usize>> = HashMap::default();
    for (at, line) in entries().filter(|(_, line)| line.accumulates()) {
        by_content.entry(content(line)).or_default().push_back(at);
    }
    let mut sources: Vec<_> =
        written.iter().map(|line| by_content.get_mut(&content(line))?.pop_front()).collect();

    // The rest are matched by their tags from the end, since it is the last line that counts.
    let used: HashSet<usize> = sources.iter().flatten().copied().collect();
    let mut by_key: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, line) in entries().filter(|(at, _)| !used.contains(at)) {
        by_key.entry(&line.key).or_default().push(at);
    }
    for (source, line) in sources.iter_mut().zip(written).rev().filter(|it| it.0.is_none()) {
        *source = by_key.get_mut(line.key.as_str()).and_then(Vec::pop);
    }
    sources
}

/// Places the lines that the block does not say yet. One of a series goes beside the others, a GET
/// below what it may overwrite, and any other as low as it can, so that nothing overwrites it.
fn insertions<'a>(
    new: &[BlockLine<'a>],
    homes: &[Option<usize>],
    is_said: &[bool],
    entry_count: usize,
) -> Vec<LineChange<'a>> {
    let mut inserted = Vec::new();
    // Each counts the entries down to a line: the one before this, and the lowest so far.
    let (mut previous, mut lowest) = (None, 0);
    for (at, line) in new.iter().enumerate() {
        if is_said[at] {
            previous = homes[at].map(|entry| (line, entry + 1));
        } else {
            let later =
                || new[at..].iter().zip(&homes[at..]).filter_map(|(it, home)| Some((it, (*home)?)));
            let beside_series = || {
                let continues = |&(above, below): &(&BlockLine<'_>, usize)| {
                    let acts_on_it = above.tag.is_some_and(|tag| tag.is_remembered)
                        && line.tag.is_some_and(|tag| !tag.is_remembered);
                    above.key == line.key
                        || acts_on_it
                        || above.accumulates() && later().next().is_some_and(|it| it.1 == below)
                };
                let next_of_series = || later().find(|(it, _)| it.key == line.key);
                previous.filter(continues).or_else(next_of_series).map(|(_, below)| below)
            };
            let as_low_as_it_can = || {
                let bounds = later().filter(|(later, _)| line.must_precede(later));
                bounds.map(|(_, entry)| entry).min().unwrap_or(entry_count)
            };
            let below = match line.is_get() {
                true => lowest,
                false => line
                    .accumulates()
                    .then(beside_series)
                    .flatten()
                    .unwrap_or_else(as_low_as_it_can),
            };
            inserted.push(LineChange::Insert(below, line.whole));
            previous = Some((line, below));
        }
        lowest = lowest.max(previous.map_or(0, |(_, below)| below));
    }
    inserted
}
