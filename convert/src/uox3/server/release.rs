//! Releases and eras, and the conventions that a shard's files are read by.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Category, DfnFile, DfnLine, Integer, Shape, TagName};
use crate::{DelayUnit, Era, ReadOptions};

/// The tag that runs another block in every era.
pub(crate) const GET: TagName = TagName("GET");

/// Each era with its name in `uox.ini` and its GET tag.
pub(crate) const ERAS: [(Era, &str, &str); 11] = [
    (Era::Uo, "uo", "GETUO"),
    (Era::T2a, "t2a", "GETT2A"),
    (Era::Uor, "uor", "GETUOR"),
    (Era::Td, "td", "GETTD"),
    (Era::Lbr, "lbr", "GETLBR"),
    (Era::Aos, "aos", "GETAOS"),
    (Era::Se, "se", "GETSE"),
    (Era::Ml, "ml", "GETML"),
    (Era::Sa, "sa", "GETSA"),
    (Era::Hs, "hs", "GETHS"),
    (Era::Tol, "tol", "GETTOL"),
];

pub(crate) fn era_name(era: Era) -> &'static str {
    ERAS.iter().find(|row| row.0 == era).map_or("", |row| row.1)
}

/// The GET that runs only in this era.
pub(crate) fn era_tag(era: Era) -> TagName {
    TagName(ERAS.iter().find(|row| row.0 == era).map_or("", |row| row.2))
}

/// A release of UOX3, such as `0.99.4w`, or `current`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Release([u16; 3], Option<char>);

impl Release {
    pub(crate) const V4: Self = Self::of(4, None);
    pub(crate) const V4W: Self = Self::of(4, Some('w'));
    pub(crate) const V5: Self = Self::of(5, None);
    pub(crate) const V6: Self = Self::of(6, None);
    pub(crate) const V7: Self = Self::of(7, None);
    pub(crate) const V7A: Self = Self::of(7, Some('a'));

    const OLDEST: Self = Self::of(3, None);
    const ENGLISH_DICTIONARY: Self = Self::V4;
    const RANDOM_GET: Self = Self::of(4, Some('d'));
    const OCTAL: Self = Self::of(4, Some('j'));
    const SECONDS: Self = Self::V4W;
    const RANDOM_ID: Self = Self::V5;
    const CURRENT: Self = Self::V7A;

    /// Release `0.99.<patch><letter>`.
    pub(crate) const fn of(patch: u16, letter: Option<char>) -> Self {
        Self([0, 99, patch], letter)
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        if matches!(lower.as_str(), "current" | "master" | "latest") {
            return Ok(Self::CURRENT);
        }
        let version = lower.strip_prefix('v').unwrap_or(&lower);
        let version = version.split_once("-rc").map_or(version, |(version, _)| version);
        let letter = version.chars().last().filter(char::is_ascii_lowercase);
        let numbers = letter.and_then(|letter| version.strip_suffix(letter)).unwrap_or(version);
        let numbers: Option<Vec<u16>> = numbers.split('.').map(|part| part.parse().ok()).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(|numbers| Self(numbers, letter)).ok_or_else(|| {
            format!("`{text}` is not a UOX3 release; write one such as 0.99.3, 0.99.4w or current")
        })
    }
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([major, minor, patch], letter) = self;
        write!(f, "{major}.{minor}.{patch}{}", letter.map(String::from).unwrap_or_default())
    }
}

/// How this shard's server reads its files.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Conventions {
    pub(crate) release: Release,
    pub(crate) era: Era,
    pub(crate) delay_unit: DelayUnit,
    /// Whether the unit is a guess that the user should confirm.
    pub(crate) delay_is_guessed: bool,
}

impl Conventions {
    /// What `options` say, and for the rest what the files suggest. They carry no version, so a
    /// shard counts as current unless something in it is old and nothing is new.
    pub(super) fn infer(
        files: &[DfnFile<'_>],
        has_old_dictionary: Option<bool>,
        ini_era: Option<Era>,
        options: &ReadOptions,
    ) -> Self {
        let blocks = || files.iter().flat_map(|file| &file.blocks);
        let spells = blocks().filter(|block| block.category == Category::Spells);
        let seen_unit = delay_unit(spells.flat_map(|block| &block.entries));
        let release = options.uox3_version.clone().unwrap_or_else(|| {
            let looks_old = match seen_unit {
                Some(unit) => unit == DelayUnit::Tenths,
                None => has_old_dictionary == Some(true),
            };
            if !looks_old {
                return Release::CURRENT;
            }
            let by_dictionary =
                (has_old_dictionary == Some(false)).then_some(Release::ENGLISH_DICTIONARY);
            let by_tags = blocks().flat_map(|block| &block.entries).filter_map(first_release);
            by_tags.chain(by_dictionary).max().unwrap_or(Release::OLDEST)
        });
        let usual = if release < Release::SECONDS { DelayUnit::Tenths } else { DelayUnit::Seconds };
        let given = options.delay_unit.or(options.uox3_version.as_ref().map(|_| usual));
        Self {
            release,
            era: options.era.or(ini_era).unwrap_or(Era::Lbr),
            delay_unit: given.or(seen_unit).unwrap_or(usual),
            delay_is_guessed: given.is_none() && seen_unit != Some(usual),
        }
    }

    /// What `options` say, with no files to go by.
    pub(crate) fn of_options(options: &ReadOptions) -> Self {
        Self::infer(&[], None, None, options)
    }

    /// Whether a leading 0 makes a number octal.
    pub(crate) fn reads_octal(&self) -> bool {
        self.release >= Release::OCTAL
    }

    /// Whether `GET=a b` picks one of two.
    pub(crate) fn has_random_get(&self) -> bool {
        self.release >= Release::RANDOM_GET
    }

    /// Whether `ID=a b` picks one of two.
    pub(crate) fn has_random_id(&self) -> bool {
        self.release >= Release::RANDOM_ID
    }

    /// Whether a stat's range is read with its ends in either order.
    pub(crate) fn swaps_ranges(&self) -> bool {
        self.release < Release::ENGLISH_DICTIONARY
    }

    /// Whether SCRIPT replaces an earlier one, and delays are rounded.
    pub(crate) fn predates_seconds(&self) -> bool {
        self.release < Release::SECONDS
    }

    pub(crate) fn is_current(&self) -> bool {
        self.release >= Release::CURRENT
    }
}

/// The unit that the spells' delays suggest. A delay that came with seconds settles it.
fn delay_unit<'a>(entries: impl Iterator<Item = &'a DfnLine<'a>>) -> Option<DelayUnit> {
    const SHORTEST_IN_TENTHS: i64 = 5;
    let mut unit = None;
    for entry in entries {
        let Some(delay) = entry.tag().filter(|tag| tag.value.shape == Shape::Fraction) else {
            continue;
        };
        if delay.since >= Some(Release::SECONDS) || entry.value().contains('.') {
            return Some(DelayUnit::Seconds);
        }
        if Integer::read(entry.value(), false).is_some_and(|it| it.value >= SHORTEST_IN_TENTHS) {
            unit = Some(DelayUnit::Tenths);
        }
    }
    unit
}

/// The first release that could read a line, unless all can.
fn first_release(entry: &DfnLine<'_>) -> Option<Release> {
    let tag = entry.tag().filter(|_| !entry.lacks_value())?;
    let by_value = match tag.value.shape {
        Shape::Bases if entry.value().contains(' ') => Some(Release::RANDOM_GET),
        Shape::Graphics if entry.value().contains(' ') => Some(Release::RANDOM_ID),
        _ => None,
    };
    by_value.max(tag.since.clone())
}

#[cfg(test)]
mod tests {
    use super::Release;

    #[test]
    fn releases_are_ordered_by_number_and_then_letter() {
        let names = ["0.98.4", "v0.99.3", "0.99.4", "0.99.4j", "0.99.4W", "0.99.6-RC5", "current"];
        let releases: Vec<Release> = names.iter().map(|name| name.parse().unwrap()).collect();
        assert!(releases.is_sorted_by(|a, b| a < b));
        assert!("0.99".parse::<Release>().is_err());
    }
}
