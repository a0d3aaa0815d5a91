//! An NPC or item as a block: its steps of inheritance as GETs, and its fields between them.

use spellwright_schema::{Choice, Mixin, Template};

use super::Body;
use super::headers::was_read_from_uox3;
use crate::uox3::dfn::{ERAS, Tag, get_targets};
use crate::uox3::fields::{Context, IGNORED, Tagged};

/// A name that no block has, for a choice that adds nothing.
const BLANK: &str = "blank";

/// Writes a record's own fields, with all that it keeps but the `legacy` keys that `skip` names.
pub(super) fn fields<T: Tagged>(
    record: &T,
    skip: impl Fn(&str) -> bool,
    context: Context<'_>,
    body: &mut Body,
) {
    // First, so that they have as little to act on as they had.
    record.legacy().get(IGNORED).iter().for_each(|line| body.line(line));
    let lines = T::tags().flat_map(|tag| record.restore(tag, context));
    lines.for_each(|(tag, value)| body.tag(tag, &value));
    for (key, value) in record.legacy().iter() {
        if key != IGNORED && !skip(key) && T::tags().all(|tag| T::name(tag) != key) {
            body.tag(key, value);
        }
    }
}

pub(super) fn write<T: Template + Tagged<Tag = Tag>>(
    record: &T,
    context: Context<'_>,
    body: &mut Body,
) {
    let is_foreign = !was_read_from_uox3(record);
    let skip = |key: &str| match Tag::named(key) {
        Some(tag) => matches!(tag, Tag::Get | Tag::EraGet(_)),
        None => is_foreign,
    };
    let mut gets = Gets::new(record, context);
    let first = [
        record.base_id().cloned().map(Mixin::Template),
        Some(record.variants()).filter(|all| !all.is_empty()).map(|all| Mixin::OneOf(all.into())),
    ];
    for step in first.iter().flatten().chain(record.mixins()) {
        match step {
            Mixin::Template(id) => gets.write(&[Choice(Some(id.clone()))], body),
            Mixin::OneOf(choices) => gets.write(choices, body),
            Mixin::Fields(own) => fields(&**own, skip, context, body),
        }
    }
    gets.finish(body);
    fields(record, skip, context, body);
}

/// The GET lines that a record keeps, until each is put back.
struct Gets<'a, T> {
    record: &'a T,
    context: Context<'a>,
    /// Those that run in the shard's era.
    running: Vec<(Tag, &'a str)>,
    other_eras: Vec<(Tag, &'a str)>,
}

impl<'a, T: Template + Tagged<Tag = Tag>> Gets<'a, T> {
    fn new(record: &'a T, context: Context<'a>) -> Self {
        let tags = ERAS.iter().map(|row| Tag::EraGet(row.0)).chain([Tag::Get]);
        let kept = tags.flat_map(|tag| {
            record.legacy().get(tag.name()).iter().map(move |raw| (tag, raw.as_str()))
        });
        let own_era = Tag::EraGet(context.conventions.era);
        let (running, other_eras) = kept.partition(|(tag, _)| {
            [Tag::Get, own_era].contains(tag) && tag.applies_to(<T as Tagged>::KIND)
        });
        Self { record, context, running, other_eras }
    }

    fn targets(&self, raw: &str) -> Vec<Choice<T>> {
        let find = |name| self.context.catalog.id(<T as Tagged>::KIND, name);
        let other = |name| Choice(find(name).filter(|id| *id != self.record.id()));
        get_targets(self.context.conventions, raw).map(other).collect()
    }

    /// Writes one step: as it was written if it still says the same, with the other eras' GETs.
    fn write(&mut self, choices: &[Choice<T>], body: &mut Body) {
        let is_same =
            |raw: &str| self.targets(raw).iter().map(|it| &it.0).eq(choices.iter().map(|it| &it.0));
        if let Some(at) = self.running.iter().position(|(_, raw)| is_same(raw)) {
            let (tag, raw) = self.running.remove(at);
            body.tag(tag.name(), raw);
            if tag != Tag::Get {
                self.other_eras.drain(..).for_each(|(tag, raw)| body.tag(tag.name(), raw));
            }
            return;
        }
        let name = |choice: &Choice<T>| {
            let header = self
                .context
                .catalog
                .header(<T as spellwright_schema::Stored>::KIND, choice.0.as_ref()?);
            header.map(|(_, name)| name)
        };
        let names: Vec<_> = choices.iter().map(|choice| name(choice).unwrap_or(BLANK)).collect();
        body.tag(Tag::Get.name(), &names.join(" "));
    }

    /// Writes the GETs that have no effect in the shard's era. One that had,
    /// but is no step any more, was edited away.
    fn finish(self, body: &mut Body) {
        let is_idle = |(_, raw): &&(Tag, &str)| self.targets(raw).iter().all(|it| it.0.is_none());
        let idle = self.running.iter().filter(is_idle).chain(&self.other_eras);
        idle.for_each(|(tag, raw)| body.tag(tag.name(), raw));
    }
}
