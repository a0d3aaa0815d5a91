use foldhash::HashSet;

use super::{Fault, MOST_FAULTS, Reference};
use crate::{BrokenReference, ReferenceTarget, Rule, Severity, Table, did_you_mean};

pub(super) static RULE: Rule = Rule::new(
    "unknown-table-reference",
    Severity::Warning,
    "A result says to roll on a table that cannot be found or rolled on.",
)
.explain(
    "`roll` leaves such a reference as it is written. The name may be mistyped, its table may be \
     in a file that was not given, or several files may have a table of that name. If your \
     `[[links]]` lead to notes and not to tables, turn this rule off.",
)
.bad(&[("road.md", "## Road\n\n| d2 | Meets |\n|---|---|\n| 1 | Nobody |\n| 2 | [[Beest]] |\n\n## Beast\n\n| d2 | Beast |\n|---|---|\n| 1 | Wolf |\n| 2 | Bear |\n")])
.good(&[("road.md", "## Road\n\n| d2 | Meets |\n|---|---|\n| 1 | Nobody |\n| 2 | [[Beast]] |\n\n## Beast\n\n| d2 | Beast |\n|---|---|\n| 1 | Wolf |\n| 2 | Bear |\n")]);

/// The first of each broken reference in a table.
pub(super) fn find<'a>(references: &[Reference<'a>], tables: &[Table]) -> Vec<Fault<'a>> {
    /// A suggestion compares the name with every title.
    const MOST_TABLES_SEARCHED: usize = 1000;
    let (mut faults, mut seen) = (Vec::new(), HashSet::default());
    for (line, reference) in references {
        let ReferenceTarget::Broken(broken) = &reference.target else { continue };
        if !seen.insert(broken.to_string()) {
            continue;
        }
        let help = match broken {
            BrokenReference::Unknown(name) => {
                let titles = tables.iter().take(MOST_TABLES_SEARCHED).map(Table::title);
                let hint = (faults.len() < MOST_FAULTS).then(|| did_you_mean(name, titles));
                hint.flatten()
                    .unwrap_or("add the table, or give the folder that has its file".into())
            }
            BrokenReference::Ambiguous(_) => "name its file too, as in `[[file#Title]]`".into(),
            BrokenReference::NoDice(_) => {
                "put dice over that table's keys, or set its `dice`".into()
            }
        };
        let message = format!("`{}` leads nowhere: {broken}", reference.written);
        faults.push(Fault { line, message, help });
    }
    faults
}
