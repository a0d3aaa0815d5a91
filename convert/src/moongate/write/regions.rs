//! Regions in Moongate's terms.
//!
//! In a pack the lowest number alone applies at a point. In Moongate the earlier entry wins among
//! equals, but every region that covers a point can forbid travel there. So regions are written in
//! order of number, and one that forbids travel loses the parts that a freer one takes from it.

use std::mem::take;

use spellwright_schema::{Facet, Record, Rectangle, Region, Regions, Season, Value};

use super::draft::kept_value;
use super::places::map_name;
use super::record::{members, text};
use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{MAPS, is_blank};
use crate::moongate::names::UniqueNames;
use crate::moongate::read::PRESERVED_REGION_KEYS;

/// Above Moongate's usual 50, so that a shard's regions win over those that a root has already.
const PRIORITY: i32 = 60;

/// The fields of a region that are written, or whose loss has a message of its own.
#[rustfmt::skip]
const WRITTEN: [&str; 13] = [
    "number", "name", "world", "areas", "parent", "guarded", "mark", "gate", "recall", "teleport",
    "magic_damage", "dungeon", "housing",
];

const FIRST_TRACK: i16 = 8;
#[rustfmt::skip]
const TRACKS: [&str; 43] = [
    "stones2", "britain1", "britain2", "bucsden", "jhelom", "lbcastle", "linelle", "magincia",
    "minoc", "ocllo", "samlethe", "serpents", "skarabra", "trinsic", "vesper", "wind", "yew",
    "cave01", "dungeon9", "forest_a", "intown01", "jungle_a", "mountn_a", "plains_a", "sailing",
    "swamp_a", "tavern01", "tavern02", "tavern03", "tavern04", "combat1", "combat2", "combat3",
    "approach", "death", "victory", "btcastle", "nujelm", "dungeon2", "cove", "moonglow", "zento",
    "tokunodungeon",
];

/// A region on its way into the file of one map.
struct Placed<'a> {
    region: &'a Region,
    /// The region whose rules hold in it: itself, or the one that a sub-region lies in.
    rules: &'a Region,
    areas: Vec<Rectangle>,
    name: Option<String>,
}

fn is_from_a_root(region: &Region) -> bool {
    !region.legacy.get("priority").is_empty()
}

fn travel(region: &Region) -> [bool; 4] {
    [region.recall, region.gate, region.allows_teleport(), region.mark]
}

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let all = &context.pack.regions;
    let is_wilderness = |region: &Region| region.effective_number() == Some(Region::WILDERNESS);
    for region in all.iter().filter(|region| !is_wilderness(region)) {
        match map_name(region.world, region.instance) {
            _ if region.disabled => root.leave_out(region, "it is disabled"),
            Err(why) => root.leave_out(region, why),
            Ok(_) => {}
        }
    }
    // Where no region is, Moongate allows everything and has no guards.
    let has_rules =
        |it: &&Region| it.guarded || it.dungeon || !it.housing || travel(it) != [true; 4];
    let wilderness = all.iter().find(|it| is_wilderness(it)).filter(has_rules);
    let regions = Regions::new(all);
    for (world, map) in (0..).map(Facet).zip(MAPS) {
        let mut own: Vec<&Region> =
            regions.in_world(world, 0).iter().copied().filter(|it| !is_wilderness(it)).collect();
        if own.iter().all(|region| is_from_a_root(region)) {
            own.sort_by_key(|region| context.position(&region.id));
        }
        let mut placed: Vec<Placed<'_>> =
            own.iter().map(|region| place(region, region.areas.clone(), context)).collect();
        if let Some(wilderness) = wilderness.filter(|it| !own.is_empty() || it.world == world) {
            placed.push(place(
                wilderness,
                context.index.world_bounds(world).into_iter().collect(),
                context,
            ));
        }
        add_map(map, placed, context, root);
    }
}

fn place<'a>(region: &'a Region, mut areas: Vec<Rectangle>, context: &Context<'a>) -> Placed<'a> {
    areas.retain(|area| !area.is_reversed());
    let parent = region.parent.as_ref().filter(|_| !is_from_a_root(region));
    let rules = parent.and_then(|id| context.index.get(id)).unwrap_or(region);
    Placed { region, rules, areas, name: None }
}

fn add_map(map: &str, mut placed: Vec<Placed<'_>>, context: &Context<'_>, root: &mut Root) {
    for at in 0..placed.len() {
        let (earlier, rest) = placed.split_at_mut(at);
        let own = &mut rest[0];
        let is_freer = |other: &&Placed<'_>| {
            travel(other.rules).into_iter().zip(travel(own.rules)).any(|(other, own)| other && !own)
        };
        if !is_from_a_root(own.region) {
            let holes: Vec<_> =
                earlier.iter().filter(is_freer).flat_map(|other| other.areas.clone()).collect();
            for hole in holes {
                own.areas =
                    take(&mut own.areas).into_iter().flat_map(|area| without(area, hole)).collect();
            }
        }
    }
    let mut names = UniqueNames::default();
    placed.retain_mut(|it| {
        if it.areas.is_empty() {
            root.leave_out(it.region, "it covers nothing");
            return false;
        }
        it.name = it
            .region
            .name
            .as_deref()
            .filter(|name| !is_blank(name))
            .map(|name| names.take(name, ' '));
        true
    });
    let written: foldhash::HashMap<&str, &Placed<'_>> =
        placed.iter().map(|it| (it.region.id.as_str(), it)).collect();
    let has_name: foldhash::HashSet<&str> =
        placed.iter().filter_map(|it| it.name.as_deref()).collect();
    for it in &placed {
        let mut to = draft(it, context);
        // Only a region that is no sub-region becomes a parent, so that there is no loop.
        let parent = written
            .get(it.rules.id.as_str())
            .filter(|parent| parent.region.parent.is_none() && it.region.parent.is_some());
        if let Some(name) = parent.and_then(|parent| parent.name.as_ref()) {
            to.set("parent", Value::of(name));
        }
        if text(to.get("parent")).is_some_and(|parent| !has_name.contains(parent)) {
            to.remove("parent");
        }
        to.fields.sort_by_cached_key(|(key, _)| (key != "name", key == "areas", key.clone()));
        let key = it.name.clone().unwrap_or_else(|| names.take(&format!("{:?}", it.areas[0]), '#'));
        root.add(
            RootKind::Region,
            &format!("{map}/{key}"),
            RootKind::Region.path(map),
            it.region,
            to,
        );
    }
}

/// The parts of an area that lie outside a hole.
fn without(area: Rectangle, hole: Rectangle) -> Vec<Rectangle> {
    let Some(hole) = area.intersection(hole) else { return vec![area] };
    let beside = Rectangle { y1: hole.y1, y2: hole.y2, ..area };
    let parts = [
        Rectangle { y2: hole.y1.saturating_sub(1), ..area },
        Rectangle { y1: hole.y2.saturating_add(1), ..area },
        Rectangle { x2: hole.x1.saturating_sub(1), ..beside },
        Rectangle { x1: hole.x2.saturating_add(1), ..beside },
    ];
    parts.into_iter().filter(|part| !part.is_reversed()).collect()
}

/// An area with the upper ends outside it, and with the heights that the reader kept for it.
fn area(area: Rectangle, kept: Option<&Value>) -> Value {
    let Rectangle { x1, y1, x2, y2 } = area;
    let bounds =
        Value::of(&format!("({x1}, {y1})..({}, {})", x2.saturating_add(1), y2.saturating_add(1)));
    let heights = kept.iter().flat_map(|it| it.fields()).filter(|(key, _)| key.starts_with('z'));
    let fields: Vec<_> =
        [("bounds".into(), bounds.clone())].into_iter().chain(heights.cloned()).collect();
    if fields.len() == 1 { bounds } else { Value::Table(fields) }
}

fn draft(placed: &Placed<'_>, context: &Context<'_>) -> Draft {
    let (mut to, mut region, rules) = (Draft::default(), placed.region.clone(), placed.rules);
    let mut kept = take(&mut region.legacy);
    to.put("name", placed.name.as_ref());
    to.put("priority", Some(PRIORITY));
    to.restore(&mut kept, PRESERVED_REGION_KEYS);
    let is_dungeon = text(to.get("type")).is_some_and(|it| it.eq_ignore_ascii_case("dungeon"));
    match (rules.dungeon, is_dungeon) {
        (true, false) => to.set("type", Value::of("dungeon")),
        (false, true) => to.remove("type"),
        _ => {}
    }
    let written = kept.get("areas").last().and_then(|text| kept_value(text));
    let written = Some(members(written.as_ref()))
        .filter(|it| it.len() == placed.areas.len())
        .unwrap_or_default();
    to.list("areas", placed.areas.iter().enumerate().map(|(at, it)| area(*it, written.get(at))));
    kept.remove("areas");
    music(&mut to, &mut region, context);
    let season = region.season.take();
    to.link(
        "season",
        season.map(|it| if it == Season::Autumn { Value::of("fall") } else { Value::of(&it) }),
    );

    to.put("guarded", rules.guarded.then_some(true));
    if is_instant_logout(placed, context) {
        to.set("instant_logout", Value::Bool(true));
    }
    let allows_houses =
        rules.housing && (is_from_a_root(placed.region) || !(rules.guarded || rules.dungeon));
    to.put("housing", (!allows_houses).then_some(false));
    to.put("mark", (!rules.mark).then_some(false));
    let ways =
        [["recall_in", "recall_out"], ["gate_in", "gate_out"], ["teleport_in", "teleport_out"]];
    for (keys, is_allowed) in ways.into_iter().zip(travel(rules)) {
        if !is_allowed {
            keys.into_iter().for_each(|key| to.put(key, Some(false)));
            to.restore(&mut kept, &keys);
        }
        keys.into_iter().for_each(|key| kept.remove(key));
    }
    if !rules.magic_damage {
        to.lose("magic_damage", "false: harmful spells will work here");
    }
    let mut rest = region.to_value().fields().to_vec();
    rest.retain(|(key, _)| !WRITTEN.contains(&key.as_str()));
    to.lose_rest(&Value::Table(rest), &kept);
    to
}

fn music(to: &mut Draft, region: &mut Region, context: &Context<'_>) {
    let Some(list) = region.music.take().and_then(|list| context.index.get(&list)) else { return };
    let Some(track) = to.first("music", &list.tracks) else { return };
    let position = track.checked_sub(FIRST_TRACK).and_then(|it| usize::try_from(it).ok());
    match position.and_then(|at| TRACKS.get(at)) {
        Some(name) => to.set("music", Value::of(name)),
        None => to.lose("music", format!("track {track}: its name in Moongate is not known")),
    }
}

/// Whether all of a region lies in the areas where a player who logs out leaves at once.
fn is_instant_logout(placed: &Placed<'_>, context: &Context<'_>) -> bool {
    let zone = context.pack.zones.iter().find(|zone| zone.id == "instant_logout");
    let inns =
        || zone.iter().flat_map(|zone| &zone.areas).filter(|inn| inn.world == placed.region.world);
    placed.areas.iter().all(|&area| inns().any(|inn| inn.area.intersection(area) == Some(area)))
}
