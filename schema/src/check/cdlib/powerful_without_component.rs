use super::SYSTEM;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Components, Rule, Severity, SpellFact, Tier};

pub(super) static RULE: Rule = Rule::new(
    "powerful-without-component",
    Severity::Warning,
    "A MUD spell of the intermediary or advanced tier needs no component.",
)
.explain(
    "The mudlib's policy keeps magic that costs only mana rare and weak. Spellwright takes \
     \"weak\" to mean a `cdlib.tier` of `very_minor` or `minor`; a spell with no tier is not judged.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "moor"
mana = 20
skills = ["SS_ELEMENT_WATER", "SS_FORM_ILLUSION"]
cdlib = { tier = "advanced" }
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
components = ["moonstone"]
cdlib = { tier = "advanced" }
"#,
    ),
]);

pub(super) fn run(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in super::spells(context) {
        let tier = spell.cdlib.as_ref().and_then(|own| own.tier);
        let Some(tier) = tier.filter(|tier| *tier >= Tier::Intermediary) else { continue };
        let lists_none = match &spell.components {
            Some(Components::List(things)) => things.is_empty(),
            Some(Components::Text(_)) => false,
            None => !super::is_unknown(spell, SpellFact::Components),
        };
        if lists_none && spell.reagents.is_empty() {
            let message = format!("`{}` is an {tier} spell, but needs no component", spell.key);
            let fault = RULE.on(spell, "cdlib.tier", message);
            found
                .push(fault.help("give it a component that is worth something, or lower its tier"));
        }
    }
}
