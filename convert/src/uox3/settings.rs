//! The conventions that a shard was read by, and its starting gold, kept in its pack so that an
//! export follows them.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use spellwright_schema::{Pack, Section};

use super::server::{Integer, Library, era_name, setting};
use crate::{DelayUnit, Era, ReadOptions};

pub(crate) const ID: &str = "uox3_settings";

/// `STARTGOLD` in the stock `uox.ini`.
pub(crate) const STOCK_STARTING_GOLD: u32 = 1000;

/// The record of what differs from a current server in its default era, if anything does.
pub(super) fn record(library: &Library<'_>) -> Option<Section> {
    let conventions = &library.conventions;
    let gold = library.sources.ini.as_ref().and_then(|ini| setting(&ini.text, "STARTGOLD"));
    let gold = gold.and_then(|text| u32::try_from(Integer::read(text, true)?.value).ok());
    let unit = if conventions.delay_unit == DelayUnit::Tenths { "tenths" } else { "seconds" };
    let is_usual = conventions.is_current() && conventions.delay_unit == DelayUnit::Seconds;
    let lines = [
        (conventions.era != Era::Lbr).then(|| format!("era={}", era_name(conventions.era))),
        (!conventions.is_current()).then(|| format!("release={}", conventions.release)),
        (!is_usual).then(|| format!("delay_unit={unit}")),
        gold.filter(|gold| *gold != STOCK_STARTING_GOLD)
            .map(|gold| format!("starting_gold={gold}")),
    ];
    let mut section = Section::default();
    (section.id, section.origin.group) = (ID.into(), "settings".into());
    section.lines = lines.into_iter().flatten().collect();
    (!section.lines.is_empty()).then_some(section)
}

fn stored<'a>(pack: &'a Pack, key: &str) -> Option<&'a str> {
    let mut lines = pack.sections.iter().filter(|it| it.id == ID).flat_map(|it| &it.lines);
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('='))
}

/// The gold that a new character of the pack's shard gets.
pub(crate) fn starting_gold(pack: &Pack) -> u32 {
    stored(pack, "starting_gold").and_then(|gold| gold.parse().ok()).unwrap_or(STOCK_STARTING_GOLD)
}

/// The options that read an export of `pack` as its shard was read.
pub(crate) fn options(pack: &Pack) -> ReadOptions {
    fn setting<'a, T: Deserialize<'a>>(pack: &'a Pack, key: &str, usual: &'a str) -> Option<T> {
        T::deserialize(StrDeserializer::<Error>::new(stored(pack, key).unwrap_or(usual))).ok()
    }
    ReadOptions {
        era: setting(pack, "era", "lbr"),
        uox3_version: setting(pack, "release", "current"),
        delay_unit: setting(pack, "delay_unit", "seconds"),
        ..ReadOptions::default()
    }
}
