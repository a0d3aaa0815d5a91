//! UOX3 definition files, in and out. Each layer uses only those before it: `syntax`, `server`,
//! `table`, `kinds`, and then `read`, `write`, `onto` and `lint`, and last
//! `editor` and `cache`.

mod assumptions;
mod cache;
mod casting;
pub(crate) mod editor;
mod kinds;
pub(crate) mod lint;
mod onto;
mod read;
mod server;
pub(crate) mod settings;
mod spelling;
pub mod syntax;
mod table;
mod write;

use std::path::Path;
use std::sync::OnceLock;

use spellwright_schema::{Diagnostic, InputError};

use crate::{ReadOptions, Reading};
pub(crate) use assumptions::RULES;
pub use cache::ShardCache;
use kinds::KINDS;
pub(crate) use onto::export_onto;
pub use server::Release;
pub(crate) use server::{Integer, is_outside_input, key_of};
use server::{Library, Lineage, Prerequisites, Sources, is_definition_file};
pub(crate) use spelling::tag_has_field;
use table::ShortIds;
pub(crate) use table::was_read_from_uox3;
pub(crate) use write::export;

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, options: &ReadOptions) -> bool {
    options.files.walk(path).max_depth(6).files().any(|entry| is_definition_file(&entry.path))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    if let Some(cache) = &options.cache {
        return cache.read(path, options);
    }
    let (sources, short) = load(path, options)?;
    let library = Library::new(&sources, &KINDS, options);
    let (lineage, catalog) =
        rayon::join(|| Lineage::new(&library), || read::ids::assign(&library, &short));
    let prerequisites = Prerequisites::new(&lineage);
    let (reading, faults) = rayon::join(
        || read::records(&library, catalog, &short, &prerequisites),
        || match options.skips_warnings {
            true => lint::check_errors(&library),
            false => lint::check(&library, &prerequisites, &OnceLock::new(), |at| {
                lint::check_file(&library, &library.files[at])
            }),
        },
    );
    complete(reading, faults, &library, options)
}

fn load(path: &Path, options: &ReadOptions) -> Result<(Sources, ShortIds), InputError> {
    let (sources, short) =
        rayon::join(|| Sources::load(path, &KINDS, &options.files), ShortIds::new);
    Ok((sources?, short?))
}

/// Adds to a shard's records its faults, the account of its files, and how it casts.
fn complete(
    mut reading: Reading,
    faults: Vec<Diagnostic>,
    library: &Library<'_>,
    options: &ReadOptions,
) -> Result<Reading, InputError> {
    let sources = library.sources;
    reading.diagnostics.extend(faults);
    reading.report.files_read = sources.files_read();
    reading.report.not_read.extend(sources.not_read.iter().cloned());
    reading.report.not_read.sort();
    casting::add(&mut reading, library, sources, options)?;
    Ok(reading)
}
