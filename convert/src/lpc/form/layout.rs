//! Splitting a file into spells, and each spell into labelled fields.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{eof, opt, recognize, value};
use nom::multi::{many_m_n, many0_count};
use nom::{IResult, Offset, Parser};
use spellwright_schema::SourceFile;

use super::BLANK;
use super::label::Label;

const TAB_WIDTH: usize = 8;
const LONGEST_HEADING: usize = 60;

/// A label with its value.
#[derive(Debug)]
pub(crate) struct Field<'a> {
    pub(crate) label: Label,
    pub(crate) written: &'a str,
    /// Its lines without their indentation.
    pub(crate) value: String,
    /// Whether a place to fill in was taken out of the value.
    pub(crate) has_blank: bool,
    /// Its first line in the file.
    pub(crate) bytes: Range<usize>,
}

/// The part of a file that describes one spell.
#[derive(Debug, Default)]
pub(crate) struct Entry<'a> {
    /// The title line above its first field.
    pub(crate) heading: Option<&'a str>,
    pub(crate) fields: Vec<Field<'a>>,
    pub(crate) bytes: Range<usize>,
}

/// A line without any frame drawn round it.
struct Line<'a> {
    start: usize,
    content: &'a str,
    indent: usize,
    opens: Option<Opening<'a>>,
}

/// A line that begins like a field.
#[derive(Clone, Copy)]
struct Opening<'a> {
    label: Label,
    written: &'a str,
    value: &'a str,
    indent: usize,
    colon_column: usize,
    value_column: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Colon,
    /// A dash, an equals sign, a gap or the end of the line: enough only after a known label.
    Weak,
}

/// The spells of a file. One with no label gives a single entry with no field.
pub(super) fn entries(file: &SourceFile) -> Vec<Entry<'_>> {
    let lines = lines(file);
    let mut entries = Vec::new();
    let mut entry = Entry::default();
    let mut first_line = 0;
    for (start, heading) in starts(&lines) {
        if start > first_line && lines[first_line..start].iter().any(Line::is_known_field) {
            let cut = heading.unwrap_or(start);
            entry.fields = fields(file, &lines[first_line..cut]);
            entry.bytes.end = lines[cut].start;
            let next = Entry { bytes: entry.bytes.end..0, ..Entry::default() };
            entries.push(std::mem::replace(&mut entry, next));
        }
        entry.heading = heading.map(|line| lines[line].content.trim_end_matches([':', ' ']));
        first_line = start;
    }
    entry.fields = fields(file, &lines[first_line..]);
    entry.bytes.end = file.text.len();
    entries.push(entry);
    entries
}

impl Line<'_> {
    fn label(&self) -> Option<Label> {
        self.opens.map(|opening| opening.label).filter(|label| *label != Label::Other)
    }

    fn is_known_field(&self) -> bool {
        self.label().is_some()
    }
}

fn lines(file: &SourceFile) -> Vec<Line<'_>> {
    let mut previous: Option<Opening<'_>> = None;
    let count = file.line_of(file.text.len());
    let read = |number| {
        let bytes = file.line_range(number);
        let whole = uncoloured(file.text.get(bytes.clone()).unwrap_or_default());
        let content = unframed(whole);
        let column = |part: &str| width(&whole[..whole.offset(part)]);
        let below = file.text.get(file.line_range(number + 1)).unwrap_or_default();
        let opens = opening(content, column).filter(|new| is_field(new, previous.as_ref()));
        let opens = opens.filter(|_| !heads_a_table(content, below));
        previous = opens.or(previous);
        Line { start: bytes.start, content, indent: column(content), opens }
    };
    (1..=count).map(read).collect()
}

/// Whether a line is a row of column headings, such as `Spell Name    Description    Tax`.
fn heads_a_table(line: &str, below: &str) -> bool {
    let cells = line.split('\t').flat_map(|part| part.split("  ")).flat_map(|part| part.split('|'));
    let cells: Vec<&str> = cells.map(str::trim).filter(|cell| !cell.is_empty()).collect();
    if cells.len() < 2 || line.contains(':') {
        return false;
    }
    let is_ruled = below.split_whitespace().count() >= cells.len() && unframed(below).is_empty();
    is_ruled
        || (cells.len() > 2 && cells.iter().filter(|it| Label::of(it) != Label::Other).count() > 1)
}

/// Drops the bars and bullets of a box, and empties a line that is only a rule.
fn unframed(line: &str) -> &str {
    let is_frame = |letter: char| letter.is_whitespace() || "|#".contains(letter);
    let inner = line.trim_matches(is_frame);
    let inner = ["* ", "- "].iter().find_map(|bullet| inner.strip_prefix(bullet)).unwrap_or(inner);
    let is_rule = inner.chars().all(|letter| is_frame(letter) || "-=_*+~/".contains(letter));
    if is_rule { &inner[..0] } else { inner.trim_start() }
}

/// A form pasted from a MUD client may begin a line with a colour code.
fn uncoloured(line: &str) -> &str {
    let figures = take_while(|letter: char| letter.is_ascii_digit() || letter == ';');
    let colour = (tag::<_, _, ()>("\x1b["), figures, char('m'));
    many0_count(colour).parse(line).map_or(line, |(rest, _)| rest)
}

/// A text without any of its colour codes.
pub(super) fn without_colours(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    loop {
        let mut letters = uncoloured(text).chars();
        let Some(letter) = letters.next() else { return plain };
        plain.push(letter);
        text = letters.as_str();
    }
}

fn width(text: &str) -> usize {
    let advance = |column: usize, letter| match letter {
        '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
        _ => column + 1,
    };
    text.chars().fold(0, advance)
}

fn opening<'a>(content: &'a str, column: impl Fn(&str) -> usize) -> Option<Opening<'a>> {
    let (rest, (ornament, written, separator)) =
        (ornament, label_words, separator).parse(content).ok()?;
    let label = Label::of(written);
    let is_capital = written.starts_with(char::is_uppercase);
    let stands = match separator {
        Separator::Colon if !ornament.is_empty() => label != Label::Other,
        Separator::Colon => label != Label::Other || is_capital,
        Separator::Weak => label != Label::Other && is_capital && column(content) == 0,
    };
    let value = rest.trim_start();
    stands.then(|| Opening {
        label,
        written,
        value,
        indent: column(content),
        colon_column: column(rest),
        value_column: column(value),
    })
}

/// A label's number, or the stars that make it bold.
fn ornament(input: &str) -> IResult<&str, &str> {
    recognize((opt((digit1, one_of(".)"), space0)), opt(tag("**")))).parse(input)
}

fn label_words(input: &str) -> IResult<&str, &str> {
    let in_word = |letter: char| letter.is_alphabetic() || "()/_&'".contains(letter);
    let first = (satisfy(char::is_alphabetic), take_while(in_word));
    recognize((first, many_m_n(0, 4, (one_of(" -"), take_while1(in_word))))).parse(input)
}

fn separator(input: &str) -> IResult<&str, Separator> {
    let leader = take_while(|letter| matches!(letter, ' ' | '\t' | '.' | '*'));
    let colon = (leader, char(':'), opt(alt((tag(":"), tag("**")))));
    let weak = alt((recognize((space0, one_of("=-"), one_of(" \t"))), tag("\t"), tag("  "), eof));
    alt((value(Separator::Colon, colon), value(Separator::Weak, weak))).parse(input)
}

/// A label that lines up with the one before is a field. One that is indented as far as that
/// field's value is part of the value.
fn is_field(new: &Opening<'_>, previous: Option<&Opening<'_>>) -> bool {
    let Some(previous) = previous else { return true };
    let is_capital = |opening: &Opening<'_>| opening.written.starts_with(char::is_uppercase);
    // Wrapped prose may happen to begin a line with "element:".
    if previous.label == Label::Description && is_capital(previous) && !is_capital(new) {
        return false;
    }
    let lines_up = new.indent == previous.indent || new.colon_column == previous.colon_column;
    let is_outdented = match (new.label, previous.label) {
        (Label::Other, _) => new.indent == 0,
        (_, Label::Other) => true,
        (Label::Name | Label::Verb, Label::Description) => new.indent < previous.indent,
        _ => new.indent < previous.value_column,
    };
    lines_up || is_outdented
}

/// The first line of each spell, with the line of its heading. A spell begins at the first known
/// field, and another wherever that field's label comes round again after the cost or the object,
/// or a title line heads a second price.
fn starts(lines: &[Line<'_>]) -> Vec<(usize, Option<usize>)> {
    let known = || lines.iter().enumerate().filter_map(|(at, line)| Some((at, line.label()?)));
    let Some((first, opener)) = known().next() else { return Vec::new() };
    let can_repeat = matches!(opener, Label::Name | Label::Verb | Label::Object | Label::Mana);
    let mut starts = vec![first];
    let mut has_body = false;
    let is_price = |label| matches!(label, Label::Cost | Label::Mana);
    // A ledger gives each spell a title line, and perhaps no other sign that it is a new one.
    let opens_titled_price = |at: usize| {
        let above = lines[..at].iter().rposition(|line| !line.content.is_empty()).unwrap_or(0);
        let is_titled = above > 0
            && lines[above - 1].content.is_empty()
            && lines[above].opens.is_none()
            && lines[above].indent <= lines[at].indent
            && lines[above].content.len() <= LONGEST_HEADING
            && !lines[above].content.ends_with('.');
        let mut paragraph = lines[at..].iter().take_while(|line| !line.content.is_empty());
        is_titled && paragraph.any(|line| line.label().is_some_and(is_price))
    };
    let mut has_price = is_price(opener);
    for (at, label) in known().skip(1) {
        if (label == opener && can_repeat && has_body) || (has_price && opens_titled_price(at)) {
            starts.push(at);
            (has_body, has_price) = (false, false);
        }
        has_price |= is_price(label);
        has_body |= label != opener
            && matches!(label, Label::Cost | Label::Mana | Label::Object | Label::Description);
    }
    let heading = |start: usize| {
        let above = lines[..start].iter().rposition(|line| !line.content.is_empty())?;
        let line = &lines[above];
        let is_title = lines[start].label() != Some(Label::Name)
            && line.opens.is_none_or(|opening| opening.value.is_empty())
            && !line.is_known_field()
            && line.content.len() <= LONGEST_HEADING
            && !line.content.ends_with('.')
            && (start == first || line.indent <= lines[start].indent);
        is_title.then_some(above)
    };
    starts.into_iter().map(|start| (start, heading(start))).collect()
}

fn fields<'a>(file: &'a SourceFile, lines: &[Line<'a>]) -> Vec<Field<'a>> {
    let mut fields: Vec<Field<'a>> = Vec::new();
    for line in lines {
        if let Some(Opening { label, written, value, .. }) = line.opens {
            let start = file.text.offset(line.content);
            let bytes = start..start + line.content.len();
            fields.push(Field { label, written, value: value.into(), has_blank: false, bytes });
        } else if let Some(field) = fields.last_mut() {
            field.value.extend(["\n", line.content]);
        }
    }
    for field in &mut fields {
        let mut parts = field.value.split(BLANK);
        let start = parts.next().into_iter();
        let value: String =
            start.chain(parts.filter_map(|it| Some(it.split_once('>')?.1))).collect();
        (field.has_blank, field.value) = (field.value.contains(BLANK), value.trim().into());
    }
    fields
}
