//! Finding the root's version of a record.

use foldhash::{HashMap, HashSet};
use spellwright_schema::Rectangle;

use crate::moongate::layout::RootKind;
use crate::moongate::values;
use crate::moongate::write::record::{RootRecord, members, text};

/// For each of `wanted`, the position of the same record in `had`. That is the one with its key,
/// but the key of a location or of an unnamed region changes when the record is edited.
pub(super) fn counterparts(had: &[RootRecord], wanted: &[RootRecord]) -> Vec<Option<usize>> {
    let by_key: HashMap<_, _> =
        had.iter().enumerate().map(|(at, it)| ((it.kind, it.key.as_str()), at)).collect();
    let mut found: Vec<Option<usize>> =
        wanted.iter().map(|it| by_key.get(&(it.kind, it.key.as_str())).copied()).collect();

    let claimed: HashSet<usize> = found.iter().flatten().copied().collect();
    let unclaimed = || had.iter().enumerate().filter(|(at, _)| !claimed.contains(at));
    let mut locations: HashMap<String, usize> =
        unclaimed().filter_map(|(at, it)| Some((location_mark(it)?, at))).collect();
    let mut regions: Vec<(usize, Rectangle)> =
        unclaimed().filter_map(|(at, it)| Some((at, extent_if_unnamed(it)?))).collect();

    for (found, record) in found.iter_mut().zip(wanted).filter(|(found, _)| found.is_none()) {
        if let Some(mark) = location_mark(record) {
            *found = locations.remove(&mark);
        } else if let Some(extent) = extent_if_unnamed(record) {
            let same = regions.iter().position(|&(at, theirs)| {
                had[at].path == record.path
                    && had[at].get("priority") == record.get("priority")
                    && mostly_coincide(extent, theirs)
            });
            *found = same.map(|index| regions.remove(index).0);
        }
    }
    found
}

/// What makes a location the same one after it has moved to another category.
fn location_mark(record: &RootRecord) -> Option<String> {
    let get = |key| record.get(key).filter(|_| record.kind == RootKind::Location);
    Some(format!("{} {} {}", get("map")?, get("name")?, get("location")?))
}

/// The rectangle around all the areas of a region that has no name.
fn extent_if_unnamed(record: &RootRecord) -> Option<Rectangle> {
    if record.kind != RootKind::Region || record.get("name").is_some() {
        return None;
    }
    let areas = members(record.get("areas")).iter();
    let areas = areas.filter_map(|it| values::bounds(text(it.get("bounds").or(Some(it)))?).ok());
    areas.reduce(|a, b| Rectangle {
        x1: a.x1.min(b.x1),
        y1: a.y1.min(b.y1),
        x2: a.x2.max(b.x2),
        y2: a.y2.max(b.y2),
    })
}

/// Whether two rectangles share more than half of each.
fn mostly_coincide(a: Rectangle, b: Rectangle) -> bool {
    let size = |it: Rectangle| u64::from(it.x2.abs_diff(it.x1)) * u64::from(it.y2.abs_diff(it.y1));
    a.intersection(b).is_some_and(|shared| size(shared) > size(a).max(size(b)) / 2)
}
