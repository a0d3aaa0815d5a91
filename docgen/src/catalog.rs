//! A list that the browser searches, sorts and filters.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::cards::Card;
use crate::text::Text;
use crate::words::{capitalised, natural_order};

/// A way to filter: its name in the URL, and its label.
pub(crate) type FacetName = (&'static str, &'static str);

/// A value of a facet, by the facet's name in the URL.
pub(crate) type Tag = (&'static str, String);

/// One thing to list.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) cells: Vec<Text>,
    /// A line under the first cell.
    pub(crate) note: String,
    pub(crate) tags: Vec<Tag>,
    /// What its "Time" cell is sorted by.
    pub(crate) seconds: Option<f64>,
    /// While the first tag is chosen, the second replaces the entry's others of its facet: a
    /// spell's level depends on the class.
    pub(crate) swaps: Vec<(Tag, Tag)>,
    pub(crate) card: Option<Card>,
}

#[derive(Serialize)]
pub(crate) struct Catalog {
    /// What is listed, in the plural.
    noun: &'static str,
    columns: Vec<Column>,
    facets: Vec<Facet>,
    /// The facets that would narrow nothing, each with the value that every row has, if any. A link
    /// may still name one.
    idle_facets: Vec<IdleFacet>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Column {
    label: &'static str,
    numeric: bool,
}

#[derive(Serialize)]
struct Facet {
    name: &'static str,
    label: &'static str,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct IdleFacet {
    name: &'static str,
    value: String,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    label: String,
}

#[derive(Serialize)]
struct Row {
    cells: Vec<Text>,
    note: String,
    seconds: Option<f64>,
    /// Its choices, by their position among those of all facets; `a:b` is a swap.
    tags: String,
    card: Option<Card>,
}

impl Catalog {
    /// Entries are put in the order of their first cell. Empty columns are left out.
    pub(crate) fn new(
        noun: &'static str,
        labels: &[&'static str],
        facets: &[FacetName],
        entries: Vec<Entry>,
    ) -> Self {
        let name = |entry: &Entry| entry.cells.first().map(|cell| cell.to_string().to_lowercase());
        let mut entries: Vec<_> =
            entries.into_iter().map(|entry| (name(&entry).unwrap_or_default(), entry)).collect();
        entries.sort_by(|(a, _), (b, _)| natural_order(a, b));
        let mut entries: Vec<Entry> = entries.into_iter().map(|(_, entry)| entry).collect();

        let columns = keep_used_columns(labels, &mut entries);
        let is_idle = |facet: &Facet| narrows_nothing(facet, &entries);
        let (idle, facets): (Vec<_>, Vec<_>) =
            facets.iter().map(|&name| facet(name, &entries)).partition(is_idle);
        let idle_facet = |mut facet: Facet| IdleFacet {
            name: facet.name,
            value: facet.choices.pop().map(|only| only.value).unwrap_or_default(),
        };
        let idle_facets = idle.into_iter().map(idle_facet).collect();
        let choices = facets.iter().flat_map(|facet| {
            facet.choices.iter().map(|choice| (facet.name, choice.value.clone()))
        });
        let positions: HashMap<Tag, usize> = choices.zip(0..).collect();
        let row = |entry: Entry| {
            let plain = entry.tags.iter().filter_map(|tag| Some(positions.get(tag)?.to_string()));
            let swaps = entry.swaps.iter().filter_map(|(chosen, instead)| {
                Some(format!("{}:{}", positions.get(chosen)?, positions.get(instead)?))
            });
            let tags = plain.chain(swaps).collect::<Vec<_>>().join(" ");
            Row {
                cells: entry.cells,
                note: entry.note,
                seconds: entry.seconds,
                tags,
                card: entry.card,
            }
        };
        let rows = entries.into_iter().map(row).collect();
        Self { noun, columns, facets, idle_facets, rows }
    }

    /// Labels the choices of a facet whose values are ids.
    pub(crate) fn labelled(mut self, name: &str, label: impl Fn(&str) -> String) -> Self {
        for facet in self.facets.iter_mut().filter(|facet| facet.name == name) {
            facet.choices.iter_mut().for_each(|choice| choice.label = label(&choice.value));
        }
        self
    }
}

fn keep_used_columns(labels: &[&'static str], entries: &mut [Entry]) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut used = Vec::new();
    for (at, &label) in labels.iter().enumerate() {
        let cells = entries.iter().filter_map(|entry| entry.cells.get(at));
        let mut cells = cells.filter(|cell| !cell.is_empty()).peekable();
        used.push(cells.peek().is_some());
        if cells.peek().is_some() {
            let is_figure = |cell: &Text| {
                let cell = cell.to_string();
                cell.len() < 14
                    && cell.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            };
            let numeric = at > 0 && cells.all(is_figure);
            columns.push(Column { label, numeric });
        }
    }
    for entry in entries {
        let mut used = used.iter();
        entry.cells.retain(|_| used.next() == Some(&true));
    }
    columns
}

fn facet((name, label): FacetName, entries: &[Entry]) -> Facet {
    let tags = entries
        .iter()
        .flat_map(|entry| entry.tags.iter().chain(entry.swaps.iter().map(|(_, instead)| instead)));
    let values: HashSet<&String> =
        tags.filter(|(facet, _)| *facet == name).map(|(_, value)| value).collect();
    let mut values: Vec<&String> = values.into_iter().collect();
    let folded = |a: &String, b: &String| natural_order(&a.to_lowercase(), &b.to_lowercase());
    values.sort_by(|a, b| match folded(a, b) {
        Ordering::Equal => a.cmp(b),
        order => order,
    });
    let choice = |value: &String| Choice { value: value.clone(), label: capitalised(value) };
    Facet { name, label, choices: values.into_iter().map(choice).collect() }
}

/// Whether a facet has no choice, or one that every entry has.
fn narrows_nothing(facet: &Facet, entries: &[Entry]) -> bool {
    let has_it = |entry: &Entry| entry.tags.iter().any(|(name, _)| *name == facet.name);
    facet.choices.is_empty() || (facet.choices.len() == 1 && entries.iter().all(has_it))
}
