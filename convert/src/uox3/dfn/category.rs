//! The namespaces of a shard, and the kinds of block in each.

use super::{Block, On};

/// A folder of `dfndata` that is read. Each is its own namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Category {
    Npc,
    Items,
    Spells,
    Creatures,
    Colors,
    Carve,
    HardItems,
    Spawn,
    Create,
    Newbie,
}

impl Category {
    const FOLDERS: [(Self, &str); 10] = [
        (Self::Npc, "npc"),
        (Self::Items, "items"),
        (Self::Spells, "spells"),
        (Self::Creatures, "creatures"),
        (Self::Colors, "colors"),
        (Self::Carve, "carve"),
        (Self::HardItems, "harditems"),
        (Self::Spawn, "spawn"),
        (Self::Create, "create"),
        (Self::Newbie, "newbie"),
    ];

    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        let named = |(_, folder): &&(Self, &str)| folder.eq_ignore_ascii_case(name);
        Self::FOLDERS.iter().find(named).map(|(category, _)| *category)
    }

    pub(crate) fn folder(self) -> &'static str {
        Self::FOLDERS[self as usize].1
    }

    /// Whether its blocks go into the pack. The others are read for their references only.
    pub(crate) fn is_converted(self) -> bool {
        !matches!(self, Self::Spawn | Self::Create | Self::Newbie)
    }

    /// What a file outside any `dfndata` holds, going by its headers and tags.
    pub(super) fn guess(file_name: &str, blocks: &[Block<'_>]) -> Self {
        let mut votes = [0_usize; Self::FOLDERS.len()];
        for block in blocks {
            match Self::of_header(&block.key) {
                Some(category) => votes[category as usize] += 1,
                None => {
                    block.entries.iter().for_each(|entry| match entry.tag.map(|tag| tag.on()) {
                        Some(On::Npc) => votes[Self::Npc as usize] += 1,
                        Some(On::Item) => votes[Self::Items as usize] += 1,
                        _ => {}
                    })
                }
            }
        }
        votes[Self::Items as usize] += usize::from(file_name.to_lowercase().contains("item"));
        let all = Self::FOLDERS.iter().rev().map(|(category, _)| *category);
        all.max_by_key(|&category| votes[category as usize]).unwrap_or(Self::Npc)
    }

    /// The one category in which a header has a meaning.
    pub(super) fn of_header(key: &str) -> Option<Self> {
        let word = key.split_once(char::is_whitespace)?.0;
        let mut homes = KINDS.iter().filter(|(.., keyword)| *keyword == word);
        homes.next().filter(|_| homes.next().is_none()).map(|(category, ..)| *category)
    }
}

/// What a block defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockKind {
    Npc,
    Item,
    NpcList,
    ItemList,
    LootList,
    ShopList,
    FoodList,
    NpcNames,
    ItemNames,
    Hues,
    Spell,
    Creature,
    Carve,
    /// Menus, item types, hard-coded items, spawn regions and whatever else is not interpreted.
    Other,
}

const KINDS: [(Category, BlockKind, &str); 12] = [
    (Category::Npc, BlockKind::NpcList, "NPCLIST"),
    (Category::Npc, BlockKind::NpcNames, "RANDOMNAME"),
    (Category::Items, BlockKind::ItemList, "ITEMLIST"),
    (Category::Items, BlockKind::LootList, "LOOTLIST"),
    (Category::Items, BlockKind::ShopList, "SHOPLIST"),
    (Category::Items, BlockKind::FoodList, "FOODLIST"),
    (Category::Items, BlockKind::ItemNames, "RANDOMNAME"),
    (Category::Items, BlockKind::Other, "ITEMMENU"),
    (Category::Colors, BlockKind::Hues, "RANDOMCOLOR"),
    (Category::Spells, BlockKind::Spell, "SPELL"),
    (Category::Creatures, BlockKind::Creature, "CREATURE"),
    (Category::Carve, BlockKind::Carve, "CARVE"),
];

impl BlockKind {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 14] = [
        Self::Npc, Self::Item, Self::NpcList, Self::ItemList, Self::LootList, Self::ShopList,
        Self::FoodList, Self::NpcNames, Self::ItemNames, Self::Hues, Self::Spell, Self::Creature,
        Self::Carve, Self::Other,
    ];

    /// The kind of the block whose normalised header is `key`.
    pub(crate) fn of(category: Category, key: &str) -> Self {
        let word = key.split_once(char::is_whitespace).map(|(word, _)| word);
        let listed = KINDS.iter().find(|row| row.0 == category && Some(row.2) == word);
        match (listed, category) {
            (Some((_, kind, _)), _) => *kind,
            (None, Category::Npc) => Self::Npc,
            (None, Category::Items) if key != "ITEMTYPES" => Self::Item,
            _ => Self::Other,
        }
    }

    /// Its category, and the word that its headers begin with, if they have one.
    pub(crate) fn home(self) -> (Category, Option<&'static str>) {
        match (self, KINDS.iter().find(|(_, kind, _)| *kind == self)) {
            (Self::Npc, _) => (Category::Npc, None),
            (Self::Other, _) | (_, None) => (Category::Items, None),
            (_, Some((category, _, word))) => (*category, Some(word)),
        }
    }
}
