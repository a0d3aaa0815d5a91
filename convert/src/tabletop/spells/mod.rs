//! Grids that are spell lists.

mod columns;
mod entry;
mod headings;
mod headless;
mod higher_levels;
mod level;
mod literal;
mod merge;
pub(super) mod shown;
mod words;

pub(super) use columns::is_heading_row;
pub(super) use entry::say_the_same;
pub(super) use headings::{Field, Heading};
pub(super) use level::{Level, in_caption as level_in_caption};
pub(super) use merge::{Book, Repeat, Unique};
pub(super) use words::{flag, is_usual_school, known_class, usual_classes, usual_schools};

use rayon::prelude::*;
use spellwright_schema::{Band, Diagnostic, Id, Origin, System};

use super::container::plain_text;
use super::grid::{Grid, Medium, Row};
use super::mapping::{Advice, TableKind, TableMapping};
use super::rules::{self, nameless_row, ragged_row, repeated_spell, unreadable_level};
use columns::{Columns, Role};
use entry::{Defaults, Entry};

/// Headings are looked for no further down than this.
const DEEPEST_HEADING: usize = 4;

/// Text longer than this is a sentence and not a name.
const LONGEST_NAME: usize = 60;

/// A grid that is understood as a spell list.
pub(super) struct List {
    columns: Columns,
    defaults: Defaults,
}

/// Whether a name is that of a list of spells: `Spellbooks`, `wizard_spell_list`, `Cantrips`.
pub(super) fn names_spells(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let is_one = |word: &&str| {
        [
            "spells",
            "spellbook",
            "spellbooks",
            "spelllist",
            "cantrips",
            "grimoire",
            "prayers",
            "sorts",
            "hechizos",
            "conjuros",
            "magias",
            "incantesimi",
            "zauber",
        ]
        .contains(word)
    };
    words.iter().any(is_one) || words.windows(2).any(|pair| pair == ["spell", "list"])
}

/// Whether a grid has the headings or the cells of a spell list, all but the names.
pub(super) fn lacks_only_names(grid: &Grid) -> bool {
    let fields = grid.rows.first().map(columns::fields_in).unwrap_or_default();
    let has_headings = !fields.contains(&Field::Name)
        && fields.len() > 2
        && fields
            .iter()
            .any(|field| matches!(field, Field::School | Field::CastingTime | Field::Components));
    has_headings || headless::starts_with_a_spell(grid)
}

/// The position of the first column of short words, which is likely to hold the names.
pub(super) fn likely_names(grid: &Grid) -> Option<usize> {
    let is_name = |cell: &str| {
        cell.len() <= LONGEST_NAME
            && cell.contains(char::is_alphabetic)
            && Band::parse(cell).is_none()
            && level::whole(cell).is_none()
    };
    (0..grid.width()).find(|&column| {
        4 * grid.rows.iter().filter(|row| is_name(row.cell(column))).count() >= 3 * grid.rows.len()
    })
}

impl List {
    /// The list that a grid is, if it is one. `file` is the name of its file.
    pub(super) fn of(
        grid: &Grid,
        file: &str,
        mapping: &TableMapping,
        faults: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        if grid.medium == Medium::Labelled {
            return Some(Self::of_records(grid, mapping, faults));
        }
        let is_unmapped = mapping.header_rows.is_none() && mapping.columns.is_empty();
        if is_unmapped && let Some(fields) = headless::fields(grid) {
            let mut columns = Columns::new(grid, 0, mapping, faults);
            fields.into_iter().for_each(|(column, field)| columns.assign(column, field));
            let names: Vec<_> = grid.names().collect();
            return Some(Self { columns, defaults: defaults_of(&names, mapping) });
        }
        let top = || grid.rows.iter().take(DEEPEST_HEADING);
        let under_titles =
            || top().position(|row| row.filled().count() < 2 || row.lone_text().is_none());
        let first_row = mapping.header_rows.unwrap_or_else(|| {
            top().position(is_heading_row).or_else(under_titles).unwrap_or(0) + 1
        });
        let first_row = first_row.min(grid.rows.len());
        let mut columns = Columns::new(grid, first_row, mapping, faults);

        let titles = grid.rows[..first_row.saturating_sub(1)].iter().filter_map(Row::lone_text);
        let names: Vec<&str> = titles.chain(grid.names()).collect();
        let defaults = defaults_of(&names, mapping);

        let is_titled_spells =
            names.first().map_or_else(|| names_spells(file), |name| names_spells(name));
        let is_stated = matches!(mapping.kind, Some(TableKind::Spells | TableKind::Both))
            || !mapping.columns.is_empty();
        if !columns.has(Field::Name) && is_titled_spells && grid.rows[0].is_blank() {
            name_numbered_list(grid, &mut columns);
        }
        let others = columns
            .all
            .iter()
            .filter(|column| !matches!(column.role, Role::Other | Role::Marks | Role::More(_)))
            // Weapons and traps have these as well.
            .filter(|column| !matches!(column.role, Role::Field(Field::Area | Field::SavingThrow)))
            .count()
            .saturating_sub(1);
        let is_telling = [Field::Level, Field::School, Field::Components, Field::Mana]
            .iter()
            .any(|&field| columns.has(field));
        // `d20 | Spell` only picks among spells that are described elsewhere.
        let is_pick = others == 0
            && columns.all.len() == 2
            && grid.rows.get(first_row).is_some_and(|row| Band::parse(row.cell(0)).is_some());
        let seems_one = is_telling
            || others > 2
            || (columns.says_spell() && (!is_pick || defaults.level.is_some()))
            || ((is_titled_spells || names_spells(file) || defaults.level.is_some())
                && (others > 0 || grid.width() == 1));
        // In a class's table, `Cantrips` heads numbers and not names.
        let names = columns.position(Field::Name)?;
        let cells = || {
            grid.rows[first_row..]
                .iter()
                .map(|row| row.cell(names))
                .filter(|cell| !words::is_nothing(cell))
        };
        let has_words = 2 * cells().filter(|cell| cell.contains(char::is_alphabetic)).count()
            >= cells().count();
        (is_stated || (seems_one && has_words)).then_some(Self { columns, defaults })
    }

    /// Stat blocks and records are known to be spells, and have one row of labels.
    fn of_records(grid: &Grid, mapping: &TableMapping, faults: &mut Vec<Diagnostic>) -> Self {
        Self {
            columns: Columns::new(grid, 1, mapping, faults),
            defaults: defaults_of(&[], mapping),
        }
    }

    /// Adds the grid's spells to the book, taking their text out of it. Returns its rows of prose.
    pub(super) fn read(
        &self,
        grid: &mut Grid,
        system: &Id<System>,
        advice: &Advice<'_>,
        book: &mut Book,
        faults: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        faults.extend(self.columns.ambiguities(grid, advice));
        let (sections, notes) = self.sections(grid);
        let spell_rows = || (0..grid.rows.len()).filter(|&row| sections.of_row[row].is_some());
        faults.extend(ragged_row::check(
            grid,
            self.columns.first_row.saturating_sub(1),
            spell_rows(),
        ));
        let count = spell_rows().count();

        // The cells are looked at now, since reading takes the text out of them.
        let unread = [Field::Level, Field::Classes].map(|field| {
            (!self.columns.has(field)).then(|| self.columns.unread(field, grid, advice)).flatten()
        });
        let entries = self.entries(grid, &sections, system);
        let has_level = |entry: &Entry| {
            entry.spell.level.is_some() || entry.classes.values().any(Option::is_some)
        };
        let [level, classes] = unread;
        faults.extend(level.filter(|_| !entries.iter().any(|(.., entry)| has_level(entry))));
        faults.extend(classes.filter(|_| entries.iter().all(|(.., it)| it.classes.is_empty())));
        let (mut nameless, mut unreadable, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
        let name_column = self.columns.position(Field::Name).unwrap_or(0);
        for (row, start, entry) in entries {
            if words::is_nothing(&entry.spell.name) {
                nameless.push(nameless_row::report(grid, (row, start + name_column)));
                continue;
            }
            if let Some((column, text)) = &entry.unreadable_level {
                unreadable.push(unreadable_level::report(grid, (row, start + column), text));
            }
            let name = entry.spell.name.clone();
            repeated.extend(book.add(entry).map(|repeat| {
                repeated_spell::report(grid, (row, start + name_column), &name, repeat)
            }));
        }
        faults.extend(
            [nameless, unreadable, repeated]
                .into_iter()
                .flat_map(|all| rules::once_if_throughout(all, count)),
        );
        notes
    }

    /// Sorts the rows under the headings into spells, section titles and prose.
    fn sections(&self, grid: &Grid) -> (Sections, Vec<String>) {
        let Columns { first_row, .. } = self.columns;
        let headings = first_row.checked_sub(1).map(|row| &grid.rows[row].cells);
        let name_column = self.columns.position(Field::Name).unwrap_or(0);
        let mut sections =
            Sections { defaults: vec![self.defaults.clone()], of_row: vec![None; grid.rows.len()] };
        let mut notes = Vec::new();
        for (position, row) in grid.rows.iter().enumerate().skip(first_row) {
            if row.is_blank() || Some(&row.cells) == headings {
                continue;
            }
            if let Some([above, own]) = grid.row_sections.get(position.max(1) - 1..=position)
                && above != own
            {
                let under = |defaults: Defaults, title: &String| defaults.under(title);
                sections.defaults.push(own.iter().fold(self.defaults.clone(), under));
            }
            if position + 1 == grid.rows.len() && grid.medium == Medium::Sheet && is_total(row) {
                notes.push(row.filled().collect::<Vec<_>>().join(", "));
                continue;
            }
            if let Some(text) = row
                .lone_text()
                .filter(|_| !matches!(grid.medium, Medium::Records | Medium::Labelled))
            {
                let is_name = row.filled().count() == 1 && !row.cell(name_column).is_empty();
                let is_prose = text.len() > LONGEST_NAME
                    || (grid.medium != Medium::Markdown && text.starts_with(['*', '†', '#']));
                let is_wide = self.columns.all.len() > 1 && grid.width() == self.columns.all.len();
                let is_stray_level = row.cell(0).is_empty() && text.parse::<u8>().is_ok();
                if !is_prose
                    && !is_stray_level
                    && (level::in_caption(text).is_some()
                        || (is_wide && (names_spells(text) && !is_name)))
                {
                    let above = sections.defaults.last().unwrap_or(&self.defaults).under(text);
                    sections.defaults.push(above);
                    continue;
                }
                if is_prose || (is_wide && row.filled().count() > 1) {
                    notes.push(text.to_owned());
                    continue;
                }
            }
            sections.of_row[position] = Some(sections.defaults.len() - 1);
        }
        (sections, notes)
    }

    /// Each spell with its row and the column at which its list starts, list by list.
    fn entries(
        &self,
        grid: &mut Grid,
        sections: &Sections,
        system: &Id<System>,
    ) -> Vec<(usize, usize, Entry)> {
        let (width, has_marks) = (self.columns.all.len().max(1), grid.medium == Medium::Markdown);
        let rows = grid.rows.par_iter_mut().zip(&sections.of_row).enumerate();
        let entries = rows.flat_map_iter(|(position, (Row { cells, span }, section))| {
            let lists = cells
                .chunks_mut(width)
                .enumerate()
                .filter(|(_, cells)| !cells.iter().all(|cell| words::is_nothing(cell)));
            let span = &*span;
            lists.filter_map(move |(list, cells)| {
                let defaults = &sections.defaults[(*section)?];
                if has_marks {
                    cells.iter_mut().for_each(|cell| *cell = plain_text(cell).into_owned());
                }
                let mut entry = Entry::read(cells, &self.columns, defaults);
                entry.spell.system = system.clone();
                entry.spell.origin = Origin::new(span.clone(), &entry.spell.name, "");
                Some((position, list * width, entry))
            })
        });
        let mut entries: Vec<_> = entries.collect();
        if entries.iter().any(|(_, start, _)| *start > 0) {
            entries.sort_by_key(|(_, start, _)| *start);
        }
        entries
    }
}

/// What a list's names, the most particular first, and its mapping say of all its spells.
fn defaults_of(names: &[&str], mapping: &TableMapping) -> Defaults {
    let named = names.iter().rev().fold(Defaults::default(), |defaults, name| defaults.under(name));
    Defaults {
        level: mapping.level.or(named.level),
        school: mapping.school.as_deref().map(str::to_lowercase).or(named.school),
        classes: mapping.class.as_deref().map_or(named.classes, words::classes),
    }
}

/// Whether a file's or a folder's name only says which part of a book it holds: `spells-a-c`,
/// `Level 1`, `Evocation`.
pub(super) fn names_a_part(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let mut words = words.filter(|word| !["", "spell", "spells"].contains(word)).peekable();
    let is_part = |word: &str| {
        word.chars().count() == 1
            || words::school_named(word).is_some()
            || ["level", "to"].contains(&word)
            || level::in_caption(word).is_some_and(|level| level < 100)
    };
    words.peek().is_some() && words.all(is_part)
}

/// Whether a row holds the sums that people put under a sheet.
fn is_total(row: &Row) -> bool {
    let label = row.filled().next().unwrap_or_default().trim_end_matches(':').to_lowercase();
    matches!(label.as_str(), "total" | "totals" | "grand total" | "sum" | "count")
}

/// What rows such as `2nd Level` say of the spells under them.
struct Sections {
    defaults: Vec<Defaults>,
    /// For each row that holds spells, which of the defaults apply.
    of_row: Vec<Option<usize>>,
}

/// A list of spells under empty headings may still be plain: a name, then a description.
fn name_numbered_list(grid: &Grid, columns: &mut Columns) {
    let Some(names) = likely_names(grid).filter(|&names| names + 2 == grid.width()) else { return };
    let length = |column| grid.rows.iter().map(|row| row.cell(column).len()).sum::<usize>();
    if length(names + 1) > 2 * length(names) {
        columns.assign(names, Field::Name);
        columns.assign(names + 1, Field::Description);
    }
}
