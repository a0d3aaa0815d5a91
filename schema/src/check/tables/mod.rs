//! Checks of look-up and roll tables.

mod impossible_roll;
mod table_cycle;
mod table_gap;
mod table_overlap;
mod unknown_column;
mod unknown_table_reference;
mod unreadable_band;

use super::{Check, Context, Found};
use crate::{Diagnostic, Layout, Line, Rule, Span, Table};
use crate::{TableNames, TableReference};

pub(super) static CHECKS: &[Check] = &[
    Check::new(&table_gap::RULE, check_rows),
    Check::elsewhere(&table_overlap::RULE),
    Check::elsewhere(&impossible_roll::RULE),
    Check::elsewhere(&unreadable_band::RULE),
    Check::elsewhere(&unknown_table_reference::RULE),
    Check::elsewhere(&table_cycle::RULE),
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

/// A reference to a table, and the line whose result makes it.
type Reference<'a> = (&'a Line<'a>, TableReference<'a>);

/// A table, or one of the lists that stand side by side in it.
#[derive(Clone, Copy)]
struct Place<'a> {
    table: &'a Table,
    first_column: usize,
}

/// One reading of each table's layout serves all the rules on its keys and results.
fn check_rows(context: &Context<'_>, found: &mut Found) {
    let tables = &context.pack.tables;
    let names = TableNames::new(context.pack);
    let mut links = table_cycle::Links::new(tables.len());
    for (position, table) in tables.iter().enumerate() {
        table.for_each_list(|list, first_column| {
            let (layout, place) = (Layout::of(list), Place { table, first_column });
            if layout.is_banded() {
                place.report(&table_gap::RULE, table_gap::find(&layout), found);
                place.report(&table_overlap::RULE, table_overlap::find(&layout), found);
                place.report(&impossible_roll::RULE, impossible_roll::find(&layout), found);
                place.report(&unreadable_band::RULE, unreadable_band::find(&layout), found);
            }
            if layout.dice.is_some() {
                let references = layout.references(position, &names);
                let broken = unknown_table_reference::find(&references, tables);
                place.report(&unknown_table_reference::RULE, broken, found);
                place.report(&table_cycle::RULE, table_cycle::endless(&layout, &references), found);
                links.add(position, &references);
            }
        });
    }
    links.report_cycles(tables, found);
}

impl Place<'_> {
    fn report(self, rule: &'static Rule, faults: Vec<Fault<'_>>, found: &mut Found) {
        let unlisted = faults.len().saturating_sub(MOST_FAULTS);
        found.extend(faults.into_iter().take(MOST_FAULTS).map(|it| self.diagnostic(rule, it)));
        if unlisted > 0 {
            let id = &self.table.id;
            let message = format!("table `{id}` has {unlisted} more faults of this kind");
            found.push(
                rule.on(self.table, "", message)
                    .help("if its first column holds no keys, set `keys = \"none\"` for it"),
            );
        }
    }

    fn diagnostic(self, rule: &'static Rule, fault: Fault<'_>) -> Diagnostic {
        let Line { row, column, label, .. } = *fault.line;
        let (id, column) = (&self.table.id, self.first_column + column);
        let message =
            format!("table `{id}`, row {}, column {}: {}", row + 1, column + 1, fault.message);
        let mut found = rule.on(self.table, &format!("grid.{row}"), message).help(fault.help);
        found.span = found.span.map(|row| Span::of_cell_in(&row, column, label));
        found
    }
}
