//! What a caller can ask of a check.

use std::path::{Path, PathBuf};

use spellwright_convert::{Project, ReadOptions};
use spellwright_schema::Rule;

/// How to check. The default takes every setting from the inputs' project.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// How to read the inputs. Unsaved text goes in its `files`.
    pub read: ReadOptions,
    /// Which file lists the known findings.
    pub baseline: BaselineChoice,
    /// Whether a warning fails the check even if the project does not say so.
    pub deny_warnings: bool,
    /// The rules to report and fix; all of them if empty.
    pub only_rules: Vec<&'static Rule>,
}

/// Which baseline a check uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BaselineChoice {
    /// The project's `check.baseline`, if it has one.
    #[default]
    Project,
    /// This file.
    File(PathBuf),
    /// No baseline: known findings are reported too.
    Ignore,
}

impl BaselineChoice {
    pub(crate) fn path<'a>(&'a self, project: Option<&'a Project>) -> Option<&'a Path> {
        match self {
            Self::Project => project?.check.baseline.as_deref(),
            Self::File(path) => Some(path),
            Self::Ignore => None,
        }
    }
}
