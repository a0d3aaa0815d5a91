//! The top of a stat block: its name, its subtitle and its labelled fields.

use std::ops::Range;

use super::labels::{self, Labels, Style};
use super::lines::{Line, is_sentence};
use super::title::{self, Subtitle};
use crate::tabletop::labelled::{Labelled, Record};
use crate::tabletop::spells::{Field, Heading, known_class, level_in_caption, names_spells};

/// How many lines may stand between a name and the first field.
const MOST_LINES_ABOVE: usize = 8;

/// How many lines a wrapped value may take.
const MOST_WRAPPED_LINES: usize = 6;

/// A run of labelled lines with the name above it. It may yet prove to be a monster's.
#[derive(Default)]
pub(super) struct Header {
    pub(super) record: Record,
    /// Its lines, from the name on.
    pub(super) lines: Range<usize>,
    /// The start of the description, where that shares a line with a label.
    pub(super) opening: String,
    /// Whether its subtitle alone shows it to be a spell.
    pub(super) is_conclusive: bool,
    /// Whether it has labelled fields, and not just a subtitle.
    pub(super) has_labels: bool,
    /// Whether its file, or a heading above it, is named as holding spells.
    pub(super) is_expected: bool,
    /// Whether the whole page is about it.
    pub(super) owns_page: bool,
    /// What the page's front matter gives as a description.
    pub(super) front_prose: Vec<Labelled>,
    has_level_line: bool,
    has_school_line: bool,
}

/// Whether a line is a title over several spells, such as `Wizard Spells` or `2nd Level`.
pub(super) fn is_section_title(text: &str) -> bool {
    const MOST_WORDS: usize = 6;
    let words = text.split(' ').count();
    let is_level = || words <= 3 && text.len() > 4 && level_in_caption(text).is_some();
    words <= MOST_WORDS
        && !text.contains([':', '|', '.'])
        && (names_spells(text) || (is_level() && title::ranked(text).is_none()))
}

/// Every header of a page, in order.
pub(super) fn find_all(lines: &[Line<'_>]) -> Vec<Header> {
    let (mut headers, mut position, mut floor) = (Vec::new(), 0, 0);
    while position < lines.len() {
        let Some(mut header) = Header::starting_at(lines, position) else {
            position += 1;
            continue;
        };
        if header.record.get(Field::Name).is_none() {
            header.find_name(&lines[..position], floor);
        }
        position = header.lines.end;
        // A lone label may be the next spell's name, as `Power Word: Kill` is.
        if header.record.fields.len() > 1 {
            floor = position;
        }
        headers.push(header);
    }
    headers
}

/// The position of the first line from `from` on that has words.
pub(super) fn next_with_words(lines: &[Line<'_>], from: usize) -> Option<usize> {
    (from..lines.len()).find(|&position| !lines[position].is_layout())
}

fn is_known_label(line: &Line<'_>) -> bool {
    Labels::of(line).is_some_and(|labels| labels.is_known && labels.style == Style::Marked)
}

pub(super) fn subtitle_of(line: &Line<'_>) -> Option<Subtitle> {
    line.is_short().then(|| Subtitle::parse(&line.plain())).flatten()
}

/// Whether a line is a subtitle, a known field or a title such as `Daze Cantrip 1`.
pub(super) fn is_of_stat_block(line: &Line<'_>) -> bool {
    subtitle_of(line).is_some()
        || Labels::of(line).is_some_and(|labels| labels.is_known)
        || title::ranked(line.text.trim()).is_some()
}

/// The fields that start on a line, and the position after them.
fn labels_at(lines: &[Line<'_>], position: usize) -> Option<(Labels, usize)> {
    let is_row = |position: usize| {
        lines.get(position).is_some_and(|line| line.text.trim_start().starts_with('|'))
    };
    let is_one_row_table = is_row(position + 2) && !is_row(position + 3) && is_row(position + 1);
    if is_one_row_table
        && lines[position + 1].is_layout()
        && let Some(labels) = Labels::across(&lines[position], &lines[position + 2])
    {
        return Some((labels, position + 3));
    }
    let mut labels = Labels::of(&lines[position])?;
    let Some((label, value)) = labels.pairs.last_mut() else { return Some((labels, position + 1)) };
    if value.is_empty() && labels.is_known && !labels::is_prose(label) {
        let next = next_with_words(lines, position + 1).filter(|&next| {
            let line = &lines[next];
            line.heading.is_none()
                && !is_sentence(&line.text)
                && !line.text.trim_end().ends_with(':')
                && !Labels::of(line).is_some_and(|it| {
                    it.is_known && (it.style == Style::Marked || it.pairs[0].1.is_empty())
                })
        });
        match next {
            Some(next) => {
                *value = lines[next].plain();
                return Some((labels, next + 1));
            }
            None if labels.style == Style::Bare => return None,
            None => {}
        }
    }
    Some((labels, position + 1))
}

impl Header {
    pub(super) fn starting_at(lines: &[Line<'_>], start: usize) -> Option<Self> {
        let line = &lines[start];
        if line.is_layout() || line.is_divider() || !Labels::may_start_block(line) {
            return None;
        }
        let mut header = Self { lines: start..start, ..Self::default() };
        if line.heading.is_some() || line.is_bold() {
            let title = line.plain();
            let is_whole = title::with_subtitle(&title).is_some_and(|(_, it)| it.is_conclusive);
            if is_whole && !is_section_title(&title) {
                title::add_to(&mut header.record, &title);
                (header.is_conclusive, header.lines.end) = (true, start + 1);
            }
        }
        header.read_fields(lines);
        (!header.lines.is_empty()).then_some(header)
    }

    /// Whether it has no level, and a title such as `Trap: Fire Jet` that says what else it is.
    pub(super) fn is_of_another_kind(&self) -> bool {
        const KINDS: [&str; 7] = ["feat", "hazard", "item", "monster", "seed", "trap", "weapon"];
        let kind = self.record.get(Field::Name).and_then(|name| name.split_once(':'));
        self.record.get(Field::Level).is_none()
            && kind.is_some_and(|(kind, _)| labels::is_among(kind, &KINDS))
    }

    /// Takes in lines for as long as they are subtitles or labelled fields.
    fn read_fields(&mut self, lines: &[Line<'_>]) {
        let (mut position, mut style) = (self.lines.end, None);
        while let Some(at) = next_with_words(lines, position) {
            let line = &lines[at];
            let is_first = self.lines.is_empty();
            position = at + 1;
            if line.is_divider() {
                if line.text.to_lowercase().contains("description") {
                    self.lines.end = position;
                    return;
                }
                continue;
            }
            // A school alone could be a name, so the search for the name settles it.
            let subtitle = subtitle_of(line).filter(|subtitle| {
                line.heading.is_none()
                    && !self.has_level_line
                    && self.record.fields.len() < 3
                    && (subtitle.is_conclusive || (!is_first && subtitle.has_level()))
            });
            if let Some(subtitle) = subtitle {
                self.add_subtitle(subtitle);
                self.lines.end = position;
                continue;
            }
            let Some((labels, after)) = labels_at(lines, at) else {
                if !is_first && !self.has_labels && is_list_of_classes(line) {
                    self.record.set(Field::Classes, line.plain().trim_matches(['(', ')']));
                    self.lines.end = position;
                    continue;
                }
                // A line of flavour may stand between the subtitle and the fields.
                let is_flavour = !is_first
                    && !self.has_labels
                    && self.opening.is_empty()
                    && line.heading.is_none()
                    && next_with_words(lines, position)
                        .is_some_and(|it| is_known_label(&lines[it]));
                if !is_flavour {
                    return;
                }
                self.opening = format!("{}\n", line.text.trim());
                continue;
            };
            let is_followed =
                || next_with_words(lines, after).is_some_and(|it| is_known_label(&lines[it]));
            let Some((label, value)) = labels.pairs.first() else { return };
            let is_field = match labels.style {
                Style::Bare => style != Some(Style::Marked) || after > position,
                // A description may well open with `Targets: …`.
                _ if labels.is_known && Heading::of(label).is_none() && is_sentence(value) => {
                    at == self.lines.end || is_followed()
                }
                _ if labels.is_known => true,
                _ if is_first => false,
                // A row is a field only in a table of fields, and not in the description's table.
                _ if labels::cells(line).is_some() => at == self.lines.end || is_followed(),
                _ => {
                    is_followed()
                        || (!value.is_empty() && line.is_short() && !is_wrapped(lines, at))
                }
            };
            if !is_field || self.is_repeated(&labels) {
                return;
            }
            style = style.or(Some(labels.style));
            (self.lines.end, self.has_labels) = (after, true);
            if !self.add_labels(labels, lines) {
                return;
            }
            position = self.lines.end;
        }
    }

    /// Whether a line gives a field that the header has, and so belongs to the next one.
    fn is_repeated(&self, labels: &Labels) -> bool {
        labels.pairs.iter().any(|(label, _)| {
            let mut earlier = self.record.fields.iter();
            Heading::of(label).is_some_and(|heading| {
                let is_single = [Field::Name, Field::CastingTime, Field::Range, Field::Duration];
                is_single.contains(&heading.field) && earlier.any(|it| it.heading == Some(heading))
            })
        })
    }

    /// Adds the fields of a line. Returns whether more may follow.
    fn add_labels(&mut self, Labels { lead, mut pairs, .. }: Labels, lines: &[Line<'_>]) -> bool {
        if let Some(subtitle) = Subtitle::parse(&lead) {
            self.add_subtitle(subtitle);
        } else if self.record.fields.is_empty() {
            title::add_to(&mut self.record, &lead);
        } else {
            self.record.put("subtitle", &lead);
        }
        let prose = pairs.pop_if(|(label, _)| labels::is_prose(label));
        let mut run_in = None;
        if let Some((label, value)) = pairs.last_mut().filter(|_| prose.is_none()) {
            run_in = labels::split_off_prose(label, value);
            if run_in.is_none() {
                self.take_wrapped_lines(value, lines);
            }
        }
        for (label, value) in &pairs {
            self.record.put(label, value.trim_matches('"'));
        }
        let run_in = run_in.map(|text| (Field::Description.key().to_owned(), text));
        let Some((label, text)) = prose.or(run_in) else { return true };
        let is_description = Heading::of(&label).is_some_and(|it| it.field == Field::Description);
        self.opening += &if is_description { text } else { format!("{label}: {text}") };
        false
    }

    /// Adds to a value the lines onto which it was wrapped.
    fn take_wrapped_lines(&mut self, value: &mut String, lines: &[Line<'_>]) {
        let rest = &lines[self.lines.end..];
        let is_plain = |line: &&Line<'_>| {
            !line.is_layout()
                && !line.is_divider()
                && line.heading.is_none()
                && !Labels::of(line).is_some_and(|it| it.is_known || line.text.contains("**"))
        };
        let plain: Vec<_> = rest.iter().take(MOST_WRAPPED_LINES).take_while(is_plain).collect();
        let is_between_fields =
            rest.get(plain.len()).and_then(Labels::of).is_some_and(|next| {
                next.is_known && next.lead.is_empty() && !self.is_repeated(&next)
            }) && !plain.iter().any(|line| is_sentence(&line.text));
        for line in plain {
            let text = line.plain();
            let is_unfinished = value.matches('(').count() > value.matches(')').count()
                || value.ends_with([',', ';'])
                || text.starts_with(char::is_lowercase);
            if !is_unfinished && !is_between_fields {
                return;
            }
            let is_item = line.text.trim_start().starts_with("- ") && !value.is_empty();
            value.extend([if is_item { ", " } else { " " }, &text]);
            self.lines.end += 1;
        }
    }

    fn add_subtitle(&mut self, subtitle: Subtitle) {
        self.is_conclusive |= subtitle.is_conclusive;
        self.has_level_line |= subtitle.has_level();
        self.has_school_line |= subtitle.is_conclusive || !subtitle.has_level();
        subtitle.add_to(&mut self.record);
    }

    /// Looks upwards from the fields, no further than `floor`, for a heading, a line in bold or a
    /// short line. What stands between that and the fields is taken in too.
    fn find_name(&mut self, above: &[Line<'_>], floor: usize) {
        let has_words = |&at: &usize| !above[at].is_layout() && !above[at].is_divider();
        let (mut between, mut short_line, mut title) = (Vec::new(), None, None);
        let mut sentences = 0;
        for at in (floor..above.len()).rev().filter(has_words).take(MOST_LINES_ABOVE) {
            let line = &above[at];
            if !line.is_short() && line.heading.is_none() {
                // One sentence of flavour may stand under a heading, but not under a plain name.
                sentences += 1;
                if short_line.is_some() || sentences > 1 {
                    break;
                }
                between.push(at);
                continue;
            }
            let text = line.plain();
            let subtitle = Subtitle::parse(&text).filter(|subtitle| {
                let is_new =
                    if subtitle.has_level() { !self.has_level_line } else { !self.has_school_line };
                // Some pages set the school as a lesser heading straight under the name.
                let is_under_name = || {
                    let name = (floor..at).rev().find(has_words).map(|name| &above[name]);
                    self.record.get(Field::School).is_none()
                        && name.is_some_and(|name| {
                            name.heading.is_some_and(|level| Some(level) < line.heading)
                                && name.text.len() > 2
                                && !is_section_title(&name.plain())
                        })
                };
                is_new
                    && short_line.is_none()
                    && (line.heading.is_none() || subtitle.is_conclusive || is_under_name())
            });
            if let Some(subtitle) = subtitle {
                self.add_subtitle(subtitle);
                self.lines.start = at;
            } else if is_section_title(&text) && (short_line.is_some() || line.heading.is_some()) {
                break;
            } else if line.heading.is_some() || line.is_bold() || title::ranked(&text).is_some() {
                title = Some(at);
                break;
            } else {
                let is_marked = line.text.trim_start().starts_with(['*', '_', '#', '|', '!', '('])
                    || text == title::REVERSIBLE;
                if short_line.is_none() && !is_marked && sentences == 0 {
                    short_line = Some(at);
                    if self.has_level_line || self.has_school_line {
                        break;
                    }
                }
                between.push(at);
            }
        }
        let Some(title) = title.or(short_line) else { return };
        self.lines.start = title;
        title::add_to(&mut self.record, &above[title].plain());
        for line in between.into_iter().rev().filter(|&at| at > title).map(|at| &above[at]) {
            self.add_line_above(line);
        }
    }

    /// Keeps a line that stands between the name and the fields.
    fn add_line_above(&mut self, line: &Line<'_>) {
        if !line.is_short() {
            self.opening = format!("{}\n{}", line.text.trim(), self.opening);
        } else if let Some(labels) = Labels::of(line) {
            // The first row of a table of fields only names its columns.
            if labels::cells(line).is_none() {
                labels.pairs.iter().for_each(|(label, value)| self.record.put(label, value));
            }
        } else {
            self.record.put("tags", &line.plain());
        }
    }
}

/// Whether a line is nothing but usual classes: `*Bard, Cleric*`.
fn is_list_of_classes(line: &Line<'_>) -> bool {
    let is_class = |name: &str| known_class(name.trim_matches([' ', '(', ')'])).is_some();
    line.heading.is_none()
        && line.is_short()
        && line.plain().to_lowercase().split([',', '/']).all(is_class)
}

/// Whether the next line goes on with this one's sentence.
fn is_wrapped(lines: &[Line<'_>], position: usize) -> bool {
    lines
        .get(position + 1)
        .is_some_and(|next| next.text.starts_with(char::is_lowercase) && !next.text.contains(':'))
}
