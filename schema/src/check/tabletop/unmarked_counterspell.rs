use super::example::ANAREA;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Rules, Severity};

pub(super) static RULE: Rule = Rule::new(
    "unmarked-counterspell",
    Severity::Warning,
    "An Anarea spell is named a counterspell but does not work as one.",
)
.explain(
    "In Anarea, a spell with that word in its name is a pure counterspell. The engine goes by \
     `counterspell = true` and never by a name, so this spell would protect nobody.",
)
.bad(&[
    MANIFEST,
    ANAREA,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "oak_counterspell"
system = "vale"
school = "druidic"
level = 2
"#,
    ),
])
.good(&[
    MANIFEST,
    ANAREA,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "oak_counterspell"
system = "vale"
school = "druidic"
level = 2
anarea.counterspell = true
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, rules) in super::spells(context) {
        let is_named = spell.title().to_lowercase().contains("counterspell");
        let is_marked = spell.anarea.as_ref().is_some_and(|own| own.counterspell);
        if matches!(rules, Rules::Anarea(_)) && is_named && !is_marked {
            let message = format!("`{}` is named a counterspell but is not one", spell.key);
            let help = "add `counterspell = true` under `[spell.anarea]`, or rename it";
            found.push(RULE.on(spell, "name", message).help(help));
        }
    }
}
