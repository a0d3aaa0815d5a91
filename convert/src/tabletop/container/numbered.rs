//! Numbered lists that are rolled on, in Markdown, plain text and HTML.
//!
//! Markdown's own lists are not enough here: people write `1-2. Wolves` and `01–05: Fog`, and the
//! numbers that they wrote matter.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};
use spellwright_schema::internal::dice_for_keys;
use spellwright_schema::{Band, InputError, Span};

use super::plain_text;
use crate::tabletop::grid::{Budget, Grid, Medium, Row, collapsed};

/// A list of fewer items is no choice.
const FEWEST_ITEMS: usize = 2;
const LONGEST_TITLE: usize = 80;
pub(super) const LONGEST_HEADING: usize = 200;

/// One item of a list.
pub(super) struct Item {
    /// The number or band before it; a bullet has none.
    pub(super) key: Option<String>,
    pub(super) text: String,
    pub(super) is_link: bool,
    pub(super) span: Span,
}

/// A list with what stands above it.
#[derive(Default)]
pub(super) struct List {
    pub(super) heading: Option<String>,
    /// The paragraph just above it, below the heading.
    pub(super) lead: Option<String>,
    pub(super) items: Vec<Item>,
    /// Whether it might as well be lines that happen to start with numbers.
    pub(super) needs_dice: bool,
}

impl List {
    /// A lead such as `Rumours:` or `**d6 Names**`, which is no sentence.
    fn caption(&self) -> Option<&str> {
        let lead = self.lead.as_deref().filter(|lead| lead.len() <= LONGEST_TITLE)?;
        let is_sentence = lead.ends_with(['.', '!']) || lead.to_lowercase().starts_with("roll ");
        (!is_sentence).then(|| lead.trim_end_matches(':'))
    }

    /// Gives numbers to bullets, and to Markdown's `1. 1. 1.`.
    fn number_items(&mut self) {
        let is_unnumbered = |item: &Item| matches!(item.key.as_deref(), None | Some("0" | "1"));
        let are_alike = self.items.windows(2).all(|two| two[0].key == two[1].key);
        if are_alike && self.items.iter().all(is_unnumbered) {
            for (item, number) in self.items.iter_mut().zip(1..) {
                item.key = Some(format!("{number}"));
            }
        }
    }

    /// What heads its keys, if it is for rolling on rather than steps to follow or a contents list.
    fn key_heading(&self, is_alone: bool) -> Option<String> {
        const SHORT_ITEM: usize = 80;
        const DIE_SIZES: [i64; 10] = [6, 8, 10, 12, 20, 30, 50, 66, 100, 666];
        let bands: Vec<Band> =
            self.items.iter().filter_map(|item| Band::parse(item.key.as_deref()?)).collect();
        let low = bands.iter().filter_map(|band| band.low).min()?;
        let high = bands.iter().filter_map(|band| band.high).max().filter(|high| *high > low)?;
        let mut above = self.lead.iter().chain(&self.heading);
        if let Some(dice) = above.find_map(|text| dice_for_keys(text, Band::between(low, high))) {
            return Some(dice.to_string());
        }
        let has_ranges = bands.iter().any(|band| band.low != band.high);
        let is_introduced = self.lead.as_ref().is_some_and(|lead| {
            let lead = lead.to_lowercase();
            ["random", "roll on", "table"].iter().any(|word| lead.contains(word))
        });
        let is_titled = self.caption().is_some() || self.lead.is_none();
        let looks_like_one = is_alone
            || DIE_SIZES.contains(&high)
            || self.items.iter().all(|item| item.text.len() <= SHORT_ITEM);
        let is_rolled = !self.needs_dice
            && [1, 2, 3, 11, 111].contains(&low)
            && (low == 1 || high % low == 0)
            && !self.items.iter().all(|item| item.is_link)
            && (has_ranges || is_introduced || (is_titled && looks_like_one));
        is_rolled.then(|| "Roll".into())
    }

    fn into_grid(mut self, medium: Medium, is_alone: bool) -> Option<Grid> {
        self.number_items();
        let key_heading = self.key_heading(is_alone)?;
        let span = self.items.first()?.span.clone();
        let headings = Row { cells: vec![key_heading, "Result".into()], span };
        let captions = self.caption().map(String::from).into_iter().collect();
        let row = |item: Item| Row {
            cells: vec![item.key.unwrap_or_default(), item.text],
            span: item.span,
        };
        Some(Grid {
            medium,
            is_numbered_list: true,
            captions,
            headings: self.heading.into_iter().collect(),
            rows: [headings].into_iter().chain(self.items.into_iter().map(row)).collect(),
            ..Grid::default()
        })
    }
}

/// Adds the lists that are for rolling on after a file's tables, whose positions they do not shift.
pub(super) fn add_grids(
    mut lists: Vec<List>,
    medium: Medium,
    budget: &Budget<'_>,
    grids: &mut Vec<Grid>,
) -> Result<(), InputError> {
    lists.retain(|list| list.items.len() >= FEWEST_ITEMS);
    let is_alone = grids.is_empty() && lists.len() == 1;
    for list in lists {
        budget.cells(list.items.len() + 1, 2)?;
        grids.extend(list.into_grid(medium, is_alone));
    }
    Ok(())
}

/// Adds the lists of a Markdown or text file.
pub(super) fn read(
    medium: Medium,
    budget: &Budget<'_>,
    grids: &mut Vec<Grid>,
) -> Result<(), InputError> {
    let (file, mut scanner) = (budget.file, Scanner::default());
    let mut start = 0;
    for line in file.text.split_inclusive(['\n', '\r']) {
        let bytes = start..start + line.trim_end().len();
        let is_end_of_crlf = line == "\n" && file.text[..start].ends_with('\r');
        start += line.len();
        if !is_end_of_crlf {
            scanner.line(bytes, budget);
        }
    }
    scanner.end_list();
    add_grids(scanner.lists, medium, budget, grids)
}

/// What starts an item.
struct Marker<'a> {
    key: Option<&'a str>,
    /// Whether the key has a mark such as `.` after it, or is a band.
    is_plain_to_see: bool,
    text: &'a str,
}

/// The number or band that a text starts with. The item may start with a number too, as in
/// `3 20 arrows` or `3 - 1d4 rats`.
fn leading_key(text: &str) -> &str {
    let is_digit = |it: char| it.is_ascii_digit();
    let after_low = text.trim_start_matches(is_digit);
    let high = after_low.trim_start().strip_prefix(['-', '–', '—']);
    let high = high.map(|high| high.trim_start_matches(['-', ' ']));
    let after_high =
        high.filter(|high| high.starts_with(is_digit)).map(|it| it.trim_start_matches(is_digit));
    let band = after_high
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
        .map(|rest| &text[..text.len() - rest.len()]);
    band.filter(|band| Band::parse(band).is_some()).unwrap_or(&text[..text.len() - after_low.len()])
}

fn marker(line: &str) -> Option<Marker<'_>> {
    let after_bullet = line.strip_prefix(['-', '*', '+', '•']).filter(|it| it.starts_with(' '));
    let bullet = after_bullet.map(|text| Marker { key: None, is_plain_to_see: false, text });
    let content = after_bullet.unwrap_or(line).trim_start();
    let numbered = content.trim_start_matches(['*', '(']);
    let key = leading_key(numbered);
    let Some(band) = Band::parse(key).filter(|_| key.starts_with(|it: char| it.is_ascii_digit()))
    else {
        return bullet;
    };
    let rest = &numbered[key.len()..];
    // Bold that opens before the key closes before the text.
    let is_joint = |it: char| ".):".contains(it) || (it == '*' && content.starts_with('*'));
    let spaced = rest.trim_start_matches(is_joint);
    let after_dash =
        spaced.trim_start().strip_prefix(['-', '–', '—']).filter(|it| it.starts_with(' '));
    let is_marked = spaced.len() < rest.len() || after_dash.is_some();
    // `1 | Owl` and `1<tab>Owl` are rows of a table.
    let is_cell = spaced.starts_with('\t') || spaced.trim_start().starts_with(['|', ',', ';', '&']);
    if !spaced.starts_with(char::is_whitespace) || (!is_marked && (is_cell || bullet.is_some())) {
        return bullet;
    }
    let is_plain_to_see = is_marked || (band.low != band.high && spaced.starts_with(' '));
    Some(Marker { key: Some(key), is_plain_to_see, text: after_dash.unwrap_or(spaced) })
}

/// Reads lines into lists.
#[derive(Default)]
struct Scanner<'a> {
    lists: Vec<List>,
    heading: Option<&'a str>,
    /// The last paragraph under the heading, and where it starts.
    lead: Option<(usize, &'a str)>,
    /// The list being read, and the indentation of its items.
    open: Option<(List, usize)>,
    follows_gap: bool,
    is_in_code: bool,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, bytes: Range<usize>, budget: &Budget<'a>) {
        let file = budget.file;
        let whole = &file.text[bytes.clone()];
        let line = whole.trim_start_matches(|it: char| it.is_whitespace() || it == '>');
        let indent = whole.len() - line.len();
        let follows_gap = std::mem::replace(&mut self.follows_gap, line.is_empty());
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        self.is_in_code ^= is_fence;
        if line.is_empty() || self.is_in_code {
            return;
        }
        let is_underline = line.len() > 2 && line.trim_matches(['-', '=']).is_empty();
        let marker = marker(line);
        let is_table_row = marker.is_none() && line.contains('|') && !line.contains("[[");
        if is_fence || is_underline || is_table_row || line.starts_with(['|', '#']) {
            self.end_list();
            let underlined = self.lead.take().filter(|_| is_underline && !follows_gap);
            let underlined =
                underlined.map(|(_, lead)| lead).filter(|it| !it.contains(['\n', '\r']));
            let title = line.starts_with('#').then(|| line.trim_matches('#'));
            self.heading = title.or(underlined).or(self.heading);
            return;
        }

        if let Some((list, depth)) = &mut self.open
            && let Some(last) = list.items.last_mut()
        {
            let is_nested = indent > *depth + 1 && (indent > *depth + 2 || !follows(last, &marker));
            if is_nested || (marker.is_none() && !follows_gap && !ends_as_title(line)) {
                last.text.extend([" ", &collapsed(line)]);
                return;
            }
            if !follows(last, &marker) {
                self.end_list();
            }
        }
        let Some(Marker { key, is_plain_to_see, text }) = marker else {
            let start = self.lead.filter(|_| !follows_gap).map_or(bytes.start + indent, |it| it.0);
            self.lead = Some((start, &file.text[start..bytes.end]));
            return;
        };
        let (list, _) = self.open.get_or_insert_with(|| {
            let plain = |text: &str| collapsed(&plain_text(&collapsed(text)));
            let lead = self.lead.take().map(|(_, lead)| plain(lead));
            let heading = self.heading.filter(|it| it.len() <= LONGEST_HEADING).map(plain);
            (List { heading, lead, needs_dice: true, items: Vec::new() }, indent)
        });
        list.needs_dice &= !is_plain_to_see;
        let (text, span) = (collapsed(text), Span::new(file, bytes));
        list.items.push(Item { key: key.map(String::from), is_link: is_link(&text), text, span });
    }

    fn end_list(&mut self) {
        self.lists.extend(self.open.take().map(|(list, _)| list));
    }
}

/// Whether a marker starts the next item of the list that `last` ends, and not another list.
fn follows(last: &Item, marker: &Option<Marker<'_>>) -> bool {
    marker.as_ref().is_some_and(|marker| match (last.key.as_deref(), marker.key) {
        (Some(last), Some(next)) => {
            last == next || Band::parse(next).is_some_and(|it| it.low != Some(1))
        }
        (last, next) => last == next,
    })
}

/// Whether a line straight after a list is the title of the next, and not the rest of an item.
fn ends_as_title(line: &str) -> bool {
    line.trim_end_matches('*').ends_with(':') || (line.starts_with("**") && line.ends_with("**"))
}

/// Whether a text is one link and nothing else, as in a table of contents.
fn is_link(text: &str) -> bool {
    let is_whole = |(event, bytes): (Event<'_>, Range<usize>)| {
        matches!(event, Event::Start(Tag::Link { .. })) && bytes.len() == text.len()
    };
    text.starts_with('[')
        && Parser::new_ext(text, Options::empty()).into_offset_iter().take(2).any(is_whole)
}
