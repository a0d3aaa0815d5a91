use crate::check::example::{MANIFEST, SYSTEM};
use crate::check::{Context, Found};
use crate::{Kind, Record, did_you_mean};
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

/// Each suggestion compares with every id of its kind, so a pack of nothing but faults gets few.
const MOST_SUGGESTIONS: usize = 500;

/// A reference that does not resolve.
pub(super) struct Dangling<'a> {
    pub(super) from: &'a dyn Record,
    pub(super) path: String,
    pub(super) kind: Kind,
    pub(super) id: String,
}

pub(super) fn report(context: &Context<'_>, dangling: Vec<Dangling<'_>>, found: &mut Found) {
    let unreadable: foldhash::HashSet<_> =
        context.pack.unreadable.iter().map(|lost| (lost.kind, &*lost.id)).collect();
    let unexplained = dangling.iter().filter(|one| !unreadable.contains(&(one.kind, &*one.id)));
    for (count, Dangling { from, path, kind, id }) in unexplained.enumerate() {
        let hint = (count < MOST_SUGGESTIONS)
            .then(|| did_you_mean(id, context.index.ids(*kind)))
            .flatten();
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
