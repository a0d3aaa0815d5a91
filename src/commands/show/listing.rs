//! Many records as rows: aligned for a terminal, or CSV for a spreadsheet.

use std::collections::HashMap;
use std::io;

use indexmap::IndexSet;
use spellwright_schema::{Kind, Value};

use crate::terminal::{BOLD, Out, plain};

const WIDEST_CELL: usize = 40;

/// A value for people: no quotes, and lists joined by commas.
fn cell(value: &Value) -> String {
    match value {
        Value::Text(text) | Value::Id(_, text) | Value::Formula(text) => text.to_string(),
        Value::List(items) => {
            let joint = if items.iter().any(|item| matches!(item, Value::Table(_) | Value::List(_)))
            {
                "; "
            } else {
                ", "
            };
            items.iter().map(cell).collect::<Vec<_>>().join(joint)
        }
        Value::Table(fields) => fields
            .iter()
            .map(|(key, value)| format!("{key}: {}", cell(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string().trim_matches('"').to_owned(),
    }
}

pub(super) fn text(kind: Kind, records: &[Value], out: Out<'_>) -> io::Result<()> {
    let text_of = |record: &Value, key: &str| {
        let value = record.get(key).map(|value| value.get("file").unwrap_or(value));
        let text = plain(&value.map(cell).unwrap_or_default()).replace(['\n', '\t'], " ");
        match text.char_indices().nth(WIDEST_CELL) {
            Some((cut, _)) if key != kind.id_field() && key != "source" => {
                format!("{}…", &text[..cut])
            }
            _ => text,
        }
    };
    let filled = kind.columns().iter().filter_map(|key| {
        let cells: Vec<String> = records.iter().map(|record| text_of(record, key)).collect();
        let width =
            cells.iter().map(|cell| cell.chars().count()).max().filter(|&width| width > 0)?;
        Some((key, cells, width.clamp(key.len(), 2 * WIDEST_CELL)))
    });
    let filled: Vec<_> = filled.collect();
    let heading: String = filled.iter().map(|(key, _, width)| format!("{key:width$}  ")).collect();
    writeln!(out, "{BOLD}{}{BOLD:#}", heading.trim_end())?;
    (0..records.len()).try_for_each(|row| {
        let line: String =
            filled.iter().map(|(_, cells, width)| format!("{:width$}  ", cells[row])).collect();
        writeln!(out, "{}", line.trim_end())
    })
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or taking `3-5` or
/// `1/2` for a date.
pub(in crate::commands) fn inert(text: String) -> String {
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let mut parts = text.split(['-', '/', ':']);
    let is_number = |part: &str| part.trim().parse::<u32>().is_ok();
    let is_like_date = parts.clone().nth(1).is_some() && parts.all(is_number);
    if runs || is_like_date { format!("'{text}") } else { text }
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Number(number) if number.as_whole().is_some() => number.to_string(),
        other => inert(cell(other)),
    }
}

/// A column for each field, and for each of a spell's kept `fields`.
fn flatten(record: &Value) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    for (key, value) in record.fields() {
        let own_column = |inner: &str| key == "fields" && record.get(inner).is_none();
        match value {
            Value::Table(fields) if key == "fields" || key == "source" => {
                cells.extend(fields.iter().map(|(inner, value)| {
                    (
                        if own_column(inner) {
                            inner.to_string()
                        } else {
                            format!("{key}.{inner}")
                        },
                        csv_cell(value),
                    )
                }))
            }
            Value::List(items) if items.is_empty() => {}
            _ => cells.push((key.to_string(), csv_cell(value))),
        }
    }
    cells
}

/// A row a record; or, for one table that was asked for by id, its own grid.
pub(super) fn csv(records: &[Value], by_id: bool, out: Out<'_>) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    if let Some(Value::List(grid)) =
        records.first().filter(|_| by_id).and_then(|table| table.get("grid"))
    {
        for row in grid {
            if let Value::List(cells) = row {
                writer.write_record(cells.iter().map(csv_cell))?;
            }
        }
    } else if !records.is_empty() {
        let rows: Vec<_> = records.iter().map(flatten).collect();
        let headings: IndexSet<&String> =
            rows.iter().flatten().map(|(heading, _)| heading).collect();
        writer.write_record(headings.iter().map(|heading| inert(heading.to_string())))?;
        for row in &rows {
            let cells: HashMap<_, _> =
                row.iter().map(|(heading, cell)| (heading, cell.as_str())).collect();
            writer.write_record(
                headings.iter().map(|heading| cells.get(heading).copied().unwrap_or_default()),
            )?;
        }
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without a byte-order mark Excel reads UTF-8 in the machine's own code page.
    if !bytes.is_ascii() {
        out.write_all("\u{FEFF}".as_bytes())?;
    }
    out.write_all(&bytes)
}
