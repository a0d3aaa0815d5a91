//! The kinds of block. Each file has a kind's `KIND`, its table of tags and, if its blocks become
//! records, that type's `Convert`. A kind is read once it has a row in [`ENTRIES`].

mod advance;
pub(super) mod carve;
pub(super) mod command;
pub(super) mod craft_link;
pub(super) mod craft_menu;
pub(super) mod creature;
pub(super) mod equip_list;
mod food_list;
pub(super) mod house;
pub(super) mod html;
mod hue_list;
mod inert;
pub(super) mod item;
pub(super) mod location;
pub(super) mod loot;
pub(super) mod map;
pub(super) mod menus;
pub(super) mod misc;
mod msgboard;
pub(super) mod music;
pub(super) mod name_list;
pub(super) mod npc;
pub(super) mod npc_list;
pub(super) mod ore;
pub(super) mod race;
pub(super) mod recipe;
pub(super) mod region;
pub(super) mod resource;
pub(super) mod section;
pub(super) mod server_script;
mod shop;
pub(super) mod skill;
pub(super) mod spawn;
pub(super) mod spell;
pub(super) mod starting_items;
mod template;
pub(super) mod titles;
pub(super) mod weather;
mod weighted;
pub(super) mod zone;

use std::sync::LazyLock;

use spellwright_schema::{
    Body, Carve, CraftLink, CraftMenu, EquipList, FoodList, HueList, Item, Location, Loot, Mobile,
    MusicList, NameList, NpcList, Ore, Race, Recipe, Region, Resource, Section, Shop, SkillRules,
    Spawn, Spell, StartingItems, WorldMap, Zone,
};

use super::server::{KindRef, Kinds, Nested, TagsFn};
use super::table::{Conversion, KindEntry};
pub(super) use template::is_stat_and_equipment;

/// A record that could be several kinds of block is exported as the first that accepts it, and
/// a header belongs to the first kind whose keyword it starts with.
pub(super) static ENTRIES: &[KindEntry] = &[
    KindEntry::converted::<Mobile>(&npc::KIND),
    KindEntry::converted::<NpcList>(&npc_list::KIND),
    KindEntry::converted::<Item>(&item::KIND),
    KindEntry::converted::<Loot>(&loot::ITEM_LIST),
    KindEntry::converted::<Loot>(&loot::LOOT_LIST),
    KindEntry::converted::<Shop>(&shop::KIND),
    KindEntry::converted::<FoodList>(&food_list::KIND),
    KindEntry::converted::<NameList>(&name_list::FOR_ITEMS),
    KindEntry::converted::<NameList>(&name_list::FOR_NPCS),
    KindEntry::converted::<HueList>(&hue_list::KIND),
    KindEntry::converted::<Spell>(&spell::KIND),
    KindEntry::converted::<Body>(&creature::KIND),
    KindEntry::converted::<Spawn>(&spawn::KIND),
    KindEntry::converted::<Region>(&region::KIND),
    KindEntry::converted::<MusicList>(&music::COMBAT),
    KindEntry::converted::<MusicList>(&music::DEATH),
    KindEntry::converted::<MusicList>(&music::KIND),
    KindEntry::converted::<Zone>(&zone::INSTANT_LOGOUT),
    KindEntry::converted::<Zone>(&zone::SHIPWRECKS),
    KindEntry::converted::<Zone>(&zone::JAILS),
    KindEntry::converted::<WorldMap>(&map::KIND),
    KindEntry::converted::<Location>(&location::KIND),
    KindEntry::converted::<Recipe>(&recipe::KIND),
    KindEntry::converted::<Resource>(&resource::KIND),
    KindEntry::converted::<CraftMenu>(&craft_menu::KIND),
    KindEntry::converted::<CraftLink>(&craft_link::KIND),
    KindEntry::converted::<StartingItems>(&starting_items::BEST_SKILL),
    KindEntry::converted::<StartingItems>(&starting_items::DEFAULT),
    KindEntry::converted::<Race>(&race::KIND),
    KindEntry::converted::<EquipList>(&equip_list::KIND),
    KindEntry::converted::<SkillRules>(&skill::KIND),
    KindEntry::converted::<Ore>(&ore::KIND),
    KindEntry::converted::<Section>(&spawn::PREDEFINED),
    KindEntry::converted::<Section>(&map::TILE),
    KindEntry::converted::<Section>(&race::COMBAT_MODS),
    KindEntry::converted::<Section>(&ore::LIST),
    KindEntry::converted::<Carve>(&carve::KIND),
    KindEntry::converted::<Section>(&menus::ITEMS),
    KindEntry::converted::<Section>(&menus::HELP),
    KindEntry::converted::<Section>(&menus::TRACKING),
    KindEntry::converted::<Section>(&menus::POLYMORPH),
    KindEntry::converted::<Section>(&advance::KIND),
    KindEntry::converted::<Section>(&command::RANK),
    KindEntry::converted::<Section>(&command::LEVELS),
    KindEntry::converted::<Section>(&command::OVERRIDES),
    KindEntry::converted::<Section>(&house::FITTING),
    KindEntry::converted::<Section>(&house::KIND),
    KindEntry::converted::<Section>(&html::KIND),
    KindEntry::converted::<Section>(&misc::BOOK),
    KindEntry::converted::<Section>(&misc::BOOK_PAGE),
    KindEntry::converted::<Section>(&misc::TIPS),
    KindEntry::converted::<Section>(&misc::TIP_TEXT),
    KindEntry::converted::<Section>(&misc::MESSAGE_OF_THE_DAY),
    KindEntry::converted::<Section>(&misc::DIALOG),
    KindEntry::converted::<Section>(&misc::DIALOG_TEXT),
    KindEntry::converted::<Section>(&msgboard::ESCORTS),
    KindEntry::converted::<Section>(&msgboard::POST),
    KindEntry::converted::<Section>(&titles::SKILL),
    KindEntry::converted::<Section>(&titles::PROWESS),
    KindEntry::converted::<Section>(&titles::FAME),
    KindEntry::converted::<Section>(&titles::MURDERER),
    KindEntry::converted::<Section>(&weather::KIND),
    KindEntry::converted::<Section>(&section::ITEM_TYPES),
    KindEntry::converted::<Section>(&section::HARD_ITEM),
    KindEntry::converted::<Section>(&section::UNKNOWN),
];

pub(super) static KINDS: LazyLock<Kinds> = LazyLock::new(|| Kinds {
    all: ENTRIES.iter().map(|entry| entry.kind).collect(),
    unknown: &section::UNKNOWN,
});

/// In `npc`, `items` and `harditems`, the server sorts every line by one table of all these tags.
static SHARED_TAGS: &[TagsFn] = &[npc::tags, item::tags, inert::tags];

/// How blocks of a kind become records, if they do.
pub(super) fn conversion_of(kind: KindRef) -> Option<&'static Conversion> {
    ENTRIES.iter().find(|entry| entry.kind == kind).map(|entry| &entry.conversion)
}

/// Whether a kind is an NPC, an item, or the defaults of a bare graphic, which read like an item.
pub(super) fn is_template(kind: KindRef) -> bool {
    [&npc::KIND, &item::KIND, &section::HARD_ITEM].contains(&kind)
}

/// The kind of list that a line such as `ITEMLIST=gems` names.
pub(super) fn nested_kind(nested: Nested) -> KindRef {
    match nested {
        Nested::Items => &loot::ITEM_LIST,
        Nested::Loot => &loot::LOOT_LIST,
        Nested::Npcs => &npc_list::KIND,
        Nested::Foods => &food_list::KIND,
    }
}

/// What nearly every kind's file uses.
mod prelude {
    pub(super) use spellwright_schema::Pack;

    pub(super) use super::SHARED_TAGS;
    pub(super) use crate::uox3::server::shape::*;
    pub(super) use crate::uox3::server::{
        Block, BlockKind, Category, DfnFile, Duplicates, Header, KindRef, Release, Tag, TagName,
    };
    pub(super) use crate::uox3::table::{
        BlockReader, Codec, Context, Convert, IdClaim, Line, RecordWriter, Row, Shard, ShortIds,
        TagValue, field, flag, in_tenths, list, number_in, plain, prefixed_id, switch,
        table_writer, tags, whole_seconds,
    };
}
