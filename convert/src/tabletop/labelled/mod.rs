//! Spells whose fields are labelled one by one: the stat blocks of a page, and the records of a JSON
//! or YAML file. Both become a grid with a row for each spell and a column for each label, which is
//! then read like any other spell list.

pub(super) mod data;
pub(super) mod page;

use std::ops::Range;

use indexmap::IndexSet;
use spellwright_schema::{InputError, Span};

use super::grid::{Budget, Grid, Medium, Row, tidy};
use super::spells::{Field, Heading, flag, is_usual_school, say_the_same};

/// One field of a record.
struct Labelled {
    label: String,
    heading: Option<Heading>,
    text: String,
}

/// What a source says of one spell.
#[derive(Default)]
struct Record {
    fields: Vec<Labelled>,
    /// The headings or keys that it stands under, the outermost first.
    sections: Vec<String>,
    bytes: Range<usize>,
}

impl Record {
    fn put(&mut self, label: &str, text: &str) {
        let text = tidy(text);
        if !text.is_empty() {
            self.fields.push(Labelled { label: label.into(), heading: Heading::of(label), text });
        }
    }

    fn set(&mut self, field: Field, text: &str) {
        self.put(field.key(), text);
    }

    /// The position of the label with the best claim to a field.
    fn position(&self, field: Field) -> Option<usize> {
        let claims = self.fields.iter().enumerate().filter_map(|(position, labelled)| {
            let heading = labelled.heading.filter(|heading| heading.field == field)?;
            Some((heading.rank, position))
        });
        claims.min().map(|(_, position)| position)
    }

    fn get(&self, field: Field) -> Option<&str> {
        self.position(field).map(|position| self.fields[position].text.as_str())
    }

    fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::default();
        for Labelled { label, heading, text } in &self.fields {
            evidence.add(label, *heading, text);
        }
        evidence
    }

    /// Names each field by its key, so that `Component` in one spell and `Components` in the next
    /// share a column, and drops the labels that only repeat it.
    fn unify_labels(&mut self) {
        self.describe_material();
        for field in Field::all() {
            let Some(best) = self.position(field) else { continue };
            // Whether `Type` holds schools is judged by its whole column.
            if field == Field::School && !self.fields[best].heading.is_some_and(Heading::is_sure) {
                continue;
            }
            let mut chosen = self.fields.remove(best);
            self.fields.retain(|other| {
                other.heading.is_none_or(|heading| heading.field != field)
                    || !say_the_same(field, &chosen.text, &other.text)
            });
            chosen.label = field.key().into();
            self.fields.insert(0, chosen);
        }
    }

    /// Joins `V, S, M` and a field that names the material into `V, S, M (a feather)`.
    fn describe_material(&mut self) {
        let is_material = |labelled: &Labelled| {
            let label = labelled.label.to_lowercase();
            label.starts_with("material")
                && !label.contains("cost")
                && labelled.text.contains(char::is_alphabetic)
                && flag(&labelled.text, "material").is_none()
        };
        let components = self.position(Field::Components);
        if let Some(components) = components.filter(|&at| self.fields[at].text.ends_with('M'))
            && let Some(material) = self.fields.iter().position(is_material)
        {
            let note = format!(" ({})", self.fields[material].text.trim_end_matches('.'));
            self.fields[components].text.push_str(&note);
            self.fields.remove(material);
        }
    }
}

/// What a record's labels say about whether it is a spell, rather than a monster or a weapon.
#[derive(Default)]
struct Evidence {
    fields: Vec<Field>,
    /// Whether it has a casting time, by that name, or a usual school of magic.
    has_mark_of_magic: bool,
    /// Whether it has hit points or an armour class.
    has_mark_of_creature: bool,
    /// Whether it has `classes`, where a class's own feature would have a `class`.
    has_class_list: bool,
}

impl Evidence {
    fn add(&mut self, label: &str, heading: Option<Heading>, text: &str) {
        const OF_CREATURES: [&str; 8] = [
            "ac",
            "armor class",
            "armor_class",
            "armour class",
            "hit dice",
            "hit points",
            "hit_points",
            "hp",
        ];
        self.has_mark_of_creature |= OF_CREATURES.iter().any(|it| it.eq_ignore_ascii_case(label));
        self.has_class_list |= label.eq_ignore_ascii_case("classes");
        let Some(heading) = heading else { return };
        let is_school = heading.field == Field::School && is_usual_school(text);
        self.has_mark_of_magic |=
            is_school || (heading.field == Field::CastingTime && heading.is_sure());
        let counts = heading.field != Field::School || is_school || heading.is_sure();
        if counts && !self.has(heading.field) {
            self.fields.push(heading.field);
        }
    }

    fn shows_a_creature(&self) -> bool {
        self.has_mark_of_creature && !self.has_mark_of_magic
    }

    fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// How many fields it has besides a name and prose.
    fn statistics(&self) -> usize {
        let is_prose = |field: &&Field| matches!(field, Field::Name | Field::Description);
        self.fields.iter().filter(|field| !is_prose(field)).count()
    }

    /// `is_expected` says that its file, or a heading or key above it, is named as holding spells.
    fn shows_a_spell(&self, is_expected: bool) -> bool {
        let has_any = |fields: &[Field]| fields.iter().any(|&field| self.has(field));
        let is_cast = (self.has(Field::Level) && self.has_class_list)
            || (self.has(Field::Duration) && has_any(&[Field::Range, Field::Components]))
            || (self.has(Field::Range) && self.has(Field::Components))
            || (self.has(Field::Level)
                && has_any(&[Field::Range, Field::Components, Field::Mana, Field::SavingThrow]));
        let is_detailed = has_any(&[Field::CastingTime, Field::Duration])
            && has_any(&[Field::Level, Field::Classes])
            && self.statistics() >= 4;
        !self.shows_a_creature()
            && self.statistics() >= 2
            && (is_expected || is_cast || is_detailed || self.has_mark_of_magic)
    }
}

/// The records as one grid, if there are any.
fn grid_of(records: Vec<Record>, budget: &Budget<'_>) -> Result<Option<Grid>, InputError> {
    let Some(first) = records.first() else { return Ok(None) };
    let headings = Row { cells: Vec::new(), span: Span::new(budget.file, first.bytes.clone()) };
    let mut grid = Grid {
        medium: Medium::Labelled,
        rows: vec![headings],
        row_sections: vec![Vec::new()],
        ..Grid::default()
    };
    let mut columns = IndexSet::from([Field::Name.key().to_owned()]);
    let count = records.len();
    for mut record in records {
        record.unify_labels();
        let mut cells = Vec::new();
        for Labelled { label, text, .. } in record.fields {
            let (column, _) = columns.insert_full(label);
            budget.cells(count + 1, columns.len())?;
            cells.resize(cells.len().max(column + 1), String::new());
            let cell: &mut String = &mut cells[column];
            if cell.is_empty() {
                *cell = text;
            } else {
                cell.extend(["\n", &text]);
            }
        }
        grid.rows.push(Row { cells, span: Span::new(budget.file, record.bytes) });
        grid.row_sections.push(record.sections);
    }
    grid.rows.iter_mut().for_each(|row| row.cells.resize(columns.len(), String::new()));
    grid.rows[0].cells = columns.into_iter().collect();
    Ok(Some(grid))
}
