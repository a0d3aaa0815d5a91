//! Giving a file new content by one rename, so that it is whole whenever the program stops.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::Failure;

/// A file's next content, written beside it. Dropping it leaves the file as it was.
pub(crate) struct Staged {
    content: TempPath,
    /// The file itself, and not a link to it.
    target: PathBuf,
}

impl Staged {
    /// Writes `bytes` with the permissions of the file at `path`, which need not exist.
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        Self::write(path, bytes).map_err(|cause| cannot_write(path, &cause))
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = if path.exists() { path.canonicalize() } else { std::path::absolute(path) }?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly() || !old.is_file()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let (mut file, content) = tempfile::Builder::new()
            .prefix(".spellwright-")
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
            .into_parts();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(Self { content, target })
    }

    pub(crate) fn commit(self) -> Result<(), Failure> {
        self.content
            .persist(&self.target)
            .map_err(|failed| cannot_write(&self.target, &failed.error))
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {cause}", path.display()))
}
