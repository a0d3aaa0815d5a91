use super::SYSTEM;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity, SpellFact};

pub(super) static RULE: Rule = Rule::new(
    "unknown-cost",
    Severity::Warning,
    "A MUD spell has no figure for its mana.",
)
.explain(
    "A cost that is a guess, is absent or could not be read is never turned into a figure, and the \
     engine refuses to cast the spell until it has one. Write a figure in the form, or set `mana` \
     or `cdlib.mana_formula` in a layer over it. A cost that the spell's code computes from the \
     caster is no fault, and is not reported.",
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
        if spell.states(SpellFact::Mana) || spell.is_computed(SpellFact::Mana) {
            continue;
        }
        let key = &spell.key;
        let message = match own.and_then(|own| own.unread_cost.as_ref()) {
            Some(words) => format!("the cost of `{key}` is not a figure: {words}"),
            None if spell.is_unread(SpellFact::Mana) => {
                format!("the cost of `{key}` could not be read")
            }
            None => format!("`{key}` gives no cost"),
        };
        let help = "give its mana as a plain figure; until then it cannot be cast";
        found.push(RULE.on(spell, "mana", message).help(help));
    }
}
