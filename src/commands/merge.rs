//! `spellwright merge`.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use spellwright_convert::merge::{self, Conflict, Merged, Three};
use spellwright_convert::{ReadOptions, Reading};
use spellwright_schema::internal::OutputKind;
use spellwright_schema::{Diagnostic, Limits, OutputFile};

use super::convert::{REPORT, record_counts};
use crate::failure::{Failure, Outcome, Status};
use crate::folder::{Output, Written};
use crate::input::{ReaderArgs, show_errors};
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, Out, counted, plain};

/// A longer value is cut short on the terminal. The report and `--json` have all of it.
const LONGEST_SHOWN: usize = 300;

/// Make one pack with two sides' changes to a common base
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright merge uox3-0.99.3/data my-shard/data uox3-latest/data -o merged
  spellwright merge released my-pack their-pack -o merged --json")]
pub(crate) struct Args {
    /// What both sides started from: a pack, a project, or legacy files
    base: PathBuf,
    /// Your version of it, which wins conflicts
    mine: PathBuf,
    /// The other version, such as a new release
    theirs: PathBuf,
    /// The folder to write the merged pack to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print the conflicts as JSON
    #[arg(long)]
    json: bool,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

#[derive(Serialize)]
struct JsonSummary<'a> {
    changed_records: usize,
    conflicts: &'a [Conflict],
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let limits = args.reader.limits();
    let options = args.reader.options()?;
    let readings = terminal::with_progress("Reading", || read(&args, options))?;
    let mut incomplete = readings.each_ref().named().into_iter();
    if let Some((name, reading)) = incomplete.find(|(_, it)| is_incomplete(it, &limits)) {
        show_errors(&reading.diagnostics);
        terminal::error(format_args!(
            "{} could not be read in full, and what is missing would count as removed; nothing was written",
            name.to_uppercase()
        ));
        return Ok(Status::Failed);
    }

    let packs = readings.each_ref().map(|reading| &reading.pack);
    let mut merged = terminal::with_progress("Merging", || merge::merge(packs));
    for (name, reading) in readings.each_ref().named() {
        let lines = reading.report.summary.iter();
        merged.report.summary.extend(lines.map(|line| format!("{}: {line}", name.to_uppercase())));
    }
    merged.report.not_read.clone_from(&readings.mine.report.not_read);
    let (mut errors, mut files) =
        rayon::join(|| merged.pack.check(&limits), || merged.pack.to_files());
    errors.retain(Diagnostic::is_error);
    files.push(OutputFile::new(REPORT, merged.report.to_markdown(&merged.pack, &errors)));

    let mut folder = Output::new(&args.output, OutputKind::Pack, &files).force(args.force);
    for (_, reading) in readings.each_ref().named() {
        folder = folder.made_from(reading);
    }
    show_errors(&errors);
    if folder.write()? == Written::KeptEarlier {
        return Ok(Status::Failed);
    }
    if args.json {
        let Merged { changed_records, conflicts, .. } = &merged;
        terminal::json(out, &JsonSummary { changed_records: *changed_records, conflicts })?;
    } else {
        merged.conflicts.iter().try_for_each(|conflict| print_conflict(conflict, out))?;
        let counts = record_counts(&merged.pack);
        writeln!(out, "{GOOD}Wrote{GOOD:#} {counts} to {}", args.output.display())?;
    }
    out.flush()?;
    summarise(&merged, &args.output);
    Ok(Status::failed_if(!merged.conflicts.is_empty() || !errors.is_empty()))
}

fn read(args: &Args, mut options: ReadOptions) -> Result<Three<Reading>, Failure> {
    let read = |input: &PathBuf, options: &ReadOptions| {
        spellwright_check::read(std::slice::from_ref(input), options)
    };
    let mine = read(&args.mine, &options)?;
    options.era = options.era.or(merge::era_of(&mine.pack));
    let (base, theirs) =
        rayon::join(|| read(&args.base, &options), || read(&args.theirs, &options));
    Ok(Three { base: base?, mine, theirs: theirs? })
}

/// Whether an input has errors from reading it. An error that the pack's own rules find leaves the
/// record whole, so it can be merged, and is reported if the merged pack still has it.
fn is_incomplete(reading: &Reading, limits: &Limits) -> bool {
    let count = |all: &[Diagnostic]| all.iter().filter(|found| found.is_error()).count();
    reading.has_errors() && count(&reading.diagnostics) > count(&reading.pack.check(limits))
}

fn print_conflict(conflict: &Conflict, out: Out<'_>) -> io::Result<()> {
    let (place, explanation) = (conflict.to_string(), conflict.explanation());
    writeln!(
        out,
        "{BAD}conflict{BAD:#}: {BOLD}{}{BOLD:#}: {}",
        plain(&place),
        plain(&explanation)
    )?;
    for (name, value) in conflict.written_values().named() {
        writeln!(
            out,
            "  {DIM}{name:<6}{DIM:#}  {}",
            plain(&terminal::shortened(&value, LONGEST_SHOWN))
        )?;
    }
    Ok(())
}

fn summarise(merged: &Merged, output: &Path) {
    let conflicts = match merged.conflicts.len() {
        0 => "no conflicts".into(),
        count => counted(count, "conflict"),
    };
    let changed = counted(merged.changed_records, "record");
    terminal::say(format_args!("Merged the changes of MINE to {changed}, with {conflicts}."));
    if !merged.report.not_read.is_empty() {
        let paths = counted(merged.report.not_read.len(), "path");
        terminal::say(format_args!(
            "No reader takes {paths} of MINE, so any changes there are not merged."
        ));
    }
    terminal::say(format_args!("The full account is in {}", output.join(REPORT).display()));
}
