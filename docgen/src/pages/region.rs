//! A region's page, and the list of regions.

use std::collections::BTreeSet;

use spellwright_schema::Region;

use super::{Part, names, those_set};
use crate::book::Book;
use crate::catalog::{Catalog, Entry, Tag};
use crate::guide::creatures::CreatureId;
use crate::guide::world::ListedRegion;
use crate::map::Map;
use crate::page::{Block, Facts, Page, PageKind};
use crate::text::Text;

/// Each kind of magic that a region can forbid, and whether it works.
fn magic(region: &Region) -> [(&'static str, bool); 5] {
    [
        ("Mark", region.mark),
        ("Recall", region.recall),
        ("Gate Travel", region.gate),
        ("Teleport", region.allows_teleport()),
        ("Harmful spells", region.magic_damage && !region.safe_zone),
    ]
}

fn traits(region: &Region) -> Vec<&'static str> {
    those_set([
        ("guarded", region.guarded),
        ("dungeon", region.dungeon),
        ("no combat", region.safe_zone),
        ("housing", region.housing && !region.guarded && !region.dungeon),
    ])
}

/// The wilderness is in every world.
fn world_link(book: &Book<'_>, region: &ListedRegion<'_>) -> Option<Text> {
    let world = book.atlas.worlds.get(&region.region.world).filter(|_| !region.is_wilderness());
    world.map(|world| world.link())
}

fn inhabitants(book: &Book<'_>, region: &ListedRegion<'_>) -> BTreeSet<CreatureId> {
    region.spawns.iter().flat_map(|&at| &book.atlas.spawns[at].creatures).copied().collect()
}

pub(super) fn page(book: &Book<'_>, listed: &ListedRegion<'_>) -> Page {
    let region = listed.region;
    let mut page = Page::new(PageKind::Region, listed.place.clone(), &listed.name);
    page.kicker = Text::join([Some(Part::Regions.link()), world_link(book, listed)], " · ");
    page.tags = traits(region).into_iter().map(Into::into).collect();
    page.facts.add("Instance", (region.instance > 0).then(|| region.instance.to_string()));
    let everywhere =
        listed.is_wilderness().then_some("These rules hold wherever no other region's do.");
    let map = Block::Maps(Map::of_region(book, listed).into_iter().collect());
    page.section("", [Block::Paragraph(everywhere.into()), map]);

    let mut rules = Facts::default();
    for (name, works) in magic(region) {
        rules.add(name, if works { "Allowed" } else { "Forbidden" });
    }
    page.section("Magic", [Block::Facts(rules)]);
    let (vendors, others): (Vec<_>, Vec<_>) = (inhabitants(book, listed).into_iter())
        .map(|id| &book.bestiary[id])
        .partition(|creature| creature.mobile.shopkeeper == Some(true));
    page.section("What lives here", [names(others.iter().map(|it| it.link()))]);
    page.section("Vendors", [names(vendors.iter().map(|it| it.link()))]);
    let items: BTreeSet<_> =
        listed.spawns.iter().flat_map(|&at| &book.atlas.spawns[at].items).collect();
    page.section(
        "What can be picked up",
        [names(items.iter().map(|&&id| book.sources.items[id].link()))],
    );
    page.source = book.source(&region.origin);
    page
}

pub(super) fn catalog(book: &Book<'_>) -> Catalog {
    let entry = |listed: &ListedRegion<'_>| {
        let (world, rules) = (world_link(book, listed), magic(listed.region));
        let mut tags: Vec<Tag> = world.iter().map(|world| ("world", world.to_string())).collect();
        tags.extend(traits(listed.region).into_iter().map(|name| ("trait", name.into())));
        tags.extend(those_set(rules).into_iter().map(|name| ("allows", name.into())));
        let forbidden = those_set(rules.map(|(name, works)| (name, !works)));
        let creatures = inhabitants(book, listed).len().to_string();
        let cells =
            vec![listed.link(), world.into(), creatures.into(), Text::join(forbidden, ", ")];
        Entry { cells, tags, ..Entry::default() }
    };
    let facets = [("world", "World"), ("trait", "Trait"), ("allows", "Allows")];
    let entries = book.atlas.regions.iter().map(entry).collect();
    Catalog::new("regions", &["Region", "World", "Creatures", "Forbids"], &facets, entries)
}
