//! The id that each block has in a pack, and the way back from an id to a header.

use compact_str::{CompactString, format_compact};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use spellwright_schema::{Graphic, Id, InputError, Item, Kind, slug};

use super::dfn::{Block, BlockKind, Definitions, Integer, Library, SpellTag, Tag, key_of};
use crate::presets;

/// The ids of name lists 1 to 20, which are Moongate's.
#[rustfmt::skip]
const NAME_LISTS: [&str; 20] = [
    "male", "female", "orc", "lizardman", "daemon", "ratman", "balron", "bird", "ethereal_warrior",
    "centaur", "pixie", "list_12", "fire_gargoyle", "dark_father", "darknight_creeper", "impaler",
    "shadow_knight", "golem_controller", "savage", "ancient_lich",
];
const BLANK_SCROLL: Graphic = Graphic(0x0E34);
const LONGEST_NAME: usize = 48;

/// The fixed ids of reagents, scrolls and books, by graphic.
pub(super) struct ShortIds(HashMap<Graphic, Id<Item>>);

impl ShortIds {
    pub(super) fn new() -> Result<Self, InputError> {
        let is_supply = |item: &&Item| {
            matches!(item.script_id.as_deref(), None | Some("spell_scroll" | "spellbook"))
        };
        let items = presets::classic_items()?;
        let pair = |item: &Item| Some((*item.item_id.first()?, item.id.clone()));
        let blank = (BLANK_SCROLL, "blank_scroll".into());
        Ok(Self(items.iter().filter(is_supply).filter_map(pair).chain([blank]).collect()))
    }

    pub(super) fn get(&self, graphic: Graphic) -> Option<&Id<Item>> {
        self.0.get(&graphic)
    }

    fn graphic_of(&self, id: &str) -> Option<Graphic> {
        self.0.iter().find(|(_, short)| **short == id).map(|(graphic, _)| *graphic)
    }
}

/// The kind of record that a kind of block becomes.
pub(super) fn record_kind(kind: BlockKind) -> Kind {
    match kind {
        BlockKind::Npc => Kind::Mobile,
        BlockKind::Item => Kind::Item,
        BlockKind::NpcList => Kind::NpcList,
        BlockKind::ItemList | BlockKind::LootList => Kind::Loot,
        BlockKind::ShopList => Kind::Shop,
        BlockKind::FoodList => Kind::FoodList,
        BlockKind::NpcNames | BlockKind::ItemNames => Kind::NameList,
        BlockKind::Hues => Kind::HueList,
        BlockKind::Spell => Kind::Spell,
        BlockKind::Creature => Kind::Body,
        BlockKind::Carve => Kind::Carve,
        BlockKind::Other => Kind::Section,
    }
}

/// Which id each header has, and which header each id.
#[derive(Default)]
pub(super) struct Catalog {
    ids: HashMap<(BlockKind, CompactString), CompactString>,
    headers: HashMap<(Kind, CompactString), (BlockKind, CompactString)>,
    /// The items that each reagent tag stands for, the usual one first.
    pub(super) reagents: Vec<(SpellTag, Id<Item>)>,
}

/// The name by which a block is told from others of its kind.
pub(super) fn own_name(block: &Block<'_>) -> CompactString {
    match block.kind {
        BlockKind::Other => format_compact!("{} {}", block.category.folder(), block.header),
        _ => block.name().into(),
    }
}

impl Catalog {
    /// An id depends on its own block alone. Where two blocks would have one id, the one whose
    /// header is most like it keeps it, and the other's gains a hash of its header.
    pub(super) fn of_library(library: &Library<'_>, short: &ShortIds) -> Self {
        let reserved: HashSet<&str> = short.0.values().map(Id::as_str).collect();
        let of_file = |file: &Definitions<'_>| -> Vec<_> {
            let has_id = |block: &&Block<'_>| {
                let is_numbered = matches!(block.kind, BlockKind::Spell | BlockKind::Creature);
                block.category.is_converted() && !block.is_replaced && !is_numbered
            };
            let claim = |block: &Block<'_>| {
                let (id, rank) = match block.kind {
                    BlockKind::Item => item_id(block, file.group, short, &reserved),
                    _ => (plain_id(block), 1),
                };
                let rank = rank + u8::from(id != block.name());
                (rank, block.kind, key_of(&own_name(block)), CompactString::from(id))
            };
            file.blocks.iter().filter(has_id).map(claim).collect()
        };
        let claims: Vec<_> = library.files.par_iter().flat_map_iter(of_file).collect();
        let mut winners: HashMap<(Kind, &str), (u8, &str)> = HashMap::default();
        winners.reserve(claims.len());
        for (rank, kind, key, id) in &claims {
            let best = winners.entry((record_kind(*kind), id)).or_insert((*rank, key));
            *best = (*best).min((*rank, key));
        }
        let mut catalog = Self::default();
        catalog.ids.reserve(claims.len());
        for (rank, kind, key, id) in &claims {
            let has_won = winners.get(&(record_kind(*kind), id.as_str())) == Some(&(*rank, key));
            let id = if has_won { id.clone() } else { format_compact!("{id}_{:06x}", hash(key)) };
            catalog.ids.insert((*kind, key.clone()), id);
        }
        catalog
    }

    /// Notes that the record `id` is written as a block of this kind and name. Returns false if
    /// another has that name already.
    pub(super) fn insert(&mut self, kind: BlockKind, name: &str, id: &str) -> bool {
        let key = (kind, key_of(name));
        if self.ids.contains_key(&key) {
            return false;
        }
        self.ids.insert(key, id.into());
        self.headers.insert((record_kind(kind), id.into()), (kind, name.into()));
        true
    }

    /// The id of the block that a reference names.
    pub(super) fn id<T>(&self, kind: BlockKind, name: &str) -> Option<Id<T>> {
        self.ids.get(&(kind, key_of(name))).map(|id| Id::new(id.clone()))
    }

    /// The kind of block that a record is written as, and its name there.
    pub(super) fn header(&self, kind: Kind, id: &str) -> Option<(BlockKind, &str)> {
        self.headers.get(&(kind, id.into())).map(|(kind, name)| (*kind, name.as_str()))
    }
}

/// FNV-1a, cut short. It is part of ids, so it must never change.
fn hash(text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes().fold(0x811C_9DC5, step) >> 8
}

fn plain_id(block: &Block<'_>) -> String {
    let name = slug(block.name());
    let is_wordless = !name.contains(char::is_alphabetic);
    let prefix = match block.kind {
        BlockKind::NpcNames => {
            let known = name.parse().ok().and_then(|n: usize| NAME_LISTS.get(n.checked_sub(1)?));
            match known {
                Some(known) => return (*known).into(),
                None if is_wordless => "list",
                None => return name,
            }
        }
        BlockKind::ItemList => "item_list",
        BlockKind::ItemNames => "item_names",
        BlockKind::Carve => "carve",
        BlockKind::Other => block.category.folder(),
        _ if !is_wordless => return name,
        BlockKind::Npc => "npc",
        BlockKind::Item => "item",
        BlockKind::LootList => "loot",
        BlockKind::ShopList => "shop",
        BlockKind::Hues => "hues",
        _ => "list",
    };
    format!("{prefix}_{name}").trim_end_matches('_').to_owned()
}

/// An item's id, and how weak its claim to that is.
fn item_id(
    block: &Block<'_>,
    group: &str,
    short: &ShortIds,
    reserved: &HashSet<&str>,
) -> (String, u8) {
    let own = |tag| {
        let mut entries = block.entries.iter().rev();
        entries.find(|entry| entry.tag == Some(tag) && !entry.value.is_empty()).map(|it| it.value)
    };
    let graphic = |text: &str| {
        let number = Integer::read(text, false).filter(|number| number.rest.is_empty())?;
        u16::try_from(number.value).ok().map(Graphic)
    };
    if !block.key.starts_with("0X") {
        let id = plain_id(block);
        if !reserved.contains(id.as_str()) {
            return (id, 1);
        }
        // A fixed id always means that reagent, scroll or book, never a second name for one.
        return match own(Tag::Id).map(graphic) {
            Some(drawn) if drawn == short.graphic_of(&id) => (id, 2),
            Some(_) => (id + "_item", 1),
            None => (id + "_alias", 1),
        };
    }
    if let Some(id) = graphic(block.header).and_then(|graphic| short.get(graphic)) {
        return (id.to_string(), 0);
    }
    let name = own(Tag::Name).map(|name| slug(&singular(name))).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| slug(group.rsplit('/').next().unwrap_or_default()));
    let name = ["a_", "an_"].iter().find_map(|article| name.strip_prefix(article)).unwrap_or(&name);
    let name = name[..name.floor_char_boundary(LONGEST_NAME)].trim_end_matches('_');
    let id = format!("{name}_{}", slug(&block.header.to_lowercase()));
    (id.trim_start_matches('_').to_owned(), 1)
}

/// `loa%ves/f% of bread` for one of them.
fn singular(name: &str) -> String {
    let parts = name.split('%').enumerate();
    let one = |(at, part): (usize, &'_ str)| match at % 2 {
        0 => part.to_owned(),
        _ => part.split_once('/').map_or("", |(_, one)| one).to_owned(),
    };
    parts.map(one).collect()
}
