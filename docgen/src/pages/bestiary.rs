//! The list of creatures.

use spellwright_schema::{Mobile, Range};

use super::{listed, those_set, world};
use crate::book::Book;
use crate::catalog::{Catalog, Entry, Tag};
use crate::guide::creatures::Creature;
use crate::words::dashed;

/// Shards forbid taming by asking for a skill that no player reaches.
pub(super) fn is_tameable(book: &Book<'_>, mobile: &Mobile) -> bool {
    mobile.skill_to_tame.is_some_and(|skill| skill <= book.skill_cap)
}

pub(super) fn traits(book: &Book<'_>, creature: &Creature<'_>) -> Vec<&'static str> {
    let mobile = creature.mobile;
    those_set([
        ("caster", !listed(&book.repertoires, &creature.id).is_empty()),
        ("vendor", mobile.shopkeeper == Some(true)),
        ("tameable", is_tameable(book, mobile)),
        ("poisonous", mobile.poison_strength.is_some_and(|level| level > 0)),
    ])
}

pub(super) fn catalog(book: &Book<'_>) -> Catalog {
    let entry = |creature: &Creature<'_>| {
        let mobile = creature.mobile;
        let range = |range: Option<Range>| range.map(dashed).into();
        let circles = listed(&book.repertoires, &creature.id).iter().map(|&(_, circle)| circle);
        let circle = circles.max().map(|circle| circle.to_string());
        let spawns = listed(&book.atlas.spawns_of_creature, &creature.id);
        let mut tags: Vec<Tag> =
            traits(book, creature).into_iter().map(|name| ("trait", name.into())).collect();
        tags.extend(circle.clone().map(|circle| ("circle", circle)));
        tags.extend(world::tags(book, spawns));
        Entry {
            cells: vec![
                creature.link(),
                range(mobile.hits),
                range(mobile.damage),
                range(mobile.armor),
                range(mobile.fame),
                circle.into(),
            ],
            tags,
            ..Entry::default()
        }
    };
    let columns = ["Creature", "Hits", "Damage", "Armour", "Fame", "Circle"];
    let facets = [
        ("trait", "Trait"),
        ("circle", "Casts up to circle"),
        ("world", "World"),
        ("region", "Region"),
    ];
    Catalog::new("creatures", &columns, &facets, book.bestiary.all.iter().map(entry).collect())
}
