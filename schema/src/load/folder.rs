//! Finding and reading the files of a pack in a folder.

use std::path::Path;

use super::{Role, role};
use crate::parallel::*;
use crate::{Diagnostic, EntryKind, FileOptions, Files, InputError, Pack, SkipReason, WalkEntry};

/// What reading a folder found besides its records.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// Faults in the files' syntax, keys and values.
    pub diagnostics: Vec<Diagnostic>,
    /// How many files were read.
    pub files: usize,
    /// The paths, below the folder, of the files that were not read, each with the reason.
    pub not_read: Vec<(String, String)>,
}

impl Pack {
    /// Reads the pack in a folder, with every fault in its syntax, keys and values.
    /// [`Pack::check`] finds the faults between records.
    pub fn load(path: &Path, options: &FileOptions) -> Result<(Self, Vec<Diagnostic>), InputError> {
        let mut files = Files::from(*options);
        files.prefers_pack = true;
        let mut pack = Self::default();
        let mut diagnostics = pack.layer(path, &files)?.diagnostics;
        diagnostics.extend(files.encoding_findings());
        Ok((pack, diagnostics))
    }

    /// Reads a pack, a folder of TOML or one TOML file over this pack. A record whose id is here
    /// already is patched field by field; the others are added.
    pub fn layer(&mut self, path: &Path, files: &Files) -> Result<Loaded, InputError> {
        let (mut found, mut not_read) = (Vec::new(), Vec::new());
        for entry in files.walk(path) {
            match entry.kind {
                EntryKind::File => found.push(entry),
                EntryKind::Folder | EntryKind::Skipped(SkipReason::Hidden) => {}
                EntryKind::Skipped(SkipReason::Unreadable(cause)) => {
                    return Err(InputError::io(&entry.path, cause));
                }
                EntryKind::Skipped(reason) => not_read.push((entry.name, reason.to_string())),
            }
        }
        let is_pack = found.iter().any(|entry| role(&entry.name, true) == Role::Manifest);
        let root = files.canonicalize(path)?;
        let is_inside = |entry: &WalkEntry| {
            files.canonicalize(&entry.path).is_ok_and(|real| real.starts_with(&root))
        };
        let mut wanted = Vec::new();
        for entry in found {
            let is_lone_file = entry.depth == 0 && !is_pack;
            match if is_lone_file { Role::Records } else { role(&entry.name, is_pack) } {
                Role::Companion => {}
                Role::Stranger => not_read.push((entry.name, "it is no part of a pack".into())),
                // These are copied into the output as they are, so a link could publish any file.
                Role::Script | Role::Scenario if !is_inside(&entry) => {
                    not_read.push((entry.name, "it is a link that leads out of the pack".into()));
                }
                role => wanted.push((role, entry)),
            }
        }
        let read = |(role, entry): &(Role, WalkEntry)| {
            files.read(&entry.path, &entry.name).map(|file| (*role, file))
        };
        let texts: Vec<_> = wanted.par_iter().map(read).collect();
        let texts = texts.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(Loaded { files: texts.len(), not_read, diagnostics: self.layer_roles(&texts)? })
    }
}
