use super::example::REGIONS;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Record, Rectangle, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "reversed-area",
    Severity::Warning,
    "An area's second corner is west or north of its first.",
)
.explain(
    "An area is written `[x1, y1, x2, y2]`, with the lesser coordinates first. A reversed area of \
     a region, or a reversed hole in a spawn, holds no tile. A reversed spawn area still spawns, \
     but usually has a mistyped corner.",
)
.bad(&[
    MANIFEST,
    (
        REGIONS,
        r#"[[region]]
id = "1"
name = "the town"
areas = [[1700, 1500, 1400, 1800]]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        REGIONS,
        r#"[[region]]
id = "1"
name = "the town"
areas = [[1400, 1500, 1700, 1800]]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mut report = |record: &dyn Record, path: &str, area: Rectangle| {
        let message = format!("the area {area} of {} is reversed", record.address());
        let help = format!("write {}, or correct the mistyped corner", area.sorted());
        found.push(RULE.on(record, path, message).help(help));
    };
    for spawn in &context.pack.spawns {
        reversed(spawn.area).for_each(|(_, area)| report(spawn, "area", area));
        for (at, area) in reversed(spawn.exclude.iter().copied()) {
            report(spawn, &format!("exclude.{at}"), area);
        }
    }
    for region in &context.pack.regions {
        for (at, area) in reversed(region.areas.iter().copied()) {
            report(region, &format!("areas.{at}"), area);
        }
    }
    for zone in &context.pack.zones {
        for (at, area) in reversed(zone.areas.iter().map(|part| part.area)) {
            report(zone, &format!("areas.{at}"), area);
        }
    }
}

fn reversed(
    areas: impl IntoIterator<Item = Rectangle>,
) -> impl Iterator<Item = (usize, Rectangle)> {
    areas.into_iter().enumerate().filter(|(_, area)| area.is_reversed())
}
