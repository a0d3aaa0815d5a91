//! Reagents, scrolls and the loot tables that hold them.

use spellwright_schema::{Id, Item, Loot, Range, Spell};

use super::{Part, creature_names, creatures, listed, source, spell_facts};
use crate::book::{Book, loot_name, loot_place, reagent_place, spell_link};
use crate::catalog::{Catalog, Entry};
use crate::loot::outcomes;
use crate::page::{Block, Grid, Page, PageKind};
use crate::sigil::Sigil;
use crate::text::Text;
use crate::words::{capitalised, dashed, percent};

pub(super) fn gold(price: Option<u32>) -> String {
    price.map(|price| format!("{price} gp")).unwrap_or_default()
}

pub(super) fn reagent_catalog(book: &Book<'_>) -> Catalog {
    let entry = |(&id, spells): (&&str, &Vec<&Spell>)| {
        let schools = spells.iter().filter_map(|spell| Some(("school", spell.school.clone()?)));
        let is_sold = !listed(&book.related.sellers, id).is_empty();
        let is_dropped = !listed(&book.related.droppers, id).is_empty();
        let ways =
            [is_sold.then_some("sold"), is_dropped.then_some("dropped")].into_iter().flatten();
        Entry {
            cells: vec![
                Text::link(capitalised(&book.item_name(id)), reagent_place(id)),
                spells.len().to_string().into(),
                gold(book.price(id)).into(),
                capitalised(&Text::series(ways.clone(), "and").to_string()).into(),
            ],
            tags: schools.chain(ways.map(|way| ("found", way.into()))).collect(),
            ..Entry::default()
        }
    };
    let facets = [("school", "School"), ("found", "Found")];
    let entries = book.reagents.iter().map(entry).collect();
    Catalog::new("reagents", &["Reagent", "Spells", "Price", "Found"], &facets, entries)
}

pub(super) fn reagent_page(book: &Book<'_>, id: &str) -> Page {
    let mut page =
        Page::new(PageKind::Reagent, reagent_place(id), capitalised(&book.item_name(id)));
    page.kicker = Part::Reagents.link();
    page.sigil = Some(Sigil::of(id, ""));
    page.facts.add("Price", gold(book.price(id)));
    let row = |spell: &&Spell| {
        let others = spell.reagents.iter().filter(|reagent| reagent.template.as_str() != id);
        let own = spell.reagents.iter().filter(|reagent| reagent.template.as_str() == id);
        let amount: u64 = own.map(|reagent| u64::from(reagent.amount)).sum();
        vec![
            spell_link(spell),
            spell_facts::rank(spell).into(),
            (amount != 1).then(|| amount.to_string()).into(),
            Text::join(others.map(|reagent| book.item(&reagent.template)), ", "),
        ]
    };
    let rows = book.reagents.get(id).into_iter().flatten().map(row).collect();
    page.section("Used by", [Grid::block("Used by", &["Spell", "Rank", "Amount", "With"], rows)]);
    page.section("Sold by", [sellers(book, id)]);
    page.section("Dropped by", [droppers(book, id)]);
    page.source = book.index.get(&Id::<Item>::new(id)).map(|item| source(&item.origin)).into();
    page
}

pub(super) fn sellers(book: &Book<'_>, item: &str) -> Block {
    let all = listed(&book.related.sellers, book.watched(item));
    creature_names(book, all.iter().map(|&(id, price)| (id, gold(price))))
}

pub(super) fn droppers(book: &Book<'_>, item: &str) -> Block {
    let all = listed(&book.related.droppers, book.watched(item));
    creature_names(book, all.iter().map(|&(id, chance)| (id, percent(chance))))
}

pub(super) fn loot_catalog(book: &Book<'_>) -> Catalog {
    let entry = |loot: &Loot| Entry {
        cells: vec![
            book.loot(&loot.id),
            loot.entries.len().to_string().into(),
            listed(&book.related.carriers, loot.id.as_str()).len().to_string().into(),
        ],
        note: book.likeliest.get(loot.id.as_str()).cloned().unwrap_or_default(),
        ..Entry::default()
    };
    let entries = book.pack.loots.iter().map(entry).collect();
    Catalog::new("loot tables", &["Table", "Entries", "Creatures"], &[], entries)
}

pub(super) fn loot_page(book: &Book<'_>, loot: &Loot) -> Page {
    let mut page = Page::new(PageKind::Loot, loot_place(&loot.id), loot_name(&loot.id));
    page.kicker = Part::Loot.link();
    let row = |(name, amount, share): (Text, Option<Range>, f64)| {
        let name = if name.is_empty() { "nothing".into() } else { name };
        vec![name, amount.map(dashed).into(), percent(share).into()]
    };
    let rows = outcomes(book, loot).into_iter().map(row).collect();
    page.section(
        "One draw gives",
        [Grid::block("One draw", &["What", "How many", "Chance"], rows)],
    );
    page.section("Carried by", [creatures(book, listed(&book.related.carriers, loot.id.as_str()))]);
    page.source = source(&loot.origin);
    page
}
