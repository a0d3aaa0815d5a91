use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "invalid-value",
    Severity::Error,
    "A value is not of the type or among the names that its key takes.",
)
.explain(
    "The field is left unset and the rest of the record is still checked. The message says what \
         the key takes; `spellwright schema` describes every key.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"
mana = "four"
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
