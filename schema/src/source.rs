//! Input files as text, and places in them.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use encoding_rs::{Encoding, UTF_8};

use crate::load::RecordFields;

/// Why an input could not be read at all. Faults in its content are [`crate::Diagnostic`]s.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The operating system refused.
    #[error("cannot read {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is past [`crate::Limits::max_file_bytes`].
    #[error("{} is over the limit of {limit} bytes a file; raise it with --max-file-bytes", path.display())]
    TooLarge {
        /// The file.
        path: PathBuf,
        /// The limit in force.
        limit: u64,
    },
    /// The input is not something that can be read; the sentence says why.
    #[error("{0}")]
    Unusable(String),
}

impl InputError {
    /// An I/O failure on `path`.
    #[doc(hidden)]
    pub fn io(path: &Path, cause: impl Into<io::Error>) -> Self {
        Self::Io { path: path.to_owned(), cause: cause.into() }
    }
}

/// The path of `file` below `root` with forward slashes, or its file name when it is the root.
pub fn name_below(root: &Path, file: &Path) -> String {
    let below = file.strip_prefix(root).ok().filter(|rest| !rest.as_os_str().is_empty());
    let below = below.or(file.file_name().map(Path::new)).unwrap_or(file);
    below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// One input file, decoded.
#[non_exhaustive]
pub struct SourceFile {
    /// Where the file is, as the user would open it. Never written into a pack.
    pub path: PathBuf,
    /// Its path below the input, with forward slashes.
    pub name: String,
    /// Its text without any byte-order mark; empty for a binary container.
    pub text: String,
    /// The encoding that it was read in.
    pub encoding: &'static Encoding,
    /// Whether it began with a byte-order mark.
    pub has_bom: bool,
    shared_name: OnceLock<Arc<str>>,
    line_starts: OnceLock<Vec<usize>>,
    pub(crate) record_fields: RecordFields,
}

impl SourceFile {
    /// A file that exists only in memory.
    pub fn from_text(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        let name = name.into();
        Arc::new(Self::new(PathBuf::from(&name), name, text.into()))
    }

    /// UTF-8 text that stands for the file at `path`.
    pub fn new(path: PathBuf, name: String, text: String) -> Self {
        Self {
            path,
            name,
            text,
            encoding: UTF_8,
            has_bom: false,
            shared_name: OnceLock::new(),
            line_starts: OnceLock::new(),
            record_fields: RecordFields::default(),
        }
    }

    /// Text in the encoding that this file was read in, after its byte-order mark if it had one.
    /// `None` if the encoding cannot hold it.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let text = [if self.has_bom { "\u{FEFF}" } else { "" }, text].concat();
        // encoding_rs reads UTF-16 but does not write it.
        match self.encoding.name() {
            "UTF-16LE" => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            "UTF-16BE" => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            _ => {
                let (bytes, _, lossy) = self.encoding.encode(&text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }

    /// Its name, in one copy for all its records.
    pub(crate) fn shared_name(&self) -> Arc<str> {
        self.shared_name.get_or_init(|| self.name.as_str().into()).clone()
    }

    /// Whether its path has this extension, in any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The line that holds a byte offset, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a line (counted from 1) without its line end; empty past the last line.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let offset = |index| self.line_starts().get(index).copied().unwrap_or(self.text.len());
        let start = offset(line.saturating_sub(1));
        let whole = self.text.get(start..offset(line)).unwrap_or_default();
        start..start + whole.trim_end_matches(['\r', '\n']).len()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain(ends.map(|at| at + 1)).collect()
        })
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.name).finish()
    }
}

/// A place in an input file.
#[derive(Clone, Debug)]
pub struct Span {
    file: Arc<SourceFile>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Bytes(Range<usize>),
    Cell { row: usize, column: usize },
}

impl Span {
    /// A run of bytes in the file's text.
    pub fn new(file: &Arc<SourceFile>, bytes: Range<usize>) -> Self {
        let end = file.text.floor_char_boundary(bytes.end);
        let start = file.text.floor_char_boundary(bytes.start.min(end));
        Self { file: file.clone(), place: Place::Bytes(start..end) }
    }

    /// A whole line, counted from 1.
    pub fn of_line(file: &Arc<SourceFile>, line: usize) -> Self {
        Self::new(file, file.line_range(line))
    }

    /// A row and column, counted from 1, in a file that has no text to quote.
    #[doc(hidden)]
    pub fn of_cell(file: &Arc<SourceFile>, row: usize, column: usize) -> Self {
        Self { file: file.clone(), place: Place::Cell { row, column } }
    }

    /// The cell of a table's row that is `column` places in and reads `text`; the row, where the
    /// file does not have that text as it stands.
    #[doc(hidden)]
    pub fn of_cell_in(row: &Self, column: usize, text: &str) -> Self {
        match &row.place {
            Place::Cell { row: number, column: first } => {
                Self::of_cell(&row.file, *number, first + column)
            }
            Place::Bytes(bytes) => match row.file.text[bytes.clone()].find(text) {
                Some(at) if !text.is_empty() => {
                    Self::new(&row.file, bytes.start + at..bytes.start + at + text.len())
                }
                _ => row.clone(),
            },
        }
    }

    /// The file as a whole.
    pub fn of_file(file: &Arc<SourceFile>) -> Self {
        Self::of_cell(file, 1, 1)
    }

    /// The file.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The bytes of the file's text, when the place is in it.
    pub fn bytes(&self) -> Option<Range<usize>> {
        match &self.place {
            Place::Bytes(bytes) => Some(bytes.clone()),
            Place::Cell { .. } => None,
        }
    }

    /// The line or row, counted from 1.
    pub fn line(&self) -> usize {
        match &self.place {
            Place::Bytes(bytes) => self.file.line_of(bytes.start),
            Place::Cell { row, .. } => *row,
        }
    }

    /// The column in characters or cells, counted from 1.
    pub fn column(&self) -> usize {
        match &self.place {
            Place::Bytes(bytes) => {
                let before =
                    self.file.text.get(self.file.line_range(self.line()).start..bytes.start);
                before.map_or(0, |text| text.chars().count()) + 1
            }
            Place::Cell { column, .. } => *column,
        }
    }

    /// Orders spans as a reader meets them.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        let within = |span: &Self| match &span.place {
            Place::Bytes(bytes) => (span.line(), bytes.start),
            Place::Cell { row, column } => (*row, *column),
        };
        match (Arc::ptr_eq(&self.file, &other.file), &self.place, &other.place) {
            (true, Place::Bytes(own), Place::Bytes(other)) => own.start.cmp(&other.start),
            _ => {
                self.file.path.cmp(&other.file.path).then_with(|| within(self).cmp(&within(other)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_columns_count_characters_under_every_line_end() {
        let file = SourceFile::from_text("a", "one\r\ntwö x\rthree\n");
        let span = Span::new(&file, 10..11);
        assert_eq!((span.line(), span.column()), (2, 5));
        assert_eq!(&file.text[file.line_range(3)], "three");
        assert!(file.line_range(9).is_empty());
    }
}
