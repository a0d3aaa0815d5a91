//! Grids that are look-up or roll tables.

use spellwright_schema::internal::{heads_rolls, slug};
use spellwright_schema::{Diagnostic, Id, Origin, Table};

use super::grid::{Grid, Medium, collapsed};
use super::mapping::{Advice, TableMapping};
use super::rules::{ambiguous_number, ragged_row};
use super::text_above;

/// A caption without the word that announces it: `Table 3: Omens` is `Omens`.
pub(super) fn title_from(caption: &str) -> &str {
    let rest =
        caption.get(..5).filter(|word| word.eq_ignore_ascii_case("table")).map(|_| &caption[5..]);
    let is_joint = |letter: char| ":.-–—".contains(letter);
    let named = rest.and_then(|rest| {
        let name = rest.trim_start_matches(|first: char| {
            first.is_ascii_digit() || first == ' ' || is_joint(first)
        });
        rest[..rest.len() - name.len()].contains(is_joint).then_some(name)
    });
    named.filter(|name| !name.is_empty()).unwrap_or(caption).trim_end_matches(':')
}

/// The id that a title gives, without the number of `3) Fireball`.
pub(super) fn id_from(title: &str) -> String {
    const LONGEST: usize = 80;
    let unnumbered = title.trim_start_matches(|first: char| first.is_ascii_digit());
    let name = [") ", ". "].iter().find_map(|mark| unnumbered.strip_prefix(mark)).unwrap_or(title);
    let id = slug(&name.to_lowercase());
    id[..id.floor_char_boundary(LONGEST)].trim_end_matches('_').to_owned()
}

/// The table that a grid is, as yet without its id. `group` names its file in the pack.
pub(super) fn of(grid: &Grid, title: &str, group: &str, mapping: &TableMapping) -> Table {
    let mut table = Table::default();
    table.title = title.to_owned();
    table.id = mapping.id.clone().unwrap_or_else(|| Id::new(id_from(title)));
    table.dice.clone_from(&mapping.dice);
    table.key_column.clone_from(&mapping.key_column);
    (table.header_rows, table.keys, table.decimal_comma) =
        (mapping.header_rows, mapping.keys, mapping.decimal_comma);
    let width = grid.width();
    let text =
        |cell: &str| if grid.medium == Medium::Sheet { collapsed(cell) } else { cell.to_owned() };
    table.grid = grid
        .rows
        .iter()
        .map(|row| (0..width).map(|column| text(row.cell(column))).collect())
        .collect();
    if let Some(first) = grid.rows.first() {
        let section = grid.sheet.as_deref().or(grid.names().next()).unwrap_or(title);
        // A table is found by its section too, so that may as well be the name that links use.
        let section = block_id(grid).filter(|_| section == title).unwrap_or(section);
        table.origin = Origin::new(first.span.clone(), section, group);
    }
    for (position, row) in grid.rows.iter().enumerate() {
        table.origin.mark(compact_str::format_compact!("grid.{position}"), row.span.clone());
    }
    if let Some(dice) = table.dice_named_by(&text_above::of(grid)) {
        table.dice = Some(dice);
    }
    table
}

/// The `wind` of a line `^wind` under a table, by which Obsidian links to it.
fn block_id(grid: &Grid) -> Option<&str> {
    let span = &grid.rows.last().filter(|_| grid.medium == Medium::Markdown)?.span;
    let below = span.file().text.get(span.bytes()?.end..)?.trim_start().strip_prefix('^')?;
    below.split(char::is_whitespace).next().filter(|id| !id.is_empty())
}

/// Whether a sheet of spells has a column by which it is rolled on, such as `Roll` or `Weight`.
pub(super) fn is_rolled_on(grid: &Grid, mapping: &TableMapping) -> bool {
    let is_key = |heading: &str| heads_rolls(heading) || heading.eq_ignore_ascii_case("weight");
    let has_key_column = grid.rows.first().is_some_and(|headings| headings.filled().any(is_key));
    grid.medium == Medium::Sheet && has_key_column && of(grid, "", "", mapping).has_dice()
}

/// The faults in how a table's file is written. Those in what it says are for `check`.
pub(super) fn faults(grid: &Grid, table: &Table, advice: &Advice<'_>) -> Vec<Diagnostic> {
    let headings = table.heading_rows().saturating_sub(1);
    let is_entry = |&position: &usize| {
        let row = &grid.rows[position];
        !row.is_blank()
            && row.lone_text().is_none_or(|text| spellwright_schema::Band::parse(text).is_some())
    };
    let mut faults =
        ragged_row::check(grid, headings, (headings + 1..grid.rows.len()).filter(is_entry));
    if grid.may_have_decimal_commas {
        faults.extend(ambiguous_number::check(grid, table, advice));
    }
    faults
}
