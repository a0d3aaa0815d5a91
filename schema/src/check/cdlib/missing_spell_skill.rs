use super::SYSTEM;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{MudSkill, Rule, Severity, SpellFact};

pub(super) static RULE: Rule = Rule::new(
    "missing-spell-skill",
    Severity::Warning,
    "A MUD spell that is not a cantrip lacks a form skill or an element skill.",
)
.explain(
    "The mudlib's policy is that success rests on one form and one element. Only a spell with \
     `cdlib.cantrip = true`, or whose form calls it a cantrip, may do without.",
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
skills = ["SS_ELEMENT_WATER", "SS_WIS"]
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
        let is_cantrip = spell.cdlib.as_ref().is_some_and(|own| own.cantrip);
        if is_cantrip || super::is_unknown(spell, SpellFact::Skills) {
            continue;
        }
        let has = |kind| spell.skills.iter().any(|skill| MudSkill::of(skill) == kind);
        let lacks = match (has(MudSkill::Form), has(MudSkill::Element)) {
            (true, true) => continue,
            (true, false) => "no element skill",
            (false, true) => "no form skill",
            (false, false) => "neither a form nor an element skill",
        };
        let fault = RULE.on(spell, "skills", format!("`{}` lists {lacks}", spell.key));
        found.push(fault.help("list one of each, or mark the spell as a cantrip"));
    }
}
