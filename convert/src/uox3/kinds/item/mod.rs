//! Items: every block in `items` that is not a list or a menu.

mod fields;
mod ids;

use spellwright_schema::{Gathered, Item};

use super::prelude::*;
use super::template::resistances::{self, Resisted};
use super::template::{self, Custom, custom_tag, get_rows, sum};
use super::{hue_list, loot, name_list, npc, npc_list};
use crate::Era;
use fields::has_damage_range;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    shared_tags: SHARED_TAGS,
    ..BlockKind::new("item", Category::Items, Header::Any)
};

tags! { for Item:
    NAME (text()) "Its name, or `#` for the client's" => fields::name();
    ..get_rows(&KIND, Some(Era::Uo));
    ITEMLIST (name_of(&loot::ITEM_LIST)) .adds() "Makes the whole block a draw from a list";
    ID (shaped(Shape::Graphics, U16)) .marks("item_id") "Its graphic, or several to pick from" => fields::graphic();
    NAMELIST (name_of(&name_list::FOR_ITEMS)) .shares(NAME) "A list to draw its name from"
        => field!(name_list).then(|item| item.name = None).unless(|item| item.name.is_some());
    COLORLIST | COLOURLIST (name_of(&hue_list::KIND)) .shares(COLOR) "A list to draw its hue from"
        => field!(hue_list).then(|item| item.hue = None);
    COLOR | COLOUR (hue()) "Its hue" => field!(hue).then(|item| item.hue_list = None);
    LAYER (number(U8).within(0, 29, "layers run from 1 to 29")) "Where it is worn" => field!(layer);
    PILEABLE (number(I16)) "Whether it stacks" => field!(stackable);
    MOVABLE (number(U8).within(0, 4, "it runs from 0 to 4")) "Who can move it" => field!(movable);
    DYEABLE | DYE (number(I16)) "Whether it can be dyed" => field!(dyeable);
    DECAY (number(I16).within(0, 1, "only 1 turns decay on")) "Whether it decays" => fields::decay();
    VISIBLE (number(U8).within(0, 3, "it runs from 0 to 3")) "Who can see it" => field!(visibility);
    STR | ST | STRENGTH (number(I16)) "The strength needed to wear it" => field!(strength_required);
    STRADD | ST2 (number(I16)) "Bonus to its wearer's strength" => field!(strength_bonus);
    DEXADD | DX2 (number(I16)) "Bonus to its wearer's dexterity" => field!(dexterity_bonus);
    INTADD | IN2 (number(I16)) "Bonus to its wearer's intelligence" => field!(intelligence_bonus);
    SPD | SPEED (number(U8)) "A weapon's speed" => field!(speed);
    DEF (range(U16)) "Its armour rating" => field!(armor_rating).then(|item| item.armor_bonus = None);
    HP (range(I16)) "Its durability" => fields::hits();
    MAXITEMS (number(U16)) .since(Release::V4) "The most items that it holds" => field!(max_items);
    LODAMAGE (number(I16)) "The low end of its damage" => field!(damage_min).unless(has_damage_range);
    HIDAMAGE (number(I16)) .at_least(LODAMAGE) "The high end of its damage" => field!(damage_max).unless(has_damage_range);
    DAMAGE | ATT (range(I16)) "A weapon's damage" => fields::damage();
    DEFBONUS (range(U16)) .since(Release::V6) .adds() "Added to its armour rating"
        => sum(|item: &Item| item.armor_bonus, |item| &mut item.armor_bonus);
    MAXHP (number(U16)) "Its most durability" => fields::max_hits();
    WEIGHT (number(I32).within(0, i64::MAX, "a weight is not negative")) "Its weight, in hundredths of a stone"
        => fields::stones(|item| item.weight, |item| &mut item.weight);
    WEIGHTMAX (number(I32)) "The most weight that it holds"
        => fields::stones(|item| item.max_weight, |item| &mut item.max_weight);
    AMOUNT (number(U16).within(1, i64::MAX, "a stack holds 1 or more")) "How many are in the stack" => fields::amount();
    VALUE (pair(U32).plausible(Plausible::Prices)) "What vendors ask, and what they pay" => fields::prices();
    NEWBIE (bare()) "Kept on death" => fields::newbie();
    LOOT (stack_of(&loot::LOOT_LIST)) .adds() "A loot list to fill it from, and how many draws" => list!(loot);
    PACKITEM (stack_of(&KIND)) .adds() "An item inside it, and how many" => list!(pack_items);
    CUSTOMINTTAG (parts(' ', [text(), number(I32)])) .adds() "A key and a number, for scripts"
        => custom_tag(Custom::Integer, |item: &Item| &item.tags, |item| &mut item.tags);
    CUSTOMSTRINGTAG (text()) .adds() "A key and some text, for scripts"
        => custom_tag(Custom::Text, |item: &Item| &item.tags, |item| &mut item.tags);

    TYPE (number(U8)) "The number of what it does when used" => field!(item_type);
    SCRIPT (script()) .adds() .marks("scripts") "The number of a script"
        => template::scripts::<Item>(|item| &item.scripts, |item| &mut item.scripts);
    EVENT (text()) .since(Release::V5) "The event that it belongs to";
    NAME2 (text()) "Its name once identified";
    ORIGIN (text()) .since(Release::V6) "The era that it is from; only a label";
    SECTIONID (text()) .since(Release::V6) "The block name that scripts see";
    DIR | DIRECTION (required(I32)) "The way it faces, or a light's shape";
    RACE (number(U16).of(&super::race::KIND)) "The number of a race";
    PRIV (number(U8)) "Privilege bits";
    CORPSE (number(I16)) "Whether it is a corpse";
    GLOW (number(I32)) "The item that makes it glow";
    GLOWBC (number(U16)) "Its hue while it does not glow";
    GLOWTYPE (number(I16)) "The effect of its glow";
    RESTOCK (number(U16)) "How many a vendor stocks";
    GOOD (number(I16)) "Its class of trade goods";
    STEALABLE (number(I16)) .since(Release::V6) "Whether it can be stolen";
    DISABLED (number(I16)) "Whether it cannot be used";
    WIPE (number(I16)) "Whether the wipe command removes it";
    DISPELLABLE (bare()) "Can be dispelled";
    CREATOR (number(I32)) "The serial of its maker";
    RANK (number(I16)) "Its quality as a crafted item";
    SK_MADE (number(I16)) "The skill that made it";

    DEX | DX | DEXTERITY (range(I16)) "The dexterity needed to wear it";
    INT | IN | INTELLIGENCE (number(I16)) "The intelligence needed to wear it";
    LOWERSTATREQ (number(I16)) .since(Release::V7A) "Percent off the stats needed to wear it";
    AC (number(I16)) "Its armour class, for races' limits";
    RESISTFIRE (range(U16)) .since(Release::V4W) "Fire resistance" => resistances::one(Resisted::Fire);
    RESISTCOLD (range(U16)) .since(Release::V4W) "Cold resistance" => resistances::one(Resisted::Cold);
    RESISTLIGHTNING (range(U16)) .since(Release::V4W) "Energy resistance" => resistances::one(Resisted::Energy);
    RESISTPOISON (range(U16)) .since(Release::V4W) "Poison resistance" => resistances::one(Resisted::Poison);
    ELEMENTRESIST (numbers(&[4], U16)) "Fire, cold, energy and poison resistance" => resistances::all();
    ERBONUS (numbers(&[4], U16)) .since(Release::V6) .adds() "Added to those four resistances" => resistances::bonus();
    DURABILITYHPBONUS (number(I16)) .since(Release::V7A) "Percent added to its durability";
    DAMAGEABLE (number(I16)) .since(Release::V4W) "Whether it can be damaged";
    USESLEFT (number(U16)) .since(Release::V5) "The uses that it has left";
    MAXUSES (number(U16)) .since(Release::V5) "Its most uses";

    BASERANGE (number(I16)) .since(Release::V4W) "A thrown weapon's base range";
    MAXRANGE (number(I16)) .since(Release::V4W) "A weapon's range";
    AMMO (numbers(&[1, 2], U32)) "The graphic and hue of its ammunition";
    AMMOFX (numbers(&[1, 2, 3], U32)) "The graphic, hue and render mode of its shot";
    POISONED (number(I16)) "The poison on it";
    HEAT (number(I16)) "Whether it deals heat damage";
    COLD (number(I16)) "Whether it deals cold damage";
    LIGHT (number(I16)) "Whether it deals light damage";
    LIGHTNING (number(I16)) "Whether it deals lightning damage";
    RAIN (number(I16)) "Whether it deals rain damage";
    SNOW (number(I16)) "Whether it deals snow damage";
    POISONDAMAGE (number(I16)) "Whether it deals poison damage";

    DAMAGEINCREASE (number(I16)) .since(Release::V7A) "Bonus to damage";
    SWINGSPEEDINCREASE (number(I16)) .since(Release::V7A) "Bonus to swing speed";
    HITCHANCE (number(I16)) .since(Release::V7A) "Bonus to the chance to hit";
    DEFENSECHANCE (number(I16)) .since(Release::V7A) "Bonus to the chance to dodge";
    LUCK (number(I16)) .since(Release::V7A) "Luck";
    HEALTHREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining hits";
    STAMINAREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining stamina";
    MANAREGENBONUS (number(I16)) .since(Release::V7A) "Bonus to regaining mana" => field!(mana_regeneration);
    HEALTHBONUS (number(I16)) .since(Release::V7A) "Bonus to most hits";
    STAMINABONUS (number(I16)) .since(Release::V7A) "Bonus to most stamina";
    MANABONUS (number(I16)) .since(Release::V7A) "Bonus to most mana";
    HEALTHLEECH (number(I16)) .since(Release::V7A) "Hits drained by a blow";
    STAMINALEECH (number(I16)) .since(Release::V7A) "Stamina drained by a blow";
    MANALEECH (number(I16)) .since(Release::V7A) "Mana drained by a blow";
    TITHING (number(I32)) .since(Release::V7A) "Tithing points";
    ARTIFACTRARITY (number(I16)) .since(Release::V7A) "Its rarity as an artifact";
    OFFSPELL (number(I16)) "A spell that it casts on a hit";
    SPELLS (numbers(&[3], U32)) .since(Release::V6) "Three masks of the spells in a book";

    MORE (free_data()) "Data for scripts and item types";
    MORE0 (free_data()) .since(Release::V6) "Data for scripts and item types";
    MORE1 (free_data()) .since(Release::V6) "Data for scripts and item types";
    MORE2 (free_data()) "Data for scripts and item types";
    MOREX (free_data()) "Data for scripts and item types";
    MOREY (free_data()) "Data for scripts and item types";
    MOREZ (free_data()) "Data for scripts and item types";
    SPAWNOBJ (text().naming(Target::Blocks(vec![&npc::KIND, &KIND]))) "What a spawner makes";
    SPAWNOBJLIST (text().naming(Target::Blocks(vec![&npc_list::KIND, &loot::ITEM_LIST])))
        "A list that a spawner makes from";
    INTERVAL (pair(U8)) "A spawner's least and most minutes";
    ADDMENUITEM (shaped(Shape::Commas(5), I32)) .adds() "Its place in the game masters' menu";
}

/// One 32-bit number, or its four bytes.
fn free_data() -> ValueSpec {
    numbers(&[1, 4], U32)
}

impl Convert for Item {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.draw_from = template::read(self, reader, ITEMLIST);
        (self.id, self.comment) = (reader.id(), reader.title());
        if !self.scripts.is_empty() && template::replaces_scripts(self, reader.context) {
            self.replaces.push(Gathered::Scripts);
        }
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        Box::new(move |at, text| {
            let item = &pack.items[at];
            template::write(item, &KIND, context, text);
            if let Some(list) = item.draw_from.as_ref().and_then(|list| list.write(context)) {
                text.tag(ITEMLIST.0, &list);
            }
        })
    }

    fn id_claim(block: &Block<'_>, file: &DfnFile<'_>, short_ids: &ShortIds) -> IdClaim {
        ids::claim(block, file.group, short_ids)
    }
}
