//! `[[spawn]]` and `[[location]]`.

use spellwright_schema::internal::slug;
use spellwright_schema::{Facet, Location, Point, Range, Rectangle, Spawn};

use super::fields::{Fields, unless_default};
use crate::moongate::limits::{ANY, HEIGHT, MAPS, NOT_NEGATIVE, POSITIVE, SIXTEEN_BITS, is_blank};
use crate::moongate::names::UniqueNames;
use crate::moongate::values;

/// `{ x1, y1, x2, y2 }`.
pub(super) fn corners(from: &mut Fields<'_, '_>) -> Rectangle {
    ["x1", "y1", "x2", "y2"].map(|key| from.whole(key, ANY).unwrap_or(0)).into()
}

fn spawn_area(from: &mut Fields<'_, '_>) -> Option<Rectangle> {
    let area = corners(from);
    if area.is_reversed() {
        from.refuse_table("`x1` and `y1` cannot be more than `x2` and `y2`");
    }
    Some(area.sorted())
}

pub(super) fn spawn(from: &mut Fields<'_, '_>, world: Option<Facet>) -> Spawn {
    let mut spawn = Spawn::default();
    (spawn.id, spawn.name, spawn.world) = (from.id(), from.get("name"), world);
    // The folder decides the map.
    from.get::<String>("map");
    let has_npcs = from.has_entries("mobile_ids") || from.has_entries("npc_list_ids");
    let has_items = from.has_entries("item_ids");
    if has_npcs == has_items {
        from.refuse_table("a spawn names either NPCs or items");
    }
    spawn.mobiles = from.references("mobile_ids").unwrap_or_default();
    spawn.npc_lists = from.references("npc_list_ids").unwrap_or_default();
    spawn.items = from.references("item_ids").unwrap_or_default();
    let most = if has_items { &mut spawn.max_items } else { &mut spawn.max_npcs };
    *most = from.whole("max", POSITIVE).or(Some(1));
    spawn.call = from.whole("call", POSITIVE);

    let [low, high] =
        ["min_minutes", "max_minutes"].map(|key| from.whole(key, NOT_NEGATIVE).unwrap_or(0));
    from.mark("minutes");
    if low > high {
        from.refuse("max_minutes", format!("{high} is less than `min_minutes`"));
    }
    spawn.minutes = unless_default(Some(Range::new(low, u32::max(low, high))));

    from.require_entries("areas");
    let written = from.peek(&["areas"]);
    let areas = from.entries("areas", spawn_area);
    from.mark("area");
    spawn.area = areas.first().copied();
    if let Some(all) = written.get("areas").filter(|_| areas.len() > 1) {
        from.keep("areas", &all.to_string());
    }
    spawn.exclude = from.entries("exclude", spawn_area);
    [spawn.pref_z, spawn.z] = ["pref_z", "z"].map(|key| from.whole(key, ANY));
    spawn.only_outside = unless_default(from.get("only_outside"));
    spawn.legacy = from.rest();
    spawn
}

pub(super) fn location(from: &mut Fields<'_, '_>, ids: &mut UniqueNames) -> Location {
    let mut place = Location::default();
    from.require(&["map", "location"]);
    place.world =
        from.word::<String>("map", MAPS).and_then(|map| Facet::named(&map)).unwrap_or_default();
    place.name = from.label("name");
    let is_path = |path: &String| path.is_empty() || !path.split('/').any(is_blank);
    place.category = unless_default(from.checked("category", is_path, "a path with no empty part"));
    if let Some(point @ Point { x, y, z }) = from.parsed("location", values::point) {
        let fits = SIXTEEN_BITS.contains(&x) && SIXTEEN_BITS.contains(&y) && HEIGHT.contains(&z);
        if !fits || point == Point::default() {
            from.refuse(
                "location",
                "x and y run from 0 to 65535, z from -128 to 127, and not all can be 0",
            );
        }
        place.location = point;
    }
    let name = slug(place.name.as_deref().unwrap_or_default());
    let id = format!("{}_{name}", place.world.name().unwrap_or_default());
    (place.id, place.legacy) = (ids.take(&id, '_').as_str().into(), from.rest());
    place
}
