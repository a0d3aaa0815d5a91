//! Sheets of spells with no headings, as card makers save them. Their columns are known by what they
//! hold.

use super::headings::Field;
use super::level::Level;
use super::{LONGEST_NAME, likely_names, words};
use crate::tabletop::grid::{Grid, Medium};

const SAMPLE_ROWS: usize = 200;

/// In the order in which they take the first column that fits. A casting time stands before a
/// duration, which may read the same.
const FIELDS: [Field; 7] = [
    Field::School,
    Field::Components,
    Field::CastingTime,
    Field::Range,
    Field::Duration,
    Field::Classes,
    Field::Description,
];

/// Whether a sheet's very first row has a cell such as `1st-level evocation`, among others.
pub(super) fn starts_with_a_spell(grid: &Grid) -> bool {
    let first = grid.rows.first().filter(|row| row.lone_text().is_none());
    grid.medium == Medium::Sheet
        && first.is_some_and(|row| row.filled().any(|cell| fits(Field::School, cell)))
}

/// The field of each column, if the grid is such a sheet.
pub(super) fn fields(grid: &Grid) -> Option<Vec<(usize, Field)>> {
    if !starts_with_a_spell(grid) {
        return None;
    }
    let mut found: Vec<(usize, Field)> = Vec::new();
    let (rows, width) = (&grid.rows[..grid.rows.len().min(SAMPLE_ROWS)], grid.width());
    for field in FIELDS {
        let holds_it = |&column: &usize| {
            found.iter().all(|(taken, _)| *taken != column)
                && 2 * rows.iter().filter(|row| fits(field, row.cell(column))).count() > rows.len()
        };
        let column = (0..width).find(holds_it);
        found.extend(column.map(|column| (column, field)));
    }
    let names = likely_names(grid).filter(|names| found.iter().all(|(it, _)| it != names))?;
    found.first().filter(|(_, field)| *field == Field::School)?;
    found.push((names, Field::Name));
    Some(found)
}

fn fits(field: Field, cell: &str) -> bool {
    let has_any = |known: &[&str]| {
        let cell = cell.to_lowercase();
        cell.split(|it: char| !it.is_alphabetic()).any(|word| known.contains(&word))
    };
    match field {
        Field::Description => cell.len() > LONGEST_NAME || cell.ends_with('.'),
        _ if cell.len() > LONGEST_NAME => false,
        Field::School => Level::parse(cell).is_some_and(|it| it.is_worded && it.school.is_some()),
        Field::Components => {
            matches!(cell.split([',', ' ']).next(), Some("V" | "S" | "M" | "VS" | "VSM"))
        }
        Field::CastingTime => has_any(&["action", "reaction", "minute", "minutes", "hour"]),
        Field::Range => has_any(&["feet", "ft", "self", "touch", "mile"]),
        Field::Duration => {
            has_any(&["instantaneous", "round", "minute", "minutes", "hour", "hours", "until"])
        }
        Field::Classes => words::classes(cell).iter().any(|it| words::known_class(it).is_some()),
        _ => false,
    }
}
