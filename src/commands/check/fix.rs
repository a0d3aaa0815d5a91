//! Making and previewing safe fixes. Every byte outside a fix stays as it is.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use similar::TextDiff;
use spellwright_schema::{Diagnostic, Fix, InputError, SourceFile};

use super::output::path_text;
use crate::failure::{Failure, Outcome, Status};
use crate::staged::Staged;
use crate::terminal::{self, Out, counted, plain};

/// A file with its fixes made, in memory.
struct Mended<'a> {
    file: &'a SourceFile,
    text: String,
    bytes: Vec<u8>,
    fixes: usize,
}

/// Makes the findings' fixes, and returns how many. No file is replaced until all are written.
pub(super) fn apply(findings: &[Diagnostic]) -> Result<usize, Failure> {
    let mended = mend_all(findings)?;
    let staged = mended.iter().map(|one| Staged::new(&one.file.path, &one.bytes));
    staged.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Staged::commit)?;
    Ok(mended.iter().map(|one| one.fixes).sum())
}

/// Prints the fixes as a unified diff.
pub(super) fn preview(findings: &[Diagnostic], out: Out<'_>) -> Outcome {
    let mended = mend_all(findings)?;
    for Mended { file, text, .. } in &mended {
        let [old, new] = [&file.text, text].map(|text| text.replace("\r\n", "\n"));
        let (path, diff) = (path_text(&file.path), TextDiff::from_lines(&old, &new));
        write!(out, "{}", plain(&diff.unified_diff().header(&path, &path).to_string()))?;
    }
    out.flush()?;
    let (fixes, files) = (mended.iter().map(|one| one.fixes).sum(), mended.len());
    terminal::say(match fixes {
        0 => "No finding has a safe fix.".into(),
        _ => {
            format!("--fix would mend {} in {}.", counted(fixes, "finding"), counted(files, "file"))
        }
    });
    Ok(Status::failed_if(fixes > 0))
}

fn mend_all(findings: &[Diagnostic]) -> Result<Vec<Mended<'_>>, Failure> {
    let mut by_file: BTreeMap<&Path, (&SourceFile, Vec<&Fix>)> = BTreeMap::new();
    for found in findings {
        let Some((span, fix)) = found.span.as_ref().zip(found.fix.as_ref()) else { continue };
        let file = span.file();
        by_file.entry(&file.path).or_insert((file, Vec::new())).1.push(fix);
    }
    by_file.into_values().filter_map(|(file, fixes)| mend(file, fixes).transpose()).collect()
}

fn mend<'a>(file: &'a SourceFile, mut fixes: Vec<&Fix>) -> Result<Option<Mended<'a>>, Failure> {
    fixes.sort_by_key(|fix| (fix.bytes.start, fix.bytes.end));
    fixes.dedup();
    let (mut text, mut done, mut made) = (String::new(), 0, 0);
    for fix in fixes {
        // A fix that overlaps the one before it waits for the next round.
        let between = file.text.get(done..fix.bytes.start);
        let Some(between) = between.filter(|_| file.text.get(fix.bytes.clone()).is_some()) else {
            continue;
        };
        text.extend([between, &fix.replacement]);
        (done, made) = (fix.bytes.end, made + 1);
    }
    text.push_str(&file.text[done..]);

    // If the old text encodes to the very bytes on disk, the new text differs only by its fixes.
    let on_disk = fs::read(&file.path).map_err(|cause| InputError::io(&file.path, cause))?;
    let is_faithful = encode(file, &file.text).is_some_and(|bytes| bytes == on_disk);
    let bytes = encode(file, &text).filter(|_| is_faithful);
    if bytes.is_none() {
        terminal::say(format_args!(
            "Leaving {} as it is: it has changed, or is not all {}; --encoding may help.",
            plain(&path_text(&file.path)),
            file.encoding.name()
        ));
    }
    Ok(bytes.map(|bytes| Mended { file, text, bytes, fixes: made }))
}

/// Text in the encoding that a file was read in, after its byte-order mark if it had one.
fn encode(file: &SourceFile, text: &str) -> Option<Vec<u8>> {
    let text = if file.has_bom { format!("\u{FEFF}{text}") } else { text.to_owned() };
    // The library reads UTF-16 but does not write it.
    match file.encoding.name() {
        "UTF-16LE" => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        "UTF-16BE" => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        _ => {
            let (bytes, _, lossy) = file.encoding.encode(&text);
            (!lossy).then(|| bytes.into_owned())
        }
    }
}
