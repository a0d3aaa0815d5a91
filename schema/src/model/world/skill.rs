//! How skills and stats are gained.

use crate::model::optional_fields;
use crate::record::record;
use crate::{Number, Seconds, Skill};

record! {
    /// How one skill is gained and used. Its id is the skill's name, such as `magery`, or
    /// `strength`, `dexterity` or `intelligence` for the gains of that stat.
    SkillRules {
        /// The server's name for it.
        name: Option<String>,
        /// The verb for what is crafted with it. Unset: `made`.
        made_word: Option<String>,
        /// Which stats it trains.
        stat_weights: StatWeights,
        /// The seconds between uses. Unset: as the server's settings say.
        delay: Option<Seconds>,
        /// The chances of a gain, from the lowest skill up.
        gains: Vec<GainStep>,
    }
}

optional_fields! {
    /// How strongly a skill trains each stat. A stat stops gaining from the skill once its percent
    /// of the race's cap reaches its weight.
    StatWeights {
        /// The weight of strength.
        strength: u16,
        /// The weight of dexterity.
        dexterity: u16,
        /// The weight of intelligence.
        intelligence: u16,
    }
}

optional_fields! {
    /// The chances of a gain from one level of skill up to the next step's.
    GainStep {
        /// The points of the skill or stat from which it applies.
        from: Number,
        /// The percent chance of a gain on a success.
        on_success: u16,
        /// The percent chance of a gain on a failure.
        on_failure: u16,
        /// The points gained. Unset: 0.1 of a skill, or 1 of a stat.
        gain: Option<Number>,
    }
}

impl SkillRules {
    /// The ids of the records that hold the stats' gains.
    pub const STATS: [&str; 3] = ["strength", "dexterity", "intelligence"];

    /// The built-in skill that it is about, if any.
    pub fn skill(&self) -> Option<Skill> {
        Skill::named(&self.id)
    }
}
