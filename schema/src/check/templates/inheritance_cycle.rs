use crate::check::example::MANIFEST;
use crate::{Diagnostic, Record, Rule, Severity};

const FILE: &str = "templates/mobiles/wolves.toml";

pub(super) static RULE: Rule =
    Rule::new("inheritance-cycle", Severity::Error, "A template, spawn or race inherits from itself.")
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

pub(super) fn report(record: &dyn Record, field: &str, base: &dyn Record) -> Diagnostic {
    let through =
        if base.id() == record.id() { String::new() } else { format!(", through `{}`", base.id()) };
    let message = format!("{} inherits from itself{through}", record.address());
    RULE.on(record, field, message).help("remove one link of the loop")
}
