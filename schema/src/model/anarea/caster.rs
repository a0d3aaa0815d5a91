//! What an Anarea caster is made of.

use serde::{Deserialize, Serialize};

/// A characteristic that is written on a caster's sheet. At is worked out from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Characteristic {
    /// Strength.
    St,
    /// Physical dexterity.
    DxPh,
    /// Constitution.
    Co,
    /// Mental dexterity.
    DxM,
    /// Willpower.
    Wp,
    /// Intelligence.
    In,
    /// Memory.
    Mr,
}

impl Characteristic {
    /// Every characteristic.
    pub const ALL: &[Self] =
        &[Self::St, Self::DxPh, Self::Co, Self::DxM, Self::Wp, Self::In, Self::Mr];

    /// Its name in a formula and on a caster's sheet.
    pub const fn name(self) -> &'static str {
        match self {
            Self::St => "st",
            Self::DxPh => "dxph",
            Self::Co => "co",
            Self::DxM => "dxm",
            Self::Wp => "wp",
            Self::In => "in",
            Self::Mr => "mr",
        }
    }

    /// The characteristic of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|characteristic| characteristic.name() == name)
    }

    /// Whether break points lower it.
    #[doc(hidden)]
    pub const fn tires(self) -> bool {
        !matches!(self, Self::In | Self::Mr)
    }
}

/// A discipline of magic. Levels in any of them count towards MUL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discipline {
    /// Binding demons.
    Binding,
    /// Changing.
    Changing,
    /// Appealing to gods.
    Clerical,
    /// Druidism.
    Druidic,
    /// Calling on elementals.
    Elementalist,
    /// Any other use of magic. Alchemy and dreaming are not such.
    OtherMagic,
}

impl Discipline {
    /// Every discipline.
    pub const ALL: &[Self] = &[
        Self::Binding,
        Self::Changing,
        Self::Clerical,
        Self::Druidic,
        Self::Elementalist,
        Self::OtherMagic,
    ];

    /// Its name as a spell's school and on a caster's sheet.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Binding => "binding",
            Self::Changing => "changing",
            Self::Clerical => "clerical",
            Self::Druidic => "druidic",
            Self::Elementalist => "elementalist",
            Self::OtherMagic => "other_magic",
        }
    }

    /// The discipline of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|discipline| discipline.name() == name)
    }

    /// Whether it has pure counterspells and can cast across planes.
    #[doc(hidden)]
    pub const fn is_thrown(self) -> bool {
        matches!(self, Self::Clerical | Self::Druidic | Self::Elementalist)
    }
}
