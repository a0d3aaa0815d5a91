//! What UOX3's preset maps show. UOX3 keeps that in a script, and Moongate in the item's tags.

use std::collections::BTreeMap;

use spellwright_schema::TagValue;

/// For each value of the `Map` tag from 1: the side of the picture in pixels, the corners of the
/// land that it shows, and the number of the world.
#[rustfmt::skip]
const PRESETS: [[u16; 6]; 33] = [
    [200, 0, 0, 5119, 4095, 0], [400, 0, 0, 5119, 4095, 0],
    [200, 1092, 1396, 1736, 1924, 0], [200, 256, 1792, 1736, 2560, 0],
    [200, 1024, 1280, 2304, 3072, 0], [200, 2500, 1900, 3000, 2400, 0],
    [200, 2560, 1792, 3840, 2560, 0], [200, 2560, 1792, 3840, 3072, 0],
    [200, 1088, 3572, 1528, 4056, 0], [200, 3530, 2022, 3818, 2298, 0],
    [200, 3328, 1792, 3840, 2304, 0], [200, 2360, 356, 2706, 702, 0],
    [200, 0, 256, 2304, 3072, 0], [200, 2467, 572, 2878, 746, 0],
    [200, 4156, 808, 4732, 1528, 0], [200, 3328, 768, 4864, 1536, 0],
    [200, 3446, 1030, 3832, 1424, 0], [200, 3328, 1024, 3840, 2304, 0],
    [200, 3582, 2456, 3770, 2742, 0], [200, 2714, 3329, 3100, 3639, 0],
    [200, 2560, 2560, 3840, 3840, 0], [200, 524, 2064, 960, 2452, 0],
    [200, 1792, 2630, 2118, 2952, 0], [200, 1792, 1792, 3072, 3072, 0],
    [200, 256, 1792, 2304, 4095, 0], [200, 2636, 592, 3064, 1012, 0],
    [200, 2636, 592, 3840, 1536, 0], [200, 236, 741, 766, 1269, 0],
    [200, 0, 512, 1792, 2048, 0], [400, 0, 0, 1448, 1430, 4],
    [400, 520, 0, 2580, 2050, 3], [400, 130, 136, 1927, 1468, 2],
    [400, 260, 2780, 1280, 4090, 5],
];

/// Adds the tags of the preset that a map's `Map` tag names, unless the map has its own.
pub(super) fn add_bounds(tags: &mut BTreeMap<String, TagValue>) {
    let Some(&TagValue::Whole(number)) = tags.get("Map") else { return };
    let Some((_, [side, x1, y1, x2, y2, world])) = (1..).zip(PRESETS).find(|(it, _)| *it == number)
    else {
        return;
    };
    let names = ["width", "height", "x1", "y1", "x2", "y2", "facet"];
    for (name, value) in names.into_iter().zip([side, side, x1, y1, x2, y2, world]) {
        tags.entry(format!("map_{name}")).or_insert(TagValue::Whole(value.into()));
    }
}
