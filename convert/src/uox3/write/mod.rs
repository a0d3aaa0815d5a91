//! Writing a pack as definition files.

mod headers;
mod losses;

use std::collections::BTreeMap;

use rayon::prelude::*;
use spellwright_schema::{InputError, OutputFile, Pack, Value};

use super::kinds::ENTRIES;
use super::server::Conventions;
use super::settings;
use super::table::{BlockText, Context, RecordWriter};
use crate::Export;
use headers::Placed;

/// A record's whole block, with an empty line after it.
fn block_text(block: &Placed<'_>, write: &RecordWriter<'_>) -> String {
    let mut lines = BlockText::default();
    write(block.position, &mut lines);
    let title = match block.record.to_value().get("comment") {
        Some(Value::Text(text)) => format!(" {}", text.replace(['\n', '\r'], " ")),
        _ => String::new(),
    };
    format!("[{}]\n{{{title}\n{}}}\n\n", block.header, lines.0)
}

pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let options = settings::options(pack);
    let conventions = Conventions::of_options(&options);
    let (placed, catalog) = headers::place(pack, &conventions)?;
    let context = Context { conventions: &conventions, catalog: &catalog, dictionary: None };
    let mut writers = BTreeMap::new();
    for conversion in ENTRIES.iter().filter_map(|entry| entry.conversion.as_ref()) {
        writers.entry(conversion.record).or_insert_with(|| (conversion.writer)(pack, context));
    }
    let block = |block: &Placed<'_>| block_text(block, &writers[&block.record.kind()]);
    let mut texts: BTreeMap<String, (&str, String)> = BTreeMap::new();
    for (block, text) in placed.iter().zip(placed.par_iter().map(block).collect::<Vec<_>>()) {
        // Paths that differ only in case are one file on Windows.
        let (_, all) =
            texts.entry(block.path.to_lowercase()).or_insert((&block.path, String::new()));
        all.push_str(&text);
    }
    let texts: Vec<_> = texts.into_values().map(|(path, text)| (path, text + "EOF\n")).collect();

    drop(writers);
    let mut export = Export::default();
    losses::find(pack, &texts, catalog, &options, &mut export)?;
    let file = |(path, text)| OutputFile::new(format!("dfndata/{path}"), text);
    export.files = texts.into_iter().map(file).collect();
    Ok(export)
}
