//! Paths below a git repository's root, which is how code hosts look files up.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::path_text;

/// Looks each file up once, however many findings it has.
#[derive(Default)]
pub(super) struct RepositoryPaths(HashMap<PathBuf, Option<String>>);

impl RepositoryPaths {
    /// The file's path below its repository's root, if it is in a repository.
    pub(super) fn of(&mut self, file: &Path) -> Option<&str> {
        self.0.entry(file.to_owned()).or_insert_with(|| below_root(file)).as_deref()
    }
}

fn below_root(file: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let working_folder = Path::new(".").canonicalize().ok()?;
    // The working folder's repository comes first, so that a submodule's files keep its prefix.
    let root = root_above(&working_folder).filter(|root| file.starts_with(root));
    file.strip_prefix(root.or_else(|| root_above(&file))?).ok().map(path_text)
}

/// In a worktree or a submodule, `.git` is a file.
fn root_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}
