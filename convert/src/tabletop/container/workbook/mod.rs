//! xlsx and ods workbooks. A cell is read as the text that a spreadsheet program shows for it.

mod cells;
mod number_format;
mod ods;
mod xlsx;
mod xlsx_layout;

use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::BytesStart;
use spellwright_schema::InputError;
use zip::ZipArchive;

use super::Found;
use crate::tabletop::grid::Budget;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn corrupt(budget: &Budget<'_>, cause: impl Display) -> InputError {
    budget.refuse(format_args!(
        "is not a workbook that can be read ({cause}); save it again as xlsx or ods"
    ))
}

/// Reads every visible sheet. Returns what the file was taken to be.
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
        ods::read(archive, budget, found).map(|()| "an ods workbook")
    } else {
        xlsx::read(bytes, archive, budget, found).map(|()| "an xlsx workbook")
    }
}

/// A reader that gives a start and an end event for every element, empty or not.
fn xml_reader<R: Read>(entry: R) -> quick_xml::Reader<BufReader<R>> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(entry));
    xml.config_mut().expand_empty_elements = true;
    xml
}

/// The values of a tag's attributes of one name, in any namespace.
fn attributes(tag: &BytesStart<'_>, name: &str) -> impl Iterator<Item = String> {
    let mut all = tag.attributes();
    all.with_checks(false);
    all.flatten().filter(move |one| one.key.local_name().as_ref() == name).map(|one| {
        quick_xml::escape::unescape(&one.value).map_or_else(|_| one.value.to_string(), Into::into)
    })
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    attributes(tag, name).next()
}

fn number_attribute(tag: &BytesStart<'_>, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}
