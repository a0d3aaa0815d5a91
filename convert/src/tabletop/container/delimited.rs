//! CSV, TSV and their kin.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use spellwright_schema::{InputError, Span};

use super::{Found, sheet};
use crate::tabletop::grid::{Budget, Grid, Row, tidy};
use crate::tabletop::rules::broken_table;
use crate::tabletop::rules::cell_without_value::{self, Cause, is_error_text};

/// The separators that are looked for, the commonest first.
const SEPARATORS: [u8; 7] = *b",\t;|&^~";

/// How much of a file its separator is judged by.
const SAMPLE_BYTES: usize = 1 << 16;
const SAMPLE_ROWS: usize = 50;

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The share of a sample's rows, in hundredths, that a separator cuts into one same number of
/// cells, two or more. Rows of one cell above the first such row are titles and do not count.
fn regularity(sample: &str, separator: u8) -> usize {
    let records = reader(sample, separator).into_records().take(SAMPLE_ROWS).flatten();
    let all: Vec<usize> = records.map(|record| record.len()).collect();
    let titles = all.iter().take(sheet::MOST_TITLE_ROWS).take_while(|&&width| width < 2).count();
    let mut widths: Vec<usize> = all[titles..].iter().copied().filter(|&width| width > 1).collect();
    widths.sort_unstable();
    let most = widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0);
    if most < 2 && all.len() > 2 { 0 } else { 100 * most / (all.len() - titles).max(1) }
}

/// Whether most uses of a mark come before a space, or are the comma of a number such as `1,5`.
fn is_mostly_punctuation(sample: &str, mark: u8) -> bool {
    let uses = || sample.as_bytes().windows(3).filter(|around| around[1] == mark);
    let is_punctuation = |around: &&[u8]| match around {
        [before, b',', after] if before.is_ascii_digit() && after.is_ascii_digit() => true,
        [before, _, after] => *before != b' ' && *after == b' ',
        _ => false,
    };
    2 * uses().filter(is_punctuation).count() > uses().count()
}

/// The separator that cuts a text most evenly.
fn separator_of(text: &str, usual: Option<u8>) -> Option<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |&separator: &u8| {
        // Between equals, the one that looks least like a part of a sentence or a number wins.
        (
            regularity(sample, separator),
            separator == b'\t',
            !is_mostly_punctuation(sample, separator),
            Some(separator) == usual,
            Reverse(SEPARATORS.iter().position(|&other| other == separator)),
        )
    };
    let best = SEPARATORS.into_iter().max_by_key(merit)?;
    match (regularity(sample, best), usual) {
        (80.., None) if sample.trim().lines().nth(1).is_some() => Some(best),
        (50.., Some(_)) => Some(best),
        (1.., Some(usual)) if regularity(sample, usual) == 0 && b"\t;".contains(&best) => {
            Some(best)
        }
        _ => usual,
    }
}

/// Reads separated values. `usual` is the separator that the file's name implies; without one,
/// text that is not cut evenly is prose and gives nothing. Returns what the file was taken to be.
pub(super) fn read(
    stated: Option<u8>,
    usual: Option<u8>,
    budget: &Budget<'_>,
    found: &mut Found,
) -> Result<String, InputError> {
    let file = budget.file;
    // Excel's own way to name the separator is a first line of `sep=;`.
    let (declared, start) = match file.text.as_bytes() {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => (Some(*separator), 5),
        _ => (None, 0),
    };
    let text = &file.text[start..];
    let Some(separator) = stated.or(declared).or_else(|| separator_of(text, usual)) else {
        return Ok("text".into());
    };
    let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
    let (mut rows, mut filled, mut width, mut from) = (Vec::<Row>::new(), 0, 0, start);
    let mut errors = Vec::new();
    while reader
        .read_record(&mut record)
        .map_err(|cause| budget.refuse(format_args!("cannot be read: {cause}")))?
    {
        let to = start + reader.position().byte() as usize;
        let raw = file.text.get(from..to).unwrap_or_default();
        let content = raw.trim_start_matches(['\r', '\n']);
        let begins = to - content.len();
        // The csv crate passes over empty lines, and one may part two tables.
        if from > start && file.line_of(begins) > file.line_of(from - 1) + 1 {
            rows.push(Row { cells: Vec::new(), span: Span::new(file, from..from) });
        }
        let content = content.trim_end_matches(['\r', '\n']);
        let span = Span::new(file, begins..begins + content.len());
        if has_open_quote(content, &record) {
            found.diagnostics.push(broken_table::open_quote(span.clone()));
        }
        // Text that is copied from a chat or a page may still be in its code fence.
        let is_fence = record.len() == 1 && content.starts_with("```");
        if !is_fence && record.iter().any(|cell| !cell.trim().is_empty()) {
            (filled, width) = (filled + 1, width.max(record.len()));
            budget.cells(filled, width)?;
            let mut cells = cells(&record, content, separator);
            for (column, cell) in cells.iter_mut().enumerate().filter(|it| is_error_text(it.1)) {
                let place = Span::of_cell_in(&span, column, cell);
                errors.push((place, Cause::Error(std::mem::take(cell))));
            }
            rows.push(Row { cells, span });
        } else if rows.last().is_some_and(|last| !last.is_blank()) {
            rows.push(Row { cells: Vec::new(), span });
        }
        from = to;
    }
    found.diagnostics.extend(cell_without_value::report(None, &errors));
    let sheet = Grid { rows, may_have_decimal_commas: separator == b';', ..Grid::default() };
    found.grids.extend(sheet::split(sheet));
    Ok(match separator {
        b',' => "CSV".into(),
        b'\t' => "TSV".into(),
        other => format!("values separated by `{}`", char::from(other)),
    })
}

/// Whether a quotation mark that was not closed in its place has run rows into one cell.
fn has_open_quote(raw: &str, record: &StringRecord) -> bool {
    let is_quoted_whole = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    raw.contains(['\n', '\r'])
        && !record
            .iter()
            .filter(|cell| cell.contains(['\n', '\r']))
            .take(SAMPLE_ROWS)
            .all(is_quoted_whole)
}

/// A record's cells. People type `a, "b, c"`, and the csv crate takes a quotation mark for one
/// only at the very start of a cell, so such a row is cut again without those spaces.
fn cells(record: &StringRecord, raw: &str, separator: u8) -> Vec<String> {
    let is_padded_quote = |cell: &str| cell.starts_with(' ') && cell.trim_start().starts_with('"');
    if !record.iter().any(is_padded_quote) {
        return record.iter().map(unguarded).collect();
    }
    let (mut unpadded, mut is_quoted) = (String::new(), false);
    for letter in raw.chars() {
        is_quoted ^= letter == '"';
        let opens_cell = unpadded.is_empty() || unpadded.ends_with(char::from(separator));
        if is_quoted || letter != ' ' || !opens_cell {
            unpadded.push(letter);
        }
    }
    let mut again = reader(&unpadded, separator).into_records().flatten();
    let only = again.next().filter(|_| again.next().is_none());
    only.as_ref().unwrap_or(record).iter().map(unguarded).collect()
}

/// A cell without the apostrophe that keeps a spreadsheet from taking `+1` or `3-5` for a formula
/// or a date.
fn unguarded(cell: &str) -> String {
    let is_guarded = |text: &&str| {
        let is_figures = text.bytes().all(|byte| b"0123456789-/: ".contains(&byte));
        !text.is_empty() && (is_figures || text.starts_with(['=', '+', '-', '@', '\'']))
    };
    tidy(cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell))
}
