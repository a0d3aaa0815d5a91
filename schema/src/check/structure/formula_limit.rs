use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Diagnostic, Formula, Limits, Record};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "formula-limit",
    Severity::Error,
    "A formula nests too deeply or rolls too many dice.",
)
.explain(
    "A formula may nest 64 levels and roll a million dice at once, so that no pack can stall a \
         server. `--max-nesting` and `--max-dice` raise the limits.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"

[[spell.effect]]
kind = "damage"
amount = "2000000d6"
"#,
    ),
])
.good(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"

[[spell.effect]]
kind = "damage"
amount = "20d6"
"#,
    ),
]);

pub(super) fn check(
    record: &dyn Record,
    path: &str,
    formula: &Formula,
    limits: &Limits,
) -> Option<Diagnostic> {
    let (limit, flag) = if formula.nesting() > limits.max_nesting {
        (format!("{} levels of nesting", limits.max_nesting), "--max-nesting")
    } else if formula.most_dice() > limits.max_dice {
        (format!("{} dice a roll", limits.max_dice), "--max-dice")
    } else {
        return None;
    };
    let fault = RULE.on(
        record,
        path,
        format!("`{path}` of {} is over the limit of {limit}", record.address()),
    );
    Some(fault.help(format!("simplify the formula, or raise the limit with {flag}")))
}
