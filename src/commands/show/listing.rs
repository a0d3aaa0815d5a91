//! Many records as aligned rows, for a terminal.

use std::io;

use spellwright_schema::{Selected, Selection, Value};

use crate::terminal::{self, Out};

const WIDEST_CELL: usize = 40;

/// A value for people: no quotes, and lists joined by commas.
pub(super) fn cell(value: &Value) -> String {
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

/// The fields that were asked for, in full; or else the kind's usual columns that are not empty.
pub(super) fn text(selection: &Selection<'_>, out: Out<'_>) -> io::Result<()> {
    let Selection { kind, records, fields, .. } = selection;
    if !fields.is_empty() {
        let headings: Vec<_> = fields.iter().map(ToString::to_string).collect();
        let row = |record: &Selected<'_>| {
            let values = fields.iter().map(|field| field.value_in(&record.view));
            values.map(|value| value.as_ref().map(cell).unwrap_or_default()).collect()
        };
        let headings: Vec<_> = headings.iter().map(String::as_str).collect();
        return terminal::table(out, &headings, &records.iter().map(row).collect::<Vec<_>>());
    }
    let text_of = |record: &Selected<'_>, key: &str| {
        let value = record.view.get(key).map(|value| value.get("file").unwrap_or(value));
        let text = value.map(cell).unwrap_or_default();
        let is_kept_whole = key == kind.id_field() || key == "source";
        if is_kept_whole { text } else { terminal::shortened(&text, WIDEST_CELL).into_owned() }
    };
    let is_filled = |key: &&str| records.iter().any(|record| !text_of(record, key).is_empty());
    let headings: Vec<_> = kind.columns().iter().copied().filter(is_filled).collect();
    let row = |record| headings.iter().map(|key| text_of(record, key)).collect();
    terminal::table(out, &headings, &records.iter().map(row).collect::<Vec<_>>())
}
