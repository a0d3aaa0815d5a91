//! Spells that are only a name and prose, as rules-light games have them.

use super::header::{Header, is_section_title, next_with_words};
use super::labels::{bold_start, is_known};
use super::lines::{Line, is_sentence, plain};
use super::title;
use crate::tabletop::container::Outline;
use crate::tabletop::labelled::Record;
use crate::tabletop::spells::{
    Field, is_usual_school, known_class, level_in_caption, names_spells,
};

const FEWEST_SPELLS: usize = 4;

/// The headings over prose in sections such as `Cantrips` and `1st Level Spells`. Rules about magic
/// may have one such section, so there must be two.
pub(super) fn under_levels(lines: &[Line<'_>], is_named_spells: bool) -> Vec<Header> {
    let (mut headers, mut levels, mut outline) = (Vec::new(), Vec::new(), Outline::default());
    for (at, line) in lines.iter().enumerate() {
        let Some(depth) = line.heading else { continue };
        let name = line.plain();
        outline.enter(depth, "");
        let mut sections = outline.nearest_first();
        outline.enter(depth, &name);
        let Some(level) = sections.first().and_then(|title| level_in_caption(title)) else {
            continue;
        };
        let is_group = is_section_title(&name)
            || is_usual_school(&name)
            || known_class(&name.to_lowercase()).is_some();
        let below = std::iter::successors(Some(at), |&at| next_with_words(lines, at + 1));
        let below = below.skip(1).take(2).map(|at| &lines[at]);
        let has_prose = below.take_while(|it| it.heading.is_none()).any(|it| is_sentence(&it.text));
        let is_expected = is_named_spells || sections.iter().any(|title| names_spells(title));
        if is_expected && has_prose && !is_group {
            let mut header = Header::default();
            title::add_to(&mut header.record, &name);
            sections.reverse();
            (header.record.sections, header.lines) = (sections, at..at + 1);
            headers.push(header);
            levels.push(level);
        }
    }
    levels.dedup();
    if headers.len() < FEWEST_SPELLS || levels.len() < 2 {
        headers.clear();
    }
    headers
}

/// The lines such as `1. **Adhere**: It sticks.` of a page that is named as spells and holds little
/// else. Rules about magic have such lines too, but among other prose, or with labels like `Range`.
pub(super) fn one_to_a_line(lines: &[Line<'_>], is_named_spells: bool) -> Vec<Record> {
    let (mut records, mut others, mut outline) = (Vec::<Record>::new(), 0, Outline::default());
    let mut follows_spell = false;
    for line in lines.iter().filter(|line| !line.is_layout()) {
        if let Some(level) = line.heading {
            outline.enter(level, &line.plain());
            follows_spell = false;
            continue;
        }
        let Some((name, description)) = name_and_description(&line.text) else {
            let is_wrapped = follows_spell && line.text.trim().starts_with(char::is_lowercase);
            others += usize::from(!is_wrapped);
            let last = records.last_mut().and_then(|record| record.fields.last_mut());
            if let Some(description) = last.filter(|_| follows_spell) {
                description.text.extend([if is_wrapped { " " } else { "\n\n" }, &line.plain()]);
            }
            continue;
        };
        let mut sections = outline.nearest_first();
        if is_known(&name) || !(is_named_spells || sections.iter().any(|it| names_spells(it))) {
            return Vec::new();
        }
        sections.reverse();
        let mut record = Record { sections, bytes: line.offset..line.offset, fields: Vec::new() };
        record.set(Field::Name, &name);
        record.set(Field::Description, &description);
        records.push(record);
        follows_spell = true;
    }
    if records.len() < FEWEST_SPELLS.max(4 * others) {
        records.clear();
    }
    records
}

fn name_and_description(text: &str) -> Option<(String, String)> {
    let text = text.trim_start_matches(|it: char| it.is_ascii_digit() || ".) ".contains(it));
    let bold = bold_start(text)?;
    let words = plain(text);
    let description = words.strip_prefix(&bold)?.trim_start_matches([':', '.', '-', '–', '—', ' ']);
    let name = bold.trim_end_matches([':', '.']);
    description.contains(' ').then(|| (name.to_owned(), description.to_owned()))
}
