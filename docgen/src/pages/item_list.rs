//! The lists of items and of reagents.

use super::{craft, gold, listed, those_set};
use crate::book::Book;
use crate::catalog::{Catalog, Entry, Tag};
use crate::guide::items::ListedItem;
use crate::text::Text;
use crate::words::capitalised;

pub(super) fn ways_to_get(book: &Book<'_>, item: &ListedItem<'_>) -> Vec<&'static str> {
    let Some(links) = book.sources.links.get(&item.id) else { return Vec::new() };
    those_set([
        ("sold", !links.sold_by.is_empty()),
        ("dropped", !links.dropped_by.is_empty()),
        ("worn", !links.worn_by.is_empty()),
        ("crafted", !links.made_by.is_empty()),
        ("carved", !links.carved_from.is_empty()),
        ("spawned", !listed(&book.atlas.spawns_of_item, &item.id).is_empty()),
        ("in a container", !links.found_in.is_empty() || !links.stocked_in.is_empty()),
        ("conjured", !links.created_by.is_empty()),
        ("given at the start", links.is_starting_item),
    ])
}

fn kind_of(book: &Book<'_>, listed: &ListedItem<'_>) -> &'static str {
    let item = listed.item;
    let kinds = those_set([
        ("reagent", listed.is_reagent),
        ("scroll", listed.scroll_of.is_some()),
        ("weapon", item.damage_max.is_some_and(|most| most > 0)),
        ("armour", item.armor_rating.is_some_and(|rating| rating.high > 0)),
        ("material", book.sources.links.get(&listed.id).is_some_and(|it| !it.used_in.is_empty())),
    ]);
    kinds.first().copied().unwrap_or("other")
}

/// A row with the name, `second`, the price and the ways to get it.
fn entry(book: &Book<'_>, item: &ListedItem<'_>, second: String, mut tags: Vec<Tag>) -> Entry {
    let ways = ways_to_get(book, item);
    tags.extend(ways.iter().map(|&way| ("found", way.into())));
    let price = gold(item.item.buy_price.filter(|&price| price > 0));
    let cells =
        vec![item.link(), second.into(), price.into(), Text::join(ways, ", ").capitalised()];
    Entry { cells, tags, ..Entry::default() }
}

pub(super) fn all(book: &Book<'_>) -> Catalog {
    let row = |item: &ListedItem<'_>| {
        let kind = kind_of(book, item);
        let recipes = book.sources.links.get(&item.id).into_iter().flat_map(|links| &links.made_by);
        let crafts = recipes.map(|&at| ("craft", craft::name(book.sources.recipes[at].craft())));
        entry(book, item, capitalised(kind), crafts.chain([("kind", kind.into())]).collect())
    };
    let facets = [("kind", "Kind"), ("found", "Found"), ("craft", "Craft")];
    let entries = book.sources.items.all.iter().map(row).collect();
    Catalog::new("items", &["Item", "Kind", "Price", "Found"], &facets, entries)
}

pub(super) fn reagents(book: &Book<'_>) -> Catalog {
    let row = |item: &ListedItem<'_>| {
        let spells = book.sources.links.get(&item.id).map_or(&[][..], |links| &links.reagent_of);
        let schools = spells.iter().filter_map(|spell| Some(("school", spell.school.clone()?)));
        entry(book, item, spells.len().to_string(), schools.collect())
    };
    let facets = [("school", "School"), ("found", "Found")];
    let entries = book.sources.items.all.iter().filter(|item| item.is_reagent).map(row).collect();
    Catalog::new("reagents", &["Reagent", "Spells", "Price", "Found"], &facets, entries)
}
