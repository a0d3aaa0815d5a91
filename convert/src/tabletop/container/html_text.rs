//! The text of an HTML page as lines of Markdown.

use std::collections::VecDeque;

use foldhash::HashMap;
use scraper::{ElementRef, Html, Node};
use spellwright_schema::InputError;

use super::html::{INLINE, is, survey, tags, text_of};
use super::pipes::pipe_table;
use crate::tabletop::grid::Budget;
use crate::tabletop::labelled::page::{Line, markdown};

/// Elements that are no part of a page's content.
const SKIPPED: [&str; 11] = [
    "button", "footer", "head", "iframe", "nav", "noscript", "script", "select", "style", "svg",
    "template",
];

/// A piece of HTML as Markdown.
pub(in crate::tabletop) fn html_as_markdown(
    html: &str,
    budget: &Budget<'_>,
) -> Result<String, InputError> {
    Ok(markdown(&html_lines(html, budget)?, 0))
}

/// The lines of a page, with a blank one between its blocks.
pub(in crate::tabletop) fn html_lines(
    html: &str,
    budget: &Budget<'_>,
) -> Result<Vec<Line<'static>>, InputError> {
    survey(html, budget)?;
    let page = Html::parse_document(html);
    let offsets = offsets(html, &page);
    let mut writer = Writer::default();
    // Each node, and whether this is its end.
    let mut pending = vec![(*page.root_element(), false)];
    while let Some((node, is_end)) = pending.pop() {
        if let Node::Text(text) = node.value() {
            writer.text(text);
        }
        let Some(element) = ElementRef::wrap(node) else { continue };
        if is_end {
            writer.close(element.value().name());
            continue;
        }
        let offset = offsets.get(&std::ptr::from_ref(element.value()).addr()).copied();
        if writer.open(element, offset) {
            pending.push((node, true));
            pending.extend(node.children().rev().map(|child| (child, false)));
        }
    }
    writer.end_block();
    Ok(writer.lines)
}

/// Where each element starts, by its address. The parser keeps no positions, so elements are paired
/// with the tags of their name, unless the parser has added some of its own.
fn offsets(html: &str, page: &Html) -> HashMap<usize, usize> {
    let mut starts: HashMap<String, VecDeque<usize>> = HashMap::default();
    for tag in tags(html).filter(|tag| !tag.is_end) {
        starts.entry(tag.name).or_default().push_back(tag.bytes.start);
    }
    let elements = || page.root_element().descendent_elements().map(|element| element.value());
    let mut counts: HashMap<&str, usize> = HashMap::default();
    elements().for_each(|element| *counts.entry(element.name()).or_default() += 1);
    starts.retain(|name, starts| counts.get(name.as_str()) == Some(&starts.len()));
    let paired = elements().filter_map(|element| {
        Some((std::ptr::from_ref(element).addr(), starts.get_mut(element.name())?.pop_front()?))
    });
    paired.collect()
}

fn heading_level(name: &str) -> Option<usize> {
    match name.as_bytes() {
        &[b'h', level @ b'1'..=b'6'] => Some(usize::from(level - b'0')),
        _ => None,
    }
}

fn emphasis(name: &str) -> Option<&'static str> {
    match name {
        "b" | "strong" => Some("**"),
        "i" | "em" => Some("*"),
        _ => None,
    }
}

/// Whether an element is named as the footer, as on pages older than `<footer>`.
fn is_site_footer(element: ElementRef<'_>) -> bool {
    let mut names = element.value().id().into_iter().chain(element.value().classes());
    names.any(|name| matches!(name, "footer" | "page-footer" | "site-footer"))
}

/// Whether a table only arranges blocks of text on the page.
fn is_for_layout(table: ElementRef<'_>) -> bool {
    let is_block = |element: ElementRef<'_>| {
        let is_label = emphasis(element.value().name()).is_some()
            && element.prev_siblings().find_map(ElementRef::wrap).is_some_and(|it| is(&it, "br"));
        is_label || is(&element, "table") || heading_level(element.value().name()).is_some()
    };
    table.descendent_elements().skip(1).any(is_block)
}

#[derive(Default)]
struct Writer {
    lines: Vec<Line<'static>>,
    text: String,
    /// Where the current line starts in the page, and where the latest element does.
    line_offset: usize,
    offset: usize,
    heading: Option<usize>,
    quotes: usize,
    starts_item: bool,
    owes_space: bool,
    /// Whether a link or a span has just ended. Style sheets set tags apart that have no space between.
    follows_tag: bool,
    /// The marks of the emphasis that is open, and how many of them the line has so far.
    marks: Vec<&'static str>,
    marks_written: usize,
}

impl Writer {
    /// Returns whether the element's children are to be written.
    fn open(&mut self, element: ElementRef<'_>, offset: Option<usize>) -> bool {
        let name = element.value().name();
        self.offset = self.offset.max(offset.unwrap_or(0));
        // Site generators put a link to each heading inside it.
        let is_anchor = name == "a" && matches!(text_of(element).as_str(), "¶" | "#");
        match name {
            _ if SKIPPED.contains(&name) || is_anchor || is_site_footer(element) => return false,
            "table" if !is_for_layout(element) => {
                self.table(element);
                return false;
            }
            "br" => self.end_line("  "),
            "li" => {
                self.end_line("");
                self.starts_item = true;
            }
            "img" | "wbr" => {}
            _ if INLINE.contains(&name) => self.marks.extend(emphasis(name)),
            _ => {
                self.end_block();
                self.heading = heading_level(name).or(self.heading);
                self.quotes += usize::from(name == "blockquote");
            }
        }
        true
    }

    fn close(&mut self, name: &str) {
        self.follows_tag |= matches!(name, "a" | "span");
        if emphasis(name).is_some() {
            self.close_marks(self.marks.len().saturating_sub(1));
            self.marks.pop();
        } else if name == "li" {
            self.end_line("");
            self.starts_item = false;
        } else if !INLINE.contains(&name) && !matches!(name, "br" | "img" | "wbr") {
            self.end_block();
            self.heading = self.heading.filter(|_| heading_level(name).is_none());
            self.quotes -= usize::from(name == "blockquote");
        }
    }

    fn text(&mut self, text: &str) {
        for letter in text.chars() {
            if letter.is_whitespace() {
                self.owes_space = true;
                continue;
            }
            self.owes_space |= std::mem::take(&mut self.follows_tag)
                && letter.is_uppercase()
                && self.text.ends_with(|last: char| last.is_lowercase() || last == ']');
            if self.text.is_empty() {
                self.line_offset = self.offset;
                self.text.push_str(if std::mem::take(&mut self.starts_item) { "- " } else { "" });
            } else if self.owes_space {
                self.text.push(' ');
            }
            self.owes_space = false;
            // Markdown wants its marks next to the words, so they are written only with the first.
            self.text.extend(self.marks[self.marks_written..].iter().copied());
            self.marks_written = self.marks.len();
            if matches!(letter, '*' | '<' | '`' | '\\') {
                self.text.push('\\');
            }
            self.text.push(letter);
        }
    }

    fn close_marks(&mut self, kept: usize) {
        while self.marks_written > kept {
            self.marks_written -= 1;
            self.text.push_str(self.marks[self.marks_written]);
        }
    }

    fn push(&mut self, text: String, offset: usize) {
        let heading = self.heading.filter(|_| !text.is_empty());
        self.lines.push(Line { text: text.into(), heading, quotes: self.quotes, offset });
    }

    fn end_line(&mut self, ending: &str) {
        if !self.text.is_empty() {
            self.close_marks(0);
            let text = std::mem::take(&mut self.text) + ending;
            self.push(text, self.line_offset);
        }
    }

    fn end_block(&mut self) {
        self.end_line("");
        if self.lines.last().is_some_and(|last| !last.text.is_empty()) {
            self.push(String::new(), self.offset);
        }
    }

    fn table(&mut self, table: ElementRef<'_>) {
        self.end_block();
        if let Some(caption) = table.child_elements().find(|child| is(child, "caption")) {
            self.push(format!("**{}**", text_of(caption)), self.offset);
            self.end_block();
        }
        let rows = table.descendent_elements().filter(|element| is(element, "tr"));
        for row in pipe_table(rows.map(|row| row.child_elements().map(text_of).collect())) {
            self.push(row, self.offset);
        }
        self.end_block();
    }
}
