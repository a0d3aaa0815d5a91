//! The fields at the top of a page: YAML between `---` lines, simple TOML between `+++` lines, or
//! bare `key: value` lines.

use std::ops::RangeInclusive;

use spellwright_schema::SourceFile;

use crate::tabletop::container::plain_text;
use crate::tabletop::grid::Budget;
use crate::tabletop::labelled::{Labelled, Record, data};
use crate::tabletop::spells::{Field, say_the_same};

/// A page's front matter, and the offset at which the page goes on.
pub(super) fn read(budget: &mut Budget<'_>) -> Option<(Record, usize)> {
    let file = budget.file;
    let line = |number: usize| file.text[file.line_range(number)].trim_end();
    let last = file.line_of(file.text.len());
    let first = (1..=last).find(|&number| !line(number).is_empty())?;
    if line(first) == "---" {
        let close = (first + 1..=last).find(|&number| matches!(line(number), "---" | "..."))?;
        let yaml = file.line_range(first + 1).start..file.line_range(close).start;
        // What people type here is often not quite YAML, such as a title with a colon in it.
        let parsed = data::front_matter(yaml, budget).ok().flatten();
        let mut record = parsed.or_else(|| key_lines(file, first + 1..=close - 1))?;
        // Obsidian's properties are often links to the note of a school or a class.
        for field in record.fields.iter_mut().filter(|field| field.text.starts_with("[[")) {
            field.text = plain_text(&field.text).into_owned();
        }
        return Some((record, file.line_range(close + 1).start));
    }
    if line(first) == "+++" {
        let close = (first + 1..=last).find(|&number| line(number) == "+++")?;
        return Some((key_lines(file, first + 1..=close - 1)?, file.line_range(close + 1).start));
    }
    let blank = (first..=last).find(|&number| line(number).is_empty())?;
    let next = (blank..=last).find(|&number| !line(number).is_empty())?;
    let record = line(next).starts_with('#').then(|| key_lines(file, first..=blank - 1))??;
    Some((record, file.line_range(blank).start))
}

/// Lines of `key: value` or `key = value`, where an indented line adds another value. `None` if one is neither.
fn key_lines(file: &SourceFile, lines: RangeInclusive<usize>) -> Option<Record> {
    const MOST_WORDS: usize = 3;
    let mut pairs: Vec<(&str, String)> = Vec::new();
    for line in lines.map(|number| &file.text[file.line_range(number)]) {
        let unquoted = |value: &str| value.trim().trim_matches(['[', ']']).replace('"', "");
        if line.trim().is_empty() {
            continue;
        }
        if line.starts_with([' ', '\t', '-']) {
            let (_, values) = pairs.last_mut()?;
            let value = unquoted(line.trim_start().trim_start_matches("- "));
            values.extend([if values.is_empty() { "" } else { ", " }, &value]);
        } else {
            let (key, value) =
                line.split_once([':', '=']).filter(|_| line.starts_with(char::is_alphabetic))?;
            if key.split_whitespace().count() > MOST_WORDS {
                return None;
            }
            pairs.push((key.trim_end(), unquoted(value)));
        }
    }
    let mut record = Record::default();
    pairs.iter().for_each(|(key, value)| record.put(key, value));
    Some(record)
}

/// Adds front matter to the stat block of its page. Where they differ, the page's value is the
/// field and the other is kept beside it.
pub(super) fn merge(front: Record, record: &mut Record) {
    let own: Vec<_> =
        Field::all().filter_map(|field| Some((field, record.get(field)?.to_owned()))).collect();
    for labelled in front.fields {
        let Labelled { label, heading, text } = &labelled;
        match own.iter().find(|(field, _)| heading.is_some_and(|it| it.field == *field)) {
            Some((field, own)) if say_the_same(*field, own, text) => {}
            Some(_) => record.put(&format!("front matter {label}"), text),
            None => record.fields.push(labelled),
        }
    }
}
