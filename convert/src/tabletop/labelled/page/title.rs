//! The name of a stat block, and the line under it that gives its level and school.

use super::labels::is_among;
use super::lines::Line;
use crate::tabletop::labelled::Record;
use crate::tabletop::spells::{Field, Level, is_usual_school, known_class, names_spells};

/// Schools of AD&D that later editions dropped or renamed.
const OLDER_SCHOOLS: [&str; 5] =
    ["alteration", "greater divination", "invocation", "lesser divination", "necromantic"];

/// What older games print after or under the name of a spell that can be cast backwards.
pub(super) const REVERSIBLE: &str = "Reversible";

/// A line such as `3rd-level evocation (ritual)`, `Evocation Cantrip (Sorcerer, Wizard)`,
/// `Conjuration (Creation) [Acid]` or `Cleric 1, Magic-User 2`.
pub(super) struct Subtitle {
    fields: Vec<(&'static str, String)>,
    /// Whether it is enough to show that a spell is meant, with no labelled field after it.
    pub(super) is_conclusive: bool,
}

impl Subtitle {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (main, notes) = text.split_once(['(', '[']).unwrap_or((text, ""));
        if names_spells(main) || text.contains(':') {
            return None;
        }
        let Some(level) = Level::parse(main) else {
            // AD&D prints the school in brackets.
            let school = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text);
            let words = school.split(['(', '[']).next().unwrap_or_default();
            let first = words.split(['/', ',']).next().unwrap_or_default();
            let is_school = is_usual_school(first) || is_among(first.trim(), &OLDER_SCHOOLS);
            let fields = vec![(Field::School.key(), school.to_owned())];
            return (is_school && words.len() > 5).then_some(Self { fields, is_conclusive: false });
        };
        let are_known = level.by_class.iter().all(|(class, _)| known_class(class).is_some());
        let is_by_class = !level.by_class.is_empty() && are_known && !level.is_partial;
        if !(is_by_class || (level.is_worded && (level.plain.is_some() || level.school.is_some())))
        {
            return None;
        }

        let by_class: Vec<_> =
            level.by_class.iter().map(|(class, at)| format!("{class} {at}")).collect();
        let number = level.plain.filter(|_| by_class.is_empty()).map(|level| level.to_string());
        let mut fields = vec![(Field::Level.key(), number.unwrap_or_else(|| by_class.join(", ")))];
        fields.extend(level.school.clone().map(|school| (Field::School.key(), school)));
        let notes = notes.split(['(', ')', '[', ']', ',', ';']).map(str::trim);
        let (rituals, notes): (Vec<_>, Vec<_>) = notes
            .filter(|note| !note.is_empty())
            .partition(|note| ["ritual", "rituel", "rituale"].contains(&&*note.to_lowercase()));
        if level.ritual || !rituals.is_empty() {
            fields.push((Field::Ritual.key(), "yes".into()));
        }
        let school = notes.iter().find(|note| note.len() > 5 && is_usual_school(note));
        let school = school.filter(|_| level.school.is_none());
        fields.extend(school.map(|&school| (Field::School.key(), school.to_owned())));
        // `(Witch, Seer)` are classes, and `(dunamancy)` is not.
        let is_class = |note: &&str| known_class(&note.to_lowercase()).is_some();
        let are_classes = notes.iter().any(is_class)
            || (school.is_none()
                && !text.contains('[')
                && notes.iter().all(|note| note.starts_with(char::is_uppercase)));
        if are_classes {
            fields.push((Field::Classes.key(), notes.join(", ")));
        }
        if level.is_partial || !are_classes {
            fields.push(("subtitle", text.to_owned()));
        }
        let is_cantrip = level.plain == Some(0) && !level.is_partial;
        let is_conclusive = (level.school.is_some() && !level.is_partial) || is_cantrip;
        Some(Self { fields, is_conclusive })
    }

    pub(super) fn has_level(&self) -> bool {
        self.fields.iter().any(|(key, _)| *key == Field::Level.key())
    }

    pub(super) fn add_to(self, record: &mut Record) {
        self.fields.iter().for_each(|(key, text)| record.put(key, text));
    }
}

/// The name and level of a title such as `Fireball Spell 3`.
pub(super) fn ranked(title: &str) -> Option<(&str, &str)> {
    let (rest, rank) = title.trim_end_matches(')').rsplit_once(' ')?;
    let (name, kind) = rest.rsplit_once(' ')?;
    let is_kind = ["spell", "cantrip", "focus", "ritual", "level"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(kind.trim_start_matches('(')));
    let name = name.trim_end_matches([' ', '-', '–', '—', ',']);
    (is_kind && rank.parse::<u8>().is_ok() && !name.is_empty()).then_some((name, rank))
}

/// The name and subtitle of `Fireball (3rd-level evocation)`, or of the same with a dash.
pub(super) fn with_subtitle(title: &str) -> Option<(&str, Subtitle)> {
    let in_brackets = title.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
    let after_dash = [" - ", " – ", " — ", ": "].iter().filter_map(|dash| title.split_once(dash));
    let mut splits = in_brackets.into_iter().chain(after_dash);
    splits.find_map(|(name, rest)| Some((name, Subtitle::parse(rest)?)))
}

/// Sets the name from a title, and whatever else the title says.
pub(super) fn add_to(record: &mut Record, title: &str) {
    let mut name = title.trim_end_matches([':', '¶', ' ']);
    if let Some((number, rest)) = name.split_once(". ").filter(|(it, _)| it.parse::<u8>().is_ok()) {
        record.put("number", number);
        name = rest;
    }
    // Wikis say what a page is about after its title: `(5e Spell)`.
    let is_edition = |note: &str| note.starts_with(char::is_numeric) && note.ends_with("e Spell)");
    if let Some((rest, _)) = name.rsplit_once(" (").filter(|(_, it)| is_edition(it)) {
        name = rest;
    }
    let mut marks = [REVERSIBLE, "(Reversible)", "(reversible)"].into_iter();
    if let Some(rest) = marks.find_map(|it| name.strip_suffix(it)).filter(|rest| rest.len() > 1) {
        record.put("tags", REVERSIBLE);
        name = rest.trim_end_matches([' ', ',']);
    }
    if let Some((rest, subtitle)) = with_subtitle(name) {
        subtitle.add_to(record);
        name = rest;
    } else if let Some((rest, rank)) = ranked(name) {
        record.set(Field::Level, rank);
        name = rest;
    }
    // Pathfinder's symbols for actions are copied as `[two-actions]`.
    if let Some(at) = name.find(" [").filter(|&at| name[at..].contains("action")) {
        record.put("actions", &name[at..].replace(['[', ']'], "").replace("-action", " action"));
        name = &name[..at];
    }
    let unmarked = name.trim_end_matches(['*', '†', '‡']);
    record.put("footnote mark", &name[unmarked.len()..]);
    record.set(Field::Name, unmarked);
}

/// Makes one line of a subtitle whose list of classes runs on to the next.
pub(super) fn join_wrapped_subtitles(lines: &mut Vec<Line<'_>>) {
    lines.dedup_by(|next, line| {
        let is_wrapped = line.text.contains('(')
            && !line.text.contains(')')
            && next.text.trim_end_matches(['*', '_', ' ']).ends_with(')')
            && !next.text.contains([':', '('])
            && line.is_short()
            && Subtitle::parse(&line.plain()).is_some_and(|subtitle| subtitle.is_conclusive);
        if is_wrapped {
            line.text = format!("{} {}", line.text.trim_end(), next.text.trim_start()).into();
        }
        is_wrapped
    });
}
