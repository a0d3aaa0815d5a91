//! The blocks whose lines are entries, not tags.

use spellwright_schema::{
    Carve, FoodList, HueList, Id, Legacy, Loot, LootEntry, NameList, NpcEntry, NpcList, Offer,
    Pack, Range, Section, Shop, Stack,
};

use super::Reader;
use crate::uox3::dfn::{BlockKind, Entry, Integer, ListLine, Nested, Tag, Width, is_structure};
use crate::uox3::fields::{Codec, Context, Fate, Given, IGNORED};

/// Reads the block as a record of `$type`. `$line` puts an entry in it, or gives `None`.
macro_rules! list {
    ($reader:ident, $pack:ident, $type:ident, $line:expr) => {{
        let mut list = $type::default();
        (list.id, list.comment) = ($reader.id(), $reader.comment());
        $reader.lines(&mut list, |list| &mut list.legacy, $line);
        $reader.store(list, $pack);
    }};
}

impl Reader<'_> {
    pub(super) fn list(&mut self, pack: &mut Pack) {
        let context = self.context;
        let number = |entry: &Entry<'_>| {
            Integer::read(entry.key, false).and_then(|_| {
                u16::try_from(Given::of_text(entry.key, Width::U16, context).number()).ok()
            })
        };
        match self.block.kind {
            BlockKind::ItemList | BlockKind::LootList => {
                list!(self, pack, Loot, |list, entry| loot_line(list, entry, context));
            }
            BlockKind::NpcList => {
                list!(self, pack, NpcList, |list, entry| npc_line(list, entry, context));
            }
            BlockKind::ShopList => {
                let mut last = None;
                list!(self, pack, Shop, |shop, entry| shop_line(shop, entry, &mut last, context));
            }
            BlockKind::NpcNames | BlockKind::ItemNames => {
                list!(self, pack, NameList, |list, entry| {
                    entry.tag.is_none().then(|| list.names.push(entry.line.into()))
                })
            }
            BlockKind::Hues => list!(self, pack, HueList, |list, entry| {
                number(entry).map(|hue| list.hues.push(spellwright_schema::Hue(hue)))
            }),
            BlockKind::FoodList => list!(self, pack, FoodList, |list, entry| {
                let line = ListLine::new(entry.line);
                if line.nested == Some(Nested::Foods) {
                    let inner = context.catalog.id(BlockKind::FoodList, line.name);
                    return inner.map(|inner| list.includes.push(inner));
                }
                number(entry).map(|food| list.graphics.push(spellwright_schema::Graphic(food)))
            }),
            BlockKind::Carve => list!(self, pack, Carve, |carve, entry| {
                let mut given = Given::new(entry, BlockKind::Carve, Width::U16, context);
                let stack =
                    Stack::read(&mut given).filter(|_| entry.key.eq_ignore_ascii_case("ADDITEM"));
                stack.map(|stack| carve.items.push(stack))
            }),
            _ => {
                let mut section = Section::default();
                (section.id, section.comment) = (self.id(), self.comment());
                for entry in &self.block.entries {
                    section.lines.push(entry.line.into());
                    self.tally.count(BlockKind::Other, None, Fate::Kept);
                }
                self.store(section, pack);
            }
        }
    }

    fn lines<T>(
        &mut self,
        list: &mut T,
        legacy: impl Fn(&mut T) -> &mut Legacy,
        mut take: impl FnMut(&mut T, &Entry<'_>) -> Option<()>,
    ) {
        for entry in &self.block.entries {
            let fate = if is_structure(entry.line) {
                Fate::Reported
            } else if take(list, entry).is_some() {
                Fate::Mapped
            } else {
                legacy(list).push(IGNORED, entry.line);
                Fate::Kept
            };
            self.tally.count(self.block.kind, None, fate);
        }
    }
}

/// A line of a weighted list and its weight, unless the server takes it for a tag.
fn weighted<'a>(entry: &Entry<'a>, context: Context<'_>) -> Option<(ListLine<'a>, Option<u32>)> {
    let line = ListLine::new(entry.line);
    let weight =
        line.weight.and_then(|text| u32::read(&mut Given::of_text(text, Width::I32, context)));
    (line.nested.is_some() || entry.tag.is_none()).then_some((line, weight.filter(|it| *it != 1)))
}

/// A line without its weight, which the blank that stands for it keeps.
fn unweighted(entry: &Entry<'_>) -> String {
    entry.line.split_once('|').map_or(entry.line, |(_, rest)| rest.trim()).to_owned()
}

fn loot_line(list: &mut Loot, entry: &Entry<'_>, context: Context<'_>) -> Option<()> {
    let ((line, weight), mut new) = (weighted(entry, context)?, LootEntry::default());
    new.weight = weight;
    match line.nested {
        Some(nested @ (Nested::Items | Nested::Loot)) => {
            new.loot_template_id = context.catalog.id(nested.kind(), line.name);
        }
        None if !line.is_blank() => new.item_id = context.catalog.id(BlockKind::Item, line.name),
        _ => {}
    }
    if new.item_id.is_some() || new.loot_template_id.is_some() {
        let amount = line.amount.and_then(|text| Given::of_text(text, Width::U16, context).range());
        new.amount = amount.filter(|amount| *amount != Range::fixed(1));
    } else if !line.is_blank() {
        new.legacy = Some(unweighted(entry));
    }
    list.entries.push(new);
    Some(())
}

fn npc_line(list: &mut NpcList, entry: &Entry<'_>, context: Context<'_>) -> Option<()> {
    let ((line, weight), mut new) = (weighted(entry, context)?, NpcEntry::default());
    new.weight = weight;
    match line.nested {
        Some(Nested::Npcs) => new.npc_list_id = context.catalog.id(BlockKind::NpcList, line.name),
        None => new.mobile_id = context.catalog.id(BlockKind::Npc, line.name),
        _ => {}
    }
    new.spliced = new.npc_list_id.is_some() && line.weight.is_none();
    if new.mobile_id.is_none() && new.npc_list_id.is_none() && !line.is_blank() {
        new.legacy = Some(unweighted(entry));
    }
    list.entries.push(new);
    Some(())
}

/// `last` is the tag of the item that a `VALUE` would price.
fn shop_line(
    shop: &mut Shop,
    entry: &Entry<'_>,
    last: &mut Option<Tag>,
    context: Context<'_>,
) -> Option<()> {
    let mut given = Given::new(entry, BlockKind::ShopList, Width::U32, context);
    let is_price = entry.tag == Some(Tag::Value);
    let tag = if is_price { *last } else { entry.tag };
    let offers = match tag? {
        Tag::SellItem => &mut shop.sells,
        Tag::BuyItem => &mut shop.buys,
        Tag::ShopItem => &mut shop.resells,
        _ => return None,
    };
    if is_price {
        offers.last_mut()?.price = Some(Codec::read(&mut given)?);
        return Some(());
    }
    let item = Id::read(&mut given);
    *last = tag.filter(|_| item.is_some());
    item.map(|item| offers.push(Offer::from(item)))
}
