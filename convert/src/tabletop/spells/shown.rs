//! Spells as `show --csv` writes them. Each heading is a field's key, so nothing is guessed.

use spellwright_schema::{Components, Diagnostic, Id, Origin, Spell};

use super::words::{classes, flag};
use crate::tabletop::grid::{Grid, Medium};
use crate::tabletop::rules::{nameless_row, unreadable_level};

/// The headings that show a sheet to be ours.
const SIGNS: [&str; 4] = ["key", "name", "system", "source.file"];

/// The fields of spells that an engine casts. A sheet with these is read as any other list.
const CAST_ONLY: [&str; 2] = ["circle", "effect"];

/// What a column holds.
#[derive(Clone, Copy)]
enum Column<'a> {
    Key,
    Name,
    System,
    Text(fn(&mut Spell) -> &mut Option<String>),
    Number(fn(&mut Spell) -> &mut Option<i32>),
    Flag(fn(&mut Spell) -> &mut bool),
    Classes,
    Components,
    ClassLevel(&'a str),
    ClassField(&'a str, &'a str),
    /// One of the spell's `fields`.
    Kept(&'a str),
    /// Where the spell was first read, or the ids of tables that the sheet does not hold.
    Ignored,
}

impl<'a> Column<'a> {
    fn under(heading: &'a str) -> Self {
        match (heading, heading.split_once('.')) {
            ("key", _) => Self::Key,
            ("name", _) => Self::Name,
            ("system", _) => Self::System,
            ("school", _) => Self::Text(|spell| &mut spell.school),
            ("casting_time", _) => Self::Text(|spell| &mut spell.casting_time),
            ("range", _) => Self::Text(|spell| &mut spell.range),
            ("area", _) => Self::Text(|spell| &mut spell.area),
            ("duration", _) => Self::Text(|spell| &mut spell.duration),
            ("saving_throw", _) => Self::Text(|spell| &mut spell.saving_throw),
            ("description", _) => Self::Text(|spell| &mut spell.description),
            ("higher_levels", _) => Self::Text(|spell| &mut spell.higher_levels),
            ("level", _) => Self::Number(|spell| &mut spell.level),
            ("mana", _) => Self::Number(|spell| &mut spell.mana),
            ("ritual", _) => Self::Flag(|spell| &mut spell.ritual),
            ("concentration", _) => Self::Flag(|spell| &mut spell.concentration),
            ("classes", _) => Self::Classes,
            ("components", _) => Self::Components,
            ("source.file" | "source.section" | "tables", _) => Self::Ignored,
            (_, Some(("levels", class))) => Self::ClassLevel(class),
            (_, Some(("fields", heading))) => Self::Kept(heading),
            (_, Some(("class_fields", path))) => path
                .split_once('.')
                .map_or(Self::Kept(heading), |(class, field)| Self::ClassField(class, field)),
            _ => Self::Kept(heading),
        }
    }

    /// Puts a cell in its place. `None` if it is not the number or the yes or no that belongs there.
    fn set(self, spell: &mut Spell, cell: &str) -> Option<()> {
        match self {
            Self::Key => spell.key = Id::new(cell),
            Self::Name => spell.name = cell.into(),
            Self::System => spell.system = Id::new(cell),
            Self::Text(field) => *field(spell) = Some(cell.into()),
            Self::Number(field) => *field(spell) = Some(cell.parse().ok()?),
            Self::Flag(field) => *field(spell) = flag(cell, "")?,
            Self::Classes => spell.classes = classes(cell),
            Self::Components => spell.components = Some(Components::Text(cell.into())),
            Self::ClassLevel(class) => _ = spell.levels.insert(class.into(), cell.parse().ok()?),
            Self::ClassField(class, field) => {
                let fields = spell.class_fields.entry(class.into()).or_default();
                fields.insert(field.into(), cell.into());
            }
            Self::Kept(heading) => _ = spell.fields.insert(heading.into(), cell.into()),
            Self::Ignored => {}
        }
        Some(())
    }
}

/// The heading under which `show --csv` writes one of a spell's `fields`: its own, unless that
/// would be read back as something else.
pub fn csv_heading_of_kept_field(heading: &str) -> String {
    let is_free = matches!(Column::under(heading), Column::Kept(kept) if kept == heading);
    if is_free && !CAST_ONLY.contains(&heading) {
        heading.into()
    } else {
        format!("fields.{heading}")
    }
}

/// The spells of a sheet that `show --csv` wrote. Rows that were added since may lack a key or a
/// system.
pub(in crate::tabletop) fn spells(grid: &Grid, faults: &mut Vec<Diagnostic>) -> Option<Vec<Spell>> {
    let headings = &grid.rows.first().filter(|_| grid.medium == Medium::Sheet)?.cells;
    let has = |heading: &&str| headings.iter().any(|own| own == heading);
    if !SIGNS.iter().all(has) || CAST_ONLY.iter().any(has) {
        return None;
    }
    let columns: Vec<_> = headings.iter().map(|heading| Column::under(heading)).collect();
    let mut spells = Vec::with_capacity(grid.rows.len());
    for (position, row) in grid.rows.iter().enumerate().skip(1) {
        let mut spell = Spell::default();
        for (at, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if columns.get(at).and_then(|column| column.set(&mut spell, cell)).is_some() {
                continue;
            }
            let heading = headings.get(at).cloned().unwrap_or_else(|| format!("column {}", at + 1));
            if heading.starts_with("level") {
                faults.push(unreadable_level::report(grid, (position, at), cell));
            }
            spell.fields.insert(heading, cell.clone());
        }
        if spell.title().is_empty() {
            faults.push(nameless_row::report(grid, (position, 0)));
            continue;
        }
        spell.origin = Origin::new(row.span.clone(), spell.title(), "");
        spells.push(spell);
    }
    Some(spells)
}
