//! Replacing files by renames: each is whole whenever the program stops, and a set of them is
//! replaced all or none.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use spellwright_schema::internal::OutputManifest;
use tempfile::TempPath;

use crate::failure::Failure;

/// A change to one file that is ready to be made. Dropping it leaves the file as it was.
pub(crate) struct Staged {
    /// The next content; none when the file is to be removed.
    content: Option<TempPath>,
    target: PathBuf,
    /// The folder for temporary files, on the target's file system.
    scratch: PathBuf,
}

impl Staged {
    /// Stages new content beside a user's own file, which need not exist. A link is followed, a
    /// read-only file is refused, and the content is on the disk before it replaces anything.
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let stage = || {
            let target =
                if path.exists() { path.canonicalize() } else { std::path::absolute(path) }?;
            if target.metadata().is_ok_and(|old| old.permissions().readonly() || !old.is_file()) {
                return Err(ErrorKind::PermissionDenied.into());
            }
            let existing = target.ancestors().skip(1).find(|above| above.exists());
            let scratch = existing.unwrap_or(&target).to_owned();
            let (file, content) = write_temporary(&scratch, &target, bytes)?;
            file.sync_all()?;
            Ok(Self { content: Some(content), target, scratch })
        };
        stage().map_err(Failure::cannot("write", path))
    }

    /// Stages a generated file in `scratch`, or with no `bytes` its removal. It does not wait for
    /// the disk, since such a file can be made again.
    pub(crate) fn generated(
        scratch: &Path,
        target: PathBuf,
        bytes: Option<&[u8]>,
    ) -> Result<Self, Failure> {
        let written = bytes.map(|bytes| write_temporary(scratch, &target, bytes)).transpose();
        let content = written.map_err(Failure::cannot("write", &target))?.map(|(_, path)| path);
        Ok(Self { content, target, scratch: scratch.to_owned() })
    }

    pub(crate) fn commit(self) -> Result<(), Failure> {
        let target = self.target.clone();
        self.apply().map_err(Failure::cannot("write", &target))
    }

    /// Makes the changes in order, creating the folders that they need. If one fails, as it does
    /// on Windows for a file that another program has open, those before it are undone.
    pub(crate) fn commit_all(changes: Vec<Self>) -> Result<(), Failure> {
        let mut undo = Vec::new();
        for change in changes {
            let target = change.target.clone();
            if let Err(cause) = change.apply_undoably(&mut undo) {
                let failure = Failure::cannot("write", &target)(cause);
                let stuck: Vec<_> =
                    undo.into_iter().rev().filter_map(|step| step.run().err()).collect();
                return Err(match stuck.first() {
                    Some(also) => Failure::new(format_args!("{failure}; and {also}")),
                    None => failure,
                });
            }
        }
        Ok(())
    }

    fn apply(self) -> io::Result<()> {
        match self.content {
            Some(content) => content.persist(&self.target).map_err(|failed| failed.error),
            None => fs::remove_file(&self.target),
        }
    }

    fn apply_undoably(self, undo: &mut Vec<Undo>) -> io::Result<()> {
        let missing = self.target.ancestors().skip(1);
        let missing: Vec<_> =
            missing.take_while(|above| !above.as_os_str().is_empty() && !above.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            undo.push(Undo::RemoveFolder(folder.to_owned()));
        }
        let content = self.target.exists().then(|| self.back_up()).transpose()?;
        let inverse = Self { content, target: self.target.clone(), scratch: self.scratch.clone() };
        self.apply()?;
        undo.push(Undo::Restore(inverse));
        Ok(())
    }

    /// A second name for the file as it is now, or a copy where the file system has no hard links.
    /// Windows gets a copy too, since it would not remove a second name of a file that is open.
    fn back_up(&self) -> io::Result<TempPath> {
        let link =
            || temporary_name().make_in(&self.scratch, |path| fs::hard_link(&self.target, path));
        match cfg!(unix).then(link) {
            Some(Ok(link)) => Ok(link.into_temp_path()),
            _ => Ok(write_temporary(&self.scratch, &self.target, &fs::read(&self.target)?)?.1),
        }
    }
}

/// How to take back one step of [`Staged::commit_all`].
enum Undo {
    Restore(Staged),
    RemoveFolder(PathBuf),
}

impl Undo {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::RemoveFolder(path) => {
                fs::remove_dir(&path).map_err(Failure::cannot("remove", &path))
            }
            Self::Restore(change) => {
                let target = change.target.clone();
                change.apply().map_err(Failure::cannot("restore", &target))
            }
        }
    }
}

fn temporary_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(OutputManifest::RESERVED_PREFIX);
    builder
}

/// Writes `bytes` to a new file in `scratch` that has the mode and owner of `target`, if that exists.
fn write_temporary(scratch: &Path, target: &Path, bytes: &[u8]) -> io::Result<(File, TempPath)> {
    let (mut file, path) =
        temporary_name().make_in(scratch, |path| File::create_new(path))?.into_parts();
    if let Ok(old) = target.metadata() {
        // The owner goes first, because changing it clears the set-id bits of the mode.
        keep_owner(&file, &old);
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    Ok((file, path))
}

/// Only root may give a file away, but its owner may still set the group; neither is required.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_fails_undoes_those_before_it() {
        let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let path = |name| folder.path().join(name);
        for name in ["replaced", "removed", "file"] {
            fs::write(path(name), name).unwrap();
        }
        let new = Some(&b"new"[..]);
        let changes =
            [("replaced", new), ("removed", None), ("sub/added", new), ("file/below", new)];
        let stage = |(name, bytes)| Staged::generated(scratch.path(), path(name), bytes).unwrap();
        assert!(Staged::commit_all(changes.map(stage).into()).is_err());
        for name in ["replaced", "removed", "file"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), name);
        }
        assert!(!path("sub").exists());
    }
}
