//! The skills of Ultima Online.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::did_you_mean;

macro_rules! skills {
    ($($skill:ident $name:literal)*) => {
        /// A skill of Ultima Online.
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
        )]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Skill {
            $(#[serde(rename = $name)] $skill,)*
        }

        impl Skill {
            /// Every skill, in the order that UOX3 numbers them.
            pub const ALL: &[Self] = &[$(Self::$skill),*];

            /// Its name in a pack, such as `resisting_spells`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$skill => $name,)* }
            }
        }
    };
}

skills! {
    Alchemy "alchemy" Anatomy "anatomy" AnimalLore "animal_lore"
    ItemIdentification "item_identification" ArmsLore "arms_lore" Parrying "parrying"
    Begging "begging" Blacksmithy "blacksmithy" BowcraftFletching "bowcraft_fletching"
    Peacemaking "peacemaking" Camping "camping" Carpentry "carpentry" Cartography "cartography"
    Cooking "cooking" DetectingHidden "detecting_hidden" Discordance "discordance"
    EvaluatingIntelligence "evaluating_intelligence" Healing "healing" Fishing "fishing"
    ForensicEvaluation "forensic_evaluation" Herding "herding" Hiding "hiding"
    Provocation "provocation" Inscription "inscription" Lockpicking "lockpicking" Magery "magery"
    ResistingSpells "resisting_spells" Tactics "tactics" Snooping "snooping"
    Musicianship "musicianship" Poisoning "poisoning" Archery "archery" SpiritSpeak "spirit_speak"
    Stealing "stealing" Tailoring "tailoring" AnimalTaming "animal_taming"
    TasteIdentification "taste_identification" Tinkering "tinkering" Tracking "tracking"
    Veterinary "veterinary" Swordsmanship "swordsmanship" MaceFighting "mace_fighting"
    Fencing "fencing" Wrestling "wrestling" Lumberjacking "lumberjacking" Mining "mining"
    Meditation "meditation" Stealth "stealth" RemoveTrap "remove_trap" Necromancy "necromancy"
    Focus "focus" Chivalry "chivalry" Bushido "bushido" Ninjitsu "ninjitsu"
    Spellweaving "spellweaving" Imbuing "imbuing" Mysticism "mysticism" Throwing "throwing"
}

impl Skill {
    /// The skill that packs call by this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|skill| skill.name() == name)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a skill's name in a pack. The error suggests a near one.
impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::named(text).ok_or_else(|| {
            let hint = did_you_mean(text, Self::ALL.iter().map(|skill| skill.name()));
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            format!("`{text}` is not a skill{hint}")
        })
    }
}
