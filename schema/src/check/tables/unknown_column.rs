use foldhash::HashMap;

use crate::check::example::{MANIFEST, SYSTEM};
use crate::check::{Context, Found};
use crate::references::for_each_formula;
use crate::{Chart, Id, Kind, Layout, Record, Rule, Severity, Table};

const SPARKS: (&str, &str) = (
    "data/tables/sparks.toml",
    r#"[[table]]
id = "sparks"
grid = [["d6", "Damage"], ["1-4", 2], ["5-6", "d4"]]
"#,
);

pub(super) static RULE: Rule = Rule::new(
    "unknown-column",
    Severity::Error,
    "A formula looks up a column that its table does not have.",
)
.explain(
    "`lookup(\"table\", key, \"column\")` finds a column by its heading, in any letter case, or by \
     the words that the heading starts with. The table must have numbers or bands for keys.",
)
.bad(&[
    MANIFEST,
    SYSTEM,
    SPARKS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"
effect = [{ kind = "damage", amount = "lookup('sparks', d6, 'damge')" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    SYSTEM,
    SPARKS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "spark"
system = "folk"
effect = [{ kind = "damage", amount = "lookup('sparks', d6, 'damage')" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    if pack.tables.is_empty() {
        return;
    }
    // A spell list's thousands of spells have no formulas to look through.
    let castable = pack.spells.iter().filter(|spell| {
        !spell.effects.is_empty()
            || spell.cambridge.is_some()
            || spell.anarea.is_some()
            || spell.cdlib.is_some()
    });
    let records = castable.map(|spell| spell as &dyn Record).chain(pack.records(Kind::System));
    let mut charts: HashMap<&str, (Chart, bool)> = HashMap::default();
    for record in records {
        for_each_formula(record, |path, formula| {
            for lookup in formula.lookups() {
                let Some(table) = context.index.get(&Id::<Table>::new(&*lookup.table)) else {
                    continue;
                };
                let (chart, has_keys) = charts.entry(&table.id).or_insert_with(|| {
                    let layout = Layout::of(table);
                    (Chart::headings(table, &layout), layout.span().is_some())
                });
                let (fault, help) = match lookup.column.as_deref() {
                    _ if !*has_keys => (
                        "numbers for keys".to_owned(),
                        "name the column of its keys with `key_column`".to_owned(),
                    ),
                    Some(name) if chart.column(name).is_none() => {
                        (format!("column `{name}`"), chart.column_hint(name))
                    }
                    _ => continue,
                };
                let message = format!(
                    "{} looks up the table `{}`, which has no {fault}",
                    record.address(),
                    table.id
                );
                found.push(RULE.on(record, path, message).help(help));
            }
        });
    }
}
