//! A page as lines, and lines as the Markdown of a description.

use std::borrow::Cow;

use spellwright_schema::SourceFile;

use crate::tabletop::container::{drop_html, plain_text};
use crate::tabletop::grid::collapsed;

/// One line of Markdown or plain text.
#[derive(Clone, Default)]
pub(in crate::tabletop) struct Line<'a> {
    /// Its text, without the marks of a heading or a quotation.
    pub(in crate::tabletop) text: Cow<'a, str>,
    /// Its level from 1, if it is a heading.
    pub(in crate::tabletop) heading: Option<usize>,
    /// How many block quotes it is within.
    pub(in crate::tabletop) quotes: usize,
    /// Where it starts in its file.
    pub(in crate::tabletop) offset: usize,
}

/// Headings within a stat block, which part its fields and say nothing themselves.
const DIVIDERS: [&str; 9] = [
    "casting",
    "description",
    "details",
    "effect",
    "info",
    "overview",
    "properties",
    "statistics",
    "stats",
];

/// The lines of a file from an offset on. A `<br>` ends a line too.
pub(super) fn of_text(file: &SourceFile, from: usize) -> Vec<Line<'_>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for number in file.line_of(from)..=file.line_of(file.text.len()) {
        let bytes = file.line_range(number);
        let (mut text, mut quotes) = (&file.text[bytes.clone()], 0);
        while let Some(rest) = text.trim_start().strip_prefix('>') {
            (text, quotes) = (rest.strip_prefix(' ').unwrap_or(rest), quotes + 1);
        }
        let line = Line { quotes, offset: bytes.start, ..Line::default() };
        if let Some((level, title)) = heading(text) {
            lines.push(Line { text: title.into(), heading: Some(level), ..line });
        } else if let Some(level) = underline(text).filter(|_| stands_alone(&lines)) {
            lines.last_mut().into_iter().for_each(|title| title.heading = Some(level));
        } else if text.contains("<br") && !text.trim_start().starts_with('|') {
            let broken = text.replace("<br />", "<br>").replace("<br/>", "<br>");
            let parts = broken.split("<br>").filter(|part| !part.trim().is_empty());
            lines.extend(
                parts.map(|part| Line { text: format!("{part}  ").into(), ..line.clone() }),
            );
        } else {
            lines.push(Line { text: text.into(), ..line });
        }
    }
    lines
}

/// The level and title of `## Title`, or of an Obsidian callout's `[!spell] Title`.
fn heading(text: &str) -> Option<(usize, &str)> {
    const DEEPEST: usize = 6;
    let text = text.trim();
    if let Some((_, title)) = text.strip_prefix("[!").and_then(|rest| rest.split_once(']')) {
        let title = title.trim_start_matches(['+', '-', ' ']);
        return (!title.is_empty()).then_some((DEEPEST, title));
    }
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    // `#tag` is no heading, though Homebrewery takes `####Title` for one.
    let is_heading =
        (1..=DEEPEST).contains(&level) && (level > 1 || title.starts_with([' ', '\t']));
    let title = title.split(" {").next().unwrap_or(title).trim_end_matches('#').trim();
    is_heading.then_some((level, title))
}

fn underline(text: &str) -> Option<usize> {
    let text = text.trim();
    let is_of = |mark: u8| text.len() >= 3 && text.bytes().all(|byte| byte == mark);
    [b'=', b'-'].into_iter().position(is_of).map(|position| position + 1)
}

/// Whether the last line could be an underlined title. People also draw rules under a subtitle or
/// a field.
fn stands_alone(lines: &[Line<'_>]) -> bool {
    let Some((last, above)) = lines.split_last() else { return false };
    last.heading.is_none()
        && !last.is_layout()
        && !last.text.contains([':', '|'])
        && !last.text.starts_with(['*', '_'])
        && last.is_short()
        && above.last().is_none_or(Line::is_layout)
}

/// Whether a text ends as a sentence does and is too long to be a value such as `30 ft.`
pub(super) fn is_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['*', '_', ' ', '"', '”']);
    let is_abbreviated = ["ft.", "min.", "yds.", "rd.", "rds.", "neg.", "Neg.", "lb."]
        .iter()
        .any(|end| text.strip_suffix(end).is_some_and(|rest| !rest.ends_with(char::is_alphabetic)));
    text.ends_with(['.', '!', '?']) && !is_abbreviated && text.split_whitespace().nth(1).is_some()
}

impl Line<'_> {
    /// Whether it has no words for the reader: it is blank, a rule, a page break, a code fence, a
    /// picture, a comment, or the start or end of a styled block.
    pub(super) fn is_layout(&self) -> bool {
        let text = self.text.trim();
        let is_lone_tag = text.starts_with('<')
            && text.ends_with('>')
            && text.split('<').skip(1).all(|tag| tag.trim_end().ends_with('>'));
        let is_page_footer = text.strip_prefix("<div class=").is_some_and(|rest| {
            let class = rest.trim_start_matches(['"', '\'']);
            class.starts_with("footnote") || class.starts_with("pageNumber")
        });
        !text.contains(char::is_alphanumeric)
            || is_lone_tag
            || (text.starts_with("![") && text.ends_with([')', ']', '}']))
            || (text.starts_with("%%") && text.ends_with("%%"))
            || ["\\page", "\\column", "```", "~~~", "{:", "[!"]
                .iter()
                .any(|it| text.starts_with(it))
            || (text.starts_with("{{")
                && (!text.contains("}}") || text.starts_with("{{pageNumber")))
            || text.starts_with("{{footnote")
            || is_page_footer
    }

    /// Whether it is one word such as `CASTING` or `Description`, over a part of a stat block.
    pub(super) fn is_divider(&self) -> bool {
        let word = self.text.trim_matches(['*', '_', ':', ' ']);
        DIVIDERS.iter().any(|divider| divider.eq_ignore_ascii_case(word))
    }

    /// Whether it is short enough to be a name or a subtitle.
    pub(super) fn is_short(&self) -> bool {
        const LONGEST: usize = 120;
        // The address of a link is not seen.
        let is_seen_short = || self.text.len() <= 8 * LONGEST && self.plain().len() <= LONGEST;
        !is_sentence(&self.text) && (self.text.len() <= LONGEST || is_seen_short())
    }

    /// Whether it is all in bold, but for a note in brackets as in `**Bless** (Reversible)`.
    pub(super) fn is_bold(&self) -> bool {
        let text = self.text.trim().trim_start_matches("- ");
        let note = text.find("** (").filter(|&at| text.ends_with(')') && !text[..at].contains(':'));
        let text = note.map_or(text, |at| &text[..at + "**".len()]);
        ["**", "__"].iter().any(|mark| text.starts_with(mark) && text.ends_with(mark))
    }

    /// Its words, without a bullet, emphasis, links or tags.
    pub(super) fn plain(&self) -> String {
        plain(&self.text)
    }
}

pub(super) fn without_bullet(text: &str) -> &str {
    let text = text.trim();
    let item = text.strip_prefix(['-', '*', '+', '•']).filter(|rest| rest.starts_with([' ', '\t']));
    item.unwrap_or(text).trim_start()
}

pub(super) fn plain(text: &str) -> String {
    let mut text = without_bullet(text).trim_end_matches('\\').to_owned();
    drop_html(&mut text);
    // Markdown does not end bold at `**Range:**30`, or begin it at `** Range`, but people mean it to.
    collapsed(&plain_text(&text).replace("**", " "))
}

/// Lines as Markdown. `quotes` is the depth of block quote that the stat block itself is in.
pub(in crate::tabletop) fn markdown(lines: &[Line<'_>], quotes: usize) -> String {
    let mut out = String::new();
    // The depth of quotation of the blank line that is owed before the next text.
    let mut gap: Option<usize> = None;
    for line in lines {
        let depth = line.quotes.saturating_sub(quotes);
        let is_row = line.text.trim_start().starts_with('|') || line.text.contains("-|");
        if line.is_layout() && !is_row {
            gap = Some(gap.map_or(depth, |gap| gap.min(depth)));
            continue;
        }
        if !out.is_empty() {
            out.push('\n');
            out.extend(gap.map(|depth| ">".repeat(depth) + "\n"));
        }
        out.push_str(&"> ".repeat(depth));
        out.extend(line.heading.map(|level| "#".repeat(level) + " "));
        out.push_str(line.text.trim_end());
        // Pages use a forced line break to part paragraphs.
        let is_broken = line.text.ends_with("  ") && without_bullet(&line.text) == line.text.trim();
        gap = (is_broken && !is_row).then_some(depth);
    }
    out
}

/// Lines of plain text as paragraphs. Text from a PDF is wrapped and has no blank lines, so a
/// paragraph ends where a sentence ends short of the margin.
pub(super) fn unwrapped(lines: &[Line<'_>]) -> String {
    const WIDEST_PAGE: usize = 130;
    let margin = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
    let (mut out, mut previous) = (String::new(), "");
    for line in lines {
        let text = line.text.trim();
        let is_row = |text: &str| text.contains(['|', '\t']);
        if line.is_layout() && !is_row(text) {
            previous = "";
            continue;
        }
        let is_item = |text: &str| {
            without_bullet(text) != text
                || text.split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok())
        };
        let ends_paragraph = previous.ends_with(['.', '!', '?', ':'])
            && (margin > WIDEST_PAGE
                || 5 * previous.len() < 4 * margin
                || line.text.starts_with(' '));
        if !out.is_empty() {
            let is_apart = previous.is_empty() || is_row(text) != is_row(previous);
            let is_listed = is_row(text) || is_item(text);
            if is_apart || (ends_paragraph && !is_listed) {
                out.push_str("\n\n");
            } else if is_listed {
                out.push('\n');
            } else if !previous.ends_with('-') {
                out.push(' ');
            }
        }
        out.push_str(text);
        previous = text;
    }
    out
}
