//! Finding a shard's files, from whichever of its folders or files the user named.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use spellwright_schema::internal::{EntryKind, SkipReason, WalkEntry, name_below};
use spellwright_schema::{Files, InputError};

use super::sources::SCRIPT_FILES;
use super::{Category, Kinds};

const ROOT: &str = "dfndata";

pub(crate) fn is_definition_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dfn"))
}

/// Whether a record's `source_file` is one of those around the input, read for references only.
pub(crate) fn is_outside_input(name: &str) -> bool {
    name.starts_with("../") && is_definition_file(Path::new(name))
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// A definition file that will be read.
pub(super) struct FoundFile {
    pub(super) path: PathBuf,
    /// Its path from the input, for reports.
    pub(super) name: String,
    pub(super) below_root: String,
    pub(super) category: Option<Category>,
    pub(super) is_input: bool,
}

/// The input, and the tree that it is part of.
pub(super) struct Layout<'a> {
    files: &'a Files,
    kinds: &'a Kinds,
    input: &'a Path,
    /// The input with its links resolved.
    real: PathBuf,
    /// The `dfndata` folder, if there is one.
    root: Option<PathBuf>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(
        input: &'a Path,
        kinds: &'a Kinds,
        files: &'a Files,
    ) -> Result<Self, InputError> {
        let mut layout = Self { files, kinds, input, real: files.canonicalize(input)?, root: None };
        layout.root = layout.find_root();
        Ok(layout)
    }

    fn category_of(&self, folder: &Path) -> Option<Category> {
        self.kinds.category_of_folder(folder.file_name()?.to_str()?)
    }

    fn children(&self, folder: &Path, depth: usize) -> impl Iterator<Item = WalkEntry> + use<'a> {
        self.files
            .walk(folder)
            .max_depth(depth)
            .filter(|entry| entry.depth > 0 && !entry.is_hidden())
    }

    /// What `names` lead to from `folder`, in any letter case.
    fn find(&self, folder: &Path, names: &[&str]) -> Option<PathBuf> {
        names.iter().try_fold(folder.to_owned(), |folder, name| {
            self.children(&folder, 1).map(|entry| entry.path).find(|path| is_named(path, name))
        })
    }

    /// The `dfndata` folder that is the input, is in it, or holds it.
    fn find_root(&self) -> Option<PathBuf> {
        let (input, real) = (self.input, self.real.as_path());
        let holds_categories = |folder: &Path| {
            self.children(folder, 1).any(|it| it.is_dir() && self.category_of(&it.path).is_some())
        };
        let within = || {
            let usual = self.find(input, &[ROOT]).or_else(|| self.find(input, &["data", ROOT]));
            let own = || Some(input.to_owned()).filter(|input| holds_categories(input));
            let deeper = || self.children(input, 3).map(|it| it.path).find(|it| is_named(it, ROOT));
            usual.or_else(own).or_else(deeper)
        };
        let beside = || {
            let folder = if self.files.is_dir(real) { real } else { real.parent()? };
            self.category_of(folder).and(folder.parent()).map(Path::to_owned)
        };
        let is_part_of = |root: &Path| {
            holds_categories(root) && !holds_categories(real) && self.find(input, &[ROOT]).is_none()
        };
        match real.ancestors().find(|folder| is_named(folder, ROOT)) {
            Some(root) if root == real => Some(input.to_owned()),
            Some(root) if is_part_of(root) => Some(root.to_owned()),
            _ => within().or_else(beside),
        }
    }

    /// A file's path as the user would write it and its name in reports, if it is in the input.
    fn within_input(&self, path: &Path) -> Option<(PathBuf, String)> {
        let below = path.strip_prefix(self.input).or(path.strip_prefix(&self.real)).ok()?;
        let is_input = below.as_os_str().is_empty();
        let path = if is_input { self.input.to_owned() } else { self.input.join(below) };
        let name = name_below(self.input, &path);
        Some((path, name))
    }

    /// The path of `dfndata` from an input that is inside it.
    fn root_from_input(&self) -> String {
        let below = self.root.as_ref().and_then(|root| self.real.strip_prefix(root).ok());
        let depth = below.map_or(0, |below| below.iter().count());
        "../".repeat(depth + usize::from(self.files.is_dir(&self.real))) + ROOT
    }

    fn definition(&self, entry: WalkEntry, root_from_input: &str) -> Option<FoundFile> {
        let WalkEntry { path, name: below_root, .. } = entry;
        let folder = below_root.split_once('/').filter(|_| self.root.is_some());
        let category = folder.and_then(|(folder, _)| self.kinds.category_of_folder(folder));
        let is_named_file = path == self.input || path == self.real;
        let is_placed = category.is_some() || self.root.is_none();
        if !(is_named_file || is_placed && is_definition_file(&path)) {
            return None;
        }
        let inside = self.within_input(&path);
        let is_input = inside.is_some();
        let (path, name) =
            inside.unwrap_or_else(|| (path, format!("{root_from_input}/{below_root}")));
        Some(FoundFile { path, name, below_root, category, is_input })
    }

    /// The definition files in and around the input, in the byte order of their paths.
    pub(super) fn definitions(&self) -> Result<Vec<FoundFile>, InputError> {
        let is_other_folder = |entry: &WalkEntry| {
            (entry.depth == 1 && entry.is_dir() && self.root.is_some())
                && self.category_of(&entry.path).is_none()
                && !self.real.starts_with(&entry.path)
        };
        let walk = self.files.walk(self.root.as_deref().unwrap_or(self.input));
        let (root_from_input, mut found) = (self.root_from_input(), Vec::new());
        for entry in walk.filter_entry(|entry| !is_other_folder(entry)) {
            match entry.kind {
                EntryKind::File => found.extend(self.definition(entry, &root_from_input)),
                EntryKind::Skipped(SkipReason::Unreadable(cause)) => {
                    return Err(InputError::io(&entry.path, cause));
                }
                _ => {}
            }
        }
        found.sort_by(|a, b| a.below_root.cmp(&b.below_root));
        Ok(found)
    }

    /// The path and name of the first of `candidates` in the folders where a server keeps such files.
    pub(super) fn companion(&self, candidates: &[&[&str]]) -> Option<(PathBuf, String)> {
        let start = self.files.canonicalize(self.root.as_deref().unwrap_or(&self.real)).ok()?;
        let folders = start.ancestors().take(2 + usize::from(is_named(start.parent()?, "data")));
        let mut found =
            folders.flat_map(|folder| candidates.iter().map(|it| self.find(folder, it)));
        let path = found.find_map(|path| path.filter(|path| self.files.is_file(path)))?;
        let name = name_below(&path, &path);
        Some(self.within_input(&path).unwrap_or((path, name)))
    }

    /// The paths below `js` of the JavaScript files that are there.
    pub(super) fn script_files(&self) -> BTreeSet<String> {
        let list = self.companion(&[&["js", SCRIPT_FILES[0]]]);
        let folder = list.iter().filter_map(|(path, _)| path.parent());
        let files = folder.flat_map(|folder| self.files.walk(folder).files());
        let is_script = |entry: &WalkEntry| {
            entry.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("js"))
        };
        files.filter(is_script).map(|entry| entry.name).collect()
    }

    /// The path and name of the first file that was meant as a definition, in an unread part of
    /// the input that lies in `dfndata`. Some editors add `.txt` to a name unasked.
    pub(super) fn overlooked(&self, part: &str) -> Option<(PathBuf, String)> {
        let part = self.input.join(part);
        let is_meant = |path: &Path| {
            is_definition_file(path)
                || (path.extension().is_some_and(|it| it == "txt")
                    && is_definition_file(&path.with_extension("")))
        };
        let root = self.root.as_ref().filter(|root| is_named(root, ROOT))?;
        let walk = part.starts_with(root).then(|| self.files.walk(&part))?;
        self.within_input(&walk.files().find(|entry| is_meant(&entry.path))?.path)
    }

    /// The largest parts of the input that hold nothing that was read, with the reasons.
    pub(super) fn not_read(&self, read: &[&Path]) -> BTreeSet<(String, String)> {
        let used: foldhash::HashSet<&Path> =
            read.iter().flat_map(|path| path.ancestors()).collect();
        let is_near_used = |entry: &WalkEntry| {
            entry.depth == 1 || entry.path.parent().is_some_and(|it| used.contains(it))
        };
        let unused = self.files.walk(self.input).filter_entry(is_near_used);
        let unused =
            unused.filter(|entry| !entry.is_hidden() && !used.contains(entry.path.as_path()));
        let with_reason = |WalkEntry { path, name, kind, .. }| match kind {
            EntryKind::Skipped(reason) => (name, reason.to_string()),
            EntryKind::Folder => {
                (name + "/", "it holds no definitions that the server reads".into())
            }
            _ if is_definition_file(&path) => (name, "UOX3 reads no file in that place".into()),
            _ => (name, "it is not a definition file".into()),
        };
        unused.map(with_reason).collect()
    }
}
