//! The size of each world.

use compact_str::ToCompactString;

use crate::record::record;
use crate::{Facet, Id, Index, Rectangle};

record! {
    /// A world's map. Its id is the world's number. The client's six worlds need no record.
    WorldMap {
        /// Its name for people.
        name: Option<String>,
        /// Its tiles from west to east.
        width: Option<u16>,
        /// Its tiles from north to south.
        height: Option<u16>,
    }
}

impl Index<'_> {
    /// All the tiles of a world, by the pack's map or else the client's. `None` if neither gives
    /// its size.
    pub fn world_bounds(&self, world: Facet) -> Option<Rectangle> {
        let map = self.get(&Id::<WorldMap>::new(world.0.to_compact_string()));
        let (width, height) =
            map.and_then(|map| map.width.zip(map.height)).or(world.stock_size())?;
        Some([0, 0, i32::from(width) - 1, i32::from(height) - 1].into())
    }
}
