use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::references::for_each_formula;
use crate::{Action, Condition, Property, Record, Rule, Rules, Severity, StatusNames, Variable};

pub(super) static RULE: Rule = Rule::new(
    "unknown-status",
    Severity::Warning,
    "A status is named that nothing begins.",
)
.explain(
    "`has.NAME` is then always 0, `without` always holds and `end` ends nothing. A status is \
     known if the engine, a spell or a script of the pack can begin it. Call one that only the \
     host begins `custom.NAME`.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "purge"
system = "uo"
effect = [{ kind = "heal", amount = 5, when = "not target.has.posion" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "purge"
system = "uo"
effect = [{ kind = "heal", amount = 5, when = "not target.has.poison" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let known = StatusNames::of(context.pack);
    let mut report = |record: &dyn Record, path: &str, name: &str| {
        if let Some(advice) = known.advice(name) {
            let message =
                format!("{} names the status `{name}`, which nothing begins", record.address());
            found.push(RULE.on(record, path, message).help(advice));
        }
    };
    let systems = context.pack.systems.iter().filter(|it| !matches!(it.rules, Rules::None {}));
    let spells = context.pack.spells.iter().filter(|spell| super::has_formulas(spell));
    for record in systems.map(|it| it as &dyn Record).chain(spells.map(|it| it as &dyn Record)) {
        for_each_formula(record, |path, formula| {
            for meaning in formula.meanings().iter() {
                if let Variable::Mobile(_, Property::Has(name)) = meaning {
                    report(record, path, name);
                }
            }
        });
    }
    for spell in &context.pack.spells {
        for (index, requirement) in spell.requires.iter().enumerate() {
            if let Condition::Without { status, .. } = &requirement.condition {
                report(spell, &format!("requires.{index}.status"), status);
            }
        }
        for (path, effect) in spell.all_effects() {
            if let Action::End { status } = &effect.action {
                report(spell, &format!("{path}.status"), status);
            }
        }
    }
}
