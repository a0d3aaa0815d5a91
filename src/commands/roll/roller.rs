//! Rolling a table to the end: its row, the dice in that row, and the tables that it names.

use std::cell::OnceCell;

use indexmap::IndexSet;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use spellwright_convert::Notes;
use spellwright_schema::internal::{
    DiceUsage, Piece, ReferenceTarget, TableNames, TableReference, parse_result,
};
use spellwright_schema::{Chart, EvalError, Formula, Number, Row, Scope};

use super::result::{CellResult, InnerOutcome, InnerRoll, Pick, TableResult};
use crate::terminal::counted;

/// The limits on one result.
const MOST_LEVELS: usize = 32;
const MOST_ROLLS: u64 = 10_000;
const MOST_TEXT_BYTES: usize = 16 << 20;

/// How often `roll again` may land on the row that says so before it is taken for a cycle.
const MOST_REDRAWS: usize = 1000;

/// Why a roll has no result.
pub(super) enum RollError {
    /// This roll found no row, or ran into a cycle. Another may succeed.
    Missed(String),
    /// It is past a limit, or its dice cannot be rolled.
    Refused(String),
}

type Rolled<T> = Result<T, RollError>;

/// A pack's tables, each made ready when it is first rolled on.
pub(super) struct Tables<'a> {
    pub(super) names: TableNames<'a>,
    notes: &'a Notes,
    charts: Vec<OnceCell<Chart>>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(names: TableNames<'a>, notes: &'a Notes) -> Self {
        Self { charts: vec![OnceCell::new(); names.tables().len()], names, notes }
    }

    /// Whether a reference is a link to a note or heading that has no table.
    fn links_to_note(&self, written: &str) -> bool {
        let link = written.strip_suffix("]]").and_then(|rest| rest.rsplit_once("[["));
        let target = link.and_then(|(_, inner)| inner.split('|').next());
        target.is_some_and(|it| self.notes.has(it) && self.names.find(it, None).is_none())
    }

    pub(super) fn id(&self, table: usize) -> &'a str {
        &self.names.tables()[table].id
    }

    pub(super) fn chart(&self, table: usize) -> &Chart {
        self.charts[table].get_or_init(|| self.names.tables()[table].chart())
    }
}

/// A row of one of a table's lists, and how it was chosen.
pub(super) struct Choice<'a> {
    list: &'a Chart,
    pick: Pick<'a>,
    row: Row,
}

impl<'a> Choice<'a> {
    pub(super) fn new(
        list: &'a Chart,
        dice: Option<&Formula>,
        value: Option<i64>,
        row: Row,
    ) -> Self {
        let dice = dice.map(Formula::to_string);
        let (key, steps, key_heading) = (row.key.clone(), row.steps, list.key_heading());
        Self { list, pick: Pick { dice, value, row: key, steps, key_heading }, row }
    }
}

/// A row whose text is being finished.
struct OpenRow<'a> {
    table: usize,
    list: &'a Chart,
    row: Row,
}

pub(super) struct Roller<'a> {
    tables: &'a Tables<'a>,
    /// Picks the outermost rows and nothing else, so that a seed's rows do not depend on their text.
    outer: Dice,
    inner: Dice,
    /// Whether dice and references in the text are followed.
    finishes: bool,
    /// From the outermost row in.
    open_rows: Vec<OpenRow<'a>>,
    rolls: u64,
    text_bytes: usize,
    /// A sentence for each reference that has led nowhere, and each table with weights missing.
    pub(super) warnings: IndexSet<String>,
}

impl<'a> Roller<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, seed: u64, max_dice: u64, finishes: bool) -> Self {
        let dice = |stream| Dice { generator: Pcg32::new(seed, stream), max_dice, thrown: 0 };
        Self {
            tables,
            outer: dice(54),
            inner: dice(55),
            finishes,
            open_rows: Vec::new(),
            rolls: 0,
            text_bytes: 0,
            warnings: IndexSet::new(),
        }
    }

    /// Rolls on some of a table's lists, each with its own dice unless `dice` is given.
    pub(super) fn roll(
        &mut self,
        table: usize,
        lists: &'a [Chart],
        dice: Option<&Formula>,
    ) -> Rolled<TableResult<'a>> {
        (self.rolls, self.text_bytes, self.outer.thrown, self.inner.thrown) = (0, 0, 0, 0);
        self.open_rows.clear();
        self.roll_lists(table, lists, dice)
    }

    fn roll_lists(
        &mut self,
        table: usize,
        lists: &'a [Chart],
        dice: Option<&Formula>,
    ) -> Rolled<TableResult<'a>> {
        let mut choices = Vec::with_capacity(lists.len());
        for list in lists {
            let is_outermost = self.open_rows.is_empty() && choices.is_empty();
            choices.push(self.choose(table, list, dice, is_outermost)?);
        }
        self.finish(table, choices)
    }

    fn choose(
        &mut self,
        table: usize,
        list: &'a Chart,
        dice: Option<&Formula>,
        is_outermost: bool,
    ) -> Rolled<Choice<'a>> {
        let dice = dice.or(list.dice()).ok_or_else(|| {
            RollError::Refused(format!(
                "the table `{}` does not say what is rolled on it; give --dice, or look a row up with --value",
                self.tables.id(table)
            ))
        })?;
        if list.rows_without_weight() > 0 {
            let (table, rows) = (self.tables.id(table), counted(list.rows_without_weight(), "row"));
            self.warnings.insert(format!(
                "`{table}` has {rows} with no number for a weight, which no roll reaches"
            ));
        }
        let value = if is_outermost { &mut self.outer } else { &mut self.inner }.total(dice)?;
        let missed = |fault| RollError::Missed(format!("{dice} gave {value}, and {fault}"));
        Ok(Choice::new(list, Some(dice), Some(value), list.row(value).map_err(missed)?))
    }

    /// The result of rows that have been chosen, one from each list.
    pub(super) fn finish(
        &mut self,
        table: usize,
        choices: Vec<Choice<'a>>,
    ) -> Rolled<TableResult<'a>> {
        let (mut first, mut cells) = (None, Vec::new());
        for Choice { list, pick, row } in choices {
            let own_pick = first.is_some().then(|| pick.clone());
            first.get_or_insert(pick);
            self.open_rows.push(OpenRow { table, list, row: row.clone() });
            for (position, (column, cell)) in list.columns().iter().zip(row.cells).enumerate() {
                let (result, rolls) = self.finish_text(table, list, &cell.text)?;
                cells.push(CellResult {
                    column,
                    text: cell.text,
                    result,
                    pick: own_pick.clone(),
                    opens_list: position == 0,
                    is_weight: list.weight_column() == Some(position),
                    rolls,
                });
            }
            self.open_rows.pop();
        }
        let table = self.tables.id(table);
        let pick =
            first.ok_or_else(|| RollError::Missed(format!("the table `{table}` is empty")))?;
        Ok(TableResult { table, seed: None, pick, cells })
    }

    fn finish_text(
        &mut self,
        table: usize,
        list: &'a Chart,
        text: &str,
    ) -> Rolled<(String, Vec<InnerRoll<'a>>)> {
        let (mut result, mut rolls) = (String::new(), Vec::new());
        if !self.finishes {
            return Ok((text.to_owned(), rolls));
        }
        for piece in parse_result(text, table, &self.tables.names) {
            match piece {
                Piece::Text(words) => result.push_str(words),
                Piece::Dice { written, dice, usage } => {
                    let total = self.roll_dice(written, &dice, &mut rolls)?;
                    result.push_str(&match usage {
                        DiceUsage::Quantity => total.to_string(),
                        DiceUsage::Named => format!("{written} ({total})"),
                        DiceUsage::Bracketed => format!("{written} = {total}"),
                    });
                }
                Piece::Reference(reference) => {
                    let found = self.follow(&reference, table, list, &mut rolls)?;
                    // The sentence around a reference has its own full stop.
                    let is_whole = reference.written.len() == text.len();
                    result.push_str(if is_whole { &found } else { found.trim_end_matches('.') });
                }
            }
        }
        self.text_bytes += text.len() + result.len();
        if self.text_bytes > MOST_TEXT_BYTES && self.open_rows.len() > 1 {
            return Err(self.over_limit(format_args!("{MOST_TEXT_BYTES} bytes of text")));
        }
        Ok((result, rolls))
    }

    fn roll_dice(
        &mut self,
        written: &str,
        dice: &Formula,
        rolls: &mut Vec<InnerRoll<'a>>,
    ) -> Rolled<i64> {
        self.count_rolls(1)?;
        let value = self.inner.total(dice)?;
        let outcome = InnerOutcome::Dice { dice: dice.to_string(), value };
        rolls.push(InnerRoll { written: written.to_owned(), outcome });
        Ok(value)
    }

    /// The text that stands in place of a reference in a row of `list`.
    fn follow(
        &mut self,
        reference: &TableReference<'_>,
        from: usize,
        list: &'a Chart,
        rolls: &mut Vec<InnerRoll<'a>>,
    ) -> Rolled<String> {
        let written = reference.written;
        let other_table = match &reference.target {
            ReferenceTarget::Table(table) => Some(*table),
            ReferenceTarget::Again => None,
            ReferenceTarget::Broken(_) if self.tables.links_to_note(written) => {
                return Ok(written.to_owned());
            }
            ReferenceTarget::Broken(reason) => {
                let table = self.tables.id(from);
                self.warnings.insert(format!("`{written}` in `{table}` leads nowhere: {reason}"));
                let outcome = InnerOutcome::Broken { reason: reason.to_string() };
                rolls.push(InnerRoll { written: written.to_owned(), outcome });
                return Ok(written.to_owned());
            }
        };
        let times = match &reference.times {
            Some(dice) if dice.is_random() => self.roll_dice(dice.as_str(), dice, rolls)?,
            Some(count) => self.inner.total(count)?,
            None => 1,
        };
        self.count_rolls(times.try_into().unwrap_or(0))?;
        if self.open_rows.len() >= MOST_LEVELS {
            return Err(self.over_limit(format_args!("{MOST_LEVELS} tables deep")));
        }
        let mut summaries = Vec::new();
        for _ in 0..times {
            let found = match other_table {
                Some(table) => self.roll_other(table, reference.dice.as_ref())?,
                None => self.roll_again(from, list, reference.dice.as_ref())?,
            };
            let summary = found.summary();
            summaries.push(if times > 1 { summary.trim_end_matches('.').into() } else { summary });
            rolls.push(InnerRoll {
                written: written.to_owned(),
                outcome: InnerOutcome::Table(found),
            });
        }
        Ok(if summaries.is_empty() { "nothing".into() } else { summaries.join("; ") })
    }

    fn roll_other(&mut self, table: usize, dice: Option<&Formula>) -> Rolled<TableResult<'a>> {
        if self.open_rows.iter().any(|open| open.table == table) {
            return Err(self.cycle(table));
        }
        self.roll_lists(table, self.tables.chart(table).lists(), dice)
    }

    /// Another row of the same list. The rows that asked for it are passed over.
    fn roll_again(
        &mut self,
        table: usize,
        list: &'a Chart,
        dice: Option<&Formula>,
    ) -> Rolled<TableResult<'a>> {
        for _ in 0..MOST_REDRAWS {
            let choice = self.choose(table, list, dice, false)?;
            let is_it =
                |open: &OpenRow<'_>| std::ptr::eq(open.list, list) && open.row == choice.row;
            if !self.open_rows.iter().any(is_it) {
                return self.finish(table, vec![choice]);
            }
        }
        Err(self.cycle(table))
    }

    fn cycle(&self, back_to: usize) -> RollError {
        let tables = self.open_rows.iter().map(|open| open.table).skip_while(|&it| it != back_to);
        let ids: Vec<_> = tables.chain([back_to]).map(|table| self.tables.id(table)).collect();
        RollError::Missed(format!("the roll runs into a cycle of tables: {}", ids.join(" → ")))
    }

    fn count_rolls(&mut self, more: u64) -> Rolled<()> {
        self.rolls = self.rolls.saturating_add(more);
        if self.rolls > MOST_ROLLS {
            return Err(self.over_limit(format_args!("{MOST_ROLLS} further rolls")));
        }
        Ok(())
    }

    fn over_limit(&self, limit: std::fmt::Arguments<'_>) -> RollError {
        let table = self.open_rows.last().map_or("", |open| self.tables.id(open.table));
        RollError::Refused(format!(
            "a result of `{table}` takes the roll over the limit of {limit}; --as-written shows a row without following it"
        ))
    }
}

/// A stream of random numbers.
struct Dice {
    generator: Pcg32,
    max_dice: u64,
    /// How many dice the present result has taken, all of which count towards `max_dice`.
    thrown: u64,
}

impl Dice {
    fn total(&mut self, dice: &Formula) -> Rolled<i64> {
        let total = dice.eval(self).and_then(|total| match self.thrown > self.max_dice {
            true => Err(EvalError::TooManyDice(self.max_dice)),
            false => Ok(total.floor()),
        });
        total.map_err(|cause| RollError::Refused(format!("cannot roll `{dice}`: {cause}")))
    }
}

impl Scope for Dice {
    fn variable(&mut self, _slot: usize, name: &str) -> Result<Number, EvalError> {
        Err(EvalError::UnknownVariable(name.into()))
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.thrown += 1;
        let most = high.abs_diff(low);
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        let mut next = || u64::from(self.generator.next_u32());
        loop {
            let high_bits = if most > u32::MAX.into() { next() << 32 } else { 0 };
            let pick = (high_bits | next()) & mask;
            if pick <= most {
                return low.wrapping_add_unsigned(pick);
            }
        }
    }

    fn max_dice(&self) -> u64 {
        self.max_dice
    }
}
