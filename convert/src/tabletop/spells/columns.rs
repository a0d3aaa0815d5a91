//! Which column of a spell list holds what.

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::Deserialize;
use spellwright_schema::{Band, Diagnostic};

use super::level::{self, Level};
use super::words;
use crate::tabletop::container::plain_text;
use crate::tabletop::grid::{Grid, Row, collapsed};
use crate::tabletop::mapping::{Advice, ColumnName, TableMapping};
use crate::tabletop::rules::{ambiguous_header, unused_mapping};

/// A field of a spell that a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::tabletop) enum Field {
    Name,
    Level,
    School,
    Classes,
    CastingTime,
    Range,
    Components,
    Duration,
    Description,
    Ritual,
    Concentration,
    Mana,
}

/// Each field with its key, the headings that mean it, and those that do when no other column
/// has a better claim. Headings are compared by their letters alone, less a leading "spell".
const HEADINGS: [(Field, &str, &[&str], &[&str]); 12] = [
    (
        Field::Name,
        "name",
        &[
            "name",
            "spell",
            "title",
            "nom",
            "nombre",
            "zauber",
            "sort",
            "hechizo",
            "название",
            "заклинание",
        ],
        &[
            "cantrip",
            "cantrips",
            "power",
            "powername",
            "prayer",
            "miracle",
            "incantation",
            "invocation",
            "names",
        ],
    ),
    (
        Field::Level,
        "level",
        &[
            "level",
            "lvl",
            "lv",
            "lev",
            "levelreq",
            "levels",
            "stufe",
            "grad",
            "niveau",
            "nivel",
            "livello",
            "уровень",
        ],
        &[
            "levelint",
            "circle",
            "rank",
            "tier",
            "order",
            "classlevel",
            "classlevels",
            "levelschool",
            "schoollevel",
            "levelandschool",
            "slot",
            "slotlevel",
            "baselevel",
            "minlevel",
            "l",
        ],
    ),
    (
        Field::School,
        "school",
        &[
            "school",
            "sch",
            "schoolofmagic",
            "magicschool",
            "schools",
            "schoolname",
            "schule",
            "école",
            "escuela",
            "школа",
        ],
        &["college", "discipline", "sphere", "type"],
    ),
    (
        Field::Classes,
        "classes",
        &[
            "classes",
            "class",
            "classname",
            "classnames",
            "usableby",
            "classlist",
            "dndclass",
            "klasse",
            "klassen",
            "classe",
            "clase",
            "классы",
        ],
        &[
            "traditions",
            "tradition",
            "casters",
            "caster",
            "list",
            "lists",
            "availableto",
            "availablefor",
            "castby",
        ],
    ),
    (
        Field::CastingTime,
        "casting_time",
        &["castingtime", "casttime", "timetocast", "zeitaufwand"],
        &["time", "cast", "casting", "action", "actions", "actiontype", "ct", "activation"],
    ),
    (
        Field::Range,
        "range",
        &["range", "reichweite", "portée", "alcance"],
        &["distance", "rangearea", "rng", "reach"],
    ),
    (
        Field::Components,
        "components",
        &["components", "component", "comp", "comps", "komponenten", "composantes", "componentes"],
        &["vsm", "compon", "componentsraw"],
    ),
    (
        Field::Duration,
        "duration",
        &["duration", "dauer", "wirkungsdauer", "durée", "duración"],
        &["dur", "lasts"],
    ),
    (
        Field::Description,
        "description",
        &["description", "desc", "descr", "beschreibung", "descripción", "описание"],
        &[
            "fulldescription",
            "longdescription",
            "text",
            "details",
            "entries",
            "summary",
            "shortdescription",
            "shortdesc",
            "effect",
            "effects",
        ],
    ),
    (
        Field::Ritual,
        "ritual",
        &["ritual", "isritual"],
        &["rit", "r", "ritualcasting", "canbecastasritual"],
    ),
    (
        Field::Concentration,
        "concentration",
        &["concentration", "conc", "isconcentration", "requiresconcentration"],
        &["con", "c", "concen"],
    ),
    (Field::Mana, "mana", &["mana", "manacost"], &["mp", "mpcost"]),
];

/// Columns of flags that make up the components where there is no column of those.
const COMPONENTS: [(char, &[&str]); 3] = [
    ('V', &["v", "verbal"]),
    ('S', &["s", "somatic"]),
    ('M', &["m", "material", "materials", "materialcomponent", "materialcomponents"]),
];

impl Field {
    /// Its key in a pack.
    pub(super) fn key(self) -> &'static str {
        HEADINGS[self as usize].1
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Field(Field),
    /// A spell's level for this class, or a mark that the class has it.
    Class(&'static str),
    Component(char),
    /// Letters such as `C, R` for concentration and ritual. The column is kept as well.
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

/// A heading's letters, without a note in brackets or a leading "spell".
fn folded(heading: &str) -> String {
    const LONGEST: usize = 80;
    if heading.len() > LONGEST {
        return String::new();
    }
    let plain = plain_text(heading).to_lowercase();
    let main = plain.split('(').next().unwrap_or_default();
    let letters: String = main.chars().filter(|letter| letter.is_alphanumeric()).collect();
    letters
        .strip_prefix("spell")
        .filter(|rest| rest.len() > 1)
        .map_or_else(|| letters.clone(), String::from)
}

fn field_of(heading: &str) -> Option<Field> {
    let heading = folded(heading);
    let claims = |(_, _, sure, likely): &&(Field, &str, &[&str], &[&str])| {
        sure.contains(&heading.as_str()) || likely.contains(&heading.as_str())
    };
    HEADINGS.iter().find(claims).map(|(field, ..)| *field)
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
        columns.claim_fields(&keys, body);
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

    fn claim_fields(&mut self, keys: &[String], body: &[Row]) {
        let is_filled =
            |&column: &usize| body.iter().any(|row| !words::is_nothing(row.cell(column)));
        for (field, _, sure, likely) in HEADINGS {
            if self.has(field) {
                continue;
            }
            let free = |name: &str| {
                (0..keys.len())
                    .filter(|&column| keys[column] == name && self.all[column].role == Role::Other)
                    .collect::<Vec<_>>()
            };
            let claims: Vec<usize> = sure.iter().flat_map(|name| free(name)).collect();
            // An empty column is no rival, and nor is a copy.
            let mut filled: Vec<usize> = claims.iter().copied().filter(is_filled).collect();
            filled.dedup_by(|a, b| body.iter().all(|row| row.cell(*a) == row.cell(*b)));
            let fits = |&column: &usize| {
                is_filled(&column) && (keys[column] != "type" || holds_schools(body, column))
            };
            let fallback = || likely.iter().flat_map(|name| free(name)).find(fits);
            let Some(chosen) =
                filled.first().copied().or_else(fallback).or(claims.first().copied())
            else {
                continue;
            };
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
                _ if matches!(key.as_str(), "special" | "tags" | "flags") => Role::Marks,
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
