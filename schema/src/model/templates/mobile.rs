//! Creatures and NPCs.

use std::collections::{BTreeMap, BTreeSet};

use super::inherit::{Slots, clear_if, sum, template};
use crate::{
    Ai, Carve, Direction, Equipment, FoodList, Gathered, Gender, Graphic, Guild, Hue, HueList, Id,
    Item, Loot, Movement, NameList, Need, Notoriety, NpcList, Number, Pick, Range, Resistances,
    Seconds, Shop, Skill, Sounds, Stack, TagValue, Visibility, Wander, WanderArea,
};

template! {
    /// A creature or NPC template. Only `id` is required.
    Mobile
    own {
        /// A list that it is drawn from, in place of all its other fields. Heirs do not inherit it.
        draw_from: Option<Id<NpcList>>,
    }
    inherited {
        /// Its name.
        name: Option<String>,
        /// The list that its name is drawn from, if it has no `name`.
        name_list: Option<Id<NameList>>,
        /// What follows its name.
        title: Option<String>,
        /// Its body, or several to pick one from.
        body: Pick<Graphic>,
        /// `human`, `elf` or `gargoyle`, for a server that derives the body from it.
        race: Option<String>,
        /// The number of its race on a UOX3 shard.
        #[serde(serialize_with = "crate::value::numbered::<crate::Race, _, _>")]
        race_id: Option<u16>,
        /// Its gender.
        gender: Option<Gender>,
        /// The hue of its body.
        skin_hue: Option<Range<Hue>>,
        /// The list that this hue is drawn from, if it has no `skin_hue`.
        skin_hue_list: Option<Id<HueList>>,
        /// Its hair, or several styles to pick one from.
        hair: Pick<Graphic>,
        /// The hue of its hair.
        hair_hue: Option<Range<Hue>>,
        /// Its beard, or several styles to pick one from.
        beard: Pick<Graphic>,
        /// The hue of its beard.
        beard_hue: Option<Range<Hue>>,
        /// Its strength.
        strength: Option<Range>,
        /// Its dexterity.
        dexterity: Option<Range>,
        /// Its intelligence.
        intelligence: Option<Range>,
        /// Its most hits. Unset or 0: its strength.
        hits: Option<Range>,
        /// Its most stamina. Unset or 0: its dexterity.
        stamina: Option<Range>,
        /// Its most mana. Unset or 0: its intelligence.
        mana: Option<Range>,
        /// The hits that it appears with, up to its most. An heir's `strength` or `hits` undoes it.
        starting_hits: Option<Range>,
        /// The same for stamina.
        starting_stamina: Option<Range>,
        /// The same for mana.
        starting_mana: Option<Range>,
        /// Its melee damage, rolled for each hit.
        damage: Option<Range>,
        /// A new low end for the `damage` that it inherits.
        damage_min: Option<i32>,
        /// A new high end for the `damage` that it inherits.
        damage_max: Option<i32>,
        /// Its armour.
        armor: Option<Range>,
        /// What it adds to the armour so far.
        [summed] armor_bonus: Option<Range>,
        /// Its resistances.
        resistances: Resistances,
        /// What it adds to the resistances so far.
        resistance_bonus: Resistances,
        /// Its innate resistances to MUD magic, in percent, which add to what it carries.
        magic_resistance: BTreeMap<crate::MagicResistance, u8>,
        /// Its skills, in points. A range is rolled in tenths of a point.
        skills: BTreeMap<Skill, Range<Number>>,
        /// Percent added to its melee damage.
        damage_increase: Option<i16>,
        /// Percent added to its swing speed.
        swing_speed_increase: Option<i16>,
        /// Percent added to its chance to hit.
        hit_chance: Option<i16>,
        /// Percent added to its chance to dodge.
        defense_chance: Option<i16>,
        /// Its luck.
        luck: Option<i16>,
        /// A bonus to its regaining of hits.
        hits_regeneration: Option<i16>,
        /// A bonus to its regaining of stamina.
        stamina_regeneration: Option<i16>,
        /// A bonus to its regaining of mana.
        mana_regeneration: Option<i16>,
        /// Its tithing points.
        tithing: Option<i32>,
        /// The points that it starts with in the pools that systems declare.
        pools: BTreeMap<crate::DeclaredName, u32>,
        /// The level of the poison that its blows deal.
        poison_strength: Option<u8>,
        /// The percent chance that its blows cause bleeding.
        bleed_chance: Option<u8>,
        /// The hue of its blood; -1 for none.
        blood_hue: Option<i32>,
        /// Its karma.
        karma: Option<Range>,
        /// Its fame.
        fame: Option<Range>,
        /// How the law sees it.
        notoriety: Option<Notoriety>,
        /// The behaviour that runs it, such as `monster` or `guard`.
        script_id: Option<String>,
        /// The same as UOX3 tells them apart, which is more finely.
        ai: Option<Ai>,
        /// The numbers of the UOX3 JavaScript files attached to it. Spellwright does not run them.
        #[serde(serialize_with = "crate::value::numbered::<crate::ServerScript, _, _>")]
        scripts: BTreeSet<u16>,
        /// The highest circle that it casts from, 1 to 8; 0 for none.
        spell_circles: Option<u8>,
        /// The spell that it casts on each ghost that comes near, as a healer does.
        offers: Option<Id<crate::Spell>>,
        /// Seconds between its tries at casting.
        spell_delay: Option<i8>,
        /// The percent of its hits below which it flees; -1 for never, 0 for the server's default.
        flee_at: Option<i16>,
        /// The percent of its hits above which it returns; 0 for the server's default.
        reattack_at: Option<i16>,
        /// The most copies of itself that it makes when hit.
        split_copies: Option<u8>,
        /// The percent chance that it does so.
        split_chance: Option<u8>,
        /// How it moves when left alone.
        wander: Option<Wander>,
        /// Where it does so.
        wander_area: WanderArea,
        /// The way that it faces at first.
        direction: Option<Direction>,
        /// What it can cross, if not what its body can.
        movement: Option<Movement>,
        /// Whether it may run.
        runs: Option<bool>,
        /// Whether it stays active with no player near.
        awake: Option<bool>,
        /// Seconds for a step when walking.
        walking_step: Option<Seconds>,
        /// Seconds for a step when running.
        running_step: Option<Seconds>,
        /// Seconds for a step when fleeing.
        fleeing_step: Option<Seconds>,
        /// Seconds for a step when walking mounted.
        mounted_walking_step: Option<Seconds>,
        /// Seconds for a step when running mounted.
        mounted_running_step: Option<Seconds>,
        /// Seconds for a step when fleeing mounted.
        mounted_fleeing_step: Option<Seconds>,
        /// The skill needed to tame it, in points.
        skill_to_tame: Option<Number>,
        /// The skill needed to provoke it, in points.
        skill_to_provoke: Option<Number>,
        /// The skill needed to calm it, in points.
        skill_to_calm: Option<Number>,
        /// How fast its chance to break that calm grows.
        calm_break_gain: Option<u16>,
        /// The follower slots that it takes.
        control_slots: Option<u16>,
        /// Its loyalty as a pet.
        loyalty: Option<u16>,
        /// Its most loyalty.
        max_loyalty: Option<u16>,
        /// Whether it gets hungry.
        hungers: Option<bool>,
        /// How its hunger grows when it is tame.
        tamed_hunger: Option<Need>,
        /// How its thirst grows when it is tame.
        tamed_thirst: Option<Need>,
        /// What it eats.
        food: Option<Id<FoodList>>,
        /// Whether it is for hire.
        hireling: Option<bool>,
        /// Whether it teaches its skills.
        teaches: Option<bool>,
        /// Its guild.
        npc_guild: Option<Guild>,
        /// UOX3's privilege bits: 0x4 invulnerable, 0x200 frozen, 0x800 needs no mana, 0x1000
        /// dispellable.
        privileges: Option<u32>,
        /// Who can see it.
        visibility: Option<Visibility>,
        /// The hue of its speech.
        speech_hue: Option<Hue>,
        /// The hue of its emotes.
        emote_hue: Option<Hue>,
        /// Its sounds, where they are not its body's.
        sounds: Sounds,
        /// What its corpse yields.
        carve: Option<Id<Carve>>,
        /// Whether it has a pack. One that carries anything has.
        backpack: Option<bool>,
        /// The coins that it carries, besides any that it inherits.
        [summed] gold: Option<Range>,
        /// Its draws from loot tables. An amount of 0 still draws once.
        loot: Vec<Stack<Loot>>,
        /// The items that it always carries.
        pack_items: Vec<Stack<Item>>,
        /// What it wears.
        equipment: Vec<Equipment>,
        /// Whether it is a vendor. One that trades in anything is.
        shopkeeper: Option<bool>,
        /// The shops that it keeps.
        shops: Vec<Id<Shop>>,
        /// What else it sells.
        sells: Vec<Id<Item>>,
        /// What else it buys.
        buys: Vec<Id<Item>>,
        /// What it has bought already, and will sell on.
        resells: Vec<Id<Item>>,
        /// The era that it dates from; a label only.
        era: Option<String>,
        /// The name that UOX3's scripts know it by, if not its header.
        section_id: Option<String>,
        /// Values for scripts, by name.
        tags: BTreeMap<String, TagValue>,
    }
}

impl Mobile {
    /// Whether it lists anything that goes in a pack.
    pub fn carries(&self) -> bool {
        self.gold.is_some() || !self.loot.is_empty() || !self.pack_items.is_empty()
    }

    /// Whether it lists anything to buy or sell.
    pub fn trades(&self) -> bool {
        self.shops.len() + self.sells.len() + self.buys.len() + self.resells.len() > 0
    }
}

impl Slots for Mobile {
    fn make_way(&mut self, later: &Self) {
        clear_if(later.name.is_some(), &mut self.name_list);
        clear_if(later.name_list.is_some(), &mut self.name);
        clear_if(later.skin_hue.is_some(), &mut self.skin_hue_list);
        clear_if(later.skin_hue_list.is_some(), &mut self.skin_hue);
        clear_if(later.script_id.is_some(), &mut self.ai);
        clear_if(later.ai.is_some(), &mut self.script_id);
        clear_if(later.strength.or(later.hits).is_some(), &mut self.starting_hits);
        clear_if(later.dexterity.or(later.stamina).is_some(), &mut self.starting_stamina);
        clear_if(later.intelligence.or(later.mana).is_some(), &mut self.starting_mana);
        clear_if(later.damage.is_some(), &mut self.damage_min);
        clear_if(later.damage.is_some(), &mut self.damage_max);
        clear_if(later.armor.is_some(), &mut self.armor_bonus);
        self.resistances
            .make_way(&mut self.resistance_bonus, [&later.resistances, &later.resistance_bonus]);
        for field in &later.replaces {
            match field {
                Gathered::Equipment => self.equipment.clear(),
                Gathered::Loot => self.loot.clear(),
                Gathered::Gold => self.gold = None,
                Gathered::PackItems => self.pack_items.clear(),
                Gathered::Shops => self.shops.clear(),
                Gathered::Scripts => self.scripts.clear(),
                Gathered::Tags => self.tags.clear(),
                Gathered::Sells => self.sells.clear(),
                Gathered::Buys => self.buys.clear(),
                Gathered::Resells => self.resells.clear(),
                Gathered::ArmorBonus => self.armor_bonus = None,
                Gathered::Protections => {}
            }
        }
    }

    fn finish(&mut self) {
        let most = |own: Option<Range>, stat| own.filter(|most| most.high != 0).or(stat);
        self.hits = most(self.hits, self.strength);
        self.stamina = most(self.stamina, self.dexterity);
        self.mana = most(self.mana, self.intelligence);
        if self.damage_min.or(self.damage_max).is_some() {
            let so_far = self.damage.unwrap_or(Range::fixed(1));
            let low = self.damage_min.take().unwrap_or(so_far.low);
            let high = self.damage_max.take().unwrap_or(so_far.high);
            self.damage = Some(Range::new(low, high.max(low)));
        }
        if self.armor.is_some() {
            self.armor = sum(self.armor, self.armor_bonus.take());
        }
        self.resistances.take_in(&mut self.resistance_bonus);
        self.ai = self.ai.or_else(|| Ai::of_script(self.script_id.as_deref()?));
        self.script_id = self.script_id.take().or_else(|| Some(self.ai?.script_id()?.into()));
        self.backpack = self.carries().then_some(true).or(self.backpack);
        self.shopkeeper = self.trades().then_some(true).or(self.shopkeeper);
    }
}
