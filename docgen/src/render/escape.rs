//! Writing text so that it stays text. Every value that a template prints comes through here.

use std::fmt::{self, Write};

use crate::Format;
use crate::place::{Link, Place};
use crate::text::{Span, Text};

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
        }
    }

    /// A page's file below the site. GitHub shows a folder's `README.md`.
    pub(crate) fn file(self, place: &Place) -> String {
        match (self, place.folder_indexed()) {
            (Self::Markdown, Some(folder)) => format!("{folder}README.md"),
            _ => format!("{}.{}", place.as_str(), self.extension()),
        }
    }

    pub(super) fn words(self, out: &mut dyn Write, words: &str) -> fmt::Result {
        match self {
            Self::Html => html(out, words),
            Self::Markdown => markdown(out, words),
        }
    }

    /// `root` leads from the page being written to the top of the site.
    pub(super) fn text(self, out: &mut dyn Write, text: &Text, root: &str) -> fmt::Result {
        text.spans().iter().try_for_each(|span| match span {
            Span::Words(words) => self.words(out, words),
            Span::Link(words, link) => self.link(out, words, link, root),
            // Backticks would need other escapes in a table than outside one.
            Span::Code(code) => self.between(out, "<code>", code, "</code>"),
            Span::Aside(words) if self == Self::Html => self.between(out, "<i>", words, "</i>"),
            Span::Aside(words) => self.between(out, "(", words, ")"),
            // Markdown's own emphasis depends on the characters around it.
            Span::Styled(words, style) => {
                let tags =
                    [(style.is_bold, "strong"), (style.is_italic, "em"), (style.is_raised, "sup")];
                let tags = tags.into_iter().filter_map(|(is_set, tag)| is_set.then_some(tag));
                tags.clone().try_for_each(|tag| write!(out, "<{tag}>"))?;
                self.words(out, words)?;
                tags.rev().try_for_each(|tag| write!(out, "</{tag}>"))
            }
        })
    }

    fn between(self, out: &mut dyn Write, open: &str, words: &str, close: &str) -> fmt::Result {
        out.write_str(open)?;
        self.words(out, words)?;
        out.write_str(close)
    }

    fn link(self, out: &mut dyn Write, words: &str, link: &Link, root: &str) -> fmt::Result {
        let file = self.file(&link.place);
        match (self, link.query.as_str()) {
            (Self::Html, query) => {
                let mark = if query.is_empty() { "" } else { "?" };
                let (query, fragment) = (query.replace('&', "&amp;"), &link.fragment);
                write!(out, "<a href=\"{root}{file}{mark}{query}{fragment}\">")?;
                html(out, words)?;
                out.write_str("</a>")
            }
            (Self::Markdown, "") => {
                out.write_char('[')?;
                markdown(out, words)?;
                write!(out, "]({root}{file})")
            }
            // Markdown has no filters to link to.
            (Self::Markdown, _) => markdown(out, words),
        }
    }
}

/// What neither HTML nor XML may hold.
fn is_forbidden(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t' | '\r'))
        || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
}

fn html(out: &mut dyn Write, words: &str) -> fmt::Result {
    let mut start = 0;
    for (at, letter) in words.char_indices() {
        let instead = match letter {
            '<' => "&lt;",
            '>' => "&gt;",
            '&' => "&amp;",
            '"' => "&quot;",
            '\'' => "&#39;",
            '\r' => "",
            _ if is_forbidden(letter) => "\u{FFFD}",
            _ => continue,
        };
        out.write_str(&words[start..at])?;
        out.write_str(instead)?;
        start = at + letter.len_utf8();
    }
    out.write_str(&words[start..])
}

/// Safe anywhere in a line, its start and a table's cell included.
fn markdown(out: &mut dyn Write, words: &str) -> fmt::Result {
    let mut letters = words.chars().peekable();
    let (mut at_start, mut only_digits) = (true, true);
    let mut previous = ' ';
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        let ends_word = next.is_none_or(char::is_whitespace);
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '#' | '|' | '~' | '{' | '}' | '$' | '@' => true,
            '_' => !(previous.is_alphanumeric() && next.is_some_and(char::is_alphanumeric)),
            '-' | '+' | '=' => at_start,
            '!' => next.is_none(),
            // List markers, then what GitHub would make a link or an emoji of.
            '.' | ')' if only_digits && !at_start && ends_word => true,
            '.' => previous == 'w' && !ends_word,
            ':' => !ends_word,
            _ => false,
        };
        match letter {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            // Four spaces would start a block of code.
            _ if letter.is_whitespace() && at_start && ends_word && next.is_some() => continue,
            '\n' | '\r' | '\t' => out.write_char(' '),
            _ if is_forbidden(letter) => out.write_char('\u{FFFD}'),
            _ if is_markup => write!(out, "\\{letter}"),
            _ => out.write_char(letter),
        }?;
        only_digits &= letter.is_ascii_digit() || (at_start && letter.is_whitespace());
        at_start &= letter.is_whitespace();
        previous = letter;
    }
    Ok(())
}

/// A Markdown block of code that nothing in `text` can close.
pub(super) fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let text = text.replace('\r', "").replace(is_forbidden, "\u{FFFD}");
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    /// Every string of up to three of these, alone in a paragraph and in a table's cell.
    #[test]
    fn markdown_stays_text() {
        const PIECES: [&str; 30] = [
            "a", " ", "    ", "1", ".", ")", "*", "_", "`", "[x](y)", "![", "<b>", "&amp;", "#",
            "|", "~~", "-", "+", "=", ">", "\\", "\n", "$", "{#id}", ":", "!", "[^1]", "---", "\t",
            "www",
        ];
        let mut options = Options::all();
        options.remove(Options::ENABLE_SMART_PUNCTUATION);
        let pairs = PIECES.iter().flat_map(|a| PIECES.map(|b| format!("{a}{b}")));
        for words in pairs.flat_map(|ab| PIECES.map(|c| format!("{ab}{c}"))) {
            let mut escaped = String::new();
            markdown(&mut escaped, &words).unwrap();
            for source in [format!("{escaped}\n"), format!("| {escaped} |\n|---|\n")] {
                let mut shown = String::new();
                for event in Parser::new_ext(&source, options) {
                    match event {
                        Event::Text(text) => shown.push_str(&text),
                        Event::Start(
                            Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableCell,
                        )
                        | Event::End(
                            TagEnd::Paragraph
                            | TagEnd::Table
                            | TagEnd::TableHead
                            | TagEnd::TableCell,
                        ) => {}
                        markup => panic!("{words:?} as {source:?} gave {markup:?}"),
                    }
                }
                assert!(shown.split_whitespace().eq(words.split_whitespace()), "{source:?}");
            }
        }
    }

    #[test]
    fn a_fence_outlasts_its_text() {
        assert_eq!(fenced("a\r\n````\n"), "`````text\na\n````\n`````");
    }
}
