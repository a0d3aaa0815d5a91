//! An item's page: how to get it, and what it is for.

use spellwright_schema::{Id, Item, Range, Spell};

use super::{
    Part, by_chance, craft, creature, creatures, gold, item_list, listed, names, spell_facts,
    spells, with_prices, world,
};
use crate::book::{Book, spell_link};
use crate::guide::items::ListedItem;
use crate::page::{Block, Facts, Grid, Page, PageKind};
use crate::sigil::Sigil;
use crate::text::{Text, text};
use crate::words::{dashed, figure};

pub(super) fn page(book: &Book<'_>, listed_item: &ListedItem<'_>) -> Page {
    let (id, item) = (listed_item.id, listed_item.item);
    let (kind, part) = if listed_item.is_reagent {
        (PageKind::Reagent, Part::Reagents)
    } else {
        (PageKind::Item, Part::Items)
    };
    let mut page = Page::new(kind, listed_item.place.clone(), listed_item.title());
    page.kicker = part.link();
    page.sigil = listed_item.is_reagent.then(|| Sigil::of(&item.id, ""));
    page.facts = facts(book, item);
    page.facts.add("Spell", listed_item.scroll_of.map(spell_link));
    page.facts.add("Magic", item.magic.as_ref().map(|magic| book.spell("", &magic.spell)));
    page.source = book.source(&item.origin);
    let Some(links) = book.sources.links.get(&id) else { return page };
    let creature = |id| book.bestiary[id].link();
    let other = |id| book.sources.items[id].link();

    let remark = if links.is_starting_item {
        "Some new characters start with it."
    } else if item_list::ways_to_get(book, listed_item).is_empty() {
        "No creature, vendor, recipe or spawn in this guide gives it."
    } else {
        ""
    };
    page.section("", [Block::Note(remark.into())]);
    page.section("Used by", [reagent_uses(book, listed_item, &links.reagent_of)]);
    page.section("Crafted from", [craft::recipe_grid(book, &links.made_by)]);
    page.section("Sold by", [with_prices(&links.sold_by, creature)]);
    page.section("Dropped by", [by_chance(&links.dropped_by, creature)]);
    page.section("Worn by", [creatures(book, &links.worn_by)]);
    page.section("Carved from", [creatures(book, &links.carved_from)]);
    page.section("Found in", [by_chance(&links.found_in, other)]);
    page.section("In these chests", [names(links.stocked_in.iter().copied().map(other))]);
    page.section(
        "Where it spawns",
        world::whereabouts(book, listed(&book.atlas.spawns_of_item, &id)),
    );
    page.section("Created by", [spells(&links.created_by)]);
    page.section("Holds", [by_chance(&links.holds, other)]);
    page.section("Is restocked with", [names(links.stock.iter().copied().map(other))]);
    let products = links.used_in.iter().map(|&at| craft::product(book, &book.sources.recipes[at]));
    page.section("Used in", [names(products)]);
    page.section("Bought by", [with_prices(&links.bought_by, creature)]);
    page
}

fn facts(book: &Book<'_>, item: &Item) -> Facts {
    let nonzero = |range: Option<Range>| range.filter(|range| range.high > 0).map(dashed);
    let damage =
        item.damage_max.map(|high| Range::new(item.damage_min.unwrap_or(0).min(high), high));
    let mut facts = Facts::default();
    facts.add("Price", gold(item.buy_price.filter(|&price| price > 0)));
    facts.add("Weight, stones", item.weight.map(figure));
    facts.add("Damage", nonzero(damage));
    facts.add("Speed", nonzero(item.speed.map(|speed| Range::fixed(speed.into()))));
    facts.add("Armour", nonzero(item.armor_rating));
    facts.add("Strength needed", nonzero(item.strength_required.map(|it| Range::fixed(it.into()))));
    facts.add("Durability", nonzero(item.max_hits));
    facts.add("Resists", creature::resists(book, &item.resistances));
    facts
}

fn reagent_uses(book: &Book<'_>, reagent: &ListedItem<'_>, spells: &[&Spell]) -> Block {
    let row = |spell: &&Spell| {
        let (own, others): (Vec<_>, Vec<_>) =
            spell.reagents.iter().partition(|it| it.template == reagent.item.id);
        let amount: u64 = own.iter().map(|reagent| u64::from(reagent.amount)).sum();
        vec![
            spell_link(spell),
            spell_facts::rank(spell).into(),
            (amount != 1).then(|| amount.to_string()).into(),
            Text::join(others.iter().map(|reagent| book.item(&reagent.template)), ", "),
        ]
    };
    Grid::block("Used by", &["Spell", "Rank", "Amount", "With"], spells.iter().map(row).collect())
}

/// The end of a spell's page: who casts it, and how to get its scroll.
pub(super) fn add_casters_and_scroll(book: &Book<'_>, spell: &Spell, page: &mut Page) {
    let casters = listed(&book.casters, &(spell.system.as_str(), spell.key.as_str()));
    page.section("Cast by", [creatures(book, casters)]);
    if spell.activation.is_some() {
        let is_it = |id: Option<&Id<Spell>>| {
            id.and_then(|id| book.hidden.get(id)).is_some_and(|it| std::ptr::eq(it, spell))
        };
        let items = book.sources.items.all.iter();
        let items = items.filter(|it| is_it(it.item.magic.as_ref().map(|magic| &magic.spell)));
        let givers = book.bestiary.all.iter().filter(|it| is_it(it.mobile.offers.as_ref()));
        page.section("Items that have it", [names(items.map(ListedItem::link))]);
        page.section("Offered by", [names(givers.map(|creature| creature.link()))]);
    }
    for scroll in spell.scroll.iter().flat_map(|id| book.sources.named(id)) {
        let Some(links) = book.sources.links.get(&scroll) else { continue };
        let creature = |id| book.bestiary[id].link();
        let see = Block::Paragraph(text!["See the ", book.sources.items[scroll].mention(), "."]);
        page.section("Its scroll", [see, craft::recipe_grid(book, &links.made_by)]);
        page.section("Its scroll is sold by", [with_prices(&links.sold_by, creature)]);
        page.section("Its scroll is dropped by", [by_chance(&links.dropped_by, creature)]);
    }
}
