use crate::Kind;
use crate::check::example::{MANIFEST, SYSTEM};
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "duplicate-id",
    Severity::Error,
    "Two records of one kind have the same id.",
)
.explain(
    "Only the first could ever be found. Rename one or merge them. Spells of different systems may \
         share a key. To change a record from another source, list a patch after it in \
         `spellwright.toml`.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"

[[spell]]
key = "spark"
system = "folk"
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

[[spell]]
key = "ember"
system = "folk"
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for &kind in Kind::ALL {
        let records = context.pack.records(kind);
        for (position, &record) in records.iter().enumerate() {
            let first =
                context.index.position(kind, record.system(), record.id()).unwrap_or(position);
            if first != position {
                let place = records[first].origin().span.as_ref();
                let place = place
                    .map(|span| format!(" (the first is at {}:{})", span.file().name, span.line()));
                let fault = RULE.at(
                    record.origin().span_of(kind.id_field()),
                    format!("{} is defined twice", record.address()),
                );
                found.push(
                    fault.help(format!("rename one or merge them{}", place.unwrap_or_default())),
                );
            }
        }
    }
}
