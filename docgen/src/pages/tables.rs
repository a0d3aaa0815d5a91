//! Look-up and roll tables.

use spellwright_schema::Table;

use super::{Part, listed};
use crate::book::{Book, spell_link, table_place};
use crate::catalog::{Catalog, Entry};
use crate::page::{Block, Grid, Page, PageKind};
use crate::text::Text;
use crate::words::clipped;

pub(super) fn catalog(book: &Book<'_>) -> Catalog {
    let entry = |table: &Table| {
        let dice = table.chart().dice().map(ToString::to_string);
        let rows = table.grid.len().saturating_sub(table.heading_rows());
        let mut headings = table.grid.first().cloned().unwrap_or_default();
        headings.dedup();
        Entry {
            cells: vec![book.table(&table.id), dice.as_ref().into(), rows.to_string().into()],
            note: clipped(&Text::join(&headings, " · ").to_string(), 90),
            tags: dice.into_iter().map(|dice| ("roll", dice)).collect(),
            ..Entry::default()
        }
    };
    let entries = book.tables.iter().copied().map(entry).collect();
    Catalog::new("tables", &["Table", "Roll", "Rows"], &[("roll", "Roll")], entries)
}

pub(super) fn page(book: &Book<'_>, table: &Table) -> Page {
    let mut page = Page::new(PageKind::Table, table_place(&table.id), table.title());
    page.kicker = Part::Tables.link();
    page.facts.add("Roll", table.chart().dice().map(ToString::to_string));
    page.section("", blocks(table));
    let readers = listed(&book.readers, table.id.as_str());
    page.section("Used by", [Block::Names(readers.iter().copied().map(spell_link).collect())]);
    page.source = book.source(&table.origin);
    page
}

/// The grid, and below it the rows that are one note across every column.
pub(super) fn blocks(table: &Table) -> Vec<Block> {
    let width = table.grid.iter().map(Vec::len).max().unwrap_or(0);
    let heading_rows = table.heading_rows();
    let mut grid = Grid { label: table.title().into(), ..Grid::default() };
    let mut notes = Vec::new();
    for (at, row) in table.grid.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
        let is_prose = |cell: &String| cell.split_whitespace().nth(3).is_some();
        if width > 1
            && row.len() == width
            && row.iter().all(|cell| *cell == row[0] && is_prose(cell))
        {
            notes.push(Block::Note(row.first().into()));
            continue;
        }
        // A heading or a sentence that spans several places is said once.
        let is_repeat = |column: usize, cell: &String| {
            column > 0 && row[column - 1] == *cell && (at < heading_rows || is_prose(cell))
        };
        let cell = |column| row.get(column).filter(|cell| !is_repeat(column, cell)).into();
        let cells = (0..width).map(cell).collect();
        if at < heading_rows { grid.head.push(cells) } else { grid.rows.push(cells) }
    }
    std::iter::once(Block::Grid(grid)).chain(notes).collect()
}
