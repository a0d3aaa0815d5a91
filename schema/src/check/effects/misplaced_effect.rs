use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Action, AreaShape, Effect, Role, Rule, Severity, Spell, TargetKind};

pub(super) static RULE: Rule =
    Rule::new("misplaced-effect", Severity::Warning, "An effect can do nothing where it stands.")
        .explain(
            "A `react` needs a `status` or a `disguise` around it, and `on = \"other\"` a `react`. A \
             caster is asked only for a `choose` among the spell's own effects. The effects on runes, \
             locks and traps need a spell that is aimed at an item, a `chain` or a `push` one that is \
             aimed at a mobile, and a cone or a line one that is aimed at all.",
        )
        .bad(&[
            MANIFEST,
            UO,
            (
                "data/spells.toml",
                r#"[[spell]]
key = "stoneskin"
system = "uo"
effect = [{ kind = "react", to = "melee_taken", becomes = "amount / 2" }]
"#,
            ),
        ])
        .good(&[
            MANIFEST,
            UO,
            (
                "data/spells.toml",
                r#"[[spell]]
key = "stoneskin"
system = "uo"

[[spell.effect]]
kind = "status"
name = "stoneskin"
effect = [{ kind = "react", to = "melee_taken", becomes = "amount / 2" }]
"#,
            ),
        ]);

#[derive(Clone, Copy, Default)]
struct Around {
    anything: bool,
    status: bool,
    reaction: bool,
    /// Whether something around finds the targets, in place of the spell's aim.
    own_targets: bool,
}

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for spell in &context.pack.spells {
        walk(spell, "effect", &spell.effects, Around::default(), found);
    }
}

fn walk(spell: &Spell, list: &str, effects: &[Effect], around: Around, found: &mut Found) {
    for (index, effect) in effects.iter().enumerate() {
        let path = format!("{list}.{index}");
        let misplaced = match &effect.action {
            _ if effect.on == Role::Other && !around.reaction => {
                Some(("an effect on `other`", "put it inside a `react`"))
            }
            Action::React(_) if !around.status => Some(("a `react`", "put it inside a `status`")),
            Action::Area(area)
                if area.shape != AreaShape::Circle
                    && !around.own_targets
                    && spell.target.unwrap_or_default() == TargetKind::None =>
            {
                Some(("a cone or a line", "give the spell a `target` to point it at"))
            }
            Action::Chain(_) if !around.anything && spell.target != Some(TargetKind::Mobile) => {
                Some(("a `chain`", "give the spell `target = \"mobile\"` for it to start at"))
            }
            Action::Push { .. }
                if !around.own_targets && spell.target != Some(TargetKind::Mobile) =>
            {
                Some(("a `push`", "give the spell `target = \"mobile\"`, or put it in an `area`"))
            }
            Action::Choose { .. } if around.anything => {
                Some(("a `choose`", "make it one of the spell's own effects"))
            }
            Action::Choose { .. }
                if effects[..index].iter().any(|it| matches!(it.action, Action::Choose { .. })) =>
            {
                Some(("a second `choose`", "the caster is asked once; merge the two lists"))
            }
            Action::Status(status) if status.linked && !around.status => {
                Some(("a `linked` status", "put it inside the status that it should end"))
            }
            Action::Mark {}
            | Action::Lock { .. }
            | Action::Unlock {}
            | Action::Trap { .. }
            | Action::Use {}
            | Action::Consume {}
                if spell.target != Some(TargetKind::Item) =>
            {
                Some(("an effect on an item", "give the spell `target = \"item\"`"))
            }
            _ => None,
        };
        if let Some((what, help)) = misplaced {
            let message = format!("`{}` has {what} where it does nothing", spell.key);
            found.push(RULE.on(spell, &format!("{path}.kind"), message).help(help));
        }
        let inside = match &effect.action {
            Action::Status(_) | Action::Disguise(_) | Action::Channel(_) => {
                Around { status: true, ..around }
            }
            Action::React(_) => Around { status: false, reaction: true, ..around },
            Action::Field(_) | Action::Summon(_) | Action::Resurrect { .. } => {
                Around { status: false, ..around }
            }
            _ => around,
        };
        let own_targets = around.own_targets || effect.action.has_own_targets();
        for (below, inner) in effect.lists() {
            walk(
                spell,
                &format!("{path}.{below}"),
                inner,
                Around { anything: true, own_targets, ..inside },
                found,
            );
        }
    }
}
