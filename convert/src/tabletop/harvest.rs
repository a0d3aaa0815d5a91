//! What the grids of a source mean: spell lists, tables, or both.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use spellwright_schema::internal::{name_below, slug};
use spellwright_schema::{Id, InputError, Origin, Pack, SourceFile, Span, System, Table};

use super::container::Contents;
use super::earlier::Earlier;
use super::grid::{Grid, Medium, Row};
use super::mapping::{Advice, TableKind, TableMapping};
use super::rules::{unknown_table, unread_spells, untitled_table, unused_mapping};
use super::spells::{self, Book, List};
use super::table;
use super::table_ids::{IdSource, TableIds};
use crate::report::Importance;
use crate::{ReadOptions, Reading};

/// A path without its extension.
pub(super) fn stem(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(stem, extension)| !stem.is_empty() && !extension.contains('/'))
        .map_or(name, |(stem, _)| stem)
}

pub(super) fn file_stem(file: &SourceFile) -> &str {
    stem(&file.name).rsplit('/').next().unwrap_or_default()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// All that has been made of a source's files so far.
pub(super) struct Harvest<'a> {
    pub(super) reading: Reading,
    path: &'a Path,
    /// The name of the source's file or folder.
    source: String,
    options: &'a ReadOptions,
    book: Book,
    systems: IndexMap<Id<System>, System>,
    table_ids: TableIds,
    earlier: Earlier,
    /// The positions in the pack of the tables that are within a spell.
    own_tables: Vec<usize>,
    is_mapping_used: Vec<bool>,
    /// A file to hang findings on that are about the source as a whole.
    first_file: Option<Arc<SourceFile>>,
    /// The first file that is named as holding spells, and has no finding to say why it gave none.
    named_as_spells: Option<Arc<SourceFile>>,
}

/// One file, while its grids are read.
struct Place<'a> {
    file: &'a Arc<SourceFile>,
    advice: Advice<'a>,
    is_only_table: bool,
    untitled: Vec<untitled_table::Untitled>,
}

impl<'a> Harvest<'a> {
    pub(super) fn new(path: &'a Path, options: &'a ReadOptions) -> Self {
        let full = options
            .files
            .canonicalize(path)
            .ok()
            .filter(|_| path.file_name().is_none())
            .unwrap_or(path.to_owned());
        Self {
            reading: Reading::default(),
            path,
            source: name_below(&full, &full),
            options,
            book: Book::default(),
            systems: IndexMap::new(),
            table_ids: TableIds::default(),
            earlier: Earlier::load(options),
            own_tables: Vec::new(),
            is_mapping_used: vec![false; options.tables.len()],
            first_file: None,
            named_as_spells: None,
        }
    }

    pub(super) fn add_file(&mut self, Contents { file, format, found }: Contents) {
        self.reading.notes.add(&file);
        let is_sheet = found.grids.iter().any(|grid| grid.medium == Medium::Sheet);
        let is_named = spells::names_spells(&file.name) || spells::names_spells(&self.source);
        if is_named && !is_sheet && found.diagnostics.is_empty() && self.options.tables.is_empty() {
            self.named_as_spells.get_or_insert_with(|| file.clone());
        }
        self.reading.diagnostics.extend(found.diagnostics);
        let has_reason = !found.left.is_empty();
        let not_read = &mut self.reading.report.not_read;
        not_read.extend(found.left.into_iter().map(|why| (file.name.clone(), why)));
        self.first_file.get_or_insert_with(|| file.clone());
        if found.grids.is_empty() {
            return not_read.extend(
                (!has_reason)
                    .then(|| (file.name.clone(), "it holds no table or stat block".into())),
            );
        }
        let source = self.source.clone();
        let advice = Advice {
            source: &source,
            file: self.options.files.is_dir(self.path).then_some(&file.name),
        };
        let mut place = Place {
            file: &file,
            advice,
            is_only_table: found.grids.get(1).is_none_or(|second| second.is_numbered_list),
            untitled: Vec::new(),
        };
        let before = (self.book.len(), self.reading.pack.tables.len());
        for grid in found.grids {
            self.add_grid(grid, &mut place);
        }
        self.reading.diagnostics.extend(untitled_table::report(&place.untitled, &place.advice));

        let counts = [
            (self.book.len() - before.0, "spell"),
            (self.reading.pack.tables.len() - before.1, "table"),
        ];
        let counts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(*count, noun))
            .collect();
        let counts = if counts.is_empty() { "nothing new".into() } else { counts.join(" and ") };
        self.reading.report.summary.push(format!("{}: {counts}, read as {format}.", file.name));
        self.reading.report.files_read += 1;
    }

    fn mapping_of(&mut self, file: &str, grid: &Grid) -> TableMapping {
        let about = self
            .options
            .tables
            .iter()
            .zip(&mut self.is_mapping_used)
            .filter(|(one, _)| one.is_about(file, grid));
        about.fold(TableMapping::default(), |all, (one, is_used)| {
            *is_used = true;
            all.overlaid(one)
        })
    }

    fn add_grid(&mut self, mut grid: Grid, place: &mut Place<'_>) {
        let name = &place.file.name;
        let mapping = self.mapping_of(name, &grid);
        if mapping.kind.is_none()
            && mapping.columns.is_empty()
            && self.add_shown(&grid, &mapping, place.file)
        {
            return;
        }
        let list = match mapping.kind {
            Some(TableKind::Skip) => {
                return self
                    .reading
                    .report
                    .not_read
                    .push((name.clone(), format!("the project skips {}", grid.place())));
            }
            Some(TableKind::Table) => None,
            None if grid.is_within_spell => None,
            _ => List::of(&grid, file_stem(place.file), &mapping, &mut self.reading.diagnostics),
        };
        // A page's spell lists are among its tables. A sheet of spells is not kept twice, unless
        // it is rolled on.
        let is_table = match mapping.kind {
            _ if list.is_none() => true,
            _ if grid.medium == Medium::Labelled => false,
            Some(kind) => kind == TableKind::Both,
            None => {
                matches!(grid.medium, Medium::Page | Medium::Markdown)
                    || mapping.dice.is_some()
                    || grid.rows[0].starts_with_dice()
                    || table::is_rolled_on(&grid, &mapping)
            }
        };
        if is_table {
            self.add_table(&grid, list.is_some(), &mapping, place);
        }
        let mut remarks: Vec<_> =
            grid.captions.iter().skip(usize::from(is_table)).cloned().collect();
        if let Some(list) = list {
            let system = self.system_for(&grid, &mapping, place.file);
            let notes = list.read(
                &mut grid,
                &system,
                &place.advice,
                &mut self.book,
                &mut self.reading.diagnostics,
            );
            remarks.extend(notes.into_iter().filter(|_| !is_table));
        }
        let rows = remarks.into_iter().map(|text| [place.file.name.clone(), grid.place(), text]);
        let intro = "These lines stand above or among the rows of a table, and are in no record.";
        self.reading.report.table(
            Importance::Information,
            "Titles and remarks",
            intro,
            ["File", "Table", "Text"],
            rows,
        );
    }

    /// Adds the spells of a sheet that `show --csv` wrote. Returns whether it is one.
    fn add_shown(&mut self, grid: &Grid, mapping: &TableMapping, file: &Arc<SourceFile>) -> bool {
        let Some(shown) = spells::shown::spells(grid, &mut self.reading.diagnostics) else {
            return false;
        };
        let (mut mapping, is_stated) =
            (mapping.clone(), mapping.system.is_some() || self.options.system.is_some());
        for mut spell in shown {
            // A row without a system has that of the row above.
            if !is_stated && !spell.system.is_empty() {
                mapping.system = Some(spell.system.to_string());
            }
            spell.system = self.system_for(grid, &mapping, file);
            self.book.add_whole(spell);
        }
        true
    }

    fn add_table(
        &mut self,
        grid: &Grid,
        is_list: bool,
        mapping: &TableMapping,
        place: &mut Place<'_>,
    ) {
        let stated = mapping
            .title
            .as_deref()
            .or(grid.names().next().map(table::title_from))
            .or(mapping.id.as_deref());
        let stated =
            stated.filter(|title| mapping.id.is_some() || !table::id_from(title).is_empty());
        let stem =
            Some(file_stem(place.file)).filter(|stem| !slug(stem).is_empty()).unwrap_or("table");
        let is_only_table = place.is_only_table && grid.number == 1;
        let fallback =
            if is_only_table { stem.to_owned() } else { format!("{stem} {}", grid.number) };
        let mut table =
            table::of(grid, stated.unwrap_or(&fallback), self::stem(&place.file.name), mapping);
        let source = match (&mapping.id, stated) {
            (Some(_), _) => IdSource::Project,
            (None, Some(_)) => IdSource::Title,
            (None, None) => IdSource::Position,
        };
        table.id = self.table_ids.claim(&place.file.name, &table.id, source);
        if !is_list {
            if stated.is_none() && !is_only_table {
                place.untitled.push(untitled_table::Untitled::new(grid, &table));
            }
            self.reading.diagnostics.extend(table::faults(grid, &table, &place.advice));
            if is_unexplained(grid, &table, mapping) {
                self.reading.diagnostics.push(unknown_table::report(
                    grid,
                    spells::likely_names(grid),
                    &place.advice,
                ));
            }
        }
        self.own_tables.extend(grid.is_within_spell.then_some(self.reading.pack.tables.len()));
        self.reading.pack.tables.push(table);
    }

    /// The system of a list's spells, which is added if it is new.
    fn system_for(
        &mut self,
        grid: &Grid,
        mapping: &TableMapping,
        file: &Arc<SourceFile>,
    ) -> Id<System> {
        // A page for each spell, or a file for each letter or level, is one book with its folder.
        let is_part = grid.medium == Medium::Labelled
            && self.options.files.is_dir(self.path)
            && (grid.rows.len() == 2 || spells::names_a_part(file_stem(file)));
        let folder = || file.name.rsplit('/').skip(1).find(|name| !spells::names_a_part(name));
        let (book, page) = (folder().unwrap_or(&self.source), file_stem(file));
        let (usual, other) = if is_part { (book, page) } else { (page, book) };
        // A page that has grown, or is now read with its folder, stays in its system.
        let was = |title: &str| self.earlier.has_system(&file.name, &slug(&title.to_lowercase()));
        let stays = grid.medium == Medium::Labelled && !was(usual) && was(other);
        let own = if stays { other } else { usual };
        let title = mapping.system.as_deref().or(self.options.system.as_deref()).unwrap_or(own);
        let name = Id::new(
            Some(slug(&title.to_lowercase()))
                .filter(|name| !name.is_empty())
                .unwrap_or("spells".into()),
        );
        self.systems.entry(name.clone()).or_insert_with(|| {
            let mut system = System::default();
            system.title = Some(title.to_owned()).filter(|title| *title != *name);
            let span =
                grid.rows.first().map_or_else(|| Span::of_file(file), |row| row.span.clone());
            system.origin = Origin::new(span, &name, "");
            system.name = name.clone();
            system
        });
        name
    }

    pub(super) fn finish(mut self) -> Result<Reading, InputError> {
        let unused =
            self.options.tables.iter().zip(&self.is_mapping_used).filter(|(_, is_used)| !**is_used);
        if let Some(file) = &self.first_file {
            self.reading.diagnostics.extend(unused.map(|(mapping, _)| {
                unused_mapping::no_such_table(file, &self.source, &mapping.choice())
            }));
        }
        let (spells, slips) = self.book.into_spells(&self.earlier);
        self.reading.diagnostics.extend(slips);
        self.reading.pack.spells = spells;
        self.reading
            .diagnostics
            .extend(self.table_ids.settle(&mut self.reading.pack, &self.earlier));
        link_own_tables(&mut self.reading.pack, &self.own_tables);
        self.reading.pack.systems = self.systems.into_values().collect();
        // A lone file that gives nothing at all is refused below.
        let is_kept = !self.reading.pack.is_empty() || self.options.files.is_dir(self.path);
        let unread =
            self.named_as_spells.filter(|_| is_kept && self.reading.pack.spells.is_empty());
        self.reading.diagnostics.extend(unread.as_ref().map(unread_spells::in_file));
        let is_barren = self.reading.pack.is_empty() && self.reading.diagnostics.is_empty();
        match self
            .reading
            .report
            .not_read
            .first()
            .filter(|_| is_barren && !self.options.files.is_dir(self.path))
        {
            Some((_, why)) => Err(InputError::Unusable(format!(
                "nothing to read in {}: {why}",
                self.path.display()
            ))),
            None => Ok(self.reading),
        }
    }
}

/// Gives each spell the tables that start within its stat block or record.
fn link_own_tables(pack: &mut Pack, positions: &[usize]) {
    let place = |origin: &Origin| {
        let span = origin.span_of("")?;
        Some((span.file().name.clone(), span.bytes()?))
    };
    let tables = positions.iter().filter_map(|&position| {
        let table = pack.tables.get(position)?;
        let (file, bytes) = place(&table.origin)?;
        Some(((file, bytes.start), &table.id))
    });
    let mut tables: Vec<_> = tables.collect();
    if tables.is_empty() {
        return;
    }
    tables.sort_by(|(a, _), (b, _)| a.cmp(b));
    for spell in &mut pack.spells {
        let Some((file, bytes)) = place(&spell.origin) else { continue };
        let before =
            |offset| tables.partition_point(|((name, at), _)| (name, *at) < (&file, offset));
        let own = &tables[before(bytes.start)..before(bytes.end)];
        spell.tables = own.iter().map(|(_, id)| (*id).clone()).collect();
    }
}

/// Whether a table was probably meant for more than has been made of it. A page has many tables
/// that are only for reading; a sheet is seldom given for that.
fn is_unexplained(grid: &Grid, table: &Table, mapping: &TableMapping) -> bool {
    match mapping.kind {
        Some(kind) => kind != TableKind::Table,
        None => {
            let is_rolled = grid.rows.first().is_some_and(Row::starts_with_dice);
            let has_keys = mapping.keys.is_some() || is_rolled || table.has_keys();
            spells::lacks_only_names(grid) || (grid.medium == Medium::Sheet && !has_keys)
        }
    }
}
