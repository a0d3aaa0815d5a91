//! Where the fields of TOML records are written.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use compact_str::{CompactString, ToCompactString};
use foldhash::HashMap;
use toml::de::{DeTable, DeValue};

use super::pieces;
use super::typed::Node;
use crate::{Origin, SourceFile, Span};

type Fields = Vec<(CompactString, Range<usize>)>;

/// How a record's TOML was parsed, and so how it is parsed again to find a field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parsed {
    Alone,
    WithFile,
}

/// The dotted paths and bytes of records' fields, in the order of the paths, by where each record
/// starts. Few records hold a fault, so one is only read for its places when one is asked for.
#[derive(Default)]
pub(crate) struct RecordFields(Mutex<HashMap<usize, Fields>>);

impl RecordFields {
    /// Where the record at `record` has a field.
    pub(crate) fn find(record: &Span, parsed: Parsed, path: &str) -> Option<Span> {
        let (file, start) = (record.file(), record.bytes()?.start);
        let mut known = file.record_fields.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(entry) = known.entry(start) {
            // This stays if no record starts there, so that the text is not parsed again.
            entry.insert(Fields::new());
            known.extend(match parsed {
                Parsed::Alone => fields_by_record(pieces::record_at(&file.text, start)?, start),
                Parsed::WithFile => fields_by_record(&file.text, 0),
            });
        }
        let fields = known.get(&start)?;
        let first = fields.partition_point(|(at, _)| at.as_str() < path);
        let (_, bytes) = fields.get(first).filter(|(at, _)| at == path)?;
        Some(Span::new(file, bytes.clone()))
    }
}

/// The entries of [`RecordFields`] for a text that starts at `offset` in its file.
fn fields_by_record(text: &str, offset: usize) -> Vec<(usize, Fields)> {
    let (root, _) = DeTable::parse_recoverable(text);
    let lists = root.get_ref().values().filter_map(|list| list.get_ref().as_array());
    let sorted = |entry| {
        let mut fields = fields_of(entry);
        fields.iter_mut().for_each(|(_, bytes)| *bytes = offset + bytes.start..offset + bytes.end);
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields
    };
    lists.flatten().map(|entry| (offset + entry.span().start, sorted(entry))).collect()
}

/// Notes where each field of `entry` is written.
pub(super) fn mark(origin: &mut Origin, file: &Arc<SourceFile>, entry: &Node<'_>) {
    for (path, bytes) in fields_of(entry) {
        origin.mark(path, Span::new(file, bytes));
    }
}

pub(super) fn fields_of(entry: &Node<'_>) -> Fields {
    let mut fields = Vec::new();
    gather(entry, &mut CompactString::default(), &mut fields);
    fields
}

fn gather(node: &Node<'_>, path: &mut CompactString, fields: &mut Fields) {
    let length = path.len();
    let mut visit = |key: &str, child: &Node<'_>| {
        path.push_str(if length == 0 { "" } else { "." });
        path.push_str(key);
        if !child.span().is_empty() {
            fields.push((path.clone(), child.span()));
        }
        // The cells of a table's grid are too many to be worth a place each.
        if !(node.get_ref().is_array() && child.get_ref().is_array()) {
            gather(child, path, fields);
        }
        path.truncate(length);
    };
    match node.get_ref() {
        DeValue::Table(table) => table.iter().for_each(|(key, value)| visit(key.get_ref(), value)),
        DeValue::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| visit(&at.to_compact_string(), item))
        }
        _ => {}
    }
}
