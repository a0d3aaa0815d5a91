//! A world's map, and where in the worlds something spawns.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_schema::Facet;

use super::{Part, creatures, names, tile};
use crate::Format;
use crate::book::Book;
use crate::catalog::Tag;
use crate::guide::world::World;
use crate::map::Map;
use crate::page::{Block, Bullet, Page, PageKind};
use crate::text::{Text, text};
use crate::words::counted;

fn summary(world: &World) -> String {
    format!("{}, {}", counted(world.regions.len(), "region"), counted(world.spawns.len(), "spawn"))
}

pub(super) fn tiles(book: &Book<'_>) -> Block {
    Block::Tiles(
        book.atlas.worlds.values().map(|world| tile(world.link(), summary(world))).collect(),
    )
}

pub(super) fn page(book: &Book<'_>, world: &World) -> Page {
    let mut page = Page::new(PageKind::Map, world.place.clone(), &world.name);
    page.kicker = Part::Maps.link();
    page.section("", [Block::Maps(vec![Map::of_world(book, world)])]);
    page.section("Regions", [names(world.regions.iter().map(|&id| book.atlas[id].link()))]);
    let spawns = world.spawns.iter().map(|&at| &book.atlas.spawns[at]);
    let outside =
        spawns.filter(|spawn| spawn.region.is_none_or(|id| book.atlas[id].is_wilderness()));
    let wild: BTreeSet<_> = outside.flat_map(|spawn| &spawn.creatures).copied().collect();
    page.section("What lives outside them", [creatures(book, &Vec::from_iter(wild))]);
    page
}

/// For each world that has any of these spawns, a small map and their regions.
pub(super) fn whereabouts(book: &Book<'_>, spawns: &[usize]) -> [Block; 2] {
    let mut by_world: BTreeMap<Facet, Vec<usize>> = BTreeMap::new();
    spawns.iter().for_each(|&at| by_world.entry(book.atlas.spawns[at].world).or_default().push(at));
    let (mut maps, mut lines) = (Vec::new(), Vec::new());
    for (facet, spawns) in &by_world {
        let Some(world) = book.atlas.worlds.get(facet) else { continue };
        let regions: BTreeSet<_> = spawns.iter().map(|&at| book.atlas.spawns[at].region).collect();
        let mut links: Vec<Text> =
            regions.iter().flatten().map(|&id| book.atlas[id].link()).collect();
        links.sort_by_cached_key(ToString::to_string);
        links.extend(regions.contains(&None).then(|| "outside any region".into()));
        lines.push(Bullet::from(text![world.link(), ": ", Text::join(links, ", ")]));
        maps.extend((book.format == Format::Html).then(|| Map::locator(book, world, spawns)));
    }
    [Block::Maps(maps), Block::Bullets(lines)]
}

/// The worlds and regions of these spawns, for a list's filters.
pub(super) fn tags(book: &Book<'_>, spawns: &[usize]) -> Vec<Tag> {
    let mut tags = BTreeSet::new();
    for spawn in spawns.iter().map(|&at| &book.atlas.spawns[at]) {
        tags.extend(book.atlas.worlds.get(&spawn.world).map(|world| ("world", &world.name)));
        tags.extend(spawn.region.map(|id| ("region", &book.atlas[id].name)));
    }
    tags.into_iter().map(|(facet, name)| (facet, name.clone())).collect()
}
