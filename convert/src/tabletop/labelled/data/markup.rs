//! The prose of a record as Markdown: nested entries, HTML, and the inline tags of virtual tabletops.

use std::borrow::Cow;

use spellwright_schema::InputError;

use super::node::{Map, Node};
use crate::tabletop::container::{html_as_markdown, pipe_table};
use crate::tabletop::grid::Budget;

/// Paragraphs, lists, tables and named parts, however deeply they are nested.
pub(super) fn prose(node: &Node<'_>, budget: &Budget<'_>) -> Result<String, InputError> {
    match node {
        Node::Text(text) => {
            let text = without_tags(text);
            let is_html = ["</p>", "<p>", "<br", "</div>", "</li>", "</b>", "</em>", "</strong>"]
                .iter()
                .any(|tag| text.contains(tag));
            if is_html { html_as_markdown(&text, budget) } else { Ok(text.trim().to_owned()) }
        }
        Node::List(items) => {
            let mut all = String::new();
            let mut last_mark = None;
            for item in items {
                let text = prose(item, budget)?;
                // The rows of a table and the items of a list may each be a string of their own.
                let mark = ["|", "- "].into_iter().find(|mark| text.starts_with(mark));
                if !all.is_empty() && !text.is_empty() {
                    all.push_str(if mark.is_some() && mark == last_mark { "\n" } else { "\n\n" });
                }
                all.push_str(&text);
                last_mark = mark;
            }
            Ok(all)
        }
        Node::Map(map) => {
            let content = map.any(&["entries", "entry", "value", "text", "desc", "description"]);
            let body = if let Some(rows) = map.get("rows") {
                table(map, rows)
            } else if let Some(items) = map.get("items") {
                let item = |item| Ok(format!("- {}", prose(item, budget)?.replace('\n', "\n  ")));
                items.items().iter().map(item).collect::<Result<Vec<_>, InputError>>()?.join("\n")
            } else if let Some(content) = content {
                prose(content, budget)?
            } else {
                return Ok(node.to_line());
            };
            Ok(match map.text(&["name", "caption", "title"]).map(without_tags) {
                Some(name) if body.starts_with(['|', '-']) => format!("**{name}**\n\n{body}"),
                Some(name) => format!("**{}.** {body}", name.trim_end_matches(['.', ':'])),
                None => body,
            })
        }
    }
}

fn table(map: &Map<'_>, rows: &Node<'_>) -> String {
    let cells = |row: &Node<'_>| -> Vec<String> {
        let row = row.as_map().and_then(|row| row.get("row")).unwrap_or(row);
        row.items().iter().map(cell).collect()
    };
    let headings = map.any(&["colLabels", "headers", "columns"]);
    pipe_table(headings.into_iter().chain(rows.items()).map(cells)).join("\n")
}

/// A cell's text. A band of rolls may be given as its two ends.
fn cell(node: &Node<'_>) -> String {
    let roll = node.as_map().and_then(|cell| cell.get("roll")?.as_map());
    match roll.map(|roll| (roll.text(&["exact", "min"]), roll.text(&["max"]))) {
        Some((Some(low), Some(high))) => format!("{low}-{high}"),
        Some((Some(exact), None)) => exact.to_owned(),
        _ => node.to_line(),
    }
}

/// Text with `{@damage 8d6}`, `@UUID[…]{Blinded}` and `[[/r 1d6]]` replaced by what they display.
pub(super) fn without_tags(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if text.contains("{@") {
        text = without_braced_tags(&text).into();
    }
    if text.contains('[') && (text.contains(['@', '&']) || text.contains("[[/")) {
        text = without_bracketed_tags(&text).into();
    }
    text
}

/// Tags nest, so each is replaced when its closing brace is reached.
fn without_braced_tags(text: &str) -> String {
    const DEEPEST: usize = 16;
    let (mut out, mut open) = (String::with_capacity(text.len()), Vec::new());
    for (at, letter) in text.char_indices() {
        if text[at..].starts_with("{@") && open.len() < DEEPEST {
            open.push(out.len());
        }
        match (letter == '}').then(|| open.pop()).flatten() {
            Some(start) => {
                let tag = out.split_off(start);
                out.push_str(&braced_tag(&tag["{@".len()..]));
            }
            None => out.push(letter),
        }
    }
    out
}

/// What `name argument|argument|…` displays.
fn braced_tag(tag: &str) -> String {
    let (name, arguments) = tag.split_once(' ').unwrap_or((tag, ""));
    let parts: Vec<&str> = arguments.split('|').collect();
    let shown = |position: usize| {
        parts.get(position).filter(|part| !part.is_empty()).unwrap_or(&parts[0]).to_string()
    };
    match name {
        "b" | "bold" => format!("**{arguments}**"),
        "i" | "italic" => format!("*{arguments}*"),
        "dc" => format!("DC {}", parts[0]),
        "hit" | "d20" if parts[0].starts_with(char::is_numeric) => format!("+{}", parts[0]),
        "chance" if parts.get(1).is_none_or(|text| text.is_empty()) => {
            format!("{} percent", parts[0])
        }
        "dice" | "damage" | "chance" => shown(1),
        "filter" | "link" | "book" | "adventure" | "5etools" | "footnote" | "color" | "note" => {
            shown(0)
        }
        "quickref" => shown(4),
        "classFeature" => shown(5),
        // A link to a record has its source second and its own text third. So has the step of
        // `scaledamage`.
        _ => shown(2),
    }
}

fn without_bracketed_tags(text: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(['@', '&', '[']) {
        let (shown, length) =
            bracketed_tag(&rest[start..]).unwrap_or_else(|| (rest[start..=start].to_owned(), 1));
        out.extend([&rest[..start], &shown]);
        rest = &rest[start + length..];
    }
    out + rest
}

/// What the tag at the start of a text displays, and its length.
fn bracketed_tag(text: &str) -> Option<(String, usize)> {
    const LONGEST: usize = 300;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let open = if text.starts_with("[[/") {
        0
    } else {
        let name = ["@", "&amp;", "&"].iter().find_map(|mark| text.strip_prefix(mark))?;
        let after = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let is_tag = name.starts_with(|first: char| first.is_ascii_uppercase());
        (is_tag && after.starts_with('[')).then_some(text.len() - after.len())?
    };
    let mut depth = 0;
    let close = open
        + text[open..].find(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            depth == 0
        })?;
    let label = text[close + 1..].strip_prefix('{').and_then(|rest| rest.split_once('}'));
    if let Some((label, _)) = label {
        return Some((label.to_owned(), close + 1 + label.len() + "{}".len()));
    }
    let inner = &text[open + 1..close];
    let shown = match inner.strip_prefix("[/") {
        Some(command) => command.split_once(' ').map_or(command, |(_, formula)| formula),
        None if inner.starts_with("Compendium.") => inner.rsplit('.').next().unwrap_or(inner),
        None => inner,
    };
    let shown = shown.split('#').next().unwrap_or(shown).replace(['[', ']', '|'], " ");
    let words = shown.split_whitespace().filter(|word| !word.starts_with("apply="));
    let words = words.map(|word| word.rsplit([':', '=']).next().unwrap_or(word));
    Some((words.collect::<Vec<_>>().join(" "), close + 1))
}
