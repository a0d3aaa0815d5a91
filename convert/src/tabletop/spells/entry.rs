//! One row of a spell list into what it says of its spell.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use spellwright_schema::{Components, Spell};

use super::columns::{Column, Columns, Role};
use super::headings::Field;
use super::level::{self, Level};
use super::{higher_levels, literal, words};
use crate::tabletop::grid::collapsed;

/// What a caption, a sheet's name or a mapping says of the spells under it.
#[derive(Clone, Debug, Default)]
pub(super) struct Defaults {
    pub(super) level: Option<i32>,
    pub(super) school: Option<String>,
    pub(super) classes: Vec<String>,
}

impl Defaults {
    /// What a caption says, with the rest taken from these.
    pub(super) fn under(&self, caption: &str) -> Self {
        let lower = caption.to_lowercase();
        let mut schools =
            lower.split(|letter: char| !letter.is_alphabetic()).filter_map(words::school_named);
        let school = schools.next().filter(|_| schools.next().is_none()).map(String::from);
        let classes = words::classes_in(caption);
        Self {
            level: level::in_caption(caption).or(self.level),
            school: school.or_else(|| self.school.clone()),
            classes: if classes.is_empty() { self.classes.clone() } else { classes },
        }
    }

    /// What a spell's tags say. `cleric (light)` is a class of its own, as it is in a column.
    fn with_tags(&self, tags: &str) -> Self {
        let mut tagged = self.under(tags);
        let tags = words::classes(tags);
        for class in tagged.classes.iter_mut().filter(|class| !tags.contains(class)) {
            let is_subclass = |tag: &&String| {
                tag.strip_prefix(class.as_str()).is_some_and(|rest| rest.starts_with(" ("))
            };
            if let Some(subclass) = tags.iter().find(is_subclass) {
                class.clone_from(subclass);
            }
        }
        tagged
    }
}

/// What one row says. The spell's `classes` and `levels` are filled in when rows are merged.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) spell: Spell,
    /// Its classes, each with its level if the row gives one.
    pub(super) classes: IndexMap<String, Option<i32>>,
    /// The column whose level could not be read, and its text.
    pub(super) unreadable_level: Option<(usize, String)>,
}

impl Entry {
    /// Takes the text out of a row's cells.
    pub(super) fn read(cells: &mut [String], columns: &Columns, defaults: &Defaults) -> Self {
        let mut entry = Self::default();
        let mut components = Vec::new();
        let mut tags: Option<Defaults> = None;
        join_numbered_cells(cells, columns);
        entry.spell.fields.reserve(
            cells.iter().filter(|cell| !words::is_nothing(cell)).count().saturating_sub(4),
        );
        for (position, (cell, column)) in cells.iter_mut().zip(&columns.all).enumerate() {
            if words::is_nothing(cell) && column.role != Role::Field(Field::Name) {
                continue;
            }
            let is_held = match column.role {
                Role::Field(field) => entry.set(field, cell, position, columns),
                Role::Class(class) => entry.set_class(class, cell, columns.classes_hold_levels),
                Role::Component(letter) => {
                    components.extend(component(letter, cell, column));
                    true
                }
                Role::More(_) => true,
                Role::OptionalClasses => {
                    entry.set_classes(cell);
                    false
                }
                Role::Marks => {
                    tags = Some(tags.as_ref().unwrap_or(defaults).with_tags(cell));
                    entry.set_marks(cell)
                }
                Role::Other => false,
            };
            if !is_held {
                // Records have more in them than their names, so only plain lists are unpacked.
                let items = literal::items(cell).filter(|_| !cell.contains('{'));
                // A finding on the level is placed by the cell's text, so that stays.
                let is_reported = entry.unreadable_level.is_some();
                let own = || if is_reported { cell.clone() } else { std::mem::take(cell) };
                let text = items.map_or_else(own, |items| items.join("\n"));
                entry.spell.fields.insert(column.heading.clone(), text);
            }
        }
        components.sort_by_key(|text| ("VSM".find(&text[..1]), text.len()));
        components.dedup_by(|later, earlier| {
            later.starts_with(earlier.as_str()).then(|| std::mem::swap(later, earlier)).is_some()
        });
        if !components.is_empty() {
            entry.spell.components = Some(Components::Text(components.join(", ")));
        }
        entry.complete(tags.as_ref().unwrap_or(defaults));
        entry
    }

    /// Sets a field. Returns whether the field now holds all that the cell says.
    fn set(&mut self, field: Field, cell: &mut String, column: usize, columns: &Columns) -> bool {
        if let Some(items) = literal::items(cell) {
            *cell = items.join(if matches!(field, Field::Description | Field::HigherLevels) {
                "\n"
            } else {
                ", "
            });
        }
        let spell = &mut self.spell;
        match field {
            Field::Name => spell.name = collapsed(cell),
            Field::Level => return self.set_level(cell, column, columns),
            Field::School => return self.set_school(cell),
            Field::Classes => return self.set_classes(cell),
            Field::CastingTime => spell.casting_time = Some(collapsed(cell)),
            Field::Range => spell.range = Some(collapsed(cell)),
            Field::Components => spell.components = Some(Components::Text(collapsed(cell))),
            Field::Duration => spell.duration = Some(collapsed(cell)),
            Field::Description => spell.description = Some(std::mem::take(cell)),
            Field::Area => spell.area = Some(collapsed(cell)),
            Field::SavingThrow => spell.saving_throw = Some(collapsed(cell)),
            Field::HigherLevels => {
                let text = higher_levels::after_label(cell).filter(|text| !text.is_empty());
                spell.higher_levels = Some(text.unwrap_or(cell).to_owned());
            }
            Field::Ritual => {
                return words::flag(cell, "ritual").map(|yes| spell.ritual |= yes).is_some();
            }
            Field::Concentration => {
                return words::flag(cell, "concentration")
                    .map(|yes| spell.concentration |= yes)
                    .is_some();
            }
            Field::Mana => {
                spell.mana = level::whole(cell);
                return spell.mana.is_some();
            }
        }
        true
    }

    fn set_level(&mut self, cell: &str, column: usize, columns: &Columns) -> bool {
        // Where classes have a column of their own, the word in `about 3` is not one.
        let is_sound = |level: &Level| match level.by_class.as_slice() {
            [(only, _)] => words::known_class(only).is_some() || !columns.has(Field::Classes),
            _ => true,
        };
        let Some(level) = Level::parse(cell).filter(is_sound) else {
            self.unreadable_level = Some((column, cell.to_owned()));
            return false;
        };
        if level.is_ambiguous {
            self.unreadable_level = Some((column, cell.to_owned()));
        }
        self.take(level)
    }

    fn take(&mut self, level: Level) -> bool {
        let mut is_held = !level.is_partial;
        if let Some(plain) = level.plain {
            is_held &= *self.spell.level.get_or_insert(plain) == plain;
        }
        if let Some(school) = level.school {
            is_held &= *self.spell.school.get_or_insert_with(|| school.clone()) == school;
        }
        self.spell.ritual |= level.ritual;
        for (class, number) in level.by_class {
            is_held &= self.give_level(class, number);
        }
        is_held
    }

    fn give_level(&mut self, class: String, level: i32) -> bool {
        *self.classes.entry(class).or_default().get_or_insert(level) == level
    }

    fn set_school(&mut self, cell: &str) -> bool {
        if let Some(level) = Level::parse(cell).filter(|level| level.school.is_some()) {
            return self.take(level);
        }
        // `Conjuration (Creation) [Acid]` is of the school of conjuration.
        let main = collapsed(cell.split(['(', '[']).next().unwrap_or_default()).to_lowercase();
        let is_whole = !cell.contains(['(', '[']);
        if main.is_empty() || main == "see text" {
            return false;
        }
        self.spell.ritual |= cell.to_lowercase().contains("(ritual)");
        self.spell.school = Some(words::school(&main).map_or(main, String::from));
        is_whole
    }

    fn set_classes(&mut self, cell: &str) -> bool {
        // `Cleric 3, Druid 4` gives levels; `Wizard [2024]` does not.
        const HIGHEST_LEVEL: i32 = 20;
        let gives_levels = |level: &Level| {
            !level.is_partial
                && level.plain.is_none()
                && level.by_class.iter().all(|(_, number)| *number <= HIGHEST_LEVEL)
        };
        let classes = words::classes(cell);
        let has_digit = classes.iter().any(|class| class.contains(char::is_numeric));
        if let Some(level) = has_digit.then(|| Level::parse(cell)).flatten().filter(gives_levels) {
            return self.take(level);
        }
        // The cell is kept if it names books as well.
        let brackets = |text: &str| text.matches(['(', '[']).count();
        let is_whole = classes.iter().map(|class| brackets(class)).sum::<usize>() == brackets(cell);
        classes.into_iter().for_each(|class| _ = self.classes.entry(class).or_default());
        is_whole
    }

    fn set_class(&mut self, class: &str, cell: &str, holds_level: bool) -> bool {
        let level = Level::parse(cell)
            .filter(|level| holds_level && !level.is_partial && !cell.eq_ignore_ascii_case("x"));
        if let Some(level) = level.and_then(|level| level.plain) {
            return self.give_level(class.into(), level);
        }
        let has_it = words::flag(cell, class);
        if has_it == Some(true) {
            self.classes.entry(class.into()).or_default();
        }
        has_it.is_some()
    }

    fn set_marks(&mut self, cell: &str) -> bool {
        for mark in cell.to_lowercase().split([',', ' ', ';']) {
            self.spell.concentration |= matches!(mark, "c" | "concentration");
            self.spell.ritual |= matches!(mark, "r" | "ritual");
        }
        false
    }

    fn complete(&mut self, defaults: &Defaults) {
        let spell = &mut self.spell;
        let duration = spell.duration.as_deref().unwrap_or_default();
        spell.concentration |=
            duration.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("conc"));
        let is_marked_ritual = |text: &str| {
            let text = text.to_lowercase();
            text.ends_with("or ritual") || text.contains("(ritual)")
        };
        spell.ritual |= spell.casting_time.as_deref().is_some_and(is_marked_ritual)
            || is_marked_ritual(&spell.name);
        if spell.higher_levels.is_none() {
            spell.higher_levels = spell.description.as_mut().and_then(higher_levels::split_off);
            spell.description.take_if(|description| description.is_empty());
        }
        spell.school = spell.school.take().or_else(|| defaults.school.clone());
        if self.classes.is_empty() {
            self.classes.extend(defaults.classes.iter().map(|class| (class.clone(), None)));
        }
        if self.classes.values().all(Option::is_none) && self.unreadable_level.is_none() {
            spell.level = spell.level.or(defaults.level);
        }
        self.classes.values_mut().for_each(|level| *level = level.or(spell.level));
    }
}

/// Moves the text of columns such as `traditions/1` to the end of their field's first column.
fn join_numbered_cells(cells: &mut [String], columns: &Columns) {
    for (position, column) in columns.all.iter().enumerate().take(cells.len()) {
        if let Role::More(field) = column.role
            && let Some(first) = columns.position(field).filter(|&first| first < cells.len())
            && !words::is_nothing(&cells[position])
        {
            let more = std::mem::take(&mut cells[position]);
            let separator = field.separator().filter(|_| !cells[first].is_empty());
            cells[first].extend([separator.unwrap_or_default(), &more]);
        }
    }
}

/// Whether two texts give a field the same value, as `3rd-level` and `3` do.
pub(in crate::tabletop) fn say_the_same(field: Field, one: &str, other: &str) -> bool {
    let level = |text| Level::parse(text).map(|level| (level.plain, level.by_class));
    let flag = |text| words::flag(text, field.key());
    let classes = |text| words::classes(text).into_iter().collect::<BTreeSet<_>>();
    match field {
        _ if one.to_lowercase() == other.to_lowercase() => true,
        Field::Level => level(one).is_some_and(|one| Some(one) == level(other)),
        Field::Ritual | Field::Concentration => {
            flag(one).is_some_and(|one| Some(one) == flag(other))
        }
        Field::Classes => classes(one) == classes(other),
        _ => false,
    }
}

/// `M` for a yes, `M (a feather)` for words, and nothing for a no.
fn component(letter: char, cell: &str, column: &Column) -> Option<String> {
    match words::flag(cell, &column.heading.to_lowercase()) {
        Some(yes) => yes.then(|| letter.into()),
        None => Some(format!("{letter} ({})", collapsed(cell))),
    }
}
