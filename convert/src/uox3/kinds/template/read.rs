//! A block as a template: each GET that runs is a step of inheritance, and so are the tags
//! between two GETs.

use spellwright_schema::{Choice, Id, Mixin, Template};

use super::era_order::{self, Recorder};
use super::stat_order;
use crate::uox3::kinds::npc::LOOT;
use crate::uox3::server::{DfnLine, GET, Tag, TagName, get_targets};
use crate::uox3::table::{BlockReader, Fate, IGNORED, Run, Tagged};

/// A template while its block runs.
#[derive(Default)]
struct Builder<'a, T> {
    steps: Vec<Mixin<T>>,
    /// What the tags since the last GET have set, if there were any.
    fields: T,
    has_fields: bool,
    run: Run<'a>,
    /// The position of the last GET among the block's entries.
    run_start: usize,
    /// The GET and list lines that are kept, which belong to the record and not to one step.
    kept: Vec<(TagName, String)>,
    era_order: Option<Recorder>,
}

/// Reads an NPC or an item. `draw` is the tag that makes it a draw from a list, which is returned.
pub(in crate::uox3::kinds) fn read<T: Template + Tagged, L>(
    record: &mut T,
    reader: &mut BlockReader<'_>,
    draw: TagName,
) -> Option<Id<L>> {
    let (mut builder, mut drawn_from) = (Builder::<T>::default(), None);
    builder.era_order = Recorder::if_needed(reader);
    let entries = &reader.block.entries;
    for (position, entry) in entries.iter().enumerate() {
        let fate = match entry.recognised() {
            _ if reader.is_dropped(entry) => Fate::Dropped,
            Some(get) if get.is_get() => builder.read_get(reader, position, get),
            Some(tag) if entry.is(draw) => {
                let list = tag.value.target_kind();
                drawn_from =
                    list.and_then(|it| reader.context.catalog.id_by_name(it, entry.value()));
                builder.kept.extend(drawn_from.is_none().then(|| (draw, entry.value().into())));
                if drawn_from.is_some() { Fate::Mapped } else { Fate::Kept }
            }
            _ => {
                builder.has_fields = true;
                reader.read_line(&mut builder.fields, position, &mut builder.run)
            }
        };
        reader.count(entry, fate);
    }
    keep_order(&mut builder.fields, &entries[builder.run_start..]);
    *record = builder.finish();
    drawn_from
}

impl<T: Template + Tagged> Builder<'_, T> {
    /// Adds the step that a GET runs. Its text is kept if the step does not say it all.
    fn read_get(&mut self, reader: &BlockReader<'_>, position: usize, get: &Tag) -> Fate {
        let (block, context) = (reader.block, reader.context);
        let entry = &block.entries[position];
        let runs =
            entry.tag().is_some() && get.era.is_none_or(|era| era == context.conventions.era);
        let find = |name: &str| {
            let is_other = runs && !name.eq_ignore_ascii_case(block.header);
            Choice(is_other.then(|| context.catalog.id_by_name(block.kind, name)).flatten())
        };
        let mut choices: Vec<Choice<T>> =
            get_targets(context.conventions, entry.value()).map(find).collect();
        if get.name != GET || choices.iter().any(|choice| choice.0.is_none()) {
            self.kept.push((get.name, entry.value().into()));
        }
        if let Some(recorder) = self.era_order.as_mut().filter(|_| !runs) {
            recorder.record(get.name, position, &self.fields, reader);
        }
        let step = match choices.as_mut_slice() {
            [only] => only.0.take().map(Mixin::Template),
            all if all.iter().all(|choice| choice.0.is_none()) => None,
            _ => Some(Mixin::OneOf(choices)),
        };
        let Some(step) = step else { return Fate::Kept };
        keep_order(&mut self.fields, &block.entries[self.run_start..position]);
        if std::mem::take(&mut self.has_fields) {
            self.steps.push(Mixin::Fields(Box::new(std::mem::take(&mut self.fields))));
        }
        self.steps.push(step);
        self.era_order.iter_mut().for_each(|recorder| recorder.step(position));
        (self.run, self.run_start) = (Run::default(), position);
        Fate::Mapped
    }

    fn finish(self) -> T {
        let mut record = self.fields;
        self.kept.into_iter().for_each(|(tag, value)| record.legacy_mut().push(tag.0, value));
        for position in self.era_order.into_iter().flat_map(Recorder::into_values) {
            record.legacy_mut().push(era_order::KEY, position);
        }
        let (base, variants, mixins) = record.bases_mut();
        for step in self.steps {
            match step {
                Mixin::Template(id) if base.is_none() && variants.len() + mixins.len() == 0 => {
                    *base = Some(id);
                }
                Mixin::OneOf(choices) if variants.len() + mixins.len() == 0 => {
                    *variants = choices.into()
                }
                step => mixins.push(step),
            }
        }
        record
    }
}

/// Keeps what the fields do not say of the order of the lines between two GETs.
fn keep_order<T: Tagged>(fields: &mut T, run: &[DfnLine<'_>]) {
    keep_loot_in_order(fields, run);
    stat_order::record(fields, run);
}

/// Where one `LOOT` names no list, all are kept, so that an export puts it back in its place.
fn keep_loot_in_order<T: Tagged>(fields: &mut T, run: &[DfnLine<'_>]) {
    let legacy = fields.legacy_mut();
    if legacy.is_empty() || legacy.get(LOOT.0).is_empty() || !legacy.get(IGNORED).is_empty() {
        return;
    }
    legacy.remove(LOOT.0);
    let loot = run.iter().filter(|entry| entry.is(LOOT) && !entry.value().is_empty());
    loot.for_each(|entry| legacy.push(LOOT.0, entry.value()));
}
