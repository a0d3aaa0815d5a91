//! UOX3 definition files, in and out.

#[allow(dead_code, unused_imports, reason = "the reader and the rules follow")]
mod dfn;
pub(crate) mod lint;

use std::path::Path;

use spellwright_schema::{InputError, Rule};
use walkdir::WalkDir;

use crate::{ReadOptions, Reading};
pub use dfn::Release;
use dfn::{Library, Sources, is_definition_file};

pub(crate) static RULES: &[&Rule] = &[];

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, _options: &ReadOptions) -> bool {
    let mut entries = WalkDir::new(path).max_depth(6).follow_links(true).into_iter().flatten();
    entries.any(|entry| is_definition_file(entry.path()))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let sources = Sources::load(path, &options.files)?;
    let library = Library::new(&sources, options);
    Ok(Reading { diagnostics: lint::check(&library), ..Reading::default() })
}

pub(crate) fn export(_pack: &spellwright_schema::Pack) -> crate::Export {
    crate::Export::default()
}
