//! ods workbooks. A few bytes of one can repeat a cell a billion times, and calamine writes every
//! repeat out, so its size is measured first. The same pass finds the merged cells.

use std::io::{BufReader, Cursor};

use calamine::{Data, DataRef, Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};
use spellwright_schema::InputError;

use super::Found;
use super::workbook::{Archive, Cells, corrupt, text_of};
use crate::tabletop::grid::Budget;

pub(super) const CONTENT: &str = "content.xml";

pub(super) fn read(
    bytes: &[u8],
    archive: Archive<'_>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<(), InputError> {
    let mut merges = survey(archive, budget)?.into_iter();
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|cause| corrupt(budget, cause))?;
    for name in book.sheet_names() {
        let range = book.worksheet_range(&name).map_err(|cause| corrupt(budget, cause))?;
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = Cells::default();
        for (row, column, value) in range.used_cells() {
            cells.put(
                (top + row as u32, left + column as u32),
                text_of(&borrowed(value)),
                budget,
            )?;
        }
        for merged in merges.next().unwrap_or_default() {
            cells.merge(merged, budget)?;
        }
        found.grids.extend(cells.into_grids(name, budget));
    }
    Ok(())
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(fault) => DataRef::Error(fault.clone()),
        Data::Empty => DataRef::Empty,
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|one| one.key.local_name().as_ref() == name);
    found.map(|one| one.value.into_owned())
}

fn count(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

/// How far through a sheet the survey is.
#[derive(Default)]
struct Position {
    row: u32,
    row_repeats: u32,
    column: u32,
    width: u32,
    /// Where the open cell starts in the file, and how many copies of it there are.
    cell: (u64, usize),
}

/// Refuses a workbook that is past a limit. Gives the merged cells of each sheet.
fn survey(
    mut archive: Archive<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<Dimensions>>, InputError> {
    let content = archive.by_name(CONTENT).map_err(|cause| corrupt(budget, cause))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut sheets, mut at, mut buffer) =
        (Vec::<Vec<Dimensions>>::new(), Position::default(), Vec::new());
    loop {
        buffer.clear();
        let before = xml.buffer_position();
        match xml.read_event_into(&mut buffer).map_err(|cause| corrupt(budget, cause))? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    sheets.push(Vec::new());
                    at = Position::default();
                }
                "table-row" => {
                    at.row = at.row.saturating_add(at.row_repeats);
                    (at.row_repeats, at.column) = (count(&tag, "number-rows-repeated"), 0);
                }
                "table-cell" | "covered-table-cell" => {
                    let merged = at.enter_cell(&tag, before, budget)?;
                    sheets.last_mut().into_iter().for_each(|sheet| sheet.extend(merged));
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref().ends_with("table-cell") => {
                budget
                    .copies(xml.buffer_position().saturating_sub(at.cell.0) as usize, at.cell.1)?;
            }
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

impl Position {
    fn enter_cell(
        &mut self,
        tag: &BytesStart<'_>,
        offset: u64,
        budget: &Budget<'_>,
    ) -> Result<Option<Dimensions>, InputError> {
        let (start, repeats) = ((self.row, self.column), count(tag, "number-columns-repeated"));
        self.column = self.column.saturating_add(repeats);
        self.cell = (offset, 0);
        if ["value-type", "value", "formula"].iter().all(|name| attribute(tag, name).is_none()) {
            return Ok(None);
        }
        self.width = self.width.max(self.column);
        budget.cells(self.row.saturating_add(self.row_repeats) as usize, self.width as usize)?;
        self.cell.1 =
            (repeats as usize).saturating_mul(self.row_repeats as usize).saturating_sub(1);
        let last = |first: u32, name| first.saturating_add(count(tag, name) - 1);
        let end = (last(start.0, "number-rows-spanned"), last(start.1, "number-columns-spanned"));
        Ok((end != start).then_some(Dimensions { start, end }))
    }
}
