//! Where pages are, and how one points at another.

use std::fmt::Write;
use std::sync::Arc;

use spellwright_schema::internal::safe_file_name;
use xxhash_rust::xxh3::xxh3_64;

/// The name of the page that stands for its folder.
const INDEX: &str = "index";
const LONGEST_STEM: usize = 64;

/// A page's path below the site, without its extension. It holds only `a-z 0-9 _ - . /`, so it
/// needs no escaping anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place(Arc<str>);

impl Place {
    /// A page whose path is our own choice.
    pub(crate) fn fixed(path: &'static str) -> Self {
        Self(path.into())
    }

    /// The page of a record in `folder`, with a level for each of its keys.
    pub(crate) fn of(folder: &'static str, keys: &[&str]) -> Self {
        let path = keys.iter().fold(folder.to_owned(), |path, key| path + "/" + &stem(key));
        Self(path.into())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The id of an element that stands for this page on another.
    pub(crate) fn element_id(&self) -> String {
        self.0.replace('/', "-")
    }

    /// The way back from this page to the top of the site, such as `../../`.
    pub(crate) fn root(&self) -> String {
        "../".repeat(self.0.matches('/').count())
    }

    /// The folder that it stands for, with its final slash, if it is an index.
    pub(crate) fn folder_indexed(&self) -> Option<&str> {
        self.0.strip_suffix(INDEX).filter(|folder| folder.is_empty() || folder.ends_with('/'))
    }
}

/// A plain key names its own page. Any other gets a dot, which no plain key has, and its hash, so
/// that a name depends on its key alone and stays distinct where letter case is ignored.
fn stem(key: &str) -> String {
    let ascii: String = key.chars().filter(char::is_ascii).take(LONGEST_STEM).collect();
    // Jekyll hides names that start with `_`, and a shell takes `-` for a flag.
    let readable = safe_file_name(ascii.trim_matches(|letter: char| !letter.is_alphanumeric()));
    if readable == key && !matches!(key, INDEX | "readme" | "summary" | "_") {
        return readable;
    }
    let readable = if readable == "_" { "page" } else { &readable };
    format!("{readable}.{:016x}", xxh3_64(key.as_bytes()))
}

/// A page, perhaps with its list narrowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) place: Place,
    /// Percent-encoded `name=value` pairs joined by `&`.
    pub(crate) query: String,
    /// The id of an element on the page, with its `#`, or nothing.
    pub(crate) fragment: String,
}

impl Link {
    /// A link to the element of a page that stands for the page `subject`.
    pub(crate) fn to_element(place: Place, subject: &Place) -> Self {
        Self { fragment: format!("#{}", subject.element_id()), ..place.into() }
    }

    pub(crate) fn filtered(place: Place, filters: &[(&str, &str)]) -> Self {
        let mut query = String::new();
        for (name, value) in filters {
            let _ = write!(query, "{}{name}=", if query.is_empty() { "" } else { "&" });
            for byte in value.bytes() {
                let _ = match byte {
                    b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'-' | b'.' => {
                        query.write_char(byte.into())
                    }
                    _ => write!(query, "%{byte:02X}"),
                };
            }
        }
        Self { query, ..place.into() }
    }
}

impl From<Place> for Link {
    fn from(place: Place) -> Self {
        Self { place, query: String::new(), fragment: String::new() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_plain_key_names_its_page() {
        assert_eq!(Place::of("spells", &["uo", "greater_heal"]).as_str(), "spells/uo/greater_heal");
    }

    #[test]
    fn awkward_keys_get_distinct_portable_names() {
        let long = ["a".repeat(300), "a".repeat(301)];
        let keys = [
            "fire",
            "Fire",
            "FIRE",
            "fire_",
            "_fire",
            "fire.",
            "fire ",
            "огонь",
            "Огонь",
            "火",
            "水",
            "é",
            "e\u{301}",
            "",
            "_",
            ".",
            "..",
            "../../x",
            "/etc/x",
            "a\\b",
            "a/b",
            "a:b",
            "con",
            "CON",
            "con_",
            "lpt1",
            "index",
            "readme",
            ".git",
            "-rf",
            "a%20b",
            "a#b",
            &long[0],
            &long[1],
        ];
        let stems: BTreeSet<String> = keys.iter().map(|key| stem(key)).collect();
        assert_eq!(stems.len(), keys.len());
        for name in &stems {
            let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.');
            assert!(name.bytes().all(allowed) && name.len() < 100, "{name}");
            assert!(name.starts_with(char::is_alphanumeric), "{name}");
            assert!(!matches!(name.split('.').next(), Some("con" | "lpt1")), "{name}");
            assert!(!matches!(name.as_str(), "index" | "readme"));
        }
    }

    #[test]
    fn a_filter_is_percent_encoded() {
        let link =
            Link::filtered(Place::fixed("index"), &[("class", "Sor/Wiz & \"é\""), ("a", "1")]);
        assert_eq!(link.query, "class=Sor%2FWiz%20%26%20%22%C3%A9%22&a=1");
    }
}
