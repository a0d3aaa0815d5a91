//! Which pages a pack has, and what each says.

mod bestiary;
mod card;
mod craft;
mod creature;
mod item;
mod item_list;
mod region;
mod rules;
mod spell;
mod spell_facts;
mod spell_list;
mod system;
mod tables;
mod world;

use spellwright_schema::{Skill, Spell, System, Table};

use crate::Format;
use crate::book::{Book, spell_link};
use crate::guide::creatures::{Creature, CreatureId};
use crate::guide::items::ListedItem;
use crate::guide::sources::Price;
use crate::guide::world::{ListedRegion, World};
use crate::page::{Block, Page, PageKind, Tile};
use crate::place::Place;
use crate::sigil::Sigil;
use crate::text::Text;
use crate::words::{counted, percent};

/// A part of the book, with a list as its front page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Spells,
    Reagents,
    Bestiary,
    Items,
    Crafts,
    Regions,
    Maps,
    Tables,
}

impl Part {
    const ALL: [Self; 8] = [
        Self::Spells,
        Self::Reagents,
        Self::Bestiary,
        Self::Items,
        Self::Crafts,
        Self::Regions,
        Self::Maps,
        Self::Tables,
    ];

    /// Its title, its front page and what it lists.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Spells => ("Spells", "spells/index", "spell"),
            Self::Reagents => ("Reagents", "reagents/index", "reagent"),
            Self::Bestiary => ("Bestiary", "bestiary/index", "creature"),
            Self::Items => ("Items", "items/index", "item"),
            Self::Crafts => ("Crafts", "crafts/index", "craft"),
            Self::Regions => ("Regions", "regions/index", "region"),
            Self::Maps => ("Maps", "maps/index", "world"),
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
            Self::Spells => book.shown_spells.len(),
            // The list of items has the reagents too, unless there is nothing else.
            Self::Items if !self.subjects(book).is_empty() => book.sources.items.all.len(),
            _ => self.subjects(book).len(),
        }
    }

    /// The pages under it. Spells stand under their systems.
    fn subjects<'b>(self, book: &'b Book<'b>) -> Vec<Subject<'b>> {
        let items = book.sources.items.all.iter();
        match self {
            Self::Spells => Vec::new(),
            Self::Reagents => items.filter(|it| it.is_reagent).map(Subject::Item).collect(),
            Self::Bestiary => book.bestiary.all.iter().map(Subject::Creature).collect(),
            Self::Items => items.filter(|it| !it.is_reagent).map(Subject::Item).collect(),
            Self::Crafts => book.sources.crafts.keys().copied().map(Subject::Craft).collect(),
            Self::Regions => book.atlas.regions.iter().map(Subject::Region).collect(),
            Self::Maps => book.atlas.worlds.values().map(Subject::World).collect(),
            Self::Tables => book.tables.iter().copied().map(Subject::Table).collect(),
        }
    }

    fn page(self, book: &Book<'_>) -> Page {
        let list = match self {
            Self::Spells => Block::Catalog(spell_list::catalog(book, false)),
            Self::Reagents => Block::Catalog(item_list::reagents(book)),
            Self::Bestiary => Block::Catalog(bestiary::catalog(book)),
            Self::Items => Block::Catalog(item_list::all(book)),
            Self::Crafts => craft::tiles(book),
            Self::Regions => Block::Catalog(region::catalog(book)),
            Self::Maps => world::tiles(book),
            Self::Tables => Block::Catalog(tables::catalog(book)),
        };
        let mut page = Page::new(PageKind::List, self.place(), self.names().0);
        page.section("", [list]);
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
    Creature(&'b Creature<'b>),
    Item(&'b ListedItem<'b>),
    Craft(Option<Skill>),
    Region(&'b ListedRegion<'b>),
    World(&'b World),
    Table(&'b Table),
}

impl<'b> Subject<'b> {
    pub(crate) fn spell(&self) -> Option<&'b Spell> {
        if let Self::Spell(spell) = self { Some(spell) } else { None }
    }

    pub(crate) fn page(self, book: &Book<'_>) -> Page {
        match self {
            Self::Home => home(book),
            Self::Part(part) => part.page(book),
            Self::Cards => spell_list::cards(book),
            Self::System(system) => system::page(book, system),
            Self::Spell(spell) => spell::page(book, spell),
            Self::Creature(creature) => creature::page(book, creature),
            Self::Item(item) => item::page(book, item),
            Self::Craft(skill) => craft::page(book, skill),
            Self::Region(region) => region::page(book, region),
            Self::World(world) => world::page(book, world),
            Self::Table(table) => tables::page(book, table),
        }
    }
}

/// Every page in reading order, with its depth in the table of contents.
pub(crate) fn contents<'b>(book: &'b Book<'b>) -> Vec<(usize, Subject<'b>)> {
    let mut pages = vec![(0, Subject::Home)];
    if !book.shown_spells.is_empty() {
        pages.push((0, Subject::Part(Part::Spells)));
        pages.extend((book.format == Format::Html).then_some((1, Subject::Cards)));
    }
    for system in &book.systems {
        pages.push((0, Subject::System(system)));
        let spells = listed(&book.spells, system.name.as_str());
        pages.extend(spells.iter().map(|spell| (1, Subject::Spell(spell))));
    }
    for part in parts_of(book).filter(|&part| part != Part::Spells) {
        pages.push((0, Subject::Part(part)));
        pages.extend(part.subjects(book).into_iter().map(|subject| (1, subject)));
    }
    pages
}

fn tile(title: Text, text: String) -> Tile {
    Tile { sigil: Sigil::of(&title.to_string(), ""), title, text }
}

fn home(book: &Book<'_>) -> Page {
    let mut page = Page::new(PageKind::Home, Place::fixed("index"), book.title);
    page.sigil = Some(Sigil::of(book.title, ""));
    let part = |part: Part| tile(part.link(), counted(part.count(book), part.names().2));
    page.section("", [Block::Tiles(parts_of(book).map(part).collect())]);
    let system = |system: &System| tile(book.system(&system.name), system::summary(book, system));
    page.section(
        "Systems of magic",
        [Block::Tiles(book.systems.iter().copied().map(system).collect())],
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

fn gold(price: Price) -> String {
    price.map(|price| format!("{price} gp")).unwrap_or_default()
}

/// Names in alphabetical order, each once.
fn names(all: impl IntoIterator<Item = Text>) -> Block {
    let mut all: Vec<Text> = all.into_iter().collect();
    all.sort_by_cached_key(|name| name.to_string().to_lowercase());
    all.dedup();
    Block::Names(all)
}

/// Names with their chances, the likeliest first.
fn by_chance<T: Copy>(all: &[(T, f64)], name: impl Fn(T) -> Text) -> Block {
    let mut all = all.to_vec();
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    Block::Names(
        all.into_iter().map(|(it, chance)| name(it) + Text::aside(percent(chance))).collect(),
    )
}

fn with_prices<T: Copy>(all: &[(T, Price)], name: impl Fn(T) -> Text) -> Block {
    names(all.iter().map(|&(it, price)| name(it) + Text::aside(gold(price))))
}

fn creatures(book: &Book<'_>, ids: &[CreatureId]) -> Block {
    names(ids.iter().map(|&id| book.bestiary[id].link()))
}

fn spells(all: &[&Spell]) -> Block {
    Block::Names(all.iter().copied().map(spell_link).collect())
}

/// The names of the flags that are set.
fn those_set<const N: usize>(flags: [(&'static str, bool); N]) -> Vec<&'static str> {
    flags.into_iter().filter_map(|(name, is_set)| is_set.then_some(name)).collect()
}
