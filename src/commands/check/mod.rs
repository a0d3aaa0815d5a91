//! `spellwright check`.

mod baseline;
mod fix;
mod levels;
mod output;
mod scope;
mod stale_baseline;
mod summary;
mod suppress;
mod unknown_rule;
mod unused_suppression;

use std::path::{Path, PathBuf};

use spellwright_convert::CheckSettings;
use spellwright_schema::{Diagnostic, Rule, Severity};

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::terminal::{self, Out, counted};
use baseline::Baseline;
use levels::Levels;
use output::Format;
use scope::Checked;
use summary::Summary;

/// The rules about `check`'s own comments and files.
pub(crate) static RULES: &[&Rule] =
    &[&stale_baseline::RULE, &unknown_rule::RULE, &unused_suppression::RULE];

/// One fix can uncover another, but never for this long.
const MOST_FIX_ROUNDS: usize = 10;

/// Report every fault in a pack or in legacy files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright check my-shard/data
  spellwright check my-shard/data --baseline known.json --update-baseline   # accept today's faults
  spellwright check my-shard/data --baseline known.json --deny-warnings     # fail on new ones
  spellwright check my-shard/data --diff                                    # preview --fix")]
pub(crate) struct Args {
    /// What to check; a part of a shard or pack is checked with the whole around it [default: this folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Fail on warnings as well as errors
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the known findings that this file lists [default: the project's `check.baseline`]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's findings to the baseline, in place of what it holds
    #[arg(long, alias = "write-baseline", conflicts_with_all = ["fix", "diff", "format"])]
    update_baseline: bool,
    /// Ignore the project's baseline
    #[arg(long, conflicts_with_all = ["baseline", "update_baseline"])]
    no_baseline: bool,
    /// Make the edits that cannot change what the files mean
    #[arg(long)]
    fix: bool,
    /// Write nothing; print what --fix would change, and fail if there is anything
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

/// What is left to report once levels, comments and the baseline have had their say.
struct Verdict {
    findings: Vec<Diagnostic>,
    summary: Summary,
    deny_warnings: bool,
}

pub(super) fn run(mut args: Args, out: Out<'_>) -> Outcome {
    args.reader.strict = true;
    if args.update_baseline {
        return update_baseline(&args, out);
    }
    let mut verdict = judge(&args)?;
    if args.diff {
        return fix::preview(&verdict.findings, out);
    }
    if args.fix {
        let mut fixed = 0;
        for _ in 0..MOST_FIX_ROUNDS {
            match fix::apply(&verdict.findings)? {
                0 => break,
                count => fixed += count,
            }
            verdict = judge(&args)?;
        }
        verdict.summary.fixed = Some(fixed);
    }
    output::write(args.format, &verdict.findings, &verdict.summary, out)?;
    let least = if verdict.deny_warnings { Severity::Warning } else { Severity::Error };
    Ok(Status::failed_if(verdict.findings.iter().any(|found| found.severity >= least)))
}

/// Reads the inputs, and applies the project's levels and the files' comments.
fn gather(args: &Args) -> Result<(Checked, Levels), Failure> {
    let mut checked = scope::read(&args.inputs, &args.reader)?;
    let levels = Levels::of(checked.project.as_ref())?;
    checked.summary.suppressed = suppress::apply(&checked.files, &mut checked.findings);
    levels.apply(&mut checked.findings);
    checked.keep_to_focus();
    Ok((checked, levels))
}

fn baseline_path<'a>(args: &'a Args, settings: Option<&'a CheckSettings>) -> Option<&'a Path> {
    let own = settings.and_then(|settings| settings.baseline.as_deref());
    args.baseline.as_deref().or(own).filter(|_| !args.no_baseline)
}

fn judge(args: &Args) -> Result<Verdict, Failure> {
    let (mut checked, levels) = gather(args)?;
    let settings = checked.project.as_ref().map(|project| &project.check);
    let deny_warnings =
        args.deny_warnings || settings.is_some_and(|settings| settings.deny_warnings);
    if let Some(path) = baseline_path(args, settings) {
        let baseline = Baseline::read(path)?;
        let covered = checked.coverage(args.baseline.is_none());
        let before = checked.findings.len();
        let mut stale = baseline.subtract(&mut checked.findings, &covered);
        checked.summary.known = before - checked.findings.len();
        levels.apply(&mut stale);
        checked.findings.extend(stale);
    }
    Ok(Verdict { findings: checked.findings, summary: checked.summary, deny_warnings })
}

fn update_baseline(args: &Args, out: Out<'_>) -> Outcome {
    let (checked, _) = gather(args)?;
    let settings = checked.project.as_ref().map(|project| &project.check);
    let path = baseline_path(args, settings)
        .ok_or_else(|| Failure::new("say which file to write: --baseline FILE"))?;
    let covered = checked.coverage(args.baseline.is_none());
    let count = baseline::update(path, &checked.findings, &covered)?;
    let path = path.display().to_string();
    writeln!(out, "Wrote {} to {}", counted(count, "known finding"), terminal::plain(&path))?;
    Ok(Status::Done)
}
