//! xlsx and ods workbooks.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, Xlsx};
use spellwright_schema::{InputError, Span};
use zip::ZipArchive;

use super::{Found, ods, sheet};
use crate::tabletop::grid::{Budget, Grid, Row, tidy};

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn corrupt(budget: &Budget<'_>, cause: impl Display) -> InputError {
    budget.refuse(format_args!(
        "is not a workbook that can be read ({cause}); save it again as xlsx or ods"
    ))
}

/// Reads every sheet. Returns what the file was taken to be.
pub(super) fn read(
    bytes: &[u8],
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<&'static str, InputError> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| corrupt(budget, cause))?;
    // The zip crate will not give more of an entry than it declares, so the sum can be trusted.
    let mut unzipped = 0_u64;
    for position in 0..archive.len() {
        let entry = archive.by_index_raw(position).map_err(|cause| corrupt(budget, cause))?;
        unzipped = unzipped.saturating_add(entry.size());
    }
    budget.unzipped(unzipped)?;
    if archive.index_for_name(ods::CONTENT).is_some() {
        ods::read(bytes, archive, budget, found).map(|()| "an ods workbook")
    } else {
        read_xlsx(bytes, archive, budget, found).map(|()| "an xlsx workbook")
    }
}

fn read_xlsx(
    bytes: &[u8],
    archive: Archive<'_>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<(), InputError> {
    let (book, has_merges) =
        rayon::join(|| Xlsx::new(Cursor::new(bytes)), || has_merged_cells(archive));
    let mut book = book.map_err(|cause| corrupt(budget, cause))?;
    let is_grid = |sheet: &&calamine::Sheet| sheet.typ == SheetType::WorkSheet;
    let names: Vec<_> =
        book.sheets_metadata().iter().filter(is_grid).map(|sheet| sheet.name.clone()).collect();
    for name in names {
        let mut cells = Cells::default();
        let mut reader =
            book.worksheet_cells_reader(&name).map_err(|cause| corrupt(budget, cause))?;
        while let Some(cell) = reader.next_cell().map_err(|cause| corrupt(budget, cause))? {
            let text = text_of(cell.get_value());
            budget.copies(text.len(), 1)?;
            cells.put(cell.get_position(), text, budget)?;
        }
        drop(reader);
        if has_merges {
            for merged in
                book.merge_cells_by_sheet_name(&name).map_err(|cause| corrupt(budget, cause))?
            {
                cells.merge(merged, budget)?;
            }
        }
        found.grids.extend(cells.into_grids(name, budget));
    }
    Ok(())
}

/// calamine parses a sheet a second time for its merged cells; this is far quicker.
fn has_merged_cells(mut archive: Archive<'_>) -> bool {
    const MARK: &[u8] = b"mergeCell ";
    const CHUNK: u64 = 1 << 16;
    (0..archive.len()).any(|position| {
        let Ok(mut entry) = archive.by_index(position) else { return false };
        if memchr::memmem::find(entry.name_raw(), b"sheets/").is_none() {
            return false;
        }
        let mut window = Vec::new();
        while entry.by_ref().take(CHUNK).read_to_end(&mut window).is_ok_and(|read| read > 0) {
            if memchr::memmem::find(&window, MARK).is_some() {
                return true;
            }
            window.drain(..window.len().saturating_sub(MARK.len()));
        }
        false
    })
}

pub(super) fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => tidy(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (*number as i64).to_string()
        }
        // A spreadsheet shows fifteen digits, which hides the error of `0.1 + 0.2`.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(moment) => moment_text(moment),
        DataRef::Error(fault) => fault.to_string(),
    }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return days.to_string();
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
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
        (row, column): (u32, u32),
        text: String,
        budget: &Budget<'_>,
    ) -> Result<(), InputError> {
        if text.is_empty() {
            return Ok(());
        }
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

    /// Repeats a merged cell in each place that it covers.
    pub(super) fn merge(
        &mut self,
        Dimensions { start, end }: Dimensions,
        budget: &mut Budget<'_>,
    ) -> Result<(), InputError> {
        let first = self.rows.get(&start.0).and_then(|row| row.get(start.1 as usize));
        let Some(text) = first.filter(|text| !text.is_empty()).cloned() else { return Ok(()) };
        // A title is often merged further than the table under it goes.
        let last_row = self.rows.last_key_value().map_or(0, |(last, _)| end.0.min(*last));
        let last_column = end.1.min(self.width.saturating_sub(1) as u32);
        for row in start.0..=last_row {
            for column in start.1..=last_column {
                budget.copies(text.len(), 1)?;
                self.put((row, column), text.clone(), budget)?;
            }
        }
        Ok(())
    }

    pub(super) fn into_grids(self, name: String, budget: &Budget<'_>) -> Vec<Grid> {
        let mut grid = Grid { sheet: Some(name), ..Grid::default() };
        let mut expected = 0;
        for (number, cells) in self.rows {
            let span = Span::of_cell(budget.file, number as usize + 1, 1);
            if number != expected {
                grid.rows.push(Row { cells: Vec::new(), span: span.clone() });
            }
            grid.rows.push(Row { cells, span });
            expected = number.saturating_add(1);
        }
        sheet::split(grid)
    }
}
