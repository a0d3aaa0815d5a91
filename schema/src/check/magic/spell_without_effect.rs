use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "spell-without-effect",
    Severity::Warning,
    "A spell that can be cast does nothing.",
)
.explain(
    "It has no effect and no script, so a cast can come to nothing. UOX3 keeps what a spell does \
     in code, so a shard's own spell arrives this way. Give it a `[[spell.effect]]` or a \
     `scripts/spells/KEY.lua`, or set `enabled = false`. Only spells under the `uo` rules are \
     checked: in the other systems a game master or a mudlib may supply the effect.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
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
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in uo_spells(context).filter(|(spell, _)| !spell.origin.lost_a_field) {
        let key = spell.key.as_str();
        if spell.is_enabled() && spell.effects.is_empty() && !context.scripted.contains(key) {
            let help =
                format!("give it a [[spell.effect]] or scripts/spells/{key}.lua, or disable it");
            found.push(RULE.on(spell, "", format!("`{}` has no effect", spell.key)).help(help));
        }
    }
}
