//! Lists that stand side by side in one table, each with dice of its own.

use std::ops::Range;

use super::layout::{at, heading_rows};
use super::{Band, Table, dice};

/// One list of a table, as a table of its own.
pub(crate) struct List {
    /// Where it starts in the whole table's grid.
    pub(crate) first_column: usize,
    pub(crate) table: Table,
}

/// A column of keys with the values that belong to it.
struct Block<'a> {
    columns: Range<usize>,
    heading: &'a str,
    lowest: i64,
    highest: i64,
}

impl Table {
    /// Visits each of its [`Self::lists`], or itself if it has none, with its first column.
    pub(crate) fn for_each_list(&self, mut visit: impl FnMut(&Self, usize)) {
        let lists = self.lists();
        lists.iter().for_each(|list| visit(&list.table, list.first_column));
        if lists.is_empty() {
            visit(self, 0);
        }
    }

    /// Its lists, if it is like `d6 | Colour | d4 | Thing`; otherwise none. Columns whose keys carry
    /// on from those on their left are one list that was folded to fit the page.
    pub(crate) fn lists(&self) -> Vec<List> {
        if self.dice.is_some() || self.keys.is_some() || self.key_column.is_some() {
            return Vec::new();
        }
        let headings = self.header_rows.unwrap_or_else(|| heading_rows(&self.grid));
        let blocks = self.blocks(headings).unwrap_or_default();
        let carries_on = |left: &Block<'_>, right: &Block<'_>| {
            left.heading == right.heading && right.lowest > left.highest
        };
        let lists: Vec<_> =
            blocks.chunk_by(carries_on).filter_map(|list| self.list(list, headings)).collect();
        match lists.as_slice() {
            [only] if only.table.grid == self.grid => Vec::new(),
            _ => lists,
        }
    }

    fn blocks(&self, heading_rows: usize) -> Option<Vec<Block<'_>>> {
        let (heading, body) = self.grid.split_at_checked(heading_rows)?;
        let heading = heading.last().filter(|heading| heading.len() > 3)?;
        let block = |column: usize| {
            let cells = body.iter().map(|row| at(row, column)).filter(|cell| !cell.is_empty());
            let bands: Vec<Band> = cells.clone().filter_map(Band::parse).collect();
            (2 * bands.len() > cells.count()).then_some(Block {
                columns: column..column + 1,
                heading: at(heading, column),
                lowest: bands.iter().map(|band| band.start()).min()?,
                highest: bands.iter().map(|band| band.end()).max()?,
            })
        };
        let rolled = (0..heading.len()).filter(|&column| dice::heads_rolls(at(heading, column)));
        let mut blocks: Vec<_> = rolled.filter_map(block).collect();
        let keys: Vec<usize> = blocks.iter().map(|block| block.columns.start).collect();
        // Values stand to the right of their keys, or else all to the left.
        let edges: Vec<usize> = match keys.as_slice() {
            [0, _, ..] => keys.iter().copied().chain([heading.len()]).collect(),
            [_, .., last] if last + 1 == heading.len() => {
                [0].into_iter().chain(keys.iter().map(|key| key + 1)).collect()
            }
            _ => return None,
        };
        for (block, edges) in blocks.iter_mut().zip(edges.windows(2)) {
            block.columns = edges[0]..edges[1];
        }
        blocks.iter().all(|block| block.columns.len() > 1).then_some(blocks)
    }

    fn list(&self, blocks: &[Block<'_>], heading_rows: usize) -> Option<List> {
        let (first, last) = (&blocks.first()?.columns, &blocks.last()?.columns);
        let is_used = |&column: &usize| self.grid.iter().any(|row| !at(row, column).is_empty());
        let columns = first.start..=last.clone().rfind(is_used)?;
        let cells = |(position, row): (usize, &Vec<String>)| {
            // A folded list has the headings of its first block throughout.
            let source = |column: usize| match position < heading_rows {
                true => first.start + (column - first.start) % first.len(),
                false => column,
            };
            columns.clone().map(|column| at(row, source(column)).to_owned()).collect()
        };
        let table = Table {
            id: self.id.clone(),
            header_rows: Some(heading_rows),
            decimal_comma: self.decimal_comma,
            grid: self.grid.iter().enumerate().map(cells).collect(),
            ..Table::default()
        };
        Some(List { first_column: first.start, table })
    }
}
