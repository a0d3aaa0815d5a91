use foldhash::HashSet;

use super::{Fault, Reference};
use crate::check::Found;
use crate::check::cycles::for_each_cycle;
use crate::{Layout, ReferenceTarget, Rule, Severity, Table};

pub(super) static RULE: Rule = Rule::new(
    "table-cycle",
    Severity::Warning,
    "A table's results lead back to that table.",
)
.explain(
    "Such a roll might never end, so `roll` refuses it when it comes back round. To roll on the \
     other rows of the same table, write `Roll again` or `Roll twice`.",
)
.bad(&[("loot.md", "## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | A ring |\n| 2 | [[Loot]] |\n")])
.good(&[("loot.md", "## Loot\n\n| d2 | Find |\n|---|---|\n| 1 | A ring |\n| 2 | Roll twice |\n")]);

/// The fault of a table in which every row says to roll again.
pub(super) fn endless<'a>(layout: &Layout<'_>, references: &[Reference<'a>]) -> Vec<Fault<'a>> {
    let again = references.iter().filter(|(_, it)| matches!(it.target, ReferenceTarget::Again));
    let rows: HashSet<_> = again.map(|(line, _)| (line.row, line.column)).collect();
    let first = references.first().filter(|_| rows.len() == layout.bands().count());
    let fault = |(line, _): &Reference<'a>| Fault {
        line,
        message: "every row says to roll again".into(),
        help: "give at least one row a result".into(),
    };
    first.map(fault).into_iter().collect()
}

/// One table's first reference to another.
#[derive(Clone)]
struct Link {
    target: usize,
    row: usize,
}

/// For each table, the tables that its results lead to.
pub(super) struct Links(Vec<Vec<Link>>);

impl Links {
    pub(super) fn new(tables: usize) -> Self {
        Self(vec![Vec::new(); tables])
    }

    pub(super) fn add(&mut self, from: usize, references: &[Reference<'_>]) {
        let mut seen = HashSet::default();
        for (line, reference) in references {
            if let ReferenceTarget::Table(target) = reference.target
                && seen.insert(target)
            {
                self.0[from].push(Link { target, row: line.row });
            }
        }
    }

    pub(super) fn report_cycles(&self, tables: &[Table], found: &mut Found) {
        let target = |from: usize, link: usize| Some(Some(self.0[from].get(link)?.target));
        for_each_cycle(tables.len(), target, |from, link, target| {
            let (table, row) = (&tables[from], self.0[from][link].row);
            let cycle = match from == target {
                true => "its result rolls on this same table".to_owned(),
                false => {
                    format!("its result rolls on `{}`, which leads back here", tables[target].id)
                }
            };
            let message = format!("table `{}`, row {}: {cycle}", table.id, row + 1);
            let help = "remove one of the references, or write `Roll again`";
            found.push(RULE.on(table, &format!("grid.{row}"), message).help(help));
        });
    }
}
