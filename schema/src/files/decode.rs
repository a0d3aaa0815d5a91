//! The one place where bytes become text.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::check::structure::text_encoding::RULE;
use crate::{Diagnostic, Severity, SourceFile, Span};

/// What a source format tells us about its text files.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextConventions {
    /// Whether its files are usually Windows-1252, which settles a close guess.
    pub is_western: bool,
    /// What starts a comment that runs to the end of the line.
    pub line_comment: Option<&'static str>,
    /// For a format whose comments one mark cannot describe.
    pub find_comments: Option<FindComments>,
}

/// Gives the byte ranges of a file's comments, in order.
type FindComments = fn(&SourceFile) -> Vec<Range<usize>>;

/// A file as text, with what its reader must be told about the encoding.
#[derive(Clone, Debug)]
pub(super) struct Decoded {
    pub(super) file: Arc<SourceFile>,
    pub(super) finding: Option<Diagnostic>,
}

/// A byte-order mark overrules both the guess and the `named` encoding.
pub(super) fn decode(
    path: &Path,
    name: String,
    bytes: &[u8],
    named: Option<&'static Encoding>,
    conventions: TextConventions,
) -> Decoded {
    let encoding = named.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // The detector takes its hint as the domain of a country that uses the encoding.
        detector.guess(conventions.is_western.then_some(b"uk"), Utf8Detection::Allow)
    });
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let mut file = SourceFile::new(path.to_owned(), name, text.into_owned());
    (file.encoding, file.has_bom) = (encoding, Encoding::for_bom(bytes).is_some());
    let file = Arc::new(file);
    let finding = if named.is_none() && !file.has_bom && encoding != UTF_8 {
        guess_finding(&file, bytes, conventions)
    } else {
        let severity = if named.is_some() { Severity::Error } else { Severity::Warning };
        is_malformed.then(|| malformed_finding(&file, bytes).severity(severity))
    };
    Decoded { file, finding }
}

/// Points at the first bytes that the file's encoding does not allow.
fn malformed_finding(file: &Arc<SourceFile>, bytes: &[u8]) -> Diagnostic {
    // This decoder stops at the fault, and needs room for a whole character beyond what it writes.
    let mut valid = String::with_capacity(file.text.len() + 8);
    let mut decoder = file.encoding.new_decoder_with_bom_removal();
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut valid, true);
    let at = Span::new(file, valid.len()..valid.len() + char::REPLACEMENT_CHARACTER.len_utf8());
    RULE.at(at, format!("this line has bytes that are not valid {}", file.encoding.name()))
        .help("retype the character, or name the encoding that the file was saved in")
}

/// Says what was guessed, unless only comments depend on it.
fn guess_finding(
    file: &Arc<SourceFile>,
    bytes: &[u8],
    conventions: TextConventions,
) -> Option<Diagnostic> {
    let comments = conventions.find_comments.map(|find| find(file)).unwrap_or_default();
    let is_in_comment = |offset: usize| {
        let next = comments.partition_point(|comment| comment.end <= offset);
        comments.get(next).is_some_and(|comment| comment.contains(&offset))
    };
    // No encoding that is guessed uses the bytes of a line end within a character, so the raw
    // lines and the decoded ones pair up.
    let raw_lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r'));
    let (mut start, mut first_not_utf8, mut first_value, mut first_garbled) = (0, None, None, None);
    for (line, raw) in file.text.split(['\n', '\r']).zip(raw_lines) {
        let (range, is_utf8) = (start..start + line.len(), str::from_utf8(raw).is_ok());
        start = range.end + 1;
        let content =
            conventions.line_comment.and_then(|mark| line.split(mark).next()).unwrap_or(line);
        if !is_utf8 {
            first_not_utf8.get_or_insert(range.clone());
        }
        let mut bytes = content.bytes().zip(range.clone());
        if bytes.any(|(byte, offset)| !byte.is_ascii() && !is_in_comment(offset)) {
            if is_utf8 { &mut first_garbled } else { &mut first_value }.get_or_insert(range);
        }
    }
    let label = file.encoding.name();
    let message = format!(
        "this line is not UTF-8, so the file was read as {}",
        label.replace("windows", "Windows")
    );
    Some(match first_garbled {
        Some(garbled) => RULE.at(Span::new(file, first_not_utf8?), message).help(format!(
            "line {} is UTF-8, and that garbles it; retype the stray character here and save the file as UTF-8",
            file.line_of(garbled.start)
        )),
        None => RULE.at(Span::new(file, first_value?), message).severity(Severity::Note).help(format!(
            "if its letters read right, confirm that with `--encoding {label}`; if not, name the right encoding"
        )),
    })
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
