//! Tabletop tables and spell lists.
//!
//! Every container gives [`grid::Grid`]s. [`harvest`] then says what each grid means: a spell
//! list, a table, or both.

mod container;
mod earlier;
mod grid;
mod harvest;
mod labelled;
mod mapping;
mod notes;
mod rules;
mod spells;
mod table;
mod table_ids;
mod text_above;

pub(crate) use container::plain_text;
pub(crate) use mapping::TableMapping;
pub use notes::Notes;
pub(crate) use rules::RULES;
pub use spells::shown::csv_heading_of_kept_field;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use spellwright_schema::internal::{EntryKind, WalkEntry, name_below, safe_file_name};
use spellwright_schema::{Files, InputError};

use crate::{PROJECT_FILE, ReadOptions, Reading};
use harvest::Harvest;

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, options: &ReadOptions) -> bool {
    let files = &options.files;
    if files.is_dir(path) {
        // JSON and YAML lie in all sorts of folders, so they count only if they hold spells.
        let is_data = |entry: &WalkEntry| container::is_data(&entry.path);
        let holds_spells =
            |entry: WalkEntry| match container::open(&entry.path, &entry.name, None, files) {
                Ok(contents) => {
                    !contents.found.grids.is_empty() || !contents.found.diagnostics.is_empty()
                }
                Err(_) => container::may_hold_spells(&entry.path, &entry.name, files),
            };
        let candidates = || walk(path, files).filter(may_hold_tables);
        return candidates().any(|entry| !is_data(&entry)) || candidates().any(holds_spells);
    }
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let has_tables = || {
        let contents = container::open(path, "", None, files);
        // The file is opened again if it is read, under its proper name.
        files.discard(path);
        contents.is_ok_and(|contents| !contents.found.grids.is_empty())
    };
    // A pipe can be read only once.
    container::has_known_name(path)
        || !options.tables.is_empty()
        || !files.is_file(path)
        || (!is_toml && has_tables())
}

/// Whether a path is named as JSON or YAML.
pub(crate) fn is_data_file(path: &str) -> bool {
    container::is_data(Path::new(path))
}

/// The entries of a folder, less hidden ones, the lock files of open workbooks, and packs.
fn walk<'a>(folder: &Path, files: &'a Files) -> impl Iterator<Item = WalkEntry> + use<'a> {
    files.walk(folder).filter_entry(|entry| {
        let name = entry.name.rsplit('/').next().unwrap_or_default();
        let is_pack = entry.is_dir() && files.is_file(&entry.path.join("pack.toml"));
        !(entry.is_hidden() || name.starts_with("~$") || name == PROJECT_FILE || is_pack)
    })
}

fn may_hold_tables(entry: &WalkEntry) -> bool {
    entry.is_file() && container::has_known_name(&entry.path)
}

/// The files to read, each with its path below the input. The others are noted as not read.
fn files_to_read(
    path: &Path,
    files: &Files,
    not_read: &mut Vec<(String, String)>,
) -> Vec<(PathBuf, String)> {
    if !files.is_dir(path) {
        return vec![(path.to_owned(), name_below(path, path))];
    }
    let mut wanted = Vec::new();
    for entry in walk(path, files) {
        match &entry.kind {
            _ if may_hold_tables(&entry) => wanted.push((entry.path, entry.name)),
            EntryKind::Folder => {}
            EntryKind::File => {
                not_read.push((entry.name, "it is not a kind of file that holds tables".into()));
            }
            EntryKind::Skipped(reason) => not_read.push((entry.name, reason.to_string())),
        }
    }
    // The order in which a pack's files are loaded, so that tables keep their order there.
    wanted.sort_by_cached_key(|(_, name)| {
        let parts: Vec<_> = harvest::stem(name).split('/').map(safe_file_name).collect();
        (parts, name.clone())
    });
    not_read.sort();
    wanted
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let mut harvest = Harvest::new(path, options);
    let files = files_to_read(path, &options.files, &mut harvest.reading.report.not_read);
    let open = |(path, name): &(PathBuf, String)| {
        container::open(
            path,
            name,
            TableMapping::separator_of(&options.tables, name),
            &options.files,
        )
    };
    let opened: Vec<_> = files.par_iter().map(open).collect();
    let is_foreign_data = |file: &Path, name: &str| {
        options.files.is_dir(path)
            && container::is_data(file)
            && !container::may_hold_spells(file, name, &options.files)
    };
    for (contents, (file, name)) in opened.into_iter().zip(&files) {
        match contents {
            Ok(contents) => {
                let found = &contents.found;
                if container::is_data(file)
                    && found.grids.is_empty()
                    && found.diagnostics.is_empty()
                {
                    options.files.discard(file);
                }
                harvest.add_file(contents);
            }
            Err(_) if is_foreign_data(file, name) => {
                options.files.discard(file);
                harvest.reading.report.not_read.push((name.clone(), "it holds no spells".into()));
            }
            // One bad file does not cost a folder the rest.
            Err(cause) if options.files.is_dir(path) => {
                let fault =
                    rules::unreadable_file::report(options.files.decode(file, name, &[]), &cause);
                harvest.reading.diagnostics.push(fault);
            }
            Err(cause) => return Err(cause),
        }
    }
    harvest.finish()
}
