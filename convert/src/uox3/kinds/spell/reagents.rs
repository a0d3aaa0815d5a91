//! The tags that count a spell's reagents, and the items that they stand for.

use spellwright_schema::{Graphic, Id, Index, Item, Kind, Reagent, Spell, Templates};

use super::Field;
use crate::uox3::kinds::prelude::*;

/// Each reagent's tag, name and graphic, in the order that a spell lists them.
const REAGENTS: [(&str, &str, Graphic); 13] = [
    ("PEARL", "Black pearls needed", Graphic(0x0F7A)),
    ("MOSS", "Blood moss needed", Graphic(0x0F7B)),
    ("GARLIC", "Garlic needed", Graphic(0x0F84)),
    ("GINSENG", "Ginseng needed", Graphic(0x0F85)),
    ("DRAKE", "Mandrake root needed", Graphic(0x0F86)),
    ("SHADE", "Nightshade needed", Graphic(0x0F88)),
    ("ASH", "Sulfurous ash needed", Graphic(0x0F8C)),
    ("SILK", "Spider's silk needed", Graphic(0x0F8D)),
    ("BATWING", "Bat wings needed", Graphic(0x0F78)),
    ("DAEMONBLOOD", "Daemon blood needed", Graphic(0x0F7D)),
    ("GRAVEDUST", "Grave dust needed", Graphic(0x0F8F)),
    ("NOXCRYSTAL", "Nox crystals needed", Graphic(0x0F8E)),
    ("PIGIRON", "Pig iron needed", Graphic(0x0F8A)),
];

/// How many of those are Magery's. The rest came with Necromancy.
const OF_MAGERY: usize = 8;

pub(super) fn rows() -> impl Iterator<Item = Row<Spell>> {
    REAGENTS.iter().enumerate().map(|(at, &(name, meaning, _))| {
        let mut tag = Tag::new(TagName(name), required(U8), meaning);
        tag.since = (at >= OF_MAGERY).then_some(Release::V7A);
        (tag, Some(count(TagName(name))))
    })
}

fn count(tag: TagName) -> Field {
    Field::read(move |spell, value| {
        let (_, item) = value.context.catalog.reagents.iter().find(|(own, _)| *own == tag)?;
        spell.reagents.retain(|reagent| reagent.template != *item);
        let amount = u32::read(value).filter(|amount| *amount > 0);
        spell.reagents.extend(amount.map(|amount| Reagent::new(item.clone(), amount)));
        Some(())
    })
    .write(move |spell, context| {
        let items = || context.catalog.reagents.iter().filter(|(own, _)| *own == tag);
        let is_counted = |reagent: &&Reagent| items().any(|(_, item)| *item == reagent.template);
        let amounts = spell.reagents.iter().filter(is_counted).map(|reagent| reagent.amount);
        amounts.reduce(u32::saturating_add).map(|amount| amount.to_string())
    })
}

pub(super) fn sort(spell: &mut Spell, context: Context<'_>) {
    let tag_of = |item: &Id<Item>| context.catalog.reagents.iter().find(|it| it.1 == *item);
    let rank = |tag: TagName| REAGENTS.iter().position(|(name, ..)| *name == tag.0);
    spell.reagents.sort_by_key(|reagent| tag_of(&reagent.template).and_then(|it| rank(it.0)));
}

/// The item that each tag stands for in a shard with these items.
pub(in crate::uox3) fn reagents_of_shard(
    items: &[Item],
    short_ids: &ShortIds,
) -> impl Iterator<Item = (TagName, Id<Item>)> {
    REAGENTS.iter().filter_map(|&(name, _, graphic)| {
        Some((TagName(name), item_with_graphic(items, graphic, short_ids)?))
    })
}

/// The item that has the graphic's short id, or else the shard's first single item of that graphic.
fn item_with_graphic(items: &[Item], graphic: Graphic, short_ids: &ShortIds) -> Option<Id<Item>> {
    let id = short_ids.id_of(graphic)?;
    let is_single = |item: &&Item| item.amount.is_none_or(|amount| amount.high == 1);
    let drawn = items.iter().filter(|item| *item.item_id == [graphic]).filter(is_single);
    let best = drawn.min_by_key(|item| item.id != *id);
    let is_taken = || items.iter().any(|item| item.id == *id);
    Some(best.filter(|item| item.id == *id || !is_taken()).map_or(id, |item| &item.id).clone())
}

/// The tag of each item that a pack's spells use, where its graphic is a reagent's.
pub(in crate::uox3) fn reagents_for_export(index: &Index<'_>) -> Vec<(TagName, Id<Item>)> {
    let pack = index.pack();
    let graphics = Templates::new(&pack.items).written(|item| item.item_id.first().copied());
    let mut tags = Vec::new();
    for Reagent { template, .. } in pack.spells.iter().flat_map(|spell| &spell.reagents) {
        let graphic =
            index.position(Kind::Item, None, template).and_then(|at| Some(graphics[at]?.0));
        let row = REAGENTS.iter().find(|(.., own)| Some(*own) == graphic);
        let new = row.map(|(name, ..)| (TagName(name), template.clone()));
        tags.extend(new.filter(|new| !tags.contains(new)));
    }
    tags
}
