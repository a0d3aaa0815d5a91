//! Reading a pack's TOML, whole or as a layer over earlier records.

mod document;
mod fields;
mod patch;
mod typed;

pub(crate) use fields::RecordFields;
pub use typed::from_toml;

use std::io;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use crate::write::MANIFEST;
use crate::{
    Attachment, Diagnostic, FORMAT, FileOptions, Index, InputError, Manifest, Pack, SourceFile,
    name_below,
};

/// What reading a folder found besides its records.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// Faults in the files' syntax, keys and values.
    pub diagnostics: Vec<Diagnostic>,
    /// How many files were read.
    pub files: usize,
    /// The paths, below the folder, of files that are no part of a pack.
    pub not_read: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Manifest,
    Records,
    Script,
    Scenario,
    /// Written beside a pack by Spellwright itself.
    Companion,
    Stranger,
}

/// In a pack, records live under `data/` and `templates/`; in a bare layer, anywhere.
fn role(name: &str, is_pack: bool) -> Role {
    let name = name.to_lowercase();
    let top = name.split_once('/').map_or("", |(top, _)| top);
    match (top, name.rsplit_once('.').map_or("", |(_, extension)| extension)) {
        _ if name == MANIFEST => Role::Manifest,
        _ if matches!(name.as_str(), "report.md" | "spellwright.toml") => Role::Companion,
        ("schemas", _) => Role::Companion,
        ("scripts", "lua") => Role::Script,
        ("tests", "toml") => Role::Scenario,
        ("data" | "templates", "toml") => Role::Records,
        (_, "toml") if !is_pack => Role::Records,
        _ => Role::Stranger,
    }
}

impl Pack {
    /// Reads the pack in a folder, with every fault in its syntax, keys and values.
    /// [`Pack::check`] finds the faults between records.
    pub fn load(path: &Path, options: &FileOptions) -> Result<(Self, Vec<Diagnostic>), InputError> {
        let mut pack = Self::default();
        let loaded = pack.layer(path, options)?;
        Ok((pack, loaded.diagnostics))
    }

    /// Reads a pack, a folder of TOML or one TOML file over this pack. A record whose id is here
    /// already is patched field by field; the others are added.
    pub fn layer(&mut self, path: &Path, options: &FileOptions) -> Result<Loaded, InputError> {
        let visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut found = Vec::new();
        let mut not_read = Vec::new();
        for entry in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(visible)
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    found.push((name_below(path, entry.path()), entry.into_path()))
                }
                Ok(_) => {}
                Err(error) => {
                    let at = error.path().unwrap_or(path).to_owned();
                    let broken_link =
                        error.depth() > 0 && (error.loop_ancestor().is_some() || !at.exists());
                    if !broken_link {
                        return Err(InputError::io(
                            &at,
                            error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
                        ));
                    }
                    not_read.push(name_below(path, &at));
                }
            }
        }
        let is_pack = found.iter().any(|(name, _)| role(name, true) == Role::Manifest);
        let lone_file = path.is_file();
        let role_of =
            |name: &str| if lone_file && !is_pack { Role::Records } else { role(name, is_pack) };
        not_read.extend(
            found
                .iter()
                .map(|(name, _)| name.clone())
                .filter(|name| role_of(name) == Role::Stranger),
        );
        found.retain(|(name, _)| !matches!(role_of(name), Role::Stranger | Role::Companion));
        let files =
            found.par_iter().map(|(name, path)| Ok((role_of(name), options.read(path, name)?)));
        let files: Vec<Result<_, InputError>> = files.collect();
        let files = files.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(Loaded { files: files.len(), not_read, diagnostics: self.layer_roles(&files)? })
    }

    /// As [`Pack::layer`], for files in memory that are named by their paths in a pack.
    pub fn layer_files(
        &mut self,
        files: &[Arc<SourceFile>],
    ) -> Result<Vec<Diagnostic>, InputError> {
        self.layer_roles(
            &files.iter().map(|file| (role(&file.name, false), file.clone())).collect::<Vec<_>>(),
        )
    }

    fn layer_roles(
        &mut self,
        files: &[(Role, Arc<SourceFile>)],
    ) -> Result<Vec<Diagnostic>, InputError> {
        let mut diagnostics = Vec::new();
        for (role, file) in files {
            match role {
                Role::Manifest => self.read_manifest(file, &mut diagnostics)?,
                Role::Script => attach(&mut self.scripts, file),
                Role::Scenario => attach(&mut self.scenarios, file),
                _ => {}
            }
        }
        let earlier = Index::new(self);
        let documents = files.par_iter().filter(|(role, _)| *role == Role::Records);
        let documents: Vec<_> = documents.map(|(_, file)| document::read(file, &earlier)).collect();
        self.reserve_for(documents.iter().map(|document| &document.added));
        for document in documents {
            diagnostics.extend(document.diagnostics);
            for patch in document.patches {
                patch.apply(self, &mut diagnostics);
            }
            self.append(document.added);
        }
        Ok(diagnostics)
    }

    fn read_manifest(
        &mut self,
        file: &Arc<SourceFile>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), InputError> {
        refuse_newer_format(file, "pack", FORMAT.into())?;
        let manifest = from_toml::<Manifest>(file, diagnostics).map(|(manifest, _)| manifest);
        if let Some(manifest) = manifest.filter(|_| self.manifest.name.is_empty()) {
            self.manifest.name = manifest.name;
        }
        Ok(())
    }
}

/// Adds a script or scenario, in place of an earlier one at the same path.
fn attach(attached: &mut Vec<Attachment>, file: &Arc<SourceFile>) {
    let (folder, rest) = file.name.split_once('/').unwrap_or_default();
    let new = Attachment::new(format!("{}/{rest}", folder.to_lowercase()), file.clone());
    match attached.binary_search_by(|old| old.path.cmp(&new.path)) {
        Ok(position) => attached[position] = new,
        Err(position) => attached.insert(position, new),
    }
}

/// Refuses a TOML file whose `format` is past `newest`. A newer format may have keys that are
/// unknown here, so this comes before reading them. `what` names the sort of file.
pub fn refuse_newer_format(file: &SourceFile, what: &str, newest: i64) -> Result<(), InputError> {
    let (root, _) = toml::de::DeTable::parse_recoverable(&file.text);
    let format = root.get_ref().get("format").and_then(|value| value.get_ref().as_integer());
    match format.and_then(|format| i64::from_str_radix(format.as_str(), format.radix()).ok()) {
        Some(format) if format > newest => Err(InputError::Unusable(format!(
            "{} is in {what} format {format}, and this Spellwright reads up to format {newest}; upgrade Spellwright",
            file.path.display()
        ))),
        _ => Ok(()),
    }
}
