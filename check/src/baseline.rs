//! The file of known findings. An entry holds no line number, so it survives moved lines.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Diagnostic, Files, InputError, SourceFile, Span};
use xxhash_rust::xxh3::xxh3_64;

use crate::identity::FindingKey;
use crate::rules::{rules, stale_baseline};

const FORMAT: u64 = 1;

/// The files whose entries a run may call stale, or replace: those that it checked.
pub(crate) enum Coverage {
    Everything,
    Only(BTreeSet<String>),
}

impl Coverage {
    fn includes(&self, key: &FindingKey) -> bool {
        match self {
            Self::Everything => true,
            Self::Only(files) => files.contains(&key.file),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct BaselineEntry {
    #[serde(flatten)]
    key: FindingKey,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    count: usize,
}

fn one() -> usize {
    1
}

fn is_one(count: &usize) -> bool {
    *count == 1
}

#[derive(Deserialize)]
struct Contents {
    /// The [`checker_version`] that wrote it.
    #[serde(default)]
    spellwright: String,
    findings: Vec<BaselineEntry>,
}

/// The release, and a digest of the rules. Builds from git share a release number while their
/// rules, and so the wording of their messages, differ.
fn checker_version() -> String {
    let texts: String = rules().flat_map(|rule| [rule.name, rule.explanation]).collect();
    format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), xxh3_64(texts.as_bytes()) >> 32)
}

pub(crate) struct Baseline {
    file: Arc<SourceFile>,
    contents: Contents,
}

impl Baseline {
    pub(crate) fn read(path: &Path, files: &Files) -> Result<Self, InputError> {
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        if !path.exists() && !files.is_file(path) {
            return Err(InputError::Unusable(format!(
                "there is no baseline {name}; add --update-baseline to write it"
            )));
        }
        let file = files.for_settings().with_new_log().read(path, name.as_str())?;
        let damaged = |cause| InputError::Unusable(format!("{name} is not a baseline: {cause}"));
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = serde_json::from_str(&file.text).map_err(damaged)?;
        if format > FORMAT {
            return Err(InputError::Unusable(format!(
                "{name} is in baseline format {format}, and this Spellwright reads up to format {FORMAT}; upgrade Spellwright"
            )));
        }
        Ok(Self { contents: serde_json::from_str(&file.text).map_err(damaged)?, file })
    }

    /// Removes the known findings, and returns a finding for each entry that is stale.
    pub(crate) fn subtract(
        &self,
        findings: &mut Vec<Diagnostic>,
        coverage: &Coverage,
    ) -> Vec<Diagnostic> {
        let entries = &self.contents.findings;
        let mut unmatched: Vec<usize> = entries.iter().map(|entry| entry.count).collect();
        self.remove_matches(findings, &mut unmatched, identity);
        // Another version may have worded the same finding differently.
        if self.contents.spellwright != checker_version() {
            self.remove_matches(findings, &mut unmatched, FindingKey::without_message);
        }
        let text = &self.file.text;
        let mut entry_lines = text.match_indices("\"rule\"").map(|(at, _)| self.file.line_of(at));
        let mut stale = Vec::new();
        for (BaselineEntry { key, .. }, unmatched) in entries.iter().zip(unmatched) {
            let place = Span::of_line(&self.file, entry_lines.next().unwrap_or(1));
            if unmatched > 0 && coverage.includes(key) {
                stale.push(stale_baseline::report(place, &key.rule, &key.file, &key.message));
            }
        }
        stale
    }

    /// Removes each finding whose key equals an entry's once both have gone through `reduce`.
    /// `unmatched` holds, for each entry, how many findings it can still account for.
    fn remove_matches(
        &self,
        findings: &mut Vec<Diagnostic>,
        unmatched: &mut [usize],
        reduce: fn(FindingKey) -> FindingKey,
    ) {
        let mut counts_by_key: BTreeMap<FindingKey, Vec<&mut usize>> = BTreeMap::new();
        for (entry, count) in self.contents.findings.iter().zip(unmatched) {
            if *count > 0 {
                counts_by_key.entry(reduce(entry.key.clone())).or_default().push(count);
            }
        }
        findings.retain(|found| {
            let key = reduce(FindingKey::of(found));
            let Some(counts) = counts_by_key.get_mut(&key) else { return true };
            let Some(count) = counts.last_mut() else { return true };
            **count -= 1;
            counts.pop_if(|count| **count == 0);
            false
        });
    }
}

/// The next content of a baseline, for the caller to write.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BaselineUpdate {
    /// The baseline's file.
    pub path: PathBuf,
    /// Its new text.
    pub text: String,
    /// How many findings that holds.
    pub findings: usize,
}

/// A baseline of the findings, which keeps the old one's entries for files that were not checked.
pub(crate) fn update(
    path: &Path,
    files: &Files,
    findings: &[Diagnostic],
    coverage: &Coverage,
) -> Result<BaselineUpdate, InputError> {
    // Reading it first keeps a mistyped name from replacing some other file.
    let has_content = path.metadata().is_ok_and(|about| about.len() > 0);
    let old = if has_content { Baseline::read(path, files)?.contents.findings } else { Vec::new() };
    let kept = old.into_iter().filter(|entry| !coverage.includes(&entry.key));
    let mut counts: BTreeMap<_, _> = kept.map(|entry| (entry.key, entry.count)).collect();
    for found in findings {
        let count = counts.entry(FindingKey::of(found)).or_default();
        *count = count.saturating_add(1);
    }
    let total = counts.values().fold(0, |total: usize, &count| total.saturating_add(count));
    // One entry a line, so that a pull request shows which came and went.
    let line = |(key, count)| {
        serde_json::to_string(&BaselineEntry { key, count }).map(|entry| format!("\n    {entry}"))
    };
    let lines: Result<Vec<_>, _> = counts.into_iter().map(line).collect();
    let text = format!(
        "{{\n  \"format\": {FORMAT},\n  \"spellwright\": \"{}\",\n  \"findings\": [{}\n  ]\n}}\n",
        checker_version(),
        lines.map_err(|cause| InputError::io(path, cause))?.join(",")
    );
    Ok(BaselineUpdate { path: path.to_owned(), text, findings: total })
}
