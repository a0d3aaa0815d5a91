//! Records as CSV for a spreadsheet, in which text stays text and numbers sort as numbers.

use std::io;

use indexmap::IndexMap;
use spellwright_convert::csv_heading_of_kept_field;
use spellwright_schema::{Number, Range, Selection, Value};

use super::listing::cell;
use crate::terminal::Out;

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or taking `3-5` or
/// `1/2` for a date. Text that starts with one gets another, so that it is read back whole.
pub(in crate::commands) fn inert(text: String) -> String {
    let runs =
        text.starts_with(['\t', '\r', '\'']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let mut parts = text.split(['-', '/', ':']);
    let is_number = |part: &str| part.trim().parse::<u32>().is_ok();
    let is_like_date = parts.clone().nth(1).is_some() && parts.all(is_number);
    if runs || is_like_date { format!("'{text}") } else { text }
}

/// A fraction such as `1/3` would be taken for a date.
fn decimal(number: Number) -> String {
    let exact = number.to_string();
    if exact.contains('/') { number.to_f64().to_string() } else { exact }
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Number(number) => decimal(*number),
        other => inert(cell(other)),
    }
}

/// The ends of a range of numbers. A range of hues is no quantity, and stays text.
fn ends(value: &Value) -> Option<Range<Number>> {
    match value {
        Value::Range(ends) | Value::Window(ends) if !matches!(ends[0], Value::Hex(_)) => {
            value.span()
        }
        _ => None,
    }
}

/// The values under each heading, with the row that each is in.
#[derive(Default)]
struct Columns(IndexMap<String, Vec<(usize, Value)>>);

impl Columns {
    /// A table gives a column for each of its fields.
    fn add(&mut self, heading: String, row: usize, value: Value) {
        match value {
            Value::Table(fields) => {
                for (key, value) in fields {
                    self.add(format!("{heading}.{key}"), row, value);
                }
            }
            Value::List(entries) if entries.is_empty() => {}
            value => self.0.entry(heading).or_default().push((row, value)),
        }
    }

    /// A spell's kept `fields` go under their own headings, unless a field has that name.
    fn add_record(&mut self, row: usize, view: &Value) {
        for (key, value) in view.fields() {
            if key != "fields" {
                self.add(key.to_string(), row, value.clone());
                continue;
            }
            for (own, value) in value.fields() {
                let heading = view
                    .get(own)
                    .map_or_else(|| csv_heading_of_kept_field(own), |_| format!("{key}.{own}"));
                self.add(heading, row, value.clone());
            }
        }
    }

    /// The headings, then the rows. A column of ranges holds their middles and, unless all are
    /// fixed, is followed by two for their ends.
    fn into_grid(self, rows: usize) -> Vec<Vec<String>> {
        let mut grid = vec![Vec::new(); rows + 1];
        let mut add =
            |heading: String, values: &[(usize, Value)], text: &dyn Fn(&Value) -> String| {
                let mut values = values.iter().peekable();
                grid[0].push(inert(heading));
                for (row, cells) in grid[1..].iter_mut().enumerate() {
                    let last = std::iter::from_fn(|| values.next_if(|(at, _)| *at == row)).last();
                    cells.push(last.map(|(_, value)| text(value)).unwrap_or_default());
                }
            };
        for (heading, values) in &self.0 {
            let middle = |value: &Value| ends(value).and_then(Range::middle).map(decimal);
            add(heading.clone(), values, &|value| middle(value).unwrap_or_else(|| csv_cell(value)));
            if !values.iter().any(|(_, value)| ends(value).is_some_and(|it| it.low != it.high)) {
                continue;
            }
            let end = |value: &Value, pick: fn(Range<Number>) -> Number| {
                value.span().map(pick).map(decimal).unwrap_or_default()
            };
            let [min, max] = ["min", "max"].map(|end| format!("{heading}.{end}"));
            if !self.0.contains_key(&min) {
                add(min, values, &|value| end(value, |span| span.low));
            }
            if !self.0.contains_key(&max) {
                add(max, values, &|value| end(value, |span| span.high));
            }
        }
        grid
    }
}

/// A row for each record, with the fields that were asked for, or else with all.
pub(super) fn records(selection: &Selection<'_>, out: Out<'_>) -> io::Result<()> {
    let Selection { records, fields, .. } = selection;
    let mut columns = Columns::default();
    for field in fields {
        let (heading, before) = (field.to_string(), columns.0.len());
        for (row, record) in records.iter().enumerate() {
            field
                .value_in(&record.view)
                .into_iter()
                .for_each(|it| columns.add(heading.clone(), row, it));
        }
        if columns.0.len() == before {
            columns.0.entry(heading).or_default();
        }
    }
    if fields.is_empty() {
        records.iter().enumerate().for_each(|(row, record)| columns.add_record(row, &record.view));
    }
    if columns.0.is_empty() {
        return Ok(());
    }
    write(columns.into_grid(records.len()), out)
}

/// A table's own rows and columns.
pub(super) fn grid(table: &Value, out: Out<'_>) -> io::Result<()> {
    let rows = table.get("grid").map_or(&[][..], Value::entries).iter();
    write(rows.map(|row| row.entries().iter().map(csv_cell).collect()), out)
}

fn write(rows: impl IntoIterator<Item = Vec<String>>, out: Out<'_>) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without a byte-order mark Excel reads UTF-8 in the machine's own code page.
    if !bytes.is_ascii() {
        out.write_all("\u{FEFF}".as_bytes())?;
    }
    out.write_all(&bytes)
}
