use super::inheriting_field;
use crate::check::example::MANIFEST;
use crate::{Diagnostic, Rule, Severity, Template};

const FILE: &str = "templates/mobiles/wolves.toml";

pub(super) static RULE: Rule =
    Rule::new("inheritance-cycle", Severity::Error, "A template inherits from itself.")
        .explain(
            "Following its bases never ends, so it cannot be made; UOX3 overflows its stack. Move \
             what the templates share into one that has no base among them.",
        )
        .bad(&[
            MANIFEST,
            (FILE, "[[mobile]]\nid = \"wolf\"\nbase_id = \"warg\"\n\n[[mobile]]\nid = \"warg\"\nbase_id = \"wolf\"\n"),
        ])
        .good(&[
            MANIFEST,
            (FILE, "[[mobile]]\nid = \"wolf\"\n\n[[mobile]]\nid = \"warg\"\nbase_id = \"wolf\"\n"),
        ]);

pub(super) fn report<T: Template>(record: &T, base: &T) -> Diagnostic {
    let through =
        if base.id() == record.id() { String::new() } else { format!(", through `{}`", base.id()) };
    let message = format!("{} inherits from itself{through}", record.address());
    RULE.on(record, inheriting_field(record), message).help("remove one link of the loop")
}
