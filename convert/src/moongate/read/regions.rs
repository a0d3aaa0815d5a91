//! `[[region]]`.

use std::cmp::Reverse;

use foldhash::HashMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Diagnostic, Facet, Rectangle, Region};

use super::fields::{Fields, Node};
use super::places::corners;
use crate::moongate::limits::ANY;
use crate::moongate::names::UniqueNames;
use crate::moongate::nesting::Nesting;
use crate::moongate::rules::value;
use crate::moongate::values;

const TYPES: &[&str] = &["base", "town", "dungeon", "nohousing", "guarded", "jail", "greenacres"];
const SEASONS: &[&str] = &["spring", "summer", "fall", "winter", "desolation"];
const USUAL_PRIORITY: i32 = 50;

/// The keys that a pack has no field for, or whose field says less.
#[rustfmt::skip]
pub(in crate::moongate) const PRESERVED: &[&str] = &[
    "type", "priority", "parent", "go_location", "entrance", "rune_name", "music", "weather",
    "instant_logout",
];

/// A region with what decides its place among the others of its file.
pub(super) struct Overlap {
    priority: i32,
    parent: Option<String>,
}

/// An area with its upper ends included, and whether it has heights.
fn area<'i>(from: &mut Fields<'_, 'i>, at: usize, node: Node<'i>) -> Option<(Rectangle, bool)> {
    from.point_at(&node);
    from.mark(&format!("areas.{at}"));
    let (area, has_heights) = match node.get_ref().as_str() {
        Some(text) => (values::bounds(text).map_err(|it| from.refuse("areas", it)).ok()?, false),
        None => from.inside(format_args!("areas.{at}"), node, |from| {
            let area = if from.has("bounds") {
                from.parsed("bounds", values::bounds)
            } else {
                Some(corners(from))
            };
            let heights = ["z1", "z2"].map(|key| from.whole::<i32>(key, ANY));
            if matches!(heights, [Some(low), Some(high)] if low >= high) {
                from.refuse("z2", "it must be more than `z1`");
            }
            from.report_rest(&value::RULE);
            Some((area?, heights != [None; 2]))
        })?,
    };
    if area.x2 <= area.x1 || area.y2 <= area.y1 {
        from.refuse("areas", "the upper ends lie outside the area, so they must exceed the lower");
        return None;
    }
    Some((Rectangle { x2: area.x2 - 1, y2: area.y2 - 1, ..area }, has_heights))
}

/// Whether travel both in and out is allowed. If only one way is, both keys are kept.
fn travel(from: &mut Fields<'_, '_>, keys: [&'static str; 2]) -> bool {
    let allowed = keys.map(|key| from.get(key).unwrap_or(true));
    if allowed[0] != allowed[1] {
        keys.iter()
            .zip(allowed)
            .for_each(|(key, is_allowed)| from.keep(key, &is_allowed.to_string()));
    }
    allowed == [true; 2]
}

pub(super) fn region(
    from: &mut Fields<'_, '_>,
    world: Facet,
    ids: &mut UniqueNames,
) -> (Region, Overlap) {
    let mut region = Region::default();
    from.preserve(PRESERVED);
    if !from.has("priority") {
        from.keep("priority", &USUAL_PRIORITY.to_string());
    }
    let priority = from.whole("priority", ANY).unwrap_or(USUAL_PRIORITY);
    let overlap = Overlap { priority, parent: from.get("parent") };
    (region.name, region.world) = (from.get("name"), world);
    let name = region.name.as_deref().map_or("region".into(), slug);
    region.id =
        ids.take(&format!("{}_{name}", world.name().unwrap_or_default()), '_').as_str().into();

    from.require_entries("areas");
    let written = from.peek(&["areas"]);
    let nodes = from.nodes("areas").unwrap_or_default().into_iter().enumerate();
    let areas: Vec<_> = nodes.filter_map(|(at, node)| area(from, at, node)).collect();
    if let Some(all) = written.get("areas").filter(|_| areas.iter().any(|(_, heights)| *heights)) {
        from.keep("areas", &all.to_string());
    }
    region.areas = areas.into_iter().map(|(area, _)| area).collect();

    region.dungeon = from.word::<String>("type", TYPES).is_some_and(|it| it == "dungeon");
    region.season = from.word("season", SEASONS);
    region.guarded = from.get("guarded").unwrap_or(false);
    [region.housing, region.mark] = ["housing", "mark"].map(|key| from.get(key).unwrap_or(true));
    region.recall = travel(from, ["recall_in", "recall_out"]);
    region.gate = travel(from, ["gate_in", "gate_out"]);
    region.teleport = (!travel(from, ["teleport_in", "teleport_out"])).then_some(false);
    region.magic_damage = true;
    from.get::<bool>("instant_logout");
    for key in ["go_location", "entrance"] {
        from.parsed(key, values::point);
    }
    for key in ["rune_name", "music", "weather"] {
        from.get::<String>(key);
    }
    region.legacy = from.rest();
    (region, overlap)
}

/// Checks the names and parents of one file's regions, and numbers them so that the one that wins
/// an overlap in Moongate has the lower number.
pub(super) fn settle(regions: &mut [Region], overlaps: &[Overlap]) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut refuse = |region: &Region, key: &str, problem: String| {
        let fault = value::RULE.on(region, key, format!("`{key}`: {problem}"));
        faults.push(fault.help("correct it; Moongate stops at start-up"));
    };
    let mut by_name = HashMap::default();
    for (at, region) in regions.iter().enumerate() {
        if let Some(name) =
            region.name.as_deref().filter(|it| *by_name.entry(*it).or_insert(at) != at)
        {
            refuse(region, "name", format!("an earlier region of this file is named `{name}`"));
        }
    }
    let parents: Vec<_> =
        overlaps.iter().map(|it| by_name.get(it.parent.as_deref()?).copied()).collect();
    let nesting = Nesting::new(regions.len(), |at| parents[at].into_iter().collect());
    let mut depths = vec![0_usize; regions.len()];
    for &at in &nesting.order {
        match (&overlaps[at].parent, parents[at]) {
            (None, _) => {}
            (Some(name), None) => {
                refuse(&regions[at], "parent", format!("this file has no region named `{name}`"))
            }
            (Some(name), Some(parent)) if nesting.closes_loop(at, parent) => {
                refuse(&regions[at], "parent", format!("`{name}` lies inside this region"));
            }
            (Some(_), Some(parent)) => {
                depths[at] = depths[parent] + 1;
                // A pack's sub-region has no rules of its own, so only a child like its parent is one.
                let rules = |it: &Region| {
                    (it.guarded, it.housing, it.mark, it.recall, it.gate, it.teleport, it.dungeon)
                };
                if rules(&regions[at]) == rules(&regions[parent]) {
                    regions[at].parent = Some(regions[parent].id.clone());
                }
            }
        }
    }
    let mut order: Vec<usize> = (0..regions.len()).collect();
    order.sort_by_key(|&at| Reverse((overlaps[at].priority, depths[at])));
    for (at, number) in order.into_iter().zip(Region::WILDERNESS + 1..=u16::MAX) {
        regions[at].number = Some(number);
    }
    faults
}
