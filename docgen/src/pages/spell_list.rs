//! The index of spells, and the same as cards.

use spellwright_schema::{Action, Components, Spell};

use super::spell::tags;
use super::{Part, card, spell_facts};
use crate::book::{Book, spell_link};
use crate::catalog::{Catalog, Entry, FacetName, Tag};
use crate::page::{Block, Bullet, Page, PageKind};
use crate::place::{Link, Place};
use crate::sentences;
use crate::text::Text;
use crate::timespan::seconds_in;
use crate::words::{capitalised, clipped, name_of, spaced};

const FACETS: [FacetName; 14] = [
    ("system", "System"),
    ("guild", "Guild"),
    ("school", "School"),
    ("circle", "Circle"),
    ("level", "Level"),
    ("class", "Class"),
    ("reagent", "Reagent"),
    ("component", "Component"),
    ("target", "Target"),
    ("element", "Damage element"),
    ("effect", "Kind of effect"),
    ("trait", "Trait"),
    ("status", "Status"),
    ("verb", "Verb"),
];

fn cards_place() -> Place {
    Place::fixed("spells/cards")
}

/// A link to the spells of the same system that share a value with this one.
pub(super) fn filter(
    book: &Book<'_>,
    spell: &Spell,
    words: String,
    facet: &str,
    value: &str,
) -> Text {
    let filters = [("system", spell.system.as_str()), (facet, value)];
    let filters = &filters[usize::from(book.spells.len() == 1)..];
    Text::link(words, Link::filtered(Part::Spells.place(), filters))
}

pub(super) fn card_link(spell: &Spell) -> Text {
    Text::link("Print its card", Link::filtered(cards_place(), &[("only", &card::id(spell))]))
}

pub(super) fn cards(book: &Book<'_>) -> Page {
    let mut page = Page::new(PageKind::Cards, cards_place(), "Spell cards");
    page.kicker = Part::Spells.link();
    page.section("", [Block::Catalog(catalog(book, true))]);
    page
}

pub(super) fn catalog(book: &Book<'_>, as_cards: bool) -> Catalog {
    use rayon::prelude::*;
    let entry = |spell: &Spell| {
        let level = |(class, level): (&String, &i32)| {
            (("class", class.clone()), ("level", level.to_string()))
        };
        let mut entry = Entry {
            tags: facets(book, spell),
            swaps: spell.levels.iter().map(level).collect(),
            ..Entry::default()
        };
        if as_cards {
            (entry.cells, entry.card) = (vec![spell_link(spell)], Some(card::card(book, spell)));
        } else {
            (entry.cells, entry.note) = (cells(book, spell), summary(book, spell));
            entry.seconds = seconds_in(&spell_facts::casting_time(book, spell).to_string());
        }
        entry
    };
    // A spell's circle and level share a column, unless the pack has only one of them.
    let has = |field: fn(&Spell) -> bool| book.shown_spells.iter().copied().any(field);
    let rank = if has(|spell| spell.level.is_some()) { "Level" } else { "Circle" };
    let columns = ["Spell", rank, "Guild", "Verb", "School", "Cost", "Time", "System"];
    Catalog::new(
        "spells",
        &columns,
        &FACETS,
        book.shown_spells.par_iter().copied().map(entry).collect(),
    )
    .labelled("guild", |guild| capitalised(&spaced(guild)))
    .labelled("verb", str::to_owned)
    .labelled("system", |id| book.system(&spellwright_schema::Id::new(id)).to_string())
}

fn cells(book: &Book<'_>, spell: &Spell) -> Vec<Text> {
    let short = |text: Text| clipped(&text.to_string(), 28).into();
    vec![
        spell_link(spell),
        spell.circle.map(i32::from).or(spell.level).map(|rank| rank.to_string()).into(),
        spell.guild().map(|guild| capitalised(&spaced(guild))).into(),
        spell.verb.as_ref().map(Text::code).into(),
        spell.school.as_deref().map(capitalised).into(),
        short(spell_facts::cost(book, spell)),
        short(spell_facts::casting_time(book, spell)),
        (book.spells.len() > 1).then(|| book.system(&spell.system).to_string()).into(),
    ]
}

/// Its words, and the start of what it does.
fn summary(book: &Book<'_>, spell: &Spell) -> String {
    fn flat(bullets: &[Bullet]) -> Text {
        Text::join(
            bullets.iter().map(|it| Text::join([it.text.clone(), flat(&it.below)], " ")),
            " ",
        )
    }
    let made = || {
        if book.is_scripted(spell) {
            String::new()
        } else {
            flat(&sentences::effects(book, spell)).to_string()
        }
    };
    let does = clipped(&spell.description.as_deref().map_or_else(made, crate::prose::plain), 110);
    Text::join([spell.mantra.clone().unwrap_or_default(), does], " · ").to_string()
}

fn facets(book: &Book<'_>, spell: &Spell) -> Vec<Tag> {
    let single = [
        ("system", Some(spell.system.to_string())),
        ("guild", spell.guild().map(Into::into)),
        ("verb", spell.verb.clone()),
        ("status", spell.status.map(|status| status.to_string())),
        ("school", spell.school.clone()),
        ("circle", spell.circle.map(|circle| circle.to_string())),
        ("level", spell.level.map(|level| level.to_string())),
        ("target", spell_facts::target(spell).map(Into::into)),
    ];
    let mut all: Vec<Tag> =
        single.into_iter().filter_map(|(facet, value)| Some((facet, value?))).collect();
    all.extend(spell.classes.iter().map(|class| ("class", class.clone())));
    all.extend(spell.reagents.iter().map(|reagent| ("reagent", book.item_name(&reagent.template))));
    if let Some(Components::List(things)) = &spell.components {
        all.extend(things.iter().map(|thing| ("component", clipped(&thing.to_lowercase(), 40))));
    }
    for (_, effect) in spell.all_effects() {
        all.extend(kind_of(&effect.action).map(|kind| ("effect", kind.into())));
        if let Action::Damage(damage) = &effect.action {
            all.extend(damage.element.as_ref().map(|element| ("element", name_of(element))));
        }
    }
    all.extend(tags(book, spell).into_iter().map(|tag| ("trait", tag)));
    all.sort();
    all.dedup();
    all
}

/// What a player would look for. Effects that only steer others are no kind.
fn kind_of(action: &Action) -> Option<&'static str> {
    Some(match action {
        Action::Damage(_) => "damage",
        Action::Heal(_) | Action::Resurrect { .. } => "healing",
        Action::Cure { .. } => "cure",
        Action::Drain(_) => "drain",
        Action::Modify(modify) if modify.by.as_str().starts_with('-') => "curse",
        Action::Modify(_) => "buff",
        Action::Poison { .. } => "poison",
        Action::Paralyze { .. } => "paralysis",
        Action::Hide { .. } | Action::Reveal {} => "hiding",
        Action::Disguise(_) => "disguise",
        Action::Status(_) | Action::Reflect { .. } => "status",
        Action::Teleport { .. } | Action::Gate { .. } | Action::Mark {} => "travel",
        Action::Field(_) => "field",
        Action::Summon(_) => "summon",
        Action::Dispel {} => "dispel",
        Action::Area(_) | Action::Chain(_) => "area",
        Action::Channel(_) => "channelled",
        Action::Push { .. } => "knockback",
        Action::Create { .. } => "creation",
        Action::Lock { .. } | Action::Unlock {} | Action::Trap { .. } | Action::Use {} => {
            "locks and items"
        }
        Action::Adjust { .. }
        | Action::Cast { .. }
        | Action::Consume {}
        | Action::Disturb {}
        | Action::End { .. }
        | Action::Event { .. }
        | Action::Let { .. }
        | Action::Message { .. }
        | Action::Report { .. }
        | Action::Resist(_)
        | Action::Check { .. }
        | Action::Delay { .. }
        | Action::Group { .. }
        | Action::React(_)
        | Action::Repeat(_)
        | Action::Choose { .. } => return None,
    })
}
