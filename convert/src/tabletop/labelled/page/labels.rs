//! The labelled fields on one line: `**Range:** 30 feet`, `School evocation; Level wizard 3`.

use super::lines::{Line, is_sentence, plain, without_bullet};
use crate::tabletop::rules::is_one_edit_apart;
use crate::tabletop::spells::{Field, Heading};

const MOST_WORDS: usize = 4;
const LONGEST_LABEL: usize = 40;

/// Labels of stat blocks that stand for no field of ours.
const OTHER_LABELS: [&str; 16] = [
    "attack/save",
    "bloodline",
    "bloodlines",
    "cost",
    "damage/effect",
    "deities",
    "domain",
    "requirements",
    "source",
    "spell resistance",
    "subschool",
    "target",
    "target or targets",
    "targets",
    "traits",
    "trigger",
];

/// Labels that may also mean something else, and that books print with no colon all the same.
const BARE_LABELS: [&str; 7] =
    ["attack/save", "cast", "defense", "effect", "range/area", "save", "traditions"];

/// How a label is set off from its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// By a colon, by bold type or by a table's cell.
    Marked,
    /// By nothing but a space.
    Bare,
}

/// The fields of a line.
pub(super) struct Labels {
    /// What stands before the first label, where a name or a level shares the line.
    pub(super) lead: String,
    /// Labels and their values. A value is empty if it is on the next line.
    pub(super) pairs: Vec<(String, String)>,
    pub(super) style: Style,
    /// Whether the first label is one that stat blocks are known to have.
    pub(super) is_known: bool,
}

pub(super) fn is_among(label: &str, labels: &[&str]) -> bool {
    labels.iter().any(|known| known.eq_ignore_ascii_case(label))
}

pub(super) fn is_known(label: &str) -> bool {
    label.len() > 1 && (Heading::of(label).is_some() || is_among(label, &OTHER_LABELS))
}

/// Whether a label is distinctive enough to need no colon. `Time Stop` is a name, and no time.
fn may_be_bare(label: &str) -> bool {
    let is_statistic = |heading: Heading| {
        heading.is_sure()
            && !matches!(
                heading.field,
                Field::Name
                    | Field::Description
                    | Field::Concentration
                    | Field::Ritual
                    | Field::Mana
            )
    };
    label.starts_with(char::is_uppercase)
        && label.ends_with(char::is_alphabetic)
        && !label.contains('(')
        && (Heading::of(label).is_some_and(is_statistic)
            || is_among(label, &OTHER_LABELS)
            || is_among(label, &BARE_LABELS))
}

/// The usual label that was meant by one with a slip of typing: `Durration`, `kjRange`.
fn corrected(label: &str) -> &str {
    const USUAL: [&str; 5] = ["Casting Time", "Components", "Duration", "Range", "Saving Throw"];
    const MOST_STRAY_LETTERS: usize = 2;
    let is_meant = |usual: &&str| {
        let is_stray = |start: &str| {
            start.len() <= MOST_STRAY_LETTERS && start.chars().all(char::is_lowercase)
        };
        // `Range` is one letter from `Ranger`, and `Duration` from `Curation`.
        let is_misspelt = || {
            *usual != "Range" && label.get(..1) == usual.get(..1) && is_one_edit_apart(label, usual)
        };
        label.strip_suffix(*usual).is_some_and(is_stray) || is_misspelt()
    };
    USUAL.into_iter().find(is_meant).unwrap_or(label)
}

/// The words of a line, with a colon after each later label that only bold type marks.
fn plain_with_colons(line: &Line<'_>) -> String {
    let parts: Vec<_> = line.text.split("**").collect();
    if parts.len() < 5 || !is_known(parts[1]) || is_prose(parts[1]) {
        return line.plain();
    }
    let mut marked = parts[..3].join("**");
    for pair in parts[3..].chunks(2) {
        let lacks_colon =
            matches!(pair, [bold, rest] if may_be_bare(bold) && rest.starts_with(' '));
        marked.extend(["**", &pair.join(if lacks_colon { "**:" } else { "**" })]);
    }
    plain(&marked)
}

/// The label and value of `Label: value`.
fn with_colon(text: &str) -> Option<(&str, &str)> {
    let colon = text[..text.floor_char_boundary(LONGEST_LABEL + 1)].find(':')?;
    let (label, value) = (text[..colon].trim_end(), &text[colon..]);
    let is_label = label.starts_with(char::is_alphabetic)
        && label.split(' ').count() <= MOST_WORDS
        && !label.contains(['.', ';'])
        && !value.starts_with("://");
    is_label.then(|| (corrected(label), value.trim_start_matches([':', ' '])))
}

/// The label and value of `Casting Time 1 action`.
fn bare(text: &str) -> Option<(&str, &str)> {
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    let ends = ends.take(MOST_WORDS).take_while(|&end| end <= LONGEST_LABEL);
    let end = ends.filter(|&end| may_be_bare(&text[..end])).last()?;
    Some((&text[..end], text[end..].trim_start_matches([' ', '–', '—', '='])))
}

/// The words in bold that a line starts with.
pub(super) fn bold_start(text: &str) -> Option<String> {
    let text = without_bullet(text);
    let mark = ["**", "__"].into_iter().find(|mark| text.starts_with(mark))?;
    let (bold, _) = text[mark.len()..].split_once(mark)?;
    Some(plain(bold.trim_matches(['*', '_']))).filter(|bold| bold.len() <= LONGEST_LABEL)
}

/// Where another label starts within a value.
fn next_label(value: &str) -> Option<(usize, &str, &str)> {
    let mut brackets = 0_usize;
    value.char_indices().find_map(|(at, letter)| {
        brackets =
            (brackets + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        let (before, rest) = value.split_at(at);
        if brackets > 0 || !letter.is_uppercase() || !before.ends_with(' ') {
            return None;
        }
        let marked = with_colon(rest).filter(|(label, _)| is_known(label));
        let (label, rest) = marked.or_else(|| bare(rest).filter(|_| before.ends_with("; ")))?;
        Some((at, label, rest))
    })
}

impl Labels {
    /// A quick test that rules out most lines of prose.
    pub(super) fn may_start_block(line: &Line<'_>) -> bool {
        const OPENING: usize = 100;
        let opening = &line.text[..line.text.floor_char_boundary(OPENING)];
        opening.contains([':', '|']) || opening.contains("**") || !is_sentence(&line.text)
    }

    pub(super) fn of(line: &Line<'_>) -> Option<Self> {
        if let Some(cells) = cells(line) {
            let [label, value] = <[String; 2]>::try_from(cells).ok()?;
            let label = label.trim_end_matches(':').to_owned();
            let is_known = is_known(&label) && !value.is_empty() && !is_known(&value);
            let pairs = vec![(label, value)];
            return Some(Self { lead: String::new(), pairs, style: Style::Marked, is_known });
        }
        let text = plain_with_colons(line);
        // Dataview's inline fields are in square brackets.
        let text = if text.contains("::") {
            text.trim_matches(['[', ']']).replace("] [", " ")
        } else {
            text
        };
        let bold = bold_start(&line.text);
        let in_bold = || {
            let bold = bold.as_deref()?;
            let (label, value) =
                (bold.trim_end_matches('.'), text.strip_prefix(bold)?.trim_start());
            // A bold phrase with a full stop usually heads a paragraph, and one alone is a name.
            let is_label = if label == bold {
                is_known(label) || !value.is_empty()
            } else {
                is_known(label) && (is_prose(label) || !is_sentence(value))
            };
            (is_label && !bold.contains(':') && !value.starts_with(':')).then_some((label, value))
        };
        let known_with_colon = with_colon(&text).filter(|(label, _)| is_known(label));
        let beside_title = || {
            let (at, label, value) =
                next_label(&text).filter(|(at, ..)| *at <= 2 * LONGEST_LABEL)?;
            let is_statistic = may_be_bare(label) && !is_sentence(&text[..at]);
            (is_statistic && Heading::of(label).is_some()).then(|| (&text[..at], (label, value)))
        };
        let (style, lead, (label, value)) = if let Some(pair) = known_with_colon {
            (Style::Marked, "", pair)
        } else if let Some(pair) = in_bold().filter(|(label, _)| is_known(label)) {
            (Style::Marked, "", pair)
        } else if let Some(pair) = bare(&text).filter(|(_, value)| {
            value.is_empty() || (bold.is_none() && line.heading.is_none() && !is_sentence(&text))
        }) {
            (Style::Bare, "", pair)
        } else if let Some((lead, pair)) = beside_title().filter(|(lead, _)| {
            !lead.contains(':') && bold.as_deref().is_none_or(|bold| !bold.ends_with(':'))
        }) {
            (Style::Marked, lead, pair)
        } else {
            (
                Style::Marked,
                "",
                with_colon(&text).or_else(in_bold).filter(|_| line.heading.is_none())?,
            )
        };

        let is_known = is_known(label);
        let (mut pairs, mut last) = (Vec::new(), (label, value));
        while let Some((at, label, value)) = next_label(last.1).filter(|_| !is_prose(last.0)) {
            pairs.push((
                last.0.to_owned(),
                last.1[..at].trim_end_matches([' ', ';', ',', '|', '•', '·']).to_owned(),
            ));
            last = (label, value);
        }
        pairs.push((last.0.to_owned(), last.1.to_owned()));
        Some(Self {
            lead: lead.trim_end_matches([' ', ':', '-', '–', '—']).to_owned(),
            pairs,
            style,
            is_known,
        })
    }

    /// The fields of a table with a row of labels over one row of values.
    pub(super) fn across(labels: &Line<'_>, values: &Line<'_>) -> Option<Self> {
        let (labels, values) = (cells(labels)?, cells(values)?);
        let is_name = |label: &String| Heading::of(label).is_some_and(|it| it.field == Field::Name);
        let known = labels.iter().filter(|label| is_known(label)).count();
        (known > 1 && 2 * known > labels.len() && !labels.iter().any(is_name)).then(|| Self {
            lead: String::new(),
            pairs: labels.into_iter().zip(values).filter(|(_, value)| !value.is_empty()).collect(),
            style: Style::Marked,
            is_known: true,
        })
    }
}

/// Whether a label announces the spell's prose.
pub(super) fn is_prose(label: &str) -> bool {
    Heading::of(label).is_some_and(|heading| {
        heading.field == Field::HigherLevels
            || (heading.field == Field::Description && heading.is_sure())
    })
}

/// Takes off the end of a duration the description that has run into it, as in `1 minute You touch
/// a creature.`
pub(super) fn split_off_prose(label: &str, value: &mut String) -> Option<String> {
    const FEWEST_WORDS: usize = 5;
    Heading::of(label).filter(|it| it.field == Field::Duration && is_sentence(value))?;
    let starts_sentence = |&at: &usize| {
        let first = value[at + 1..].split(' ').next().unwrap_or_default();
        ["You", "Your", "A", "An", "The", "This", "Choose", "Each", "When"].contains(&first)
    };
    let at = value.match_indices(' ').map(|(at, _)| at).find(starts_sentence)?;
    (value[at..].split_whitespace().count() >= FEWEST_WORDS)
        .then(|| value.split_off(at).trim_start().to_owned())
}

/// The cells of a row of a pipe table.
pub(super) fn cells(line: &Line<'_>) -> Option<Vec<String>> {
    let row = line.text.trim().strip_prefix('|')?;
    Some(row.strip_suffix('|').unwrap_or(row).split('|').map(plain).collect())
}
