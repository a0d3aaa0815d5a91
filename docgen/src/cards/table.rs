//! A table on cards. Its heading is repeated on each.

use serde::Serialize;

use super::measure::{line_starts, widths};
use super::{Dealer, GAP, Part, WIDTH, bold};
use crate::page::Grid;
use crate::text::{Text, text};

/// The space after a cell's text, and the line under a row.
const PADDING: f32 = 3.0;
const ROW_RULE: f32 = 1.0;

#[derive(Serialize)]
pub(super) struct Table {
    /// Of each column, in whole points.
    widths: Vec<u32>,
    head: Vec<Vec<Text>>,
    rows: Vec<Vec<Text>>,
}

impl Dealer {
    pub(super) fn grid(&mut self, grid: &Grid) {
        let in_bold = |row: &Vec<Text>| row.iter().map(|it| bold(&it.to_string())).collect();
        let head: Vec<Vec<Text>> = grid.head.iter().map(in_bold).collect();
        let Some(columns) = self.column_widths(head.iter().chain(&grid.rows)) else {
            return self.as_paragraphs(grid);
        };
        let (size, line) = (self.size, self.line_height());
        let height = |row: &Vec<Text>| {
            let lines = |(cell, &width): (&Text, &u32)| {
                line_starts(cell, (width as f32 - PADDING) / size).len()
            };
            row.iter().zip(&columns).map(lines).max().unwrap_or(1) as f32 * line + ROW_RULE
        };
        let above = GAP + head.iter().map(height).sum::<f32>();
        let heights: Vec<f32> = grid.rows.iter().map(height).collect();
        if heights.iter().chain(&[0.0]).any(|height| above + height > self.room / 2.0) {
            return self.as_paragraphs(grid);
        }
        let mut start = 0;
        loop {
            self.make_room(above + heights.get(start).unwrap_or(&0.0));
            let (mut end, mut used) = (start, above);
            while let Some(height) =
                heights.get(end).filter(|&it| end == start || used + it <= self.left)
            {
                (end, used) = (end + 1, used + height);
            }
            let rows = grid.rows[start..end].to_vec();
            self.put(
                Part::Table(Table { widths: columns.clone(), head: head.clone(), rows }),
                used,
            );
            start = end;
            if start == heights.len() {
                return;
            }
        }
    }

    /// Each column gets room for its widest word, and a share of the rest by how much more it could
    /// use. `None` if a card is too narrow for that.
    fn column_widths<'g>(&self, rows: impl Iterator<Item = &'g Vec<Text>>) -> Option<Vec<u32>> {
        let mut columns: Vec<(f32, f32)> = Vec::new();
        for row in rows {
            columns.resize(columns.len().max(row.len()), (0.0, 0.0));
            for ((most, least), (line, word)) in columns.iter_mut().zip(row.iter().map(widths)) {
                (*most, *least) = (most.max(line), least.max(word));
            }
        }
        let least = |column: &(f32, f32)| (column.1 * self.size + PADDING).ceil();
        let wish = |column: &(f32, f32)| column.0 - column.1 + 0.5;
        let spare = WIDTH - columns.iter().map(least).sum::<f32>();
        let wishes: f32 = columns.iter().map(wish).sum();
        let width = |column| (least(column) + spare * wish(column) / wishes) as u32;
        (spare >= 0.0).then(|| columns.iter().map(width).collect())
    }

    /// A table that is too wide or too tall, as a paragraph for each row.
    fn as_paragraphs(&mut self, grid: &Grid) {
        let (labels, above) = match grid.head.split_last() {
            Some((labels, above)) if !grid.rows.is_empty() => (labels.as_slice(), above),
            _ => (&[][..], grid.head.as_slice()),
        };
        above
            .iter()
            .for_each(|row| self.text(&bold(&Text::join(row.clone(), "; ").to_string()), 0));
        for row in &grid.rows {
            let cell = |(at, cell): (usize, &Text)| match labels.get(at) {
                Some(label) if !label.is_empty() && !cell.is_empty() => {
                    text![bold(&label.to_string()), " ", cell.clone()]
                }
                _ => cell.clone(),
            };
            self.text(&Text::join(row.iter().enumerate().map(cell), "; "), 0);
        }
    }
}
