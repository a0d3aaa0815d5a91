use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

const WAR: (&str, &str) = ("data/systems/war.toml", "rules = \"uo\"\npools.rage = { max = 50 }\n");

pub(super) static RULE: Rule = Rule::new(
    "unpayable-cost",
    Severity::Warning,
    "A spell costs more than its pool can hold.",
)
.explain(
    "No caster can gather that much, so every cast is refused. Lower the cost, or raise the `max`.",
)
.bad(&[
    MANIFEST,
    WAR,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "roar"
system = "war"
costs = { rage = 80 }
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    WAR,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "roar"
system = "war"
costs = { rage = 40 }
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for spell in &context.pack.spells {
        for (pool, cost) in spell.declared_costs() {
            let max = context.declared.pool(pool.as_str()).and_then(|(_, rules)| rules.max);
            let Some(max) = max.filter(|&max| cost > max) else { continue };
            let message = format!("`{}` costs {cost} {pool}, which holds at most {max}", spell.key);
            let help = "lower the cost, or raise the pool's `max`";
            found.push(RULE.on(spell, &format!("costs.{pool}"), message).help(help));
        }
    }
}
