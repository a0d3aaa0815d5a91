use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Action, Condition, Role, Rule, Rules, Severity, Spell, TargetKind};

pub(super) static RULE: Rule = Rule::new(
    "misplaced-requirement",
    Severity::Warning,
    "A requirement always holds, or never can.",
)
.explain(
    "It asks about an item, another mobile or an area that the spell does not have. So \
     it either refuses every cast or guards against nothing.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
requires = [{ kind = "locked" }]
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
target = "item"
requires = [{ kind = "locked" }]
effect = [{ kind = "unlock" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for spell in &context.pack.spells {
        // The other rule sets let a spell that names no kind of target be aimed at anything.
        let is_uo =
            context.index.get(&spell.system).is_some_and(|it| matches!(it.rules, Rules::Uo(_)));
        let target = spell.target.or(is_uo.then_some(TargetKind::None));
        for (index, requirement) in spell.requires.iter().enumerate() {
            if let Some((lacking, help)) = lacks(spell, target, &requirement.condition) {
                let message =
                    format!("`{}` requires something of {lacking}, but has none", spell.key);
                found.push(RULE.on(spell, &format!("requires.{index}.kind"), message).help(help));
            }
        }
    }
}

/// What a condition is about and the spell lacks, with how to mend that.
fn lacks(
    spell: &Spell,
    target: Option<TargetKind>,
    condition: &Condition,
) -> Option<(&'static str, &'static str)> {
    use Condition as C;
    let is_not_aimed_at = |kind| target.is_some_and(|target| target != kind);
    let has_no = |wanted: fn(&Action) -> bool| !spell.does(wanted);
    match condition {
        C::Rune {}
        | C::Marked {}
        | C::InPack {}
        | C::Conjured {}
        | C::Usable {}
        | C::Container {}
        | C::Locked {}
        | C::Unlocked {}
        | C::Trapped {}
        | C::NoMundaneTrap {}
        | C::Corpse {}
        | C::FreshCorpse { .. }
        | C::NotUndead {}
            if is_not_aimed_at(TargetKind::Item) =>
        {
            Some(("an item as its target", "give the spell `target = \"item\"`"))
        }
        C::NotSelf {} if is_not_aimed_at(TargetKind::Mobile) => {
            Some(("a mobile as its target", "give the spell `target = \"mobile\"`"))
        }
        C::Without { on: Role::Other, .. } => {
            Some(("an `other`", "only a `react` has one; use `on = \"caster\"` or leave `on` out"))
        }
        C::Victims {} if has_no(|it| matches!(it, Action::Area(_))) => {
            Some(("an area", "add an `area` effect, or remove the requirement"))
        }
        _ => None,
    }
}
