//! `spellwright convert`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use spellwright_convert::{PROJECT_FILE, Reading};
use spellwright_schema::internal::OutputKind;
use spellwright_schema::{Diagnostic, Kind, OutputFile, Pack, Severity};

use crate::failure::{Failure, Outcome, Status};
use crate::folder::{Output, Written};
use crate::input::{ReaderArgs, show_errors};
use crate::terminal::{self, BAD, DIM, GOOD, Out, WARN, counted, plain};

pub(super) const REPORT: &str = "report.md";

/// Turn legacy files into a pack, with a report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright convert my-shard/data -o pack
  spellwright convert my-shard/data tuning -o pack   # tuning/*.toml patches the shard
  spellwright convert --check                        # in CI, beside a spellwright.toml")]
pub(crate) struct Args {
    /// What to read, each over the ones before it [default: the spellwright.toml here]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The folder to write [default: the project's `output`]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write nothing; print how the folder differs, and fail if it does
    #[arg(long)]
    check: bool,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long, conflicts_with = "check")]
    force: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(mut args: Args, out: Out<'_>) -> Outcome {
    if args.inputs.is_empty() {
        if !Path::new(PROJECT_FILE).is_file() {
            return Err(Failure::new(format!(
                "name an INPUT, or run this in a folder that has a {PROJECT_FILE}"
            )));
        }
        args.inputs.push(PROJECT_FILE.into());
    }
    let mut reading = args.reader.read_for(&args.inputs, args.output.as_deref())?;
    let own_output = reading
        .project
        .as_ref()
        .filter(|_| reading.is_project)
        .and_then(|project| project.output.clone());
    let output = args
        .output
        .or(own_output)
        .ok_or_else(|| Failure::new("say where to write the pack: -o DIR"))?;
    let findings = spellwright_check::findings_for_report(&reading)?;
    let left_out = reading.keep_sound_records(&args.reader.limits());
    let status = Status::failed_if(reading.has_errors());
    let files = terminal::with_progress("Converting", || files_of(&reading, &findings));

    let folder =
        Output::new(&output, OutputKind::Pack, &files).made_from(&reading).force(args.force);
    if args.check {
        show_errors(&reading.diagnostics);
        return Ok(status.max(print_drift(&folder, &output, files.len(), out)?));
    }
    if reading.pack.is_empty() {
        folder.check_folder()?;
        // An empty pack in place of the old one would help nobody.
        reading
            .diagnostics
            .iter()
            .take(10)
            .for_each(|found| terminal::say(terminal::render(found) + "\n"));
        terminal::error("no record could be read, so nothing was written");
        return Ok(Status::Failed);
    }
    show_errors(&reading.diagnostics);
    if folder.write()? == Written::KeptEarlier {
        return Ok(Status::Failed);
    }
    summarise(&reading, &findings, left_out, &output, out)?;
    // The process is about to end, which frees a large pack faster than dropping it does.
    std::mem::forget((reading, files));
    Ok(status)
}

fn files_of(reading: &Reading, findings: &[Diagnostic]) -> Vec<OutputFile> {
    let report = || reading.report.to_markdown(&reading.pack, findings);
    let (mut files, report) = rayon::join(|| reading.pack.to_files(), report);
    files.push(OutputFile::new(REPORT, report));
    files
}

fn print_drift(folder: &Output<'_>, output: &Path, files: usize, out: Out<'_>) -> Outcome {
    let changes = folder.changes()?;
    for change in &changes {
        let sides = [change.old.as_deref(), change.new];
        let name = |bytes: Option<&[u8]>, side| {
            bytes.map_or("/dev/null".into(), |_| format!("{side}/{}", change.path))
        };
        let [old, new] = sides.map(|bytes| String::from_utf8_lossy(bytes.unwrap_or_default()));
        terminal::unified_diff(out, [&name(sides[0], "a"), &name(sides[1], "b")], [&old, &new])?;
    }
    out.flush()?;
    match changes.len() {
        0 => terminal::say(format_args!(
            "{} is up to date ({}).",
            output.display(),
            counted(files, "file")
        )),
        drifted => terminal::error(format_args!(
            "{} has drifted from its sources in {}; run `spellwright convert` without --check",
            output.display(),
            counted(drifted, "file")
        )),
    }
    Ok(Status::failed_if(!changes.is_empty()))
}

fn summarise(
    reading: &Reading,
    findings: &[Diagnostic],
    left_out: usize,
    output: &Path,
    out: Out<'_>,
) -> std::io::Result<()> {
    for line in &reading.report.summary {
        writeln!(out, "{}", plain(line))?;
    }
    writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {}", record_counts(&reading.pack), output.display())?;
    out.flush()?;
    count_by_rule(findings);
    if left_out > 0 {
        terminal::say(format_args!(
            "Left out {}, for the errors above.",
            counted(left_out, "record")
        ));
    }
    terminal::say(format_args!("The full account is in {}", output.join(REPORT).display()));
    Ok(())
}

/// "64 spells, 672 mobiles, 10393 items, 900 other records".
pub(super) fn record_counts(pack: &Pack) -> String {
    let main_kinds = [Kind::Spell, Kind::Table, Kind::Mobile, Kind::Item];
    let mut counts: Vec<_> =
        main_kinds.iter().map(|&kind| (pack.records(kind).len(), kind.name())).collect();
    let others = Kind::ALL.iter().filter(|kind| !main_kinds.contains(kind));
    counts.push((others.map(|&kind| pack.records(kind).len()).sum(), "other record"));
    let present = counts.iter().filter(|(count, _)| *count > 0);
    present.map(|&(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

fn count_by_rule(diagnostics: &[Diagnostic]) {
    const MOST_RULES: usize = 12;
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for found in diagnostics {
        *counts.entry((found.severity, found.rule.name)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&((severity, _), count)| Reverse((severity, count)));
    for &((severity, rule), count) in counts.iter().take(MOST_RULES) {
        let style = match severity {
            Severity::Error => BAD,
            Severity::Warning => WARN,
            _ => DIM,
        };
        terminal::say(format_args!("{count:>7} {style}{severity:<7}{style:#} {rule}"));
    }
    if let Some(rest) = counts.get(MOST_RULES..).filter(|rest| !rest.is_empty()) {
        let total: usize = rest.iter().map(|(_, count)| count).sum();
        terminal::say(format_args!("{total:>7} more, under {}", counted(rest.len(), "other rule")));
    }
}
