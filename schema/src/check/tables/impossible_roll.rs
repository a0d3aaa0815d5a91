use super::Fault;
use crate::check::example::MANIFEST;
use crate::{Band, Layout, Line, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "impossible-roll",
    Severity::Warning,
    "A table has a row for a roll that its dice cannot give.",
)
.explain(
    "Either the band or the dice are mistyped. Where a bonus is added to the roll, say so with \
     `dice`, or turn this rule off. An open band such as `6 or more` is reported only when the \
     dice reach none of it.",
)
.bad(&[
    MANIFEST,
    (
        "data/tables/omens.toml",
        r#"[[table]]
id = "omens"
grid = [["d6", "Omen"], ["1-3", "An owl calls"], ["4-8", "Fog rises"]]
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
    let totals = layout.totals();
    let (Some(dice), Some(first), Some(last)) = (&layout.dice, totals.first(), totals.last())
    else {
        return Vec::new();
    };
    let reach = Band::between(first.start(), last.end());
    let fault = |(band, line): (Band, &'a Line<'a>)| {
        let is_reached =
            totals.iter().any(|run| run.start() <= band.end() && band.start() <= run.end());
        let outside = match (band.low, band.high) {
            _ if !is_reached => band,
            (_, Some(high)) if band.low.is_some() && high > reach.end() => {
                Band::between(reach.end() + 1, high)
            }
            (Some(low), Some(_)) if low < reach.start() => Band::between(low, reach.start() - 1),
            _ => return None,
        };
        let help = format!("{dice} gives {reach}; mend the band, or set `dice` for the table");
        Some(Fault { line, message: format!("{dice} cannot give {outside}"), help })
    };
    layout.bands().filter_map(fault).collect()
}
