//! Descriptions, in Markdown, HTML or plain text, as the blocks of a page.
//!
//! No markup passes through. The text is parsed, the elements of an allow-list become blocks and
//! styles, and their words are escaped like any others when the page is written.

mod html;
mod markdown;

use crate::page::{Block, Bullet};
use crate::text::Text;

/// Parsing HTML takes quadratic time in its nesting, so a text with more tags is shown as it stands.
const MOST_TAGS: usize = 10_000;

/// The blocks of a description.
pub(crate) fn blocks(source: &str) -> Vec<Block> {
    let source = source.trim();
    if !markdown::may_have_markup(source) {
        return Vec::from_iter((!source.is_empty()).then(|| Block::Paragraph(source.into())));
    }
    let html = markdown::to_html(source);
    if html.bytes().filter(|&byte| byte == b'<').count() > MOST_TAGS {
        let lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
        return lines.map(|line| Block::Paragraph(line.into())).collect();
    }
    html::blocks(&html)
}

/// The words of a description on one line, without its markup. A paragraph that ends in a word
/// gains a full stop before the next.
pub(crate) fn plain(source: &str) -> String {
    let parts = blocks(source).into_iter().map(|block| words_of(&block));
    let join = |before: String, next: String| {
        let gap = if before.ends_with(char::is_alphanumeric) { ". " } else { " " };
        before + gap + &next
    };
    parts.filter(|part| !part.is_empty()).reduce(join).unwrap_or_default()
}

/// The words of a block that [`blocks`] gave.
pub(crate) fn words_of(block: &Block) -> String {
    fn listed(bullets: &[Bullet]) -> Text {
        Text::join(bullets.iter().flat_map(|it| [it.text.clone(), listed(&it.below)]), " ")
    }
    match block {
        Block::Paragraph(text) | Block::Subheading(text) => text.to_string(),
        Block::Verbatim(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Block::Bullets(items) | Block::Numbered { items, .. } => listed(items).to_string(),
        Block::Grid(grid) => {
            Text::join(grid.head.iter().chain(&grid.rows).flatten().cloned(), " ").to_string()
        }
        _ => String::new(),
    }
}
