use super::example::{GOOD_SPAWN, RAT, SPAWNS};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Facet, Point, Record, Rectangle, Rule, Severity, Spawn};

pub(super) static RULE: Rule = Rule::new(
    "off-map",
    Severity::Warning,
    "An area or a place lies outside its world's map.",
)
.explain(
    "Nothing can stand there. Either a coordinate is mistyped, or the world is the wrong one: \
     they differ in size. A pack's `[[map]]` records give the sizes, and the client's six worlds \
     are known without them.",
)
.bad(&[
    MANIFEST,
    RAT,
    (
        SPAWNS,
        r#"[[spawn]]
id = "sewer_rats"
world = 1
area = [6030, 1430, 6080, 14800]
mobiles = ["rat"]
max_npcs = 6
"#,
    ),
])
.good(GOOD_SPAWN);

pub(super) fn check(context: &Context<'_>, resolved_spawns: &[&Spawn], found: &mut Found) {
    let pack = context.pack;
    for (written, &spawn) in pack.spawns.iter().zip(resolved_spawns) {
        // An heir that sets neither only repeats its base's fault.
        let path = match (written.area, written.world) {
            (Some(_), _) => "area",
            (None, Some(_)) => "world",
            (None, None) => continue,
        };
        let area = [(path.to_owned(), spawn.area.unwrap_or_default())];
        judge(context, spawn, spawn.world.unwrap_or_default(), area, found);
    }
    for region in &pack.regions {
        let areas =
            region.areas.iter().enumerate().map(|(at, &area)| (format!("areas.{at}"), area));
        judge(context, region, region.world, areas, found);
    }
    for place in &pack.locations {
        let Point { x, y, .. } = place.location;
        judge(context, place, place.world, [("location".to_owned(), [x, y, x, y].into())], found);
    }
}

/// Reports the first of a record's areas that is off the map, since a wrong world puts all off it.
fn judge(
    context: &Context<'_>,
    record: &dyn Record,
    world: Facet,
    areas: impl IntoIterator<Item = (String, Rectangle)>,
    found: &mut Found,
) {
    let Some(map) = context.index.world_bounds(world) else {
        if !context.pack.maps.is_empty() {
            let message = format!("{} is in world {world}, which has no map", record.address());
            found.push(RULE.on(record, "world", message).help("correct the world, or add its map"));
        }
        return;
    };
    // People often write a map's size for its last tile.
    let allowed = Rectangle { x2: map.x2 + 1, y2: map.y2 + 1, ..map };
    let is_inside =
        |it: &Rectangle| allowed.contains(it.x1, it.y1) && allowed.contains(it.x2, it.y2);
    if let Some((path, area)) = areas.into_iter().find(|(_, area)| !is_inside(area)) {
        let message = format!("{area} of {} is off the map of world {world}", record.address());
        let help = format!("that map runs from {map}; correct the coordinates or the world");
        found.push(RULE.on(record, &path, message).help(help));
    }
}
