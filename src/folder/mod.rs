//! Writing an output folder without ever losing a user's work.
//!
//! A manifest in the folder holds the kind of output and the hash of each file that Spellwright
//! wrote. New content is staged in full before anything is replaced.

mod lock;
mod refusals;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;
use spellwright_convert::Reading;
use spellwright_schema::OutputFile;
use spellwright_schema::internal::{OutputKind, OutputManifest};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::failure::Failure;
use crate::platform::{self, path_below};
use crate::staged::Staged;
use crate::terminal;
pub(crate) use lock::FolderLock;

/// Staging inside an existing folder. Whoever has the folder's lock may remove these.
const STAGE_PREFIX: &str = ".spellwright-stage-";
/// Staging beside a new folder, which no lock covers.
const NEW_PREFIX: &str = ".spellwright-new-";

/// What a command wants a folder to hold.
pub(crate) struct Output<'a> {
    folder: &'a Path,
    kind: OutputKind,
    files: &'a [OutputFile],
    force: bool,
    readings: Vec<&'a Reading>,
}

/// How a write that was not refused ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    /// The folder holds the files.
    Done,
    /// The content has errors, so the earlier output stays. The user has been told.
    KeptEarlier,
}

/// How a folder differs from what it should hold.
pub(crate) struct Change<'a> {
    pub(crate) path: String,
    /// What is there now.
    pub(crate) old: Option<Vec<u8>>,
    /// What should be; nothing for a file of ours that is no longer made.
    pub(crate) new: Option<&'a [u8]>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(folder: &'a Path, kind: OutputKind, files: &'a [OutputFile]) -> Self {
        Self { folder, kind, files, force: false, readings: Vec::new() }
    }

    /// Names what the files were made from, which protects those inputs and, if they have errors,
    /// an earlier output. It may be called for several inputs.
    pub(crate) fn made_from(mut self, reading: &'a Reading) -> Self {
        self.readings.push(reading);
        self
    }

    /// Whether files that were edited since Spellwright wrote them may be replaced.
    pub(crate) fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// What writing would change, in path order.
    pub(crate) fn changes(&self) -> Result<Vec<Change<'a>>, Failure> {
        self.compare(&self.old_manifest()?)
    }

    /// Makes the folder hold the files, and removes those that an earlier run wrote and this one
    /// does not.
    pub(crate) fn write(&self) -> Result<Written, Failure> {
        if let Some(file) =
            self.files.iter().find(|file| !OutputManifest::is_valid_path(&file.path))
        {
            let path = &file.path;
            return Err(Failure::new(format_args!(
                "`{path}` is not a path inside the output folder"
            )));
        }
        let written = terminal::with_progress("Writing", || {
            if self.folder.symlink_metadata().is_err() && self.create()? {
                return Ok(Written::Done);
            }
            self.update()
        })?;
        if written == Written::KeptEarlier {
            let folder = self.folder.display();
            terminal::error(format_args!("the input has errors, so {folder} was left as it was"));
        }
        Ok(written)
    }

    /// Refuses a folder that this output must never go to, and otherwise gives its manifest.
    pub(crate) fn check_folder(&self) -> Result<OutputManifest, Failure> {
        let old = self.old_manifest()?;
        self.refuse_own_input(&old)?;
        self.refuse_export_among_sources(&old)?;
        Ok(old)
    }

    /// Whether `test(source, folder)` holds for any source, given the real paths of both.
    fn any_source(&self, test: impl Fn(&Path, &Path) -> bool) -> bool {
        let Ok(folder) = self.folder.canonicalize() else { return false };
        let sources = self.readings.iter().flat_map(|reading| &reading.sources);
        sources.filter_map(|source| source.canonicalize().ok()).any(|source| test(&source, &folder))
    }

    fn manifest_of(&self, files: &[OutputFile]) -> OutputManifest {
        let is_here = |source: &Path, folder: &Path| {
            source == folder || (source.parent() == Some(folder) && source.is_file())
        };
        let hashed = |file: &OutputFile| (file.path.clone(), [hash(&file.bytes)].into());
        OutputManifest {
            kind: self.kind,
            is_among_sources: self.any_source(is_here),
            files: files.par_iter().map(hashed).collect(),
        }
    }

    /// The folder's manifest, which lists nothing if this is the first output there.
    fn old_manifest(&self) -> Result<OutputManifest, Failure> {
        if self.folder.exists() && !self.folder.is_dir() {
            let folder = self.folder.display();
            return Err(Failure::new(format_args!(
                "cannot write {folder}: it is a file, not a folder"
            )));
        }
        let old = OutputManifest::read(self.folder)?.map(|old| self.respelt(old));
        self.refuse_other_kind(old.as_ref())?;
        if old.is_none() {
            self.refuse_part_of_other_output()?;
        }
        Ok(old.unwrap_or_else(|| self.manifest_of(&[])))
    }

    /// Where letter case does not matter, gives an earlier file the spelling that it has now.
    /// Otherwise removing the old name would remove the new file.
    fn respelt(&self, mut old: OutputManifest) -> OutputManifest {
        if platform::IGNORES_CASE {
            let now: BTreeMap<_, _> =
                self.files.iter().map(|file| (file.path.to_lowercase(), &file.path)).collect();
            for (path, hashes) in std::mem::take(&mut old.files) {
                let path = now.get(&path.to_lowercase()).map_or(path, |&now| now.clone());
                old.files.entry(path).or_default().extend(hashes);
            }
        }
        old
    }

    fn compare(&self, old: &OutputManifest) -> Result<Vec<Change<'a>>, Failure> {
        let mut wanted: BTreeMap<&str, Option<&'a [u8]>> =
            old.files.keys().map(|path| (path.as_str(), None)).collect();
        wanted.extend(self.files.iter().map(|file| (file.path.as_str(), Some(&file.bytes[..]))));
        let change = |(path, new): (&str, Option<&'a [u8]>)| {
            let old = read_if_there(&path_below(self.folder, path))?;
            let differs = old.as_deref().map(hash) != new.map(hash);
            Ok(differs.then(|| Change { path: path.into(), old, new }))
        };
        let changes: Vec<_> = wanted.into_par_iter().map(change).collect();
        changes.into_iter().filter_map(Result::transpose).collect()
    }

    fn stage_in(&self, parent: &Path, prefix: &str) -> Result<TempDir, Failure> {
        // The library's own error names the temporary folder, which would only confuse.
        let staged = tempfile::Builder::new().prefix(prefix).tempdir_in(parent);
        staged.map_err(|error| Failure::cannot("write", self.folder)(error.kind().into()))
    }

    /// A new folder appears whole, by one rename. Returns false if the folder turns out to exist,
    /// as when another run made it first.
    fn create(&self) -> Result<bool, Failure> {
        let failed = Failure::cannot("write", self.folder);
        let parent = Path::new(".").join(self.folder.parent().unwrap_or(self.folder));
        fs::create_dir_all(&parent).map_err(&failed)?;
        let temporary = self.stage_in(&parent, NEW_PREFIX)?;
        let staged = temporary.path().join("new");
        let manifest = self.manifest_of(self.files).to_string();
        let manifest = OutputFile::new(OutputManifest::FILE_NAME, manifest);
        let files: Vec<_> = self.files.iter().chain([&manifest]).collect();
        let folders: BTreeSet<_> =
            files.iter().filter_map(|file| Path::new(&file.path).parent()).collect();
        folders
            .iter()
            .try_for_each(|folder| fs::create_dir_all(staged.join(folder)))
            .map_err(&failed)?;
        files.par_iter().try_for_each(|file| {
            fs::write(staged.join(&file.path), &file.bytes).map_err(|cause| {
                Failure::cannot("write", &path_below(self.folder, &file.path))(cause)
            })
        })?;
        match fs::rename(staged, self.folder) {
            Ok(()) => Ok(true),
            Err(_) if self.folder.is_dir() => Ok(false),
            Err(cause) => Err(failed(cause)),
        }
    }

    fn update(&self) -> Result<Written, Failure> {
        let _lock = self.folder.is_dir().then(|| FolderLock::acquire(self.folder)).transpose()?;
        let old = self.check_folder()?;
        if !old.files.is_empty() && self.readings.iter().any(|it| it.has_errors()) {
            return Ok(Written::KeptEarlier);
        }
        let changes = self.compare(&old)?;
        self.refuse_to_lose_work(&changes, &old)?;

        // A file that was there with the right content, but is not ours, stays not ours.
        let mut new = self.manifest_of(self.files);
        let is_changed =
            |path: &String| changes.binary_search_by(|change| change.path.cmp(path)).is_ok();
        new.files.retain(|path, _| old.files.contains_key(path) || is_changed(path));
        remove_abandoned_stages(self.folder);
        if !changes.is_empty() || new != old {
            self.commit(&changes, old, &new)?;
        }
        Ok(Written::Done)
    }

    /// While files are being swapped, the manifest accepts both the old and the new content of
    /// each, so that the run after a killed one takes neither for an edit.
    fn commit(
        &self,
        changes: &[Change<'_>],
        old: OutputManifest,
        new: &OutputManifest,
    ) -> Result<(), Failure> {
        let mut either = new.clone();
        for (path, hashes) in old.files {
            either.files.entry(path).or_default().extend(hashes);
        }
        let manifests = [either.to_string(), new.to_string()];
        let [first, last] =
            manifests.each_ref().map(|text| (OutputManifest::FILE_NAME, Some(text.as_bytes())));
        let files = changes.iter().map(|change| (change.path.as_str(), change.new));
        let steps: Vec<_> = [first].into_iter().chain(files).chain([last]).collect();

        let scratch = self.stage_in(self.folder, STAGE_PREFIX)?;
        let stage =
            |(path, bytes)| Staged::generated(scratch.path(), path_below(self.folder, path), bytes);
        Staged::commit_all(steps.into_par_iter().map(stage).collect::<Result<_, _>>()?)?;

        for removed in changes.iter().filter(|change| change.new.is_none()) {
            // Folders left empty go too; the first that holds anything ends this.
            let path = path_below(self.folder, &removed.path);
            let mut above = path.ancestors().skip(1).take_while(|&above| above != self.folder);
            let _ = above.try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

/// Git may turn line ends on checkout, which is no edit.
fn hash(bytes: &[u8]) -> u64 {
    if !bytes.contains(&b'\r') {
        return xxh3_64(bytes);
    }
    xxh3_64(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>())
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(Failure::cannot("write", path)),
    }
}

fn remove_abandoned_stages(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(STAGE_PREFIX.as_bytes()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
