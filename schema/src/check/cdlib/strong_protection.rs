use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "strong-protection",
    Severity::Warning,
    "An object resists more than 40% additively, or more than 75% otherwise.",
)
.explain("These are the limits of the mudlib's policy. The engine, like the mudlib, does not enforce them.")
.bad(&[
    MANIFEST,
    (
        "templates/items/rings.toml",
        r#"[[item]]
id = "ember_ring"
protections = [{ against = "fire", percent = 50, additive = true }]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "templates/items/rings.toml",
        r#"[[item]]
id = "ember_ring"
protections = [{ against = "fire", percent = 40, additive = true }]
"#,
    ),
]);

pub(super) fn run(context: &Context<'_>, found: &mut Found) {
    for item in &context.pack.items {
        for (position, protection) in item.protections.iter().enumerate() {
            let (kind, limit) =
                if protection.additive { ("additive", 40) } else { ("non-additive", 75) };
            if protection.percent > limit {
                let (id, percent, against) = (&item.id, protection.percent, protection.against);
                let message = format!("`{id}` gives {percent}% {kind} resistance to {against}");
                let fault = RULE.on(item, &format!("protections.{position}.percent"), message);
                found.push(fault.help(format!("lower it to {limit} or less")));
            }
        }
    }
}
