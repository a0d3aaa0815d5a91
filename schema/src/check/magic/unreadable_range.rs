use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "unreadable-range",
    Severity::Warning,
    "A `uo` spell's `range` is not a number of tiles.",
)
.explain("The engine cannot read it, so the spell reaches as far as its system's `range` allows.")
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
target = "mobile"
range = "30 feet"
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
target = "mobile"
range = 6
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, rules) in uo_spells(context) {
        if let (Some(range), None) = (&spell.range, spell.range_in_tiles()) {
            let (key, tiles) = (&spell.key, rules.range_of(spell));
            let message = format!("`{key}` has the range `{range}`, but reaches {tiles} tiles");
            found.push(RULE.on(spell, "range", message).help("write a whole number of tiles"));
        }
    }
}
