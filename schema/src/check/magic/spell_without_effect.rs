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
    let scripts: foldhash::HashSet<_> = context.pack.scripts.iter().map(|one| &one.path).collect();
    for (spell, _) in uo_spells(context) {
        let script = format!("scripts/spells/{}.lua", spell.key);
        if spell.is_enabled() && spell.effects.is_empty() && !scripts.contains(&script) {
            let help = format!("give it a [[spell.effect]] or {script}, or disable it");
            found.push(RULE.on(spell, "", format!("`{}` has no effect", spell.key)).help(help));
        }
    }
}
