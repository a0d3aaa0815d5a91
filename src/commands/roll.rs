//! `spellwright roll`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::Serialize;
use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Band, Chart, EvalError, Formula, Index, Number, Pack, Row, Scope, Table};

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::terminal::{self, BOLD, DIM, Out, counted, plain};

/// Roll on a table, or look a value up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright roll wild_magic.md ember_surge
  spellwright roll mishaps.csv --dice 2d6+1 -n 3
  spellwright roll pack bonfire --value 14 --column heat")]
pub(crate) struct Args {
    /// A pack, a project, or a file of tables
    input: PathBuf,
    /// The table's id, its title, or its position from 1 [default: the only one]
    table: Option<String>,
    /// Look this number, or the row of this name, up and roll nothing
    #[arg(long, value_name = "N", allow_hyphen_values = true, conflicts_with_all = ["dice", "times"])]
    value: Option<String>,
    /// What to roll, such as 2d6+1 [default: the table's own dice]
    #[arg(long, value_name = "FORMULA")]
    dice: Option<Formula>,
    /// Roll this many times; JSON is then an array
    #[arg(short = 'n', long, value_name = "N")]
    times: Option<NonZeroUsize>,
    /// The same seed gives the same rolls [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print only this column's text
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

/// The row that one roll or look-up found.
#[derive(Serialize)]
struct Found<'a> {
    table: &'a str,
    dice: Option<&'a str>,
    seed: Option<u64>,
    value: Option<i64>,
    row: String,
    steps: i64,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    column: &'a str,
    text: String,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let table = chosen(&reading.pack, args.table.as_deref())?;
    let chart = table.chart();
    let column = args.column.as_deref().map(|name| chart.position(Some(name)));
    let column = column.transpose().map_err(Failure::new)?;
    let found = |value, row: Row| {
        let cells = chart.columns().iter().zip(row.cells).enumerate();
        let cells = cells
            .filter(|(position, _)| column.is_none_or(|wanted| wanted == *position))
            .map(|(_, (column, cell))| Cell { column, text: cell.text });
        let (row, steps, cells) = (row.key, row.steps, cells.collect());
        Found { table: &table.id, dice: None, seed: None, value, row, steps, cells }
    };

    let form = match (args.json, args.times) {
        (true, Some(_)) => Form::JsonArray,
        (true, None) => Form::Json,
        (false, _) if column.is_some() => Form::Cell,
        (false, _) => Form::Text,
    };
    let mut printer = Printer { out, chart: &chart, form, printed: 0, missed: 0 };
    if let Some(value) = &args.value {
        printer.print(look_up(&chart, table, value).map(|(value, row)| found(value, row)))?;
    } else {
        let dice = args.dice.as_ref().or(chart.dice()).ok_or_else(|| no_dice(table))?;
        let seed = args.seed.unwrap_or_else(crate::stage::new_seed);
        let mut roller = Roller(Pcg32::new(seed, 54), args.reader.limits().max_dice);
        for _ in 0..args.times.map_or(1, NonZeroUsize::get) {
            let cannot = |cause| Failure::new(format_args!("cannot roll `{dice}`: {cause}"));
            let value = dice.eval(&mut roller).map_err(cannot)?.floor();
            let row = chart.row(value).map_err(|fault| format!("{dice} gave {value}, and {fault}"));
            let (dice, seed) = (Some(dice.as_str()), Some(seed));
            printer.print(row.map(|row| Found { dice, seed, ..found(Some(value), row) }))?;
        }
    }
    Ok(status.max(printer.finish()?))
}

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text,
    /// Only the text of the cell that `--column` names.
    Cell,
    Json,
    /// An array with a result on each line.
    JsonArray,
}

/// Writes each result as it comes, so that memory does not grow with `-n`.
struct Printer<'a> {
    out: Out<'a>,
    chart: &'a Chart,
    form: Form,
    printed: usize,
    /// The rolls that found no row.
    missed: usize,
}

impl Printer<'_> {
    const MOST_MISSES_SHOWN: usize = 20;

    fn print(&mut self, result: Result<Found<'_>, String>) -> io::Result<()> {
        let found = match result {
            Ok(found) => found,
            Err(miss) => {
                self.missed += 1;
                if self.missed <= Self::MOST_MISSES_SHOWN {
                    terminal::error(miss);
                }
                return Ok(());
            }
        };
        self.printed += 1;
        match self.form {
            Form::Text => found.print(self.chart, self.out),
            Form::Cell => {
                found.cells.iter().try_for_each(|cell| writeln!(self.out, "{}", plain(&cell.text)))
            }
            Form::Json => terminal::json(self.out, &found),
            Form::JsonArray => {
                self.out.write_all(if self.printed == 1 { b"[\n  " } else { b",\n  " })?;
                terminal::write_json(self.out, &serde_json::to_string(&found)?)
            }
        }
    }

    fn finish(self) -> io::Result<Status> {
        if self.form == Form::JsonArray {
            writeln!(self.out, "{}]", if self.printed == 0 { "[" } else { "\n" })?;
        }
        if self.missed > Self::MOST_MISSES_SHOWN {
            terminal::error(format_args!("{} rolls in all found no row", self.missed));
        }
        Ok(Status::failed_if(self.missed > 0))
    }
}

/// The table that a user means.
fn chosen<'a>(pack: &'a Pack, name: Option<&str>) -> Result<&'a Table, Failure> {
    const MOST_LISTED: usize = 12;
    let tables = pack.tables.as_slice();
    let choices = || {
        let ids: Vec<&str> = tables.iter().take(MOST_LISTED).map(|table| &*table.id).collect();
        let more = if tables.len() > MOST_LISTED { " and more" } else { "" };
        format!("the input has {}: {}{more}", counted(tables.len(), "table"), ids.join(", "))
    };
    match (name, tables) {
        (_, []) => Err(Failure::new("the input has no table to roll on")),
        (None, [only]) => Ok(only),
        (None, _) => Err(Failure::new(format_args!("say which table; {}", choices()))),
        (Some(name), _) => Index::new(pack).find::<Table>(name).or_else(|fault| {
            let titled = tables.iter().find(|table| table.title.eq_ignore_ascii_case(name));
            let numbered = || tables.get(name.parse::<usize>().ok()?.checked_sub(1)?);
            titled.or_else(numbered).ok_or_else(|| Failure::new(format!("{fault} ({})", choices())))
        }),
    }
}

/// The row for a number, written as a table may write it (`00`, `3rd`), or the row of a name.
fn look_up(chart: &Chart, table: &Table, value: &str) -> Result<(Option<i64>, Row), String> {
    let number = Band::parse(value).and_then(|band| band.low.filter(|_| band.low == band.high));
    let numbered = number.map(|number| chart.row(number));
    match (numbered, chart.named(value)) {
        (Some(Ok(row)), _) => Ok((number, row)),
        (_, Some(row)) => Ok((None, row.clone())),
        (Some(Err(fault)), None) => Err(fault.to_string()),
        (None, None) => {
            let hint = did_you_mean(value, chart.named_rows().iter().map(|row| row.key.as_str()));
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            Err(format!("the table `{}` has no row `{value}`{hint}", table.id))
        }
    }
}

fn no_dice(table: &Table) -> Failure {
    Failure::new(format_args!(
        "the table `{}` does not say what is rolled on it; give --dice, or look a row up with --value",
        table.id
    ))
}

impl Found<'_> {
    fn print(&self, chart: &Chart, out: Out<'_>) -> io::Result<()> {
        let asked = self.value.map_or_else(|| self.row.clone(), |value| value.to_string());
        let heading = self.dice.unwrap_or(chart.key_heading());
        let joint = if heading.is_empty() { "" } else { " = " };
        write!(out, "{BOLD}{}{joint}{}{BOLD:#}", plain(heading), plain(&asked))?;
        match self.steps {
            0 if self.row.is_empty() || self.row == asked => writeln!(out)?,
            0 => writeln!(out, " {DIM}({}){DIM:#}", plain(&self.row))?,
            steps => {
                let steps = counted(steps.try_into().unwrap_or(usize::MAX), "step");
                writeln!(out, " {DIM}({}, and {steps} more){DIM:#}", plain(&self.row))?;
            }
        }
        for Cell { column, text } in self.cells.iter().filter(|cell| !cell.text.is_empty()) {
            let joint = if column.is_empty() { "" } else { ": " };
            writeln!(out, "  {}{joint}{}", plain(column), plain(text))?;
        }
        Ok(())
    }
}

struct Roller(Pcg32, u64);

impl Scope for Roller {
    fn variable(&mut self, _slot: usize, name: &str) -> Result<Number, EvalError> {
        Err(EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        let most = high.abs_diff(low);
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        let picks = std::iter::repeat_with(|| self.0.next_u32()).map(|bits| u64::from(bits) & mask);
        low.wrapping_add_unsigned({ picks }.find(|&pick| pick <= most).unwrap_or(0))
    }

    fn max_dice(&self) -> u64 {
        self.1
    }
}
