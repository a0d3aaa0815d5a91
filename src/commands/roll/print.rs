//! Writing the results of `roll`.

use std::io;

use super::result::{InnerOutcome, InnerRoll, Pick, TableResult};
use crate::failure::Status;
use crate::terminal::{self, BOLD, DIM, Out, counted, plain};

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    /// Only the text of the cell that `--column` names.
    Cell,
    Json,
    /// An array with a result on each line.
    JsonArray,
}

/// Writes each result as it comes, so that memory does not grow with `-n`.
pub(super) struct Printer<'a> {
    out: Out<'a>,
    form: Form,
    printed: usize,
    /// The rolls that found no row, or ran into a cycle.
    missed: usize,
}

impl<'a> Printer<'a> {
    const MOST_MISSES_SHOWN: usize = 20;

    pub(super) fn new(out: Out<'a>, form: Form) -> Self {
        Self { out, form, printed: 0, missed: 0 }
    }

    /// Writes a result, or why a roll has none.
    pub(super) fn print(&mut self, result: Result<TableResult<'_>, String>) -> io::Result<()> {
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
            Form::Text => write_result(self.out, &found, 0),
            Form::Cell => found
                .cells
                .iter()
                .try_for_each(|cell| writeln!(self.out, "{}", plain(&cell.result))),
            Form::Json => terminal::json(self.out, &found),
            Form::JsonArray => {
                self.out.write_all(if self.printed == 1 { b"[\n  " } else { b",\n  " })?;
                terminal::write_json(self.out, &serde_json::to_string(&found)?)
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<Status> {
        if self.form == Form::JsonArray {
            writeln!(self.out, "{}]", if self.printed == 0 { "[" } else { "\n" })?;
        }
        if self.missed > Self::MOST_MISSES_SHOWN {
            terminal::error(format_args!(
                "{} rolls in all found no row or ran into a cycle",
                self.missed
            ));
        }
        Ok(Status::failed_if(self.missed > 0))
    }
}

/// The roll, then each cell with the rolls that it asked for set in under it.
fn write_result(out: Out<'_>, found: &TableResult<'_>, indent: usize) -> io::Result<()> {
    write_pick(out, &found.pick)?;
    for cell in &found.cells {
        if let Some(pick) = cell.pick.as_ref().filter(|_| cell.opens_list) {
            write!(out, "{:indent$}", "")?;
            write_pick(out, pick)?;
        }
        if !cell.text.is_empty() {
            let joint = if cell.column.is_empty() { "" } else { ": " };
            writeln!(out, "{:indent$}  {}{joint}{}", "", plain(cell.column), plain(&cell.result))?;
        }
        cell.rolls.iter().try_for_each(|roll| write_inner(out, roll, indent + 4))?;
    }
    Ok(())
}

fn write_inner(out: Out<'_>, roll: &InnerRoll<'_>, indent: usize) -> io::Result<()> {
    write!(out, "{:indent$}{DIM}{}{DIM:#}", "", plain(&roll.written))?;
    match &roll.outcome {
        InnerOutcome::Dice { value, .. } => writeln!(out, " {DIM}= {value}{DIM:#}"),
        InnerOutcome::Broken { reason } => writeln!(out, "{DIM}: {}{DIM:#}", plain(reason)),
        InnerOutcome::Table(found) => {
            write!(out, "{DIM}:{DIM:#} ")?;
            write_result(out, found, indent)
        }
    }
}

fn write_pick(out: Out<'_>, pick: &Pick<'_>) -> io::Result<()> {
    let Pick { dice, value, row, steps, key_heading } = pick;
    let asked = value.map_or_else(|| row.clone(), |value| value.to_string());
    let heading = dice.as_deref().unwrap_or(key_heading);
    let joint = if heading.is_empty() { "" } else { " = " };
    write!(out, "{BOLD}{}{joint}{}{BOLD:#}", plain(heading), plain(&asked))?;
    match *steps {
        0 if row.is_empty() || *row == asked => writeln!(out),
        0 => writeln!(out, " {DIM}({}){DIM:#}", plain(row)),
        steps => {
            let steps = counted(steps.try_into().unwrap_or(usize::MAX), "step");
            writeln!(out, " {DIM}({}, and {steps} more){DIM:#}", plain(row))
        }
    }
}
