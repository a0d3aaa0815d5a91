//! NPCs: every block in `npc` that is not a list.

mod fields;
mod names;
pub(super) mod skills;

use std::borrow::Cow;

use spellwright_schema::{Gathered, Mobile, Templates};

use super::prelude::*;
use super::template::resistances::{self, Resisted};
use super::template::{self, Custom, custom_tag, get_rows, sum};
use super::{carve, food_list, hue_list, item, loot, name_list, npc_list, shop};
use crate::uox3::table::{DIRECTIONS, FLAGS};
use fields::has_name;
pub(super) use names::dictionary_text;
pub(in crate::uox3) use skills::READ_AS_ONE_NUMBER;
pub(super) use skills::rows as skill_rows;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    shared_tags: SHARED_TAGS,
    ..BlockKind::new("NPC", Category::Npc, Header::Any)
};

const PERCENTAGE: Plausible = Plausible::Within(-1, 100, "it is a percentage");

tags! { for Mobile:
    NAME (text().naming(Target::DictionaryEntry)) "Its name, a dictionary number, or `#` for its body's"
        => names::name();
    ..get_rows(&KIND, None);
    NPCLIST (name_of(&npc_list::KIND)) .adds() "Makes the whole block a draw from a list";
    TITLE (text().naming(Target::DictionaryEntry)) "Shown after its name" => names::title();
    ID (shaped(Shape::Graphics, U16)) "Its body, or several to pick from" => fields::body();
    NAMELIST (name_of(&name_list::FOR_NPCS)) .shares(NAME) "A list to draw its name from"
        => field!(name_list).then(names::clear_name).unless(has_name);
    SKIN (hue()) "The hue of its body" => field!(skin_hue).then(|npc| npc.skin_hue_list = None);
    SKINLIST (name_of(&hue_list::KIND)) .shares(SKIN) "A list to draw that hue from"
        => field!(skin_hue_list).then(|npc| npc.skin_hue = None).unless(|npc| npc.skin_hue.is_some());
    RACE (number(U16).of(&super::race::KIND)) .marks("race_id") "The number of its race" => field!(race_id);
    DIRECTION | DIR (word(DIRECTIONS)) "The way it faces" => field!(direction);

    STR | ST | STRENGTH (range(I16)) .resets(HP) "Strength"
        => field!(strength).then(|npc| npc.starting_hits = None);
    DEX | DX | DEXTERITY (range(I16)) .resets(STAMINA) "Dexterity"
        => fields::dexterity().then(|npc| npc.starting_stamina = None);
    INT | IN | INTELLIGENCE (range(I16)) .resets(MANA) "Intelligence"
        => field!(intelligence).then(|npc| npc.starting_mana = None);
    HPMAX (range(U16)) .resets(HP) "Its most hits" => field!(hits).then(|npc| npc.starting_hits = None);
    STAMINAMAX (range(U16)) .resets(STAMINA) "Its most stamina"
        => field!(stamina).then(|npc| npc.starting_stamina = None);
    MANAMAX (range(U16)) .resets(MANA) "Its most mana" => field!(mana).then(|npc| npc.starting_mana = None);
    HP (range(I16)) "The hits that it starts with" => field!(starting_hits);
    STAMINA (range(I16)) "The stamina that it starts with" => field!(starting_stamina);
    MANA (range(I16)) "The mana that it starts with" => field!(starting_mana);

    DAMAGE | ATT (range(I16)) "Melee damage"
        => field!(damage).then(|npc| (npc.damage_min, npc.damage_max) = (None, None));
    LODAMAGE (number(I16)) "The low end of its damage" => field!(damage_min).then(fields::join_damage);
    HIDAMAGE (number(I16)) .at_least(LODAMAGE) "The high end of its damage" => field!(damage_max).then(fields::join_damage);
    DEF (range(U16)) "Armour" => field!(armor).then(|npc| npc.armor_bonus = None);
    RESISTFIRE (range(U16)) .since(Release::V4W) "Fire resistance" => resistances::one(Resisted::Fire);
    RESISTCOLD (range(U16)) .since(Release::V4W) "Cold resistance" => resistances::one(Resisted::Cold);
    RESISTLIGHTNING (range(U16)) .since(Release::V4W) "Energy resistance" => resistances::one(Resisted::Energy);
    RESISTPOISON (range(U16)) .since(Release::V4W) "Poison resistance" => resistances::one(Resisted::Poison);
    DAMAGEINCREASE (number(I16)) .since(Release::V7A) "Bonus to damage" => field!(damage_increase);
    SWINGSPEEDINCREASE (number(I16)) .since(Release::V7A) "Bonus to swing speed" => field!(swing_speed_increase);
    HITCHANCE (number(I16)) .since(Release::V7A) "Bonus to its chance to hit" => field!(hit_chance);
    DEFENSECHANCE (number(I16)) .since(Release::V7A) "Bonus to its chance to dodge" => field!(defense_chance);
    LUCK (number(I16)) .since(Release::V7A) "Luck" => field!(luck);
    HEALTHREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining hits" => field!(hits_regeneration);
    STAMINAREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining stamina" => field!(stamina_regeneration);
    MANAREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining mana" => field!(mana_regeneration);
    TITHING (number(I32)) .since(Release::V7A) "Tithing points" => field!(tithing);
    POISONSTRENGTH (number(U8).within(0, 5, "poisons run from 1 to 5")) "The poison that it deals in melee"
        => field!(poison_strength);

    FLAG (word(FLAGS)) "Its notoriety" => field!(notoriety);
    SPADELAY (number(I8)) "Seconds between its spells" => field!(spell_delay);
    FLEEAT (number(I16).plausible(PERCENTAGE)) "Flees below this percent of its hits" => field!(flee_at);
    REATTACKAT (number(I16).plausible(PERCENTAGE)) "Fights again above this percent" => field!(reattack_at);
    SPLIT (number(U8)) "The most copies that it splits into when hit" => field!(split_copies);
    SPLITCHANCE (number(U8).plausible(PERCENTAGE)) "Its percent chance to split" => field!(split_chance);
    NPCWANDER (number(U16).within(0, 8, "the ways to wander run from 0 to 8")) "How it wanders" => field!(wander);
    FX1 (number(I16)) "The first x of its wander area" => field!(wander_area.x1);
    FY1 (number(I16)) "The first y of its wander area" => field!(wander_area.y1);
    FZ1 (number(I8)) "The height of its wander area" => field!(wander_area.z1);
    FX2 (number(I16)) "The second x of its wander area, or its radius" => field!(wander_area.x2);
    FY2 (number(I16)) "The second y of its wander area" => field!(wander_area.y2);
    AWAKE (number(I16)) .since(Release::V6) "Stays active with no player near" => field!(awake);
    WALKINGSPEED (fraction()) "Seconds per step, walking" => field!(walking_step);
    RUNNINGSPEED (fraction()) "Seconds per step, running" => field!(running_step);
    FLEEINGSPEED (fraction()) "Seconds per step, fleeing" => field!(fleeing_step);
    WALKINGSPEEDMOUNTED (fraction()) .since(Release::V4W) "Seconds per step, walking mounted" => field!(mounted_walking_step);
    RUNNINGSPEEDMOUNTED (fraction()) .since(Release::V4W) "Seconds per step, running mounted" => field!(mounted_running_step);
    FLEEINGSPEEDMOUNTED (fraction()) .since(Release::V4W) "Seconds per step, fleeing mounted" => field!(mounted_fleeing_step);

    CONTROLSLOTS (number(U16)) .since(Release::V4W) .marks("control_slots") "The follower slots that it takes"
        => field!(control_slots);
    LOYALTY (number(U16)) .since(Release::V4W) "Its loyalty as a pet" => field!(loyalty);
    MAXLOYALTY (number(U16)) .since(Release::V4W) "Its most loyalty" => field!(max_loyalty);
    WILLHUNGER (number(I16)) "Whether it gets hungry" => field!(hungers);
    TAMEDHUNGER (pair(U16).second(PERCENTAGE)) "Seconds per step of hunger; percent chance to go wild"
        => field!(tamed_hunger);
    TAMEDTHIRST (pair(U16).second(PERCENTAGE)) .since(Release::V4W) "Seconds per step of thirst; percent chance to go wild"
        => field!(tamed_thirst);
    FOOD (name_of(&food_list::KIND)) "The list of what it eats" => field!(food);
    NPCGUILD (number(U16)) .since(Release::V6) "The number of its guild" => field!(npc_guild);
    PRIV (number(U32)) "Privilege bits" => field!(privileges);
    SAYCOLOR | SAYCOLOUR (hue()) "The hue of its speech" => field!(speech_hue);
    EMOTECOLOR | EMOTECOLOUR (hue()) "The hue of its emotes" => field!(emote_hue);
    CARVE (number(U16).of(&carve::KIND)) "What its corpse yields" => field!(carve);
    ORIGIN (text()) .since(Release::V6) "The era that it is from; only a label" => field!(era);
    SECTIONID (text()) .since(Release::V6) "The block name that scripts see" => field!(section_id);
    ..skills::rows();
    SKILL (pair(U16).first(skills::NUMBER).second(Plausible::Skill)) .adds() "A skill's number, and its value in tenths"
        => Field::read(skills::read_by_number);

    ELEMENTRESIST (numbers(&[4], U16)) "Fire, cold, energy and poison resistance" => resistances::all();
    DEFBONUS (range(U16)) .since(Release::V6) .adds() "Added to its armour"
        => sum(|npc: &Mobile| npc.armor_bonus, |npc| &mut npc.armor_bonus);
    ERBONUS (numbers(&[4], U16)) .since(Release::V6) .adds() "Added to those four resistances" => resistances::bonus();
    KARMA (number(I16)) "Karma" => fields::fixed(|npc| npc.karma, |npc| &mut npc.karma);
    FAME (number(I16)) "Fame" => fields::fixed(|npc| npc.fame, |npc| &mut npc.fame);
    NPCAI (number(U16).plausible(Plausible::Behaviour)) "The number of its behaviour" => fields::behaviour();
    SPATTACK (number(I16).within(-1, 8, "it is a tier from 1 to 8, not a spell's id or a mask")) .marks("spell_circles")
        "The tier of spells that it casts" => fields::spell_tier();
    TOTAME (number(I16).plausible(Plausible::Skill)) "The skill to tame it, in tenths"
        => fields::skill_needed(|npc| npc.skill_to_tame, |npc| &mut npc.skill_to_tame);
    TOPROV (number(I16).plausible(Plausible::Skill)) "The skill to provoke it, in tenths"
        => fields::skill_needed(|npc| npc.skill_to_provoke, |npc| &mut npc.skill_to_provoke);
    TOPEACE (pair(U16).first(Plausible::Skill)) "The skill to calm it; the gain in its chance to break free"
        => fields::calming();
    RUNS (bare()) "May run" => flag!(runs = Some(true));
    HIRELING (bare()) .since(Release::V4W) "Can be hired" => flag!(hireling = Some(true));
    NOHIRELING (bare()) .since(Release::V4W) "Cannot be hired" => flag!(hireling = Some(false));
    NOTRAIN (bare()) "Does not teach skills" => flag!(teaches = Some(false));

    BACKPACK (bare()) "Gives it a backpack" => flag!(backpack = Some(true));
    GOLD (range(U16)) .adds() .needs(BACKPACK) .remembered() "Coins in its backpack"
        => sum(|npc: &Mobile| npc.gold, |npc| &mut npc.gold);
    LOOT (stack_of(&loot::LOOT_LIST)) .adds() .needs(BACKPACK) "A loot list, and how many draws" => list!(loot);
    PACKITEM (stack_of(&item::KIND)) .adds() .needs(BACKPACK) "An item in its backpack, and how many" => list!(pack_items);
    EQUIPITEM (name_of(&item::KIND)) .adds() .remembered() "An item that it wears" => fields::equipment();
    COLOR | COLOUR (hue()) .adds() "Dyes the item above" => fields::dye(COLOR);
    COLORLIST | COLOURLIST (name_of(&hue_list::KIND)) .adds() "Dyes the item above from a list" => fields::dye(COLORLIST);
    HAIRCOLOR | HAIRCOLOUR (name_of(&hue_list::KIND)) .adds() "The same, and remembers the hue" => fields::dye(HAIRCOLOR);
    COLORMATCHHAIR | COLOURMATCHHAIR (bare()) "Dyes the item above with that hue" => fields::dye(COLORMATCHHAIR);
    SHOPKEEPER (bare()) "Makes it a vendor" => flag!(shopkeeper = Some(true));
    SHOPLIST (name_of(&shop::KIND)) .adds() .needs(SHOPKEEPER) "A list of its stock" => list!(shops);
    SELLITEM (name_of(&item::KIND)) .adds() .needs(SHOPKEEPER) .remembered() "An item that it sells" => list!(sells);
    RSHOPITEM (name_of(&item::KIND)) .adds() .needs(SHOPKEEPER) .remembered() "An item that it buys" => list!(buys);
    SHOPITEM (name_of(&item::KIND)) .adds() .needs(SHOPKEEPER) .remembered() "An item that it has bought already"
        => list!(resells);

    SCRIPT (script()) .adds() .marks("scripts") "The number of a script" => template::scripts::<Mobile>(|npc| &npc.scripts, |npc| &mut npc.scripts);
    CUSTOMINTTAG (parts(' ', [text(), shaped(Shape::Decimal, I32)])) .adds() "A key and a number, for scripts"
        => custom_tag(Custom::DecimalInteger, |npc: &Mobile| &npc.tags, |npc| &mut npc.tags);
    CUSTOMSTRINGTAG (text()) .adds() "A key and some text, for scripts"
        => custom_tag(Custom::Text, |npc: &Mobile| &npc.tags, |npc| &mut npc.tags);
}

/// Whether a tag dyes the item above it.
pub(super) fn is_dye(tag: &Tag) -> bool {
    [COLOR, COLORLIST, HAIRCOLOR, COLORMATCHHAIR].contains(&tag.name)
}

impl Convert for Mobile {
    const ID_PREFIX: &'static str = "npc";

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.draw_from = template::read(self, reader, NPCLIST);
        (self.id, self.comment) = (reader.id(), reader.title());
        if !self.scripts.is_empty() && template::replaces_scripts(self, reader.context) {
            self.replaces.push(Gathered::Scripts);
        }
    }

    /// In a pack, goods imply a backpack or a shop; the server must be given that first.
    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        let templates = Templates::new(&pack.mobiles);
        let inherited = |field: fn(&Self) -> Option<bool>| -> Vec<bool> {
            templates.written(field).iter().map(|found| matches!(found, Some((true, _)))).collect()
        };
        let has_backpack = inherited(|npc| npc.backpack);
        let keeps_shop = inherited(|npc| npc.shopkeeper);
        Box::new(move |at, text| {
            let mut npc = Cow::Borrowed(&pack.mobiles[at]);
            if npc.carries() && !has_backpack[at] {
                npc.to_mut().backpack = Some(true);
            }
            if npc.trades() && !keeps_shop[at] {
                npc.to_mut().shopkeeper = Some(true);
            }
            template::write(&*npc, &KIND, context, text);
            if let Some(list) = npc.draw_from.as_ref().and_then(|list| list.write(context)) {
                text.tag(NPCLIST.0, &list);
            }
        })
    }

    fn finish(pack: &mut Pack, shard: Shard<'_>) {
        names::name_by_body(&mut pack.mobiles, shard.context.dictionary);
    }
}
