//! What the inputs stand for. A part of a shard or pack means nothing alone, so the whole is read,
//! once however many parts are named, and only the parts' findings are reported.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use spellwright_convert::{PROJECT_FILE, Project, Reading};
use spellwright_schema::{Diagnostic, InputError, SourceFile};

use super::baseline::{self, Coverage};
use super::summary::Summary;
use crate::commands::convert::record_counts;
use crate::failure::Failure;
use crate::input::ReaderArgs;

const MANIFEST: &str = "pack.toml";

/// What reading the inputs gave.
#[derive(Default)]
pub(super) struct Checked {
    pub(super) findings: Vec<Diagnostic>,
    /// The files that hold a record or a finding.
    pub(super) files: Vec<Arc<SourceFile>>,
    pub(super) project: Option<Project>,
    pub(super) summary: Summary,
    is_project: bool,
    /// The inputs as real paths, when any is only a part of what was read.
    focus: Option<BTreeSet<PathBuf>>,
}

pub(super) fn read(inputs: &[PathBuf], reader: &ReaderArgs) -> Result<Checked, Failure> {
    let here = [PathBuf::from(".")];
    let inputs = if inputs.is_empty() { &here } else { inputs };
    let (mut named, mut seen, mut wholes) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let mut has_parts = false;
    for input in inputs {
        let real = input.canonicalize().map_err(|cause| InputError::io(input, cause))?;
        let whole = whole_around(input);
        has_parts |= whole.is_some();
        let whole = whole.unwrap_or_else(|| input.clone());
        if seen.insert(whole.canonicalize().unwrap_or_else(|_| whole.clone())) {
            wholes.push(whole);
        }
        named.insert(real);
    }
    let mut checked = Checked { focus: has_parts.then_some(named), ..Checked::default() };
    checked.summary.parts = if has_parts { inputs.to_vec() } else { Vec::new() };
    // Inputs lie over one another as in `convert`, but one finished pack is no patch for another.
    for layers in wholes.chunk_by(|lower, upper| !(is_finished(lower) && is_finished(upper))) {
        checked.add(reader.read(layers)?);
    }
    Diagnostic::sort(&mut checked.findings);
    Ok(checked)
}

fn is_finished(input: &Path) -> bool {
    [MANIFEST, PROJECT_FILE].iter().any(|name| input.join(name).is_file())
}

/// The shard's `dfndata` or the pack that `input` lies inside.
fn whole_around(input: &Path) -> Option<PathBuf> {
    let real = input.canonicalize().ok()?;
    let inner = |whole: &Path, folders: &[&str]| {
        folders.iter().any(|folder| real.starts_with(whole.join(folder)))
    };
    let is_definitions = real.is_dir() || real.extension().is_some_and(|ending| ending == "dfn");
    let whole = real.ancestors().skip(1).find(|folder| {
        let is_shard = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("dfndata"));
        let holds_it = inner(folder, &[MANIFEST, "data", "templates", "scripts", "tests"]);
        (is_shard && is_definitions) || (holds_it && folder.join(MANIFEST).is_file())
    })?;
    // Findings name their files as the user does, so the way up starts from the path as typed.
    let mut typed = input.to_owned();
    for _ in real.strip_prefix(whole).ok()?.components() {
        match typed.components().next_back() {
            Some(Component::Normal(_)) => drop(typed.pop()),
            _ => typed.push(".."),
        }
    }
    let typed = if typed.as_os_str().is_empty() { ".".into() } else { typed };
    Some(if typed.canonicalize().is_ok_and(|real| real == whole) { typed } else { whole.into() })
}

impl Checked {
    fn add(&mut self, reading: Reading) {
        let records = reading.pack.all_records();
        let places = records.iter().map(|record| &record.origin().span);
        let places = places.chain(reading.diagnostics.iter().map(|found| &found.span));
        let mut files: Vec<_> = places.flatten().map(|span| span.file()).collect();
        files.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let attached = reading.pack.scripts.iter().chain(&reading.pack.scenarios);
        let files = files.into_iter().chain(attached.map(|attached| &attached.file));
        let files: BTreeMap<_, _> = files.map(|file| (&file.path, file.clone())).collect();
        self.files.extend(files.into_values());

        self.summary.records.push(record_counts(&reading.pack));
        self.summary.files += reading.report.files_read;
        self.summary.sources.extend(reading.report.summary);
        self.findings.extend(reading.diagnostics);
        if self.project.is_none() {
            (self.project, self.is_project) = (reading.project, reading.is_project);
        }
        // Freeing a large pack need not hold up the report.
        rayon::spawn(move || drop(reading.pack));
    }

    /// Drops the files and findings that lie outside the parts that were named.
    pub(super) fn keep_to_focus(&mut self) {
        let Some(focus) = &self.focus else { return };
        self.files.retain(|file| {
            let real = file.path.canonicalize();
            real.is_ok_and(|real| real.ancestors().any(|place| focus.contains(place)))
        });
        let kept: BTreeSet<_> = self.files.iter().map(|file| &file.path).collect();
        self.findings.retain(|found| {
            found.span.as_ref().is_some_and(|span| kept.contains(&span.file().path))
        });
    }

    /// The files of a baseline that this run can speak for. A project's baseline is about all of
    /// the project, of which the inputs may be one source.
    pub(super) fn coverage(&self, is_projects_baseline: bool) -> Coverage {
        if self.focus.is_none() && (self.is_project || !is_projects_baseline) {
            return Coverage::Everything;
        }
        Coverage::Only(self.files.iter().map(|file| baseline::file_key(file)).collect())
    }
}
