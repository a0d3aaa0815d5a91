//! What a page says, in terms that both HTML and Markdown can show. Templates see these fields.

use serde::Serialize;

use crate::catalog::Catalog;
use crate::chart::Explorer;
use crate::map::Map;
use crate::place::Place;
use crate::sigil::Sigil;
use crate::text::Text;

/// What a page is about. A template of this name, if there is one, renders it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PageKind {
    Home,
    List,
    Cards,
    System,
    Spell,
    Reagent,
    Creature,
    Item,
    Craft,
    Region,
    Map,
    Table,
}

impl PageKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::List => "list",
            Self::Cards => "cards",
            Self::System => "system",
            Self::Spell => "spell",
            Self::Reagent => "reagent",
            Self::Creature => "creature",
            Self::Item => "item",
            Self::Craft => "craft",
            Self::Region => "region",
            Self::Map => "map",
            Self::Table => "table",
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Page {
    pub(crate) kind: PageKind,
    #[serde(skip)]
    pub(crate) place: Place,
    pub(crate) title: String,
    /// The line above the title, which says what the subject is.
    pub(crate) kicker: Text,
    /// The line below it: a spell's words of power.
    pub(crate) motto: Option<String>,
    pub(crate) sigil: Option<Sigil>,
    pub(crate) tags: Vec<String>,
    pub(crate) facts: Facts,
    pub(crate) sections: Vec<Section>,
    /// Where the subject came from.
    pub(crate) source: Text,
}

impl Page {
    pub(crate) fn new(kind: PageKind, place: Place, title: impl Into<String>) -> Self {
        Self {
            kind,
            place,
            title: title.into(),
            kicker: Text::default(),
            motto: None,
            sigil: None,
            tags: Vec::new(),
            facts: Facts::default(),
            sections: Vec::new(),
            source: Text::default(),
        }
    }

    /// Adds a section, unless it would be empty. An empty heading is not shown.
    pub(crate) fn section(&mut self, heading: &str, blocks: impl IntoIterator<Item = Block>) {
        let blocks: Vec<Block> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        if !blocks.is_empty() {
            self.sections.push(Section { heading: heading.into(), blocks });
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Section {
    heading: String,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub(crate) enum Block {
    Paragraph(Text),
    /// A paragraph of less weight.
    Note(Text),
    Subheading(Text),
    /// Text whose lines and spaces matter.
    Verbatim(String),
    Bullets(Vec<Bullet>),
    Numbered {
        start: u64,
        items: Vec<Bullet>,
    },
    /// Short entries, set in columns.
    Names(Vec<Text>),
    Facts(Facts),
    Tiles(Vec<Tile>),
    Grid(Grid),
    Maps(Vec<Map>),
    Catalog(Catalog),
    Explorer(Box<Explorer>),
}

impl Block {
    /// A description in Markdown, HTML or plain text.
    pub(crate) fn prose(text: Option<&str>) -> impl Iterator<Item = Self> {
        text.into_iter().flat_map(crate::prose::blocks)
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Paragraph(text) | Self::Note(text) | Self::Subheading(text) => text.is_empty(),
            Self::Verbatim(text) => text.trim().is_empty(),
            Self::Bullets(items) | Self::Numbered { items, .. } => items.is_empty(),
            Self::Names(names) => names.is_empty(),
            Self::Facts(facts) => facts.0.is_empty(),
            Self::Tiles(tiles) => tiles.is_empty(),
            Self::Maps(maps) => maps.is_empty(),
            Self::Grid(grid) => grid.rows.is_empty() && grid.head.is_empty(),
            Self::Catalog(_) | Self::Explorer(_) => false,
        }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Bullet {
    pub(crate) text: Text,
    /// The formulas behind its figures.
    pub(crate) working: Text,
    pub(crate) below: Vec<Bullet>,
}

impl From<Text> for Bullet {
    fn from(text: Text) -> Self {
        Self { text, working: Text::default(), below: Vec::new() }
    }
}

/// Labelled values.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Facts(pub(crate) Vec<Fact>);

#[derive(Clone, Serialize)]
pub(crate) struct Fact {
    pub(crate) label: String,
    pub(crate) value: Text,
    /// Whether the value needs more room than one column.
    pub(crate) long: bool,
}

impl Facts {
    /// Adds a fact, unless it has no value.
    pub(crate) fn add(&mut self, label: &str, value: impl Into<Text>) {
        let value = value.into();
        if !value.is_empty() {
            let long = value.to_string().chars().nth(36).is_some();
            self.0.push(Fact { label: label.into(), value, long });
        }
    }
}

/// A way into a part of the site.
#[derive(Serialize)]
pub(crate) struct Tile {
    pub(crate) title: Text,
    pub(crate) text: String,
    pub(crate) sigil: Sigil,
}

#[derive(Default, Serialize)]
pub(crate) struct Grid {
    /// What a screen reader calls it.
    pub(crate) label: String,
    pub(crate) head: Vec<Vec<Text>>,
    pub(crate) rows: Vec<Vec<Text>>,
}

impl Grid {
    /// A table with one row of headings. A column in which every cell is empty is left out.
    pub(crate) fn block(label: &str, head: &[&str], mut rows: Vec<Vec<Text>>) -> Block {
        let is_used =
            |at| rows.iter().any(|row| row.get(at).is_some_and(|cell: &Text| !cell.is_empty()));
        let used: Vec<bool> = (0..head.len()).map(is_used).collect();
        let mut head = vec![head.iter().map(|&heading| heading.into()).collect::<Vec<Text>>()];
        for row in rows.iter_mut().chain(&mut head) {
            let mut used = used.iter();
            row.retain(|_| used.next() == Some(&true));
        }
        head.retain(|row| !row.is_empty());
        rows.retain(|row| !row.is_empty());
        Block::Grid(Self { label: label.into(), head, rows })
    }
}
