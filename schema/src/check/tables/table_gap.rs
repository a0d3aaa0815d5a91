use super::Fault;
use crate::check::example::MANIFEST;
use crate::{Band, Key, Layout, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "table-gap",
    Severity::Warning,
    "A table has no row for some numbers.",
)
.explain(
    "A roll that lands in the gap has no result. The usual cause is a row that was lost, or run \
     into the cell above, when the table was copied. A table with dice must cover all that they \
     can give; one without must have nothing missing between its bands.",
)
.bad(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-2", "An owl calls"], ["4-6", "Fog rises"]]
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
    let mut wanted = layout.totals();
    if wanted.is_empty() && layout.dice.is_none() {
        wanted.extend(layout.span());
    }
    let is_extended = layout.lines.iter().any(|line| matches!(line.key, Key::Extension(_)));
    let bands = layout.sorted_bands();
    let mut faults = Vec::new();
    for run in wanted {
        let mut note = |line, low, high| {
            let gap = Band::between(low, high);
            let help = format!("add a row for {gap}, or widen a band beside it");
            faults.push(Fault { line, message: format!("no row covers {gap}"), help });
        };
        // The least number of the run that no band so far covers.
        let mut next = Some(run.start());
        for &(band, line) in &bands {
            let Some(from) = next.filter(|&from| from <= run.end()) else { break };
            if band.start() > from {
                note(line, from, run.end().min(band.start() - 1));
            }
            next = band.end().checked_add(1).map(|after| after.max(from));
        }
        if let (Some(from), Some(&(_, last))) = (next, bands.last())
            && from <= run.end()
            && !is_extended
        {
            note(last, from, run.end());
        }
    }
    faults
}
