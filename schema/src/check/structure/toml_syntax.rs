use crate::check::example::{MANIFEST, SYSTEM};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "toml-syntax",
    Severity::Error,
    "A file is not valid TOML.",
)
.explain(
    "Nothing on a line that TOML cannot parse is read. The usual causes are text, a range or a \
         formula without quotes, and a key given twice in one table.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"
name = Spark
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
name = "Spark"
"#,
    ),
]);
