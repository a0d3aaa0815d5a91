//! Writing and previewing fixes.

use spellwright_check::{FixedFile, Fixes};

use super::output::path_text;
use crate::failure::{Failure, Outcome, Status};
use crate::staged::Staged;
use crate::terminal::{self, Out, counted, plain};

/// Writes the fixed files, and returns how many fixes they hold. No file is replaced until all
/// are written.
pub(super) fn write(fixes: &Fixes) -> Result<usize, Failure> {
    let staged = fixes.files.iter().map(|file| Staged::new(&file.original.path, &file.bytes));
    let staged = staged.collect::<Result<Vec<_>, _>>()?;
    if let Some(file) = fixes.files.iter().find(|file| !file.is_unchanged_on_disk()) {
        let path = path_text(&file.original.path);
        return Err(Failure::new(format!("{path} changed during the check, so nothing was fixed")));
    }
    Staged::commit_all(staged)?;
    Ok(count(fixes))
}

/// Prints the fixes as a unified diff.
pub(super) fn preview(fixes: &Fixes, out: Out<'_>) -> Outcome {
    for FixedFile { original, text, .. } in &fixes.files {
        let path = path_text(&original.path);
        terminal::unified_diff(out, [&path, &path], [&original.text, text])?;
    }
    out.flush()?;
    let (count, files) = (count(fixes), counted(fixes.files.len(), "file"));
    terminal::say(match count {
        0 => "No finding has a safe fix.".into(),
        _ => format!("--fix would mend {} in {files}.", counted(count, "finding")),
    });
    Ok(Status::failed_if(count > 0))
}

pub(super) fn mention_skipped(fixes: &Fixes) {
    for file in &fixes.skipped {
        terminal::say(format_args!(
            "Leaving {} as it is: it has changed, or is not all {}; --encoding may help.",
            plain(&path_text(&file.path)),
            file.encoding.name()
        ));
    }
}

fn count(fixes: &Fixes) -> usize {
    fixes.files.iter().map(|file| file.fixes).sum()
}
