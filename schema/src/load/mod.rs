//! Reading a pack's TOML, whole or as a layer over earlier records.

mod comments;
mod deserializer;
mod document;
mod fields;
#[cfg(feature = "disk")]
mod folder;
mod patch;
mod pieces;
mod totals;
mod typed;
mod unset;

pub(crate) use fields::{Parsed, RecordFields};
#[cfg(feature = "disk")]
pub use folder::Loaded;
pub use typed::from_toml;

use std::sync::Arc;

use crate::parallel::*;
use crate::write::MANIFEST;
use crate::{Attachment, Diagnostic, FORMAT, Index, InputError, Manifest, Pack, SourceFile};
use document::Document;

/// How much text is read before its records join the others. Until they do, they take room twice.
const BATCH_BYTES: usize = 256 * 1024;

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

/// Other tools' settings, which often lie beside a project's own TOML.
const OTHER_TOOLS: [&str; 6] =
    ["pyproject.toml", "cargo.toml", "book.toml", "netlify.toml", "tombi.toml", "taplo.toml"];

/// In a pack, records live under `data/` and `templates/`; in a bare layer, anywhere.
fn role(name: &str, is_pack: bool) -> Role {
    let name = name.to_lowercase();
    let file_name = name.rsplit('/').next().unwrap_or_default();
    let top = name.split_once('/').map_or("", |(top, _)| top);
    match (top, name.rsplit_once('.').map_or("", |(_, extension)| extension)) {
        _ if name == MANIFEST => Role::Manifest,
        _ if matches!(name.as_str(), "report.md" | "spellwright.toml") => Role::Companion,
        ("schemas", _) => Role::Companion,
        ("scripts", "lua") => Role::Script,
        ("tests", "toml") => Role::Scenario,
        ("data" | "templates", "toml") => Role::Records,
        (_, "toml") if !is_pack && !OTHER_TOOLS.contains(&file_name) => Role::Records,
        _ => Role::Stranger,
    }
}

impl Pack {
    /// Lays files in memory over this pack. Each is named by its path in a pack. A record whose
    /// id is here already is patched field by field; the others are added.
    #[doc(hidden)]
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
        let records = files.iter().filter(|(role, _)| *role == Role::Records);
        let records: Vec<_> = records.map(|(_, file)| file).collect();
        let (added, documents) = read_documents(&records, &Index::new(self));
        let mut absent = Vec::new();
        for document in documents {
            diagnostics.extend(document.diagnostics);
            for patch in document.patches {
                patch.apply(self, &mut diagnostics, &mut absent);
            }
        }
        self.append(added);
        unset::refuse_inherited(self, absent, &mut diagnostics);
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

/// The records that files add, and each file's document without them.
fn read_documents<'a>(
    mut files: &[&'a Arc<SourceFile>],
    earlier: &Index<'_>,
) -> (Pack, Vec<Document<'a>>) {
    let headers = files.iter().flat_map(|file| pieces::headers(&file.text));
    let mut added = Pack::with_room_for(headers.map(|(_, kind)| kind));
    let mut documents = Vec::new();
    while !files.is_empty() {
        let mut bytes = 0;
        let fills_batch = |file: &&Arc<SourceFile>| {
            bytes += file.text.len();
            bytes >= BATCH_BYTES
        };
        let length = files.iter().position(fills_batch).map_or(files.len(), |last| last + 1);
        let (batch, rest) = files.split_at(length);
        let batch: Vec<_> = batch.par_iter().map(|file| document::read(file, earlier)).collect();
        for mut document in batch {
            std::mem::take(&mut document.added).into_iter().for_each(|part| added.append(part));
            documents.push(document);
        }
        files = rest;
    }
    (added, documents)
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
