//! One spell as the children of a `<spell>`, and what they cannot hold.

use std::borrow::Cow;

use spellwright_schema::{Components, Record, Spell};

use super::LABELLED_LINES;
use crate::Export;
use crate::tabletop::plain_text;

const SCHOOL_CODES: [(&str, &str); 8] = [
    ("abjuration", "A"),
    ("conjuration", "C"),
    ("divination", "D"),
    ("enchantment", "EN"),
    ("evocation", "EV"),
    ("illusion", "I"),
    ("necromancy", "N"),
    ("transmutation", "T"),
];

const HIGHEST_LEVEL: i32 = 9;

/// The fields of a spell that are written, or reported one by one. Any other is a loss.
const HANDLED: [&str; 19] = [
    "key",
    "name",
    "system",
    "school",
    "level",
    "circle",
    "classes",
    "components",
    "casting_time",
    "range",
    "duration",
    "ritual",
    "concentration",
    "description",
    "higher_levels",
    "area",
    "saving_throw",
    "fields",
    "enabled",
];

/// A child of a `<spell>`.
pub(super) struct Element {
    pub(super) name: &'static str,
    pub(super) attributes: Vec<(&'static str, String)>,
    pub(super) text: String,
}

/// A spell while its elements are made.
struct Draft<'a> {
    spell: &'a Spell,
    export: &'a mut Export,
    elements: Vec<Element>,
}

pub(super) fn elements(spell: &Spell, export: &mut Export) -> Vec<Element> {
    let mut draft = Draft { spell, export, elements: Vec::new() };
    draft.add("name", spell.title());
    draft.add_level();
    draft.add_school();
    draft.add("ritual", if spell.ritual { "YES" } else { "NO" });
    draft.add("time", spell.casting_time.as_deref().unwrap_or_default());
    draft.add("range", spell.range.as_deref().unwrap_or_default());
    match &spell.components {
        Some(Components::Text(text)) => draft.add("components", text),
        Some(Components::List(things)) => {
            draft.add("components", &format!("M ({})", things.join(", ")))
        }
        None => {}
    }
    draft.add_duration();
    let classes: Vec<_> = spell.classes.iter().map(|class| capitalised(class)).collect();
    draft.add("classes", &classes.join(", "));
    draft.add_text();
    draft.add_kept_fields();
    for (field, _) in spell.to_value().fields().iter().filter(|(key, _)| !HANDLED.contains(&&**key))
    {
        let detail = if &**field == "levels" { "every class has the lowest" } else { "left out" };
        draft.lose(field, detail);
    }
    draft.elements
}

impl Draft<'_> {
    fn lose(&mut self, field: &str, detail: impl Into<String>) {
        self.export.lose(self.spell, field, detail);
    }

    /// Adds an element, unless it would be empty.
    fn add(&mut self, name: &'static str, text: &str) {
        let text = self.without_control_characters(name, text);
        if !text.is_empty() {
            self.elements.push(Element { name, attributes: Vec::new(), text });
        }
    }

    /// XML cannot hold these, even escaped.
    fn without_control_characters(&mut self, element: &str, text: &str) -> String {
        let is_banned =
            |it: char| (it < ' ' && !"\t\n\r".contains(it)) || "\u{FFFE}\u{FFFF}".contains(it);
        if text.contains(is_banned) {
            self.lose(element, "its control characters became spaces");
        }
        text.replace(is_banned, " ")
    }

    fn add_level(&mut self) {
        let Some(level) = self.spell.level.or(self.spell.circle.map(i32::from)) else {
            return self.lose("level", "it has none, so the app takes it for a cantrip");
        };
        let written = level.clamp(0, HIGHEST_LEVEL);
        if written != level {
            self.lose(
                "level",
                format!("{level} became {written}: levels run from 0 to {HIGHEST_LEVEL}"),
            );
        }
        self.add("level", &written.to_string());
    }

    fn add_school(&mut self) {
        let Some(school) = self.spell.school.as_deref() else { return };
        match SCHOOL_CODES.iter().find(|(name, _)| *name == school) {
            Some((_, code)) => self.add("school", code),
            None => self.lose(
                "school",
                format!("`{school}` is none of the format's eight, and is left out"),
            ),
        }
    }

    /// The app knows that a spell needs concentration only from its duration.
    fn add_duration(&mut self) {
        let duration = self.spell.duration.as_deref().unwrap_or_default();
        if !self.spell.concentration || duration.to_lowercase().starts_with("conc") {
            return self.add("duration", duration);
        }
        self.lose("concentration", "it is written at the start of the duration");
        self.add("duration", format!("Concentration, {duration}").trim_end_matches([',', ' ']));
    }

    fn add_text(&mut self) {
        let Spell { area, saving_throw, description, higher_levels, .. } = self.spell;
        let labelled = LABELLED_LINES.iter().zip([area, saving_throw]);
        let lines = labelled.filter_map(|((_, label), value)| {
            Some(format!("{label}{}", value.as_ref()?.replace('\n', " ")))
        });
        let parts = [
            lines.collect::<Vec<_>>().join("\n"),
            description.clone().unwrap_or_default(),
            higher_levels
                .as_ref()
                .map(|text| format!("At Higher Levels: {text}"))
                .unwrap_or_default(),
        ];
        let text =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        // The app shows plain text, in which Markdown's bold would be stray asterisks.
        let has_bold = |line: &str| line.matches("**").count() > 1;
        if text.lines().any(has_bold) {
            self.lose("description", "its bold type became plain");
        }
        let plain =
            text.lines().map(|it| if has_bold(it) { plain_text(it) } else { Cow::from(it) });
        self.add("text", &plain.collect::<Vec<_>>().join("\n"));
    }

    /// Of a source's other fields, the format has `source` and `roll`.
    fn add_kept_fields(&mut self) {
        let mut lost = Vec::new();
        for (heading, text) in &self.spell.fields {
            match heading.to_lowercase().as_str() {
                "source" => self.add("source", text),
                "roll" if text.contains(['d', 'D']) => {
                    let rolls = self.without_control_characters("roll", text);
                    self.elements.extend(rolls.lines().map(roll));
                }
                _ => lost.push(heading.as_str()),
            }
        }
        if !lost.is_empty() {
            self.lose("fields", format!("left out: {}", lost.join(", ")));
        }
    }
}

/// A `<roll>` from the line that the reader makes of one: `8d6 (description: Fire, level: 3)`.
fn roll(line: &str) -> Element {
    const NAMES: [&str; 2] = ["description", "level"];
    let notes = NAMES.iter().filter_map(|name| line.find(&format!(" ({name}: "))).min();
    let (dice, notes) = line.split_at(notes.filter(|_| line.ends_with(')')).unwrap_or(line.len()));
    let notes = notes.strip_prefix(" (").and_then(|it| it.strip_suffix(')')).unwrap_or_default();
    let mut attributes: Vec<(&'static str, String)> = Vec::new();
    for part in notes.split(", ") {
        let named = part.split_once(": ").and_then(|(name, value)| {
            let is_new = |known: &&str| attributes.iter().all(|(given, _)| given != known);
            Some((NAMES.into_iter().filter(is_new).find(|known| *known == name)?, value.to_owned()))
        });
        match (named, attributes.last_mut()) {
            (None, Some((_, value))) => value.extend([", ", part]),
            (named, _) => attributes.extend(named),
        }
    }
    Element { name: "roll", attributes, text: dice.to_owned() }
}

/// The app matches a spell's classes with its own, which are spelt `Wizard` and `Cleric (Life)`.
fn capitalised(class: &str) -> String {
    let mut name = String::with_capacity(class.len());
    for letter in class.chars() {
        match name.is_empty() || name.ends_with([' ', '(', '-']) {
            true => name.extend(letter.to_uppercase()),
            false => name.push(letter),
        }
    }
    name
}
