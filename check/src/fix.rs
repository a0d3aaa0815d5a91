//! Making safe fixes, in memory. Every byte outside a fix stays as it is.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_schema::{Diagnostic, Fix, InputError, SourceFile};

use crate::{CheckOptions, check};

/// One fix can uncover another, but never this many times over.
const MOST_ROUNDS: usize = 10;

/// What fixing the inputs would give.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fixes {
    /// The files that change, in path order.
    pub files: Vec<FixedFile>,
    /// Files that have fixes but are left alone, because writing their text back would change
    /// other bytes too.
    pub skipped: Vec<Arc<SourceFile>>,
}

/// A file with its fixes made.
#[derive(Debug)]
#[non_exhaustive]
pub struct FixedFile {
    /// The file as it was read.
    pub original: Arc<SourceFile>,
    /// Its new text.
    pub text: String,
    /// That text in the file's own encoding, after its byte-order mark if it had one.
    pub bytes: Vec<u8>,
    /// How many fixes were made.
    pub fixes: usize,
}

impl FixedFile {
    /// Whether the disk still holds what was read. If not, writing `bytes` would undo an edit.
    pub fn is_unchanged_on_disk(&self) -> bool {
        let file = &self.original;
        std::fs::read(&file.path).is_ok_and(|bytes| Some(bytes) == file.encode(&file.text))
    }
}

/// Makes the safe fix of every reported finding, and checks again until none is left. Nothing is
/// written.
pub fn fix(inputs: &[PathBuf], options: &CheckOptions) -> Result<Fixes, InputError> {
    let mut options = options.clone();
    let (mut fixed, mut skipped) = (BTreeMap::<PathBuf, FixedFile>::new(), BTreeMap::new());
    for _ in 0..MOST_ROUNDS {
        let findings = check(inputs, &options)?.findings;
        let mut has_changed = false;
        for (file, fixes) in fixes_by_file(&findings) {
            let earlier = fixed.get(&file.path);
            let original = earlier.map_or(file, |earlier| &earlier.original).clone();
            // If the old text encodes to the very bytes that were read, only the fixes will differ.
            let is_lossless = earlier.is_some()
                || file.encode(&file.text) == Some(options.read.files.read_bytes(&file.path)?);
            let (text, count) = apply(&file.text, fixes);
            let Some(bytes) = original.encode(&text).filter(|_| is_lossless) else {
                skipped.insert(file.path.clone(), original);
                continue;
            };
            options.read.files.set_unsaved(&file.path, with_bom(&original, &text));
            let fixes = count + earlier.map_or(0, |earlier| earlier.fixes);
            fixed.insert(file.path.clone(), FixedFile { original, text, bytes, fixes });
            has_changed = true;
        }
        if !has_changed {
            break;
        }
    }
    let (files, skipped) = (fixed.into_values().collect(), skipped.into_values().collect());
    Ok(Fixes { files, skipped })
}

fn fixes_by_file(findings: &[Diagnostic]) -> impl Iterator<Item = (&Arc<SourceFile>, Vec<&Fix>)> {
    let mut by_path: BTreeMap<&Path, (_, Vec<_>)> = BTreeMap::new();
    for found in findings {
        let Some((span, fix)) = found.span.as_ref().zip(found.fix.as_ref()) else { continue };
        by_path.entry(&span.file().path).or_insert((span.file(), Vec::new())).1.push(fix);
    }
    by_path.into_values()
}

/// The text with the fixes made, and how many were. One that overlaps the fix before it waits for
/// the next round.
fn apply(text: &str, mut fixes: Vec<&Fix>) -> (String, usize) {
    fixes.sort_by_key(|fix| (fix.bytes.start, fix.bytes.end));
    fixes.dedup();
    let (mut fixed, mut copied, mut count) = (String::with_capacity(text.len()), 0, 0);
    for fix in fixes.into_iter().filter(|fix| text.get(fix.bytes.clone()).is_some()) {
        let Some(unchanged) = text.get(copied..fix.bytes.start) else { continue };
        fixed.extend([unchanged, &fix.replacement]);
        (copied, count) = (fix.bytes.end, count + 1);
    }
    fixed.push_str(&text[copied..]);
    (fixed, count)
}

fn with_bom(file: &SourceFile, text: &str) -> String {
    if file.has_bom { format!("\u{FEFF}{text}") } else { text.to_owned() }
}
