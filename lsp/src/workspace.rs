//! A project, shard or pack that has a file open, with its last check.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_check::{CheckOptions, Checked, check};
use spellwright_convert::ShardCache;
use spellwright_schema::{Files, InputError, Pack, SourceFile};

pub(crate) struct Workspace {
    pub(crate) input: PathBuf,
    pub(crate) shards: ShardCache,
    pub(crate) checked: Result<Checked, InputError>,
    /// Whether one of its files has been edited since that check.
    pub(crate) is_outdated: bool,
    /// The check before it. Freeing that takes a while, so it waits until the findings are sent.
    pub(crate) earlier: Option<Checked>,
    /// The canonical path of each file that it has read, by the path that findings give.
    real_paths: HashMap<PathBuf, PathBuf>,
}

impl Workspace {
    pub(crate) fn load(input: PathBuf, files: &Files) -> Self {
        let shards = ShardCache::default();
        let checked = check_with(&input, files, &shards);
        let real_paths = HashMap::new();
        let mut loaded =
            Self { input, shards, checked, is_outdated: false, earlier: None, real_paths };
        loaded.resolve_paths(files);
        loaded
    }

    /// Checks it again, if it has been edited.
    pub(crate) fn update(&mut self, files: &Files) {
        if std::mem::take(&mut self.is_outdated) {
            let checked = check_with(&self.input, files, &self.shards);
            self.earlier = std::mem::replace(&mut self.checked, checked).ok();
            self.resolve_paths(files);
        }
    }

    fn resolve_paths(&mut self, files: &Files) {
        let Ok(checked) = &self.checked else { return };
        // A baseline is no source, and is known only by the findings in it.
        let mut cited: Vec<_> =
            checked.findings.iter().filter_map(|it| Some(it.span.as_ref()?.file())).collect();
        cited.dedup_by(|a, b| Arc::ptr_eq(a, b));
        for file in checked.files.iter().chain(cited) {
            if !self.real_paths.contains_key(&file.path)
                && let Ok(real) = files.canonicalize(&file.path)
            {
                self.real_paths.insert(file.path.clone(), real);
            }
        }
    }

    /// `None` for a file that is not the user's, such as a preset's.
    pub(crate) fn real_path(&self, file: &SourceFile) -> Option<&Path> {
        self.real_paths.get(&file.path).map(PathBuf::as_path)
    }

    pub(crate) fn has_read(&self, real: &Path) -> bool {
        self.real_paths.values().any(|own| own == real)
    }

    pub(crate) fn pack(&self) -> Option<&Pack> {
        Some(&self.checked.as_ref().ok()?.readings.first()?.pack)
    }
}

fn check_with(input: &Path, files: &Files, shards: &ShardCache) -> Result<Checked, InputError> {
    let mut options = CheckOptions::default();
    (options.read.files, options.read.cache) = (files.clone(), Some(shards.clone()));
    check(&[input.to_owned()], &options)
}
