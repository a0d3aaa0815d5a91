//! HTML tables, with their captions and their row and column spans.

use std::ops::Range;

use scraper::{ElementRef, Html, Node};
use spellwright_schema::{InputError, Span};

use super::markdown::Outline;
use super::numbered::{Item, LONGEST_HEADING, List};
use crate::tabletop::grid::{Budget, Grid, Row, collapsed};

/// The widest span that browsers honour.
const WIDEST_SPAN: usize = 1000;

const NEVER_CLOSED: [&str; 17] = [
    "area", "base", "basefont", "br", "col", "embed", "frame", "hr", "img", "input", "link",
    "meta", "param", "source", "track", "wbr", "spacer",
];

/// Elements that the next of their kind closes.
const SELF_ENDING: [&str; 14] = [
    "a", "p", "li", "dd", "dt", "option", "tr", "td", "th", "thead", "tbody", "tfoot", "colgroup",
    "nobr",
];

/// Elements within which words run on.
pub(super) const INLINE: [&str; 22] = [
    "a", "abbr", "b", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "mark",
    "nobr", "s", "small", "span", "strong", "sub", "sup", "tt", "u",
];

/// A tag as it stands in the text.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) is_end: bool,
    is_empty: bool,
    pub(super) bytes: Range<usize>,
}

/// The tags of a text. The parser keeps no positions, and is slow on a page that nests too deeply,
/// so this looks first.
pub(super) fn tags(text: &str) -> impl Iterator<Item = Tag> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find('<')?;
            let rest = &text[start + 1..];
            let after = |from: usize, end: &str| {
                text[from..].find(end).map_or(text.len(), |found| from + found + end.len())
            };
            let unslashed = rest.strip_prefix('/').unwrap_or(rest);
            if !unslashed.starts_with(|first: char| first.is_ascii_alphabetic()) {
                at = if rest.starts_with("!--") { after(start, "-->") } else { start + 1 };
                continue;
            }
            at = after(start, ">");
            let name = unslashed
                .split(|letter: char| letter.is_whitespace() || "/>".contains(letter))
                .next()?
                .to_ascii_lowercase();
            let (is_end, is_empty) = (rest.starts_with('/'), text[..at].ends_with("/>"));
            if !is_end && !is_empty && matches!(name.as_str(), "script" | "style") {
                let ends = |(found, _): &(usize, &str)| {
                    text[at + found + 2..]
                        .get(..name.len())
                        .is_some_and(|word| word.eq_ignore_ascii_case(&name))
                };
                at = text[at..]
                    .match_indices("</")
                    .find(ends)
                    .map_or(text.len(), |(found, _)| at + found);
                continue;
            }
            return Some(Tag { name, is_end, is_empty, bytes: start..at });
        }
    })
}

/// Where the table that opens at `start` ends.
pub(super) fn end_of_table(text: &str, start: usize) -> usize {
    let mut depth = 0;
    let closes = |tag: &Tag| {
        depth += if tag.is_end { -1 } else { 1 };
        depth <= 0
    };
    let end = tags(&text[start..]).filter(|tag| tag.name == "table").find(closes);
    end.map_or(text.len(), |tag| start + tag.bytes.end)
}

/// Refuses text that nests too deeply. Gives where each `<tr>` starts.
pub(super) fn survey(text: &str, budget: &Budget<'_>) -> Result<Vec<usize>, InputError> {
    let (mut open, mut rows) = (Vec::<String>::new(), Vec::new());
    for Tag { name, is_end, is_empty, bytes } in tags(text) {
        if name == "tr" && !is_end {
            rows.push(bytes.start);
        }
        if is_end || SELF_ENDING.contains(&name.as_str()) {
            let nearest =
                open.iter().rposition(|outer| *outer == name || (!is_end && outer == "table"));
            open.truncate(nearest.filter(|&at| open[at] == name).unwrap_or(open.len()));
        }
        // Browsers take no notice of the slash in `<div/>`, though they do in SVG.
        let is_closed = is_empty && open.iter().any(|outer| outer == "svg" || outer == "math");
        if !is_end && !is_closed && !NEVER_CLOSED.contains(&name.as_str()) {
            open.push(name);
            budget.nesting(open.len())?;
        }
    }
    Ok(rows)
}

/// Adds the tables within some bytes of the file, in document order.
pub(super) fn read(
    within: Range<usize>,
    budget: &mut Budget<'_>,
    grids: &mut Vec<Grid>,
) -> Result<(), InputError> {
    let file = budget.file;
    let text = &file.text[within.clone()];
    let starts = survey(text, budget)?;
    let page = Html::parse_document(text);
    let elements = || page.root_element().descendent_elements();
    let rows: Vec<_> = elements().filter(|element| is(element, "tr")).map(|row| row.id()).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let spans = starts
        .iter()
        .zip(ends)
        .map(|(start, end)| Span::new(file, within.start + start..within.start + end));
    // Where the parser has added rows of its own, they cannot be matched with the text.
    let spans: foldhash::HashMap<_, _> =
        rows.iter().zip(spans).filter(|_| rows.len() == starts.len()).collect();
    let span_of =
        |row: &ElementRef<'_>| spans.get(&row.id()).cloned().unwrap_or_else(|| Span::of_file(file));

    let mut outline = Outline::default();
    for element in elements() {
        if let &[b'h', level @ b'1'..=b'6'] = element.value().name().as_bytes() {
            outline.enter(level.into(), &text_of(element));
        } else if is(&element, "table") {
            let mut grid = Grid { headings: outline.nearest_first(), ..Grid::default() };
            let captions = element.child_elements().filter(|child| is(child, "caption"));
            grid.captions = captions.map(text_of).filter(|caption| !caption.is_empty()).collect();
            let mut groups: Vec<_> = element.child_elements().collect();
            groups.sort_by_key(|group| (is(group, "tfoot"), !is(group, "thead")));
            for group in groups {
                read_group(group, &span_of, budget, &mut grid.rows)?;
            }
            budget.cells(grid.rows.len(), grid.width())?;
            grids.push(grid);
        }
    }
    Ok(())
}

/// The numbered lists of a page that [`read`] has accepted.
pub(super) fn lists(budget: &Budget<'_>) -> Vec<List> {
    let file = budget.file;
    if !file.text.contains("<ol") && !file.text.contains("<OL") {
        return Vec::new();
    }
    let page = Html::parse_document(&file.text);
    let (mut lists, mut heading) = (Vec::new(), None);
    for element in page.root_element().descendent_elements() {
        let is_within =
            |name| element.ancestors().filter_map(ElementRef::wrap).any(|it| is(&it, name));
        if let [b'h', b'1'..=b'6'] = element.value().name().as_bytes() {
            heading = Some(text_of(element)).filter(|text| text.len() <= LONGEST_HEADING);
        } else if is(&element, "ol") && !["li", "td", "nav"].into_iter().any(is_within) {
            let start = element.attr("start").and_then(|start| start.parse::<u32>().ok());
            let item = |(item, number): (ElementRef<'_>, u64)| {
                let text = text_of(item);
                let is_link = item.child_elements().any(|it| is(&it, "a") && text_of(it) == text);
                Item { key: Some(number.to_string()), text, is_link, span: Span::of_file(file) }
            };
            let items = element.child_elements().filter(|child| is(child, "li"));
            let above = element.prev_siblings().find_map(ElementRef::wrap);
            lists.push(List {
                heading: heading.clone(),
                lead: above.filter(|above| is(above, "p")).map(text_of),
                items: items.zip(start.unwrap_or(1).into()..).map(item).collect(),
                needs_dice: false,
            });
        }
    }
    lists
}

pub(super) fn is(element: &ElementRef<'_>, name: &str) -> bool {
    element.value().name() == name
}

/// Adds the rows of a `thead`, `tbody` or `tfoot`. A row span ends with its group.
fn read_group(
    group: ElementRef<'_>,
    span_of: &impl Fn(&ElementRef<'_>) -> Span,
    budget: &mut Budget<'_>,
    rows: &mut Vec<Row>,
) -> Result<(), InputError> {
    // For each column, how many more rows the cell above reaches down.
    let mut reach: Vec<usize> = Vec::new();
    for element in group.child_elements().filter(|row| is(row, "tr")) {
        let mut own =
            element.child_elements().filter(|cell| is(cell, "td") || is(cell, "th")).peekable();
        let held = reach.iter().rposition(|&rows| rows > 0).map_or(0, |last| last + 1);
        let mut cells = Vec::new();
        while own.peek().is_some() || cells.len() < held {
            let column = cells.len();
            if let Some(left) = reach.get_mut(column).filter(|left| **left > 0) {
                *left -= 1;
                let above = rows.last().map_or("", |row| row.cell(column));
                budget.copies(above.len(), 1)?;
                cells.push(above.to_owned());
                continue;
            }
            let Some(cell) = own.next() else {
                cells.push(String::new());
                continue;
            };
            let span = |name| cell.attr(name).and_then(|count| count.trim().parse::<usize>().ok());
            let across = span("colspan").unwrap_or(1).clamp(1, WIDEST_SPAN);
            // `rowspan="0"` reaches to the end of the group.
            let down = span("rowspan").unwrap_or(1).wrapping_sub(1);
            let text = text_of(cell);
            budget.cells(rows.len() + 1, column + across)?;
            budget.copies(text.len(), across - 1)?;
            cells.resize(column + across, text);
            reach.resize(reach.len().max(cells.len()), 0);
            reach[column..column + across].fill(down);
        }
        budget.cells(rows.len() + 1, reach.len())?;
        rows.push(Row { cells, span: span_of(&element) });
    }
    Ok(())
}

/// An element's words. A table within it is left out, being a table of its own.
pub(super) fn text_of(element: ElementRef<'_>) -> String {
    let mut text = String::new();
    // `None` stands for the end of a block.
    let mut pending: Vec<_> = element.children().rev().map(Some).collect();
    while let Some(next) = pending.pop() {
        let Some(node) = next else {
            text.push(' ');
            continue;
        };
        match node.value() {
            Node::Text(words) => {
                let is_raised = node
                    .parent()
                    .and_then(ElementRef::wrap)
                    .is_some_and(|parent| is(&parent, "sup"));
                // A footnote's number must not become a digit of the number before it.
                if is_raised && text.ends_with(|last: char| last.is_ascii_digit()) {
                    text.extend(words.chars().map(raised));
                } else {
                    text.push_str(words);
                }
            }
            Node::Element(inner) if matches!(inner.name(), "script" | "style" | "table") => {
                text.push(' ')
            }
            Node::Element(inner) => {
                if !INLINE.contains(&inner.name()) {
                    text.push(' ');
                    pending.push(None);
                }
                pending.extend(node.children().rev().map(Some));
            }
            _ => {}
        }
    }
    collapsed(&text)
}

fn raised(letter: char) -> char {
    letter.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(letter)
}
