//! What can be mined.

use crate::record::record;
use crate::{CraftMenu, Hue, Id, Number, ServerScript};

record! {
    /// An ore, and the metal that it gives.
    Ore {
        /// Its name for players. Unset: its id.
        name: Option<String>,
        /// Its hue.
        hue: Option<Hue>,
        /// The Mining needed to find it, in points.
        min_skill: Option<Number>,
        /// Its share of the draw where a region does not give one.
        weight: Option<u32>,
        /// The crafting menu that its ingots open.
        menu: Option<Id<CraftMenu>>,
        /// The number of the server's script that is attached to it.
        #[serde(serialize_with = "crate::value::numbered::<ServerScript, _, _>")]
        script: Option<u16>,
    }
}
