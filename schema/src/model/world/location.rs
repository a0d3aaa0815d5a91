//! Places that are not regions.

use crate::model::optional_fields;
use crate::record::record;
use crate::{Facet, Point, Rectangle};

record! {
    /// A place that a game master can travel to.
    Location {
        /// Its name.
        name: Option<String>,
        /// Where a menu lists it, such as `Towns/Britain`.
        category: Option<String>,
        /// Its world.
        world: Facet,
        /// Its instance of that world.
        instance: u16,
        /// Its tile and height.
        location: Point,
    }
}

record! {
    /// Areas or spots that a server sets aside. The id says what for: `instant_logout`,
    /// `shipwrecks` or `jails`.
    Zone {
        /// Its areas.
        areas: Vec<ZoneArea>,
        /// Its spots, such as jail cells.
        spots: Vec<Point>,
    }
}

optional_fields! {
    /// One area of a zone.
    ZoneArea {
        /// Its world.
        world: Facet,
        /// Its instance of that world.
        instance: u16,
        /// What it covers.
        area: Rectangle,
    }
}
