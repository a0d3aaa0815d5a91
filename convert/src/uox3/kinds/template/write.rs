//! A template as a block: its steps of inheritance as GETs, and its fields between them.

use std::collections::VecDeque;

use spellwright_schema::{Choice, Mixin, Stored, Template};

use super::era_order::{self, Position};
use super::stat_order;
use crate::uox3::server::{ERAS, GET, KindRef, Tag, TagName, era_tag, get_targets};
use crate::uox3::table::{BlockText, Context, IGNORED, Tagged, was_read_from_uox3, write_rows};

/// A name that no block has, for a choice that adds nothing.
const BLANK: &str = "blank";

pub(in crate::uox3::kinds) fn write<T: Template + Tagged>(
    record: &T,
    kind: KindRef,
    context: Context<'_>,
    text: &mut BlockText,
) {
    let mut gets = KeptGets::new(record, kind, context);
    let first = [
        record.base_id().cloned().map(Mixin::Template),
        Some(record.variants()).filter(|all| !all.is_empty()).map(|all| Mixin::OneOf(all.into())),
    ];
    for step in first.iter().flatten().chain(record.mixins()) {
        match step {
            Mixin::Template(id) => gets.write(&[Choice(Some(id.clone()))], text),
            Mixin::OneOf(choices) => gets.write(choices, text),
            Mixin::Fields(own) => gets.write_fields(own, text),
        }
    }
    gets.finish(text);
    gets.write_fields(record, text);
}

/// The GET lines that a record keeps, until each is put back.
struct KeptGets<'a, T> {
    record: &'a T,
    kind: KindRef,
    context: Context<'a>,
    /// Those that run in the shard's era.
    running: Vec<(TagName, &'a str)>,
    other_eras: Vec<(TagName, &'a str)>,
    /// The other eras' that must go back to a particular place, in order.
    placed: VecDeque<(Position<'a>, &'a str)>,
    steps_written: usize,
}

impl<'a, T: Template + Tagged> KeptGets<'a, T> {
    fn new(record: &'a T, kind: KindRef, context: Context<'a>) -> Self {
        let tags = ERAS.iter().map(|row| TagName(row.2)).chain([GET]);
        let kept = tags
            .flat_map(|tag| record.legacy().get(tag.0).iter().map(move |raw| (tag, raw.as_str())));
        let own_era = era_tag(context.conventions.era);
        let (running, mut other_eras): (Vec<_>, Vec<_>) = kept.partition(|(tag, _)| {
            [GET, own_era].contains(tag) && T::table().tags.named(tag.0).is_some()
        });
        let positions =
            record.legacy().get(era_order::KEY).iter().filter_map(|it| Position::parse(it));
        let with_value = |position: Position<'a>| {
            let at = other_eras.iter().position(|(tag, _)| tag.0 == position.get)?;
            Some((position, other_eras.remove(at).1))
        };
        let placed = positions.filter_map(with_value).collect();
        Self { record, kind, context, running, other_eras, placed, steps_written: 0 }
    }

    fn next_placed(&mut self) -> Option<(Position<'a>, &'a str)> {
        self.placed.pop_front_if(|(position, _)| position.steps_above <= self.steps_written)
    }

    /// Writes the fields between two steps, and the other eras' GETs that stood among them.
    fn write_fields(&mut self, fields: &T, text: &mut BlockText) {
        let (kind, context, is_foreign) =
            (self.kind, self.context, !was_read_from_uox3(self.record));
        let is_line = |key: &str| {
            ![era_order::KEY, stat_order::KEY].contains(&key)
                && !kind.shared_tag(key).map_or(is_foreign, Tag::is_get)
        };
        let write = |wants: &dyn Fn(&str) -> bool, text: &mut BlockText| {
            write_rows(fields, |key| wants(key) && is_line(key), wants, context, text);
        };
        let (start, mut written) = (text.0.len(), Vec::new());
        while let Some((Position { get, mut tags_above, .. }, raw)) = self.next_placed() {
            if !tags_above.is_empty() {
                tags_above.push(IGNORED);
                write(&|key| tags_above.contains(&key) && !written.contains(&key), text);
                written.append(&mut tags_above);
            }
            text.tag(get, raw);
        }
        write(&|key| !written.contains(&key), text);
        let below_equipment = fields.legacy().get(stat_order::KEY);
        if !below_equipment.is_empty() {
            let in_table_order = text.0.split_off(start);
            text.0.push_str(&stat_order::restore(below_equipment, &in_table_order));
        }
    }

    fn targets(&self, raw: &str) -> Vec<Choice<T>> {
        let find = |name| self.context.catalog.id_by_name(self.kind, name);
        let other = |name| Choice(find(name).filter(|id| *id != self.record.id()));
        get_targets(self.context.conventions, raw).map(other).collect()
    }

    /// Writes one step: as it was written if it still says the same, with the other eras' GETs.
    fn write(&mut self, choices: &[Choice<T>], text: &mut BlockText) {
        while let Some((position, raw)) = self.next_placed() {
            text.tag(position.get, raw);
        }
        self.steps_written += 1;
        let is_same =
            |raw: &str| self.targets(raw).iter().map(|it| &it.0).eq(choices.iter().map(|it| &it.0));
        if let Some(at) = self.running.iter().position(|(_, raw)| is_same(raw)) {
            let (tag, raw) = self.running.remove(at);
            text.tag(tag.0, raw);
            if tag != GET {
                self.other_eras.drain(..).for_each(|(tag, raw)| text.tag(tag.0, raw));
            }
            return;
        }
        let name = |choice: &Choice<T>| {
            let header = self.context.catalog.header(<T as Stored>::KIND, choice.0.as_ref()?);
            header.map(|(_, name)| name)
        };
        let names: Vec<_> = choices.iter().map(|choice| name(choice).unwrap_or(BLANK)).collect();
        text.tag(GET.0, &names.join(" "));
    }

    /// Writes the GETs that have no effect in the shard's era. One that had,
    /// but is no step any more, was edited away.
    fn finish(&mut self, text: &mut BlockText) {
        // Steps may have been edited away, and what stood below them still has to be written.
        self.steps_written = usize::MAX;
        let is_idle =
            |(_, raw): &&(TagName, &str)| self.targets(raw).iter().all(|it| it.0.is_none());
        let idle = self.running.iter().filter(is_idle).chain(&self.other_eras);
        idle.for_each(|(tag, raw)| text.tag(tag.0, raw));
    }
}
