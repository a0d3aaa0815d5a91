//! The conventions that a shard was read by, kept in its pack so that an export follows them.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use spellwright_schema::{Pack, Section};

use super::server::{Conventions, era_name};
use crate::{DelayUnit, Era, ReadOptions};

pub(crate) const ID: &str = "uox3_settings";

/// The record of what differs from a current server in its default era, if anything does.
pub(super) fn record(conventions: &Conventions) -> Option<Section> {
    let unit = if conventions.delay_unit == DelayUnit::Tenths { "tenths" } else { "seconds" };
    let is_usual = conventions.is_current() && conventions.delay_unit == DelayUnit::Seconds;
    let lines = [
        (conventions.era != Era::Lbr).then(|| format!("era={}", era_name(conventions.era))),
        (!conventions.is_current()).then(|| format!("release={}", conventions.release)),
        (!is_usual).then(|| format!("delay_unit={unit}")),
    ];
    let mut section = Section::default();
    (section.id, section.origin.group) = (ID.into(), "settings".into());
    section.lines = lines.into_iter().flatten().collect();
    (!section.lines.is_empty()).then_some(section)
}

/// The options that read an export of `pack` as its shard was read.
pub(crate) fn options(pack: &Pack) -> ReadOptions {
    fn setting<'a, T: Deserialize<'a>>(pack: &'a Pack, key: &str, usual: &'a str) -> Option<T> {
        let lines = pack.sections.iter().filter(|it| it.id == ID).flat_map(|it| &it.lines);
        let mut values = lines.filter_map(|line| line.strip_prefix(key)?.strip_prefix('='));
        T::deserialize(StrDeserializer::<Error>::new(values.next().unwrap_or(usual))).ok()
    }
    ReadOptions {
        era: setting(pack, "era", "lbr"),
        uox3_version: setting(pack, "release", "current"),
        delay_unit: setting(pack, "delay_unit", "seconds"),
        ..ReadOptions::default()
    }
}
