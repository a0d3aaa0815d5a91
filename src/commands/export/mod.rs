//! `spellwright export`.

mod onto;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use spellwright_convert::{Export, ExportTarget, export};
use spellwright_schema::OutputFile;
use spellwright_schema::internal::OutputKind;

use crate::failure::{Failure, Outcome, Status};
use crate::folder::{Output, Written};
use crate::input::{ReaderArgs, word};
use crate::terminal::{self, GOOD, Out, counted, plain};

const REPORT: &str = "report.md";
const MOST_FIELDS: usize = 10;

/// Write a pack in a server's own format, or edit a server's files to hold it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright export pack --to uox3 -o server-data
  spellwright export mudlib --to lpc -o mudlib
  spellwright export spells.xlsx --to fightclub -o compendium
  spellwright export pack --to uox3 --onto my-shard/data --diff
  spellwright export my-shard/data --numbers classic --to moongate -o moongate-root")]
pub(crate) struct Args {
    /// A pack, a project, or legacy files
    input: PathBuf,
    /// The format: fightclub, lpc, moongate or uox3
    #[arg(long, value_name = "SERVER", value_parser = word::<ExportTarget>)]
    to: ExportTarget,
    /// The folder to write
    #[arg(short, long, value_name = "DIR", required_unless_present = "onto")]
    output: Option<PathBuf>,
    /// A server's own folder, to edit in place; all of its files are replaced or none
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "force"])]
    onto: Option<PathBuf>,
    /// With --onto: show the changes and every loss, and write nothing
    #[arg(long, conflicts_with = "output")]
    diff: bool,
    /// With --onto: also remove the records that the input lacks
    #[arg(long, conflicts_with = "output")]
    prune: bool,
    /// Write nothing, and exit 1, if anything would be lost
    #[arg(long)]
    strict: bool,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    match (&args.onto, &args.output) {
        (Some(folder), _) => onto::run(&args, folder, out),
        (None, Some(folder)) => write_folder(&args, folder, out),
        (None, None) => Err(Failure::new("name a folder with -o or --onto")),
    }
}

fn write_folder(args: &Args, output: &Path, out: Out<'_>) -> Outcome {
    let kind = match args.to {
        ExportTarget::FightClub => OutputKind::FightClub,
        ExportTarget::Moongate => OutputKind::Moongate,
        ExportTarget::Uox3 => OutputKind::Uox3,
        // People go on to edit forms, so those are added to the folder and stay out of any manifest.
        ExportTarget::Lpc => {
            std::fs::create_dir_all(output).map_err(Failure::cannot("create", output))?;
            return onto::run(args, output, out);
        }
    };
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let mut export = terminal::with_progress("Exporting", || export(&reading.pack, args.to))?;
    if args.strict && (status == Status::Failed || !export.losses.is_empty()) {
        count_by_field(&export);
        return Ok(refuse_losses());
    }
    export.left_out.clone_from(&reading.left_out);
    let (written, report) = (export.files.len(), export.report());
    export.files.push(OutputFile::new(REPORT, report));
    let folder = Output::new(output, kind, &export.files).made_from(&reading);
    if folder.force(args.force).write()? == Written::KeptEarlier {
        return Ok(status);
    }
    writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {}", counted(written, "file"), output.display())?;
    out.flush()?;
    if !export.losses.is_empty() {
        terminal::say(format_args!(
            "The format cannot hold {}:",
            counted(export.losses.len(), "value")
        ));
        count_by_field(&export);
        let listed = if export.is_ranked() { "All are counted" } else { "Each is listed" };
        terminal::say(format_args!("{listed} in {}", output.join(REPORT).display()));
    }
    export.remarks.iter().for_each(|remark| terminal::say(plain(remark)));
    // The process is about to end, which frees a large pack faster than dropping it does.
    std::mem::forget((reading, export));
    Ok(status)
}

fn refuse_losses() -> Status {
    terminal::say("Nothing was written: --strict allows no loss.");
    Status::Failed
}

fn count_by_field(export: &Export) {
    let mut counts: IndexMap<_, usize> = IndexMap::new();
    for loss in &export.losses {
        *counts
            .entry((loss.record.split(' ').next().unwrap_or_default(), &loss.field))
            .or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    if !export.is_ranked() {
        counts.sort_by_key(|&(kind_and_field, count)| (Reverse(count), kind_and_field));
    }
    for ((kind, field), count) in counts.iter().take(MOST_FIELDS) {
        terminal::say(format_args!("{count:>7} {kind} {}", plain(field)));
    }
    if let Some(rest) = counts.get(MOST_FIELDS..).filter(|rest| !rest.is_empty()) {
        terminal::say(format_args!(
            "{:>7} in {}",
            rest.iter().map(|(_, count)| count).sum::<usize>(),
            counted(rest.len(), "other field")
        ));
    }
}
