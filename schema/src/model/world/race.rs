//! Races and their bonuses.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::base_chain::{self, SingleBase, inherit_fields};
use crate::model::optional_fields;
use crate::record::record;
use crate::{Gender, Graphic, Hue, Id, Number, Pack, Range, Seconds, Skill};

record! {
    /// A race. Its id is the number that a mobile's `race_id` gives.
    Race {
        /// The race that it starts from. It does not take that one's `*_percent` and
        /// `*_regeneration` bonuses, hunger, thirst, equipment lists, `harmed_by`, `cold_level` or
        /// `heat_level`.
        base_id: Option<Id<Race>>,
        /// Its name.
        name: Option<String>,
        /// Whether players may be of it. Unset: they may.
        playable: Option<bool>,
        /// The most strength that it can gain. Unset: 100.
        strength_cap: Option<u16>,
        /// The most dexterity. Unset: 100.
        dexterity_cap: Option<u16>,
        /// The most intelligence. Unset: 100.
        intelligence_cap: Option<u16>,
        /// Percent added to its most hits.
        hits_percent: Option<i16>,
        /// Percent added to its most stamina.
        stamina_percent: Option<i16>,
        /// Percent added to its most mana.
        mana_percent: Option<i16>,
        /// A bonus to its regaining of hits.
        hits_regeneration: Option<i16>,
        /// A bonus to its regaining of stamina.
        stamina_regeneration: Option<i16>,
        /// A bonus to its regaining of mana.
        mana_regeneration: Option<i16>,
        /// Points added to its Resisting Spells.
        magic_resistance: Option<Number>,
        /// What is added to its resistance to poisoned blows.
        poison_resistance: Option<Number>,
        /// Percent added to a skill and to the damage of its weapons; negative for a penalty.
        skill_bonuses: BTreeMap<Skill, Number>,
        /// The same for every skill that `skill_bonuses` does not name.
        all_skills_bonus: Option<Number>,
        /// The races that it attacks.
        enemies: Vec<Id<Race>>,
        /// The races that it helps.
        allies: Vec<Id<Race>>,
        /// The races that it ignores, although its base attacks or helps them.
        neutrals: Vec<Id<Race>>,
        /// All that it may wear. Empty: anything that is not banned.
        allowed_equipment: Vec<Id<EquipList>>,
        /// What it may not wear. Ignored when it has `allowed_equipment`.
        banned_equipment: Vec<Id<EquipList>>,
        /// Bits of which an armour's class must share one. Unset or 0: any armour.
        armor_classes: Option<u8>,
        /// The only gender that it has.
        gender: Option<Gender>,
        /// The hues that its skin may have.
        skin_hues: Vec<Range<Hue>>,
        /// The hues that its hair may have.
        hair_hues: Vec<Range<Hue>>,
        /// The hues that its beard may have.
        beard_hues: Vec<Range<Hue>>,
        /// `false` if it cannot have hair.
        hair: Option<bool>,
        /// `true` if it must have a beard, and `false` if it cannot.
        beard: Option<bool>,
        /// The hue of its blood.
        blood_hue: Option<Hue>,
        /// How it hungers. Unset: as the server's settings say.
        hunger: Option<Appetite>,
        /// How it thirsts.
        thirst: Option<Appetite>,
        /// The light levels by which it sees better in the dark.
        night_vision: Option<u8>,
        /// How far it sees, in tiles.
        sight_range: Option<i16>,
        /// The Spirit Speak needed to understand it, in points.
        language_skill: Option<Number>,
        /// The weather that hurts it.
        harmed_by: Vec<Weather>,
        /// How much each of those hurts.
        weaknesses: BTreeMap<Weather, Weakness>,
        /// The light level at which light hurts it. Unset: 1.
        light_level: Option<u8>,
        /// The temperature at which cold hurts it.
        cold_level: Option<u8>,
        /// The temperature at which heat hurts it.
        heat_level: Option<u8>,
    }
}

optional_fields! {
    /// How hunger or thirst grows.
    Appetite {
        /// Seconds for each step of it. Unset: it does not grow.
        every: Option<Seconds>,
        /// What each step costs once it is at its worst.
        loss: Option<i16>,
    }
}

/// Weather that can hurt a race.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Weather {
    Light,
    Rain,
    Snow,
    Storm,
    Heat,
    Cold,
    Lightning,
}

optional_fields! {
    /// How much one kind of weather hurts.
    Weakness {
        /// The damage each time.
        damage: Option<i16>,
        /// Seconds between those times. Unset: 60.
        every: Option<Seconds>,
        /// The percent chance of being struck, for lightning.
        chance: Option<u8>,
    }
}

record! {
    /// Equipment that a race is allowed or forbidden.
    EquipList {
        /// The graphics of the items.
        graphics: Vec<Graphic>,
    }
}

impl Race {
    /// Unsets every field that a race takes from its base.
    #[doc(hidden)]
    pub fn forget_inherited_fields(&mut self) {
        *self = Self {
            id: std::mem::take(&mut self.id),
            hits_percent: self.hits_percent,
            stamina_percent: self.stamina_percent,
            mana_percent: self.mana_percent,
            hits_regeneration: self.hits_regeneration,
            stamina_regeneration: self.stamina_regeneration,
            mana_regeneration: self.mana_regeneration,
            allowed_equipment: std::mem::take(&mut self.allowed_equipment),
            banned_equipment: std::mem::take(&mut self.banned_equipment),
            hunger: self.hunger.take(),
            thirst: self.thirst.take(),
            harmed_by: std::mem::take(&mut self.harmed_by),
            cold_level: self.cold_level,
            heat_level: self.heat_level,
            legacy: std::mem::take(&mut self.legacy),
            origin: std::mem::take(&mut self.origin),
            ..Self::default()
        };
    }
}

impl SingleBase for Race {
    fn base_id(&self) -> Option<&Id<Self>> {
        self.base_id.as_ref()
    }

    fn inherit(&mut self, base: &Self) {
        let own = [&self.enemies, &self.allies, &self.neutrals].into_iter().flatten();
        let own: foldhash::HashSet<_> = own.cloned().collect();
        let unchanged = |race: &&Id<Race>| !own.contains(*race);
        self.enemies.extend(base.enemies.iter().filter(unchanged).cloned());
        self.allies.extend(base.allies.iter().filter(unchanged).cloned());

        let mut weaknesses = base.weaknesses.clone();
        for (&weather, own) in &mut self.weaknesses {
            let Some(inherited) = weaknesses.remove(&weather) else { continue };
            inherit_fields!(own from inherited: damage every chance);
        }
        self.weaknesses.append(&mut weaknesses);

        let heir = self;
        inherit_fields!(heir from base:
            name playable strength_cap dexterity_cap intelligence_cap magic_resistance
            poison_resistance skill_bonuses all_skills_bonus armor_classes gender skin_hues
            hair_hues beard_hues hair beard blood_hue night_vision sight_range language_skill
            light_level);
    }
}

impl Pack {
    /// The races in order, each with all that it inherits. `playable` is always set.
    pub fn races_in_force(&self) -> Vec<Race> {
        let mut races = base_chain::resolve(&self.races);
        for race in &mut races {
            race.playable.get_or_insert(true);
        }
        races
    }
}
