//! UOX3 definition files, in and out.

mod dfn;
mod fields;
mod ids;
pub(crate) mod lint;
mod read;
mod rules;
mod settings;
mod write;

use std::path::Path;

use spellwright_schema::InputError;
use walkdir::WalkDir;

use crate::{ReadOptions, Reading, presets};
pub use dfn::Release;
use dfn::{Library, Sources, is_definition_file};
use ids::{Catalog, ShortIds};
use lint::{Holders, Lineage};
pub(crate) use rules::RULES;
pub(crate) use write::export;

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, _options: &ReadOptions) -> bool {
    let mut entries = WalkDir::new(path).max_depth(6).follow_links(true).into_iter().flatten();
    entries.any(|entry| is_definition_file(entry.path()))
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let (sources, short) = rayon::join(|| Sources::load(path, &options.files), ShortIds::new);
    let (sources, short) = (sources?, short?);
    let library = Library::new(&sources, options);
    let (lineage, catalog) =
        rayon::join(|| Lineage::new(&library), || Catalog::of_library(&library, &short));
    let (mut reading, faults) = rayon::join(
        || read::records(&library, catalog, &short, &Holders::new(&lineage)),
        || lint::check(&library, &lineage),
    );
    reading.diagnostics.extend(faults);
    reading.report.files_read = sources.files_read();
    let unread = sources.not_read.iter().map(|(path, why)| (path.clone(), (*why).to_owned()));
    reading.report.not_read.extend(unread);
    reading.report.not_read.sort();
    presets::join(&mut reading, presets::Source::Uox3(options.numbers.unwrap_or_default()))?;
    Ok(reading)
}
