use super::Fault;
use crate::check::example::MANIFEST;
use crate::{Band, Layout, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "table-overlap",
    Severity::Warning,
    "Two rows of a table cover the same number.",
)
.explain(
    "Only the first of the two rows is ever given for the numbers that they share, so the second \
     comes up less often than it seems to.",
)
.bad(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-4", "An owl calls"], ["4-6", "Fog rises"]]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-3", "An owl calls"], ["4-6", "Fog rises"]]
"#,
    ),
]);

pub(super) fn find<'a>(layout: &'a Layout<'a>) -> Vec<Fault<'a>> {
    let mut bands = layout.sorted_bands().into_iter();
    let Some(mut furthest) = bands.next() else { return Vec::new() };
    let mut faults = Vec::new();
    for (band, line) in bands {
        let (earlier, other) = furthest;
        if band.start() <= earlier.end() {
            let high = if band.end() < earlier.end() { band.high } else { earlier.high };
            let shared = Band { low: band.low, high };
            let message = format!("`{}` overlaps `{}` at {shared}", line.label, other.label);
            faults.push(Fault { line, message, help: format!("give {shared} to one of the two") });
        }
        if band.end() > earlier.end() {
            furthest = (band, line);
        }
    }
    faults
}
