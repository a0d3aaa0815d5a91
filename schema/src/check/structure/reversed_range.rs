use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Diagnostic, Record, Value};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "reversed-range",
    Severity::Error,
    "A range has its high end first.",
)
.explain(
    "A range is written from its low end to its high end. Old servers disagree on what a reversed \
         one rolls, so a pack does not guess.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"

[[mobile]]
id = "rat"
strength = "9..5"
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

[[mobile]]
id = "rat"
strength = "5..9"
"#,
    ),
]);

pub(super) fn check(
    record: &dyn Record,
    path: &str,
    [low, high]: &[Value; 2],
) -> Option<Diagnostic> {
    let reversed = match (low, high) {
        (Value::Number(low), Value::Number(high)) => low > high,
        (Value::Hex(low), Value::Hex(high)) => low > high,
        _ => false,
    };
    reversed.then(|| {
        RULE.on(
            record,
            path,
            format!("`{path}` of {} runs from {low} down to {high}", record.address()),
        )
        .help(format!("write \"{high}..{low}\""))
    })
}
