use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{DeclaredName, Property, Rule, Severity, System, Variable, Vocabulary};

pub(super) static RULE: Rule = Rule::new(
    "name-taken",
    Severity::Error,
    "A system declares a skill or a pool by a name that means something else.",
)
.explain(
    "Formulas read a mobile's skills, pools, stats and attributes alike as `caster.NAME`, so each \
     needs a name of its own. Systems may share a skill, and a pool if they give it the same `max`.",
)
.bad(&[MANIFEST, ("data/systems/war.toml", "rules = \"uo\"\npools.focus = { max = 100 }\n")])
.good(&[MANIFEST, ("data/systems/war.toml", "rules = \"uo\"\npools.rage = { max = 100 }\n")]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for system in &context.pack.systems {
        let mut report = |path: String, name: DeclaredName, meaning: Option<&str>| {
            let Some(meaning) = meaning else { return };
            let message = format!("`{name}` is {meaning} already");
            found.push(RULE.on(system, &path, message).help("choose another name"));
        };
        for (at, &name) in system.skills.iter().enumerate() {
            let pool = context.declared.pool(name.as_str()).map(|_| "a pool");
            report(format!("skills.{at}"), name, built_in_meaning(context, name).or(pool));
        }
        for (&name, &rules) in &system.pools {
            let differs = context.declared.pool(name.as_str()).is_some_and(|(_, it)| it != rules);
            let other = differs.then_some("a pool with another `max`");
            report(format!("pools.{name}"), name, built_in_meaning(context, name).or(other));
        }
    }
}

fn built_in_meaning(context: &Context<'_>, name: DeclaredName) -> Option<&'static str> {
    let lists = |system: &System| system.rules.vocabulary().attributes.contains(&name.as_str());
    match Variable::named(&format!("caster.{name}")) {
        Variable::Mobile(_, Property::Skill(_)) => Some("a built-in skill"),
        Variable::Mobile(_, Property::Named(_)) => {
            let is_common = Vocabulary::COMMON_ATTRIBUTES.contains(&name.as_str());
            (is_common || context.pack.systems.iter().any(lists)).then_some("an attribute")
        }
        _ => Some("a figure of every mobile"),
    }
}
