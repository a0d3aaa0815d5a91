use super::example::{CAMBRIDGE, FATIGUE, TABLES};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "chart-level",
    Severity::Warning,
    "A Cambridge spell's level is not the one in its chart's title.",
)
.explain(
    "A chart titled `2) Glow` is for a spell of level 2. Casts use the spell's `level`, so a \
     change to the title alone changes nothing.",
)
.bad(&[
    MANIFEST,
    CAMBRIDGE,
    TABLES,
    FATIGUE,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glow"
system = "college"
school = "general"
level = 1
cambridge.chart = "glow"
"#,
    ),
])
.good(&[
    MANIFEST,
    CAMBRIDGE,
    TABLES,
    FATIGUE,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glow"
system = "college"
school = "general"
level = 2
cambridge.chart = "glow"
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in super::spells(context) {
        let Some((table, level)) = super::chart_of(context, spell).zip(spell.level) else {
            continue;
        };
        let titled = table.title.split_once(')').and_then(|(start, _)| start.trim().parse().ok());
        if let Some(titled) = titled.filter(|&titled: &i32| titled != level) {
            let message =
                format!("`{}` is cast at level {level}, but its chart says {titled}", spell.key);
            let help = format!("set the spell's `level = {titled}`, or correct the title");
            found.push(RULE.on(table, "title", message).help(help));
        }
    }
}
