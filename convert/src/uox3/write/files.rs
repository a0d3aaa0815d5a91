//! Gathering blocks into files, and encoding those as their sources were.

use std::collections::BTreeMap;

use encoding_rs::Encoding;
use foldhash::HashSet;
use spellwright_schema::{Address, OutputFile, Record};

use super::blocks::WrittenBlock;
use super::headers::Placed;
use crate::uox3::server::is_outside_input;
use crate::{Export, Loss};

/// A definition file of an export.
pub(super) struct DfnOutput {
    /// Below `dfndata`.
    pub(super) path: String,
    pub(super) text: String,
    /// Whether it holds only the few records that a part of a shard needs of the real file. It is
    /// read back with the rest, and never written.
    pub(super) is_outside_input: bool,
    encoding: Option<SourceEncoding>,
}

/// The encoding of a file's source if that was not UTF-8, and the record that says so.
pub(in crate::uox3) struct SourceEncoding(&'static Encoding, Address);

impl SourceEncoding {
    pub(in crate::uox3) fn of(record: &dyn Record) -> Option<Self> {
        record.origin().encoding.map(|encoding| Self(encoding, record.address()))
    }
}

/// `texts` are those of `blocks`, in order.
pub(super) fn gather(blocks: &[WrittenBlock<'_>], texts: Vec<String>) -> Vec<DfnOutput> {
    let is_outside = |block: &Placed<'_>| is_outside_input(&block.record.origin().file);
    let placed = blocks.iter().map(|block| &block.placed);
    // Paths that differ only in case are one file on Windows.
    let outside: HashSet<String> =
        placed.filter(|it| is_outside(it)).map(|it| it.path.to_lowercase()).collect();
    let mut files = BTreeMap::new();
    for (WrittenBlock { placed: block, .. }, text) in blocks.iter().zip(texts) {
        let (mut path, is_outside_input) = (block.path.clone(), is_outside(block));
        while !is_outside_input && outside.contains(&path.to_lowercase()) {
            path.insert_str(path.len() - ".dfn".len(), "_new");
        }
        let file = files.entry(path.to_lowercase());
        let new = || DfnOutput { path, text: String::new(), is_outside_input, encoding: None };
        let file = file.or_insert_with(new);
        file.text.extend([&text, "\n"]);
        file.encoding = file.encoding.take().or_else(|| SourceEncoding::of(block.record));
    }
    files.into_values().map(|file| DfnOutput { text: file.text + "EOF\n", ..file }).collect()
}

impl DfnOutput {
    pub(super) fn encode_into(self, export: &mut Export) {
        add_new_file(format!("dfndata/{}", self.path), self.text, self.encoding, export);
    }
}

/// Adds a file to an export, in its source's encoding if that can hold it and the server can read
/// it. Otherwise it is in UTF-8, and that is a loss.
pub(in crate::uox3) fn add_new_file(
    path: String,
    text: String,
    encoding: Option<SourceEncoding>,
    export: &mut Export,
) {
    if let Some(SourceEncoding(encoding, record)) = encoding {
        let (bytes, used, has_unmappable) = encoding.encode(&text);
        if used == encoding && !has_unmappable {
            export.encodings.insert(path.clone(), encoding);
            return export.files.push(OutputFile::new(path, bytes));
        }
        let why = if has_unmappable { "cannot hold its text" } else { "the server cannot read" };
        let detail = format!("{path} is now in UTF-8; it was in {}, which {why}", encoding.name());
        let (record, field) = (record.to_string(), "source_encoding".into());
        export.losses.push(Loss { record, field, detail });
    }
    export.files.push(OutputFile::new(path, text));
}
