//! Spells of one line each, as rules-light games list them: `1. **Adhere**: It sticks.`

use super::labels::{bold_start, is_known};
use super::lines::{Line, plain};
use crate::tabletop::container::Outline;
use crate::tabletop::labelled::Record;
use crate::tabletop::spells::{Field, names_spells};

const FEWEST_SPELLS: usize = 4;

/// The spells of a page that is named as spells and holds little else. Rules about magic have
/// paragraphs that start in bold too, but among other prose, or with labels such as `Range`.
pub(super) fn spells(lines: &[Line<'_>], is_named_spells: bool) -> Vec<Record> {
    let (mut records, mut others, mut outline) = (Vec::new(), 0, Outline::default());
    for line in lines.iter().filter(|line| !line.is_layout()) {
        if let Some(level) = line.heading {
            outline.enter(level, &line.plain());
            continue;
        }
        let Some((name, description)) = name_and_description(&line.text) else {
            others += 1;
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
