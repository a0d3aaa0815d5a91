use super::inheriting_field;
use crate::check::example::MANIFEST;
use crate::{Diagnostic, Limits, MOST_ENTRIES, Rule, Severity, Template};

const FILE: &str = "templates/items/chests.toml";

pub(super) static RULE: Rule = Rule::new(
    "inheritance-limit",
    Severity::Error,
    "A template inherits too deeply, or too much.",
)
.explain(
    "A template may have 256 levels of bases above it; `--max-inheritance` raises that. Its \
             lists may gather 10,000 entries. A base that is reached twice adds its entries twice, \
             so repeated bases multiply. Name each base once.",
)
.bad(&[
    MANIFEST,
    (
        FILE,
        r#"item = [
  { id = "gem" },
  { id = "a", pack_items = ["gem", "gem", "gem", "gem", "gem", "gem", "gem", "gem"] },
  { id = "b", mixins = ["a", "a", "a", "a", "a", "a"] },
  { id = "c", mixins = ["b", "b", "b", "b", "b", "b"] },
  { id = "d", mixins = ["c", "c", "c", "c", "c", "c"] },
  { id = "hoard", mixins = ["d", "d", "d", "d", "d", "d"] },
]
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        FILE,
        r#"item = [
  { id = "gem" },
  { id = "hoard", pack_items = [{ id = "gem", amount = 10368 }] },
]
"#,
    ),
]);

pub(super) fn too_deep<T: Template>(record: &T, limits: &Limits) -> Diagnostic {
    let (name, limit) = (record.address(), limits.max_inheritance);
    let message = format!("{name} is over the limit of {limit} levels of inheritance");
    RULE.on(record, inheriting_field(record), message)
        .help("shorten the chain, or raise the limit with --max-inheritance")
}

pub(super) fn too_large<T: Template>(record: &T) -> Diagnostic {
    let message =
        format!("{} gathers over the limit of {MOST_ENTRIES} list entries", record.address());
    RULE.on(record, inheriting_field(record), message)
        .help("name each base once, and use amounts in place of repeats")
}
