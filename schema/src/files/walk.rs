//! The one directory walk.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fmt, io};

use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::{Files, OutputKind, OutputManifest};
use crate::name_below;

/// A file or folder that a walk found.
#[derive(Debug)]
#[non_exhaustive]
pub struct WalkEntry {
    /// Where it is, as the user would open it.
    pub path: PathBuf,
    /// Its path below the walk's root with forward slashes, or its file name if it is the root.
    pub name: String,
    /// How many levels it is below the root.
    pub depth: usize,
    /// What it is.
    pub kind: EntryKind,
}

/// What a [`WalkEntry`] is. A link counts as what it leads to.
#[derive(Debug)]
pub enum EntryKind {
    /// A file that can be read.
    File,
    /// A folder. Its entries come next.
    Folder,
    /// Something that no reader should open. It is for the report's list of what was not read.
    Skipped(SkipReason),
}

/// Why a walk passed something over. It displays as a clause for the report.
#[derive(Debug, thiserror::Error)]
pub enum SkipReason {
    /// Its name starts with a dot.
    #[error("it is hidden")]
    Hidden,
    /// A link whose target is missing, or is a folder above the link.
    #[error("it is a link that leads nowhere, or in a circle")]
    BrokenLink,
    /// A link to a folder, in a walk that follows none.
    #[error("it is a link to a folder, and those are not followed")]
    FolderLink,
    /// A pipe, socket or device.
    #[error("it is not a regular file")]
    Special,
    /// The operating system refused.
    #[error("it cannot be opened: {0}")]
    Unreadable(io::Error),
}

impl WalkEntry {
    /// Whether it is a file that can be read.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, EntryKind::File)
    }

    /// Whether it is a folder that the walk enters.
    pub fn is_dir(&self) -> bool {
        matches!(self.kind, EntryKind::Folder)
    }

    /// Whether it was passed over because its name starts with a dot.
    pub fn is_hidden(&self) -> bool {
        matches!(self.kind, EntryKind::Skipped(SkipReason::Hidden))
    }
}

type Filter<'a> = Box<dyn Fn(&WalkEntry) -> bool + 'a>;

/// The entries below a folder, depth first and in name order; for a file, that file alone.
///
/// Spellwright's own output is left out without a trace, so that writing into an input does not
/// change what the next run reads or reports. An output folder is read when it is the root.
pub struct Walk<'a> {
    files: &'a Files,
    root: PathBuf,
    max_depth: usize,
    follows_folder_links: bool,
    filter: Option<Filter<'a>>,
    /// Opened by the first call of `next`, once the settings above are final.
    disk: Option<walkdir::IntoIter>,
    next_on_disk: Option<WalkEntry>,
    /// The unsaved files that are not on disk, and their folders.
    unsaved: BTreeMap<PathBuf, WalkEntry>,
    own_output: HashSet<PathBuf>,
}

impl Files {
    /// Walks the folder or file at `root`.
    #[doc(hidden)]
    pub fn walk(&self, root: &Path) -> Walk<'_> {
        Walk {
            files: self,
            // Without a trailing `/.` or `//`, which the paths of its entries would not keep.
            root: root.components().collect(),
            max_depth: usize::MAX,
            follows_folder_links: true,
            filter: None,
            disk: None,
            next_on_disk: None,
            unsaved: BTreeMap::new(),
            own_output: HashSet::default(),
        }
    }
}

impl<'a> Walk<'a> {
    /// Goes no deeper than `depth`; 1 lists the folder's own entries.
    pub fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth, ..self }
    }

    /// Enters no link to a folder, other than the root.
    pub fn without_folder_links(self) -> Self {
        Self { follows_folder_links: false, ..self }
    }

    /// Leaves out the entries below the root that `is_wanted` refuses, and all that they hold.
    pub fn filter_entry(self, is_wanted: impl Fn(&WalkEntry) -> bool + 'a) -> Self {
        Self { filter: Some(Box::new(is_wanted)), ..self }
    }

    /// Only the files that can be read.
    pub fn files(self) -> impl Iterator<Item = WalkEntry> + 'a {
        self.filter(WalkEntry::is_file)
    }

    fn start(&mut self) {
        // Entries of one folder differ only in their last part, and whole paths compare faster.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(&self.root).max_depth(self.max_depth).sort_by(by_name);
        let mut disk = walk.follow_links(self.follows_folder_links).into_iter();
        let is_folder = self.files.is_dir(&self.root);
        if !self.root.exists() && (is_folder || self.files.is_file(&self.root)) {
            // Only unsaved text is here, so the disk's "not found" is no fault.
            disk.next();
            if !is_folder {
                self.add_unsaved(self.root.clone(), 0, EntryKind::File);
            }
        }
        self.disk = Some(disk);
        for file in self.files.unsaved_below(&self.root) {
            let mut path = self.root.clone();
            for (part, depth) in file.iter().zip(1..=self.max_depth) {
                path.push(part);
                let kind =
                    if self.files.is_dir(&path) { EntryKind::Folder } else { EntryKind::File };
                if !self.add_unsaved(path.clone(), depth, kind) {
                    break;
                }
            }
        }
    }

    /// Queues an entry unless the disk has it. Returns whether the walk would enter it.
    fn add_unsaved(&mut self, path: PathBuf, depth: usize, kind: EntryKind) -> bool {
        let entry = self.entry(path, depth, kind);
        let is_shown = self.is_wanted(&entry) && !entry.is_hidden();
        if is_shown && !entry.path.exists() {
            self.unsaved.insert(entry.path.clone(), entry);
        }
        is_shown
    }

    fn entry(&self, path: PathBuf, depth: usize, kind: EntryKind) -> WalkEntry {
        let name = if depth == 0 {
            name_below(&path, &path)
        } else {
            // Every path starts with the root, so no parsing is needed.
            let below = path.as_os_str().as_encoded_bytes().get(self.root.as_os_str().len()..);
            let below = String::from_utf8_lossy(below.unwrap_or_default());
            below.trim_start_matches(MAIN_SEPARATOR).replace(MAIN_SEPARATOR, "/")
        };
        let is_hidden = depth > 0 && last_part(&name).starts_with('.');
        let kind = if is_hidden { EntryKind::Skipped(SkipReason::Hidden) } else { kind };
        WalkEntry { path, name, depth, kind }
    }

    fn is_wanted(&self, entry: &WalkEntry) -> bool {
        entry.depth == 0 || self.filter.as_ref().is_none_or(|is_wanted| is_wanted(entry))
    }

    fn advance_disk(&mut self) -> Option<WalkEntry> {
        loop {
            let (entry, is_open_folder) = match self.disk.as_mut()?.next()? {
                Ok(found) => {
                    let (depth, kind) = (found.depth(), kind_of(&found));
                    let is_open_folder = found.file_type().is_dir();
                    (self.entry(found.into_path(), depth, kind), is_open_folder)
                }
                Err(error) => (self.failed_entry(error), false),
            };
            let is_shown = self.is_wanted(&entry) && !self.is_own_output(&entry);
            if is_open_folder && !(is_shown && entry.is_dir()) {
                self.disk.as_mut()?.skip_current_dir();
            }
            if is_shown && !(entry.depth == 0 && entry.is_dir()) {
                return Some(entry);
            }
        }
    }

    fn failed_entry(&self, error: walkdir::Error) -> WalkEntry {
        let (path, depth) = match error.path() {
            Some(path) => (path.to_owned(), error.depth()),
            None => (self.root.clone(), 0),
        };
        let is_broken_link = depth > 0 && path.is_symlink() && !path.exists();
        let reason = match error.into_io_error() {
            Some(cause) if !is_broken_link => SkipReason::Unreadable(cause),
            _ => SkipReason::BrokenLink,
        };
        self.entry(path, depth, EntryKind::Skipped(reason))
    }

    /// Whether an entry is wholly Spellwright's output. A folder's manifest is noted on the way.
    fn is_own_output(&mut self, entry: &WalkEntry) -> bool {
        if !entry.is_dir() {
            return self.own_output.contains(&entry.path)
                || last_part(&entry.name).starts_with(OutputManifest::RESERVED_PREFIX);
        }
        let Ok(Some(manifest)) = OutputManifest::read(&entry.path) else {
            return self.own_output.contains(&entry.path)
                && holds_only(&entry.path, &self.own_output);
        };
        let names = manifest.files.keys().flat_map(|name| Path::new(name).ancestors());
        let written: HashSet<_> = names.map(|name| entry.path.join(name)).collect();
        let is_all_output = entry.depth > 0 && holds_only(&entry.path, &written);
        let is_left_out = match manifest.kind {
            OutputKind::Samples | OutputKind::Templates => false,
            OutputKind::Site | OutputKind::Schemas => true,
            // Given as the input, the compendiums are read, and the report's tables are not.
            OutputKind::FightClub => {
                self.own_output.insert(entry.path.join("report.md"));
                entry.depth > 0
            }
            OutputKind::Pack => {
                entry.depth > 0 || (manifest.is_among_sources && !self.files.prefers_pack)
            }
            // Copied in among a server's other files, an export is that server's data.
            OutputKind::Uox3 | OutputKind::Moongate => is_all_output,
        };
        if is_left_out {
            self.own_output.extend(written);
        }
        is_left_out && is_all_output
    }
}

impl Iterator for Walk<'_> {
    type Item = WalkEntry;

    fn next(&mut self) -> Option<WalkEntry> {
        if self.disk.is_none() {
            self.start();
        }
        let on_disk = self.next_on_disk.take().or_else(|| self.advance_disk());
        match self.unsaved.first_entry() {
            Some(unsaved) if on_disk.as_ref().is_none_or(|entry| *unsaved.key() < entry.path) => {
                self.next_on_disk = on_disk;
                Some(unsaved.remove())
            }
            _ => on_disk,
        }
    }
}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Walk").field(&self.root).finish()
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn kind_of(entry: &DirEntry) -> EntryKind {
    // The user may name a pipe, or a link to a folder, as the input itself.
    let (own, is_root) = (entry.file_type(), entry.depth() == 0);
    let (is_dir, is_file) = match own.is_symlink().then(|| entry.path().metadata()) {
        None => (own.is_dir(), own.is_file()),
        Some(Ok(target)) if target.is_dir() && !is_root => {
            return EntryKind::Skipped(SkipReason::FolderLink);
        }
        Some(Ok(target)) => (target.is_dir(), target.is_file()),
        Some(Err(_)) => return EntryKind::Skipped(SkipReason::BrokenLink),
    };
    if is_dir {
        EntryKind::Folder
    } else if is_file || is_root {
        EntryKind::File
    } else {
        EntryKind::Skipped(SkipReason::Special)
    }
}

/// Whether everything in a folder, other than hidden files, is one of `paths`.
fn holds_only(folder: &Path, paths: &HashSet<PathBuf>) -> bool {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut entries = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_visible);
    entries.all(|entry| entry.is_ok_and(|entry| paths.contains(entry.path())))
}
