use super::SYSTEM;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "unknown-cost",
    Severity::Warning,
    "A MUD spell has no figure for its mana.",
)
.explain(
    "A cost that is a formula, a guess or absent is never turned into a figure, and the engine \
     refuses to cast the spell until it has one. Write a figure in the form, or set `mana` in a \
     layer over it.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "moor"
skills = ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
"#,
    ),
])
.good(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "moor"
mana = 20
skills = ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
"#,
    ),
]);

pub(super) fn run(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in super::spells(context) {
        let own = spell.cdlib.as_deref();
        let varies = own.is_some_and(|own| own.mana_cases.is_some() || own.mana_range.is_some());
        if spell.mana.is_some() || varies {
            continue;
        }
        let key = &spell.key;
        let message = match own.and_then(|own| own.unread_cost.as_ref()) {
            Some(words) => format!("the cost of `{key}` is not a figure: {words}"),
            None => format!("`{key}` gives no cost"),
        };
        let mut help =
            String::from("give its mana as a plain figure; until then it cannot be cast");
        if let [hint] = spell.legacy.get("MANA_LIMIT") {
            help += &format!(" (its object defines MANA_LIMIT as {hint})");
        }
        found.push(RULE.on(spell, "mana", message).help(help));
    }
}
