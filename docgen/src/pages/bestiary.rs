//! The list of creatures.

use spellwright_schema::{Mobile, Range};

use crate::book::{Book, Creature};
use crate::catalog::{Catalog, Entry};
use crate::words::{dashed, spaced};

/// The file that a creature is kept in, which is how a shard sorts its kinds.
pub(super) fn family(mobile: &Mobile) -> String {
    spaced(mobile.origin.group.rsplit('/').next().unwrap_or_default())
}

pub(super) fn traits(creature: &Creature<'_>) -> Vec<&'static str> {
    let mobile = &creature.mobile;
    let all = [
        ("caster", !creature.spells.is_empty()),
        ("vendor", mobile.shopkeeper == Some(true)),
        ("tameable", mobile.skill_to_tame.is_some()),
        ("poisonous", mobile.poison_strength.is_some_and(|level| level > 0)),
        ("has variants", !mobile.variants.is_empty() || mobile.draw_from.is_some()),
    ];
    all.into_iter().filter_map(|(name, has)| has.then_some(name)).collect()
}

pub(super) fn catalog(book: &Book<'_>) -> Catalog {
    let entry = |creature: &Creature<'_>| {
        let mobile = &creature.mobile;
        let range = |range: Option<Range>| range.map(dashed).into();
        let circle = creature.circle.map(|circle| circle.to_string());
        let mut tags: Vec<_> =
            traits(creature).into_iter().map(|name| ("trait", name.into())).collect();
        tags.extend(circle.clone().map(|circle| ("circle", circle)));
        tags.extend(Some(("family", family(mobile))).filter(|tag| !tag.1.is_empty()));
        Entry {
            cells: vec![
                book.creature(&mobile.id),
                range(mobile.hits),
                range(mobile.damage),
                range(mobile.armor),
                range(mobile.fame),
                circle.into(),
            ],
            note: mobile.id.to_string(),
            tags,
            ..Entry::default()
        }
    };
    let columns = ["Creature", "Hits", "Damage", "Armour", "Fame", "Circle"];
    let facets = [("trait", "Trait"), ("circle", "Casts up to circle"), ("family", "Family")];
    Catalog::new("creatures", &columns, &facets, book.creatures.values().map(entry).collect())
}
