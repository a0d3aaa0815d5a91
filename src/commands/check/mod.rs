//! `spellwright check`.

mod fix;
mod output;
mod summary;

use std::path::PathBuf;

use spellwright_check::{BaselineChoice, CheckOptions, check, find_rule, updated_baseline};
use spellwright_schema::Rule;

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::staged::Staged;
use crate::terminal::{self, Out, counted, plain};
use output::Format;
use summary::Summary;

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
    /// Report and fix only this rule; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = find_rule, conflicts_with = "update_baseline")]
    rule: Vec<&'static Rule>,
    /// Print every finding of a rule that has many, and not only the first few
    #[arg(long)]
    all: bool,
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

impl Args {
    fn options(&self) -> Result<CheckOptions, Failure> {
        let mut options = CheckOptions::default();
        options.read = self.reader.options()?;
        options.baseline = match &self.baseline {
            Some(path) => BaselineChoice::File(path.clone()),
            None if self.no_baseline => BaselineChoice::Ignore,
            None => BaselineChoice::Project,
        };
        options.deny_warnings = self.deny_warnings;
        options.only_rules.clone_from(&self.rule);
        Ok(options)
    }
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (inputs, options) = (&args.inputs, &args.options()?);
    if args.update_baseline {
        let update = terminal::with_progress("Checking", || updated_baseline(inputs, options))?;
        Staged::new(&update.path, update.text.as_bytes())?.commit()?;
        let (count, path) = (counted(update.findings, "known finding"), update.path.display());
        writeln!(out, "Wrote {count} to {}", plain(&path.to_string()))?;
        return Ok(Status::Done);
    }
    let mut fixed = None;
    if args.fix || args.diff {
        let fixes = terminal::with_progress("Fixing", || spellwright_check::fix(inputs, options))?;
        fix::mention_skipped(&fixes);
        if args.diff {
            return fix::preview(&fixes, out);
        }
        fixed = Some(fix::write(&fixes)?);
    }
    let checked = terminal::with_progress("Checking", || check(inputs, options))?;
    let show_all = args.all || !args.rule.is_empty();
    output::write(args.format, show_all, &Summary { inputs, checked: &checked, fixed }, out)?;
    let status = Status::failed_if(checked.fails());
    // The process is about to end, which frees a large pack faster than dropping it does.
    std::mem::forget(checked);
    Ok(status)
}
