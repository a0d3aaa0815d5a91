//! xlsx workbooks, which store each number beside the format that shows it.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use spellwright_schema::InputError;

use super::cells::{Cells, list_hidden_sheet};
use super::number_format::NumberFormats;
use super::{Archive, corrupt, xlsx_layout};
use crate::tabletop::container::Found;
use crate::tabletop::grid::{Budget, tidy};
use crate::tabletop::rules::cell_without_value::Cause;

pub(super) fn read(
    bytes: &[u8],
    archive: Archive<'_>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<(), InputError> {
    let (book, layouts) =
        rayon::join(|| Xlsx::new(Cursor::new(bytes)), || xlsx_layout::by_sheet(archive));
    let mut book = book.map_err(|cause| corrupt(budget, cause))?;
    let mut layouts = layouts.map_err(|cause| corrupt(budget, cause))?;
    let (has_1904_epoch, mut formats) = (book.has_1904_epoch(), None);
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in sheets {
        if sheet.visible != SheetVisible::Visible {
            list_hidden_sheet(&sheet.name, found);
            continue;
        }
        let mut reader =
            book.worksheet_cells_reader(&sheet.name).map_err(|cause| corrupt(budget, cause))?;
        let formats =
            formats.get_or_insert_with(|| NumberFormats::new(reader.styles(), has_1904_epoch));
        let (mut cells, mut layout) =
            (Cells::default(), layouts.remove(&sheet.name).unwrap_or_default());
        while let Some((cell, style)) =
            reader.next_cell_with_style_id().map_err(|cause| corrupt(budget, cause))?
        {
            let text = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::Error(error) => {
                    let cause = Cause::Error(error.to_string());
                    layout.without_value.push((cell.get_position(), cause));
                    continue;
                }
                DataRef::SharedString(text) => tidy(text),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                    tidy(text)
                }
                DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
                DataRef::Int(number) => tidy(&formats.show(*number as f64, style)),
                DataRef::Float(number) => tidy(&formats.show(*number, style)),
                DataRef::DateTime(moment) => tidy(&formats.show(moment.as_f64(), style)),
            };
            cells.put(cell.get_position(), text, budget)?;
        }
        cells.finish(sheet.name, layout, budget, found)?;
    }
    Ok(())
}
