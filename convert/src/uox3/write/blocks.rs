//! A pack as blocks of lines, before they go into any file.

use std::collections::BTreeMap;

use rayon::prelude::*;
use spellwright_schema::{InputError, Pack, Value};

use super::headers::{self, ExistingHeaders, Placed};
use crate::uox3::kinds::ENTRIES;
use crate::uox3::server::Conventions;
use crate::uox3::table::{BlockText, Catalog, Context};

/// A record as the block that says what it holds.
pub(in crate::uox3) struct WrittenBlock<'a> {
    pub(in crate::uox3) placed: Placed<'a>,
    /// The words after its `{`.
    pub(in crate::uox3) title: Option<String>,
    /// The lines between its braces, each with a line feed.
    pub(in crate::uox3) body: String,
}

/// Every record of a pack that has a block, and the headers that they were given.
pub(in crate::uox3) fn write_blocks<'a>(
    pack: &'a Pack,
    conventions: &Conventions,
    existing: &ExistingHeaders,
) -> Result<(Vec<WrittenBlock<'a>>, Catalog), InputError> {
    let (placed, catalog) = headers::place(pack, conventions, existing)?;
    let context = Context { conventions, catalog: &catalog, dictionary: None };
    let mut writers = BTreeMap::new();
    for conversion in ENTRIES.iter().map(|entry| &entry.conversion) {
        writers.entry(conversion.record).or_insert_with(|| (conversion.writer)(pack, context));
    }
    let write = |placed: Placed<'a>| {
        let mut lines = BlockText::default();
        writers[&placed.record.kind()](placed.position, &mut lines);
        let title = match placed.record.to_value().get("comment") {
            Some(Value::Text(text)) => Some(text.replace(['\n', '\r'], " ")),
            _ => None,
        };
        WrittenBlock { placed, title, body: lines.0 }
    };
    let blocks = placed.into_par_iter().map(write).collect();
    drop(writers);
    Ok((blocks, catalog))
}

impl WrittenBlock<'_> {
    /// The line that opens it.
    pub(in crate::uox3) fn opening(&self) -> String {
        self.title.as_ref().map_or("{".into(), |title| format!("{{ {title}"))
    }

    /// The comment above its first entry, which is all the name that a location has.
    pub(in crate::uox3) fn label(&self) -> Option<&str> {
        Some(self.body.lines().next()?.strip_prefix("//")?.trim())
    }

    /// All its lines, each with a line feed.
    pub(in crate::uox3) fn text(&self) -> String {
        format!("[{}]\n{}\n{}}}\n", self.placed.header, self.opening(), self.body)
    }
}
