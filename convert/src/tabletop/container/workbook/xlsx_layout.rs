//! What calamine's cell reader does not tell of an xlsx sheet: merged cells, hidden rows and
//! columns, and formulas that were never calculated.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use calamine::Dimensions;
use foldhash::HashMap;
use quick_xml::events::{BytesStart, Event};

use super::cells::{Layout, Position};
use super::{Archive, attribute, number_attribute, xml_reader};
use crate::tabletop::rules::cell_without_value::Cause;

/// A sheet that holds none of these has a plain layout.
const MARKS: [&str; 7] =
    ["mergeCell ", "hidden=\"1", "hidden=\"t", "<v/>", "<v />", "<v></v>", "</f></c>"];

/// The layouts that are not plain, by the name of their sheet.
pub(super) fn by_sheet(mut archive: Archive<'_>) -> io::Result<HashMap<String, Layout>> {
    let Some(book) = entry_ending(&archive, "/workbook.xml") else { return Ok(HashMap::default()) };
    let Some(links) = entry_ending(&archive, "/workbook.xml.rels") else {
        return Ok(HashMap::default());
    };
    let names = attribute_pairs(archive.by_index(book)?, "sheet", ["id", "name"])?;
    let targets = attribute_pairs(archive.by_index(links)?, "Relationship", ["Id", "Target"])?;
    let mut layouts = HashMap::default();
    for (id, name) in names {
        let target = targets.get(&id).map(|path| path.trim_start_matches('/'));
        let entry = target.and_then(|path| {
            archive.index_for_name(&format!("xl/{path}")).or_else(|| archive.index_for_name(path))
        });
        if let Some(entry) = entry
            && has_mark(archive.by_index(entry)?)?
        {
            layouts.insert(name, layout(archive.by_index(entry)?)?);
        }
    }
    Ok(layouts)
}

fn entry_ending(archive: &Archive<'_>, ending: &str) -> Option<usize> {
    let mut archive = archive.clone();
    (0..archive.len()).find(|&index| {
        archive.by_index_raw(index).is_ok_and(|entry| entry.name_raw().ends_with(ending.as_bytes()))
    })
}

/// Calls `visit` with each event of an XML file.
fn scan(entry: impl Read, mut visit: impl FnMut(Event<'_>)) -> io::Result<()> {
    let (mut xml, mut buffer) = (xml_reader(entry), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer).map_err(io::Error::other)? {
            Event::Eof => return Ok(()),
            event => visit(event),
        }
        buffer.clear();
    }
}

/// Two attributes of every element of one name, as a map from the first to the second.
fn attribute_pairs(
    entry: impl Read,
    element: &str,
    [key, value]: [&str; 2],
) -> io::Result<HashMap<String, String>> {
    let mut pairs = HashMap::default();
    scan(entry, |event| match event {
        Event::Start(tag) if tag.local_name().as_ref() == element => {
            pairs.extend(attribute(&tag, key).zip(attribute(&tag, value)));
        }
        _ => {}
    })?;
    Ok(pairs)
}

/// Searching a sheet's bytes is far quicker than parsing it a second time.
fn has_mark(mut entry: impl Read) -> io::Result<bool> {
    const CHUNK: u64 = 1 << 16;
    const OVERLAP: usize = 16;
    let finders = MARKS.map(memchr::memmem::Finder::new);
    let mut window = Vec::new();
    while entry.by_ref().take(CHUNK).read_to_end(&mut window)? > 0 {
        if finders.iter().any(|finder| finder.find(&window).is_some()) {
            return Ok(true);
        }
        window.drain(..window.len().saturating_sub(OVERLAP));
    }
    Ok(false)
}

/// The position that `B7` names.
fn position(reference: &str) -> Option<Position> {
    let (letters, digits) = reference.split_at(reference.find(|it: char| it.is_ascii_digit())?);
    let column = letters.chars().try_fold(0_u32, |sum, letter| {
        sum.checked_mul(26)?.checked_add(letter.to_digit(36)?.checked_sub(9)?)
    })?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

/// The block that a tag's `ref="B2:C3"` names.
fn block(tag: &BytesStart<'_>) -> Option<Dimensions> {
    let reference = attribute(tag, "ref")?;
    let (start, end) = reference.split_once(':')?;
    Some(Dimensions { start: position(start)?, end: position(end)? })
}

/// Whether a row or column is hidden, other than by folding an outline.
fn is_hidden(tag: &BytesStart<'_>) -> bool {
    attribute(tag, "hidden").is_some_and(|flag| flag == "1" || flag == "true")
        && number_attribute(tag, "outlineLevel").unwrap_or(0) == 0
}

fn columns(tag: &BytesStart<'_>) -> Option<RangeInclusive<u32>> {
    let index = |name| number_attribute(tag, name)?.checked_sub(1);
    Some(index("min")?..=index("max")?)
}

fn layout(entry: impl Read) -> io::Result<Layout> {
    let mut layout = Layout::default();
    let (mut row, mut hidden_rows) = (0_u32, Vec::new());
    let (mut filter_block, mut is_filtered) = (None, false);
    // The open cell, unless it holds text, which a formula may rightly leave empty.
    let mut cell: Option<Position> = None;
    let (mut lacks_value, mut is_in_value) = (false, false);
    scan(entry, |event| match event {
        Event::Start(tag) => match tag.local_name().as_ref() {
            "c" => {
                let is_text =
                    attribute(&tag, "t").is_some_and(|it| it == "str" || it == "inlineStr");
                cell = attribute(&tag, "r").filter(|_| !is_text).and_then(|it| position(&it));
            }
            "f" => lacks_value = true,
            "v" => is_in_value = true,
            "row" => {
                row = number_attribute(&tag, "r").unwrap_or(row.saturating_add(1));
                hidden_rows.extend(row.checked_sub(1).filter(|_| is_hidden(&tag)));
            }
            "col" if is_hidden(&tag) => {
                columns(&tag).into_iter().for_each(|run| layout.hidden_columns.add(run));
            }
            "mergeCell" => layout.merges.extend(block(&tag)),
            "autoFilter" => filter_block = block(&tag),
            "filterColumn" => is_filtered = true,
            // A table's filter is stored in another file, and may be what hides the rows.
            "tablePart" => (is_filtered, filter_block) = (true, None),
            _ => {}
        },
        Event::Text(_) if is_in_value => lacks_value = false,
        Event::End(tag) => {
            is_in_value = false;
            if tag.local_name().as_ref() == "c" && std::mem::take(&mut lacks_value) {
                layout.without_value.extend(cell.map(|at| (at, Cause::NeverCalculated)));
            }
        }
        _ => {}
    })?;
    let is_under_filter = |row: u32| {
        is_filtered && filter_block.is_none_or(|it| (it.start.0..=it.end.0).contains(&row))
    };
    for row in hidden_rows.into_iter().filter(|&row| !is_under_filter(row)) {
        layout.hidden_rows.add(row..=row);
    }
    Ok(layout)
}
