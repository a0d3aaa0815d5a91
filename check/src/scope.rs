//! What the inputs stand for. A part of a shard or pack cannot be checked alone, so the whole is
//! read, once however many parts are named, and only the parts' findings are reported.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use spellwright_convert::{PROJECT_FILE, Project};
use spellwright_schema::{Diagnostic, Files, InputError, SourceFile};

const MANIFEST: &str = "pack.toml";
/// What belongs to a pack, below its folder.
const PACK_PARTS: [&str; 5] = [MANIFEST, "data", "templates", "scripts", "tests"];

pub(crate) struct Scope<'a> {
    files: &'a Files,
    /// What to read: each input, or the shard or pack around it.
    roots: Vec<PathBuf>,
    /// The inputs as canonical paths, when any is only a part of its root.
    named_parts: Option<BTreeSet<PathBuf>>,
}

impl<'a> Scope<'a> {
    pub(crate) fn of(inputs: &[PathBuf], files: &'a Files) -> Result<Self, InputError> {
        let working_folder = [PathBuf::from(".")];
        let inputs = if inputs.is_empty() { &working_folder } else { inputs };
        let (mut named, mut seen, mut roots) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        let mut is_partial = false;
        for input in inputs {
            let real = files.canonicalize(input)?;
            let root = enclosing_root(&real, files);
            is_partial |= root.is_some();
            if seen.insert(root.unwrap_or(&real).to_owned()) {
                roots.push(root.map_or(input.clone(), |root| as_typed(root, input, &real, files)));
            }
            named.insert(real);
        }
        Ok(Self { files, roots, named_parts: is_partial.then_some(named) })
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.named_parts.is_some()
    }

    /// The roots in groups that are each read as one. Inputs lie over one another as in `convert`,
    /// but a complete pack or project does not patch another.
    pub(crate) fn layer_groups(&self) -> impl Iterator<Item = &[PathBuf]> {
        let is_complete = |root: &Path| {
            [MANIFEST, PROJECT_FILE].iter().any(|name| self.files.is_file(&root.join(name)))
        };
        self.roots.chunk_by(move |lower, upper| !(is_complete(lower) && is_complete(upper)))
    }

    /// Drops the files and findings that lie outside the parts that were named.
    pub(crate) fn keep_named_parts(
        &self,
        files: &mut Vec<Arc<SourceFile>>,
        findings: &mut Vec<Diagnostic>,
    ) {
        let Some(parts) = &self.named_parts else { return };
        files.retain(|file| {
            let real = self.files.canonicalize(&file.path);
            real.is_ok_and(|real| real.ancestors().any(|place| parts.contains(place)))
        });
        let kept: BTreeSet<_> = files.iter().map(|file| &file.path).collect();
        findings.retain(|found| {
            found.span.as_ref().is_some_and(|span| kept.contains(&span.file().path))
        });
    }
}

/// The input that gives all the findings of the file at a canonical path, and of the files around
/// it: the project that lists it, else its shard or pack, else a definition file alone.
pub fn input_around(real: &Path, files: &Files) -> Option<PathBuf> {
    let is_project = real.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PROJECT_FILE));
    Project::file_listing(real, files)
        .or_else(|| enclosing_root(real, files).map(Path::to_owned))
        .or_else(|| (is_project || is_definition_file(real)).then(|| real.to_owned()))
}

fn is_definition_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dfn"))
}

/// The shard's `dfndata`, or the pack, that a canonical path lies inside.
fn enclosing_root<'a>(real: &'a Path, files: &Files) -> Option<&'a Path> {
    let is_definitions = files.is_dir(real) || is_definition_file(real);
    real.ancestors().skip(1).find(|folder| {
        let is_shard = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("dfndata"));
        let is_in_pack = PACK_PARTS.iter().any(|part| real.starts_with(folder.join(part)));
        (is_shard && is_definitions) || (is_in_pack && files.is_file(&folder.join(MANIFEST)))
    })
}

/// `root`, spelt by going up from `input`, whose canonical path is `real`. Findings then name
/// their files as the user does.
fn as_typed(root: &Path, input: &Path, real: &Path, files: &Files) -> PathBuf {
    let mut typed = input.to_owned();
    for _ in root.components().count()..real.components().count() {
        match typed.components().next_back() {
            Some(Component::Normal(_)) => drop(typed.pop()),
            _ => typed.push(".."),
        }
    }
    let typed = if typed.as_os_str().is_empty() { ".".into() } else { typed };
    // Going up from a symbolic link leads somewhere else.
    if files.canonicalize(&typed).is_ok_and(|real| real == root) { typed } else { root.into() }
}
