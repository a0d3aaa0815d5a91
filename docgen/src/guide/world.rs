//! The worlds, their regions, and what spawns in each.

use std::collections::BTreeMap;

use foldhash::HashMap;
use indexmap::IndexSet;
use spellwright_schema::{Facet, Id, Index, Kind, Rectangle, Region, Regions, Spawn, WorldMap};

use super::creatures::{Bestiary, CreatureId, Pool};
use super::hidden::Hidden;
use super::items::ItemId;
use super::names::label_in_comment;
use super::sources::Sources;
use crate::place::Place;
use crate::text::Text;
use crate::words::{capitalised, title_case};

/// A region's position in [`Atlas::regions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RegionId(usize);

pub(crate) struct ListedRegion<'a> {
    pub(crate) id: RegionId,
    pub(crate) region: &'a Region,
    pub(crate) name: String,
    pub(crate) place: Place,
    /// Its areas that cover any tile.
    pub(crate) areas: Vec<Rectangle>,
    /// Its spawns, by their positions in [`Atlas::spawns`].
    pub(crate) spawns: Vec<usize>,
}

impl ListedRegion<'_> {
    pub(crate) fn link(&self) -> Text {
        Text::link(&self.name, self.place.clone())
    }

    /// Whether it applies wherever no other region does, in every world.
    pub(crate) fn is_wilderness(&self) -> bool {
        is_wilderness(self.region)
    }
}

/// A spawn that makes something with a page.
pub(crate) struct ListedSpawn {
    pub(crate) world: Facet,
    pub(crate) area: Rectangle,
    /// The region that applies at the middle of its area.
    pub(crate) region: Option<RegionId>,
    pub(crate) creatures: Vec<CreatureId>,
    pub(crate) items: Vec<ItemId>,
}

pub(crate) struct World {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) regions: Vec<RegionId>,
    /// By their positions in [`Atlas::spawns`].
    pub(crate) spawns: Vec<usize>,
    /// The part of it that has anything to draw.
    pub(crate) extent: Rectangle,
}

impl World {
    pub(crate) fn link(&self) -> Text {
        Text::link(&self.name, self.place.clone())
    }
}

#[derive(Default)]
pub(crate) struct Atlas<'a> {
    pub(crate) worlds: BTreeMap<Facet, World>,
    pub(crate) regions: Vec<ListedRegion<'a>>,
    pub(crate) spawns: Vec<ListedSpawn>,
    pub(crate) spawns_of_creature: HashMap<CreatureId, Vec<usize>>,
    pub(crate) spawns_of_item: HashMap<ItemId, Vec<usize>>,
}

impl<'a> std::ops::Index<RegionId> for Atlas<'a> {
    type Output = ListedRegion<'a>;

    fn index(&self, id: RegionId) -> &Self::Output {
        &self.regions[id.0]
    }
}

/// The spawns that are not hidden, nor in a hidden region or world. Each is resolved, and comes with
/// the region at its middle.
pub(crate) fn visible_spawns<'a>(
    index: &Index<'a>,
    hidden: &Hidden<'_>,
) -> Vec<(Spawn, Option<&'a Region>)> {
    let regions = Regions::new(&index.pack().regions);
    let located = |(at, spawn): (usize, Spawn)| {
        let (world, area) = (spawn.world?, spawn.area?);
        let (x, y) = (area.x1.midpoint(area.x2), area.y1.midpoint(area.y2));
        let region = regions.at(world, spawn.instance.unwrap_or(0), x, y);
        let is_hidden = hidden.has(Kind::Spawn, at)
            || hidden.has_id(&map_id(world))
            || region.is_some_and(|region| hidden.has_id(&region.id));
        (!is_hidden).then_some((spawn, region))
    };
    index.pack().spawns_in_force().into_iter().enumerate().filter_map(located).collect()
}

impl<'a> Atlas<'a> {
    pub(crate) fn new(
        index: &Index<'a>,
        hidden: &Hidden<'_>,
        spawns: &[(Spawn, Option<&'a Region>)],
        bestiary: &Bestiary<'_>,
        sources: &Sources<'_>,
    ) -> Self {
        let mut atlas = Self::default();
        atlas.add_regions(index, hidden);
        let pages: HashMap<&str, RegionId> =
            atlas.regions.iter().map(|listed| (listed.region.id.as_str(), listed.id)).collect();
        let mut pools: HashMap<Pool, Vec<CreatureId>> = HashMap::default();
        for (spawn, region) in spawns {
            let mobiles = spawn.weighted_mobiles().filter(|&(_, weight)| weight > 0);
            let mobiles = mobiles.filter_map(|(id, _)| bestiary.mobile_pool(id));
            let lists = spawn.npc_lists.iter().filter_map(|id| bestiary.list_pool(id));
            let mut creatures: IndexSet<CreatureId> = IndexSet::new();
            for pool in mobiles.chain(lists).filter(|_| spawn.max_npcs.is_some_and(|most| most > 0))
            {
                creatures
                    .extend(pools.entry(pool).or_insert_with(|| bestiary.drawn_from(pool)).iter());
            }
            let listed = ListedSpawn {
                world: spawn.world.unwrap_or_default(),
                area: spawn.area.unwrap_or_default().sorted(),
                region: region.and_then(|region| pages.get(region.id.as_str()).copied()),
                creatures: creatures.into_iter().collect(),
                items: sources.spawned_by(spawn),
            };
            if !listed.creatures.is_empty() || !listed.items.is_empty() {
                atlas.add_spawn(index, listed);
            }
        }
        for (&facet, world) in &mut atlas.worlds {
            let bounds = index.world_bounds(facet);
            world.extent =
                bounds.and_then(|it| it.intersection(world.extent)).unwrap_or(world.extent);
        }
        atlas
    }

    /// A sub-region changes only the music, and a region without an area applies nowhere.
    fn add_regions(&mut self, index: &Index<'a>, hidden: &Hidden<'_>) {
        let mut namesakes: HashMap<(Facet, String), usize> = HashMap::default();
        for (at, region) in index.pack().regions.iter().enumerate() {
            let areas: Vec<Rectangle> =
                region.areas.iter().copied().filter(|it| !it.is_reversed()).collect();
            let is_hidden = hidden.has(Kind::Region, at)
                || (hidden.has_id(&map_id(region.world)) && !is_wilderness(region));
            let applies = !areas.is_empty() || is_wilderness(region);
            if is_hidden || region.disabled || region.parent.is_some() || !applies {
                continue;
            }
            let mut name = region_name(region);
            let count = namesakes.entry((region.world, name.clone())).or_default();
            *count += 1;
            if *count > 1 {
                name = format!("{name} ({count})");
            }
            let (id, place) = (RegionId(self.regions.len()), Place::of("regions", &[&region.id]));
            if let Some(extent) =
                enclosing(areas.iter().copied()).filter(|_| !is_wilderness(region))
            {
                self.world(index, region.world, extent).regions.push(id);
            }
            self.regions.push(ListedRegion { id, region, name, place, areas, spawns: Vec::new() });
        }
    }

    fn add_spawn(&mut self, index: &Index<'_>, spawn: ListedSpawn) {
        let at = self.spawns.len();
        self.world(index, spawn.world, spawn.area).spawns.push(at);
        if let Some(region) = spawn.region {
            self.regions[region.0].spawns.push(at);
        }
        for &creature in &spawn.creatures {
            self.spawns_of_creature.entry(creature).or_default().push(at);
        }
        for &item in &spawn.items {
            self.spawns_of_item.entry(item).or_default().push(at);
        }
        self.spawns.push(spawn);
    }

    /// The world of this number, with its extent grown to hold `area`.
    fn world(&mut self, index: &Index<'_>, facet: Facet, area: Rectangle) -> &mut World {
        let world = self.worlds.entry(facet).or_insert_with(|| {
            let stem = facet.name().map_or_else(|| facet.0.to_string(), Into::into);
            let name =
                match (index.get(&map_id(facet)).and_then(|map| map.name.as_deref()), facet.name())
                {
                    (Some(name), _) => capitalised(name),
                    (None, Some("termur")) => "Ter Mur".into(),
                    (None, Some(stock)) => title_case(stock),
                    (None, None) => format!("World {}", facet.0),
                };
            let place = Place::of("maps", &[&stem]);
            World { name, place, regions: Vec::new(), spawns: Vec::new(), extent: area }
        });
        world.extent = enclosing([world.extent, area]).unwrap_or(area);
        world
    }
}

/// The smallest rectangle around some that are not reversed.
pub(crate) fn enclosing(areas: impl IntoIterator<Item = Rectangle>) -> Option<Rectangle> {
    let both = |a: Rectangle, b: Rectangle| {
        [a.x1.min(b.x1), a.y1.min(b.y1), a.x2.max(b.x2), a.y2.max(b.y2)].into()
    };
    areas.into_iter().reduce(both)
}

fn map_id(world: Facet) -> Id<WorldMap> {
    Id::new(world.0.to_string())
}

fn is_wilderness(region: &Region) -> bool {
    region.effective_number() == Some(Region::WILDERNESS)
}

fn region_name(region: &Region) -> String {
    let written = region.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let wilderness = is_wilderness(region).then_some("The wilderness");
    let unnamed = if region.dungeon { "An unnamed dungeon" } else { "An unnamed area" };
    capitalised(written.or(wilderness).or(label_in_comment(&region.origin)).unwrap_or(unnamed))
}
