//! Releases and eras, and the conventions that a shard's files are read by.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BlockKind, Definitions, Entry, Integer, SpellTag, Tag};
use crate::{DelayUnit, Era, ReadOptions};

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

/// A release of UOX3, such as `0.99.4w`, or `current`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Release([u16; 3], Option<char>);

impl Release {
    const OLDEST: Self = Self::of(3, None);
    const ENGLISH_DICTIONARY: Self = Self::of(4, None);
    const RANDOM_GET: Self = Self::of(4, Some('d'));
    const OCTAL: Self = Self::of(4, Some('j'));
    const SECONDS: Self = Self::of(4, Some('w'));
    const RANDOM_ID: Self = Self::of(5, None);
    const CURRENT: Self = Self::of(7, Some('a'));

    const fn of(patch: u16, letter: Option<char>) -> Self {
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
#[derive(Clone, Debug)]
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
        files: &[Definitions<'_>],
        has_old_dictionary: Option<bool>,
        ini_era: Option<Era>,
        options: &ReadOptions,
    ) -> Self {
        let of_kind = |kinds: &'static [BlockKind]| {
            let blocks = files.iter().flat_map(|file| &file.blocks);
            blocks.filter(|block| kinds.contains(&block.kind)).flat_map(|block| &block.entries)
        };
        let seen_unit = delay_unit(of_kind(&[BlockKind::Spell]));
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
            let by_tags = of_kind(&[BlockKind::Npc, BlockKind::Item]).filter_map(first_release);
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

    /// Whether SCRIPT replaces an earlier one, REMOVETRAPS is a skill, and delays are rounded.
    pub(crate) fn predates_seconds(&self) -> bool {
        self.release < Release::SECONDS
    }

    pub(crate) fn is_current(&self) -> bool {
        self.release >= Release::CURRENT
    }
}

fn delay_unit<'a>(entries: impl Iterator<Item = &'a Entry<'a>>) -> Option<DelayUnit> {
    const SHORTEST_IN_TENTHS: i64 = 5;
    let mut unit = None;
    for entry in entries {
        let whole = Integer::read(entry.value, false).map(|number| number.value);
        match SpellTag::named(entry.key) {
            Some(SpellTag::DamageDelay | SpellTag::RecoveryDelay) => {
                return Some(DelayUnit::Seconds);
            }
            Some(SpellTag::Delay) if entry.value.contains('.') => return Some(DelayUnit::Seconds),
            Some(SpellTag::Delay) if whole >= Some(SHORTEST_IN_TENTHS) => {
                unit = Some(DelayUnit::Tenths);
            }
            _ => {}
        }
    }
    unit
}

/// The first release that could read an entry, where that tells the old ones apart.
fn first_release(entry: &Entry<'_>) -> Option<Release> {
    let has_several = entry.value.contains(' ');
    Some(match entry.tag.filter(|_| !entry.value.is_empty())? {
        Tag::MaxItems => Release::ENGLISH_DICTIONARY,
        Tag::Get if has_several => Release::RANDOM_GET,
        Tag::ControlSlots | Tag::ResistFire | Tag::ResistCold | Tag::MaxRange => Release::SECONDS,
        Tag::Id if has_several => Release::RANDOM_ID,
        Tag::MaxUses | Tag::UsesLeft => Release::RANDOM_ID,
        Tag::EraGet(_) | Tag::SectionId | Tag::Origin | Tag::DefBonus => Release::CURRENT,
        _ => return None,
    })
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
