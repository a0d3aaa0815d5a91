//! The one tree that JSON and YAML are both parsed into.

use std::borrow::Cow;

/// A value. Numbers and booleans are their text, as they would be in a cell.
#[derive(Clone, Debug)]
pub(super) enum Node<'a> {
    /// A null is empty text.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Map<'a>),
}

/// The entries of an object or mapping, in the order of the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Map<'a> {
    pub(super) entries: Vec<(Cow<'a, str>, Node<'a>)>,
    /// A slice of the file's text at its first key.
    pub(super) place: Option<&'a str>,
}

impl<'a> Map<'a> {
    /// The value of a key, in any letter case, unless it is empty.
    pub(super) fn get(&self, key: &str) -> Option<&Node<'a>> {
        let entry = self.entries.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        entry.map(|(_, value)| value).filter(|value| !value.is_empty())
    }

    /// The value of the first of these keys that has one.
    pub(super) fn any(&self, keys: &[&str]) -> Option<&Node<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The first of these keys' values that is text.
    pub(super) fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.get(key)?.as_text())
    }

    pub(super) fn is_set(&self, key: &str) -> bool {
        self.text(&[key]) == Some("true")
    }

    /// The entries that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = (&str, &Node<'a>)> {
        let entries = self.entries.iter().map(|(key, value)| (&**key, value));
        entries.filter(|(_, value)| !value.is_empty())
    }
}

impl<'a> Node<'a> {
    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn as_map(&self) -> Option<&Map<'a>> {
        match self {
            Self::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The items of a list. Any other value is its own only item.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    /// Whether there is no text anywhere in it.
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_start().is_empty(),
            Self::List(items) => items.iter().all(Self::is_empty),
            Self::Map(map) => map.entries.iter().all(|(_, value)| value.is_empty()),
        }
    }

    /// How many lists and maps deep it goes.
    pub(super) fn depth(&self) -> usize {
        let deepest = match self {
            Self::Text(_) => return 0,
            Self::List(items) => items.iter().map(Self::depth).max(),
            Self::Map(map) => map.entries.iter().map(|(_, value)| value.depth()).max(),
        };
        1 + deepest.unwrap_or(0)
    }

    /// The value on one line. A reference such as `{ name, url }` is its name.
    pub(super) fn to_line(&self) -> String {
        let joined = |parts: Vec<String>, separator: &str| {
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
        };
        match self {
            Self::Text(text) => super::markup::without_tags(text).into_owned(),
            Self::List(items) => joined(items.iter().map(Self::to_line).collect(), ", "),
            Self::Map(map) => {
                const ADDRESSES: [&str; 6] = ["index", "url", "key", "id", "slug", "source"];
                let mut content = map.filled().filter(|(key, _)| !ADDRESSES.contains(key));
                if let (Some(("name" | "value", only)), None) = (content.next(), content.next()) {
                    return only.to_line();
                }
                let entry = |(key, value): (&str, &Self)| match (value, value.to_line()) {
                    (_, line) if line.is_empty() || line == "false" => String::new(),
                    (Self::Map(_), line) if line.contains(": ") => format!("{key}: ({line})"),
                    (_, line) => format!("{key}: {line}"),
                };
                joined(map.filled().map(entry).collect(), "; ")
            }
        }
    }
}
