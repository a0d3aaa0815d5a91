//! The file of known findings. An entry holds no line number, so it survives moved lines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Diagnostic, Files, SourceFile, Span};

use super::output::path_text;
use super::stale_baseline;
use crate::failure::Failure;
use crate::staged::Staged;

const FORMAT: u64 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// How many bytes of a finding's line an entry keeps.
const LONGEST_TEXT: usize = 200;

/// The files whose entries a run can call stale, or replace.
pub(super) enum Coverage {
    Everything,
    Only(BTreeSet<String>),
}

impl Coverage {
    fn has(&self, key: &Key) -> bool {
        match self {
            Self::Everything => true,
            Self::Only(files) => files.contains(&key.file),
        }
    }
}

/// What makes two findings the same one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    file: String,
    rule: String,
    /// The line that it is on.
    text: String,
    message: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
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
    /// The release that wrote it.
    #[serde(default)]
    spellwright: String,
    findings: Vec<Entry>,
}

pub(super) struct Baseline {
    file: Arc<SourceFile>,
    contents: Contents,
}

/// A file's name in a baseline: the same wherever the tree is, and whichever of a shard's folders
/// was the input.
pub(super) fn file_key(file: &SourceFile) -> String {
    let name = format!("/{}", file.name);
    let start = name.to_ascii_lowercase().rfind("/dfndata/").map_or(1, |at| at + "/dfndata/".len());
    name[start..].to_owned()
}

impl Key {
    fn of(found: &Diagnostic) -> Self {
        let (file, text) = found.span.as_ref().map_or_else(Default::default, |span| {
            let file = span.file();
            let line = span.bytes().map_or("", |_| file.text[file.line_range(span.line())].trim());
            let line = &line[..line.floor_char_boundary(LONGEST_TEXT)];
            (file_key(file), line.split_whitespace().collect::<Vec<_>>().join(" "))
        });
        Self { file, rule: found.rule.name.into(), text, message: found.message.clone() }
    }

    fn without_message(&self) -> Self {
        Self { message: String::new(), ..self.clone() }
    }
}

impl Baseline {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        let name = path_text(path);
        if !path.exists() {
            return Err(Failure::new(format!(
                "there is no baseline {name}; add --update-baseline to write it"
            )));
        }
        let file = Files::default().read(path, name.as_str())?;
        let damaged = |cause| Failure::new(format!("{name} is not a baseline: {cause}"));
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = serde_json::from_str(&file.text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Failure::new(format!(
                "{name} is in baseline format {format}, and this Spellwright reads up to format {FORMAT}; upgrade Spellwright"
            )));
        }
        Ok(Self { contents: serde_json::from_str(&file.text).map_err(damaged)?, file })
    }

    /// Removes the known findings, and returns a finding for each entry that is stale.
    pub(super) fn subtract(
        &self,
        findings: &mut Vec<Diagnostic>,
        covered: &Coverage,
    ) -> Vec<Diagnostic> {
        let entries = &self.contents.findings;
        let mut left: Vec<usize> = entries.iter().map(|entry| entry.count).collect();
        self.strike_off(findings, &mut left, Key::clone);
        // Another release may have worded the same finding differently.
        if self.contents.spellwright != RELEASE {
            self.strike_off(findings, &mut left, Key::without_message);
        }
        let text = &self.file.text;
        let mut places = text.match_indices("\"rule\"").map(|(at, _)| self.file.line_of(at));
        let mut stale = Vec::new();
        for (Entry { key, .. }, left) in entries.iter().zip(left) {
            let place = Span::of_line(&self.file, places.next().unwrap_or(1));
            if left > 0 && covered.has(key) {
                stale.push(stale_baseline::report(place, &key.rule, &key.file, &key.message));
            }
        }
        stale
    }

    fn strike_off(&self, findings: &mut Vec<Diagnostic>, left: &mut [usize], by: fn(&Key) -> Key) {
        let mut open: BTreeMap<Key, Vec<&mut usize>> = BTreeMap::new();
        for (entry, left) in self.contents.findings.iter().zip(left).filter(|(_, left)| **left > 0)
        {
            open.entry(by(&entry.key)).or_default().push(left);
        }
        findings.retain(|found| {
            let Some(counts) = open.get_mut(&by(&Key::of(found))) else { return true };
            let Some(left) = counts.last_mut() else { return true };
            **left -= 1;
            counts.pop_if(|left| **left == 0);
            false
        });
    }
}

/// Writes the findings to a baseline, keeping its entries for files that were not checked.
/// Returns how many findings it then holds.
pub(super) fn update(
    path: &Path,
    findings: &[Diagnostic],
    covered: &Coverage,
) -> Result<usize, Failure> {
    // Reading it first keeps a mistyped name from replacing some other file.
    let has_content = path.metadata().is_ok_and(|about| about.len() > 0);
    let old = if has_content { Baseline::read(path)?.contents.findings } else { Vec::new() };
    let kept = old.into_iter().filter(|entry| !covered.has(&entry.key));
    let mut counts: BTreeMap<Key, usize> = kept.map(|entry| (entry.key, entry.count)).collect();
    for found in findings {
        let count = counts.entry(Key::of(found)).or_default();
        *count = count.saturating_add(1);
    }
    let total = counts.values().fold(0, |total: usize, &count| total.saturating_add(count));
    // One entry a line, so that a pull request shows which came and went.
    let line = |(key, count)| {
        serde_json::to_string(&Entry { key, count }).map(|entry| format!("\n    {entry}"))
    };
    let lines: Vec<_> =
        counts.into_iter().map(line).collect::<Result<_, _>>().map_err(Failure::new)?;
    let text = format!(
        "{{\n  \"format\": {FORMAT},\n  \"spellwright\": \"{RELEASE}\",\n  \"findings\": [{}\n  ]\n}}\n",
        lines.join(",")
    );
    Staged::new(path, text.as_bytes())?.commit()?;
    Ok(total)
}
