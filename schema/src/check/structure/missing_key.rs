use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "missing-key",
    Severity::Error,
    "A record lacks a key that it must have.",
)
.explain(
    "The record cannot be read without it. In a layered source this also means that no earlier \
         record has that id, so there was nothing to patch.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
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
"#,
    ),
]);
