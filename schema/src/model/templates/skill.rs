//! The skills of Ultima Online.

use std::str::FromStr;

use crate::did_you_mean;
use crate::value::open_enum;

open_enum! {
    "A skill of Ultima Online, or one that a system declares."
    Skill {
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
}

impl Skill {
    /// Whether it is a system's own, which no server has built in.
    pub const fn is_declared(self) -> bool {
        matches!(self, Self::Declared(_))
    }

    /// Its position in [`Self::ALL`], which is the number that UOX3 knows it by.
    pub fn number(self) -> Option<usize> {
        Self::ALL.binary_search(&self).ok()
    }
}

/// Reads the name of a built-in skill. The error suggests a near one.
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
