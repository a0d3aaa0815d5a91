//! Which cells of a grid are headings, keys, values and notes.

use super::amount::Amount;
use super::{Band, Keys, Table, dice, is_dash, unmarked, weights};
use crate::{Formula, slug};

/// Headings are never taken to be deeper than this.
const MOST_HEADING_ROWS: usize = 4;

/// A grid's headings and entries, whichever way it is turned.
pub(crate) struct Layout<'a> {
    pub(crate) heading_rows: usize,
    /// What the keys are called.
    pub(crate) key_heading: String,
    /// For each column of values, its headings from the top down.
    pub(crate) columns: Vec<Vec<&'a str>>,
    pub(crate) lines: Vec<Line<'a>>,
    pub(crate) dice: Option<Formula>,
    /// Which of `columns` gave the bands, where they come from weights.
    pub(crate) weight_column: Option<usize>,
}

/// A row of the grid, or a column where the keys run across.
pub(crate) struct Line<'a> {
    pub(crate) key: Key,
    pub(crate) label: &'a str,
    /// Where its key is in the grid, counted from 0.
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) values: Vec<&'a str>,
}

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Band(Band),
    /// `+5`: what each further five add to the highest band.
    Extension(i64),
    Backfire,
    Note,
    /// Found by its label.
    Name,
    /// It stands among bands and is not one.
    Unreadable,
}

pub(super) fn at(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

pub(super) fn is_blank(cell: &str) -> bool {
    unmarked(cell).chars().all(is_dash)
}

fn is_band(cell: &str) -> bool {
    Band::parse(cell).is_some()
}

/// The one text of a row that has no other: a title, a group's label or a footnote.
fn lone_text<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut filled = cells.into_iter().filter(|cell| !cell.is_empty());
    filled.next().filter(|first| filled.all(|other| other == *first))
}

impl<'a> Layout<'a> {
    pub(crate) fn of(table: &'a Table) -> Self {
        let grid = table.grid.as_slice();
        let heading_rows = table.header_rows.unwrap_or_else(|| heading_rows(grid)).min(grid.len());
        let shape = Shape {
            heading: &grid[..heading_rows],
            body: &grid[heading_rows..],
            width: grid.iter().map(Vec::len).max().unwrap_or(0),
        };
        let key_column = shape.key_column(table.key_column.as_deref());
        if let Some(weighted) = weights::layout(table, heading_rows, key_column) {
            return weighted;
        }
        let keys = table.keys.unwrap_or(match key_column {
            Some(_) => Keys::Down,
            None if keys_run_across(grid) => Keys::Across,
            None => Keys::None,
        });
        let mut layout = match keys {
            Keys::Across => across(grid, shape.width),
            _ => shape.down(key_column.unwrap_or(0)),
        };
        if let Some(unfolded) = layout.unfolded_d66() {
            return unfolded;
        }
        if keys == Keys::None {
            layout.name_lines(table, shape.width);
        } else {
            layout.read_keys(table);
        }
        layout
    }

    /// Each band with its line, in the order of the grid.
    pub(crate) fn bands(&self) -> impl Iterator<Item = (Band, &Line<'a>)> {
        self.lines.iter().filter_map(|line| match line.key {
            Key::Band(band) => Some((band, line)),
            _ => None,
        })
    }

    /// The same, from the lowest band up.
    pub(crate) fn sorted_bands(&self) -> Vec<(Band, &Line<'a>)> {
        let mut bands: Vec<_> = self.bands().collect();
        bands.sort_by_key(|(band, _)| band.start());
        bands
    }

    /// From its least key to its greatest.
    pub(crate) fn span(&self) -> Option<Band> {
        self.bands().map(|(band, _)| band).reduce(|a, b| Band {
            low: a.low.zip(b.low).map(|(a, b)| a.min(b)),
            high: a.high.zip(b.high).map(|(a, b)| a.max(b)),
        })
    }

    /// The runs of totals that its dice can give.
    pub(crate) fn totals(&self) -> Vec<Band> {
        self.dice.as_ref().map(dice::totals).unwrap_or_default()
    }

    /// Whether its keys are meant to cover every number once, and are not just a numbered column.
    pub(crate) fn is_banded(&self) -> bool {
        self.dice.is_some() || self.bands().any(|(band, _)| !band.is_single())
    }

    /// A `d66` table may be a square, with a row for each ten and a column for each unit. This is
    /// such a table with a line for each cell.
    fn unfolded_d66(&self) -> Option<Self> {
        let counts_to_six = |labels: Vec<&str>| labels == ["1", "2", "3", "4", "5", "6"];
        let is_square = self.lines.len() == 6
            && self.key_heading.eq_ignore_ascii_case("d66")
            && counts_to_six(self.lines.iter().map(|line| unmarked(line.label)).collect())
            && counts_to_six(self.columns.iter().flatten().map(|it| unmarked(it)).collect());
        let dice = dice::named_in(&self.key_heading).filter(|_| is_square)?;
        let mut lines = Vec::new();
        for (line, tens) in self.lines.iter().zip(1..) {
            lines.extend(line.values.iter().zip(1..).map(|(&text, units)| {
                let key = Key::Band(Band::between(10 * tens + units, 10 * tens + units));
                Line { key, label: "", values: vec![text], ..*line }
            }));
        }
        Some(Self {
            key_heading: self.key_heading.clone(),
            columns: vec![Vec::new()],
            lines,
            dice: Some(dice::read_as_digits(dice)),
            ..*self
        })
    }

    fn read_keys(&mut self, table: &Table) {
        for line in &mut self.lines {
            line.key = Band::parse(line.label).map_or_else(|| line.other_key(), Key::Band);
        }
        // `00` opens a table that counts from nought, and closes one that counts from one.
        if let [first, second, ..] = self.lines.as_mut_slice()
            && unmarked(first.label) == "00"
            && matches!(second.key, Key::Band(Band { low: Some(1), .. }))
        {
            first.key = Key::Band(Band::between(0, 0));
        }
        self.find_extension();
        self.dice = self.span().and_then(|span| dice::of_table(table, &self.key_heading, span));
        let (is_rolled, is_banded) = (self.dice.is_some(), self.is_banded());
        for line in self.lines.iter_mut().filter(|line| line.key == Key::Name) {
            let has_digit = line.label.contains(|letter: char| letter.is_ascii_digit());
            // A dash says that this die cannot give the row.
            let is_excused = !line.label.is_empty() && is_blank(line.label);
            if (is_rolled && !is_excused) || (is_banded && has_digit) {
                line.key = Key::Unreadable;
            }
        }
    }

    /// A last `+5` is a step, unless the keys before it are bonuses such as `+4`.
    fn find_extension(&mut self) {
        let is_key =
            |line: &Line<'_>| matches!(line.key, Key::Band(_)) || step(line.label).is_some();
        let Some(last) = self.lines.iter().rposition(is_key) else { return };
        let Some(step) = step(self.lines[last].label) else { return };
        let was = std::mem::replace(&mut self.lines[last].key, Key::Extension(step));
        let are_bonuses = self.bands().any(|(_, line)| unmarked(line.label).starts_with('+'));
        if are_bonuses || self.span().and_then(|span| span.high).is_none_or(|top| top < step) {
            self.lines[last].key = was;
        }
    }

    /// A table without keys is rolled on by the order of its rows, if it is rolled at all.
    fn name_lines(&mut self, table: &'a Table, width: usize) {
        let named = table.dice.clone().or_else(|| dice::named_in(&self.key_heading));
        if width > 1 && named.is_none() {
            return self.lines.iter_mut().for_each(|line| line.key = line.other_key());
        }
        for (line, number) in self.lines.iter_mut().zip(1..) {
            line.values.insert(0, line.label);
            // Under dice, a date is a band such as `1-2` that a spreadsheet has converted.
            if width > 1 && line.is_keyed_by_date() {
                line.key = Key::Unreadable;
            } else {
                (line.key, line.label) = (Key::Band(Band::between(number, number)), "");
            }
        }
        self.columns
            .insert(0, table.grid[..self.heading_rows].iter().map(|row| at(row, 0)).collect());
        self.key_heading.clear();
        self.dice =
            named.or_else(|| dice::die(self.lines.len() as i64)).filter(|_| !self.lines.is_empty());
    }
}

fn step(label: &str) -> Option<i64> {
    let label = unmarked(label);
    let words = ["each", "Each", "every", "Every", "per", "Per"];
    let label = words.iter().find_map(|word| label.strip_prefix(word)).unwrap_or(label);
    label.trim_start().strip_prefix('+')?.trim().parse().ok().filter(|&step| step > 0)
}

impl Line<'_> {
    /// Whether its label is like `2024-01-03`, `1/3/2024` or `3-Jan`.
    pub(crate) fn is_keyed_by_date(&self) -> bool {
        const MONTHS: [&str; 12] =
            ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
        let parts = || self.label.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty());
        let is_month = |part: &&str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
        let numbers = parts().filter(|part| part.parse::<u16>().is_ok()).count();
        matches!(
            (parts().count(), numbers, parts().filter(is_month).count()),
            (3, 3, 0) | (2, 1, 1) | (3, 2, 1)
        )
    }

    fn other_key(&self) -> Key {
        let cells = std::iter::once(self.label).chain(self.values.iter().copied());
        if unmarked(self.label).trim_end_matches(':').eq_ignore_ascii_case("backfire") {
            Key::Backfire
        } else if !self.values.is_empty() && lone_text(cells) == Some(self.label) {
            Key::Note
        } else {
            Key::Name
        }
    }
}

/// The first row, and each under a title or a spanning heading; none if the keys start at once.
pub(super) fn heading_rows(grid: &[Vec<String>]) -> usize {
    if grid.first().is_none_or(|first| is_band(at(first, 0))) {
        return 0;
    }
    let continues = |pair: &&[Vec<String>]| {
        let (row, next) = (&pair[0], &pair[1]);
        let spans = row.windows(2).any(|two| two[0] == two[1] && !two[0].is_empty());
        let is_title = row.len() > 2 && lone_text(row.iter().map(|cell| cell.trim())).is_some();
        let covers_all = row.len() > 1 && row.iter().all(|cell| *cell == row[0]) && spans;
        let corner_is_free = at(row, 0).is_empty() || at(row, 0) == at(next, 0);
        let is_empty = row.iter().all(|cell| cell.trim().is_empty());
        let next_has_no_digit =
            !next.iter().any(|cell| cell.contains(|letter: char| letter.is_ascii_digit()));
        let next_names_dice = dice::named_in(at(next, 0)).is_some();
        !is_band(at(next, 0))
            && (covers_all
                || (spans && corner_is_free)
                || (is_title && next_has_no_digit)
                || ((is_empty || is_title) && next_names_dice))
    };
    1 + grid.windows(2).take(MOST_HEADING_ROWS - 1).take_while(continues).count()
}

/// The first row that is not a title.
fn top_row(grid: &[Vec<String>]) -> usize {
    let is_full = |row: &Vec<String>| {
        row.windows(2).skip(1).any(|two| two[0] != two[1] && !two[1].is_empty())
    };
    grid.iter().take(MOST_HEADING_ROWS).position(is_full).unwrap_or(0)
}

fn keys_run_across(grid: &[Vec<String>]) -> bool {
    let top = grid.get(top_row(grid)).map_or(&[][..], Vec::as_slice);
    let bands = top.iter().filter(|cell| is_band(cell)).count();
    bands >= 2 && 2 * bands > top.len()
}

fn across(grid: &[Vec<String>], width: usize) -> Layout<'_> {
    let row = top_row(grid);
    let top = grid.get(row).map_or(&[][..], Vec::as_slice);
    let first_key = top.iter().position(|cell| is_band(cell)).unwrap_or(1);
    let has_values = |cells: &&Vec<String>| {
        let is_footnote =
            cells.len() > 1 && lone_text(cells.iter().map(String::as_str)) == Some(at(cells, 0));
        !is_footnote && cells.iter().any(|cell| !cell.is_empty())
    };
    let body: Vec<_> = grid.iter().skip(row + 1).filter(has_values).collect();
    let line = |column| Line {
        key: Key::Name,
        label: at(top, column),
        row,
        column,
        values: body.iter().map(|cells| at(cells, column)).collect(),
    };
    Layout {
        heading_rows: grid.len().min(row + 1),
        key_heading: if first_key == 1 { unmarked(at(top, 0)).to_owned() } else { String::new() },
        columns: body
            .iter()
            .map(|cells| (0..first_key).map(|column| at(cells, column)).collect())
            .collect(),
        lines: (first_key..width).map(line).filter(|line| !line.label.is_empty()).collect(),
        dice: None,
        weight_column: None,
    }
}

/// A grid cut under its headings.
struct Shape<'a> {
    heading: &'a [Vec<String>],
    body: &'a [Vec<String>],
    width: usize,
}

impl<'a> Shape<'a> {
    fn last_heading(&self, column: usize) -> &'a str {
        self.heading.last().map_or("", |row| unmarked(at(row, column)))
    }

    /// The column that is named, else the very first, else the first that is headed by dice.
    fn key_column(&self, named: Option<&str>) -> Option<usize> {
        let mut columns = 0..self.width;
        if let Some(name) = named.map(slug) {
            return columns.find(|&column| slug(self.last_heading(column)) == name);
        }
        let rows = || {
            self.body.iter().filter(|row| {
                row.len() < 2 || lone_text(row.iter().map(String::as_str)).is_none_or(is_band)
            })
        };
        let holds_bands = |&column: &usize| {
            let cells = rows().map(|row| at(row, column)).filter(|cell| !is_blank(cell));
            let (bands, all) = cells
                .fold((0, 0), |(bands, all), cell| (bands + usize::from(is_band(cell)), all + 1));
            bands > 0 && 2 * bands >= all
        };
        let rolled = columns.filter(|&column| dice::heads_rolls(self.last_heading(column)));
        let rolled = rolled.take(MOST_HEADING_ROWS).find(holds_bands);
        // In `Level | Spell | Roll` the first column has numbers, and they are not the keys.
        let is_plainly_rolled = |&column: &usize| {
            let first_key = rows().find_map(|row| Band::parse(at(row, column)));
            self.width > 2
                && !dice::heads_rolls(self.last_heading(0))
                && dice::is_only_roll(self.last_heading(column))
                && first_key.is_some_and(|key| key.low == Some(1))
        };
        let first = || Some(0).filter(|_| self.width > 1).filter(holds_bands);
        rolled.filter(is_plainly_rolled).or_else(first).or(rolled)
    }

    /// How wide each list is, where several stand side by side.
    fn list_width(&self) -> usize {
        let heading: Vec<_> = (0..self.width).map(|column| self.last_heading(column)).collect();
        let is_amount = |cell: &str| Amount::parse(cell, false).is_some();
        let repeats = |&width: &usize| {
            heading[0] != heading[1] && heading[width..].iter().zip(&heading).all(|(a, b)| a == b)
        };
        // Lists under a name each, such as `Elves | Elves | Dwarves | Dwarves`.
        let are_pairs = || {
            let mut names: Vec<_> = heading.iter().filter(|name| !name.is_empty()).collect();
            names.dedup();
            let is_pair = |pair: &[String]| {
                (is_band(&pair[0]) && !is_amount(at(pair, 1)))
                    || (!is_amount(&pair[0]) && is_amount(at(pair, 1)))
            };
            self.width.is_multiple_of(2)
                && names.len() <= self.width / 2
                && self.body.first().is_some_and(|row| row.chunks(2).all(is_pair))
        };
        // A spreadsheet often has an empty column between its lists, and none after the last.
        let fits = |&width: &usize| {
            self.width.is_multiple_of(width)
                || ((self.width + 1).is_multiple_of(width) && heading[width - 1].is_empty())
        };
        let widths = 2..=self.width.div_ceil(2);
        let repeated = widths.filter(fits).find(repeats).filter(|&width| self.width >= width + 2);
        repeated.or_else(|| (self.width > 2 && are_pairs()).then_some(2)).unwrap_or(self.width)
    }

    fn down(&self, key_column: usize) -> Layout<'a> {
        let width = self.list_width().max(1);
        let key = key_column % width;
        let is_spacer = |column: usize| {
            width < self.width
                && self.heading.iter().chain(self.body).all(|row| at(row, column).is_empty())
        };
        let values: Vec<usize> =
            (0..width).filter(|&column| column != key && !is_spacer(column)).collect();
        let mut lines = Vec::new();
        for start in (0..self.width).step_by(width) {
            let rows = self.body.iter().zip(self.heading.len()..);
            // Long tables repeat their headings.
            let rows = rows.filter(|(cells, _)| self.heading.last() != Some(cells));
            lines.extend(
                rows.map(|(cells, row)| Line {
                    key: Key::Name,
                    label: at(cells, start + key),
                    row,
                    column: start + key,
                    values: values.iter().map(|column| at(cells, start + column)).collect(),
                })
                .filter(|line| {
                    !line.label.is_empty() || line.values.iter().any(|cell| !cell.is_empty())
                }),
            );
        }
        let is_title =
            |row: &&Vec<String>| self.heading.len() > 1 && row.iter().all(|cell| *cell == row[0]);
        let headings = |&column: &usize| {
            self.heading.iter().filter(|row| !is_title(row)).map(|row| at(row, column)).collect()
        };
        Layout {
            heading_rows: self.heading.len(),
            key_heading: self.last_heading(key).to_owned(),
            columns: values.iter().map(headings).collect(),
            lines,
            dice: None,
            weight_column: None,
        }
    }
}
