//! The reasons for which an output folder is not written.

use std::path::Path;

use rayon::prelude::*;
use spellwright_schema::internal::{OutputKind, OutputManifest};

use super::{Change, Output, hash};
use crate::failure::Failure;
use crate::platform::path_below;
use crate::terminal::counted;

impl Output<'_> {
    /// A folder belongs to the kind of output first written there, and a hand-written pack's to it.
    pub(super) fn refuse_other_kind(&self, old: Option<&OutputManifest>) -> Result<(), Failure> {
        let is_pack = self.folder.join("pack.toml").is_file();
        match old.map(|old| old.kind).or(is_pack.then_some(OutputKind::Pack)) {
            Some(held) if held != self.kind => Err(Failure::new(format_args!(
                "{} holds {held}, so it cannot take {}; choose another folder",
                self.folder.display(),
                self.kind
            ))),
            _ => Ok(()),
        }
    }

    /// A folder that holds part of an enclosing output, such as a pack's `schemas`, is that output's.
    /// Sharing it would let either command remove the other's files.
    pub(super) fn refuse_part_of_other_output(&self) -> Result<(), Failure> {
        let Ok(folder) = self.folder.canonicalize() else { return Ok(()) };
        let owner = folder.ancestors().skip(1).find_map(|above| {
            let manifest = OutputManifest::read(above).ok()??;
            let is_inside = |name: &String| above.join(name).starts_with(&folder);
            manifest.files.keys().any(is_inside).then_some(manifest.kind)
        });
        owner.map_or(Ok(()), |held| {
            Err(Failure::new(format_args!(
                "{} holds part of {held}, so it cannot take {}; choose another folder",
                self.folder.display(),
                self.kind
            )))
        })
    }

    /// No run replaces or removes a file that it read.
    pub(super) fn refuse_own_input(&self, old: &OutputManifest) -> Result<(), Failure> {
        let new = self.files.iter().map(|file| &file.path);
        let names: Vec<_> = new.chain(old.files.keys()).collect();
        let paths = names.par_iter().map(|name| path_below(self.folder, name));
        match paths.find_first(|path| self.readings.iter().any(|it| it.files.has_read(path))) {
            Some(path) => Err(Failure::new(format_args!(
                "{} is an input of this run and is never replaced or removed; choose another folder",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// An export among other files of its own input would be taken for a source by the next run.
    pub(super) fn refuse_export_among_sources(&self, old: &OutputManifest) -> Result<(), Failure> {
        let Some(reading) = self.readings.first().filter(|_| self.kind.is_export()) else {
            return Ok(());
        };
        let is_in_source = self.any_source(|source, folder| folder.starts_with(source));
        let mut files = reading.files.walk(self.folder).files();
        if is_in_source && files.any(|file| !old.files.contains_key(&file.name)) {
            return Err(Failure::new(format_args!(
                "{} holds part of the input, so the export would be read back as a source; give it a folder of its own",
                self.folder.display()
            )));
        }
        Ok(())
    }

    /// Others' files are never replaced, and our own edited ones only with `force`.
    pub(super) fn refuse_to_lose_work(
        &self,
        changes: &[Change<'_>],
        old: &OutputManifest,
    ) -> Result<(), Failure> {
        let mut edited = Vec::new();
        for change in changes {
            let path = path_below(self.folder, &change.path);
            refuse_link(&path, self.folder)?;
            match (&change.old, old.files.get(&change.path)) {
                (Some(_), None) => {
                    return Err(Failure::new(format_args!(
                        "{} was not written by Spellwright and is never replaced; move it, or choose another folder",
                        path.display()
                    )));
                }
                (Some(bytes), Some(hashes)) if !self.force && !hashes.contains(&hash(bytes)) => {
                    edited.push(path);
                }
                _ => {}
            }
        }
        let Some((first, rest)) = edited.split_first() else { return Ok(()) };
        let others = match rest.len() {
            0 => String::new(),
            count => format!(" (and {})", counted(count, "other file")),
        };
        Err(Failure::new(format_args!(
            "{}{others} was edited since Spellwright wrote it, so nothing was written; move the edits into a source, or pass --force to replace them",
            first.display()
        )))
    }
}

fn refuse_link(path: &Path, folder: &Path) -> Result<(), Failure> {
    match path.ancestors().take_while(|&above| above != folder).find(|above| above.is_symlink()) {
        Some(link) => Err(Failure::new(format_args!(
            "{} is a symbolic link, and output is never written through one",
            link.display()
        ))),
        None => Ok(()),
    }
}
