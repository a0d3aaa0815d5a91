//! A creature's page.

use indexmap::IndexMap;
use spellwright_schema::{Loot, Mobile, Range, Stack};

use super::{Part, bestiary, creatures, items, listed, source};
use crate::book::{Book, Creature, creature_place, spell_link};
use crate::page::{Block, Facts, Grid, Page, PageKind};
use crate::text::{Text, text};
use crate::words::{dashed, percent, spaced, title_case};

pub(super) fn page(book: &Book<'_>, creature: &Creature<'_>) -> Page {
    let mobile = &creature.mobile;
    let id = mobile.id.as_str();
    let mut page = Page::new(PageKind::Creature, creature_place(id), &creature.name);
    page.kicker = Text::join([Part::Bestiary.link(), spaced(id).into()], " · ");
    page.tags = bestiary::traits(creature).into_iter().map(Into::into).collect();
    page.facts = stats(mobile);
    page.section("Variants", variants(book, mobile));
    let skill = |(skill, &points): (&spellwright_schema::Skill, _)| {
        text![title_case(skill.name()), Text::aside(dashed(points))]
    };
    page.section("Skills", [Block::Names(mobile.skills.iter().map(skill).collect())]);
    page.section(
        "Spells",
        [Block::Names(creature.spells.iter().copied().map(spell_link).collect())],
    );
    page.section("Loot", loot(book, mobile));
    let drop = |&(item, chance): &(&str, f64)| book.item(item) + Text::aside(percent(chance));
    page.section(
        "Reagents and scrolls it may carry",
        [Block::Names(creature.drops.iter().map(drop).collect())],
    );
    let ware = |&(item, price): &(&str, _)| book.item(item) + Text::aside(items::gold(price));
    page.section(
        "Reagents and scrolls it sells",
        [Block::Names(creature.wares.iter().map(ware).collect())],
    );
    let summoners = listed(&book.related.summoners, id).iter().copied();
    page.section("Summoned by", [Block::Names(summoners.map(spell_link).collect())]);
    page.section("A variant of", [creatures(book, listed(&book.related.parents, id))]);
    page.source = source(&mobile.origin);
    page
}

fn stats(mobile: &Mobile) -> Facts {
    let resistances = &mobile.resistances;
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
    facts.add("Taming", mobile.skill_to_tame.map(|skill| skill.to_string()));
    facts.add("Slots", mobile.control_slots.map(|slots| slots.to_string()));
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
            .map(|range| format!("{name} {}%", dashed(range)))
    });
    facts.add("Resists", Text::join(resists, ", "));
    facts
}

fn variants(book: &Book<'_>, mobile: &Mobile) -> Vec<Block> {
    let mut chances: IndexMap<(Option<&str>, Option<&str>), f64> = IndexMap::new();
    match mobile.draw_from.as_ref().and_then(|list| book.index.get(list)) {
        Some(list) => {
            for (share, entry) in book.odds.lists.npcs(list).chances() {
                let key = (entry.mobile_id.as_deref(), entry.npc_list_id.as_deref());
                *chances.entry(key).or_default() += share;
            }
        }
        None => mobile.variants.iter().for_each(|choice| {
            *chances.entry((choice.0.as_deref(), None)).or_default() +=
                1.0 / mobile.variants.len() as f64;
        }),
    }
    let row = |(ids, share): ((Option<&str>, Option<&str>), f64)| {
        let name = match ids {
            (Some(id), _) => book.creature(id) + Text::aside(id),
            (None, Some(list)) => format!("One of the list {}", spaced(list)).into(),
            (None, None) => "None".into(),
        };
        let variant = ids.0.and_then(|id| book.creatures.get(id)).map(|creature| &creature.mobile);
        let stat = |pick: fn(&Mobile) -> Option<Range>| variant.and_then(pick).map(dashed).into();
        vec![name, percent(share).into(), stat(|it| it.hits), stat(|it| it.damage)]
    };
    let rows = chances.into_iter().map(row).collect();
    vec![Grid::block("Variants", &["One of", "Chance", "Hits", "Damage"], rows)]
}

fn loot(book: &Book<'_>, mobile: &Mobile) -> [Block; 1] {
    let sure = mobile.pack_items.iter().map(|stack| {
        vec![
            book.item(&stack.id),
            dashed(stack.amount).into(),
            percent(1.0).into(),
            Text::default(),
        ]
    });
    let draw = |draw: &Stack<Loot>| {
        vec![
            book.loot(&draw.id),
            dashed(draw.amount.map(|draws| draws.max(1))).into(),
            percent(book.odds.of_anything(&draw.id, draw.amount)).into(),
            book.likeliest.get(draw.id.as_str()).into(),
        ]
    };
    let rows = sure.chain(mobile.loot.iter().map(draw)).collect();
    [Grid::block("Loot", &["What", "How many", "Chance of any", "Likeliest"], rows)]
}
