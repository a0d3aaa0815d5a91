//! Comparing what a scenario expects with what is so.

use std::fmt;

use serde_json::Value as Json;
use spellwright_schema::{Number, Range};

use super::format::Fields;

/// A value that a path must have.
#[derive(Clone, Debug)]
pub(super) struct Expected {
    pub(super) path: String,
    text: String,
}

impl Expected {
    /// The leaves of a table, by their dotted paths.
    pub(super) fn all_of(fields: &Fields) -> Vec<Self> {
        let mut leaves = Vec::new();
        fields.iter().for_each(|(key, value)| flatten(key.clone(), value, &mut leaves));
        leaves
    }

    /// Whether a value is the same text or number, or a number in the expected range.
    pub(super) fn allows(&self, actual: &str) -> bool {
        let within = |range: Range<Number>| {
            actual.parse().is_ok_and(|number: Number| (range.low..=range.high).contains(&number))
        };
        self.text == actual || self.text.parse().is_ok_and(within)
    }

    /// Whether an event has this field with this value.
    pub(super) fn is_in(&self, event: &Json) -> bool {
        let field = self.path.split('.').try_fold(event, |value, key| value.get(key));
        field.is_some_and(|field| self.allows(&text_of(field)))
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&assignment(&self.path, &self.text))
    }
}

/// `path = value`, as a scenario would write it.
pub(super) fn assignment(path: &str, value: &str) -> String {
    let bare = matches!(value, "true" | "false") || value.parse::<f64>().is_ok_and(f64::is_finite);
    if bare { format!("{path} = {value}") } else { format!("{path} = {}", Json::from(value)) }
}

/// Fields as an inline table.
pub(super) fn inline(fields: &[Expected]) -> String {
    format!("{{ {} }}", fields.iter().map(Expected::to_string).collect::<Vec<_>>().join(", "))
}

/// An event as an inline table.
pub(super) fn inline_event(event: &Json) -> String {
    let mut leaves = Vec::new();
    for (key, value) in event.as_object().into_iter().flatten() {
        flatten(key.clone(), value, &mut leaves);
    }
    inline(&leaves)
}

fn flatten(path: String, value: &Json, leaves: &mut Vec<Expected>) {
    match value {
        Json::Object(fields) => {
            fields.iter().for_each(|(key, value)| flatten(format!("{path}.{key}"), value, leaves))
        }
        _ => leaves.push(Expected { path, text: text_of(value) }),
    }
}

fn text_of(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Null => "none".into(),
        Json::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
