//! Finding a shard's files, from whichever of its folders or files the user named.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use spellwright_schema::{Files, InputError, SourceFile, name_below};
use walkdir::WalkDir;

use super::Category;

const ROOT: &str = "dfndata";

/// One definition file, decoded.
pub(crate) struct Source {
    pub(crate) file: Arc<SourceFile>,
    /// The folder of `dfndata` that it is in, if it is in one.
    pub(crate) category: Option<Category>,
    /// Its path below that folder, without `.dfn`.
    pub(crate) group: Arc<str>,
    /// Whether it is part of the input. The files around an input are read for references only.
    pub(crate) is_asked: bool,
}

/// The text of all that is read of a shard.
#[derive(Default)]
pub(crate) struct Sources {
    /// In the byte order of their paths.
    pub(crate) definitions: Vec<Source>,
    pub(crate) dictionary: Option<Arc<SourceFile>>,
    /// `jse_fileassociations.scp`.
    pub(crate) scripts: Option<Arc<SourceFile>>,
    pub(crate) ini: Option<Arc<SourceFile>>,
    /// The rest of the input, with the reasons.
    pub(crate) not_read: BTreeSet<(String, &'static str)>,
}

pub(crate) fn is_definition_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dfn"))
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

fn category_of(folder: &Path) -> Option<Category> {
    Category::of_folder(folder.file_name()?.to_str()?)
}

fn children(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let visible =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(visible).flatten().map(walkdir::DirEntry::into_path)
}

/// What `names` lead to from `folder`, in any letter case.
fn find(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    let step =
        |folder: PathBuf, name: &&str| children(&folder, 1).find(|path| is_named(path, name));
    names.iter().try_fold(folder.to_owned(), step)
}

/// The `dfndata` folder that is `input`, is in it, or holds it.
fn find_root(input: &Path, real: &Path) -> Option<PathBuf> {
    let holds_categories = |folder: &Path| {
        children(folder, 1).any(|path| category_of(&path).is_some() && path.is_dir())
    };
    let around = real.ancestors().find(|folder| is_named(folder, ROOT));
    let within = || {
        let usual = find(input, &[ROOT]).or_else(|| find(input, &["data", ROOT]));
        let own = || Some(input.to_owned()).filter(|input| holds_categories(input));
        let deeper = || children(input, 3).find(|path| is_named(path, ROOT));
        usual.or_else(own).or_else(deeper)
    };
    let beside = || {
        let folder = if real.is_dir() { real } else { real.parent()? };
        category_of(folder).and(folder.parent()).map(Path::to_owned)
    };
    match around {
        Some(root) if root == real => Some(input.to_owned()),
        Some(root)
            if holds_categories(root)
                && !holds_categories(real)
                && find(input, &[ROOT]).is_none() =>
        {
            Some(root.to_owned())
        }
        _ => within().or_else(beside),
    }
}

/// A file that will be read.
struct Wanted {
    path: PathBuf,
    name: String,
    below_root: String,
    category: Option<Category>,
    is_asked: bool,
}

/// The input, and the tree that it is part of.
struct Layout<'a> {
    input: &'a Path,
    real: PathBuf,
    root: Option<PathBuf>,
}

impl Layout<'_> {
    /// A file's path as the user would write it and its name in reports, if it is in the input.
    fn within_input(&self, path: &Path) -> Option<(PathBuf, String)> {
        let below = path.strip_prefix(self.input).or(path.strip_prefix(&self.real)).ok()?;
        let is_input = below.as_os_str().is_empty();
        let path = if is_input { self.input.to_owned() } else { self.input.join(below) };
        let name = name_below(self.input, &path);
        Some((path, name))
    }

    fn wanted(&self, top: &Path, path: PathBuf) -> Option<Wanted> {
        let below_root = name_below(top, &path);
        let folder = below_root.split_once('/').map(|(folder, _)| folder);
        let category = folder.filter(|_| self.root.is_some()).and_then(Category::of_folder);
        let is_input = path == self.input || path == self.real;
        let is_placed = category.is_some() || self.root.is_none();
        if !(is_input || is_placed && is_definition_file(&path)) {
            return None;
        }
        let asked = self.within_input(&path);
        let is_asked = asked.is_some();
        let (path, name) = asked.unwrap_or_else(|| (path, format!("{ROOT}/{below_root}")));
        Some(Wanted { path, name, below_root, category, is_asked })
    }

    fn definitions(&self) -> Result<Vec<Wanted>, InputError> {
        let top = self.root.as_deref().unwrap_or(self.input);
        let is_read = |entry: &walkdir::DirEntry| {
            let is_other_folder = entry.depth() == 1
                && self.root.is_some()
                && entry.file_type().is_dir()
                && category_of(entry.path()).is_none()
                && !self.real.starts_with(entry.path());
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !(is_other_folder || is_hidden)
        };
        let mut wanted = Vec::new();
        for entry in WalkDir::new(top).follow_links(true).into_iter().filter_entry(is_read) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    wanted.extend(self.wanted(top, entry.into_path()));
                }
                // A link that loops or leads nowhere is listed with the files that are not read.
                Err(fault) if !fault.path().is_some_and(Path::is_symlink) => {
                    let path = fault.path().unwrap_or(top).to_owned();
                    return Err(InputError::io(&path, fault));
                }
                _ => {}
            }
        }
        wanted.sort_by(|a, b| a.below_root.cmp(&b.below_root));
        Ok(wanted)
    }

    /// The first of `candidates` in the folders where a server keeps such files.
    fn companion(&self, candidates: &[&[&str]]) -> Option<(PathBuf, String)> {
        let start = self.root.as_deref().unwrap_or(&self.real).canonicalize().ok()?;
        let folders = start.ancestors().take(2 + usize::from(is_named(start.parent()?, "data")));
        let mut found =
            folders.flat_map(|folder| candidates.iter().map(|names| find(folder, names)));
        let path = found.find_map(|path| path.filter(|path| path.is_file()))?;
        let name = name_below(&path, &path);
        Some(self.within_input(&path).unwrap_or((path, name)))
    }

    /// The largest parts of the input that hold nothing that was read.
    fn not_read(&self, read: &[&Path]) -> BTreeSet<(String, &'static str)> {
        let used: foldhash::HashSet<&Path> =
            read.iter().flat_map(|path| path.ancestors()).collect();
        let folders = used.iter().filter(|path| path.starts_with(self.input) && path.is_dir());
        let unused = folders.flat_map(|folder| children(folder, 1));
        let listed = unused.filter(|path| !used.contains(path.as_path())).map(|path| {
            let name = name_below(self.input, &path);
            match (path.is_dir(), is_definition_file(&path)) {
                (true, _) if path.is_symlink() => {
                    (name, "the link loops or leads to no definitions")
                }
                (true, _) => (name + "/", "it holds no spells, NPCs, items or lists of them"),
                (_, true) => (name, "UOX3 reads no file in that place"),
                _ => (name, "it is not a definition file"),
            }
        });
        listed.collect()
    }
}

impl Sources {
    /// Reads the definitions in or around `input`, and the files that explain them.
    pub(crate) fn load(input: &Path, options: &Files) -> Result<Self, InputError> {
        let real = input.canonicalize().map_err(|cause| InputError::io(input, cause))?;
        let layout = Layout { input, root: find_root(input, &real), real };
        let companions = [
            &[&["dictionaries", "dictionary.ENG"][..], &["dictionaries", "dictionary.ENU"]][..],
            &[&["js", "jse_fileassociations.scp"]],
            &[&["uox.ini"]],
        ]
        .map(|candidates| layout.companion(candidates));
        let wanted = layout.definitions()?;
        let read_companions = || -> Result<Vec<_>, InputError> {
            let read = |(path, name): &(PathBuf, String)| options.read(path, name);
            companions.iter().map(|found| found.as_ref().map(read).transpose()).collect()
        };
        let not_read = || {
            let companions = companions.iter().flatten().map(|(path, _)| path.as_path());
            let paths = wanted.iter().map(|file| file.path.as_path()).chain(companions);
            layout.not_read(&paths.collect::<Vec<_>>())
        };
        let ((companions, not_read), definitions) = rayon::join(
            || (read_companions(), not_read()),
            || wanted.par_iter().map(|file| file.read(options)).collect::<Vec<_>>(),
        );
        let definitions = definitions.into_iter().collect::<Result<_, _>>()?;
        let [dictionary, scripts, ini] = companions?.try_into().unwrap_or_default();
        Ok(Self { definitions, dictionary, scripts, ini, not_read })
    }

    pub(crate) fn files_read(&self) -> usize {
        let companions = [&self.dictionary, &self.scripts, &self.ini].into_iter().flatten();
        self.definitions.iter().filter(|source| source.is_asked).count() + companions.count()
    }

    /// Files in memory, each named by its path below `dfndata`.
    pub(crate) fn of_files(files: impl IntoIterator<Item = Arc<SourceFile>>) -> Self {
        let source = |file: Arc<SourceFile>| {
            let category = file.name.split('/').next().and_then(Category::of_folder);
            Source { group: group_of(&file.name, category), category, is_asked: true, file }
        };
        Self { definitions: files.into_iter().map(source).collect(), ..Self::default() }
    }
}

impl Wanted {
    fn read(&self, options: &Files) -> Result<Source, InputError> {
        Ok(Source {
            file: options.read(&self.path, &self.name)?,
            category: self.category,
            group: group_of(&self.below_root, self.category),
            is_asked: self.is_asked,
        })
    }
}

fn group_of(below_root: &str, category: Option<Category>) -> Arc<str> {
    let path = category.and(below_root.split_once('/')).map_or(below_root, |(_, rest)| rest);
    path.rsplit_once('.').map_or(path, |(stem, _)| stem).into()
}
