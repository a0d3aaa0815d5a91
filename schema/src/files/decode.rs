//! The one place where bytes become text.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::SourceFile;

/// What a source format tells us about its text files.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextConventions {
    /// Whether its files are usually Windows-1252, which settles a close guess.
    pub is_western: bool,
    /// What starts a comment that runs to the end of the line.
    pub line_comment: Option<&'static str>,
}

/// A byte-order mark overrules both the guess and the `named` encoding.
pub(super) fn decode(
    path: &Path,
    name: String,
    bytes: &[u8],
    named: Option<&'static Encoding>,
    conventions: TextConventions,
) -> SourceFile {
    let encoding = named.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // The detector takes its hint as the domain of a country that uses the encoding.
        detector.guess(conventions.is_western.then_some(b"uk"), Utf8Detection::Allow)
    });
    let (text, encoding, _) = encoding.decode(bytes);
    let mut file = SourceFile::new(path.to_owned(), name, text.into_owned());
    (file.encoding, file.has_bom) = (encoding, Encoding::for_bom(bytes).is_some());
    file
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::Files;

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let file = Files::default().decode(Path::new("a"), "a", b"\xFF\xFEh\0\xE9\0");
        assert_eq!(
            (file.text.as_str(), file.encoding.name(), file.has_bom),
            ("hé", "UTF-16LE", true)
        );
    }
}
