//! Which pages a pack has, and what each says.

mod bestiary;
mod card;
mod creature;
mod items;
mod rules;
mod spell;
mod spell_facts;
mod spell_list;
mod system;
mod tables;

use std::collections::BTreeMap;

use spellwright_schema::{Loot, Origin, Spell, System, Table};

use crate::Format;
use crate::book::{Book, Creature};
use crate::catalog::Catalog;
use crate::page::{Block, Page, PageKind, Tile};
use crate::place::Place;
use crate::sigil::Sigil;
use crate::text::{Text, text};
use crate::words::counted;

/// A part of the book, with a list as its front page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Spells,
    Reagents,
    Bestiary,
    Loot,
    Tables,
}

impl Part {
    const ALL: [Self; 5] = [Self::Spells, Self::Reagents, Self::Bestiary, Self::Loot, Self::Tables];

    /// Its title, its front page and what it lists.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Spells => ("Spells", "spells/index", "spell"),
            Self::Reagents => ("Reagents", "reagents/index", "reagent"),
            Self::Bestiary => ("Bestiary", "bestiary/index", "creature"),
            Self::Loot => ("Loot", "loot/index", "loot table"),
            Self::Tables => ("Tables", "tables/index", "table"),
        }
    }

    fn place(self) -> Place {
        Place::fixed(self.names().1)
    }

    fn link(self) -> Text {
        Text::link(self.names().0, self.place())
    }

    fn count(self, book: &Book<'_>) -> usize {
        match self {
            Self::Spells => book.pack.spells.len(),
            Self::Reagents => book.reagents.len(),
            Self::Bestiary => book.creatures.len(),
            Self::Loot => book.pack.loots.len(),
            Self::Tables => book.pack.tables.len(),
        }
    }

    fn page(self, book: &Book<'_>) -> Page {
        let catalog: Catalog = match self {
            Self::Spells => spell_list::catalog(book, false),
            Self::Reagents => items::reagent_catalog(book),
            Self::Bestiary => bestiary::catalog(book),
            Self::Loot => items::loot_catalog(book),
            Self::Tables => tables::catalog(book),
        };
        let mut page = Page::new(PageKind::List, self.place(), self.names().0);
        page.section("", [Block::Catalog(catalog)]);
        page
    }
}

fn parts_of(book: &Book<'_>) -> impl Iterator<Item = Part> {
    Part::ALL.into_iter().filter(|part| part.count(book) > 0)
}

/// The links at the top of every page.
pub(crate) fn parts(book: &Book<'_>) -> Vec<Text> {
    parts_of(book).map(Part::link).collect()
}

/// What a page is about.
pub(crate) enum Subject<'b> {
    Home,
    Part(Part),
    Cards,
    System(&'b System),
    Spell(&'b Spell),
    Reagent(&'b str),
    Creature(&'b Creature<'b>),
    Loot(&'b Loot),
    Table(&'b Table),
}

impl Subject<'_> {
    pub(crate) fn page(self, book: &Book<'_>) -> Page {
        match self {
            Self::Home => home(book),
            Self::Part(part) => part.page(book),
            Self::Cards => spell_list::cards(book),
            Self::System(system) => system::page(book, system),
            Self::Spell(spell) => spell::page(book, spell),
            Self::Reagent(id) => items::reagent_page(book, id),
            Self::Creature(creature) => creature::page(book, creature),
            Self::Loot(loot) => items::loot_page(book, loot),
            Self::Table(table) => tables::page(book, table),
        }
    }
}

/// Every page in reading order, with its depth in the table of contents.
pub(crate) fn contents<'b>(book: &'b Book<'b>) -> Vec<(usize, Subject<'b>)> {
    let mut pages = vec![(0, Subject::Home)];
    if !book.pack.spells.is_empty() {
        pages.push((0, Subject::Part(Part::Spells)));
        pages.extend((book.format == Format::Html).then_some((1, Subject::Cards)));
    }
    for system in &book.pack.systems {
        pages.push((0, Subject::System(system)));
        let spells = listed(&book.spells, system.name.as_str());
        pages.extend(spells.iter().map(|spell| (1, Subject::Spell(spell))));
    }
    for part in parts_of(book) {
        let subjects: Vec<Subject<'_>> = match part {
            Part::Spells => continue,
            Part::Reagents => book.reagents.keys().map(|id| Subject::Reagent(id)).collect(),
            Part::Bestiary => book.creatures.values().map(Subject::Creature).collect(),
            Part::Loot => book.pack.loots.iter().map(Subject::Loot).collect(),
            Part::Tables => book.pack.tables.iter().map(Subject::Table).collect(),
        };
        pages.push((0, Subject::Part(part)));
        pages.extend(subjects.into_iter().map(|subject| (1, subject)));
    }
    pages
}

fn home(book: &Book<'_>) -> Page {
    let mut page = Page::new(PageKind::Home, Place::fixed("index"), book.title);
    page.sigil = Some(Sigil::of(book.title, ""));
    let tile =
        |title: Text, text: String| Tile { sigil: Sigil::of(&title.to_string(), ""), title, text };
    let part = |part: Part| tile(part.link(), counted(part.count(book), part.names().2));
    page.section("", [Block::Tiles(parts_of(book).map(part).collect())]);
    let system = |system: &System| tile(book.system(&system.name), system::summary(book, system));
    page.section(
        "Systems of magic",
        [Block::Tiles(book.pack.systems.iter().map(system).collect())],
    );
    if page.sections.is_empty() {
        page.section(
            "",
            [Block::Paragraph("This pack has no spells, creatures or tables.".into())],
        );
    }
    page
}

/// What a map holds under a key, or nothing.
fn listed<'m, K, Q, V>(map: &'m foldhash::HashMap<K, Vec<V>>, key: &Q) -> &'m [V]
where
    K: std::borrow::Borrow<Q> + std::hash::Hash + Eq,
    Q: std::hash::Hash + Eq + ?Sized,
{
    map.get(key).map_or(&[], Vec::as_slice)
}

/// Creatures by name, each with a figure. Those that share both are one entry, which links to the
/// plainest: a shard has a template of one dragon for each era.
fn creature_names<'i>(book: &Book<'_>, all: impl IntoIterator<Item = (&'i str, String)>) -> Block {
    let mut entries: BTreeMap<(String, String), &str> = BTreeMap::new();
    for (id, figure) in all {
        let plainest = entries.entry((book.creature(id).to_string(), figure)).or_insert(id);
        if id.len() < plainest.len() {
            *plainest = id;
        }
    }
    let entry =
        |((_, figure), id): ((String, String), &str)| book.creature(id) + Text::aside(figure);
    Block::Names(entries.into_iter().map(entry).collect())
}

fn creatures(book: &Book<'_>, ids: &[&str]) -> Block {
    creature_names(book, ids.iter().map(|&id| (id, String::new())))
}

/// Where a record came from.
fn source(origin: &Origin) -> Text {
    match (&*origin.file, origin.section.as_str()) {
        ("", _) => Text::default(),
        (file, "") => text!["From ", Text::code(file)],
        (file, section) => text!["From ", Text::code(section), " in ", Text::code(file)],
    }
}
