//! `spellwright test`.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde_json::json;
use spellwright_runtime::arena::Venue;
use spellwright_runtime::scenario::{self, Scenario};

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::stage;
use crate::terminal::{self, BAD, BOLD, GOOD, Out, counted, plain};

/// The end of a failed scenario's timeline is shown, and no more than this of it.
const MOST_MOMENTS: usize = 20;
/// Each runaway takes a whole limit's worth of time, so testing stops after this many.
const MOST_RUNAWAYS: usize = 2;

/// Run a pack's scenarios
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright test pack
  spellwright test pack fireball --list")]
pub(crate) struct Args {
    /// A pack or a project with scenarios in tests/
    input: PathBuf,
    /// Only those whose name or file holds this text
    filter: Option<String>,
    /// Name each scenario that passes, too
    #[arg(long)]
    list: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (book, status) = stage::rulebook(&args.reader, &args.input)?;
    let filter = args.filter.unwrap_or_default().to_lowercase();
    let mut scenarios = Vec::new();
    for attached in &book.pack().scenarios {
        let wanted = |it: &Scenario| {
            [it.name(), &attached.path].iter().any(|text| text.to_lowercase().contains(&filter))
        };
        scenarios.extend(Scenario::read(&attached.file).0.into_iter().filter(wanted));
    }
    match (scenarios.is_empty(), status) {
        (false, _) => {}
        (true, Status::Failed) => return Ok(status),
        _ if filter.is_empty() => {
            return Err(Failure::new(
                "the input has no scenario; they go in tests/*.toml of a pack",
            ));
        }
        _ => {
            return Err(Failure::new(format_args!(
                "no scenario has `{filter}` in its name or its file's"
            )));
        }
    }
    let venue = Venue::new(&book);
    let results = terminal::with_progress("Testing", || run_all(&scenarios, &venue));
    let failed = results.iter().flatten().count();
    if args.json {
        let row = |(scenario, failure): (&Scenario, &Option<Box<scenario::Failure>>)| {
            let span = failure.as_ref().map_or(scenario.span(), |failure| &failure.span);
            let why = failure.as_ref().map(
                |it| json!({ "message": it.message, "expected": it.expected, "actual": it.actual }),
            );
            let file = span.file().path.display().to_string();
            json!({ "name": scenario.name(), "file": file, "line": span.line(), "passed": why.is_none(), "failure": why })
        };
        terminal::json(out, &scenarios.iter().zip(&results).map(row).collect::<Vec<_>>())?;
    } else {
        for (scenario, result) in scenarios.iter().zip(&results) {
            match result {
                Some(failure) => print_failure(scenario, failure, out)?,
                None if args.list => writeln!(out, "{GOOD}ok{GOOD:#} {}", plain(scenario.name()))?,
                None => {}
            }
        }
        let (all, style) =
            (counted(scenarios.len(), "scenario"), if failed == 0 { GOOD } else { BAD });
        writeln!(
            out,
            "{style}{all}: {} passed, {failed} failed.{style:#}",
            scenarios.len() - failed
        )?;
    }
    Ok(status.max(Status::failed_if(failed > 0)))
}

/// Each scenario's failure, if any. Which ones are not run does not depend on the threads.
fn run_all(scenarios: &[Scenario], venue: &Venue<'_>) -> Vec<Option<Box<scenario::Failure>>> {
    let is_runaway =
        |result: &Option<Box<scenario::Failure>>| result.as_ref().is_some_and(|it| it.is_runaway);
    let seen = AtomicUsize::new(0);
    // Scenarios are handed out in order, so those that were started are the first of the list.
    let queue =
        scenarios.iter().enumerate().take_while(|_| seen.load(Ordering::Relaxed) < MOST_RUNAWAYS);
    let run = |(position, scenario): (usize, &Scenario)| {
        let result = scenario.run(venue).err();
        seen.fetch_add(is_runaway(&result).into(), Ordering::Relaxed);
        (position, result)
    };
    let mut started: Vec<_> = queue.par_bridge().map(run).collect();
    started.sort_by_key(|(position, _)| *position);

    let (mut results, mut runaways) = (Vec::new(), 0);
    for (_, result) in started {
        if runaways < MOST_RUNAWAYS {
            runaways += usize::from(is_runaway(&result));
            results.push(result);
        }
    }
    let reason = format!("{MOST_RUNAWAYS} scenarios before it went past a limit");
    let rest = &scenarios[results.len()..];
    results.extend(rest.iter().map(|scenario| Some(scenario.not_run(&reason))));
    results
}

fn print_failure(scenario: &Scenario, failure: &scenario::Failure, out: Out<'_>) -> io::Result<()> {
    writeln!(out, "{BAD}FAILED{BAD:#} {BOLD}{}{BOLD:#}", plain(scenario.name()))?;
    let place = format!("{}:{}", failure.span.file().path.display(), failure.span.line());
    writeln!(out, "  {}: {}", plain(&place), plain(&failure.message))?;
    for (expected, actual) in failure.expected.iter().zip(&failure.actual) {
        if expected == actual {
            writeln!(out, "    {}", plain(expected))?;
        } else {
            writeln!(
                out,
                "  {BAD}- {}{BAD:#}\n  {GOOD}+ {}{GOOD:#}",
                plain(expected),
                plain(actual)
            )?;
        }
    }
    stage::print_timeline(
        &failure.timeline[failure.timeline.len().saturating_sub(MOST_MOMENTS)..],
        out,
    )?;
    writeln!(out)
}
