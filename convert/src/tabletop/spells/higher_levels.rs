//! The part of a description that says what the spell does at higher levels.

/// The labels that start it, in lower case.
const LABELS: [&str; 9] = [
    "at higher levels",
    "at higher level",
    "using a higher-level spell slot",
    "higher levels",
    "auf höheren graden",
    "aux niveaux supérieurs",
    "a niveles superiores",
    "em níveis superiores",
    "ai livelli superiori",
];

/// Starts each of several such paragraphs, which keep it since it says which level: `Heightened (+1)`.
const HEIGHTENED: &str = "heightened (";

const MARKS: [char; 5] = ['*', '_', '#', '-', ' '];

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let is_same = start.chars().flat_map(char::to_lowercase).eq(prefix.chars());
    is_same.then_some(rest)
}

/// The text after a label that `text` starts with. `At higher levels, the fire…` has no label.
pub(super) fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(MARKS);
    let rest = LABELS.iter().find_map(|label| after_prefix(text, label))?;
    let is_label = rest.is_empty() || rest.starts_with(['.', ':', '*', '_', '\n']);
    is_label.then(|| rest.trim_start_matches(['.', ':', '*', '_']).trim_start())
}

fn is_heightened(line: &str) -> bool {
    after_prefix(line.trim_start_matches(MARKS), HEIGHTENED).is_some()
}

/// Whether a line starts something that is about the whole spell again: a quoted stat block, a
/// heading, a paragraph with a title of its own, or a credit.
fn ends_it(line: &str) -> bool {
    !is_heightened(line) && [">", "#", "**", "Source:"].iter().any(|start| line.starts_with(start))
}

/// Takes that part out of a description.
pub(super) fn split_off(description: &mut String) -> Option<String> {
    let line_starts =
        || std::iter::once(0).chain(description.match_indices('\n').map(|(at, _)| at + 1));
    let starts_it = |&at: &usize| {
        after_label(&description[at..]).is_some() || is_heightened(&description[at..])
    };
    // A cell of a sheet often has it after the last sentence, on the same line.
    let in_line = || {
        let at = description.find("At Higher Levels")?;
        let start = description[..at].trim_end_matches(MARKS);
        (start.ends_with(['.', ')']) && starts_it(&at)).then_some(start.len())
    };
    let start = line_starts().find(starts_it).or_else(in_line)?;
    let rest = after_label(&description[start..]).unwrap_or(&description[start..]);
    let mut breaks = rest.match_indices('\n').map(|(at, _)| at);
    let (text, tail) =
        rest.split_at(breaks.find(|&at| ends_it(&rest[at + 1..])).unwrap_or(rest.len()));
    let text = Some(text.trim().to_owned()).filter(|text| !text.is_empty())?;
    let head = description[..start].trim_end();
    *description = [head, tail.trim()].join("\n\n").trim().to_owned();
    Some(text)
}
