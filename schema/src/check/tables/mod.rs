//! Checks of look-up and roll tables.

mod impossible_roll;
mod table_gap;
mod table_overlap;
mod unknown_column;
mod unreadable_band;

use super::{Check, Context, Found};
use crate::{Diagnostic, Layout, Line, Rule, Span, Table};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&table_gap::RULE, check_keys),
    Check::elsewhere(&table_overlap::RULE),
    Check::elsewhere(&impossible_roll::RULE),
    Check::elsewhere(&unreadable_band::RULE),
    Check::new(&unknown_column::RULE, unknown_column::check),
];

/// A table with more faults of one kind than this has been misread, and the rest are counted.
const MOST_FAULTS: usize = 100;

/// A fault at the key of a line.
struct Fault<'a> {
    line: &'a Line<'a>,
    message: String,
    help: String,
}

/// One reading of each table's layout serves all the rules on its keys.
fn check_keys(context: &Context<'_>, found: &mut Found) {
    for table in &context.pack.tables {
        let layout = Layout::of(table);
        if layout.is_banded() {
            report(&table_gap::RULE, table, table_gap::find(&layout), found);
            report(&table_overlap::RULE, table, table_overlap::find(&layout), found);
            report(&impossible_roll::RULE, table, impossible_roll::find(&layout), found);
            report(&unreadable_band::RULE, table, unreadable_band::find(&layout), found);
        }
    }
}

fn report(rule: &'static Rule, table: &Table, faults: Vec<Fault<'_>>, found: &mut Found) {
    let unlisted = faults.len().saturating_sub(MOST_FAULTS);
    found.extend(faults.into_iter().take(MOST_FAULTS).map(|fault| fault.diagnostic(rule, table)));
    if unlisted > 0 {
        let message = format!("table `{}` has {unlisted} more faults of this kind", table.id);
        found.push(
            rule.on(table, "", message)
                .help("if its first column holds no keys, set `keys = \"none\"` for it"),
        );
    }
}

impl Fault<'_> {
    fn diagnostic(self, rule: &'static Rule, table: &Table) -> Diagnostic {
        let Line { row, column, label, .. } = *self.line;
        let message = format!(
            "table `{}`, row {}, column {}: {}",
            table.id,
            row + 1,
            column + 1,
            self.message
        );
        let mut found = rule.on(table, &format!("grid.{row}"), message).help(self.help);
        found.span = found.span.map(|row| Span::of_cell_in(&row, column, label));
        found
    }
}
