use std::collections::BTreeSet;

use foldhash::HashMap;

use super::example::REGIONS;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Record, Rectangle, Region, Regions, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "shadowed-region",
    Severity::Warning,
    "A region never applies, because regions with lower numbers cover all of it.",
)
.explain(
    "Where regions overlap, the one with the lowest number applies, whatever their sizes or their \
     order in the files. Give the inner region a lower number than the one around it.",
)
.bad(&[
    MANIFEST,
    (
        REGIONS,
        r#"[[region]]
id = "5"
name = "the town"
areas = [[1400, 1500, 1700, 1800]]

[[region]]
id = "9"
name = "the arena"
areas = [[1500, 1600, 1520, 1620]]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        REGIONS,
        r#"[[region]]
id = "5"
name = "the town"
areas = [[1400, 1500, 1700, 1800]]

[[region]]
id = "4"
name = "the arena"
areas = [[1500, 1600, 1520, 1620]]
"#,
    ),
]);

/// The side, in tiles, of the squares by which earlier areas are found.
const CELL: i32 = 256;
/// Coordinates past the largest map share its last squares.
const LAST_CELL: i32 = 31;
/// A region that is cut into more pieces than this is taken to apply somewhere.
const MOST_PIECES: usize = 10_000;

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let all = &context.pack.regions;
    let regions = Regions::new(all);
    let worlds: BTreeSet<_> = all.iter().map(|region| (region.world, region.instance)).collect();
    for (world, instance) in worlds {
        let mut earlier = Coverage::default();
        for &region in regions.in_world(world, instance) {
            if let Some(cover) = earlier.covering(region) {
                let message = format!(
                    "{} never applies: {} comes first there",
                    region.address(),
                    cover.address()
                );
                let help = "give it a lower number than the regions that cover it, or remove it";
                found.push(RULE.on(region, "", message).help(help));
            } else if region.parent.is_none() {
                earlier.add(region);
            }
        }
    }
}

/// The areas of the regions so far, by the squares that they touch.
#[derive(Default)]
struct Coverage<'a>(HashMap<(i32, i32), Vec<(Rectangle, &'a Region)>>);

fn cell(coordinate: i32) -> i32 {
    (coordinate / CELL).clamp(0, LAST_CELL)
}

fn areas(region: &Region) -> impl Iterator<Item = Rectangle> {
    region.areas.iter().copied().filter(|area| !area.is_reversed())
}

impl<'a> Coverage<'a> {
    fn add(&mut self, region: &'a Region) {
        for area in areas(region) {
            for x in cell(area.x1)..=cell(area.x2) {
                for y in cell(area.y1)..=cell(area.y2) {
                    self.0.entry((x, y)).or_default().push((area, region));
                }
            }
        }
    }

    /// One of the regions that together cover all of `region`, if they do.
    fn covering(&self, region: &Region) -> Option<&'a Region> {
        let mut uncovered: Vec<_> = areas(region).collect();
        let mut first = None;
        for _ in 0..MOST_PIECES {
            let Some(piece) = uncovered.pop() else { return first };
            let near = self.0.get(&(cell(piece.x1), cell(piece.y1)))?;
            let &(cover, owner) =
                near.iter().find(|(area, _)| area.contains(piece.x1, piece.y1))?;
            first.get_or_insert(owner);
            // The cover holds the north-west corner, so what is left lies east and south of it.
            if cover.x2 < piece.x2 {
                uncovered.push(Rectangle { x1: cover.x2 + 1, ..piece });
            }
            if cover.y2 < piece.y2 {
                uncovered.push(Rectangle { y1: cover.y2 + 1, x2: cover.x2.min(piece.x2), ..piece });
            }
        }
        None
    }
}
