use foldhash::HashSet;
use indexmap::IndexMap;

use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Mobile, Number, Rule, Severity, Skill, Templates};

pub(super) static RULE: Rule = Rule::new(
    "powerless-caster",
    Severity::Warning,
    "A creature is set to cast spells but has no Magery or no mana.",
)
.explain(
    "With no mana it never casts, and with no Magery its spells are as weak as they can be. Give \
     it the skill and some intelligence or mana, or take away `spell_circles` (`SPATTACK` in \
     UOX3). A template that others inherit from is judged by what they become.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "templates/mobiles/casters.toml",
        r#"[[mobile]]
id = "hedge_witch"
intelligence = 80
spell_circles = 4
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "templates/mobiles/casters.toml",
        r#"[[mobile]]
id = "hedge_witch"
intelligence = 80
spell_circles = 4
skills = { magery = 60 }
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mobiles = &context.pack.mobiles;
    let templates = Templates::new(mobiles);
    // A variant is spawned as it is, so only what is built upon is a base.
    let variants: HashSet<&str> =
        mobiles.iter().flat_map(|it| &it.variants).filter_map(|it| it.0.as_deref()).collect();
    let bases: HashSet<_> =
        templates.bases().filter(|&at| !variants.contains(&*mobiles[at].id)).collect();
    let circles = templates.written(|mobile| mobile.spell_circles);
    let mut casters: IndexMap<&str, (&Mobile, Vec<&Mobile>)> = IndexMap::new();
    for (position, (mobile, circles)) in mobiles.iter().zip(circles).enumerate() {
        if let Some((1.., writer)) =
            circles.filter(|_| !bases.contains(&position) && mobile.variants.is_empty())
        {
            casters.entry(&writer.id).or_insert((writer, Vec::new())).1.push(mobile);
        }
    }
    for (writer, heirs) in casters.into_values() {
        let lacks: Vec<_> = heirs.iter().map(|heir| lack(&templates.resolve(&heir.id)?)).collect();
        // What all its heirs lack is reported once, at the template that makes them casters.
        let is_shared = lacks.iter().all(|lack| lack == &lacks[0]);
        let at_fault = if is_shared { vec![writer] } else { heirs };
        for (mobile, lack) in at_fault.into_iter().zip(lacks) {
            let Some((what, help)) = lack else { continue };
            let message = format!("`{}` is set to cast spells but has no {what}", mobile.id);
            found.push(RULE.on(mobile, "spell_circles", message).help(help));
        }
    }
}

/// What a resolved caster is without, and how to mend that. A variant may yet bring anything.
fn lack(caster: &Mobile) -> Option<(&'static str, &'static str)> {
    let knows = |skill| caster.skills.get(&skill).is_some_and(|points| points.high > Number::ZERO);
    if !caster.variants.is_empty() || caster.draw_from.is_some() {
        None
    } else if !knows(Skill::Magery) && !knows(Skill::Necromancy) {
        Some(("Magery", "give it the skill, or stop it casting"))
    } else {
        let has_mana = caster.mana.is_some_and(|mana| mana.high > 0);
        (!has_mana).then_some(("mana", "give it intelligence or mana, or stop it casting"))
    }
}
