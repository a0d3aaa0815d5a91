//! `spellwright export --onto`: editing a server's own folder.

use std::path::Path;

use spellwright_convert::{Export, Loss, Onto, export_onto};
use spellwright_schema::{Address, Files, OutputFile, SourceFile};

use super::{Args, count_by_field, refuse_losses};
use crate::failure::{Failure, Outcome, Status};
use crate::folder::FolderLock;
use crate::platform::path_below;
use crate::staged::Staged;
use crate::terminal::{self, GOOD, Out, counted, plain};

/// More than this are only counted, except under `--diff`.
const MOST_LISTED: usize = 10;

pub(super) fn run(args: &Args, folder: &Path, out: Out<'_>) -> Outcome {
    if !folder.is_dir() {
        let folder = folder.display();
        return Err(Failure::new(format!("{folder} is no folder; to write a new one, use -o")));
    }
    // The input is read under the lock too, since a project may have the server among its sources.
    let _lock = (!args.diff).then(|| FolderLock::acquire(folder)).transpose()?;
    let (reading, status) = args.reader.read_sound(&args.input)?;
    if status == Status::Failed && (args.prune || args.strict) {
        terminal::say("Nothing was changed: --prune and --strict need an input without errors.");
        return Ok(status);
    }
    let mut onto = Onto::new(folder);
    (onto.read_options, onto.prune) = (args.reader.options()?, args.prune);
    let export =
        terminal::with_progress("Exporting", || export_onto(&reading.pack, args.to, &onto))?;
    let (files, changed) = (&onto.read_options.files, counted(export.files.len(), "file"));

    let is_refused = args.strict && !export.losses.is_empty();
    if args.diff {
        export.files.iter().try_for_each(|file| print_diff(folder, file, &export, files, out))?;
        out.flush()?;
        terminal::say(format_args!("{changed} would change in {}.", folder.display()));
    } else if !is_refused {
        replace(folder, &export.files, files)?;
        match export.files.len() {
            0 => writeln!(out, "Nothing to change in {}", folder.display())?,
            _ => writeln!(out, "{GOOD}Changed{GOOD:#} {changed} in {}", folder.display())?,
        }
        out.flush()?;
    }
    describe(&export, args, !args.diff && !is_refused);
    Ok(if is_refused { refuse_losses() } else { status })
}

/// Replaces all the files or none. `read` has the text that they were made from.
fn replace(folder: &Path, changed: &[OutputFile], read: &Files) -> Result<(), Failure> {
    let paths: Vec<_> = changed.iter().map(|file| path_below(folder, &file.path)).collect();
    let staged = paths.iter().zip(changed).map(|(path, file)| Staged::new(path, &file.bytes));
    let staged = staged.collect::<Result<Vec<_>, _>>()?;
    let is_stale = |file: &&SourceFile| {
        paths.contains(&file.path) && std::fs::read(&file.path).ok() != file.encode(&file.text)
    };
    if let Some(file) = read.texts().iter().map(|file| &**file).find(is_stale) {
        let path = file.path.display();
        return Err(Failure::new(format!(
            "{path} changed during the export, so nothing was written"
        )));
    }
    Staged::commit_all(staged)
}

fn print_diff(
    folder: &Path,
    file: &OutputFile,
    export: &Export,
    read: &Files,
    out: Out<'_>,
) -> Result<(), Failure> {
    let path = folder.join(&file.path);
    let original = read.texts().into_iter().find(|text| text.path == path);
    let encoding = original.map_or(export.encoding_of_new(file), |original| original.encoding);
    let decode = |bytes| encoding.decode(bytes).0;
    let old = path.exists().then(|| read.read_bytes(&path)).transpose()?;
    let name = format!("{}/{}", folder.display(), file.path);
    let old_name = if old.is_some() { &name } else { "/dev/null" };
    let texts = [old.as_deref().unwrap_or_default(), &file.bytes].map(decode);
    Ok(terminal::unified_diff(out, [old_name, &name], [&texts[0], &texts[1]])?)
}

/// Says what the folder has besides, and what it could not take. No report goes into a server.
fn describe(export: &Export, args: &Args, was_written: bool) {
    export.remarks.iter().for_each(|remark| terminal::say(plain(remark)));
    let most = if args.diff { usize::MAX } else { MOST_LISTED };
    if !export.only_on_server.is_empty() {
        let count = counted(export.only_on_server.len(), "record");
        terminal::say(match (args.prune, was_written) {
            (true, true) => format!("Removed {count} that the input lacks:"),
            (true, false) => format!("Would remove {count} that the input lacks:"),
            (false, _) => {
                format!("Kept {count} that the input lacks; --prune removes such records.")
            }
        });
        let removed = export.only_on_server.iter().filter(|_| args.prune);
        list(removed.map(Address::to_string).collect(), most);
    }
    if !export.losses.is_empty() {
        terminal::say(format_args!(
            "The server cannot hold {}:",
            counted(export.losses.len(), "value")
        ));
        if export.losses.len() > most {
            count_by_field(export);
            return terminal::say("--diff lists each.");
        }
        let line = |Loss { record, field, detail, .. }: &Loss| match export.is_ranked() {
            true => format!("{record}, {field}: {detail}"),
            false => format!("{record}: {detail}"),
        };
        list(export.losses.iter().map(line).collect(), most);
    }
}

fn list(lines: Vec<String>, most: usize) {
    lines.iter().take(most).for_each(|line| terminal::say(format_args!("  {}", plain(line))));
    if lines.len() > most {
        terminal::say(format_args!("  and {} more", lines.len() - most));
    }
}
