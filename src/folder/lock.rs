//! Keeping two runs from writing one folder at once.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use crate::failure::Failure;
use crate::terminal;

/// An exclusive lock on a folder. The system releases it when this is dropped or the run dies.
pub(crate) struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// Locks a folder that exists, waiting for any other run that has it.
    pub(crate) fn acquire(folder: &Path) -> Result<Self, Failure> {
        let file = open(folder).map_err(Failure::cannot("write", folder))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                terminal::say(format_args!(
                    "Waiting for another run to finish with {}.",
                    folder.display()
                ));
                file.lock().map_err(Failure::cannot("lock", folder))?;
            }
            // Some network file systems have no locks, and must still be writable.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        Ok(Self { _file: file })
    }
}

#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder itself, so a file stands for it. That file is among the user's
/// temporary ones, because it must stay: removing it would race with a waiter.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    let hash = xxhash_rust::xxh3::xxh3_64(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("spellwright-{hash:016x}.lock"));
    File::options().write(true).create(true).truncate(false).open(path)
}
