use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Action, Effect, Number, Role, Rule, Severity, TargetKind};

pub(super) static RULE: Rule = Rule::new(
    "harmful-not-marked",
    Severity::Warning,
    "A spell hurts others but is not marked harmful.",
)
.explain(
    "Only a harmful spell counts as an attack. Without the mark it can be cast at the \
     invulnerable, is never reflected, and earns its caster no blame. Set `harmful = true`; in a \
     UOX3 spell, add 0x80 to `FLAGS`. What a spell does to its own caster does not count.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "sting"
system = "uo"
target = "mobile"
effect = [{ kind = "damage", amount = "1..4" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "sting"
system = "uo"
target = "mobile"
harmful = true
effect = [{ kind = "damage", amount = "1..4" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, _) in uo_spells(context).filter(|(spell, _)| !spell.harmful) {
        let is_aimed = spell.target == Some(TargetKind::Mobile);
        if let Some(harm) = first_harm(&spell.effects, is_aimed) {
            let message = format!("`{}` {harm} others but is not marked harmful", spell.key);
            let help = "set `harmful = true`, or add 0x80 to a UOX3 spell's FLAGS";
            found.push(RULE.on(spell, "harmful", message).help(help));
        }
    }
}

/// The first thing that effects do against someone else. `at_other` is whether their target is.
fn first_harm(effects: &[Effect], at_other: bool) -> Option<&'static str> {
    effects.iter().find_map(|effect| {
        let at_other = at_other && effect.on != Role::Caster;
        let inside = |at_other| {
            effect.lists().into_iter().find_map(|(_, inner)| first_harm(inner, at_other))
        };
        match &effect.action {
            Action::Area(_) | Action::Chain(_) | Action::Field(_) => inside(true),
            // A ward that strikes back, or a summon that fades, is no attack by the caster.
            action if action.has_own_targets() => None,
            action => harm_of(action).filter(|_| at_other).or_else(|| inside(at_other)),
        }
    })
}

/// What an action does against its target, as a verb.
pub(super) fn harm_of(action: &Action) -> Option<&'static str> {
    match action {
        Action::Damage(_) => Some("wounds"),
        Action::Poison { .. } => Some("poisons"),
        Action::Paralyze { .. } => Some("paralyzes"),
        Action::Drain(_) => Some("drains"),
        Action::Modify(modify) => {
            let by = modify.by.bounds(|_| Some(TYPICAL_VALUE))?;
            (by.high < Number::ZERO).then_some("curses")
        }
        Action::Push { .. } => Some("pushes"),
        _ => None,
    }
}

/// What a formula's skills and stats are taken to be, to tell a curse from a buff.
const TYPICAL_VALUE: Number = Number::whole(100);
