//! The log, as lines for people and as JSON.

use serde_json::Value as Json;
use spellwright_schema::Seconds;

use super::Arena;
use super::paths::place_text;
use crate::{Event, Millis, Timed};

/// A run of like events that is longer than this is shown by its ends.
const LONGEST_RUN: usize = 12;
const SHOWN_AT_EACH_END: usize = 3;

/// The fields of events that hold the number of a mobile or an item.
const NAMED_FIELDS: [&str; 13] = [
    "actor", "attacker", "book", "caster", "creature", "item", "killer", "master", "mobile",
    "source", "target", "to", "victim",
];

/// One thing in the arena's log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// What the engine told.
    Event(Timed),
    /// What happened without the engine, such as a walk.
    Act {
        /// When.
        at_ms: Millis,
        /// What.
        text: String,
    },
    /// What the arena set up or assumed.
    Staged(String),
    /// The answer to a question.
    Text(String),
}

impl Entry {
    /// Its event, if it is one.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Event(timed) => Some(&timed.event),
            _ => None,
        }
    }

    /// When it happened, if it is something that happens.
    pub fn at_ms(&self) -> Option<Millis> {
        match self {
            Self::Event(Timed { at_ms, .. }) | Self::Act { at_ms, .. } => Some(*at_ms),
            _ => None,
        }
    }
}

/// One line, or several, of a timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// When, for what happens.
    pub at_ms: Option<Millis>,
    /// What, in words.
    pub text: String,
    /// How it might be coloured.
    pub tone: Tone,
}

/// The kind of a timeline's line, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Ordinary.
    Plain,
    /// A cost or a detail.
    Quiet,
    /// A success or a gain.
    Good,
    /// A failure or a wound.
    Bad,
    /// What the arena set up or assumed.
    Staged,
}

/// A length of time for people: `0.5 s`, `2 min`, `3 h 45 min`, `7 d`.
pub fn spoken_time(millis: Millis) -> String {
    const UNITS: [(&str, Millis); 3] = [("d", 86_400_000), ("h", 3_600_000), ("min", 60_000)];
    const MOST_IN_SECONDS: Millis = 180_000;
    let (mut parts, mut rest) = (Vec::new(), millis);
    for (unit, size) in UNITS.into_iter().filter(|_| millis > MOST_IN_SECONDS) {
        parts.extend((rest >= size).then(|| format!("{} {unit}", rest / size)));
        rest %= size;
    }
    if rest > 0 || parts.is_empty() {
        parts.push(format!("{} s", Seconds::from_millis(rest)));
    }
    parts.join(" ")
}

/// Whether two entries make one sentence.
fn go_together(first: &Entry, second: &Entry) -> bool {
    first.at_ms() == second.at_ms()
        && match (first.event(), second.event()) {
            (Some(Event::Spent { mobile: a, .. }), Some(Event::Spent { mobile: b, .. })) => a == b,
            (Some(Event::Placed { template: a, .. }), Some(Event::Placed { template: b, .. })) => {
                a == b
            }
            (Some(Event::Removed { cause: a, .. }), Some(Event::Removed { cause: b, .. })) => {
                a == b
            }
            _ => false,
        }
}

/// Whether two moments differ only in their figures.
fn are_alike(first: &Moment, second: &Moment) -> bool {
    let [a, b] =
        [first, second].map(|it| it.text.chars().filter(|letter| !letter.is_ascii_digit()));
    first.at_ms.and(second.at_ms).is_some() && a.eq(b)
}

impl Arena<'_> {
    /// Entries of its log, in words.
    pub fn timeline(&self, entries: &[Entry]) -> Vec<Moment> {
        let moments: Vec<Moment> =
            entries.chunk_by(go_together).filter_map(|it| self.moment(it)).collect();
        let shortened = moments.chunk_by(are_alike).flat_map(|run| match run.len() {
            0..=LONGEST_RUN => run.to_vec(),
            length => {
                let text = format!("… and so {} more times …", length - 2 * SHOWN_AT_EACH_END);
                let gap = Moment { at_ms: run[SHOWN_AT_EACH_END].at_ms, text, tone: Tone::Quiet };
                [&run[..SHOWN_AT_EACH_END], &[gap], &run[length - SHOWN_AT_EACH_END..]].concat()
            }
        });
        shortened.collect()
    }

    fn moment(&self, group: &[Entry]) -> Option<Moment> {
        let first = group.first()?;
        let (tone, text) = match first {
            Entry::Act { text, .. } | Entry::Text(text) => (Tone::Plain, text.clone()),
            Entry::Staged(text) => (Tone::Staged, text.clone()),
            Entry::Event(Timed { event, .. }) => {
                let events = group.iter().filter_map(Entry::event);
                let own = self.systems().find_map(|system| system.sentence(self, event));
                (super::sentences::tone(event), own.or_else(|| self.sentence(event, events))?)
            }
        };
        (!text.is_empty()).then(|| Moment { at_ms: first.at_ms(), text, tone })
    }

    /// An event as JSON, with the names of mobiles and items in place of their numbers.
    pub fn event_json(&self, timed: &Timed) -> Json {
        let mut json = serde_json::to_value(timed).unwrap_or_default();
        for (key, value) in json.as_object_mut().into_iter().flatten() {
            let is_reflector = key == "by" && matches!(timed.event, Event::Reflected { .. });
            if is_reflector || NAMED_FIELDS.contains(&key.as_str()) {
                self.put_name(value);
            }
        }
        json
    }

    fn put_name(&self, value: &mut Json) {
        let id = [&*value, &value["mobile"], &value["item"]].into_iter().find_map(Json::as_u64);
        if let Some(id) = id.and_then(|id| id.try_into().ok()) {
            *value = self.ground.name_of(id).into();
        } else if let Ok(place) = serde::Deserialize::deserialize(&value["location"]) {
            *value = place_text(place).into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::spoken_time;

    #[test]
    fn long_times_take_larger_units() {
        let spoken = [0, 500, 120_000, 900_000, 13_500_250, 604_800_000].map(spoken_time);
        assert_eq!(spoken, ["0 s", "0.5 s", "120 s", "15 min", "3 h 45 min 0.25 s", "7 d"]);
    }
}
