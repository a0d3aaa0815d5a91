//! `spellwright diff`.

mod outcomes;

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use spellwright_convert::diff::{self, Change, Verb};
use spellwright_convert::{Reading, escape_markdown};

use crate::failure::{Outcome, Status};
use crate::input::ReaderArgs;
use crate::terminal::{self, BAD, BOLD, GOOD, Out, WARN, counted, plain};
use outcomes::Noticed;

/// A terminal gets this many lines on what was not compared; Markdown gets all.
const MOST_SKIPPED_SHOWN: usize = 20;

/// Say what changed in the game between two inputs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright diff old-shard/data my-shard/data
  spellwright diff released pack --breaking --format markdown > comment.md")]
pub(crate) struct Args {
    /// The earlier pack, project or legacy files
    old: PathBuf,
    /// The later ones
    new: PathBuf,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Fail when an id is gone
    #[arg(long)]
    breaking: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (old, old_status) = args.reader.read_sound(&args.old)?;
    let (new, new_status) = args.reader.read_sound(&args.new)?;
    let changes = terminal::with_progress("Comparing", || diff::compare(&old.pack, &new.pack));
    let skipped = not_compared([&old, &new]);
    let limits = args.reader.limits();
    let noticed = || {
        terminal::with_progress("Casting", || {
            outcomes::compare([old.pack, new.pack], &changes, &limits)
        })
    };
    match if args.json { Format::Json } else { args.format } {
        Format::Text => text(&changes, &noticed(), out)?,
        Format::Markdown => markdown(&changes, &noticed(), &skipped, out)?,
        Format::Json => terminal::json(out, &changes)?,
    }
    out.flush()?;
    terminal::say(summary(&changes));
    say_not_compared(&skipped);
    let gone = changes
        .iter()
        .filter(|change| change.change == Verb::Removed && change.kind != "script")
        .count();
    if args.breaking && gone > 0 {
        terminal::error(format_args!(
            "{} gone, which breaks whatever names them",
            counted(gone, "id")
        ));
    }
    Ok(Status::failed_if(args.breaking && gone > 0).max(old_status).max(new_status))
}

/// A line for each part of the inputs that may differ unseen.
fn not_compared(sides: [&Reading; 2]) -> Vec<String> {
    let unread: BTreeSet<_> = sides.iter().flat_map(|side| &side.report.not_read).collect();
    let mut lines: Vec<_> =
        unread.iter().map(|(path, reason)| format!("{path}: {reason}")).collect();
    let scenarios = sides.iter().flat_map(|side| &side.pack.scenarios);
    let scenarios: BTreeSet<_> = scenarios.map(|scenario| &scenario.path).collect();
    if !scenarios.is_empty() {
        let count = counted(scenarios.len(), "scenario file");
        lines.insert(0, format!("tests/: {count}, which cannot change the game"));
    }
    lines
}

fn say_not_compared(skipped: &[String]) {
    if skipped.is_empty() {
        return;
    }
    terminal::say("Not compared:");
    for line in skipped.iter().take(MOST_SKIPPED_SHOWN) {
        terminal::say(format_args!("  {}", plain(line)));
    }
    if skipped.len() > MOST_SKIPPED_SHOWN {
        let rest = skipped.len() - MOST_SKIPPED_SHOWN;
        terminal::say(format_args!("  and {rest} more, which `--format markdown` lists"));
    }
}

fn summary(changes: &[Change]) -> String {
    if changes.is_empty() {
        return "No differences.".into();
    }
    let count = |verb| changes.iter().filter(|change| change.change == verb).count();
    format!(
        "{}, {} added, {} removed.",
        counted(count(Verb::Changed), "change"),
        count(Verb::Added),
        count(Verb::Removed)
    )
}

fn by_kind(changes: &[Change]) -> impl Iterator<Item = &[Change]> {
    changes.chunk_by(|a, b| a.kind == b.kind)
}

fn text(changes: &[Change], noticed: &[Noticed], out: Out<'_>) -> io::Result<()> {
    for change in changes {
        let (style, sign) = match change.change {
            Verb::Added => (GOOD, '+'),
            Verb::Removed => (BAD, '-'),
            _ => (WARN, '~'),
        };
        let (id, what) = (plain(&change.id), change.to_string());
        writeln!(
            out,
            "{style}{sign}{style:#} {} {BOLD}{id}{BOLD:#}: {}",
            change.kind,
            plain(&what)
        )?;
    }
    if !noticed.is_empty() {
        writeln!(out, "\n{BOLD}What players would notice{BOLD:#}")?;
    }
    noticed.iter().try_for_each(|it| writeln!(out, "  {}: {}", plain(&it.spell), it.differences))
}

fn markdown(
    changes: &[Change],
    noticed: &[Noticed],
    skipped: &[String],
    out: Out<'_>,
) -> io::Result<()> {
    writeln!(out, "## Changes in the game\n\n{}", summary(changes))?;
    if !noticed.is_empty() {
        writeln!(out, "\n| Spell | What players would notice |\n|---|---|")?;
    }
    for Noticed { spell, differences } in noticed {
        writeln!(out, "| {} | {differences} |", escape_markdown(spell))?;
    }
    for group in by_kind(changes) {
        writeln!(out, "\n| {} | Change |\n|---|---|", group[0].kind)?;
        for change in group {
            writeln!(
                out,
                "| {} | {} |",
                escape_markdown(&change.id),
                escape_markdown(&change.to_string())
            )?;
        }
    }
    if !skipped.is_empty() {
        writeln!(out, "\n### Not compared\n")?;
    }
    skipped.iter().try_for_each(|line| writeln!(out, "- {}", escape_markdown(line)))
}
