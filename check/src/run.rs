//! The steps of a check: read, then apply comments, levels and the baseline, in that order.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use spellwright_convert::{Project, ReadOptions, Reading};
use spellwright_schema::{Diagnostic, InputError, Severity, SourceFile};

use crate::baseline::{self, Baseline, BaselineUpdate, Coverage};
use crate::identity::file_key;
use crate::levels::Levels;
use crate::scope::Scope;
use crate::{BaselineChoice, CheckOptions, suppress};

/// The result of a check.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What to report, in file order, with the baseline's stale entries last.
    pub findings: Vec<Diagnostic>,
    /// Each shard, pack or project that was read. Its diagnostics have moved to `findings`.
    pub readings: Vec<Reading>,
    /// The files that were checked, in path order, with the text that the findings point into.
    pub files: Vec<Arc<SourceFile>>,
    /// Whether an input is only a part of what was read, so that other findings are left out.
    pub is_partial: bool,
    /// How many findings suppression comments allow.
    pub suppressed: usize,
    /// How many findings the baseline lists.
    pub known: usize,
    /// Whether the caller or the project asked that a warning fail the check.
    pub deny_warnings: bool,
}

/// Checks packs, projects or legacy files by every rule; the working folder if `inputs` is empty.
/// A part of a shard or pack is checked with the whole around it.
///
/// A fault in the content is a finding. The error is for an input, project file or baseline that
/// cannot be used at all.
pub fn check(inputs: &[PathBuf], options: &CheckOptions) -> Result<Checked, InputError> {
    let (mut checked, levels) = check_without_baseline(inputs, options)?;
    if let Some(path) = options.baseline.path(checked.project()) {
        let baseline = Baseline::read(path, &options.read.files)?;
        let (coverage, before) = (checked.coverage(&options.baseline), checked.findings.len());
        let mut stale = baseline.subtract(&mut checked.findings, &coverage);
        checked.known = before - checked.findings.len();
        levels.apply(&mut stale);
        checked.findings.extend(stale);
    }
    if !options.only_rules.is_empty() {
        let is_wanted = |name| options.only_rules.iter().any(|rule| rule.name == name);
        checked.findings.retain(|found| is_wanted(found.rule.name));
    }
    Ok(checked)
}

/// The baseline that makes today's findings known, whatever [`CheckOptions::only_rules`] says.
pub fn updated_baseline(
    inputs: &[PathBuf],
    options: &CheckOptions,
) -> Result<BaselineUpdate, InputError> {
    let (checked, _) = check_without_baseline(inputs, options)?;
    let path = options.baseline.path(checked.project());
    let path = path
        .ok_or_else(|| InputError::Unusable("say which file to write: --baseline FILE".into()))?;
    let coverage = checked.coverage(&options.baseline);
    baseline::update(path, &options.read.files, &checked.findings, &coverage)
}

/// As [`spellwright_convert::read`], with the faults in scripts and scenarios too, which only the
/// runtime can find. No comment, level or baseline is applied.
pub fn read(inputs: &[PathBuf], options: &ReadOptions) -> Result<Reading, InputError> {
    let mut reading = spellwright_convert::read(inputs, options)?;
    reading.diagnostics.extend(spellwright_runtime::check(&reading.pack, &options.files.limits));
    Diagnostic::sort(&mut reading.diagnostics);
    Ok(reading)
}

/// The findings for a conversion's report, under the files' comments and the project's levels.
/// An error always stays an error, because it keeps content out of the pack.
pub fn findings_for_report(reading: &Reading) -> Result<Vec<Diagnostic>, InputError> {
    let mut findings = reading.diagnostics.clone();
    // Errors take part here, or a comment that allows one would be reported as unused.
    suppress::apply(&source_files(std::slice::from_ref(reading)), &mut findings);
    findings.retain(|found| !found.is_error());
    Levels::of(reading.project.as_ref())?.apply(&mut findings);
    findings.extend(reading.diagnostics.iter().filter(|found| found.is_error()).cloned());
    Diagnostic::sort(&mut findings);
    Ok(findings)
}

fn check_without_baseline(
    inputs: &[PathBuf],
    options: &CheckOptions,
) -> Result<(Checked, Levels), InputError> {
    let mut read_options = options.read.clone();
    read_options.strict = true;
    let scope = Scope::of(inputs, &options.read.files)?;
    let readings = scope.layer_groups().map(|layers| read(layers, &read_options));
    let mut readings = readings.collect::<Result<Vec<_>, _>>()?;
    let mut files = source_files(&readings);
    let mut findings = Vec::new();
    readings.iter_mut().for_each(|reading| findings.append(&mut reading.diagnostics));
    Diagnostic::sort(&mut findings);
    scope.keep_named_parts(&mut files, &mut findings);

    let project = first_project(&readings);
    let levels = Levels::of(project)?;
    let deny_warnings = options.deny_warnings || project.is_some_and(|it| it.check.deny_warnings);
    let suppressed = suppress::apply(&files, &mut findings);
    levels.apply(&mut findings);
    let is_partial = scope.is_partial();
    let checked =
        Checked { findings, readings, files, is_partial, suppressed, known: 0, deny_warnings };
    Ok((checked, levels))
}

fn first_project(readings: &[Reading]) -> Option<&Project> {
    readings.iter().find_map(|reading| reading.project.as_ref())
}

/// The files behind the readings, each once, in path order.
fn source_files(readings: &[Reading]) -> Vec<Arc<SourceFile>> {
    let mut all = Vec::new();
    for Reading { pack, diagnostics, files, .. } in readings {
        let texts = files.texts();
        let mut known: HashSet<_> = texts.iter().map(Arc::as_ptr).collect();
        // A workbook is not among the texts, so it is known only by what points into it.
        let records = pack.all_records();
        let spans = records.iter().map(|record| &record.origin().span);
        let spans = spans.chain(diagnostics.iter().map(|found| &found.span));
        let mut cited: Vec<_> = spans.flatten().map(|span| span.file()).collect();
        cited.dedup_by(|a, b| Arc::ptr_eq(a, b));
        cited.retain(|file| known.insert(Arc::as_ptr(file)));
        all.extend(texts.into_iter().chain(cited.into_iter().cloned()));
    }
    // Of two texts of one path, the later one stays.
    all.reverse();
    all.sort_by(|a, b| a.path.cmp(&b.path));
    all.dedup_by(|a, b| a.path == b.path);
    all
}

impl Checked {
    /// Whether there is an error, or a warning while warnings are denied.
    pub fn fails(&self) -> bool {
        let least = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        self.findings.iter().any(|found| found.severity >= least)
    }

    /// The project whose settings applied.
    pub fn project(&self) -> Option<&Project> {
        first_project(&self.readings)
    }

    /// A project's baseline is about the whole project, of which the inputs may be one source.
    fn coverage(&self, baseline: &BaselineChoice) -> Coverage {
        let with_project = self.readings.iter().find(|reading| reading.project.is_some());
        let is_whole_project = with_project.is_some_and(|reading| reading.is_project);
        if !self.is_partial && (is_whole_project || *baseline != BaselineChoice::Project) {
            return Coverage::Everything;
        }
        Coverage::Only(self.files.iter().map(|file| file_key(file)).collect())
    }
}
