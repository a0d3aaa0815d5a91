use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "unknown-key",
    Severity::Error,
    "A key is not part of the format.",
)
.explain(
    "A misspelt key would otherwise be ignored, and the value that it was meant to set would \
         keep its default. Correct it, or move a note of your own into a comment.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"
mnaa = 4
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
mana = 4
"#,
    ),
]);
