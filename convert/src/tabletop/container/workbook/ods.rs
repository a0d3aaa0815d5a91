//! ods workbooks, which store the text that each cell shows beside its value.

use std::io::BufRead;

use calamine::Dimensions;
use foldhash::HashSet;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use spellwright_schema::InputError;

use super::cells::{Cells, Layout, Position, list_hidden_sheet};
use super::number_format::general;
use super::{Archive, attribute, attributes, corrupt, number_attribute, xml_reader};
use crate::tabletop::container::{Found, entity_text};
use crate::tabletop::grid::{Budget, tidy};
use crate::tabletop::rules::cell_without_value::{Cause, is_error_text};

pub(super) const CONTENT: &str = "content.xml";

/// A run of spaces is cut to this length, since a few bytes can ask for billions.
const MOST_SPACES: u32 = 64;

pub(super) fn read(
    mut archive: Archive<'_>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<(), InputError> {
    let content = archive.by_name(CONTENT).map_err(|cause| corrupt(budget, cause))?;
    let (mut xml, mut buffer) = (xml_reader(content), Vec::new());
    let (mut style, mut hidden_styles) = (None, HashSet::default());
    let mut is_spreadsheet = false;
    loop {
        match next_event(&mut xml, &mut buffer, budget)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "spreadsheet" => is_spreadsheet = true,
                "style" => style = attribute(&tag, "name"),
                "table-properties" if is_folded(&tag) => hidden_styles.extend(style.take()),
                "table" if is_spreadsheet => {
                    // A table without a name is the cache of a link to another file.
                    let name = attribute(&tag, "name");
                    let is_hidden =
                        attribute(&tag, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                    match name {
                        Some(name) if is_hidden => list_hidden_sheet(&name, found),
                        Some(name) => {
                            let Sheet { cells, layout, .. } = Sheet::read(&mut xml, budget)?;
                            cells.finish(name, layout, budget, found)?;
                        }
                        None => {}
                    }
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "spreadsheet" => return Ok(()),
            _ => {}
        }
    }
}

/// The end of the file is an error, since reading stops at the end of the spreadsheet.
fn next_event<'b>(
    xml: &mut Reader<impl BufRead>,
    buffer: &'b mut Vec<u8>,
    budget: &Budget<'_>,
) -> Result<Event<'b>, InputError> {
    buffer.clear();
    match xml.read_event_into(buffer).map_err(|cause| corrupt(budget, cause))? {
        Event::Eof => Err(corrupt(budget, "it is cut short, has a password, or has no sheets")),
        event => Ok(event),
    }
}

fn is_folded(tag: &BytesStart<'_>) -> bool {
    attribute(tag, "display").is_some_and(|flag| flag == "false")
}

/// The last of the rows or columns from `first` that a repeat or a span takes in.
fn last_of(first: u32, tag: &BytesStart<'_>, count: &str) -> u32 {
    first.saturating_add(number_attribute(tag, count).unwrap_or(1).saturating_sub(1))
}

/// A sheet while it is read.
#[derive(Default)]
struct Sheet {
    cells: Cells,
    layout: Layout,
    next_cell: Position,
    /// The last of the rows that the open row stands for.
    last_row: u32,
    next_column_definition: u32,
    /// For each open outline group, whether it or one around it is folded.
    groups: Vec<bool>,
}

impl Sheet {
    fn read(xml: &mut Reader<impl BufRead>, budget: &mut Budget<'_>) -> Result<Self, InputError> {
        let (mut sheet, mut buffer, mut cell_buffer) = (Self::default(), Vec::new(), Vec::new());
        loop {
            match next_event(xml, &mut buffer, budget)? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "table-cell" | "covered-table-cell" => {
                        let shown = paragraphs(xml, &mut cell_buffer, budget)?;
                        sheet.add_cell(&tag, shown, budget)?;
                    }
                    // Charts and text boxes that float over the sheet may hold tables of their own.
                    "shapes" => drop(paragraphs(xml, &mut cell_buffer, budget)?),
                    _ => sheet.open(&tag),
                },
                Event::End(tag) => match tag.local_name().as_ref() {
                    "table-row" => sheet.next_cell = (sheet.last_row.saturating_add(1), 0),
                    "table-row-group" | "table-column-group" => drop(sheet.groups.pop()),
                    "table" => return Ok(sheet),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// Takes note of a row, a column or an outline group.
    fn open(&mut self, tag: &BytesStart<'_>) {
        let is_in_folded_group = self.groups.last() == Some(&true);
        let is_hidden =
            !is_in_folded_group && attribute(tag, "visibility").is_some_and(|it| it == "collapse");
        match tag.local_name().as_ref() {
            "table-row" => {
                self.last_row = last_of(self.next_cell.0, tag, "number-rows-repeated");
                if is_hidden {
                    self.layout.hidden_rows.add(self.next_cell.0..=self.last_row);
                }
            }
            "table-column" => {
                let first = self.next_column_definition;
                let last = last_of(first, tag, "number-columns-repeated");
                self.next_column_definition = last.saturating_add(1);
                if is_hidden {
                    self.layout.hidden_columns.add(first..=last);
                }
            }
            "table-row-group" | "table-column-group" => {
                self.groups.push(is_in_folded_group || is_folded(tag));
            }
            _ => {}
        }
    }

    fn add_cell(
        &mut self,
        tag: &BytesStart<'_>,
        shown: Option<String>,
        budget: &mut Budget<'_>,
    ) -> Result<(), InputError> {
        let start = self.next_cell;
        let end = (self.last_row, last_of(start.1, tag, "number-columns-repeated"));
        self.next_cell.1 = end.1.saturating_add(1);
        let merged_end = (
            last_of(start.0, tag, "number-rows-spanned"),
            last_of(start.1, tag, "number-columns-spanned"),
        );
        if merged_end != start {
            self.layout.merges.push(Dimensions { start, end: merged_end });
        }
        let text = shown.or_else(|| stored_value(tag));
        let cause = match &text {
            Some(text) if is_error(tag, text) => Cause::Error(tidy(text)),
            Some(text) => return self.cells.fill(Dimensions { start, end }, &tidy(text), budget),
            None if has_formula(tag) && attribute(tag, "value-type").is_none() => {
                Cause::NeverCalculated
            }
            None => return Ok(()),
        };
        self.layout.without_value.push((start, cause));
        Ok(())
    }
}

fn has_formula(cell: &BytesStart<'_>) -> bool {
    attribute(cell, "formula").is_some()
}

/// LibreOffice marks an error with a second `value-type`; other programs leave only its text.
fn is_error(cell: &BytesStart<'_>, text: &str) -> bool {
    attributes(cell, "value-type").any(|kind| kind == "error")
        || (is_error_text(text) && has_formula(cell))
}

/// The value of a cell whose text the writing program did not store.
fn stored_value(cell: &BytesStart<'_>) -> Option<String> {
    let number = || attribute(cell, "value")?.parse::<f64>().ok();
    match attribute(cell, "value-type")?.as_str() {
        "percentage" => Some(general(number()? * 100.0) + "%"),
        "date" => Some(attribute(cell, "date-value")?.replace('T', " ")),
        "time" => attribute(cell, "time-value").map(|time| clock_time(&time).unwrap_or(time)),
        "boolean" => Some(attribute(cell, "boolean-value")?.to_uppercase()),
        "string" => attribute(cell, "string-value"),
        _ => number().map(general),
    }
}

/// `00:10:00` for the ISO 8601 duration `PT00H10M00S`.
fn clock_time(duration: &str) -> Option<String> {
    let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
    let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
    Some(format!("{hours}:{minutes:0>2}:{seconds:0>2}"))
}

/// Reads to the end of the open element, and gives its own paragraphs as lines. Those of a comment
/// or a drawing inside it are not its own.
fn paragraphs(
    xml: &mut Reader<impl BufRead>,
    buffer: &mut Vec<u8>,
    budget: &Budget<'_>,
) -> Result<Option<String>, InputError> {
    let (mut lines, mut depth, mut is_in_paragraph) = (None::<String>, 0_usize, false);
    loop {
        let event = next_event(xml, buffer, budget)?;
        match &event {
            Event::Start(tag) if depth == 0 => {
                is_in_paragraph = matches!(tag.local_name().as_ref(), "p" | "h");
                if is_in_paragraph {
                    lines = Some(lines.map_or_else(String::new, |above| above + "\n"));
                }
            }
            Event::End(_) if depth == 0 => return Ok(lines),
            _ if let Some(text) = lines.as_mut().filter(|_| is_in_paragraph && depth > 0) => {
                append(text, &event);
            }
            _ => {}
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
}

/// Adds what a part of a paragraph shows.
fn append(text: &mut String, event: &Event<'_>) {
    match event {
        Event::Text(part) => text.push_str(part),
        Event::CData(part) => text.push_str(part),
        Event::GeneralRef(entity) => text.extend(entity_text(entity)),
        Event::Start(tag) => match tag.local_name().as_ref() {
            "s" => {
                let count = number_attribute(tag, "c").unwrap_or(1).min(MOST_SPACES);
                text.extend((0..count).map(|_| ' '));
            }
            "tab" => text.push('\t'),
            "line-break" => text.push('\n'),
            _ => {}
        },
        _ => {}
    }
}
