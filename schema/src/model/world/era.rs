//! The eras of Ultima Online.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An era of Ultima Online, as `CORESHARDERA` in `uox.ini` names it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Era {
    /// The launch.
    Uo,
    /// The Second Age.
    T2a,
    /// Renaissance.
    Uor,
    /// Third Dawn.
    Td,
    /// Lord Blackthorn's Revenge, UOX3's default.
    Lbr,
    /// Age of Shadows.
    Aos,
    /// Samurai Empire.
    Se,
    /// Mondain's Legacy.
    Ml,
    /// Stygian Abyss.
    Sa,
    /// High Seas.
    Hs,
    /// Time of Legends.
    Tol,
}
