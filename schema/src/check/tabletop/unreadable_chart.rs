use super::example::{CAMBRIDGE, FATIGUE, TABLES};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{CambridgeCharts, Rule, Rules, Severity, Table};

pub(super) static RULE: Rule = Rule::new(
    "unreadable-chart",
    Severity::Error,
    "A table of the Cambridge system says something that its rules cannot read.",
)
.explain(
    "The rules read five tables: stat bonuses, specialisation, outcomes by Excess, insanity and \
     fatigue. A cast that came to this row would have no result.",
)
.bad(&[
    MANIFEST,
    CAMBRIDGE,
    TABLES,
    (
        "data/tables/fatigue.toml",
        r#"[[table]]
id = "fatigue"
grid = [["Level", "Penalty grows at"], ["1+", "3, 9, 6"]]
"#,
    ),
])
.good(&[MANIFEST, CAMBRIDGE, TABLES, FATIGUE]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for system in &context.pack.systems {
        let Rules::Cambridge(rules) = &system.rules else { continue };
        for fault in CambridgeCharts::read(rules, |id| context.index.get(id)).faults {
            let Some(table) = context.index.get(&fault.table) else { continue };
            let path = fault.row.and_then(|key| path_of(table, &key)).unwrap_or_default();
            let message = format!("the table `{}` {}", table.id, fault.problem);
            found.push(RULE.on(table, &path, message).help(fault.help));
        }
    }
}

/// Where a key is in the grid, whichever way the keys run.
fn path_of(table: &Table, key: &str) -> Option<String> {
    let is_key = |cell: &String| cell.trim() == key;
    let down = table.grid.iter().position(|row| row.first().is_some_and(is_key));
    let across = || Some(format!("grid.0.{}", table.grid.first()?.iter().position(is_key)?));
    down.map(|row| format!("grid.{row}.0")).or_else(across)
}
