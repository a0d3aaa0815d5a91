//! Markdown: pipe tables and HTML tables, named by their captions and headings.
//!
//! pulldown-cmark finds the blocks. The rows are split here, because it would drop the cells
//! that a ragged row has too many, and the marks within cells.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use spellwright_schema::InputError;

use super::{Found, html, numbered, pipes};
use crate::tabletop::grid::{Budget, Medium, collapsed};

/// Put before a cell, so that its start is not read as a list or a heading.
const LEAD: &str = "x ";

/// The headings above a place in a page.
#[derive(Default)]
pub(in crate::tabletop) struct Outline(Vec<(usize, String)>);

impl Outline {
    pub(in crate::tabletop) fn enter(&mut self, level: usize, heading: &str) {
        const LONGEST: usize = 200;
        self.0.retain(|(above, _)| *above < level);
        let heading = collapsed(heading);
        if !heading.is_empty() && heading.len() <= LONGEST {
            self.0.push((level, heading));
        }
    }

    pub(in crate::tabletop) fn nearest_first(&self) -> Vec<String> {
        self.0.iter().rev().map(|(_, heading)| heading.clone()).collect()
    }
}

pub(super) fn read(budget: &mut Budget<'_>, found: &mut Found) -> Result<(), InputError> {
    let text = budget.file.text.as_str();
    // pulldown-cmark ends some blocks only at a line feed. The offsets stay the same.
    let has_lone_returns = text.contains('\r') && !text.contains('\n');
    let source: Cow<'_, str> =
        if has_lone_returns { text.replace('\r', "\n").into() } else { text.into() };
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let (mut outline, mut heading, mut caption) = (Outline::default(), None::<String>, None);
    let (mut depth, mut read_to) = (0, 0);
    for (event, bytes) in Parser::new_ext(&source, options).into_offset_iter() {
        let known = found.grids.len();
        match event {
            Event::Start(Tag::BlockQuote(_) | Tag::List(_)) => {
                depth += 1;
                budget.nesting(depth)?;
            }
            // A caption above a numbered list is that list's.
            Event::End(TagEnd::List(true)) => (depth, caption) = (depth - 1, None),
            Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Heading { .. }) => (heading, caption) = (Some(String::new()), None),
            Event::Text(words) | Event::Code(words) => {
                heading.iter_mut().for_each(|heading| heading.push_str(&words))
            }
            Event::End(TagEnd::Heading(level)) => {
                outline.enter(level as usize, &heading.take().unwrap_or_default())
            }
            _ if bytes.start < read_to => {}
            Event::Start(Tag::Table(_) | Tag::Paragraph) if text[bytes.clone()].contains('|') => {
                pipes::read(bytes, budget, found)?;
                for grid in &mut found.grids[known..] {
                    grid.medium = Medium::Markdown;
                    grid.rows.iter_mut().flat_map(|row| &mut row.cells).for_each(drop_html);
                }
            }
            Event::Start(Tag::Paragraph) => caption = as_caption(&text[bytes]),
            Event::Html(line) if line.to_lowercase().contains("<table") => {
                read_to = html::end_of_table(text, bytes.start);
                html::read(bytes.start..read_to, budget, &mut found.grids)?;
            }
            _ => {}
        }
        for grid in &mut found.grids[known..] {
            grid.headings = outline.nearest_first();
            grid.captions.extend(caption.take());
        }
    }
    numbered::read(Medium::Markdown, budget, &mut found.grids)
}

/// The name that a paragraph gives the table under it: `Table: Omens`, or a line in bold.
fn as_caption(paragraph: &str) -> Option<String> {
    const LONGEST: usize = 160;
    let line =
        paragraph.trim().rsplit(['\n', '\r']).next().filter(|line| line.len() <= LONGEST)?.trim();
    let plain = collapsed(&plain_text(line));
    let is_bold = ["**", "__"]
        .iter()
        .any(|mark| line.starts_with(mark) && line.trim_end_matches(':').ends_with(mark));
    let says_table = plain
        .to_lowercase()
        .strip_prefix("table")
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    (is_bold || says_table).then_some(plain)
}

fn is_break(tag: &str) -> bool {
    tag.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("<br"))
}

/// Drops a cell's tags and decodes its entities. Its Markdown marks stay.
pub(in crate::tabletop) fn drop_html(cell: &mut String) {
    if !cell.contains(['<', '&']) {
        return;
    }
    let source = format!("{LEAD}{cell}");
    let (mut out, mut copied) = (String::new(), LEAD.len());
    let mut replace = |bytes: Range<usize>, with: &str| {
        out.extend([source.get(copied..bytes.start).unwrap_or_default(), with]);
        copied = bytes.end;
    };
    for (event, bytes) in Parser::new(&source).into_offset_iter() {
        match event {
            Event::InlineHtml(tag) => replace(bytes, if is_break(&tag) { " " } else { "" }),
            Event::Text(text) if source[bytes.clone()].starts_with('&') => replace(bytes, &text),
            _ => {}
        }
    }
    replace(source.len()..source.len(), "");
    *cell = collapsed(&out);
}

/// A line of Markdown without its marks.
pub(crate) fn plain_text(cell: &str) -> Cow<'_, str> {
    if !cell.contains(['*', '_', '[', '`', '\\']) {
        return cell.into();
    }
    let source = format!("{LEAD}{cell}");
    let mut plain = String::new();
    for event in Parser::new_ext(&source, Options::ENABLE_WIKILINKS) {
        if let Event::Text(text) | Event::Code(text) = event {
            plain.push_str(&text);
        }
    }
    plain.get(LEAD.len()..).unwrap_or_default().trim().to_owned().into()
}
