//! Markdown to HTML, with the allowances that text which was never meant as Markdown needs.

use foldhash::HashSet;
use pulldown_cmark::{Event, Options, Parser};

use super::html::is_allowed;

/// Elements that have no closing tag, and show nothing here.
const VOID: [&str; 7] = ["base", "col", "embed", "img", "input", "link", "meta"];
const BULLETS: [char; 3] = ['•', '●', '▪'];
/// A shorter line is a heading or an entry of a list, even with no full stop.
const SHORTEST_WRAPPED_LINE: usize = 40;

pub(super) fn may_have_markup(source: &str) -> bool {
    source.contains(['\n', '\r', '<', '&', '*', '_', '`', '[', '\\'])
        || source.starts_with(|first: char| !first.is_alphabetic())
}

pub(super) fn to_html(source: &str) -> String {
    let source = prepared(source);
    let width = wrapping_width(&source);
    let closed: HashSet<String> = source.split("</").skip(1).map(tag_name).collect();
    let events = Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.map(|(event, place)| match event {
        Event::Html(html) | Event::InlineHtml(html) => {
            Event::InlineHtml(with_placeholders_escaped(&html, &closed).into())
        }
        Event::SoftBreak => {
            let line = source[..place.start].rsplit('\n').next().unwrap_or_default();
            let next = source[place.end..].lines().next().unwrap_or_default();
            if is_wrapped(line.trim(), next.trim(), width) { event } else { Event::HardBreak }
        }
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The source without what Markdown would misread: an indented paragraph is no code, `2*level` has
/// no emphasis, and `[Fire]: hot` defines no link.
fn prepared(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    let (mut is_fenced, mut is_in_list) = (false, false);
    for line in source.replace("\r\n", "\n").split(['\n', '\r']) {
        let bare = line.trim_start();
        is_fenced ^= bare.starts_with("```");
        let is_indented = bare.len() < line.len();
        let after_number = bare.trim_start_matches(|it: char| it.is_ascii_digit());
        let is_item = ["- ", "* ", "+ "].iter().any(|marker| bare.starts_with(marker))
            || (after_number.len() < bare.len() && after_number.starts_with(". "));
        let keeps_indent = is_in_list && is_indented;
        is_in_list = is_item || keeps_indent || (is_in_list && bare.is_empty());
        let line = if is_fenced || keeps_indent { line } else { bare };
        if is_fenced || line.contains('`') {
            text += line;
        } else if let Some(item) = bare.strip_prefix(BULLETS) {
            text += "- ";
            push_with_products_escaped(&mut text, item.trim_start());
        } else {
            text += if line.starts_with('[') && line.contains("]:") { "\\" } else { "" };
            push_with_products_escaped(&mut text, line);
        }
        text.push('\n');
    }
    text
}

fn push_with_products_escaped(text: &mut String, line: &str) {
    let mut parts = line.split('*');
    let mut before = parts.next().unwrap_or_default();
    *text += before;
    for after in parts {
        let is_product = before.ends_with(|it: char| it.is_alphanumeric() || it == ')')
            && after.starts_with(|it: char| it.is_alphanumeric() || it == '(');
        *text += if is_product { "&#42;" } else { "*" };
        *text += after;
        before = after;
    }
}

/// The name of the tag that `text` starts with, after its `<` or `</`.
fn tag_name(text: &str) -> String {
    let end = text.find(|it: char| it.is_whitespace() || it == '>' || it == '/');
    text[..end.unwrap_or(text.len())].to_ascii_lowercase()
}

/// Keeps `<target>` as text. What is markup is an allowed element, or any that is `closed`.
fn with_placeholders_escaped(html: &str, closed: &HashSet<String>) -> String {
    let mut parts = html.split('<');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = tag_name(part.trim_start_matches('/'));
        let has_attributes = part.split('>').next().is_some_and(|tag| tag.contains('='));
        let is_markup = is_allowed(&name)
            || closed.contains(&name)
            || (has_attributes && VOID.contains(&name.as_str()))
            || (part.starts_with("!--") && part.contains("-->"));
        text += if is_markup { "<" } else { "&lt;" };
        text += part;
    }
    text
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', ')', '*', '_'])
        .ends_with(['.', '!', '?', ':', '。'])
}

fn goes_on(line: &str, next: &str) -> bool {
    line.ends_with(',') || (!ends_sentence(line) && next.starts_with(char::is_lowercase))
}

/// The length of the longest line that breaks off in the middle of a sentence, if any does.
fn wrapping_width(source: &str) -> Option<usize> {
    let lines = || source.lines().map(str::trim);
    let broken = lines().zip(lines().skip(1)).filter(|(line, next)| goes_on(line, next));
    broken.map(|(line, _)| line.chars().count()).max()
}

/// Whether a line ends only because it was full. Many sources part paragraphs by one line end.
fn is_wrapped(line: &str, next: &str, width: Option<usize>) -> bool {
    let length = line.chars().count();
    let word = next.split(' ').next().unwrap_or_default();
    let is_full =
        |width: usize| length + word.chars().count() >= width * 9 / 10 && length <= width * 5 / 4;
    let is_row = line.contains(" | ") || next.contains(" | ");
    let is_label = word.trim_end_matches('*').ends_with(':');
    !is_row
        && (goes_on(line, next)
            || !is_label && !ends_sentence(line) && length >= SHORTEST_WRAPPED_LINE
            || !is_label
                && width.is_some_and(|width| width >= SHORTEST_WRAPPED_LINE && is_full(width)))
}
