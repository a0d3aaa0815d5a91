//! Finding what is near a place without looking at the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::Point;

/// Ids sorted by map, column and row. Trials share it until something moves.
#[derive(Clone, Default)]
pub(super) struct Cells(Arc<BTreeSet<(u8, i32, i32, u32)>>);

impl Cells {
    pub(super) fn insert(&mut self, at: Point, id: u32) {
        Arc::make_mut(&mut self.0).insert((at.map, at.x, at.y, id));
    }

    pub(super) fn remove(&mut self, at: Point, id: u32) {
        Arc::make_mut(&mut self.0).remove(&(at.map, at.x, at.y, id));
    }

    /// The ids within `radius` tiles. It seeks at most twice in each occupied column in reach.
    pub(super) fn near(&self, centre: Point, radius: u32) -> impl Iterator<Item = u32> {
        let reach =
            |at: i32| (at.saturating_sub_unsigned(radius), at.saturating_add_unsigned(radius));
        let (map, (west, east), (north, south)) = (centre.map, reach(centre.x), reach(centre.y));
        let from = move |x| self.0.range((map, x, north, 0)..);
        let mut cursor = from(west);
        std::iter::from_fn(move || {
            loop {
                let &(_, x, y, id) = cursor.next().filter(|it| it.0 == map && it.1 <= east)?;
                match y {
                    _ if y < north => cursor = from(x),
                    _ if y > south => cursor = from(x.checked_add(1)?),
                    _ => return Some(id),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_what_a_scan_finds() {
        let place = |id: u32| Point {
            map: (id % 2) as u8,
            ..Point::new(id as i32 % 23 - 11, id as i32 % 17 - 8)
        };
        let mut cells = Cells::default();
        (0..500).for_each(|id| cells.insert(place(id), id));
        for (centre, radius) in
            [(place(0), 0), (place(7), 3), (place(100), 9), (place(1), u32::MAX - 1)]
        {
            let mut found: Vec<u32> = cells.near(centre, radius).collect();
            found.sort_unstable();
            let scanned: Vec<u32> =
                (0..500).filter(|&id| place(id).distance(centre) <= radius).collect();
            assert_eq!(found, scanned);
        }
    }
}
