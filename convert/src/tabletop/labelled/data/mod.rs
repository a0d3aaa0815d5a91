//! JSON, JSON Lines and YAML: finding the spells in a tree of any layout.

mod fields;
mod json;
mod markup;
mod measure;
mod node;
mod yaml;

use std::ops::Range;

use spellwright_schema::{InputError, Span};

use super::{Evidence, Record, grid_of, page};
use crate::tabletop::container::{Found, tables_in};
use crate::tabletop::grid::Budget;
use crate::tabletop::harvest::file_stem;
use crate::tabletop::rules::unread_spells;
use crate::tabletop::spells::{Field, Heading, level_in_caption, names_spells};
use fields::Fields;
use node::{Map, Node};

/// The notation of a data file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tabletop) enum Notation {
    Json,
    Yaml,
}

/// Adds the file's spells, and the tables in their descriptions. Returns the name of its format.
pub(in crate::tabletop) fn read(
    notation: Notation,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<&'static str, InputError> {
    let file = budget.file;
    let (documents, format) = match notation {
        Notation::Json => {
            let values = json::parse(budget)?;
            let format = if values.len() > 1 { "JSON Lines" } else { "JSON" };
            (values, format)
        }
        Notation::Yaml => (yaml::parse(0..file.text.len(), budget)?, "YAML"),
    };
    let mut search =
        Search { budget, records: Vec::new(), path: Vec::new(), others: 0, unread: None };
    let is_expected = file.name.split('/').any(names_spells);
    let context = Context { is_expected, is_within_record: false };
    match documents.as_slice() {
        [Node::Map(only)] => search.map(only, Some(file_stem(file)), context)?,
        all => search.list(all, context)?,
    }
    let Search { mut records, others, unread, .. } = search;

    found.diagnostics.extend(unread.map(|at| unread_spells::in_records(Span::new(file, at))));
    if records.is_empty() {
        found.left.push("it holds no spells".into());
    } else if others > 0 {
        found.left.push(format!("its other named records are not spells: {others} of them"));
    }
    let mut end = file.text.len();
    for record in records.iter_mut().rev() {
        record.bytes.end = end.max(record.bytes.end);
        end = record.bytes.start;
    }
    for record in &records {
        let (name, description) = (record.get(Field::Name), record.get(Field::Description));
        for mut table in tables_in(description.unwrap_or_default(), budget)? {
            let span = Span::new(file, record.bytes.clone());
            table.rows.iter_mut().for_each(|row| row.span = span.clone());
            table.headings = name.map(String::from).into_iter().collect();
            table.is_within_spell = true;
            found.grids.push(table);
        }
    }
    found.grids.extend(grid_of(records, budget)?);
    Ok(format)
}

/// The fields of the YAML within some bytes of a page.
pub(super) fn front_matter(
    within: Range<usize>,
    budget: &mut Budget<'_>,
) -> Result<Option<Record>, InputError> {
    let documents = yaml::parse(within, budget)?;
    let map = documents.first().and_then(Node::as_map);
    map.map(|map| Fields::of(map).to_record(budget)).transpose()
}

/// What is known of a value from where it stands.
#[derive(Clone, Copy)]
struct Context {
    /// Whether the file or a key above it is named as holding spells.
    is_expected: bool,
    /// Whether it is a part of some other record, such as a monster.
    is_within_record: bool,
}

struct Search<'b, 'a> {
    budget: &'b Budget<'a>,
    records: Vec<Record>,
    /// The keys and names above the value in hand.
    path: Vec<String>,
    /// How many records have a name and are no spells.
    others: usize,
    /// The first record that should be a spell and has no fields that we know.
    unread: Option<Range<usize>>,
}

/// What the keys of a map say that it is.
struct Appraisal<'n> {
    evidence: Evidence,
    name: Option<&'n Node<'n>>,
    /// Whether it is a spell, if its `type` says, or its text is a stat block.
    is_typed_spell: Option<bool>,
    holds_spell_list: bool,
}

fn is_key_of_spells(key: &str) -> bool {
    key.eq_ignore_ascii_case("spell") || names_spells(key)
}

fn is_spell_list((key, value): (&str, &Node<'_>)) -> bool {
    is_key_of_spells(key) && value.items().iter().any(|item| item.as_map().is_some())
}

impl<'n> Appraisal<'n> {
    fn of(map: &'n Map<'n>) -> Self {
        let fields = Fields::of(map);
        let (mut evidence, mut name, mut is_stat_block) = (Evidence::default(), None, false);
        for &(key, value) in &fields.entries {
            let heading = Heading::of(key);
            is_stat_block |= heading.is_some_and(|it| it.field == Field::Description)
                && value
                    .items()
                    .first()
                    .and_then(Node::as_text)
                    .is_some_and(page::opens_stat_block);
            match heading.map(|heading| heading.field) {
                Some(Field::Name) if value.as_text().is_some() => name = name.or(Some(value)),
                Some(Field::Name) => name = name.or(value.as_map().and_then(|it| it.get("en"))),
                Some(Field::School) => evidence.add(key, heading, &fields::name_of(value)),
                _ => evidence.add(key, heading, ""),
            }
        }
        // In a pack of mixed items, weapons have a range and a duration too.
        let kind = fields.text("type").filter(|_| fields.has_wrapper).map(str::to_lowercase);
        let is_typed_spell =
            kind.map(|kind| ["spell", "cantrip", "power"].iter().any(|word| kind.contains(word)));
        let is_typed_spell = is_typed_spell.or(is_stat_block.then_some(true));
        Self { evidence, name, is_typed_spell, holds_spell_list: map.filled().any(is_spell_list) }
    }

    fn is_spell(&self, has_key: bool, context: Context) -> bool {
        let is_named = self.name.is_some();
        let is_enough = context.is_expected
            && !self.evidence.shows_a_creature()
            && if is_named {
                !self.evidence.fields.is_empty()
            } else {
                has_key && self.evidence.has(Field::Description)
            };
        // A part of a monster or an item may well have a range and a duration.
        let is_plausible = !context.is_within_record
            || context.is_expected
            || (is_named && self.evidence.has_mark_of_magic);
        !self.holds_spell_list
            && self.is_typed_spell.unwrap_or_else(|| {
                is_enough || (is_plausible && self.evidence.shows_a_spell(context.is_expected))
            })
    }
}

impl Search<'_, '_> {
    fn list(&mut self, items: &[Node<'_>], context: Context) -> Result<(), InputError> {
        let appraisals: Vec<_> =
            items.iter().map(|item| item.as_map().map(Appraisal::of)).collect();
        let spells = appraisals.iter().flatten().filter(|it| it.is_spell(false, context)).count();
        for (item, appraisal) in items.iter().zip(appraisals) {
            match (item, appraisal) {
                (Node::List(items), _) => self.list(items, context)?,
                (Node::Map(map), Some(mut appraisal)) => {
                    // Among spells, a record with little but a name is an unfinished one.
                    if 2 * spells >= items.len() && appraisal.name.is_some() {
                        appraisal.is_typed_spell.get_or_insert(true);
                    }
                    self.appraised(map, &appraisal, None, context)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `key` is what the map is called in the map or folder that holds it.
    fn map(
        &mut self,
        map: &Map<'_>,
        key: Option<&str>,
        context: Context,
    ) -> Result<(), InputError> {
        self.appraised(map, &Appraisal::of(map), key, context)
    }

    fn appraised(
        &mut self,
        map: &Map<'_>,
        appraisal: &Appraisal<'_>,
        key: Option<&str>,
        context: Context,
    ) -> Result<(), InputError> {
        if appraisal.is_spell(key.is_some(), context) {
            let mut record = Fields::of(map).to_record(self.budget)?;
            page::read_fields_in_description(&mut record);
            if let Some(key) = key.filter(|_| appraisal.name.is_none()) {
                record.set(Field::Name, key);
            }
            (record.bytes, record.sections) = (self.place(map), self.path.clone());
            self.records.push(record);
            return Ok(());
        }
        let is_record = appraisal.name.is_some();
        let is_leaf =
            map.filled().all(|(_, value)| value.items().iter().all(|it| it.as_text().is_some()));
        if context.is_expected && is_leaf && key.is_none() && appraisal.is_typed_spell.is_none() {
            let place = self.place(map);
            self.unread = self.unread.take().or(Some(place).filter(|place| !place.is_empty()));
        }
        self.others +=
            usize::from(is_record && !appraisal.holds_spell_list && !context.is_within_record);

        const LONGEST_TITLE: usize = 80;
        let depth = self.path.len();
        let title = appraisal.name.and_then(Node::as_text).or(key);
        self.path.extend(title.filter(|title| title.len() <= LONGEST_TITLE).map(String::from));
        for (key, value) in map.filled() {
            // A book may have a name of its own, and lists that are not named as spells.
            let is_expected = if is_key_of_spells(key) {
                is_record || !context.is_within_record
            } else {
                context.is_expected
                    && !is_record
                    && (!appraisal.holds_spell_list || level_in_caption(key).is_some())
                    && !key.starts_with('_')
            };
            let is_within_record = context.is_within_record || (is_record && !is_expected);
            let context = Context { is_expected, is_within_record };
            match value {
                Node::Map(map) => self.map(map, Some(key), context)?,
                Node::List(items) => {
                    self.path.push(key[..key.floor_char_boundary(LONGEST_TITLE)].to_owned());
                    self.list(items, context)?;
                    self.path.pop();
                }
                Node::Text(_) => {}
            }
        }
        self.path.truncate(depth);
        Ok(())
    }

    /// The bytes of a map's first key.
    fn place(&self, map: &Map<'_>) -> Range<usize> {
        let text = self.budget.file.text.as_ptr().addr();
        map.place.map_or(0..0, |place| {
            let start = place.as_ptr().addr() - text;
            start..start + place.len()
        })
    }
}
