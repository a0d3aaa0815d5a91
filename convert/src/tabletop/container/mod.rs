//! Files into grids. Nothing here knows what a grid means.

mod delimited;
mod fight_club;
mod html;
mod html_text;
mod markdown;
mod numbered;
mod pipes;
mod sheet;
mod workbook;

pub(super) use html_text::{html_as_markdown, html_lines};
pub(crate) use markdown::plain_text;
pub(super) use markdown::{Outline, drop_html};
pub(super) use pipes::{pipe_table, tables_in};

use std::path::Path;
use std::sync::Arc;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::BytesRef;
use spellwright_schema::{Diagnostic, Files, InputError, SourceFile};

use super::grid::{Budget, Grid, Medium};
use super::labelled::data::{self, Notation};
use super::labelled::page::{self, Markup};
use super::spells::{is_heading_row, names_spells};

const HTML: &str = "HTML";
const FIGHT_CLUB: &str = "Fight Club XML";

/// What one file holds.
pub(super) struct Contents {
    pub(super) file: Arc<SourceFile>,
    /// What the file was taken to be, for the summary.
    pub(super) format: String,
    pub(super) found: Found,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) grids: Vec<Grid>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The parts of the file that are neither tables nor prose, in words.
    pub(super) left: Vec<String>,
}

/// What a file's name says that it is. Its content has the last word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    Markdown,
    Html,
    Separated(u8),
    Workbook,
    Xml,
    Data(Notation),
    Text,
}

fn named(path: &Path) -> Option<Named> {
    Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
        "md" | "markdown" | "mdx" => Named::Markdown,
        "html" | "htm" | "xhtml" => Named::Html,
        "csv" => Named::Separated(b','),
        "tsv" | "tab" => Named::Separated(b'\t'),
        "psv" => Named::Separated(b'|'),
        "xlsx" | "xlsm" | "ods" | "xls" => Named::Workbook,
        "xml" => Named::Xml,
        "json" | "jsonl" | "ndjson" | "db" => Named::Data(Notation::Json),
        "yaml" | "yml" => Named::Data(Notation::Yaml),
        "txt" | "text" => Named::Text,
        _ => return None,
    })
}

/// The text of a numbered or built-in XML entity. No other kind is expanded.
fn entity_text(entity: &BytesRef<'_>) -> Option<String> {
    let numbered = entity.resolve_char_ref().ok().flatten().map(String::from);
    numbered.or_else(|| resolve_xml_entity(entity).map(String::from))
}

/// Whether a file in a folder is worth opening.
pub(super) fn has_known_name(path: &Path) -> bool {
    named(path).is_some()
}

/// Whether a file is named as JSON or YAML, which most programs keep their settings in.
pub(super) fn is_data(path: &Path) -> bool {
    matches!(named(path), Some(Named::Data(_)))
}

/// Whether a data file that cannot be parsed was probably meant to hold spells.
pub(super) fn may_hold_spells(path: &Path, name: &str, files: &Files) -> bool {
    let mentions_fields = |file: Arc<SourceFile>| {
        let text = file.text.to_lowercase();
        let keys = ["level", "school", "casting", "components", "duration", "range"];
        keys.iter().filter(|key| text.contains(*key)).count() > 2
    };
    name.split('/').any(names_spells) || files.read(path, name).is_ok_and(mentions_fields)
}

/// Reads a file whose path below the input is `name`. `separator` is the one that a project gives.
pub(super) fn open(
    path: &Path,
    name: &str,
    separator: Option<u8>,
    options: &Files,
) -> Result<Contents, InputError> {
    let bytes = options.read_bytes(path)?;
    let is_zip = bytes.starts_with(b"PK\x03\x04");
    let file = options.decode(path, name, if is_zip { &[] } else { &bytes });
    let mut budget = Budget::new(&file, &options.limits);
    let mut found = Found::default();
    let format = if is_zip {
        workbook::read(&bytes, &mut budget, &mut found)?.to_owned()
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(budget.refuse(
            "is an old Excel file, or has a password; save it as xlsx or ods without one",
        ));
    } else {
        drop(bytes);
        let named = named(path).unwrap_or(Named::Text);
        let format = read_labelled(named, separator, &mut budget, &mut found)?;
        match file.encoding.name() {
            "UTF-8" => format,
            encoding => format!("{format} in {encoding}"),
        }
    };
    found.grids.retain(|grid| grid.rows.iter().any(|row| !row.is_blank()));
    found.grids.iter_mut().zip(1..).for_each(|(grid, number)| grid.number = number);
    Ok(Contents { file, format, found })
}

/// Reads a data file's records, or another text's tables and then its stat blocks.
fn read_labelled(
    named: Named,
    separator: Option<u8>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<String, InputError> {
    let opening = budget.file.text.trim_start_matches(|it: char| it.is_whitespace() || it == '[');
    let is_json = opening.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
    match named {
        Named::Data(notation) => return data::read(notation, budget, found).map(String::from),
        Named::Text if is_json => {
            return data::read(Notation::Json, budget, found).map(String::from);
        }
        _ => {}
    }
    let format = read_text(named, separator, budget, found)?;
    let is_sheet_of_spells = found
        .grids
        .iter()
        .any(|grid| grid.medium == Medium::Sheet && grid.rows.first().is_some_and(is_heading_row));
    let markup = match (format.as_str(), named) {
        (HTML, _) => Markup::Html,
        (_, Named::Markdown) => Markup::Markdown,
        (FIGHT_CLUB, _) => return Ok(format),
        (_, Named::Text) if separator.is_none() && !is_sheet_of_spells => Markup::Plain,
        _ => return Ok(format),
    };
    let has_blocks = page::read(markup, budget, found)?;
    Ok(if has_blocks && markup == Markup::Plain { "text with stat blocks".into() } else { format })
}

fn read_text(
    named: Named,
    separator: Option<u8>,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<String, InputError> {
    const OPENING: usize = 4096;
    const MOST_STRAY_NULS: usize = 2;
    let text = budget.file.text.as_str();
    let opening = text[..text.floor_char_boundary(OPENING)].trim_start().to_lowercase();
    let is_markup = opening.starts_with('<') && named != Named::Markdown;
    let is_page = is_markup
        && ["<html", "<!doctype html", "<table", "<body"].iter().any(|tag| opening.contains(tag));
    if is_page || named == Named::Html {
        html::read(0..text.len(), budget, &mut found.grids)?;
        numbered::add_grids(html::lists(budget), Medium::Page, budget, &mut found.grids)?;
        return Ok(HTML.into());
    }
    if named == Named::Xml || (is_markup && opening.contains("<compendium")) {
        fight_club::read(budget, found)?;
        return Ok(FIGHT_CLUB.into());
    }
    match named {
        _ if text.is_empty() => return Ok("an empty file".into()),
        Named::Workbook => {
            return Err(budget.refuse(
                "is not a workbook: it is corrupt, or something else under a workbook's name",
            ));
        }
        _ if opening.matches('\0').count() > MOST_STRAY_NULS => {
            return Err(
                budget.refuse("is not text; if it is UTF-16, say so with --encoding utf-16le")
            );
        }
        Named::Markdown => return markdown::read(budget, found).map(|()| "Markdown".into()),
        _ => {}
    }
    if separator.is_none() && (named == Named::Text || opening.starts_with('|')) {
        pipes::read_plain(budget, found)?;
        numbered::read(Medium::Page, budget, &mut found.grids)?;
        if let Some(first) = found.grids.first() {
            let kind = if first.is_numbered_list { "numbered lists" } else { "pipe tables" };
            return Ok(format!("text with {kind}"));
        }
    }
    let usual = if let Named::Separated(usual) = named { Some(usual) } else { None };
    delimited::read(separator, usual, budget, found)
}
