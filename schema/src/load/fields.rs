//! Where the fields of TOML records are written.

use std::fmt::{Display, Write};
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;
use toml::de::{DeTable, DeValue};

use super::typed::Node;
use crate::{Origin, SourceFile, Span};

type Fields = Vec<(CompactString, Range<usize>)>;

/// The dotted paths and bytes of a file's fields, in the order of the paths, by where each record starts.
pub(crate) struct RecordFields(HashMap<usize, Fields>);

impl RecordFields {
    /// Where the record at `record` has a field. Few files hold a fault, so a file is only read
    /// for its places when one is asked for.
    pub(crate) fn find(record: &Span, path: &str) -> Option<Span> {
        let file = record.file();
        let all = file.record_fields.get_or_init(|| Self::of(&file.text));
        let fields = all.0.get(&record.bytes()?.start)?;
        let first = fields.partition_point(|(at, _)| at.as_str() < path);
        let (_, bytes) = fields.get(first).filter(|(at, _)| at == path)?;
        Some(Span::new(file, bytes.clone()))
    }

    fn of(text: &str) -> Self {
        let (root, _) = DeTable::parse_recoverable(text);
        let lists = root.get_ref().values().filter_map(|list| list.get_ref().as_array());
        let sorted = |entry| {
            let mut fields = fields_of(entry);
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            fields
        };
        Self(lists.flatten().map(|entry| (entry.span().start, sorted(entry))).collect())
    }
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
    let mut visit = |key: &dyn Display, child: &Node<'_>| {
        let _ = write!(path, "{}{key}", if length == 0 { "" } else { "." });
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
        DeValue::Array(items) => items.iter().enumerate().for_each(|(at, item)| visit(&at, item)),
        _ => {}
    }
}
