//! A spell's text, dealt onto as many poker-sized cards as it needs. The sizes here are those of
//! the cards in `style.css`, in points.

mod measure;
mod table;

use serde::Serialize;

use crate::page::{Block, Bullet, Fact};
use crate::sigil::Sigil;
use crate::text::{Style, Text};
use crate::words::clipped;
use measure::{line_starts, widths};

/// The room inside a card's border and padding.
const WIDTH: f32 = 160.0;
const HEIGHT: f32 = 231.0;
/// The type of a spell that fits on one card in it, and of all others.
const ROOMY: f32 = 8.5;
const DENSE: f32 = 7.0;
const LEADING: f32 = 1.16;
/// The space above each part, and the indent of each level of a list.
const GAP: f32 = 2.0;
const INDENT: f32 = 7.0;
const DEEPEST_INDENT: usize = 4;
/// The heading leaves room for the sigil. Its lines are given by their type and their height.
const HEADING_WIDTH: f32 = 135.0;
const TITLE: (f32, f32) = (11.0, 12.0);
const KICKER: (f32, f32) = (7.5, 9.0);
const BELOW_HEADING: f32 = 4.0;
const LONGEST_TITLE: usize = 80;

/// What stands at the top of each of a spell's cards.
#[derive(Serialize)]
pub(crate) struct Heading {
    pub(crate) title: String,
    /// The title as a link to the spell's page.
    pub(crate) link: Text,
    pub(crate) school: String,
    /// "Level 2–3", "4th circle".
    pub(crate) rank: String,
    /// The level for each class as a JSON object, where they differ.
    pub(crate) levels: Option<String>,
    pub(crate) sigil: Sigil,
}

/// A spell, as it is printed.
#[derive(Serialize)]
pub(crate) struct Card {
    id: String,
    heading: Heading,
    /// Whether it is set in small type.
    dense: bool,
    /// What each of its cards holds.
    faces: Vec<Vec<Part>>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Part {
    Text {
        text: Text,
        indent: usize,
    },
    /// Two facts side by side.
    Pair {
        texts: [Text; 2],
    },
    Rule,
    Table(table::Table),
}

impl Card {
    pub(crate) fn new(id: String, mut heading: Heading, mut blocks: Vec<Block>) -> Self {
        // What would leave no room under the heading is given in full in the text.
        for words in [&mut heading.school, &mut heading.title] {
            if words.len() > LONGEST_TITLE {
                blocks.insert(0, Block::Paragraph(words.as_str().into()));
                *words = clipped(words, LONGEST_TITLE / 2);
            }
        }
        heading.link = heading.link.relabelled(&heading.title);
        let height_of = |text: Text, (size, line): (f32, f32)| {
            line_starts(&text, HEADING_WIDTH / size).len() as f32 * line
        };
        let kicker = Text::join([&heading.school, &heading.rank], " · ");
        let room = HEIGHT
            - height_of(bold(&heading.title), TITLE)
            - height_of(kicker, KICKER)
            - BELOW_HEADING;
        let deal = |size| {
            let mut dealer = Dealer { size, room, left: room, faces: vec![Vec::new()] };
            blocks.iter().for_each(|block| dealer.block(block));
            dealer.faces
        };
        let roomy = deal(ROOMY);
        let dense = roomy.len() > 1;
        Self { id, heading, dense, faces: if dense { deal(DENSE) } else { roomy } }
    }
}

pub(crate) fn bold(words: &str) -> Text {
    Text::styled(words.into(), Style { is_bold: true, ..Style::default() })
}

/// Fills cards in order.
struct Dealer {
    size: f32,
    /// The height under a card's heading, and what is left of it on the last card.
    room: f32,
    left: f32,
    faces: Vec<Vec<Part>>,
}

impl Dealer {
    fn line_height(&self) -> f32 {
        self.size * LEADING
    }

    /// Starts another card, unless this one has so much room left.
    fn make_room(&mut self, height: f32) {
        if height > self.left && self.left < self.room {
            self.faces.push(Vec::new());
            self.left = self.room;
        }
    }

    fn put(&mut self, part: Part, height: f32) {
        self.make_room(height);
        self.left -= height;
        if let Some(face) = self.faces.last_mut() {
            face.push(part);
        }
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Paragraph(text) | Block::Note(text) => self.text(text, 0),
            Block::Subheading(text) => {
                // It stays with the start of what it heads.
                self.make_room(2.0 * GAP + 3.0 * self.line_height());
                self.text(&bold(&text.to_string()), 0);
            }
            Block::Verbatim(text) => {
                text.lines().for_each(|line| self.text(&line.trim().into(), 0))
            }
            Block::Bullets(items) => self.list(items, 0, &|_| "• ".into()),
            Block::Numbered { start, items } => {
                self.list(items, 0, &|at| format!("{}. ", start + at))
            }
            Block::Facts(facts) => self.facts(&facts.0),
            Block::Grid(grid) => self.grid(grid),
            _ => {}
        }
    }

    fn list(&mut self, items: &[Bullet], indent: usize, marker: &dyn Fn(u64) -> String) {
        for (at, item) in (0..).zip(items) {
            self.text(&(Text::from(marker(at)) + item.text.clone()), indent);
            self.list(&item.below, DEEPEST_INDENT.min(indent + 1), &|_| "– ".into());
        }
    }

    /// A paragraph, which goes on to the next card at the end of a line.
    fn text(&mut self, text: &Text, indent: usize) {
        if text.is_empty() {
            return;
        }
        let starts = line_starts(text, (WIDTH - INDENT * indent as f32) / self.size);
        let mut rest = &starts[..];
        while let Some(&start) = rest.first() {
            // No paragraph leaves a lone first line at the foot of a card.
            self.make_room(GAP + self.line_height() * rest.len().min(2) as f32);
            let lines = (((self.left - GAP) / self.line_height()) as usize).clamp(1, rest.len());
            rest = &rest[lines..];
            let text = text.slice(start..rest.first().copied().unwrap_or(usize::MAX));
            self.put(Part::Text { text, indent }, GAP + self.line_height() * lines as f32);
        }
    }

    /// Short facts share lines, and a rule closes them off.
    fn facts(&mut self, facts: &[Fact]) {
        let texts = facts.iter().map(|fact| bold(&fact.label) + " " + fact.value.clone());
        let mut rows: Vec<(Text, Option<Text>)> = Vec::new();
        // The width of the last row's fact, while it is alone there.
        let mut waiting: Option<f32> = None;
        for text in texts {
            let width = widths(&text).0 * self.size;
            match (waiting.take(), rows.last_mut()) {
                (Some(taken), Some((_, second))) if taken + INDENT + width <= WIDTH => {
                    *second = Some(text);
                }
                _ => {
                    waiting = Some(width);
                    rows.push((text, None));
                }
            }
        }
        for row in rows {
            match row {
                (first, Some(second)) => {
                    self.put(Part::Pair { texts: [first, second] }, GAP + self.line_height());
                }
                (alone, None) => self.text(&alone, 0),
            }
        }
        if !facts.is_empty() && self.left > GAP + 1.0 {
            self.put(Part::Rule, GAP + 1.0);
        }
    }
}
