//! Writing a pack as definition files.

mod files;
mod headers;
mod losses;

use std::collections::BTreeMap;

use rayon::prelude::*;
use spellwright_schema::{InputError, OutputFile, Pack, Value};

use super::kinds::{ENTRIES, server_script};
use super::server::{Conventions, is_outside_input};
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
    let files = files::gather(&placed, placed.par_iter().map(block).collect());
    drop(writers);

    let mut export = Export::default();
    let script_files = server_script::write(pack);
    losses::find(pack, &files, &script_files, catalog, &options, &mut export)?;
    for file in files.into_iter().filter(|file| !file.is_outside_input) {
        file.encode_into(&mut export);
    }
    export.files.extend(script_files.into_iter().map(|(path, text)| OutputFile::new(path, text)));
    let outside = placed.iter().filter(|block| is_outside_input(&block.record.origin().file));
    export.outside_input = outside.map(|block| block.record.address()).collect();
    export.remarks.push(
        "The files are written afresh: comments, spacing, line ends and the order of tags are not \
         the source's, and a block that a later one in its file replaced is gone."
            .into(),
    );
    Ok(export)
}
