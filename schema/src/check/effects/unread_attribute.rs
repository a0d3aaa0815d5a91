use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{
    Action, Characteristic, Discipline, Property, Rule, Rules, Severity, Variable, Vocabulary,
    did_you_mean,
};

pub(super) static RULE: Rule = Rule::new(
    "unread-attribute",
    Severity::Warning,
    "An `adjust` changes an attribute that nothing reads.",
)
.explain(
    "`adjust` changes `karma`, `fame`, `tithing`, a declared pool, an attribute of a rule set that the pack uses, or a host's \
     own `custom.NAME`. Hits, mana, stamina, stats and UO's skills are no attributes: the change \
     would be stored under their name and never read.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "vigor"
system = "uo"
effect = [{ kind = "adjust", attribute = "strength", by = 10 }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "vigor"
system = "uo"
effect = [{ kind = "modify", stats = ["strength"], by = 10, lasts = 60 }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mut known = Vocabulary::COMMON_ATTRIBUTES.to_vec();
    for system in &context.pack.systems {
        known.extend(attributes_of(&system.rules));
    }
    known.extend(context.declared.pools().map(|(pool, _)| pool.as_str()));
    // Under the mudlib's rules any name may be a skill, which says nothing about other spells.
    known.retain(|name| !name.is_empty());
    for spell in &context.pack.spells {
        let Some(system) = context.index.get(&spell.system) else { continue };
        for (path, effect) in spell.all_effects() {
            let Action::Adjust { attribute, .. } = &effect.action else { continue };
            let is_mud = matches!(system.rules, Rules::Cdlib(_));
            let is_skill = !is_mud && context.declared.skill(attribute).is_some();
            let instead = better_effect(attribute).or(is_skill.then_some(USE_MODIFY));
            let is_mud_skill = is_mud && instead.is_none();
            if is_mud_skill || Vocabulary::lists(&known, attribute) {
                continue;
            }
            let help = (instead.map(String::from))
                .or_else(|| did_you_mean(attribute, known.iter().copied()))
                .unwrap_or_else(|| format!("if the host keeps it, call it `custom.{attribute}`"));
            let message = format!("`{}` adjusts `{attribute}`, which nothing reads", spell.key);
            found.push(RULE.on(spell, &format!("{path}.attribute"), message).help(help));
        }
    }
}

/// The numbers that a rule set asks the host for, in formulas or by itself.
fn attributes_of(rules: &Rules) -> Vec<&'static str> {
    let mut all = rules.vocabulary().attributes.to_vec();
    match rules {
        Rules::Cambridge(_) => all.push("faith"),
        Rules::Anarea(_) => {
            all.extend(Characteristic::ALL.iter().map(|it| it.name()));
            all.extend(Discipline::ALL.iter().map(|it| it.name()));
            all.extend(["sp_roll", "meditation_training", "sees.", "place_learnt."]);
        }
        Rules::None {} | Rules::Uo(_) | Rules::Cdlib(_) => {}
    }
    all
}

/// The effect that changes a figure which is no attribute.
fn better_effect(name: &str) -> Option<&'static str> {
    use Property::{Dexterity, Hits, Intelligence, Mana, MaxHits, MaxMana, MaxStamina, Stamina};
    match Variable::named(&format!("target.{name}")) {
        Variable::Mobile(_, Hits | Mana | Stamina) => {
            Some("use a `heal` or a `drain` of that `pool`")
        }
        Variable::Mobile(_, MaxHits | MaxMana | MaxStamina) => {
            Some("use a `modify` of the stat that it follows")
        }
        Variable::Mobile(_, Property::Strength | Dexterity | Intelligence) => Some(USE_MODIFY),
        _ => matches!(name, "armor" | "light").then_some(USE_MODIFY),
    }
}

const USE_MODIFY: &str = "use a `modify`, which changes it for a time";
