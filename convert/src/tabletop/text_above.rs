//! The prose above a table, which may say what is rolled on it.

use super::grid::{Grid, Medium};

/// Prose further above a table than this many bytes is not about it.
const REACH: usize = 1500;

/// What stands between a grid and the heading or table before it, with its captions.
pub(super) fn of(grid: &Grid) -> String {
    let mut text = match grid.medium {
        Medium::Page | Medium::Markdown => in_page(grid).unwrap_or_default(),
        _ => String::new(),
    };
    for caption in &grid.captions {
        text.extend([". ", caption]);
    }
    text
}

fn in_page(grid: &Grid) -> Option<String> {
    let span = &grid.rows.first()?.span;
    let above = span.file().text.get(..span.bytes()?.start)?;
    let above = &above[above.ceil_char_boundary(above.len().saturating_sub(REACH))..];
    let lower = above.to_ascii_lowercase();
    let marks = ["\n#", "\r#", "|\n", "|\r", "</table", "<h1", "<h2", "<h3", "<h4", "<h5", "<h6"];
    let start = marks.iter().filter_map(|mark| lower.rfind(mark)).max().unwrap_or(0);
    let fragment = scraper::Html::parse_fragment(&above[start..]);
    Some(fragment.root_element().text().collect())
}
