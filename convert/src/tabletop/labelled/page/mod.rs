//! Stat blocks in Markdown, HTML and plain text.
//!
//! A page is first made into [`Line`]s. Each run of labelled lines is a [`Header`], and the prose
//! after a spell's header, up to the next spell or section, is its description.

mod fieldless;
mod front_matter;
mod header;
mod labels;
mod lines;
mod running_titles;
mod title;

pub(in crate::tabletop) use lines::{Line, markdown};

use std::ops::Range;

use spellwright_schema::{InputError, SourceFile, Span};

use super::{Record, grid_of};
use crate::tabletop::container::{Found, Outline, html_lines};
use crate::tabletop::grid::{Budget, Grid, Medium};
use crate::tabletop::harvest::file_stem;
use crate::tabletop::rules::unread_spells;
use crate::tabletop::spells::{Field, Heading, level_in_caption, names_spells};
use header::{Header, is_section_title};

/// What a page is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tabletop) enum Markup {
    Markdown,
    Html,
    Plain,
}

/// The levels given to section titles that are not marked as headings: one such as `Wizard Spells`,
/// and one that names a level.
const PLAIN_SECTION: usize = 7;
const PLAIN_SUBSECTION: usize = 8;

/// A spell that has been read, and where the prose after its header starts.
struct Block {
    record: Record,
    description_offset: usize,
}

/// Adds a page's stat blocks to the tables that were found in it. Returns whether it has any.
pub(in crate::tabletop) fn read(
    markup: Markup,
    budget: &mut Budget<'_>,
    found: &mut Found,
) -> Result<bool, InputError> {
    let file = budget.file;
    let front = (markup != Markup::Html).then(|| front_matter::read(budget)).flatten();
    let (front, start) = front.map_or((None, 0), |(record, start)| (Some(record), start));
    let mut lines = match markup {
        Markup::Html => html_lines(&file.text, budget)?,
        _ if start == file.text.len() => Vec::new(),
        _ => lines::of_text(file, start),
    };
    let removed = if markup == Markup::Plain { running_titles::remove(&mut lines) } else { 0 };
    title::join_wrapped_subtitles(&mut lines);
    let page = Page { markup, lines: &lines, length: file.text.len() };
    let is_named_spells = file.name.split('/').any(names_spells);
    let (mut spells, mut doubtful) = page.sort_headers(is_named_spells);

    let others: Vec<_> = spells.extract_if(.., |it| it.is_of_another_kind()).collect();
    if let Some(first) = others.first().and_then(|header| header.record.get(Field::Name)) {
        let count = others.len();
        found.left.push(format!("stat blocks such as `{first}` are not spells: {count} of them"));
    }

    if let Some(front) = front.filter(|_| spells.len() <= 1) {
        page.apply_front_matter(front, &mut spells, &mut doubtful, is_named_spells);
    }
    if spells.is_empty() {
        spells = fieldless::under_levels(&lines, is_named_spells);
    }
    // A note is named by its file.
    if let [only] = spells.as_mut_slice()
        && only.record.get(Field::Name).is_none()
    {
        only.record.set(Field::Name, file_stem(file));
    }
    let blocks = page.describe(spells, &others);

    let unread = page.unread_lines(&doubtful, &blocks).into_iter().map(|line| {
        let offset = lines[line].offset;
        Span::new(file, offset..file.line_range(file.line_of(offset)).end)
    });
    found.diagnostics.extend(unread_spells::on_page(unread));
    found.grids.retain_mut(|grid| claim_table(grid, &blocks));
    let mut records: Vec<_> = blocks.into_iter().map(|block| block.record).collect();
    if records.is_empty() && found.diagnostics.is_empty() {
        records = fieldless::one_to_a_line(&lines, is_named_spells);
    }
    let grid = grid_of(records, budget)?;
    let has_blocks = grid.is_some();
    if has_blocks && removed > 0 {
        found.left.push(format!("its page numbers and running titles: {removed} lines"));
    }
    found.grids.extend(grid);
    Ok(has_blocks)
}

/// Whether a text starts with a line such as `*2nd-level evocation*`.
pub(super) fn opens_stat_block(text: &str) -> bool {
    let first = Line { text: text.lines().next().unwrap_or_default().into(), ..Line::default() };
    header::subtitle_of(&first).is_some_and(|subtitle| subtitle.is_conclusive)
}

/// Gives a record with no level the fields of the stat block that its description is.
pub(super) fn read_fields_in_description(record: &mut Record) {
    let is_stat_block = |&at: &usize| {
        record.get(Field::Level).is_none() && opens_stat_block(&record.fields[at].text)
    };
    let Some(at) = record.position(Field::Description).filter(is_stat_block) else { return };
    let file = SourceFile::from_text(String::new(), record.fields[at].text.as_str());
    let lines = lines::of_text(&file, 0);
    let Some(header) = Header::starting_at(&lines, 0) else { return };
    let page = Page { markup: Markup::Markdown, lines: &lines, length: file.text.len() };
    let Header { record: mut block, opening, lines: taken, .. } = header;
    page.add_prose(&mut block, opening, taken.end..lines.len(), 0);
    record.fields.remove(at);
    record.fields.append(&mut block.fields);
}

fn block_at(blocks: &[Block], offset: usize) -> Option<&Block> {
    let after = blocks.partition_point(|block| block.record.bytes.start <= offset);
    blocks[..after].last().filter(|block| block.record.bytes.contains(&offset))
}

/// Marks a table that is in a spell's description. Returns whether it is still a table, which it is
/// not if it only laid out a spell's fields, or is a numbered list with no dice.
fn claim_table(grid: &mut Grid, blocks: &[Block]) -> bool {
    // Text with a tab after each label can pass for separated values.
    if grid.medium == Medium::Sheet {
        return blocks.is_empty();
    }
    let start = grid.rows.first().and_then(|row| row.span.bytes()).map(|bytes| bytes.start);
    let Some((start, block)) = start.and_then(|start| Some((start, block_at(blocks, start)?)))
    else {
        return true;
    };
    grid.is_within_spell = true;
    if let Some(name) = block.record.get(Field::Name)
        && !grid.headings.iter().skip(1).any(|heading| heading == name)
    {
        grid.headings = vec![name.to_owned()];
    }
    let is_steps = grid.is_numbered_list && !grid.rows[0].starts_with_dice();
    start >= block.description_offset && !is_steps
}

struct Page<'a> {
    markup: Markup,
    lines: &'a [Line<'a>],
    length: usize,
}

impl Page<'_> {
    fn offset(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.length, |line| line.offset)
    }

    /// The level of a line as a heading. Only plain text has unmarked ones.
    fn section_level(&self, position: usize) -> Option<usize> {
        let line = &self.lines[position];
        let text = line.text.trim();
        let is_title = || {
            self.markup == Markup::Plain
                && text.starts_with(|first: char| first.is_uppercase() || first.is_numeric())
                && !text.contains('\t')
                && is_section_title(text)
                && position.checked_sub(1).is_none_or(|above| {
                    let above = &self.lines[above];
                    above.is_layout()
                        || lines::is_sentence(&above.text)
                        || is_section_title(&above.text)
                })
        };
        let has_level = || level_in_caption(text).is_some();
        line.heading.or_else(|| {
            is_title().then(|| if has_level() { PLAIN_SUBSECTION } else { PLAIN_SECTION })
        })
    }

    /// The headers that are spells', and the others that might be.
    fn sort_headers(&self, is_named_spells: bool) -> (Vec<Header>, Vec<Header>) {
        let (mut spells, mut doubtful) = (Vec::new(), Vec::new());
        let (mut outline, mut position) = (Outline::default(), 0);
        for mut header in header::find_all(self.lines) {
            for above in position..header.lines.start {
                if let Some(level) = self.section_level(above) {
                    outline.enter(level, &self.lines[above].plain());
                }
            }
            position = position.max(header.lines.start);
            if let Some(level) = self.lines[header.lines.start].heading {
                outline.enter(level, "");
            }
            let mut sections = outline.nearest_first();
            sections.reverse();
            let is_expected = is_named_spells || sections.iter().any(|title| names_spells(title));
            header.record.sections = sections;

            let evidence = header.record.evidence();
            let is_named = header.record.get(Field::Name).is_some();
            let is_headed = self.lines[header.lines.start].heading.is_some();
            // A bare subtitle in running text, or in a list of spells known, is no stat block.
            let is_titled = is_headed || self.lines[header.lines.start].is_bold();
            let has_fields = header.has_labels || is_titled;
            let is_one_field_enough =
                is_expected && is_headed && evidence.has(Field::Level) && header.has_labels;
            let is_spell = (header.is_conclusive && is_named && is_titled)
                || is_one_field_enough
                || (has_fields && evidence.shows_a_spell(is_expected));
            if evidence.shows_a_creature() && !header.is_conclusive {
                continue;
            }
            if is_spell {
                position = header.lines.end;
                spells.push(header);
            } else {
                header.is_expected = is_expected;
                doubtful.push(header);
            }
        }
        (spells, doubtful)
    }

    /// Joins front matter with the page's one stat block, or makes a spell of it and the prose.
    fn apply_front_matter(
        &self,
        front: Record,
        spells: &mut Vec<Header>,
        doubtful: &mut Vec<Header>,
        is_named_spells: bool,
    ) {
        let was_spell = !spells.is_empty();
        let top = self.lines.iter().position(|line| !line.is_layout()).unwrap_or(0);
        let at_top = doubtful.first().is_some_and(|first| first.lines.start == top);
        let mut header =
            spells.pop().or_else(|| at_top.then(|| doubtful.remove(0))).unwrap_or_else(|| {
                let mut header = Header::default();
                let title = self.lines.get(top).filter(|line| line.heading.is_some());
                if let Some(title) = title.filter(|title| !title.is_divider()) {
                    header.record.set(Field::Name, &title.plain());
                }
                header.lines = top..top + usize::from(title.is_some());
                header
            });
        // With no heading, the line that was taken for a name is less sure than the page's title.
        let is_headed = self.lines.get(header.lines.start).is_some_and(|it| it.heading.is_some());
        if let Some(title) = front.get(Field::Name).filter(|it| !is_headed && !names_spells(it))
            && let Some(name) = header.record.position(Field::Name)
        {
            let line = header.record.fields.remove(name).text;
            if !line.eq_ignore_ascii_case(title) {
                header.record.put("subtitle", &line);
            }
        }
        let (summaries, others): (Vec<_>, Vec<_>) = front
            .fields
            .into_iter()
            .partition(|it| it.heading.is_some_and(|it| it.field == Field::Description));
        front_matter::merge(Record { fields: others, ..Record::default() }, &mut header.record);
        header.front_prose = summaries;
        if was_spell || header.record.evidence().shows_a_spell(is_named_spells) {
            header.owns_page = !was_spell || header.lines.start == top;
            spells.push(header);
        }
    }

    /// Gives each spell the prose under its header, up to the next spell or one of the `others`.
    fn describe(&self, spells: Vec<Header>, others: &[Header]) -> Vec<Block> {
        let limits: Vec<_> =
            spells.iter().skip(1).map(|next| next.lines.start).chain([self.lines.len()]).collect();
        let block = |(header, limit): (Header, usize)| {
            let next = others.partition_point(|other| other.lines.start < header.lines.end);
            let limit = others.get(next).map_or(limit, |other| limit.min(other.lines.start));
            let body = header.lines.end..self.end_of_description(&header, limit);
            let quotes = self.lines.get(header.lines.start).map_or(0, |line| line.quotes);
            let start = if header.owns_page { 0 } else { self.offset(header.lines.start) };
            let Header { mut record, opening, front_prose, .. } = header;
            record.bytes = start..self.offset(body.end).max(start);
            self.add_prose(&mut record, opening, body.clone(), quotes);
            front_matter::merge(Record { fields: front_prose, ..Record::default() }, &mut record);
            let first = (body.start..self.lines.len()).find(|&at| !self.lines[at].is_layout());
            Block { record, description_offset: self.offset(first.unwrap_or(usize::MAX)) }
        };
        spells.into_iter().zip(limits).map(block).collect()
    }

    /// A description ends at a heading as high as the spell's own, unless that is a part of it: one
    /// such as `At Higher Levels`, a table's caption, or a quoted stat block of a summoned creature.
    fn end_of_description(&self, header: &Header, limit: usize) -> usize {
        let Some(title) = self.lines.get(header.lines.start).filter(|_| !header.owns_page) else {
            return limit;
        };
        let ends_it = |&position: &usize| {
            let line = &self.lines[position];
            let is_part = || {
                line.is_divider()
                    || Heading::of(&line.plain()).is_some_and(|it| it.field == Field::HigherLevels)
            };
            self.section_level(position).is_some_and(|level| {
                let is_as_high = title.heading.is_none_or(|own| level <= own);
                let is_over_spells = || is_section_title(&line.plain());
                line.quotes <= title.quotes && !is_part() && (is_as_high || is_over_spells())
            })
        };
        (header.lines.end..limit).find(ends_it).unwrap_or(limit.max(header.lines.end))
    }

    fn add_prose(&self, record: &mut Record, opening: String, body: Range<usize>, quotes: usize) {
        let mut prose = vec![Line { text: opening.into(), ..Line::default() }];
        for line in &self.lines[body] {
            // Some pages list the classes under the description.
            let classes = (line.heading.is_none() && record.get(Field::Classes).is_none())
                .then(|| listed_classes(line))
                .flatten();
            match classes {
                Some(classes) => record.set(Field::Classes, &classes),
                None if line.is_divider() && line.heading.is_some() => {}
                None => prose.push(line.clone()),
            }
        }
        let text = match self.markup {
            Markup::Plain => lines::unwrapped(&prose),
            _ => markdown(&prose, quotes),
        };
        record.set(Field::Description, &text);
    }

    /// The lines at which there seem to be spells that were not read.
    fn unread_lines(&self, doubtful: &[Header], blocks: &[Block]) -> Vec<usize> {
        let is_suspect = |header: &&Header| {
            let evidence = header.record.evidence();
            let fields = header.record.fields.iter().filter(|it| !lines::is_sentence(&it.text));
            let count = fields.filter(|it| it.label != Field::Name.key()).count();
            let is_like_one =
                (evidence.has_mark_of_magic && evidence.has(Field::CastingTime) && count > 1)
                    || (header.is_conclusive && blocks.is_empty())
                    || (header.is_expected && count > 3);
            // Within a description, it takes more to suggest that another spell has begun.
            let is_within_spell = block_at(blocks, self.offset(header.lines.start)).is_some();
            (is_like_one && !is_within_spell) || (!blocks.is_empty() && evidence.statistics() > 2)
        };
        let mut unread: Vec<_> =
            doubtful.iter().filter(is_suspect).map(|it| it.lines.start).collect();
        if blocks.is_empty() && unread.is_empty() {
            unread
                .extend((0..self.lines.len()).filter(|&at| is_spell_on_one_line(&self.lines[at])));
        }
        unread
    }
}

/// The classes of a line such as `Spell Lists. Sorcerer, Wizard`.
fn listed_classes(line: &Line<'_>) -> Option<String> {
    if !line.is_short() || line.is_layout() || labels::cells(line).is_some() {
        return None;
    }
    let text = line.plain();
    let (label, classes) = text.split_once([':', '.'])?;
    let is_plural = label.ends_with('s') || label.contains(' ');
    Heading::of(label)
        .filter(|it| it.field == Field::Classes && is_plural)
        .map(|_| classes.to_owned())
}

/// Whether a line of prose has the fields of a stat block run into it, or starts like
/// `Fireball (3rd-level evocation): …`.
fn is_spell_on_one_line(line: &Line<'_>) -> bool {
    const OPENING: usize = 100;
    if line.text.trim_start().starts_with('|') || !line.text.contains([':', '(']) {
        return false;
    }
    let text = line.text.to_lowercase();
    let opening = lines::plain(&line.text[..line.text.floor_char_boundary(OPENING)]);
    let title = opening.split_inclusive(')').next().and_then(title::with_subtitle);
    text.contains("casting time:")
        || (text.contains("range:") && text.contains("duration:"))
        || title.is_some_and(|(_, subtitle)| subtitle.is_conclusive)
}
