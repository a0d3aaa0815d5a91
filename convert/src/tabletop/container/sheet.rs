//! A sheet into its tables. Unlike a page, a sheet does not mark where one starts.

use spellwright_schema::{Band, Span};

use crate::tabletop::grid::{Grid, Medium, Row, collapsed};
use crate::tabletop::spells::is_heading_row;

/// No more lines than this are taken for the title and remarks above a table's headings.
pub(super) const MOST_TITLE_ROWS: usize = 10;

/// Cuts a sheet where an empty row is followed by new headings, drops its empty rows and margins,
/// and takes the lines above each table's headings for its caption.
pub(super) fn split(mut sheet: Grid) -> Vec<Grid> {
    let rows = std::mem::take(&mut sheet.rows);
    sheet.medium = Medium::Sheet;
    let mut starts = vec![false; rows.len()];
    let mut headings: Option<&Row> = None;
    for (position, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_blank()) {
        let follows_gap = position > 0 && rows[position - 1].is_blank();
        if let Some(earlier) = headings.filter(|_| follows_gap) {
            let ahead = rows[position..].iter().filter(|row| !row.is_blank());
            starts[position] = earlier.cells != row.cells
                && !are_remarks(&rows[..position], row)
                && opens_table(ahead.take(3).collect());
        }
        headings =
            headings.filter(|_| !starts[position]).or(Some(row).filter(|row| !is_title(row)));
    }
    let mut grids = vec![sheet.clone()];
    for (row, starts) in rows.into_iter().zip(starts).filter(|(row, _)| !row.is_blank()) {
        if starts {
            grids.push(sheet.clone());
        }
        if let Some(grid) = grids.last_mut() {
            grid.rows.push(row);
        }
    }
    for grid in &mut grids {
        lift_titles(grid);
        trim_margins(grid);
    }
    grids
}

fn starts_with_band(row: &Row) -> bool {
    row.filled().next().and_then(Band::parse).is_some()
}

fn is_title(row: &Row) -> bool {
    row.lone_text().is_some() && !starts_with_band(row)
}

/// Whether the first rows of a sheet only introduce the table that `next` opens, though a comma
/// has cut one of them in two.
fn are_remarks(first: &[Row], next: &Row) -> bool {
    let is_remark = |row: &Row| {
        row.filled().count() < next.filled().count()
            && !starts_with_band(row)
            && !is_heading_row(row)
    };
    let filled = || first.iter().filter(|row| !row.is_blank());
    first.len() <= MOST_TITLE_ROWS
        && (filled().count() == 1 || is_heading_row(next))
        && filled().all(is_remark)
}

/// Whether rows begin with headings, perhaps under a title.
fn opens_table(rows: Vec<&Row>) -> bool {
    let titles = usize::from(rows.first().is_some_and(|first| is_title(first)));
    let [headings, first, ..] = rows[titles..] else { return false };
    let is_special =
        headings.filled().next().is_some_and(|key| key.to_lowercase().starts_with("backfire"));
    let heads_bands = !starts_with_band(headings) && starts_with_band(first) && !is_special;
    // A mistyped band has digits too, but no `d` before them.
    let is_mistyped = |key: &str| {
        key.contains(|letter: char| letter.is_ascii_digit()) && !key.contains(['d', 'D'])
    };
    !is_title(headings)
        && (is_heading_row(headings)
            || (heads_bands && !headings.filled().next().is_some_and(is_mistyped)))
}

fn lift_titles(grid: &mut Grid) {
    let top = || grid.rows.iter().take(MOST_TITLE_ROWS + 1);
    // A line of remarks may have a comma in it, or a date in the next cell.
    let fullest = top().map(|row| row.filled().count()).max().unwrap_or(0);
    let headings =
        top().position(|row| is_heading_row(row) || (row.starts_with_dice() && !is_title(row)));
    let headings = headings.filter(|&at| {
        top()
            .take(at)
            .all(|row| !starts_with_band(row) && (is_title(row) || row.filled().count() < fullest))
    });
    let Some(titles) = headings.or_else(|| top().position(|row| !is_title(row))) else { return };
    // `,,Spells per day,` above the headings is a heading itself.
    let margin = grid.rows[titles].cells.iter().take_while(|cell| cell.is_empty()).count();
    let is_heading =
        |row: &Row| headings.is_none() && row.cells.iter().take(margin + 1).all(String::is_empty);
    let is_only_heading = titles > 0
        && starts_with_band(&grid.rows[titles])
        && grid.rows[titles - 1].starts_with_dice();
    let titles = top()
        .take(titles - usize::from(is_only_heading))
        .take_while(|row| !is_heading(row))
        .count();
    let line = |row: Row| {
        let mut parts: Vec<_> = row.filled().collect();
        parts.dedup();
        collapsed(parts.join(", ").trim_start_matches('#'))
    };
    grid.captions = grid.rows.drain(..titles).map(line).collect();
}

/// Drops the empty columns at the left, and those at the right that every row has.
fn trim_margins(grid: &mut Grid) {
    let blanks = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let left = grid.rows.iter().map(blanks).min().unwrap_or(0);
    let used =
        |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let right = grid.rows.iter().map(used).max().unwrap_or(0);
    let is_workbook = grid.sheet.is_some();
    let shortest = grid
        .rows
        .iter()
        .skip(1)
        .filter(|row| !is_title(row))
        .map(|row| row.cells.len())
        .min()
        .unwrap_or(0);
    let spare = shortest.saturating_sub(right);
    for (position, row) in grid.rows.iter_mut().enumerate() {
        match row.cells.len() {
            // A workbook stores no empty cells, so it cannot be ragged.
            _ if is_workbook => row.cells.resize(right, String::new()),
            _ if position == 0 => row.cells.truncate(right),
            length => row.cells.truncate(length.saturating_sub(spare).max(right)),
        }
        row.cells.drain(..left.min(row.cells.len()));
        if is_workbook {
            row.span = Span::of_cell_in(&row.span, left, "");
        }
    }
}
