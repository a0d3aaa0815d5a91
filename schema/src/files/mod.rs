//! The one interface through which readers get files: the disk, with unsaved text laid over it.

mod decode;
mod manifest;
mod walk;

pub use decode::TextConventions;
pub use manifest::{OutputKind, OutputManifest};
pub use walk::{EntryKind, SkipReason, Walk, WalkEntry};

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashSet;

use crate::{Diagnostic, InputError, Limits, SourceFile};

/// How [`Pack::load`](crate::Pack::load) opens files.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FileOptions {
    /// The text encoding, when the user named one.
    pub encoding: Option<&'static Encoding>,
    /// The limits in force.
    pub limits: Limits,
}

/// The files that a run can read, and a log of those that it has read. Clones share the log.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The text encoding, when the user named one.
    pub encoding: Option<&'static Encoding>,
    /// The limits in force.
    pub limits: Limits,
    /// What is known about text in the format being read.
    pub conventions: TextConventions,
    /// Whether a pack that was written among its own sources is wanted instead of those sources.
    pub prefers_pack: bool,
    /// Editor buffers, by their resolved paths.
    unsaved: Arc<BTreeMap<PathBuf, Arc<str>>>,
    log: Arc<Mutex<ReadLog>>,
}

#[derive(Clone, Debug, Default)]
struct ReadLog {
    opened: HashSet<FileId>,
    texts: BTreeMap<PathBuf, decode::Decoded>,
}

/// Identifies a file on disk, whichever link or spelling of its path leads to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl FileId {
    #[cfg(unix)]
    fn new(_: &Path, metadata: &fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }

    #[cfg(not(unix))]
    fn new(path: &Path, _: &fs::Metadata) -> Self {
        Self(resolve(path))
    }
}

/// The absolute path with links resolved, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let existing = |above: &Path| {
        let (real, rest) = (above.canonicalize().ok()?, path.strip_prefix(above).ok()?);
        Some(real.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(existing).unwrap_or_else(|| path.clone())
}

impl From<FileOptions> for Files {
    fn from(FileOptions { encoding, limits }: FileOptions) -> Self {
        Self { encoding, limits, ..Self::default() }
    }
}

impl Files {
    /// The encoding that a label such as `windows-1252` or `latin1` names.
    pub fn encoding_named(label: &str) -> Result<&'static Encoding, InputError> {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            InputError::Unusable(format!(
                "`{label}` is not an encoding; try utf-8, windows-1252 or utf-16le"
            ))
        })
    }

    /// Makes `text` the content of the file at `path`, which need not exist on disk.
    pub fn set_unsaved(&mut self, path: &Path, text: impl Into<Arc<str>>) {
        Arc::make_mut(&mut self.unsaved).insert(resolve(path), text.into());
    }

    /// Takes the unsaved text of `other` in place of its own. Returns the resolved paths of the
    /// files whose content this changes.
    #[doc(hidden)]
    pub fn follow_unsaved(&mut self, other: &Self) -> Vec<PathBuf> {
        let (old, new) =
            (std::mem::replace(&mut self.unsaved, other.unsaved.clone()), &self.unsaved);
        let edited = new.iter().filter(|&(path, text)| old.get(path) != Some(text));
        let dropped = old.iter().filter(|(path, _)| !new.contains_key(*path));
        edited.chain(dropped).map(|(path, _)| path.clone()).collect()
    }

    /// Logs all that `other` has read as read by this run too.
    #[doc(hidden)]
    pub fn copy_log_of(&self, other: &Self) {
        let ReadLog { opened, mut texts } = other.log().clone();
        let mut own = self.log();
        own.opened.extend(opened);
        own.texts.append(&mut texts);
    }

    /// The same files and settings, with an empty log of their own.
    #[doc(hidden)]
    pub fn with_new_log(&self) -> Self {
        Self { log: Arc::default(), ..self.clone() }
    }

    /// The same files for reading settings and templates, to which `--encoding` does not apply.
    #[doc(hidden)]
    pub fn for_settings(&self) -> Self {
        Self { encoding: None, conventions: TextConventions::default(), ..self.clone() }
    }

    /// Whether `path` leads to a regular file, or to unsaved text.
    #[doc(hidden)]
    pub fn is_file(&self, path: &Path) -> bool {
        path.is_file() || self.unsaved_text(path).is_some()
    }

    /// Whether `path` leads to a folder, on disk or above unsaved text.
    #[doc(hidden)]
    pub fn is_dir(&self, path: &Path) -> bool {
        path.is_dir() || !self.unsaved_below(path).is_empty()
    }

    /// The absolute path with links resolved. It fails if nothing is there.
    #[doc(hidden)]
    pub fn canonicalize(&self, path: &Path) -> Result<PathBuf, InputError> {
        match path.canonicalize() {
            Ok(real) => Ok(real),
            // A pipe exists, and has no path of its own.
            Err(_) if path.exists() || self.is_file(path) || self.is_dir(path) => Ok(resolve(path)),
            Err(cause) => Err(InputError::io(path, cause)),
        }
    }

    /// Reads a text file. `name` is its path below the input.
    pub fn read(
        &self,
        path: &Path,
        name: impl Into<String>,
    ) -> Result<Arc<SourceFile>, InputError> {
        Ok(self.decode(path, name, &self.read_bytes(path)?))
    }

    /// Reads a file's bytes, refusing one past the size limit before reading it.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, InputError> {
        self.read_at_most(path, self.limits.max_file_bytes)
    }

    /// As [`Files::read_bytes`], for a kind of file that has a lower limit of its own.
    #[doc(hidden)]
    pub fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
        let limit = limit.min(self.limits.max_file_bytes);
        let bytes = match self.unsaved_text(path) {
            Some(text) => Ok(Some(text.as_bytes().to_vec())),
            None => self.read_disk(path, limit),
        };
        bytes
            .map_err(|cause| InputError::io(path, cause))?
            .filter(|bytes| bytes.len() as u64 <= limit)
            .ok_or_else(|| InputError::TooLarge { path: path.to_owned(), limit })
    }

    /// `None` for a file whose size is past the limit.
    fn read_disk(&self, path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let file = fs::File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.len() > limit {
            return Ok(None);
        }
        let id = FileId::new(path, &metadata);
        self.log().opened.insert(id);
        // A pipe or a device has no size to ask for, so the read is bounded as well.
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Turns the bytes of the file at `path` into text, and logs it.
    #[doc(hidden)]
    pub fn decode(&self, path: &Path, name: impl Into<String>, bytes: &[u8]) -> Arc<SourceFile> {
        let named = self.unsaved_text(path).map(|_| UTF_8).or(self.encoding);
        let decoded = decode::decode(path, name.into(), bytes, named, self.conventions);
        let file = decoded.file.clone();
        self.log().texts.insert(path.to_owned(), decoded);
        file
    }

    /// Takes a file out of [`Files::texts`], when it was decoded and proved to be no source.
    #[doc(hidden)]
    pub fn discard(&self, path: &Path) {
        self.log().texts.remove(path);
    }

    /// Every file that has been read as text, in path order.
    #[doc(hidden)]
    pub fn texts(&self) -> Vec<Arc<SourceFile>> {
        self.log().texts.values().map(|decoded| decoded.file.clone()).collect()
    }

    /// At most one finding for each of those: a guess that decided a value, or invalid bytes.
    #[doc(hidden)]
    pub fn encoding_findings(&self) -> Vec<Diagnostic> {
        self.log().texts.values().filter_map(|decoded| decoded.finding.clone()).collect()
    }

    /// Whether the file at `path` has been read from disk, by this path or any other.
    #[doc(hidden)]
    pub fn has_read(&self, path: &Path) -> bool {
        let id = path.metadata().map(|metadata| FileId::new(path, &metadata));
        id.is_ok_and(|id| self.log().opened.contains(&id))
    }

    fn log(&self) -> MutexGuard<'_, ReadLog> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unsaved_text(&self, path: &Path) -> Option<&str> {
        if self.unsaved.is_empty() {
            return None;
        }
        self.unsaved.get(&resolve(path)).map(AsRef::as_ref)
    }

    /// The paths of the unsaved files in a folder, relative to it.
    fn unsaved_below(&self, folder: &Path) -> Vec<&Path> {
        if self.unsaved.is_empty() {
            return Vec::new();
        }
        let folder = resolve(folder);
        let below = self.unsaved.keys().filter_map(|path| path.strip_prefix(&folder).ok());
        below.filter(|rest| !rest.as_os_str().is_empty()).collect()
    }
}
