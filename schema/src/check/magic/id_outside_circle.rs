use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "id-outside-circle",
    Severity::Warning,
    "A Magery spell's id belongs to another circle.",
)
.explain(
    "A client draws its spellbook from ids alone, eight to a circle: 1 to 8 in the first, 57 to \
     64 in the eighth. A spell whose `circle` disagrees is shown on one page and is cast and \
     resisted as if it were on another. Ids above 64 are not checked.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
id = 18
circle = 2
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
id = 18
circle = 3
effect = [{ kind = "reveal" }]
"#,
    ),
]);

const SPELLS_IN_A_CIRCLE: u16 = 8;

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in uo_spells(context) {
        let (Some(id @ 1..=64), Some(circle)) = (spell.id, spell.circle) else { continue };
        let own = id.div_ceil(SPELLS_IN_A_CIRCLE);
        if own != u16::from(circle) {
            let key = &spell.key;
            let message =
                format!("`{key}` is in circle {circle}, but its id {id} is in circle {own}");
            let help = format!("make its circle {own}, or give it an id in circle {circle}");
            found.push(RULE.on(spell, "circle", message).help(help));
        }
    }
}
