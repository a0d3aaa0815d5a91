//! A table made ready for looking up.

use std::borrow::Cow;

use super::amount::{Amount, shows_decimal_comma};
use super::layout::Line;
use super::{Band, Key, Layout, Table, unmarked};
use crate::{EvalError, Formula, Number, did_you_mean, slug};

/// Why a table gives no answer, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LookupError(String);

impl From<LookupError> for EvalError {
    fn from(error: LookupError) -> Self {
        Self::Lookup(error.0)
    }
}

/// One value of an entry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its text, with the unit that holds down its column: `40 paces`.
    pub text: String,
    /// The number or dice that it starts with. `None` in a table counts as 0.
    pub amount: Option<Formula>,
    /// What follows the amount, here or further up the column.
    pub unit: String,
    parsed: Option<Amount>,
}

/// One entry of a table: a row, or a column where the keys run across.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its key as written.
    pub key: String,
    /// How many times an extension row such as `+5` was added to it.
    pub steps: i64,
    /// Its values, in the order of [`Chart::columns`].
    pub cells: Vec<Cell>,
}

/// A [`Table`] with its bands, dice, units and special rows understood.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    id: String,
    key_heading: String,
    columns: Vec<String>,
    /// The slugs of each column's headings.
    aliases: Vec<Vec<String>>,
    dice: Option<Formula>,
    entries: Vec<(Band, Row)>,
    extension: Option<(i64, Row)>,
    named: Vec<Row>,
    backfire: Option<String>,
    notes: Vec<String>,
    weight_column: Option<usize>,
    rows_without_weight: usize,
    lists: Vec<Chart>,
}

impl Chart {
    pub(super) fn of(table: &Table) -> Self {
        let lists = table.lists().iter().map(|list| Self::of_one_list(&list.table)).collect();
        Self { lists, ..Self::of_one_list(table) }
    }

    fn of_one_list(table: &Table) -> Self {
        let layout = Layout::of(table);
        let mut chart = Self::headings(table, &layout);
        let values = || layout.lines.iter().flat_map(|line| &line.values);
        let comma =
            table.decimal_comma.unwrap_or_else(|| values().any(|cell| shows_decimal_comma(cell)));
        let mut units = vec![""; layout.columns.len()];
        if layout.weight_column.is_some() {
            let unreadable = layout.lines.iter().filter(|line| line.key == Key::Unreadable);
            chart.rows_without_weight = unreadable.count();
        }
        for line in &layout.lines {
            match line.key {
                Key::Band(band) if layout.weight_column.is_some() => {
                    let row = Row::of(line, comma, &mut units);
                    chart.entries.push((band, Row { key: band.to_string(), ..row.clone() }));
                    chart.named.push(row);
                }
                Key::Band(band) => chart.entries.push((band, Row::of(line, comma, &mut units))),
                Key::Extension(step) => {
                    chart.extension = Some((step, Row::of(line, comma, &mut units)))
                }
                Key::Name | Key::Unreadable => chart.named.push(Row::of(line, comma, &mut units)),
                Key::Backfire => chart.backfire = Some(joined(&line.values)),
                Key::Note if chart.notes.last().is_some_and(|last| last == line.label) => {}
                Key::Note => chart.notes.push(line.label.to_owned()),
            }
        }
        chart
    }

    /// A chart that knows its columns and has no entries yet.
    pub(crate) fn headings(table: &Table, layout: &Layout<'_>) -> Self {
        Self {
            id: table.id.to_string(),
            key_heading: layout.key_heading.clone(),
            columns: layout.columns.iter().map(|headings| joined(headings)).collect(),
            aliases: layout
                .columns
                .iter()
                .map(|all| all.iter().map(|one| slug(one)).collect())
                .collect(),
            dice: layout.dice.clone(),
            weight_column: layout.weight_column,
            ..Self::default()
        }
    }

    /// What is rolled on it, if it says.
    pub fn dice(&self) -> Option<&Formula> {
        self.dice.as_ref()
    }

    /// Each of the lists that stand side by side in it with dice of their own; or else itself.
    #[doc(hidden)]
    pub fn lists(&self) -> &[Self] {
        if self.lists.is_empty() { std::slice::from_ref(self) } else { &self.lists }
    }

    /// The position of the column of weights, if it is rolled on by weight.
    #[doc(hidden)]
    pub fn weight_column(&self) -> Option<usize> {
        self.weight_column
    }

    /// How many rows never come up because their weights are not numbers.
    #[doc(hidden)]
    pub fn rows_without_weight(&self) -> usize {
        self.rows_without_weight
    }

    /// What its keys are called; it may be empty.
    #[doc(hidden)]
    pub fn key_heading(&self) -> &str {
        &self.key_heading
    }

    /// The headings of its values. Stacked headings are joined by a space.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The position of a column, by its whole heading, one of its stacked headings, or the words
    /// that its heading starts with. Letter case and punctuation do not matter.
    pub fn column(&self, name: &str) -> Option<usize> {
        let wanted = slug(&name.to_lowercase());
        let whole = |heading: &String| slug(&heading.to_lowercase());
        let starts_it = |heading: &String| {
            whole(heading).strip_prefix(&wanted).is_some_and(|rest| rest.starts_with('_'))
        };
        self.columns
            .iter()
            .position(|heading| heading.eq_ignore_ascii_case(name))
            .or_else(|| self.columns.iter().position(|heading| whole(heading) == wanted))
            .or_else(|| self.aliases.iter().position(|aliases| aliases.contains(&wanted)))
            .or_else(|| self.columns.iter().position(starts_it))
    }

    /// Its bands and their entries, as they stand in the grid.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Band, &Row)> {
        self.entries.iter().map(|(band, row)| (*band, row))
    }

    /// The entries that have a label and no band.
    #[doc(hidden)]
    pub fn named_rows(&self) -> &[Row] {
        &self.named
    }

    /// The entry with this label, in any letter case.
    pub fn named(&self, label: &str) -> Option<&Row> {
        let wanted = slug(&label.to_lowercase());
        self.named.iter().find(|row| slug(&row.key.to_lowercase()) == wanted)
    }

    /// What its `Backfire` row says.
    #[doc(hidden)]
    pub fn backfire(&self) -> Option<&str> {
        self.backfire.as_deref()
    }

    /// Its footnotes and other rows of prose.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The entry for a key. Of bands that overlap, the first is taken.
    pub fn row(&self, key: i64) -> Result<Row, LookupError> {
        self.find(key).map(Cow::into_owned)
    }

    /// One value of the entry for a key; without a column's name, its first.
    pub fn cell(&self, key: i64, column: Option<&str>) -> Result<Cell, LookupError> {
        let has_column = |list: &&Self| column.is_some_and(|name| list.column(name).is_some());
        if let Some(list) = self.lists.iter().find(has_column) {
            return list.cell(key, column);
        }
        let position = self.position(column)?;
        Ok(self.find(key)?.cells.get(position).cloned().unwrap_or_default())
    }

    /// The number or dice that a formula's `lookup` reads. The key is rounded down.
    pub fn amount(&self, key: Number, column: Option<&str>) -> Result<Formula, LookupError> {
        let Cell { text, amount, .. } = self.cell(key.floor(), column)?;
        amount.ok_or_else(|| {
            self.error(format!("has `{text}` for {key}, which is not a number or dice"))
        })
    }

    /// As [`Self::column`], with an error that suggests a name; without a name, the first column.
    #[doc(hidden)]
    pub fn position(&self, column: Option<&str>) -> Result<usize, LookupError> {
        let Some(name) = column else { return Ok(0) };
        self.column(name).ok_or_else(|| {
            self.error(format!("has no column `{name}`; {}", self.column_hint(name)))
        })
    }

    /// The column that was probably meant, or the first few that there are.
    pub(crate) fn column_hint(&self, name: &str) -> String {
        const MOST_LISTED: usize = 20;
        did_you_mean(name, self.columns.iter().map(String::as_str)).unwrap_or_else(|| {
            format!(
                "its columns are `{}`",
                self.columns[..self.columns.len().min(MOST_LISTED)].join("`, `")
            )
        })
    }

    fn error(&self, fault: String) -> LookupError {
        LookupError(format!("the table `{}` {fault}", self.id))
    }

    fn find(&self, key: i64) -> Result<Cow<'_, Row>, LookupError> {
        if let Some((_, row)) = self.entries.iter().find(|(band, _)| band.contains(key)) {
            return Ok(Cow::Borrowed(row));
        }
        let highest = self.entries.iter().max_by_key(|(band, _)| band.end());
        match (highest, &self.extension) {
            (Some((band, last)), Some((step, more))) if key > band.end() => {
                let steps = key.abs_diff(band.end()).div_ceil(step.unsigned_abs());
                let row = i64::try_from(steps).ok().and_then(|steps| last.extended(more, steps));
                row.map(Cow::Owned).ok_or_else(|| self.error(format!("overflows at {key}")))
            }
            (None, _) => Err(self.error("has no numbers for keys".into())),
            _ => Err(self.error(format!("has no row for {key}"))),
        }
    }
}

/// Texts joined by spaces, without the repeats of a spanning cell.
fn joined(cells: &[&str]) -> String {
    let mut texts: Vec<_> =
        cells.iter().map(|cell| unmarked(cell)).filter(|cell| !cell.is_empty()).collect();
    texts.dedup();
    texts.join(" ")
}

impl Row {
    fn of<'a>(line: &Line<'a>, decimal_comma: bool, units: &mut [&'a str]) -> Self {
        let cell = |(&text, held): (&&'a str, &mut &'a str)| {
            let Some((amount, unit)) = Amount::parse(text, decimal_comma) else {
                return Cell { text: text.to_owned(), ..Cell::default() };
            };
            let is_bare = unit.is_empty() && text.ends_with(|last: char| last.is_ascii_digit());
            if !is_bare {
                // One word is a unit. More is a sentence that happens to start with a number.
                *held = if unit.contains([' ', '(']) { "" } else { unit };
            }
            let (text, unit) =
                if is_bare { (with_unit(text, held), *held) } else { (text.to_owned(), unit) };
            Cell { text, amount: amount.formula(), unit: unit.to_owned(), parsed: Some(amount) }
        };
        let cells = line.values.iter().zip(units).map(cell).collect();
        Self { key: unmarked(line.label).to_owned(), steps: 0, cells }
    }

    fn extended(&self, more: &Self, steps: i64) -> Option<Self> {
        let cell = |(cell, more): (&Cell, &Cell)| {
            let Some((base, step)) = cell.parsed.as_ref().zip(more.parsed.as_ref()) else {
                return Some(cell.clone());
            };
            let sum = base.extended(step, steps)?;
            let text = with_unit(&sum.to_string(), &cell.unit);
            Some(Cell { text, amount: sum.formula(), unit: cell.unit.clone(), parsed: Some(sum) })
        };
        let cells = self.cells.iter().zip(&more.cells).map(cell).collect::<Option<_>>()?;
        Some(Self { key: self.key.clone(), steps, cells })
    }
}

fn with_unit(amount: &str, unit: &str) -> String {
    let gap = if unit.starts_with(|first: char| first.is_alphabetic() || first == '(') {
        " "
    } else {
        ""
    };
    format!("{amount}{gap}{unit}")
}
