//! The one form that every container gives: rows of cell text, with where they were read.

use std::sync::Arc;

use spellwright_schema::internal::leading_dice;
use spellwright_schema::{Diagnostic, InputError, Limits, Rule, SourceFile, Span};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// One row of a grid.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// Its cells, trimmed. There are as many as the file has, however many the heading has.
    pub(super) cells: Vec<String>,
    pub(super) span: Span,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether its first cell is dice and nothing else: `d100`, `2d6`, `W6`.
    pub(super) fn starts_with_dice(&self) -> bool {
        let first = self.filled().next().unwrap_or_default();
        leading_dice(first).is_some_and(|(_, rest)| rest.is_empty())
    }

    /// The one text of a row that has no other: a title, a group's label or a footnote.
    pub(super) fn lone_text(&self) -> Option<&str> {
        let mut filled = self.filled();
        filled.next().filter(|first| filled.all(|other| other == *first))
    }
}

/// What sort of place a grid came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Medium {
    /// A table among the prose of an HTML or text page.
    #[default]
    Page,
    /// The same, with Markdown marks in its cells.
    Markdown,
    /// A sheet of a workbook, or a file of separated values.
    Sheet,
    /// The records of an XML file, a column for each element.
    Records,
    /// Stat blocks, or the records of JSON or YAML: a row for each spell, a column for each label.
    Labelled,
}

/// One table of a file, before anything is made of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) medium: Medium,
    /// Whether its file has it as a list, and not as a table.
    pub(super) is_numbered_list: bool,
    /// Its position in its file, from 1.
    pub(super) number: usize,
    pub(super) sheet: Option<String>,
    /// Its caption, or the lines above the headings of a sheet.
    pub(super) captions: Vec<String>,
    /// The headings of the page that it stands under, the nearest first.
    pub(super) headings: Vec<String>,
    /// Whether its file is of a kind in which `1,500` may be one and a half.
    pub(super) may_have_decimal_commas: bool,
    pub(super) rows: Vec<Row>,
    /// For labelled spells, the headings or keys above each row, the outermost first.
    pub(super) row_sections: Vec<Vec<String>>,
    /// Whether it is a part of a spell's description, and so no list of other spells.
    pub(super) is_within_spell: bool,
}

impl Grid {
    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Every name that its file gives it, the most particular first.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        // A name such as `Sheet1` is the program's and not the author's.
        let is_chosen = |name: &&String| {
            let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ');
            let defaults =
                ["sheet", "table", "tabelle", "feuil", "feuille", "hoja", "foglio", "blad", "лист"];
            !defaults.contains(&stem.to_lowercase().as_str())
        };
        let spans_all =
            |row: &&Row| row.cells.len() > 1 && row.cells.iter().all(|cell| *cell == row.cells[0]);
        let title_row = self
            .rows
            .first()
            .filter(spans_all)
            .map(|row| &row.cells[0])
            .filter(|title| !title.is_empty());
        let names =
            self.captions.iter().chain(title_row).chain(self.sheet.iter().filter(is_chosen));
        names.chain(&self.headings).map(String::as_str)
    }

    /// "sheet `Spells`, table 2", for a message.
    pub(super) fn place(&self) -> String {
        if self.medium == Medium::Labelled {
            return "the spells".into();
        }
        let sheet = self.sheet.as_ref().map(|name| format!("sheet `{name}`, ")).unwrap_or_default();
        format!("{sheet}table {}", self.number)
    }

    /// A finding on the table as a whole.
    pub(super) fn fault(&self, rule: &'static Rule, what: impl AsRef<str>) -> Diagnostic {
        let span = self.rows.first().map(|row| row.span.clone());
        rule.at(span, format!("{}: {}", self.place(), what.as_ref()))
    }

    /// A finding on a cell, whose row and column are counted from 0.
    pub(super) fn fault_at(
        &self,
        rule: &'static Rule,
        (row, column): (usize, usize),
        what: impl AsRef<str>,
    ) -> Diagnostic {
        let span =
            self.rows.get(row).map(|row| Span::of_cell_in(&row.span, column, row.cell(column)));
        if self.medium == Medium::Labelled {
            let label = self.rows.first().map_or("", |labels| labels.cell(column));
            return rule.at(span, format!("spell {}, `{label}`: {}", row.max(1), what.as_ref()));
        }
        // A workbook has rows and columns of its own, which are what its user sees.
        let (row, column) = match span.as_ref().filter(|_| self.sheet.is_some()) {
            Some(span) => (span.line(), span.column()),
            None => (row + 1, column + 1),
        };
        rule.at(span, format!("{}, row {row}, column {column}: {}", self.place(), what.as_ref()))
    }
}

/// The limits on one file, as its grids are built.
pub(super) struct Budget<'a> {
    pub(super) file: &'a Arc<SourceFile>,
    limits: &'a Limits,
    copied: u64,
}

impl<'a> Budget<'a> {
    pub(super) fn new(file: &'a Arc<SourceFile>, limits: &'a Limits) -> Self {
        Self { file, limits, copied: 0 }
    }

    /// The same limits, on a text that was taken out of the file.
    pub(super) fn for_part<'b>(&'b self, part: &'b Arc<SourceFile>) -> Budget<'b> {
        Budget::new(part, self.limits)
    }

    /// The file is refused; `why` follows its name.
    pub(super) fn refuse(&self, why: impl std::fmt::Display) -> InputError {
        InputError::Unusable(format!("{} {why}", self.file.path.display()))
    }

    /// Refuses a table of this size if it is past the limit.
    pub(super) fn cells(&self, rows: usize, width: usize) -> Result<(), InputError> {
        let limit = self.limits.max_cells;
        if (rows as u64).saturating_mul(width as u64) <= limit {
            return Ok(());
        }
        Err(self.refuse(format_args!(
            "has a table over the limit of {limit} cells; raise it with --max-cells"
        )))
    }

    pub(super) fn nesting(&self, depth: usize) -> Result<(), InputError> {
        let limit = self.limits.max_nesting;
        if depth <= limit {
            return Ok(());
        }
        Err(self.refuse(format_args!(
            "is over the limit of {limit} levels of nesting; raise it with --max-nesting"
        )))
    }

    pub(super) fn unzipped(&self, bytes: u64) -> Result<(), InputError> {
        let limit = self.limits.max_file_bytes;
        if bytes <= limit {
            return Ok(());
        }
        Err(self.refuse(format_args!(
            "is over the limit of {limit} bytes a file once unzipped; raise it with --max-file-bytes"
        )))
    }

    /// Counts `times` copies of a cell that the file holds once, so that a small file of spanning
    /// or shared cells cannot fill the memory.
    pub(super) fn copies(&mut self, bytes: usize, times: usize) -> Result<(), InputError> {
        const CELL_OVERHEAD: u64 = 8;
        let limit = self.limits.max_file_bytes.max(Limits::default().max_file_bytes);
        self.copied =
            self.copied.saturating_add((bytes as u64 + CELL_OVERHEAD).saturating_mul(times as u64));
        if self.copied <= limit {
            return Ok(());
        }
        Err(self.refuse(format_args!(
            "is over the limit of {limit} bytes a file once its repeated cells are written out; raise it with --max-file-bytes"
        )))
    }
}

/// Text on one line, with single spaces.
pub(super) fn collapsed(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    composed(line)
}

/// Text with each accent joined to its letter. macOS often stores them apart, and a name must be
/// the same name either way.
fn composed(text: String) -> String {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// A cell without its padding, and with one kind of line end.
pub(super) fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}')
    });
    composed(match memchr::memchr(b'\r', cell.as_bytes()) {
        Some(_) => cell.replace("\r\n", "\n").replace('\r', "\n"),
        None => cell.to_owned(),
    })
}
