//! Where in a pack's world the arena stands, and the region rules that follow from that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spellwright_schema::internal::slug;
use spellwright_schema::{Facet, Id, Location, Region, Travel};

use super::paths::{point, unless_none};
use super::{Arena, ArenaError, Done, Venue};
use crate::{Point, Tile};

/// The part of the pack's world that the arena's map 0 stands for.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Site {
    /// Every tile is in this region.
    Region(Id<Region>),
    /// The arena's 0,0 is this tile, and each tile is in the region that really covers it.
    Place { origin: Point, instance: u16 },
}

impl Site {
    /// A place of the pack's world in the arena's coordinates. The site's world and world 0 swap
    /// their numbers.
    pub(super) fn locate(&self, place: Point) -> Point {
        match *self {
            Self::Place { origin, .. } if place.map == origin.map => {
                let (east, south) = (origin.x.saturating_neg(), origin.y.saturating_neg());
                Point { map: 0, ..place.offset(east, south) }
            }
            Self::Place { origin, .. } if place.map == 0 => Point { map: origin.map, ..place },
            _ => place,
        }
    }
}

fn banned_travel(region: &Region) -> impl Iterator<Item = Travel> {
    let allowed = [
        (Travel::Teleport, region.allows_teleport()),
        (Travel::Recall, region.recall),
        (Travel::Gate, region.gate),
        (Travel::Mark, region.mark),
    ];
    allowed.into_iter().filter(|(_, allowed)| !allowed).map(|(travel, _)| travel)
}

fn forbids_harm(region: &Region) -> bool {
    !region.magic_damage || region.safe_zone
}

pub(super) fn apply_rules(region: &Region, tile: &mut Tile) {
    tile.guarded |= region.guarded;
    tile.no_harm |= forbids_harm(region);
    for travel in banned_travel(region) {
        tile.no_leaving = tile.no_leaving.with(travel);
        tile.no_arriving = tile.no_arriving.with(travel);
    }
}

/// A region's name, with the rules that bear on spells.
fn describe(region: &Region) -> String {
    let mut rules = Vec::new();
    rules.extend(region.guarded.then(|| "guarded".to_owned()));
    rules.extend(forbids_harm(region).then(|| "no harmful magic".to_owned()));
    rules.extend(banned_travel(region).map(|it| format!("no {}", super::paths::word_for(it))));
    let name = region.name.clone().unwrap_or_else(|| format!("region {}", region.id));
    if rules.is_empty() { name } else { format!("{name}: {}", rules.join(", ")) }
}

impl<'a> Venue<'a> {
    /// The pack's region whose rules apply on a tile of the arena.
    pub(super) fn region_at(&self, site: Option<&Site>, at: Point) -> Option<&'a Region> {
        match site.filter(|_| at.map == 0)? {
            Site::Region(id) => self.index.get(id),
            &Site::Place { origin, instance } => {
                let tile = origin.offset(at.x, at.y);
                self.regions.at(Facet(tile.map), instance, tile.x, tile.y)
            }
        }
    }

    pub(super) fn find_region(&self, name: &str) -> Done<&'a Region> {
        let region = self.index.get(&Id::new(name)).or_else(|| self.regions.named(name));
        let names = self.pack.regions.iter().map(|it| it.name.as_deref().unwrap_or(&it.id));
        let region = region.ok_or_else(|| ArenaError::unknown("region", name, names))?;
        match (&region.parent, region.disabled) {
            (None, false) => Ok(region),
            (_, true) => Err(ArenaError::new(format!("the region `{name}` is disabled"))),
            // A sub-region changes only the music, so the rules are those of the region around it.
            (Some(_), _) => {
                let corner = region.areas.first().map(|area| (area.x1, area.y1));
                let around =
                    corner.and_then(|(x, y)| self.regions.at(region.world, region.instance, x, y));
                around.ok_or_else(|| ArenaError::new(format!("`{name}` lies in no region")))
            }
        }
    }

    /// A `location` by its id or name, or coordinates as `x,y` or `x,y,world`.
    fn find_place(&self, text: &str) -> Done<Site> {
        let locations = &self.pack.locations;
        let by_name = || {
            let wanted = slug(text);
            locations.iter().find(|it| it.name.as_deref().is_some_and(|name| slug(name) == wanted))
        };
        let coordinates = text.contains(',').then(|| point(text, 0));
        if let Some(Ok(origin)) = coordinates {
            return Ok(Site::Place { origin, instance: 0 });
        }
        let Some(found) = self.index.get::<Location>(&Id::new(text)).or_else(by_name) else {
            let names = locations.iter().map(|it| it.name.as_deref().unwrap_or(&it.id));
            coordinates.transpose()?;
            return Err(ArenaError::unknown("location", text, names));
        };
        let origin = Point { map: found.world.0, ..Point::new(found.location.x, found.location.y) };
        Ok(Site::Place { origin, instance: found.instance })
    }
}

impl<'a> Arena<'a> {
    pub(super) fn region_at(&self, at: Point) -> Option<&'a Region> {
        self.venue.region_at(self.ground.land.site.as_ref(), at)
    }

    /// The tile of the pack's world that the arena's 0,0 is, if it stands at a place.
    pub(super) fn origin(&self) -> Option<Point> {
        match self.ground.land.site {
            Some(Site::Place { origin, .. }) => Some(origin),
            _ => None,
        }
    }

    pub(super) fn stand_in_region(&mut self, name: &str) -> Done {
        let region = unless_none(name, |name| self.venue.find_region(name))?;
        self.stand_at(region.map(|region| Site::Region(region.id.clone())));
        Ok(())
    }

    pub(super) fn stand_at_place(&mut self, text: &str) -> Done {
        self.stand_at(unless_none(text, |text| self.venue.find_place(text))?);
        Ok(())
    }

    fn stand_at(&mut self, site: Option<Site>) {
        Arc::make_mut(&mut self.ground.land).site = site;
        let region = self.region_at(Point::default()).map(describe);
        let region = region.as_deref().unwrap_or("no region of the pack");
        self.note(match self.origin() {
            Some(origin) => format!("0,0 is {}, in {region}", super::paths::place_text(origin)),
            None => format!("the arena is in {region}"),
        });
    }
}
