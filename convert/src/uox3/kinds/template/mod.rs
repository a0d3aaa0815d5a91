//! What NPCs and items have in common: their blocks are runs of tags, with GETs between them.

mod era_order;
mod read;
pub(super) mod resistances;
mod stat_order;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use spellwright_schema::{Range, TagValue as CustomValue};

use super::prelude::*;
use crate::Era;
use crate::uox3::server::{ERAS, GET, Integer};
use crate::uox3::table::Field;
pub(super) use read::read;
pub(in crate::uox3) use stat_order::is_stat_and_equipment;
pub(super) use write::write;

/// `GET`, and the GET of each era but `except`, whose targets are blocks of `kind`.
pub(super) fn get_rows<T>(kind: KindRef, except: Option<Era>) -> impl Iterator<Item = Row<T>> {
    let get =
        move |name, meaning| Tag::new(name, shaped(Shape::Bases, I32).of(kind), meaning).adds();
    let of_era = move |&(era, _, name): &(Era, &str, &'static str)| {
        let since = if era == Era::Uo { Release::V7A } else { Release::V6 };
        Tag { era: Some(era), ..get(TagName(name), "A GET for one era only").since(since) }
    };
    let eras = ERAS.iter().filter(move |row| Some(row.0) != except).map(of_era);
    let plain = get(GET, "Runs another block here, or one of several").marks("base_id");
    std::iter::once(plain).chain(eras).map(|tag| (tag, None))
}

/// Adds a roll to the one so far.
pub(super) fn add_roll(sum: &mut Option<Range>, more: Range) {
    let Range { low, high } = sum.unwrap_or_default();
    *sum = Some(Range::new(low.saturating_add(more.low), high.saturating_add(more.high)));
}

/// A tag whose rolls add up.
pub(super) fn sum<T: 'static>(
    get: fn(&T) -> Option<Range>,
    get_mut: fn(&mut T) -> &mut Option<Range>,
) -> Field<T> {
    Field::read(move |record, value| value.range().map(|roll| add_roll(get_mut(record), roll)))
        .write(move |record, context| get(record)?.write(context))
}

/// `SCRIPT`, which adds a script or, in an old release, replaces the one before.
pub(super) fn scripts<T: 'static>(
    get: fn(&T) -> &BTreeSet<u16>,
    get_mut: fn(&mut T) -> &mut BTreeSet<u16>,
) -> Field<T> {
    Field::read(move |record, value| {
        if value.context.conventions.predates_seconds() {
            get_mut(record).clear();
        }
        get_mut(record).insert(Codec::read(value)?);
        Some(())
    })
    .write_each(move |record, _| get(record).iter().map(u16::to_string).collect())
}

/// Whether a template's scripts take the place of any that it inherits.
pub(super) fn replaces_scripts(
    record: &mut impl spellwright_schema::Template,
    context: Context<'_>,
) -> bool {
    let (base, variants, mixins) = record.bases_mut();
    (base.is_some() || variants.len() + mixins.len() > 0) && context.conventions.predates_seconds()
}

type CustomTags = BTreeMap<String, CustomValue>;

/// Which of the two tags for scripts' data a row is, and how it reads a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Custom {
    Text,
    Integer,
    /// As on an NPC, where a hex number is read as 0.
    DecimalInteger,
}

/// `CUSTOMINTTAG` or `CUSTOMSTRINGTAG`.
pub(super) fn custom_tag<T: 'static>(
    custom: Custom,
    get: fn(&T) -> &CustomTags,
    get_mut: fn(&mut T) -> &mut CustomTags,
) -> Field<T> {
    let read = move |record: &mut T, value: &mut TagValue<'_>| {
        let (key, text) = value.text.split_once(' ')?;
        let octal = value.context.conventions.reads_octal();
        let new = match custom {
            Custom::Text => CustomValue::Text(text.trim_ascii().into()),
            Custom::Integer => CustomValue::Whole(Integer::read(text, octal)?.value),
            Custom::DecimalInteger => {
                let number = Integer::read(text, false)?;
                CustomValue::Whole(if number.radix == 10 { number.value } else { 0 })
            }
        };
        get_mut(record).insert(key.into(), new);
        Some(())
    };
    Field::read(read).write_each(move |record, _| {
        let is_own = |value: &CustomValue| {
            matches!(value, CustomValue::Whole(_)) == (custom != Custom::Text)
        };
        let own = get(record).iter().filter(|(_, value)| is_own(value));
        own.map(|(key, value)| format!("{key} {value}")).collect()
    })
}
