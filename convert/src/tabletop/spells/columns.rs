//! Which column of a spell list holds what.

use foldhash::HashSet;
use spellwright_schema::{Band, Diagnostic};

use super::headings::{Field, Heading, folded};
use super::level::{self, Level};
use super::words;
use crate::tabletop::container::plain_text;
use crate::tabletop::grid::{Grid, Row, collapsed};
use crate::tabletop::mapping::{Advice, ColumnName, TableMapping};
use crate::tabletop::rules::{ambiguous_header, unread_column, unused_mapping};

/// Columns of flags that make up the components where there is no column of those.
const COMPONENTS: [(char, &[&str]); 3] = [
    ('V', &["v", "verbal"]),
    ('S', &["s", "somatic"]),
    (
        'M',
        &[
            "m",
            "material",
            "materials",
            "materialcomponent",
            "materialcomponents",
            "materialspecified",
        ],
    ),
];

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Field(Field),
    /// More of a field that has a column already, as `traditions/1` is of `traditions/0`.
    More(Field),
    /// Classes that have the spell by an optional rule. The column is kept as well.
    OptionalClasses,
    /// A spell's level for this class, or a mark that the class has it.
    Class(&'static str),
    Component(char),
    /// Tags, such as `C, R` for concentration and ritual. The column is kept as well.
    Marks,
    Other,
}

pub(super) struct Column {
    /// Its heading, made unique.
    pub(super) heading: String,
    pub(super) role: Role,
}

/// How a grid is read as a spell list.
pub(super) struct Columns {
    /// The position of the first row under the headings.
    pub(super) first_row: usize,
    /// The columns of one list; where lists stand side by side, they repeat.
    pub(super) all: Vec<Column>,
    /// Whether the columns named after classes hold levels, and not just marks.
    pub(super) classes_hold_levels: bool,
    /// For each field that several headings claim equally, their columns.
    rivals: Vec<(Field, Vec<usize>)>,
}

fn field_of(heading: &str) -> Option<Field> {
    Heading::of(heading).map(|heading| heading.field)
}

/// The fields that a row's cells would name, were they headings.
pub(super) fn fields_in(row: &Row) -> Vec<Field> {
    let mut fields: Vec<_> = row.filled().filter_map(field_of).collect();
    fields.sort();
    fields.dedup();
    fields
}

/// Whether a row names a spell's name and another of its fields.
pub(in crate::tabletop) fn is_heading_row(row: &Row) -> bool {
    matches!(fields_in(row)[..], [Field::Name, _, ..])
}

impl Columns {
    /// The columns as the row before `first_row` and a mapping name them. Unknown names in the
    /// mapping are reported.
    pub(super) fn new(
        grid: &Grid,
        first_row: usize,
        mapping: &TableMapping,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let heading_row = first_row.checked_sub(1).and_then(|row| grid.rows.get(row));
        let mut headings: Vec<String> = (0..grid.width())
            .map(|column| collapsed(&plain_text(heading_row.map_or("", |row| row.cell(column)))))
            .collect();
        headings.truncate(list_width(&headings));
        let keys: Vec<String> = headings.iter().map(|heading| folded(heading)).collect();
        let all = headings
            .iter()
            .map(|heading| Column { heading: heading.clone(), role: Role::Other })
            .collect();
        let mut columns = Self { first_row, all, classes_hold_levels: false, rivals: Vec::new() };
        for (&field, name) in &mapping.columns {
            let position = match name {
                ColumnName::Number(number) => number.checked_sub(1),
                ColumnName::Heading(name) => headings
                    .iter()
                    .position(|heading| heading.to_lowercase() == collapsed(name).to_lowercase()),
            };
            match position.and_then(|position| columns.all.get_mut(position)) {
                Some(column) => column.role = Role::Field(field),
                None => {
                    faults.push(unused_mapping::no_such_column(grid, field.key(), name, &headings))
                }
            }
        }
        let body = grid.rows.get(first_row..).unwrap_or_default();
        let meanings: Vec<_> = headings.iter().map(|heading| Heading::of(heading)).collect();
        columns.claim_fields(&meanings, &keys, body);
        columns.claim_the_rest(&keys, body);
        columns.make_headings_unique();
        columns
    }

    pub(super) fn position(&self, field: Field) -> Option<usize> {
        self.all.iter().position(|column| column.role == Role::Field(field))
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.position(field).is_some()
    }

    pub(super) fn assign(&mut self, position: usize, field: Field) {
        if let Some(column) = self.all.get_mut(position) {
            column.role = Role::Field(field);
        }
    }

    /// Whether the names stand under a heading that can only mean spells.
    pub(super) fn says_spell(&self) -> bool {
        let heading =
            self.position(Field::Name).map(|position| self.all[position].heading.to_lowercase());
        heading.is_some_and(|heading| heading.contains("spell") || heading.contains("cantrip"))
    }

    fn claim_fields(&mut self, meanings: &[Option<Heading>], keys: &[String], body: &[Row]) {
        let is_filled = |column: usize| body.iter().any(|row| !words::is_nothing(row.cell(column)));
        for field in Field::all() {
            if self.has(field) {
                continue;
            }
            let free = (0..keys.len()).filter(|&column| self.all[column].role == Role::Other);
            let mut claims: Vec<(usize, Heading)> = free
                .filter_map(|column| {
                    Some((column, meanings[column].filter(|it| it.field == field)?))
                })
                .collect();
            claims.sort_by_key(|(_, heading)| heading.rank);
            let sure = || claims.iter().filter(|(_, it)| it.is_sure()).map(|(column, _)| *column);
            // An empty column is no rival, and nor is a copy.
            let mut filled: Vec<usize> = sure().filter(|&column| is_filled(column)).collect();
            filled.dedup_by(|a, b| body.iter().all(|row| row.cell(*a) == row.cell(*b)));
            let fits = |&column: &usize| {
                let is_vague = matches!(keys[column].as_str(), "type" | "tipo");
                is_filled(column) && (!is_vague || holds_schools(body, column))
            };
            let best = claims.iter().map(|(column, _)| *column).find(fits);
            let Some(chosen) = best.or(sure().next()) else { continue };
            for &(column, _) in claims.iter().filter(|(_, heading)| heading.is_numbered) {
                self.all[column].role = Role::More(field);
            }
            self.assign(chosen, field);
            if filled.len() > 1 {
                self.rivals.push((field, filled));
            }
        }
    }

    fn claim_the_rest(&mut self, keys: &[String], body: &[Row]) {
        let has_components = self.has(Field::Components);
        for (column, key) in
            self.all.iter_mut().zip(keys).filter(|(column, _)| column.role == Role::Other)
        {
            let component = COMPONENTS
                .iter()
                .find(|(_, names)| names.contains(&key.as_str()) && !has_components);
            let name = column.heading.to_lowercase().replace('_', " ");
            let name = name.strip_suffix(" level").unwrap_or(&name);
            // "Art" is as likely a picture as an artificer.
            let class = words::known_class(name).filter(|_| name != "art" && name != "cl");
            column.role = match (component, class) {
                (Some((letter, _)), _) => Role::Component(*letter),
                (_, Some(class)) => Role::Class(class),
                _ if matches!(key.as_str(), "special" | "tags" | "flags" | "traits") => Role::Marks,
                _ if is_optional_classes(key) => Role::OptionalClasses,
                _ => Role::Other,
            };
        }
        let classes = || {
            self.all.iter().enumerate().filter(|(_, column)| matches!(column.role, Role::Class(_)))
        };
        let is_above_one = |cell: &str| Band::parse(cell).is_some_and(|band| band.low > Some(1));
        self.classes_hold_levels = !self.has(Field::Level)
            || body
                .iter()
                .any(|row| classes().any(|(position, _)| is_above_one(row.cell(position))));
    }

    fn make_headings_unique(&mut self) {
        let mut taken = HashSet::default();
        for (column, number) in self.all.iter_mut().zip(1..) {
            if column.heading.is_empty() {
                column.heading = format!("column {number}");
            }
            while !taken.insert(column.heading.clone()) {
                column.heading = format!("{} (column {number})", column.heading);
            }
        }
    }

    /// A warning for a field that no spell has, if some column seems to hold it.
    pub(super) fn unread(
        &self,
        field: Field,
        grid: &Grid,
        advice: &Advice<'_>,
    ) -> Option<Diagnostic> {
        const SAMPLE_ROWS: usize = 200;
        let seems_to_hold_it = |&(position, column): &(usize, &Column)| {
            let cells = grid.rows[self.first_row..].iter().map(|row| row.cell(position));
            let cells: Vec<_> =
                cells.filter(|cell| !words::is_nothing(cell)).take(SAMPLE_ROWS).collect();
            let heading = column.heading.to_lowercase();
            let fits = |cell: &&&str| match field {
                Field::Level => {
                    cell.len() <= 80
                        && Level::parse(cell).is_some_and(|level| {
                            let is_named =
                                ["lev", "lvl", "niv"].iter().any(|word| heading.contains(word));
                            !level.is_partial
                                && (level.is_worded || is_named || cell.ends_with(['t', 'd', 'h']))
                        })
                }
                _ => {
                    cell.len() <= 200 && {
                        let is_named = heading.contains("class") && !heading.contains("subclass");
                        let classes = words::classes(cell);
                        (is_named && cell.contains(char::is_alphabetic))
                            || classes.iter().any(|class| words::known_class(class).is_some())
                    }
                }
            };
            column.role == Role::Other && 2 * cells.iter().filter(fits).count() > cells.len()
        };
        let (position, column) = self.all.iter().enumerate().find(seems_to_hold_it)?;
        let at = (self.first_row.saturating_sub(1), position);
        Some(unread_column::report(grid, at, field, &column.heading, advice))
    }

    /// A warning for each field that several headings claim.
    pub(super) fn ambiguities(&self, grid: &Grid, advice: &Advice<'_>) -> Vec<Diagnostic> {
        let report = |(field, rivals): &(Field, Vec<usize>)| {
            ambiguous_header::report(
                grid,
                self.first_row.saturating_sub(1),
                field.key(),
                [rivals[0], rivals[1]],
                advice,
            )
        };
        self.rivals.iter().map(report).collect()
    }
}

fn is_optional_classes(key: &str) -> bool {
    key.contains("class")
        && !key.contains("subclass")
        && ["optional", "variant", "additional"].iter().any(|word| key.contains(word))
}

/// `Type` is a school only where it holds the like of `2nd-level illusion`.
fn holds_schools(body: &[Row], column: usize) -> bool {
    let is_school = |cell: &str| {
        words::school(cell).is_some()
            || (level::whole(cell).is_none() && Level::parse(cell).is_some())
    };
    2 * body.iter().filter(|row| is_school(row.cell(column))).count() > body.len()
}

/// How wide each list is, where several stand side by side under the same headings.
fn list_width(headings: &[String]) -> usize {
    let repeats = |&width: &usize| {
        (headings.len().is_multiple_of(width) || (headings.len() + 1).is_multiple_of(width))
            && headings[width..].iter().zip(headings).all(|(a, b)| a == b)
            && headings[width..].iter().any(|heading| field_of(heading) == Some(Field::Name))
    };
    let is_named = headings.iter().any(|heading| !heading.is_empty());
    (1..=headings.len().div_ceil(2)).filter(|_| is_named).find(repeats).unwrap_or(headings.len())
}
