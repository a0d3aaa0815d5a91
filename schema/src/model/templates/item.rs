//! Items.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::inherit::{Slots, clear_if, sum, template};
use crate::{
    Gathered, Graphic, Hue, HueList, Id, Layer, Loot, Movable, NameList, Number, Pick, Range, Rare,
    Resistances, Spell, Stack, TagValue, Visibility,
};

template! {
    /// An item template. Only `id` is required.
    Item
    own {
        /// A table that it is drawn from, in place of all its other fields. Heirs do not inherit it.
        draw_from: Option<Id<Loot>>,
        /// How rare it is, such as `common`. Heirs do not inherit it.
        rarity: Option<Box<str>>,
    }
    inherited {
        /// Its name. An empty one stands for the client's name for its graphic.
        #[schemars(with = "Option<String>")]
        name: Option<CompactString>,
        /// The list that its name is drawn from, if it has no `name`.
        name_list: Option<Id<NameList>>,
        /// Its graphic, or several to pick one from.
        item_id: Pick<Graphic>,
        /// Its hue.
        hue: Option<Range<Hue>>,
        /// The list that its hue is drawn from, if it has no `hue`.
        hue_list: Option<Id<HueList>>,
        /// The behaviour that runs it, such as `spell_scroll` or `food`.
        script_id: Option<Box<str>>,
        /// The number of its type on a UOX3 shard, which decides what using it does.
        item_type: Option<u16>,
        /// The numbers of the UOX3 JavaScript files attached to it. Spellwright does not run them.
        #[serde(serialize_with = "crate::value::numbered::<crate::ServerScript, _, _>")]
        scripts: Rare<BTreeSet<u16>>,
        /// Its weight in stones.
        weight: Option<Number>,
        /// How many appear in one stack.
        amount: Option<Range>,
        /// Whether it stacks.
        stackable: Option<bool>,
        /// Whether it can be picked up.
        movable: Option<Movable>,
        /// Whether it can be dyed.
        dyeable: Option<bool>,
        /// Whether it rots on the ground.
        decays: Option<bool>,
        /// The minutes that this takes.
        decay_minutes: Option<u32>,
        /// What becomes of it when its owner dies.
        loot_type: Option<LootType>,
        /// Who can see it.
        visibility: Option<Visibility>,
        /// What a vendor sells it for.
        buy_price: Option<u32>,
        /// What a vendor pays for it.
        sell_price: Option<u32>,
        /// Where it is worn.
        layer: Option<Layer>,
        /// The strength needed to wear it.
        strength_required: Option<i16>,
        /// What it adds to its wearer's strength; below zero for a penalty.
        strength_bonus: Option<i16>,
        /// The same for dexterity.
        dexterity_bonus: Option<i16>,
        /// The same for intelligence.
        intelligence_bonus: Option<i16>,
        /// Its kind of weapon, such as `sword`.
        weapon_type: Option<Box<str>>,
        /// Whether it takes both hands.
        two_handed_weapon: Option<bool>,
        /// The least damage that it deals.
        damage_min: Option<i32>,
        /// The most damage that it deals.
        damage_max: Option<i32>,
        /// Its swing speed.
        speed: Option<u16>,
        /// Its armour.
        armor_rating: Option<Range>,
        /// What it adds to the armour so far.
        [summed] armor_bonus: Option<Range>,
        /// The resistances that it gives the part of the body that it covers.
        resistances: Rare<Resistances>,
        /// What it adds to the resistances so far.
        resistance_bonus: Rare<Resistances>,
        /// Its bonus to its wearer's regaining of mana.
        mana_regeneration: Option<i16>,
        /// Its durability when it is made.
        hits: Option<Range>,
        /// Its most durability. Unset: its `hits`.
        max_hits: Option<Range>,
        /// The most items that it holds.
        max_items: Option<u16>,
        /// The most stones that it holds.
        max_weight: Option<Number>,
        /// The coins in it, besides any that it inherits.
        [summed] gold: Option<Range>,
        /// The draws from loot tables that fill it. An amount of 0 still draws once.
        loot: Rare<Vec<Stack<Loot>>>,
        /// The items that are always in it.
        pack_items: Rare<Vec<Stack<Item>>>,
        /// The resistances to MUD magic that it gives whoever carries it.
        protections: Rare<Vec<crate::Protection>>,
        /// The spell that using it releases. That takes a charge or else uses it up, unless the
        /// spell is a fixture's.
        magic: Option<Box<ObjectMagic>>,
        /// Values for scripts, by name.
        tags: Rare<BTreeMap<String, TagValue>>,
    }
}

/// The spell in a potion, a wand or a talisman. It takes no time, mana, component or roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectMagic {
    /// The spell, as `system:key`, or as `key` if only one system has it.
    pub spell: Id<Spell>,
    /// What its formulas read for every skill and stat of the user; 50 unless set.
    pub power: Option<u16>,
    /// How often a new one can be used. It stays when it is empty. Without this, one use destroys it.
    pub charges: Option<u16>,
}

impl ObjectMagic {
    /// The power of an object that gives none.
    pub const USUAL_POWER: u16 = 50;

    /// A spell at the usual power.
    pub fn of(spell: Id<Spell>) -> Self {
        Self { spell, power: None, charges: None }
    }
}

/// What becomes of an item when its owner dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LootType {
    /// It stays on the corpse.
    Regular,
    /// It stays with the owner, as a newcomer's things do.
    Newbied,
    /// It stays with the owner.
    Blessed,
    /// It stays on the corpse, whatever else protects it.
    Cursed,
}

impl Slots for Item {
    fn make_way(&mut self, later: &Self) {
        clear_if(later.name.is_some(), &mut self.name_list);
        clear_if(later.name_list.is_some(), &mut self.name);
        clear_if(later.hue.is_some(), &mut self.hue_list);
        clear_if(later.hue_list.is_some(), &mut self.hue);
        clear_if(later.armor_rating.is_some(), &mut self.armor_bonus);
        if self.resistance_bonus.is_allocated() {
            let later = [&*later.resistances, &*later.resistance_bonus];
            self.resistances.make_way(&mut self.resistance_bonus, later);
        }
        let replaced = |field| later.replaces.contains(&field);
        clear_if(replaced(Gathered::Loot), &mut self.loot);
        clear_if(replaced(Gathered::Gold), &mut self.gold);
        clear_if(replaced(Gathered::PackItems), &mut self.pack_items);
        clear_if(replaced(Gathered::Scripts), &mut self.scripts);
        clear_if(replaced(Gathered::Tags), &mut self.tags);
        clear_if(replaced(Gathered::Protections), &mut self.protections);
        clear_if(replaced(Gathered::ArmorBonus), &mut self.armor_bonus);
    }

    fn finish(&mut self) {
        self.max_hits = self.max_hits.or(self.hits);
        if self.resistance_bonus.is_allocated() {
            self.resistances.take_in(&mut self.resistance_bonus);
        }
        if self.armor_rating.is_some() {
            self.armor_rating = sum(self.armor_rating, self.armor_bonus.take());
        }
    }
}
