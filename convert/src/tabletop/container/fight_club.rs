//! Fight Club XML: each `<spell>` of a `<compendium>` is a row, and each of its children a column.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexSet;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use spellwright_schema::{InputError, Span};

use super::Found;
use crate::fight_club::LABELLED_LINES;
use crate::tabletop::grid::{Budget, Grid, Medium, Row, tidy};
use crate::tabletop::rules::xml_entity;

/// The depths of the root, its records and their fields.
const ROOT: usize = 1;
const RECORD: usize = 2;
const FIELD: usize = 3;

/// The columns that every list has, whatever its first spell lacks.
const NAME: &str = "name";
const LEVEL: &str = "level";

#[derive(Default)]
struct Compendium {
    columns: IndexSet<String>,
    rows: Vec<Row>,
    /// The spell being read, and where it starts.
    spell: Option<(Vec<String>, usize)>,
    /// The field being read: its element, its text and its attributes.
    field: (String, String, Vec<String>),
    others: BTreeMap<String, usize>,
}

pub(super) fn read(budget: &Budget<'_>, found: &mut Found) -> Result<(), InputError> {
    let file = budget.file;
    let corrupt = |at: u64, cause: &dyn std::fmt::Display| {
        budget.refuse(format_args!(
            "is not well-formed XML at line {}: {cause}",
            file.line_of(at as usize)
        ))
    };
    let mut xml = Reader::from_str(&file.text);
    xml.config_mut().expand_empty_elements = true;
    let mut list =
        Compendium { columns: [NAME, LEVEL].map(String::from).into(), ..Compendium::default() };
    let mut depth = 0;
    loop {
        let start = xml.buffer_position();
        let event = xml.read_event().map_err(|cause| corrupt(xml.error_position(), &cause))?;
        let bytes = start as usize..xml.buffer_position() as usize;
        let in_field = depth >= FIELD && list.spell.is_some();
        match event {
            Event::Start(tag) => {
                depth += 1;
                budget.nesting(depth)?;
                let name = tag.local_name().as_ref().to_lowercase();
                if depth == ROOT && !matches!(name.as_str(), "compendium" | "spells") {
                    found.left.push(format!(
                        "its root is `<{name}>`, and a Fight Club file has `<compendium>`"
                    ));
                    return Ok(());
                }
                list.open(name, &tag, depth, bytes.start, budget)?;
            }
            Event::End(_) => {
                list.close(depth, bytes, budget)?;
                depth = depth.saturating_sub(1);
            }
            Event::Text(text) if in_field => list.field.1.push_str(&text),
            Event::CData(text) if in_field => list.field.1.push_str(&text),
            Event::GeneralRef(entity) if in_field => match super::entity_text(&entity) {
                Some(text) => list.field.1.push_str(&text),
                None => {
                    list.field.1.push_str(&file.text[bytes.clone()]);
                    found.diagnostics.push(xml_entity::unresolved(Span::new(file, bytes), &entity));
                }
            },
            Event::Eof if depth > 0 => {
                return Err(corrupt(start, &"it ends before its elements are closed"));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    list.finish(found);
    Ok(())
}

/// A tag's attributes. Entities that a document declares are never expanded, so none can fetch a
/// file or swell.
fn attributes(tag: &BytesStart<'_>) -> Vec<(String, String)> {
    let mut all = tag.attributes();
    let pairs = all.with_checks(false).flatten().map(|one| {
        let value = one.normalized_value(XmlVersion::Implicit1_0).unwrap_or(one.value.clone());
        (one.key.local_name().as_ref().to_lowercase(), value.into_owned())
    });
    pairs.collect()
}

/// Compendiums list `School: Evocation` among the classes, so that the app can filter by school.
fn without_school_lists(classes: &str) -> String {
    let is_class = |name: &&str| !name.trim_start().starts_with("School:");
    classes.split(',').filter(is_class).collect::<Vec<_>>().join(",").trim().to_owned()
}

impl Compendium {
    fn open(
        &mut self,
        name: String,
        tag: &BytesStart<'_>,
        depth: usize,
        start: usize,
        budget: &Budget<'_>,
    ) -> Result<(), InputError> {
        match depth {
            RECORD if name == "spell" => {
                self.spell = Some((Vec::new(), start));
                attributes(tag)
                    .into_iter()
                    .try_for_each(|(name, value)| self.put(name, &value, budget))?;
            }
            RECORD => *self.others.entry(name).or_default() += 1,
            FIELD if self.spell.is_some() => {
                let notes =
                    attributes(tag).into_iter().map(|(name, value)| format!("{name}: {value}"));
                self.field = (name, String::new(), notes.collect());
            }
            _ => {}
        }
        Ok(())
    }

    fn close(
        &mut self,
        depth: usize,
        tag: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), InputError> {
        if depth == FIELD && self.spell.is_some() {
            let (name, text, notes) = std::mem::take(&mut self.field);
            // Files are indented within their text as well as around it.
            let text = tidy(&text).lines().map(str::trim).collect::<Vec<_>>().join("\n");
            let is_labelled = !notes.is_empty() && ![NAME, LEVEL].contains(&name.as_str());
            let text = if is_labelled { format!("{text} ({})", notes.join(", ")) } else { text };
            match name.as_str() {
                "text" => self.put_text(&text, budget)?,
                "classes" => self.put(name, &without_school_lists(&text), budget)?,
                _ => self.put(name, &text, budget)?,
            }
        } else if let Some((mut cells, start)) = self.spell.take_if(|_| depth == RECORD) {
            cells.resize(cells.len().max(2), String::new());
            // A cantrip has no level element.
            if cells[1].is_empty() {
                cells[1].push('0');
            }
            self.rows.push(Row { cells, span: Span::new(budget.file, start..tag.end) });
            budget.cells(self.rows.len() + 1, self.columns.len())?;
        }
        Ok(())
    }

    /// Adds a `<text>`. The labelled lines that open a spell's text are fields of their own.
    fn put_text(&mut self, mut text: &str, budget: &Budget<'_>) -> Result<(), InputError> {
        let earlier = self.spell.as_ref().zip(self.columns.get_index_of("text"));
        let earlier = earlier.and_then(|((cells, _), column)| cells.get(column));
        if earlier.is_none_or(String::is_empty) {
            for (field, label) in LABELLED_LINES {
                let Some(labelled) = text.strip_prefix(label) else { continue };
                let (value, rest) = labelled.split_once('\n').unwrap_or((labelled, ""));
                self.put(field.into(), value, budget)?;
                text = rest.trim_start();
            }
        }
        self.put("text".into(), text, budget)
    }

    /// Sets a field of the open spell. A repeated element adds a line.
    fn put(&mut self, name: String, text: &str, budget: &Budget<'_>) -> Result<(), InputError> {
        let (column, _) = self.columns.insert_full(name);
        budget.cells(self.rows.len() + 2, self.columns.len())?;
        if let Some((cells, _)) = &mut self.spell {
            cells.resize(cells.len().max(column + 1), String::new());
            let cell = &mut cells[column];
            cell.extend([if cell.is_empty() { "" } else { "\n" }, text]);
        }
        Ok(())
    }

    fn finish(mut self, found: &mut Found) {
        if !self.others.is_empty() {
            let counts: Vec<_> =
                self.others.iter().map(|(name, count)| format!("{count} <{name}>")).collect();
            found.left.push(format!("these elements are not spells: {}", counts.join(", ")));
        }
        let Some(first) = self.rows.first() else { return };
        let headings = Row { cells: self.columns.into_iter().collect(), span: first.span.clone() };
        for row in &mut self.rows {
            row.cells.iter_mut().for_each(|cell| cell.truncate(cell.trim_end().len()));
            row.cells.resize(headings.cells.len(), String::new());
        }
        self.rows.insert(0, headings);
        found.grids.push(Grid { medium: Medium::Records, rows: self.rows, ..Grid::default() });
    }
}
