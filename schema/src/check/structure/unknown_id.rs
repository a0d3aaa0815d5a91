use crate::check::example::{MANIFEST, SYSTEM};
use crate::check::{Context, Found};
use crate::{NameIndex, Record, Reference, did_you_mean};
use crate::{Rule, Severity};

pub(crate) static RULE: Rule = Rule::new(
    "unknown-id",
    Severity::Error,
    "A field names a record that the pack does not have.",
)
.explain(
    "The engine could not make the item, creature or list that the field asks for. Correct the id, \
         or add the record. Ids are case-sensitive.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "flok"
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

/// A reference that does not resolve.
pub(super) struct Dangling<'a> {
    pub(super) from: &'a dyn Record,
    pub(super) reference: Reference,
}

pub(super) fn report(context: &Context<'_>, dangling: Vec<Dangling<'_>>, found: &mut Found) {
    let unreadable: foldhash::HashSet<_> =
        context.pack.unreadable.iter().map(|lost| (lost.kind, &*lost.id)).collect();
    let unexplained = dangling
        .iter()
        .filter(|one| !unreadable.contains(&(one.reference.kind, &*one.reference.id)));
    let mut known = foldhash::HashMap::default();
    for Dangling { from, reference: Reference { path, kind, id, .. } } in unexplained {
        let ids = known.entry(*kind).or_insert_with(|| NameIndex::new(context.index.ids(*kind)));
        let hint = did_you_mean(id, ids.around(id));
        let fault = RULE.on(
            *from,
            path,
            format!("{} names the {kind} `{id}`, which does not exist", from.address()),
        );
        found.push(
            fault.help(hint.unwrap_or_else(|| format!("add that {kind}, or remove the reference"))),
        );
    }
}
