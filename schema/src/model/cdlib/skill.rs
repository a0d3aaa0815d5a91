//! The mudlib's names for skills and stats.

/// What kind of thing a name in a spell's `skills` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MudSkill {
    /// One of the ten stats, such as `SS_WIS`.
    Stat,
    /// An `SS_ELEMENT_` skill.
    Element,
    /// An `SS_FORM_` skill.
    Form,
    /// Any other skill, a guild's own included.
    Other,
}

impl MudSkill {
    /// The stats, without their `SS_`.
    pub const STATS: [&str; 10] =
        ["STR", "DEX", "CON", "INT", "WIS", "DIS", "RACE", "OCCUP", "LAYMAN", "CRAFT"];

    /// The elements, without their `SS_ELEMENT_`.
    pub const ELEMENTS: [&str; 6] = ["AIR", "DEATH", "EARTH", "FIRE", "LIFE", "WATER"];
    /// The forms, without their `SS_FORM_`.
    pub const FORMS: [&str; 6] =
        ["ABJURATION", "CONJURATION", "DIVINATION", "ENCHANTMENT", "ILLUSION", "TRANSMUTATION"];

    /// The kind of the skill or stat that a constant names.
    pub fn of(constant: &str) -> Self {
        match constant.strip_prefix("SS_") {
            Some(name) if Self::STATS.contains(&name) => Self::Stat,
            Some(name) if name.starts_with("ELEMENT_") => Self::Element,
            Some(name) if name.starts_with("FORM_") => Self::Form,
            _ => Self::Other,
        }
    }

    /// Whether a name is the short name of one of the mudlib's stats or skills of magic.
    #[doc(hidden)]
    pub fn is_short_name(name: &str) -> bool {
        let others = ["SPELLCRAFT", "HERBALISM", "ALCHEMY"];
        let all = [&Self::STATS[..], &Self::ELEMENTS, &Self::FORMS, &others];
        all.into_iter().flatten().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// The name that formulas and hosts know a constant by: `SS_ELEMENT_FIRE` is `fire`,
    /// `SS_WIS` is `wis` and a guild's `SG_VOCAL` is `sg_vocal`.
    pub fn short_name(constant: &str) -> String {
        let prefixes = ["SS_ELEMENT_", "SS_FORM_", "SS_"];
        let bare = prefixes.iter().find_map(|prefix| constant.strip_prefix(prefix));
        crate::slug(bare.unwrap_or(constant))
    }
}
