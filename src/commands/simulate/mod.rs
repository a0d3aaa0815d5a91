//! `spellwright simulate`.

mod data;
mod text;

use std::num::NonZeroU64;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressDrawTarget};
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::{Casts, Duels, Trials};
use spellwright_schema::{Number, Range};

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::stage::{self, ArenaArgs, CastArgs};
use crate::terminal::{self, BOLD, DIM, Out, plain};

/// The two sides of a duel, in the order of the pairs in [`Duels`].
const SIDES: [&str; 2] = ["caster", "target"];
const MOST_SWEEP_STEPS: usize = 1000;

/// Cast a spell many times, or fight many duels, and print what comes of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright simulate pack fireball -n 100000 --target lich
  spellwright simulate pack energy_bolt --sweep caster.magery=40..100:10 --csv
  spellwright simulate pack flame_strike --duel --target lich
  spellwright simulate pack energy_bolt --duel --target-spell flame_strike")]
pub(crate) struct Args {
    /// A pack, a project, or a legacy file or folder
    input: PathBuf,
    /// The spell's key, or system:key; in a duel without one, the caster fights as a creature does
    #[arg(required_unless_present = "duel")]
    spell: Option<String>,
    /// How many casts or duels [default: 10000 casts, 1000 duels]
    #[arg(short = 'n', long, value_name = "N")]
    casts: Option<NonZeroU64>,
    /// Run once for each value of a path, such as caster.magery=0..120:10
    #[arg(long, value_name = "PATH=FROM..TO[:STEP]", value_parser = sweep)]
    sweep: Option<Sweep>,
    /// Set the caster and the target on each other until one is dead
    #[arg(long, conflicts_with_all = ["scroll", "choose"])]
    duel: bool,
    /// In a duel, the spell that the target casts, with the caster's skills, books and reagents [default: it fights as a creature does]
    #[arg(long, value_name = "SPELL", requires = "duel")]
    target_spell: Option<String>,
    /// In a duel, the item template that the caster strikes with [default: its fists, or its own damage]
    #[arg(long, value_name = "TEMPLATE", requires = "duel")]
    caster_weapon: Option<String>,
    /// The same for the target
    #[arg(long, value_name = "TEMPLATE", requires = "duel")]
    target_weapon: Option<String>,
    /// Print JSON; an array for a sweep
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, a row for each run
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    cast: CastArgs,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    reader: ReaderArgs,
}

#[derive(Clone)]
struct Sweep {
    path: String,
    values: Vec<Number>,
}

fn sweep(text: &str) -> Result<Sweep, String> {
    let wrong =
        || "write PATH=FROM..TO or PATH=FROM..TO:STEP, such as caster.magery=0..120:10".to_owned();
    let (path, rest) = text.split_once('=').unwrap_or((text, "0..120:10"));
    let (range, step) =
        rest.split_once(':').map_or((rest, None), |(range, step)| (range, Some(step)));
    let range: Range<Number> = range.parse().map_err(|_| wrong())?;
    let is_wide = range.high.checked_sub(range.low).is_none_or(|width| width > 30.into());
    let step = step
        .map_or(Ok(if is_wide { 10 } else { 1 }.into()), str::parse::<Number>)
        .map_err(|_| wrong())?;
    let values = std::iter::successors(Some(range.low), |value| value.checked_add(step));
    let values: Vec<Number> =
        values.take_while(|value| *value <= range.high).take(MOST_SWEEP_STEPS + 1).collect();
    match values.len() {
        _ if step <= Number::ZERO => Err(wrong()),
        0 => Err(wrong()),
        1..=MOST_SWEEP_STEPS => Ok(Sweep { path: path.into(), values }),
        _ => Err(format!("a sweep has at most {MOST_SWEEP_STEPS} steps")),
    }
}

/// What one run came to.
enum Tally {
    Casts(Casts),
    Duels(Duels),
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (book, status) = stage::rulebook(&args.reader, &args.input)?;
    let (venue, seed, mut setup) =
        (Venue::new(&book), args.arena.seed(), args.arena.setup(Some(&args.cast)));
    let weapons = SIDES.into_iter().zip([&args.caster_weapon, &args.target_weapon]);
    let weapons =
        weapons.filter_map(|(side, weapon)| Some((format!("{side}.weapon"), weapon.clone()?)));
    setup.settings.splice(..0, weapons);
    let count = args.casts.map_or(if args.duel { 1000 } else { 10_000 }, NonZeroU64::get);
    let values = args
        .sweep
        .as_ref()
        .map_or(vec![None], |sweep| sweep.values.iter().copied().map(Some).collect());
    let setup_at = |value: Option<Number>| {
        let mut setup = setup.clone();
        setup.settings.extend(
            args.sweep.as_ref().zip(value).map(|(it, value)| (it.path.clone(), value.to_string())),
        );
        setup
    };
    let bar = ProgressBar::with_draw_target(
        Some(count.saturating_mul(values.len() as u64)),
        ProgressDrawTarget::stderr(),
    );
    let advance = |done| bar.inc(done);
    let trials = Trials::new(count, seed).reporting(&advance);
    let tally = |setup: &Setup| match args.spell.as_deref() {
        Some(spell) if !args.duel => trials.cast(&venue, setup, spell).map(Tally::Casts),
        spell => {
            trials.duel(&venue, setup, [spell, args.target_spell.as_deref()]).map(Tally::Duels)
        }
    };
    let runs: Result<Vec<_>, Failure> =
        values.iter().map(|&value| Ok((value, tally(&setup_at(value))?))).collect();
    bar.finish_and_clear();
    let (runs, path) = (runs?, args.sweep.as_ref().map(|sweep| sweep.path.as_str()));

    if args.json {
        terminal::json(out, &data::json(&runs, path, seed))?;
    } else if args.csv {
        data::csv(&runs, path, out)?;
    } else {
        heading(&args, &venue, &setup_at(values[0]), (count, seed), out)?;
        text::print(&runs, path, out)?;
    }
    let errors = runs.iter().flat_map(|(_, tally)| match tally {
        Tally::Casts(Casts { errors, .. }) | Tally::Duels(Duels { errors, .. }) => errors.keys(),
    });
    let errors: std::collections::BTreeSet<&String> = errors.collect();
    errors.iter().for_each(terminal::error);
    Ok(status.max(Status::failed_if(!errors.is_empty())))
}

fn heading(
    args: &Args,
    venue: &Venue<'_>,
    setup: &Setup,
    (count, seed): (u64, u64),
    out: Out<'_>,
) -> Result<(), Failure> {
    let Some(spell) = args.spell.as_deref().filter(|_| !args.duel) else {
        return Ok(writeln!(out, "{BOLD}{count} duels{BOLD:#} {DIM}(seed {seed}){DIM:#}")?);
    };
    let staged = setup.stage(venue, spell, seed)?;
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}, {count} casts {DIM}(seed {seed}){DIM:#}",
        plain(staged.spell().title())
    )?;
    Ok(stage::print_timeline(&staged.arena().timeline(staged.arena().log()), out)?)
}
