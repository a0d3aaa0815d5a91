//! Tabletop tables and spell lists.
//!
//! Every container gives [`grid::Grid`]s. [`harvest`] then says what each grid means: a spell
//! list, a table, or both.

mod container;
mod grid;
mod harvest;
mod mapping;
mod rules;
mod spells;
mod table;

pub(crate) use mapping::TableMapping;
pub(crate) use rules::RULES;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use spellwright_schema::{InputError, name_below, safe_file_name};
use walkdir::{DirEntry, WalkDir};

use crate::{PROJECT_FILE, ReadOptions, Reading};
use harvest::Harvest;

/// Whether the file or folder at `path` is in this format. It is asked of every input, so it is cheap.
pub(crate) fn recognise(path: &Path, options: &ReadOptions) -> bool {
    if path.is_dir() {
        return walk(path)
            .flatten()
            .any(|entry| entry.file_type().is_file() && container::has_known_name(entry.path()));
    }
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let has_tables = || {
        container::open(path, "", None, &options.files)
            .is_ok_and(|contents| !contents.found.grids.is_empty())
    };
    // A pipe can be read only once.
    container::has_known_name(path)
        || !options.tables.is_empty()
        || !path.is_file()
        || (!is_toml && has_tables())
}

/// The entries of a folder, less hidden ones, the lock files of open workbooks, and packs.
fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_pack = entry.file_type().is_dir() && entry.path().join("pack.toml").is_file();
        entry.depth() == 0
            || !(name.starts_with('.') || name.starts_with("~$") || name == PROJECT_FILE || is_pack)
    };
    WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted)
}

/// The files to read, each with its path below the input. The others are noted as not read.
fn files(path: &Path, not_read: &mut Vec<(String, String)>) -> Vec<(PathBuf, String)> {
    if !path.is_dir() {
        return vec![(path.to_owned(), name_below(path, path))];
    }
    let mut files = Vec::new();
    for entry in walk(path) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() && container::has_known_name(entry.path()) => {
                files.push((entry.path().to_owned(), name_below(path, entry.path())));
            }
            Ok(entry) => not_read.push((
                name_below(path, entry.path()),
                "it is not a kind of file that holds tables".into(),
            )),
            Err(error) => not_read.push((
                name_below(path, error.path().unwrap_or(path)),
                "it cannot be opened, or is a link that leads nowhere or in a circle".into(),
            )),
        }
    }
    // The order in which a pack's files are loaded, so that tables keep their order there.
    files.sort_by_cached_key(|(_, name)| {
        let parts: Vec<_> = harvest::stem(name).split('/').map(safe_file_name).collect();
        (parts, name.clone())
    });
    not_read.sort();
    files
}

pub(crate) fn read(path: &Path, options: &ReadOptions) -> Result<Reading, InputError> {
    let mut harvest = Harvest::new(path, options);
    let files = files(path, &mut harvest.reading.report.not_read);
    let open = |(path, name): &(PathBuf, String)| {
        container::open(
            path,
            name,
            TableMapping::separator_of(&options.tables, name),
            &options.files,
        )
    };
    let opened: Vec<_> = files.par_iter().map(open).collect();
    for (contents, (file, name)) in opened.into_iter().zip(&files) {
        match contents {
            Ok(contents) => harvest.add_file(contents),
            // One bad file does not cost a folder the rest.
            Err(cause) if path.is_dir() => {
                let fault =
                    rules::unreadable_file::report(options.files.decode(file, name, &[]), &cause);
                harvest.reading.diagnostics.push(fault);
            }
            Err(cause) => return Err(cause),
        }
    }
    harvest.finish()
}
