//! A creature's page.

use indexmap::IndexMap;
use spellwright_schema::{Choice, Mobile, Range, Resistances, Skill};

use super::{Part, bestiary, by_chance, listed, names, spells, with_prices, world};
use crate::book::{Book, spell_link};
use crate::guide::creatures::Creature;
use crate::page::{Block, Facts, Page, PageKind};
use crate::text::{Text, text};
use crate::words::{dashed, percent, title_case};

pub(super) fn page(book: &Book<'_>, creature: &Creature<'_>) -> Page {
    let (id, mobile) = (creature.id, creature.mobile);
    let mut page = Page::new(PageKind::Creature, creature.place.clone(), &creature.name);
    page.kicker = Part::Bestiary.link();
    page.tags = bestiary::traits(book, creature).into_iter().map(Into::into).collect();
    page.facts = stats(book, mobile);
    page.section(
        "Where it spawns",
        world::whereabouts(book, listed(&book.atlas.spawns_of_creature, &id)),
    );
    page.section("Summoned by", [spells(listed(&book.summoners, &id))]);
    page.section("It is one of", [variants(book, mobile)]);
    let skill = |(skill, &points): (&Skill, _)| {
        text![title_case(skill.name()), Text::aside(dashed(points))]
    };
    page.section("Skills", [Block::Names(mobile.skills.iter().map(skill).collect())]);
    let casts = listed(&book.repertoires, &id).iter().map(|&(spell, _)| spell_link(spell));
    page.section("Spells", [Block::Names(casts.collect())]);
    if let Some(goods) = book.sources.goods.get(&id) {
        let item = |id| book.sources.items[id].link();
        let note = (!goods.drops.is_empty())
            .then(|| Block::Note("The chance that it carries at least one.".into()));
        page.section("Sells", [with_prices(&goods.sells, item)]);
        page.section("Buys", [with_prices(&goods.buys, item)]);
        page.section("Loot", note.into_iter().chain([by_chance(&goods.drops, item)]));
        page.section("May wear", [names(goods.wears.iter().copied().map(item))]);
        page.section("Carving gives", [names(goods.carves.iter().copied().map(item))]);
    }
    page.source = book.source(&mobile.origin);
    page
}

fn stats(book: &Book<'_>, mobile: &Mobile) -> Facts {
    let ranges = [
        ("Hits", mobile.hits),
        ("Mana", mobile.mana),
        ("Strength", mobile.strength),
        ("Dexterity", mobile.dexterity),
        ("Intelligence", mobile.intelligence),
        ("Damage", mobile.damage),
        ("Armour", mobile.armor),
        ("Fame", mobile.fame),
        ("Karma", mobile.karma),
        ("Gold", mobile.gold),
    ];
    let mut facts = Facts::default();
    ranges.into_iter().for_each(|(label, range)| facts.add(label, range.map(dashed)));
    if bestiary::is_tameable(book, mobile) {
        facts.add("Taming", mobile.skill_to_tame.map(|skill| skill.to_string()));
        facts.add("Slots", mobile.control_slots.map(|slots| slots.to_string()));
    }
    facts.add("Resists", resists(book, &mobile.resistances));
    facts
}

/// UOX3 counts resistances in points, and other servers in percent.
pub(super) fn resists(book: &Book<'_>, resistances: &Resistances) -> Text {
    let unit = if book.pack.follows_uox3() { "" } else { "%" };
    let resists = [
        ("physical", resistances.physical),
        ("fire", resistances.fire),
        ("cold", resistances.cold),
        ("poison", resistances.poison),
        ("energy", resistances.energy),
    ];
    let resists = resists.into_iter().filter_map(|(name, range)| {
        range
            .filter(|&range| range != Range::fixed(0))
            .map(|range| format!("{name} {}{unit}", dashed(range)))
    });
    Text::join(resists, ", ")
}

/// The creatures that it takes the rest of its figures from.
fn variants(book: &Book<'_>, mobile: &Mobile) -> Block {
    let mut shares: IndexMap<_, f64> = IndexMap::new();
    for Choice(id) in &mobile.variants {
        let creatures = id.as_ref().map(|id| book.bestiary.named(id)).unwrap_or_default();
        *shares.entry(creatures).or_default() += 1.0 / mobile.variants.len() as f64;
    }
    shares.retain(|creatures, _| !creatures.is_empty());
    let entry = |(creatures, share): (Vec<_>, f64)| {
        let links = creatures.into_iter().map(|id| book.bestiary[id].link());
        Text::series(links, "or") + Text::aside(percent(share))
    };
    Block::Names(shares.into_iter().map(entry).collect())
}
