use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Record, Rule, Rules, Severity, Window};

pub(super) static RULE: Rule = Rule::new(
    "upside-down-window",
    Severity::Warning,
    "A skill window has its high end first.",
)
.explain(
    "A window runs from the skill at which a cast can first succeed to the skill at which it \
     always does. Upside down, UOX3 fails every cast, and the engine has no range in which skill \
     matters. Swap the ends: `LOSKILL` and `HISKILL`, or `SCLO` and `SCHI`, in a UOX3 spell. \
     A recipe's skills, each with its `min` and `max`, are windows too.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
skill_window = "60..20"
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
skill_window = "20..60"
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mut judge = |record: &dyn Record, path: &str, window: Option<Window>| {
        let Some(Window { low, high }) = window.filter(|ends| ends.low > ends.high) else { return };
        let message = format!("`{path}` of {} runs from {low} down to {high}", record.address());
        found.push(RULE.on(record, path, message).help("swap its ends"));
    };
    for (spell, _) in uo_spells(context) {
        judge(spell, "skill_window", spell.skill_window);
        judge(spell, "scroll_window", spell.scroll_window);
    }
    for recipe in &context.pack.recipes {
        for (position, skill) in recipe.skills.iter().enumerate() {
            judge(recipe, &format!("skills.{position}"), Some(skill.window()));
        }
    }
    for system in &context.pack.systems {
        let Rules::Uo(rules) = &system.rules else { continue };
        for (position, circle) in rules.circles.iter().enumerate() {
            for (field, window) in [
                ("skill_window", circle.skill_window),
                ("scroll_window", circle.scroll_window),
                ("inscription_window", circle.inscription_window),
            ] {
                judge(system, &format!("circles.{position}.{field}"), Some(window));
            }
        }
    }
}
