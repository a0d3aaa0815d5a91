//! `spellwright cast`.

use std::path::PathBuf;

use spellwright_runtime::arena::{Entry, Venue};
use spellwright_runtime::{Event, Outcome as Ending};
use spellwright_schema::Seconds;

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::stage::{self, ArenaArgs, CastArgs};
use crate::terminal::{self, BOLD, DIM, Out, plain};

/// Cast one spell in the arena and print its timeline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright cast pack magic_arrow --target lich --seed 1
  spellwright cast pack polymorph --choose troll --scroll --set caster.magery=65
  spellwright cast page.html magic_machinegun --preset cambridge --set cast.time=0.25 --roll 14")]
pub(crate) struct Args {
    /// A pack, a project, or a legacy file or folder
    input: PathBuf,
    /// The spell's key, or system:key
    spell: String,
    /// The totals of real dice, used in order before the seed's
    #[arg(long, value_name = "TOTALS", value_delimiter = ',', allow_negative_numbers = true)]
    roll: Vec<i64>,
    /// Stop this many seconds after the spell lands [default: when all that ends within the hour has ended]
    #[arg(long, value_name = "SECONDS")]
    watch: Option<Seconds>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cast: CastArgs,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (book, status) = stage::rulebook(&args.reader, &args.input)?;
    let (venue, seed) = (Venue::new(&book), args.arena.seed());
    let mut staged = args.arena.setup(Some(&args.cast)).stage(&venue, &args.spell, seed)?;
    let sides = [("caster", staged.caster()), ("target", staged.target())];
    let before = sides.map(|(_, side)| staged.arena().describe(side));
    staged.arena_mut().force_rolls(args.roll.iter().copied());
    let outcome = staged.cast(args.watch.map(Seconds::millis))?;
    let arena = staged.arena();
    if let Some(rejected) = arena.rejected_roll() {
        return Err(Failure::new(format_args!("--roll does not fit: {rejected}")));
    }
    let mut events = arena.log().iter().filter_map(Entry::event);
    let has_errors = events.any(|event| matches!(event, Event::Error { .. }));

    if args.json {
        let mut json = staged.to_json(outcome);
        json.insert("seed".into(), seed.into());
        terminal::json(out, &json)?;
    } else {
        let spell = staged.spell();
        let about = format!("({}:{}, seed {seed})", spell.system, spell.key);
        writeln!(out, "{BOLD}{}{BOLD:#} {DIM}{}{DIM:#}", plain(spell.title()), plain(&about))?;
        for ((name, _), described) in sides.iter().zip(&before) {
            writeln!(out, "{DIM}{name:>8}  {}{DIM:#}", plain(described))?;
        }
        stage::print_timeline(&arena.timeline(arena.log()), out)?;
        writeln!(out, "{BOLD}Outcome: {}{BOLD:#}", outcome.name())?;
        for (name, side) in sides {
            writeln!(out, "{name:>8}  {}", plain(&arena.describe(side)))?;
        }
    }
    let unused: Vec<String> = arena.unused_rolls().map(|total| total.to_string()).collect();
    if !unused.is_empty() {
        terminal::say(format_args!("No dice were rolled for --roll {}.", unused.join(",")));
    }
    Ok(status.max(Status::failed_if(outcome == Ending::Error || has_errors)))
}
