//! What makes a finding the same one in a later run. Baselines and fingerprints both use it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use spellwright_schema::{Diagnostic, SourceFile};
use xxhash_rust::xxh3::xxh3_64;

/// How many bytes of a finding's line its key keeps.
const LONGEST_TEXT: usize = 200;

/// A finding without its line number, so that it stays the same when lines move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FindingKey {
    pub(crate) file: String,
    pub(crate) rule: String,
    /// The line that it is on, with each run of white space as one space.
    text: String,
    pub(crate) message: String,
}

impl FindingKey {
    pub(crate) fn of(found: &Diagnostic) -> Self {
        let (file, text) = found.span.as_ref().map_or_else(Default::default, |span| {
            let file = span.file();
            let line = span.bytes().map_or("", |_| file.text[file.line_range(span.line())].trim());
            let line = &line[..line.floor_char_boundary(LONGEST_TEXT)];
            (file_key(file), line.split_whitespace().collect::<Vec<_>>().join(" "))
        });
        Self { file, rule: found.rule.name.into(), text, message: found.message.clone() }
    }

    pub(crate) fn without_message(self) -> Self {
        Self { message: String::new(), ..self }
    }
}

/// A file's name in a key: the same wherever the tree is, and whichever of a shard's folders was
/// the input.
pub(crate) fn file_key(file: &SourceFile) -> String {
    let name = format!("/{}", file.name);
    let start = name.to_ascii_lowercase().rfind("/dfndata/").map_or(1, |at| at + "/dfndata/".len());
    name[start..].to_owned()
}

/// An id for each finding, in order, that survives moved lines and a moved tree. Findings that a
/// baseline could not tell apart are numbered, so no two ids are equal.
pub fn fingerprints(findings: &[Diagnostic]) -> Vec<String> {
    let mut occurrences: HashMap<u64, usize> = HashMap::new();
    let fingerprint = |found| {
        let FindingKey { file, rule, text, message } = FindingKey::of(found);
        let hash = xxh3_64([file, rule, text, message].join("\0").as_bytes());
        let occurrence = occurrences.entry(hash).or_default();
        *occurrence += 1;
        format!("{hash:016x}:{occurrence}")
    };
    findings.iter().map(fingerprint).collect()
}
