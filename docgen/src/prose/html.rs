//! The allow-list: what each HTML element becomes. No attribute is carried over.

use scraper::{ElementRef, Html, Node};

use crate::page::{Block, Bullet, Grid};
use crate::text::{Style, Text};

/// Below this depth only the words of elements are kept.
const DEEPEST: usize = 40;
const WIDEST_CELL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Its content is kept, and nothing else.
    Plain,
    Bold,
    Italic,
    Superscript,
    Code,
    Link,
    /// Its content stands apart from what is around it.
    Division,
    Heading,
    Preformatted,
    List,
    Table,
}

fn role(name: &str) -> Option<Role> {
    Some(match name {
        "span" | "font" | "u" | "small" | "sub" | "abbr" => Role::Plain,
        "b" | "strong" => Role::Bold,
        "i" | "em" | "cite" => Role::Italic,
        "sup" => Role::Superscript,
        "code" | "tt" | "kbd" => Role::Code,
        "a" => Role::Link,
        "p" | "div" | "br" | "hr" | "blockquote" | "center" | "dl" | "dt" | "dd" | "li"
        | "caption" | "thead" | "tbody" | "tfoot" | "tr" | "th" | "td" => Role::Division,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
        "pre" => Role::Preformatted,
        "ul" | "ol" => Role::List,
        "table" => Role::Table,
        _ => return None,
    })
}

pub(super) fn is_allowed(name: &str) -> bool {
    role(name).is_some()
}

/// Whether an element's content is code or metadata, and no part of the text.
fn is_unread(name: &str) -> bool {
    matches!(name, "script" | "style" | "template" | "title" | "iframe" | "noscript" | "svg")
}

pub(super) fn blocks(html: &str) -> Vec<Block> {
    let fragment = Html::parse_fragment(html);
    Reader::blocks_in(fragment.root_element(), Place::default())
}

/// What the elements around a node say of it.
#[derive(Clone, Copy, Default)]
struct Place {
    style: Style,
    depth: usize,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    paragraph: Text,
    /// Whether white space has come since the paragraph's last word.
    is_spaced: bool,
}

impl Reader {
    fn blocks_in(element: ElementRef<'_>, place: Place) -> Vec<Block> {
        let mut reader = Self::default();
        reader.children(element, place);
        reader.end_paragraph();
        reader.blocks
    }

    fn end_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        self.blocks.extend((!paragraph.is_empty()).then_some(Block::Paragraph(paragraph)));
    }

    fn add(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.end_paragraph();
        self.blocks.extend(blocks);
    }

    /// Adds text with its white space collapsed.
    fn words(&mut self, text: &str, span: impl Fn(String) -> Text) {
        let is_space = |letter: char| letter.is_ascii_whitespace();
        let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        self.is_spaced |= text.starts_with(is_space);
        if words.trim().is_empty() {
            self.is_spaced |= !text.is_empty();
            return;
        }
        if self.is_spaced && !self.paragraph.is_empty() {
            self.paragraph += " ";
        }
        self.paragraph += span(words);
        self.is_spaced = text.ends_with(is_space);
    }

    fn children(&mut self, element: ElementRef<'_>, place: Place) {
        let place = Place { depth: place.depth + 1, ..place };
        let styled = |words| Text::styled(words, place.style);
        if place.depth > DEEPEST {
            return element.text().for_each(|text| self.words(text, styled));
        }
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.words(text, styled),
                (_, Some(child)) if !is_unread(child.value().name()) => self.element(child, place),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef<'_>, mut place: Place) {
        match role(element.value().name()).unwrap_or(Role::Plain) {
            Role::Plain => {}
            Role::Bold => place.style.is_bold = true,
            Role::Italic => place.style.is_italic = true,
            Role::Superscript => place.style.is_raised = true,
            Role::Code => return self.words(&element.text().collect::<String>(), Text::code),
            Role::Link => return self.link(element, place),
            Role::Division => return self.add(Self::blocks_in(element, place)),
            Role::Heading => return self.add(heading(Self::blocks_in(element, place))),
            Role::Preformatted => return self.add([Block::Verbatim(element.text().collect())]),
            Role::List => return self.add(list(element, place)),
            Role::Table => return self.add(table(element, place)),
        }
        self.children(element, place);
    }

    /// The site links to nothing outside itself, so a web address follows its words as text.
    fn link(&mut self, element: ElementRef<'_>, place: Place) {
        self.children(element, place);
        let is_web =
            |address: &&str| ["http://", "https://"].iter().any(|it| address.starts_with(it));
        let address = element.attr("href").filter(is_web);
        if let Some(address) = address.filter(|it| !element.text().any(|text| text.contains(it))) {
            self.words(&format!(" ({address})"), Text::from);
        }
    }
}

/// Some sources wrap whole paragraphs in a heading for its type. Those stay paragraphs.
fn heading(blocks: Vec<Block>) -> Vec<Block> {
    match &blocks[..] {
        [Block::Paragraph(text)] if text.to_string().len() <= 80 => {
            vec![Block::Subheading(text.to_string().into())]
        }
        _ => blocks,
    }
}

/// Blocks on one line, for a cell or an item.
fn on_one_line(blocks: impl IntoIterator<Item = Block>) -> Text {
    let text = |block| match block {
        Block::Paragraph(text) => text,
        other => super::words_of(&other).into(),
    };
    Text::join(blocks.into_iter().map(text), " ")
}

fn list(element: ElementRef<'_>, place: Place) -> Vec<Block> {
    let place = Place { depth: place.depth + 1, ..place };
    let is_item = |child: &ElementRef<'_>| child.value().name() == "li";
    let has_loose_text =
        element.children().any(|it| it.value().as_text().is_some_and(|it| !it.trim().is_empty()));
    if has_loose_text || !element.child_elements().all(|child| is_item(&child)) {
        return Reader::blocks_in(element, place);
    }
    let item = |child| {
        let (mut own, mut below) = (Vec::new(), Vec::new());
        for block in Reader::blocks_in(child, place) {
            match block {
                Block::Bullets(items) => below.extend(items),
                Block::Numbered { start, items } => {
                    below.extend((start..).zip(items).map(|(number, item)| Bullet {
                        text: Text::from(format!("{number}. ")) + item.text,
                        ..item
                    }))
                }
                other => own.push(other),
            }
        }
        Bullet { below, ..on_one_line(own).into() }
    };
    let items = element.child_elements().map(item).collect();
    let start = element.attr("start").and_then(|it| it.parse::<u32>().ok()).map_or(1, u64::from);
    vec![match element.value().name() {
        "ol" => Block::Numbered { start, items },
        _ => Block::Bullets(items),
    }]
}

/// A table, after its caption.
fn table(element: ElementRef<'_>, place: Place) -> Vec<Block> {
    let place = Place { depth: place.depth + 3, ..place };
    let (mut blocks, mut grid) = (Vec::new(), Grid { label: "Table".into(), ..Grid::default() });
    // The parser has put every row in a group.
    for group in element.child_elements() {
        if group.value().name() == "caption" {
            blocks.extend(heading(Reader::blocks_in(group, place)));
        }
        for row in group.child_elements().filter(|row| row.value().name() == "tr") {
            let cells =
                || row.child_elements().filter(|it| matches!(it.value().name(), "th" | "td"));
            let mut texts = Vec::new();
            for cell in cells() {
                let columns = cell.attr("colspan").and_then(|it| it.parse().ok()).unwrap_or(1);
                texts.push(on_one_line(Reader::blocks_in(cell, place)));
                texts.extend((1..WIDEST_CELL.min(columns)).map(|_| Text::default()));
            }
            let is_head = grid.rows.is_empty() && cells().all(|cell| cell.value().name() == "th");
            if texts.iter().any(|text| !text.is_empty()) {
                if is_head { grid.head.push(texts) } else { grid.rows.push(texts) }
            }
        }
    }
    // A last row with one long cell is a footnote, which would stretch the first column.
    let is_footnote = |row: &mut Vec<Text>| {
        row.iter().skip(1).all(Text::is_empty) && row[0].to_string().split(' ').nth(3).is_some()
    };
    let has_columns = grid.head.iter().chain(&grid.rows).any(|row| row.len() > 1);
    let footnotes = std::iter::from_fn(|| grid.rows.pop_if(|row| has_columns && is_footnote(row)));
    let footnotes: Vec<Text> = footnotes.filter_map(|row| row.into_iter().next()).collect();
    // Markdown drops the cells that lie beyond those of the first row.
    let width = grid.head.iter().chain(&grid.rows).map(Vec::len).max().unwrap_or(0);
    if let Some(first) = grid.head.iter_mut().chain(&mut grid.rows).next() {
        first.resize(width, Text::default());
        blocks.push(Block::Grid(grid));
    }
    blocks.extend(footnotes.into_iter().rev().map(Block::Paragraph));
    blocks
}
