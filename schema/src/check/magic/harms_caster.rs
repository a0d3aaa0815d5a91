use foldhash::HashSet;

use super::harmful_not_marked::harm_of;
use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Action, Effect, Role, Rule, Severity, Spell, TargetKind};

pub(super) static RULE: Rule = Rule::new("harms-caster", Severity::Warning, "An attack has no victim, so it falls on its own caster.")
.explain(
    "Effects happen to the mobile that a spell is aimed at, or else to the caster. Aim the spell at a \
     mobile, or put the effect inside an `area`. If the caster is meant, write `on = \"caster\"`.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "sting"
system = "uo"
harmful = true
effect = [{ kind = "damage", amount = "1..4" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "sting"
system = "uo"
target = "mobile"
harmful = true
effect = [{ kind = "damage", amount = "1..4" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    // A script, or a spell that casts this one, chooses its target.
    let effects = context.pack.spells.iter().flat_map(Spell::all_effects);
    let cast_by_others: HashSet<&str> = effects
        .filter_map(|(_, effect)| match &effect.action {
            Action::Cast { spell, .. } => spell.rsplit(':').next(),
            _ => None,
        })
        .collect();
    for (spell, _) in uo_spells(context) {
        let key = spell.key.as_str();
        let is_unaimed = spell.harmful && spell.target != Some(TargetKind::Mobile);
        let is_aimed_for_it = context.scripted.contains(key) || cast_by_others.contains(key);
        if is_unaimed
            && !is_aimed_for_it
            && !spell.origin.lost_a_field
            && let Some(harm) = first_harm_to_target(&spell.effects)
        {
            let message = format!("`{key}` is not aimed at a mobile, so it {harm} its own caster");
            let help = "set `target = \"mobile\"`, or put the effect inside an `area`";
            found.push(RULE.on(spell, "target", message).help(help));
        }
    }
}

fn first_harm_to_target(effects: &[Effect]) -> Option<&'static str> {
    let mut on_target =
        effects.iter().filter(|it| it.on == Role::Target && !it.action.has_own_targets());
    on_target.find_map(|effect| {
        let inside = || effect.lists().into_iter().find_map(|(_, it)| first_harm_to_target(it));
        harm_of(&effect.action).or_else(inside)
    })
}
