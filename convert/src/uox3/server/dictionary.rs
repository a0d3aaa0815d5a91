//! Which dictionary a server takes its names from.

use std::path::PathBuf;

use spellwright_schema::SourceFile;

use super::Integer;
use super::layout::Layout;
use super::library::setting;

/// The extensions of each language's file, by `SERVERLANGUAGE`. A second is an old spelling.
pub(crate) const LANGUAGES: [&[&str]; 9] = [
    &["ZRO"],
    &["ENG", "ENU"],
    &["GER"],
    &["SPA"],
    &["FRE", "FRA"],
    &["PTG"],
    &["ITA"],
    &["CSY"],
    &["POL"],
];

/// The path and name of each dictionary, best first: that of the server's language, then `ZRO`,
/// which the server falls back on, then any that a partial copy of a shard has.
pub(super) fn candidates<'a>(
    layout: &'a Layout<'_>,
    ini: Option<&SourceFile>,
) -> impl Iterator<Item = (PathBuf, String)> + use<'a> {
    let number = ini.and_then(|ini| Integer::read(setting(&ini.text, "SERVERLANGUAGE")?, true));
    let own = number.and_then(|number| LANGUAGES.get(usize::try_from(number.value).ok()?));
    let extensions = own.into_iter().chain(&LANGUAGES).copied().flatten();
    extensions.filter_map(|extension| find(layout, extension))
}

/// Whether the shard's English is spelt as it was before release 0.99.4.
pub(super) fn is_old(layout: &Layout<'_>) -> bool {
    find(layout, "ENG").is_none() && find(layout, "ENU").is_some()
}

fn find(layout: &Layout<'_>, extension: &str) -> Option<(PathBuf, String)> {
    layout.companion(&[&["dictionaries", &format!("dictionary.{extension}")]])
}
