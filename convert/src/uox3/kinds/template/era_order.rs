//! Where the GETs of other eras stood among a block's lines. They do nothing in the shard's own
//! era, so no step of inheritance marks their place; but in their era, they overwrite the tags above.

use foldhash::HashMap;

use crate::uox3::server::{DfnLine, TagName, get_targets};
use crate::uox3::table::{BlockReader, Tagged};

/// The `legacy` key. Each value is `GETAOS 1 NAME ID`: the GET, how many steps of inheritance come
/// before it, and the tags between it and the GET above it.
pub(super) const KEY: &str = "era_order";

/// One value of [`KEY`].
pub(super) struct Position<'a> {
    pub(super) get: &'a str,
    pub(super) steps_above: usize,
    pub(super) tags_above: Vec<&'a str>,
}

impl<'a> Position<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split(' ');
        let (get, steps_above) = (words.next()?, words.next()?.parse().ok()?);
        Some(Self { get, steps_above, tags_above: words.collect() })
    }
}

/// Notes the positions of a block's GETs for other eras.
pub(super) struct Recorder {
    /// The last line of each tag. Only that line's place matters.
    last_lines: HashMap<TagName, usize>,
    steps: usize,
    /// The lines before this one are accounted for.
    done: usize,
    /// The tags since the last step that a position lists already.
    listed: Vec<TagName>,
    groups: Vec<Group>,
}

/// GETs with nothing between them. Only one era runs, so their order does not matter.
struct Group {
    steps_above: usize,
    tags_above: Vec<&'static str>,
    gets: Vec<&'static str>,
}

impl Recorder {
    /// `None` if the GETs mean the same where an export puts them anyway: after the GET of the
    /// shard's era, or else after the last GET.
    pub(super) fn if_needed(reader: &BlockReader<'_>) -> Option<Self> {
        let (entries, context) = (&reader.block.entries, reader.context);
        let era_of = |entry: &DfnLine<'_>| entry.tag().filter(|_| !entry.lacks_value())?.era;
        let is_other_era =
            |entry: &DfnLine<'_>| era_of(entry).is_some_and(|it| it != context.conventions.era);
        let first = entries.iter().position(is_other_era)?;
        let last = entries.iter().rposition(is_other_era)?;
        let is_step = |entry: &DfnLine<'_>| {
            let exists = |name| context.catalog.id_by_name::<()>(reader.block.kind, name).is_some();
            entry.tag().is_some_and(|tag| tag.is_get())
                && !is_other_era(entry)
                && get_targets(context.conventions, entry.value()).any(exists)
        };
        let own_era = entries.iter().position(|entry| era_of(entry).is_some() && is_step(entry));
        let usual = own_era.or_else(|| entries.iter().rposition(is_step)).map_or(0, |at| at + 1);
        let has_effect = |entry: &DfnLine<'_>| {
            entry.tag().is_some_and(|tag| tag.era.is_none()) && !entry.lacks_value()
        };
        entries[first.min(usual)..last.max(usual)].iter().any(has_effect).then(|| {
            let effective = entries.iter().enumerate().filter(|(_, entry)| has_effect(entry));
            let last_lines =
                effective.filter_map(|(at, entry)| Some((entry.name()?, at))).collect();
            Self { last_lines, steps: 0, done: 0, listed: Vec::new(), groups: Vec::new() }
        })
    }

    /// Notes that the line at `position` is a step of inheritance.
    pub(super) fn step(&mut self, position: usize) {
        (self.steps, self.done) = (self.steps + 1, position);
        self.listed.clear();
    }

    /// Notes the GET at `position`. `fields` are those set since the last step.
    pub(super) fn record<T: Tagged>(
        &mut self,
        get: TagName,
        position: usize,
        fields: &T,
        reader: &BlockReader<'_>,
    ) {
        // A field may be written under another tag than it was read from, as `SKILL` is.
        let rows = T::table().written();
        let filled =
            rows.filter(|(tag, field)| !field.lines(fields, tag.name, reader.context).is_empty());
        let lines = &reader.block.entries[std::mem::replace(&mut self.done, position)..position];
        let read = lines.iter().filter_map(|entry| entry.tag());
        let kept = read.filter(|tag| !fields.legacy().get(tag.name.0).is_empty());
        let mut tags_above = Vec::new();
        for name in filled.map(|(tag, _)| tag.name).chain(kept.map(|tag| tag.name)) {
            let is_set_below = self.last_lines.get(&name).is_some_and(|&last| last > position);
            if !is_set_below && !self.listed.contains(&name) {
                self.listed.push(name);
                tags_above.push(name.0);
            }
        }
        match self.groups.last_mut() {
            Some(last) if last.steps_above == self.steps && tags_above.is_empty() => {
                last.gets.push(get.0);
            }
            _ => self.groups.push(Group { steps_above: self.steps, tags_above, gets: vec![get.0] }),
        }
    }

    /// The values of [`KEY`]. They are sorted, so that blocks that mean the same give the same.
    pub(super) fn into_values(self) -> impl Iterator<Item = String> {
        self.groups.into_iter().flat_map(|Group { steps_above, mut tags_above, mut gets }| {
            gets.sort_unstable();
            tags_above.sort_unstable();
            gets.into_iter().map(move |get| {
                let tags: String = tags_above.drain(..).flat_map(|tag| [" ", tag]).collect();
                format!("{get} {steps_above}{tags}")
            })
        })
    }
}
