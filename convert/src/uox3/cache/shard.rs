//! One shard's parsed files, kept in step with unsaved text.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use spellwright_schema::{Diagnostic, Files, InputError, Limits, Pack};
use typed_arena::Arena;

use super::results::Results;
use crate::uox3::kinds::KINDS;
use crate::uox3::server::{DfnFile, Library, Source, Sources};
use crate::uox3::{complete, load};
use crate::{ReadOptions, Reading};

/// The library borrows every version of an edited file. Past this many bytes of them, the shard is
/// loaded anew to free them.
const MOST_EDITED_BYTES: usize = 64 << 20;

struct Texts {
    loaded: Sources,
    edited: Arena<Source>,
}

self_cell::self_cell! {
    struct Parsed {
        owner: Texts,
        #[covariant]
        dependent: Library,
    }
}

pub(super) struct KeptShard {
    path: PathBuf,
    /// How it was read. Their `files` log its texts.
    options: ReadOptions,
    parsed: Parsed,
    /// The position of each definition file by its canonical path; `None` if links give it several.
    positions: HashMap<PathBuf, Option<usize>>,
    edited_bytes: usize,
    results: Results,
}

impl KeptShard {
    pub(super) fn load(path: &Path, options: &ReadOptions) -> Result<Self, InputError> {
        let options =
            ReadOptions { files: options.files.with_new_log(), cache: None, ..options.clone() };
        let (loaded, short_ids) = load(path, &options)?;
        let mut positions = HashMap::default();
        for (position, source) in loaded.definitions.iter().enumerate() {
            let entry = positions.entry(options.files.canonicalize(&source.file.path)?);
            entry.and_modify(|only| *only = None).or_insert(Some(position));
        }
        let texts = Texts { loaded, edited: Arena::new() };
        let parsed = Parsed::new(texts, |texts| Library::new(&texts.loaded, &KINDS, &options));
        let results = Results::new(parsed.borrow_dependent(), short_ids);
        Ok(Self { path: path.to_owned(), options, parsed, positions, edited_bytes: 0, results })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn library(&self) -> &Library<'_> {
        self.parsed.borrow_dependent()
    }

    pub(super) fn position_of(&self, real: &Path) -> Option<usize> {
        *self.positions.get(real)?
    }

    /// Whether these options would load and parse it as it was.
    pub(super) fn is_read_as(&self, options: &ReadOptions) -> bool {
        let settings = |it: &ReadOptions| {
            let conventions = (it.era, it.uox3_version.clone(), it.delay_unit);
            (conventions, it.strict, it.files.encoding, it.files.limits)
        };
        settings(&self.options) == settings(options)
    }

    /// Takes on the unsaved text of `files`. After an error it is as it was, or due to be loaded.
    pub(super) fn follow(&mut self, files: &Files) -> Result<(), InputError> {
        let changed = self.options.files.follow_unsaved(files);
        let is_followed = self.edited_bytes <= MOST_EDITED_BYTES
            && changed.iter().all(|real| is_of_a_pack(real) || self.reparse(real).is_some());
        if !is_followed {
            self.edited_bytes = usize::MAX;
            *self = Self::load(&self.path, &self.options)?;
        }
        Ok(())
    }

    /// `None` if the change takes more than that: the file is new, gone, or not a definition.
    fn reparse(&mut self, real: &Path) -> Option<()> {
        let (position, options) = (self.position_of(real)?, &self.options);
        let changes = self.parsed.with_dependent_mut(|texts, library| {
            let Source { file, category, group, is_input } = &texts.loaded.definitions[position];
            let file = options.files.read(&file.path, &file.name).ok()?;
            self.edited_bytes += file.text.len();
            let (category, group, is_input) = (*category, group.clone(), *is_input);
            let source = texts.edited.alloc(Source { file, category, group, is_input });
            library.replace_file(position, DfnFile::new(source, &KINDS, options.strict), options)
        })?;
        self.results.note(changes);
        Some(())
    }

    pub(super) fn read(&mut self, options: &ReadOptions) -> Result<Reading, InputError> {
        options.files.copy_log_of(&self.options.files);
        let library = self.parsed.borrow_dependent();
        let (reading, faults) = self.results.update(library);
        complete(reading, faults, library, options)
    }

    pub(super) fn check_pack(&mut self, pack: &Pack, limits: &Limits) -> Vec<Diagnostic> {
        self.results.check_pack(self.parsed.borrow_dependent(), pack, limits)
    }

    pub(super) fn forget_pack_check(&mut self) {
        self.results.forget_pack_check();
    }
}

/// Whether a file is a pack's or a project's, and so none that a shard's reader opens.
fn is_of_a_pack(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "toml" || ending == "lua")
}
