//! Which power of magic a guild may teach.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How powerful a spell is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    /// Harmless: light, darkness, scraps of information.
    VeryMinor,
    /// Slight healing, damage, detection or defence.
    Minor,
    /// Ordinary healing, damage, detection or defence.
    #[serde(alias = "intermediate")]
    Intermediary,
    /// Strong attacks and healing, far sight, conjuring.
    Advanced,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::VeryMinor => "very minor",
            Self::Minor => "minor",
            Self::Intermediary => "intermediary",
            Self::Advanced => "advanced",
        })
    }
}

/// How much of a guild's business is magic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuildKind {
    /// A guild without magic, or no guild.
    #[serde(alias = "none")]
    NonMagical,
    /// A guild that studies magic on the side.
    #[serde(alias = "layman")]
    Side,
    /// An occupational guild of magic.
    Occupational,
}

impl GuildKind {
    /// The highest of the ten levels that a member can reach.
    pub const TOP_LEVEL: i32 = 10;

    /// The highest tier open to a member of this level. The man page puts an occupational
    /// member's level 3 in two bands; it is given the higher.
    #[doc(hidden)]
    pub fn highest_tier(self, level: i32) -> Option<Tier> {
        match (self, level) {
            (Self::NonMagical, ..=3) => None,
            (Self::NonMagical, 4..=6) | (Self::Side, ..=3) => Some(Tier::VeryMinor),
            (Self::NonMagical, 7..) | (Self::Side, 4..=6) | (Self::Occupational, ..=2) => {
                Some(Tier::Minor)
            }
            (Self::Side, 7..) | (Self::Occupational, 3..=6) => Some(Tier::Intermediary),
            (Self::Occupational, 7..) => Some(Tier::Advanced),
        }
    }
}

impl fmt::Display for GuildKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NonMagical => "a guild without magic",
            Self::Side => "a guild with magic on the side",
            Self::Occupational => "an occupational guild of magic",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{GuildKind::*, Tier::*};

    #[test]
    fn the_bands_are_the_man_pages() {
        let row = |kind: super::GuildKind| [1, 3, 4, 6, 7, 10].map(|at| kind.highest_tier(at));
        let (very, minor, middle) = (Some(VeryMinor), Some(Minor), Some(Intermediary));
        assert_eq!(row(NonMagical), [None, None, very, very, minor, minor]);
        assert_eq!(row(Side), [very, very, minor, minor, middle, middle]);
        assert_eq!(
            row(Occupational),
            [minor, middle, middle, middle, Some(Advanced), Some(Advanced)]
        );
    }
}
