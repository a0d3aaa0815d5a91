//! One sheet of a workbook, collected cell by cell and then cut into grids.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use calamine::Dimensions;
use spellwright_schema::{InputError, Span};

use crate::tabletop::container::{Found, sheet};
use crate::tabletop::grid::{Budget, Grid, Row};
use crate::tabletop::rules::cell_without_value::{self, Cause};

/// A cell's row and column, counted from 0.
pub(super) type Position = (u32, u32);

/// Runs of rows or of columns, counted from 0.
#[derive(Default)]
pub(super) struct Runs(BTreeMap<u32, u32>);

impl Runs {
    /// Adds a run. Files list them in rising order, so only the last can be joined with it.
    pub(super) fn add(&mut self, run: RangeInclusive<u32>) {
        match self.0.last_entry() {
            Some(mut last) if last.get().checked_add(1) == Some(*run.start()) => {
                last.insert(*run.end());
            }
            _ => drop(self.0.insert(*run.start(), *run.end())),
        }
    }

    fn contains(&self, index: u32) -> bool {
        self.0.range(..=index).next_back().is_some_and(|(_, &last)| index <= last)
    }

    /// "3, 7-9", each number being written by `name`.
    fn describe(&self, name: fn(u32) -> String) -> String {
        let run = |(&first, &last)| match first == last {
            true => name(first),
            false => format!("{}-{}", name(first), name(last)),
        };
        self.0.iter().map(run).collect::<Vec<_>>().join(", ")
    }
}

/// What a sheet says about its cells besides their text.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) merges: Vec<Dimensions>,
    /// Those that the author hid. A filter or a folded outline is only a view, and hides nothing.
    pub(super) hidden_rows: Runs,
    pub(super) hidden_columns: Runs,
    pub(super) without_value: Vec<(Position, Cause)>,
}

/// The filled cells of a sheet, by row.
#[derive(Default)]
pub(super) struct Cells {
    rows: BTreeMap<u32, Vec<String>>,
    width: usize,
}

impl Cells {
    pub(super) fn put(
        &mut self,
        (row, column): Position,
        text: String,
        budget: &mut Budget<'_>,
    ) -> Result<(), InputError> {
        if text.is_empty() {
            return Ok(());
        }
        budget.copies(text.len(), 1)?;
        let column = column as usize;
        self.width = self.width.max(column + 1);
        let is_last = self.rows.last_key_value().is_some_and(|(last, _)| *last == row);
        budget.cells(
            self.rows.len() + usize::from(!is_last && !self.rows.contains_key(&row)),
            self.width,
        )?;
        let cells = self.rows.entry(row).or_insert_with(|| Vec::with_capacity(self.width));
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        cells[column] = text;
        Ok(())
    }

    /// Puts one text in every cell of a block.
    pub(super) fn fill(
        &mut self,
        Dimensions { start, end }: Dimensions,
        text: &str,
        budget: &mut Budget<'_>,
    ) -> Result<(), InputError> {
        if text.is_empty() || end.1 < start.1 {
            return Ok(());
        }
        budget.cells(end.0.saturating_sub(start.0) as usize + 1, end.1 as usize + 1)?;
        for row in start.0..=end.0 {
            for column in start.1..=end.1 {
                self.put((row, column), text.to_owned(), budget)?;
            }
        }
        Ok(())
    }

    /// Repeats a merged cell in each place that it covers.
    fn merge(&mut self, merged: Dimensions, budget: &mut Budget<'_>) -> Result<(), InputError> {
        let Dimensions { start, end } = merged;
        let first = self.rows.get(&start.0).and_then(|row| row.get(start.1 as usize));
        let Some(text) = first.cloned() else { return Ok(()) };
        // A title is often merged further than the table under it goes.
        let last_row = self.rows.last_key_value().map_or(0, |(last, _)| end.0.min(*last));
        let last_column = end.1.min(self.width.saturating_sub(1) as u32);
        self.fill(Dimensions { start, end: (last_row, last_column) }, &text, budget)
    }

    /// Adds the visible part of the sheet to `found` as grids, and lists the rest there.
    pub(super) fn finish(
        mut self,
        name: String,
        layout: Layout,
        budget: &mut Budget<'_>,
        found: &mut Found,
    ) -> Result<(), InputError> {
        let Layout { merges, hidden_rows, hidden_columns, mut without_value } = layout;
        merges.into_iter().try_for_each(|merged| self.merge(merged, budget))?;
        without_value.retain(|&((row, column), _)| {
            !hidden_rows.contains(row) && !hidden_columns.contains(column)
        });
        without_value.sort_by_key(|&(position, _)| position);
        let span =
            |(row, column)| Span::of_cell(budget.file, row as usize + 1, column as usize + 1);
        let without_value: Vec<_> =
            without_value.into_iter().map(|(position, cause)| (span(position), cause)).collect();
        found.diagnostics.extend(cell_without_value::report(Some(&name), &without_value));

        let (mut rows_left_out, mut columns_left_out) = (Runs::default(), Runs::default());
        for column in (0..self.width as u32).filter(|&column| hidden_columns.contains(column)) {
            let cells = self.rows.values_mut().filter_map(|row| row.get_mut(column as usize));
            if cells.map(std::mem::take).filter(|text| !text.is_empty()).count() > 0 {
                columns_left_out.add(column..=column);
            }
        }
        let mut grid = Grid::default();
        let mut expected = 0;
        for (number, cells) in self.rows {
            let span = Span::of_cell(budget.file, number as usize + 1, 1);
            if (expected..number).any(|empty| !hidden_rows.contains(empty)) {
                grid.rows.push(Row { cells: Vec::new(), span: span.clone() });
            }
            if hidden_rows.contains(number) {
                rows_left_out.add(number..=number);
            } else {
                grid.rows.push(Row { cells, span });
            }
            expected = number.saturating_add(1);
        }
        let row_name = |row: u32| (u64::from(row) + 1).to_string();
        for (kind, list) in [
            ("rows", rows_left_out.describe(row_name)),
            ("columns", columns_left_out.describe(column_name)),
        ] {
            if !list.is_empty() {
                found.left.push(format!("the sheet `{name}` has hidden {kind}: {list}"));
            }
        }
        found.grids.extend(sheet::split(Grid { sheet: Some(name), ..grid }));
        Ok(())
    }
}

/// Lists a sheet that is not read because its author hid it.
pub(super) fn list_hidden_sheet(name: &str, found: &mut Found) {
    found.left.push(format!("the sheet `{name}` is hidden"));
}

/// `A` for column 0, `AA` for column 26.
fn column_name(column: u32) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => letter.to_string(),
        higher => format!("{}{letter}", column_name(higher - 1)),
    }
}
