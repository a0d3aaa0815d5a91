//! `spellwright roll`.

mod print;
mod result;
mod roller;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use spellwright_schema::internal::{NamedTable, TableNames, did_you_mean, leading_dice};
use spellwright_schema::{Band, Chart, Formula, Index, Pack, ParseFormulaError, Table};

use crate::failure::{Failure, Outcome};
use crate::input::ReaderArgs;
use crate::terminal::{self, Out, counted, plain};
use print::{Form, Printer};
use result::TableResult;
use roller::{Choice, RollError, Roller, Tables};

/// Roll on a table, or look a value up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright roll wild_magic.md ember_surge
  spellwright roll mishaps.csv --dice 2d6+1 -n 3
  spellwright roll campaign road --value 12 --finish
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
    #[arg(long, value_name = "FORMULA", value_parser = dice_or_formula)]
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
    /// With --value: roll the dice and tables that the row names
    #[arg(long, requires = "value")]
    finish: bool,
    /// Print the row as the table has it, and roll nothing that it names
    #[arg(long, conflicts_with = "finish")]
    as_written: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

/// A formula, or dice in a spelling that only tables use, such as `2W6`.
fn dice_or_formula(text: &str) -> Result<Formula, ParseFormulaError> {
    let formula = text.parse::<Formula>();
    let is_plain = formula.as_ref().is_ok_and(|formula| formula.variables().len() == 0);
    match leading_dice(text) {
        Some((dice, "")) if !is_plain => Ok(dice),
        _ => formula,
    }
}

impl Args {
    fn form(&self) -> Form {
        match (self.json, self.times) {
            (true, Some(_)) => Form::JsonArray,
            (true, None) => Form::Json,
            (false, _) if self.column.is_some() => Form::Cell,
            (false, _) => Form::Text,
        }
    }
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let tables = Tables::new(TableNames::new(&reading.pack), &reading.notes);
    let table = chosen(&reading.pack, &tables.names, args.table.as_deref())?;
    let (lists, column) = lists_with(tables.chart(table), args.column.as_deref())?;
    let is_rolled = args.value.is_none() || args.finish;
    let seed = args.seed.unwrap_or_else(crate::stage::new_seed);
    let max_dice = args.reader.limits().max_dice;
    let mut roller = Roller::new(&tables, seed, max_dice, is_rolled && !args.as_written);

    let mut printer = Printer::new(out, args.form());
    for _ in 0..args.times.map_or(1, NonZeroUsize::get) {
        let rolled = match &args.value {
            Some(value) => look_up_in_each(lists, tables.id(table), value)
                .and_then(|choices| roller.finish(table, choices)),
            None => roller.roll(table, lists, args.dice.as_ref()),
        };
        printer.print(match rolled {
            Ok(mut found) => {
                if let Some(column) = column {
                    found.cells = found.cells.into_iter().skip(column).take(1).collect();
                }
                Ok(TableResult { seed: is_rolled.then_some(seed), ..found })
            }
            Err(RollError::Missed(why)) => Err(why),
            Err(RollError::Refused(why)) => return Err(Failure::new(why)),
        })?;
    }
    for warning in &roller.warnings {
        terminal::say(format_args!("warning: {}", plain(warning)));
    }
    Ok(status.max(printer.finish()?))
}

/// The lists to roll on: the one that has the column, with the column's position in it, or all.
fn lists_with<'a>(
    chart: &'a Chart,
    column: Option<&str>,
) -> Result<(&'a [Chart], Option<usize>), Failure> {
    let Some(name) = column else { return Ok((chart.lists(), None)) };
    let list = chart.lists().iter().find(|list| list.column(name).is_some()).unwrap_or(chart);
    Ok((std::slice::from_ref(list), Some(list.position(column).map_err(Failure::new)?)))
}

/// The position of the table that a user means.
fn chosen(pack: &Pack, names: &TableNames<'_>, name: Option<&str>) -> Result<usize, Failure> {
    const MOST_LISTED: usize = 12;
    let tables = pack.tables.as_slice();
    let choices = || {
        let ids: Vec<&str> = tables.iter().take(MOST_LISTED).map(|table| &*table.id).collect();
        let more = if tables.len() > MOST_LISTED { " and more" } else { "" };
        format!("the input has {}: {}{more}", counted(tables.len(), "table"), ids.join(", "))
    };
    let name = match (name, tables) {
        (_, []) => return Err(Failure::new("the input has no table to roll on")),
        (None, [_]) => return Ok(0),
        (None, _) => return Err(Failure::new(format_args!("say which table; {}", choices()))),
        (Some(name), _) => name,
    };
    let with_id = tables.iter().position(|table| &*table.id == name);
    let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let numbered = numbered.filter(|&position| position < tables.len());
    match with_id.or(numbered).map(NamedTable::One).or_else(|| names.find(name, None)) {
        Some(NamedTable::One(position)) => Ok(position),
        Some(NamedTable::Several(a, b)) => Err(Failure::new(format_args!(
            "several files have a table `{name}`; say which, such as `{}` or `{}`",
            tables[a].id, tables[b].id
        ))),
        None => {
            let unknown = |fault| Failure::new(format!("{fault} ({})", choices()));
            let table = Index::new(pack).find::<Table>(name).map_err(unknown)?;
            Ok(tables.iter().position(|other| other.id == table.id).unwrap_or(0))
        }
    }
}

/// The row for a value in each list that has one.
fn look_up_in_each<'a>(
    lists: &'a [Chart],
    table: &str,
    value: &str,
) -> Result<Vec<Choice<'a>>, RollError> {
    let (found, missed): (Vec<_>, Vec<_>) =
        lists.iter().map(|list| look_up(list, table, value)).partition(Result::is_ok);
    let wanted = if found.is_empty() { missed } else { found };
    wanted.into_iter().collect::<Result<_, _>>().map_err(RollError::Missed)
}

/// The row for a number, written as a table may write it (`00`, `3rd`), or the row of a name.
fn look_up<'a>(chart: &'a Chart, table: &str, value: &str) -> Result<Choice<'a>, String> {
    let number = Band::parse(value).and_then(|band| band.low.filter(|_| band.low == band.high));
    let numbered = number.map(|number| chart.row(number));
    match (numbered, chart.named(value)) {
        (Some(Ok(row)), _) => Ok(Choice::new(chart, None, number, row)),
        (_, Some(row)) => Ok(Choice::new(chart, None, None, row.clone())),
        (Some(Err(fault)), None) => Err(fault.to_string()),
        (None, None) => {
            let hint = did_you_mean(value, chart.named_rows().iter().map(|row| row.key.as_str()));
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            Err(format!("the table `{table}` has no row `{value}`{hint}"))
        }
    }
}
