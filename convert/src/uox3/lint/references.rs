//! Which blocks a line names.

use super::Subject;
use crate::uox3::dfn::{BlockKind, Category, Entry, ListLine, Tag, get_targets};

/// What a name should be the name of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Wanted {
    /// A block of any of these kinds.
    Block(&'static [BlockKind]),
    Script,
    DictionaryEntry,
}

const NPC: Wanted = Wanted::Block(&[BlockKind::Npc]);
const ITEM: Wanted = Wanted::Block(&[BlockKind::Item]);
const NPC_LIST: Wanted = Wanted::Block(&[BlockKind::NpcList]);
const ITEM_LIST: Wanted = Wanted::Block(&[BlockKind::ItemList]);
const LOOT_LIST: Wanted = Wanted::Block(&[BlockKind::LootList]);
const FOOD_LIST: Wanted = Wanted::Block(&[BlockKind::FoodList]);

/// Calls `each` with every name in a line.
pub(super) fn visit<'a>(
    subject: Subject<'a>,
    entry: &Entry<'a>,
    mut each: impl FnMut(&'a str, Wanted),
) {
    let is = |key: &str| entry.key.eq_ignore_ascii_case(key) && !entry.value.is_empty();
    let first_name = || ListLine::new(entry.value).name;
    match (subject.block.category, subject.block.kind) {
        (_, BlockKind::Npc | BlockKind::Item) => of_template(subject, entry, each),
        (
            _,
            BlockKind::NpcList | BlockKind::ItemList | BlockKind::LootList | BlockKind::FoodList,
        ) => {
            of_list(subject.block.kind, entry)
                .into_iter()
                .for_each(|(name, kind)| each(name, kind));
        }
        (_, BlockKind::ShopList) if is("SELLITEM") || is("RSHOPITEM") || is("SHOPITEM") => {
            each(entry.value, ITEM);
        }
        (Category::Carve | Category::Create, _) if is("ADDITEM") => each(first_name(), ITEM),
        (Category::Newbie, _) if is("PACKITEM") || is("EQUIPITEM") => each(first_name(), ITEM),
        (Category::Spawn, _) => {
            let keys =
                [("NPC", NPC), ("ITEM", ITEM), ("NPCLIST", NPC_LIST), ("ITEMLIST", ITEM_LIST)];
            if let Some((_, wanted)) = keys.into_iter().find(|(key, _)| is(key)) {
                entry.value.split(',').for_each(|name| each(name.trim_ascii(), wanted));
            }
        }
        _ => {}
    }
}

fn of_list<'a>(kind: BlockKind, entry: &Entry<'a>) -> Option<(&'a str, Wanted)> {
    let line = ListLine::new(entry.line);
    let wanted = match (line.nested.map(|nested| nested.kind()), kind) {
        (Some(BlockKind::NpcList), _) => NPC_LIST,
        (Some(BlockKind::ItemList), _) => ITEM_LIST,
        (Some(BlockKind::LootList), _) => LOOT_LIST,
        (Some(_), _) => FOOD_LIST,
        (None, BlockKind::FoodList) => return None,
        (None, _) if entry.tag.is_some() => return None,
        (None, BlockKind::NpcList) => NPC,
        (None, _) if line.is_blank() => return None,
        (None, _) => ITEM,
    };
    Some((line.name, wanted))
}

fn of_template<'a>(subject: Subject<'a>, entry: &Entry<'a>, mut each: impl FnMut(&'a str, Wanted)) {
    let (kind, value) = (subject.block.kind, entry.value);
    let Some(tag) = entry.tag.filter(|&tag| tag.applies_to(kind) && !value.is_empty()) else {
        return;
    };
    let on_npc = kind == BlockKind::Npc;
    let wanted = match tag {
        Tag::Get | Tag::EraGet(_) => {
            let wanted = if on_npc { NPC } else { ITEM };
            return get_targets(&subject.library.conventions, value)
                .for_each(|name| each(name, wanted));
        }
        Tag::Loot => return each(ListLine::new(value).name, LOOT_LIST),
        Tag::PackItem => return each(ListLine::new(value).name, ITEM),
        Tag::EquipItem | Tag::SellItem | Tag::BuyItem | Tag::ShopItem => ITEM,
        Tag::NameList if on_npc => Wanted::Block(&[BlockKind::NpcNames]),
        Tag::NameList => Wanted::Block(&[BlockKind::ItemNames]),
        Tag::ColorList | Tag::SkinList | Tag::HairColor => Wanted::Block(&[BlockKind::Hues]),
        Tag::ShopList => Wanted::Block(&[BlockKind::ShopList]),
        Tag::Carve => Wanted::Block(&[BlockKind::Carve]),
        Tag::Food => FOOD_LIST,
        Tag::NpcList => NPC_LIST,
        Tag::ItemList => ITEM_LIST,
        Tag::SpawnObj => Wanted::Block(&[BlockKind::Npc, BlockKind::Item]),
        Tag::SpawnObjList => Wanted::Block(&[BlockKind::NpcList, BlockKind::ItemList]),
        Tag::Script => Wanted::Script,
        Tag::Name | Tag::Title if on_npc && value.bytes().all(|byte| byte.is_ascii_digit()) => {
            Wanted::DictionaryEntry
        }
        _ => return,
    };
    each(value, wanted);
}
